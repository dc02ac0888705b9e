//! Reading files, and sending what is opened to its scene.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy::window::FileDragAndDrop;

use super::jobs::{Job, Jobs};
use super::lessons::{Bookmark, CurrentLesson};
use super::messages::{Animating, EndLesson, GoTo, Notice, Notify, Open, OpenPath, Opened};
use super::settings::Settings;
use super::{Phase, Scene};
use crate::Document;
use crate::jobs::{OpenFile, OpenedFile};
use crate::launch::Opening;
use crate::lessons::Course;
use crate::link::Subject;
use crate::platform::disk;
use crate::puzzle::Puzzle;

pub fn plugin(app: &mut App) {
    app.init_resource::<Loading>().init_resource::<CurrentLesson>().add_systems(
        Update,
        (load_files, route, change_scene, end_lesson).chain().in_set(Phase::Route),
    );
}

/// The file that is being read.
#[derive(Resource, Default)]
struct Loading {
    path: PathBuf,
    job: Option<Job<OpenedFile>>,
}

/// The scene for something. Layouts and mazes stay in the current scene if it can use them.
pub fn scene_for(opening: &Opening, current: Scene) -> Scene {
    match opening {
        Opening::Document(document, _) => match (document, current) {
            (Document::Level(_), Scene::Paths | Scene::Editor | Scene::Arena) => current,
            (Document::Puzzle(Puzzle::Maze(maze), _), Scene::Editor) if !maze.grid.is_rough() => {
                current
            }
            (Document::Level(_) | Document::Replay(_) | Document::Weights(_), _) => Scene::Pacman,
            (Document::Tree(_), _) => Scene::Trees,
            (Document::Puzzle(..), _) => Scene::Paths,
            (Document::Degrees(_), _) => Scene::Degrees,
            (Document::Lessons(_), _) => current,
        },
        Opening::Usual | Opening::Pacman(_) => Scene::Pacman,
        Opening::TicTacToe(..) => Scene::TicTacToe,
        Opening::StudentSearch(_) => Scene::Paths,
        Opening::Degrees(..) => Scene::Degrees,
        Opening::Arena(_) => Scene::Arena,
        Opening::Python(_) => current,
        Opening::Link(link) => match link.subject {
            Subject::Pacman(_) => Scene::Pacman,
            Subject::TicTacToe(_) => Scene::TicTacToe,
            Subject::Tree { .. } => Scene::Trees,
            Subject::Paths(_) => Scene::Paths,
            Subject::Degrees(_) => Scene::Degrees,
            Subject::Level { .. } => Scene::Editor,
            Subject::Arena(_) => Scene::Arena,
        },
    }
}

/// Shows a file's notes or its error, and returns the document.
pub fn take_document(
    result: crate::Result<OpenedFile>,
    commands: &mut Commands,
) -> Option<Document> {
    let file = result.inspect_err(|error| commands.report_unless_cancelled(error)).ok()?;
    commands.write_message(Notice::ClearAll);
    file.notes.into_iter().for_each(|note| commands.warn(note));
    Some(file.document)
}

fn load_files(
    mut commands: Commands,
    mut loading: ResMut<Loading>,
    mut jobs: ResMut<Jobs>,
    mut asked: MessageReader<OpenPath>,
    mut drops: MessageReader<FileDragAndDrop>,
) {
    let dropped = drops.read().filter_map(|event| match event {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf),
        _ => None,
    });
    if let Some(path) = asked.read().map(|asked| &asked.0).chain(dropped).last() {
        *loading = Loading { path: path.clone(), job: Some(jobs.start(OpenFile(path.clone()))) };
    }
    if let Some(result) = jobs.poll(&mut loading.job)
        && let Some(document) = take_document(result, &mut commands)
    {
        commands.write_message(Open::new(Opening::Document(document, loading.path.clone())));
    }
}

fn file_of(opening: &Opening) -> Option<&Path> {
    let path = match opening {
        Opening::Document(_, path) => Some(path.as_path()),
        Opening::Pacman(run) => run.setup.level.path.as_deref(),
        _ => None,
    };
    path.filter(|path| disk::exists(path))
}

fn route(
    mut commands: Commands,
    mut asked: ResMut<Messages<Open>>,
    current: Res<State<Scene>>,
    mut next: ResMut<NextState<Scene>>,
    mut lesson: ResMut<CurrentLesson>,
    mut settings: ResMut<Settings>,
) {
    for mut open in asked.drain() {
        file_of(&open.opening).iter().for_each(|path| settings.note_recent(path));
        if let Opening::Document(Document::Lessons(text), path) = &open.opening {
            let course = commands.report(Course::parse(text).map_err(|error| error.in_file(path)));
            let Some(first) = course.and_then(|course| Bookmark::new(&course.into(), 0)) else {
                continue;
            };
            open = first.open();
        }
        let opening = open.opening;
        let scene = open.scene.unwrap_or_else(|| scene_for(&opening, *current.get()));
        let file = file_of(&opening).map(Path::to_owned);
        lesson.0 = match &opening {
            Opening::Link(link) => {
                open.lesson.or_else(|| Bookmark::with_id(link.lesson.as_deref()?))
            }
            _ => None,
        };
        next.set_if_different(scene);
        commands.write_message(Opened { scene, opening, file, reloaded: false });
        commands.write_message(Animating);
    }
}

fn change_scene(
    mut asked: MessageReader<GoTo>,
    current: Res<State<Scene>>,
    mut next: ResMut<NextState<Scene>>,
    mut lesson: ResMut<CurrentLesson>,
) {
    for &GoTo(scene) in asked.read() {
        lesson.0.take_if(|_| scene != *current.get());
        next.set_if_different(scene);
    }
}

fn end_lesson(mut asked: MessageReader<EndLesson>, mut lesson: ResMut<CurrentLesson>) {
    lesson.0.take_if(|_| !asked.is_empty());
    asked.clear();
}
