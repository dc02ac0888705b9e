//! Sending what is opened to its scene, and reloading files that change.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::prelude::*;

use crate::Document;
use crate::app::desk::{Desk, Opened, Request, Tone};
use crate::app::jobs::Job;
use crate::app::{Phase, Scene};
use crate::launch::Opening;

const WATCH_INTERVAL: Duration = Duration::from_millis(250);

/// A document, and what the user should know about it.
type Noted = (Document, Vec<String>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Files>().add_systems(Update, route.in_set(Phase::Route));
}

#[derive(Resource, Default)]
pub struct Files {
    loading: Option<(PathBuf, Job<Noted>)>,
    /// Per scene, a job that ends when the scene's file changes.
    watched: HashMap<Scene, (PathBuf, Job<Noted>)>,
}

impl Files {
    /// How many jobs do nothing but wait for a file to change.
    pub fn watchers(&self) -> u64 {
        self.watched.len() as u64
    }
}

fn watch(path: PathBuf) -> (PathBuf, Job<Noted>) {
    let stamp =
        |path: &Path| std::fs::metadata(path).ok().map(|file| (file.modified().ok(), file.len()));
    let (file, opened) = (path.clone(), stamp(&path));
    let job = Job::spawn(move |limits| {
        let mut last = opened;
        loop {
            std::thread::sleep(WATCH_INTERVAL);
            limits.check(0)?;
            // A file that is still being written gets one more interval.
            let now = stamp(&file);
            if now.is_some() && now != opened && now == last {
                return Document::open_with_notes(&file);
            }
            last = now;
        }
    });
    (path, job)
}

/// The scene for something. Layouts and mazes stay in the current scene if it can use them.
fn scene_for(opening: &Opening, current: Scene) -> Scene {
    match opening {
        Opening::Document(document, _) => match (document, current) {
            (Document::Level(_), Scene::Paths | Scene::Editor | Scene::Arena) => current,
            (Document::Puzzle(crate::puzzle::Puzzle::Maze(_), _), Scene::Editor) => current,
            (Document::Level(_) | Document::Replay(_) | Document::Weights(_), _) => Scene::Pacman,
            (Document::Tree(_), _) => Scene::Trees,
            (Document::Puzzle(..), _) => Scene::Paths,
            (Document::Degrees(_), _) => Scene::Degrees,
        },
        Opening::Usual | Opening::Pacman(_) => Scene::Pacman,
        Opening::TicTacToe(..) => Scene::TicTacToe,
        Opening::Race(..) => Scene::Paths,
        Opening::Degrees(..) => Scene::Degrees,
        Opening::Arena(_) => Scene::Arena,
        Opening::Python(_) => current,
    }
}

fn route(
    mut desk: ResMut<Desk>,
    mut files: ResMut<Files>,
    scene: Res<State<Scene>>,
    mut next: ResMut<NextState<Scene>>,
    mut opened: MessageWriter<Opened>,
) {
    if let Some((path, result)) =
        files.loading.as_ref().and_then(|(path, job)| Some((path.clone(), job.poll()?)))
    {
        files.loading = None;
        if let Some((document, notes)) = desk.report(result) {
            desk.banners.clear();
            notes.into_iter().for_each(|note| desk.warn(note));
            desk.open(Opening::Document(document, path));
        }
    }
    for (&scene, watched) in &mut files.watched {
        let Some(result) = watched.1.poll() else { continue };
        *watched = watch(watched.0.clone());
        if let Some((document, notes)) = desk.report(result) {
            desk.banners.clear();
            notes.into_iter().for_each(|note| desk.warn(note));
            desk.announce(Tone::Success, format!("Reloaded {}", watched.0.display()));
            opened.write(Opened {
                scene,
                opening: Opening::Document(document, watched.0.clone()),
                reloaded: true,
            });
        }
    }
    for request in std::mem::take(&mut desk.requests) {
        desk.animating = true;
        match request {
            Request::Go(scene) => NextState::set_if_neq(&mut next, scene),
            Request::OpenFile(path) => {
                files.loading =
                    Some((path.clone(), Job::spawn(move |_| Document::open_with_notes(&path))))
            }
            Request::Show(opening, chosen) => {
                let scene = chosen.unwrap_or_else(|| scene_for(&opening, *scene.get()));
                let file = match &opening {
                    Opening::Document(_, path) => Some(path.clone()),
                    Opening::Pacman(run) => run.setup.level.path.clone(),
                    _ => None,
                };
                let file = file.filter(|path| path.exists());
                file.iter().for_each(|path| desk.settings.note_recent(path));
                if !matches!(
                    opening,
                    Opening::Python(_) | Opening::Document(Document::Weights(_), _)
                ) {
                    files.watched.remove(&scene);
                    files.watched.extend(
                        file.filter(|_| {
                            matches!(scene, Scene::Pacman | Scene::Trees | Scene::Paths)
                        })
                        .map(|path| (scene, watch(path))),
                    );
                }
                NextState::set_if_neq(&mut next, scene);
                opened.write(Opened { scene, opening, reloaded: false });
            }
            // The dialogs take these.
            other => desk.requests.push(other),
        }
    }
}
