//! Routing what is opened to its scene, reloading changed files, and letting an idle window sleep.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, RequestRedraw, WindowCreated, WindowEvent};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WINIT_WINDOWS, WinitSettings};

use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

use super::desk::{Desk, Opened, Request, Tone};
use super::jobs::{self, ALARM, Job};
use super::settings::Settings;
use super::{Phase, Scene};
use crate::Document;
use crate::art::export::Picture;
use crate::launch::Opening;

const WATCH_INTERVAL: Duration = Duration::from_millis(250);
/// A change can take this many frames to reach the screen, so the window sleeps only after them.
const SETTLING_FRAMES: u32 = 4;
/// Until the graphics pipelines are compiled, frames come out empty.
const STARTUP_FRAMES: u32 = 60;

pub fn plugin(app: &mut App) {
    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(60));
    app.init_resource::<Files>()
        .insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep })
        .add_systems(Startup, |proxy: Res<EventLoopProxyWrapper>| {
            drop(ALARM.set((**proxy).clone()))
        })
        .add_systems(Update, (route.in_set(Phase::Route), set_icon))
        .add_systems(
            PreUpdate,
            drop_repeated_modifiers
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        )
        // Bevy passes a window's changes on in `Last`, and can lose any that are made after that.
        .add_systems(PostUpdate, mirror_window)
        .add_systems(Last, (remember, pace));
}

#[derive(Resource, Default)]
struct Files {
    loading: Option<(PathBuf, Job<Document>)>,
    /// Per scene, a job that ends when the scene's file changes.
    watched: HashMap<Scene, (PathBuf, Job<Document>)>,
}

fn watch(path: PathBuf) -> (PathBuf, Job<Document>) {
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
                return Document::open(&file);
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
            (Document::Level(_), Scene::Path | Scene::Editor | Scene::Arena) => current,
            (Document::Puzzle(crate::puzzle::Puzzle::Maze(_), _), Scene::Editor) => current,
            (Document::Level(_) | Document::Replay(_) | Document::Weights(_), _) => Scene::Pacman,
            (Document::Tree(_), _) => Scene::Trees,
            (Document::Puzzle(..), _) => Scene::Path,
            (Document::Degrees(_), _) => Scene::Degrees,
        },
        Opening::Usual | Opening::Pacman(_) => Scene::Pacman,
        Opening::TicTacToe(..) => Scene::TicTacToe,
        Opening::Race(..) => Scene::Path,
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
        if let Some(document) = desk.report(result) {
            desk.banners.clear();
            desk.open(Opening::Document(document, path));
        }
    }
    for (&scene, watched) in &mut files.watched {
        let Some(result) = watched.1.poll() else { continue };
        *watched = watch(watched.0.clone());
        if let Some(document) = desk.report(result) {
            desk.banners.clear();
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
                files.loading = Some((path.clone(), Job::spawn(move |_| Document::open(&path))))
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
                            matches!(scene, Scene::Pacman | Scene::Trees | Scene::Path)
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

fn set_icon(mut created: MessageReader<WindowCreated>, _main_thread: NonSendMarker) {
    const SIDE: u32 = 64;
    for created in created.read() {
        let icon = Picture::icon(SIDE)
            .and_then(|icon| winit::window::Icon::from_rgba(icon.rgba(), SIDE, SIDE).ok());
        WINIT_WINDOWS.with_borrow(|windows| {
            windows.get_window(created.window).map(|window| window.set_window_icon(icon))
        });
    }
}

fn mirror_window(mut desk: ResMut<Desk>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let title = format!("Plyground - {}", desk.title.replace(char::is_control, " "));
    if window.title != title {
        window.title = title;
    }
    desk.settings.window = [window.width(), window.height()].map(|side| (side / desk.zoom) as u32);
}

fn remember(
    mut desk: ResMut<Desk>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut stored: Local<Option<Settings>>,
) {
    let stored = stored.get_or_insert_with(|| desk.settings.clone());
    // The window's size alone is not worth a write, or resizing would make one in every frame.
    stored.window = desk.settings.window;
    if *stored != desk.settings && !mouse.pressed(MouseButton::Left) {
        *stored = desk.settings.clone();
        desk.report(stored.save());
    }
}

/// bevy_egui reports the modifier keys in every frame, and egui asks for another frame after any event.
fn drop_repeated_modifiers(mut input: Single<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    input.events.retain(|event| match *event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *held, now) != now,
        _ => true,
    });
}

fn pace(
    mut desk: ResMut<Desk>,
    mut input: MessageReader<WindowEvent>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut frames: Local<(u32, u32)>,
) {
    let (total, awake) = &mut *frames;
    *total = total.saturating_add(1);
    let causes = [
        std::mem::take(&mut desk.animating),
        input.read().count() > 0,
        jobs::any_ended(),
        !desk.requests.is_empty(),
        *total < STARTUP_FRAMES,
    ];
    *awake = if causes.contains(&true) { SETTLING_FRAMES } else { awake.saturating_sub(1) };
    if *awake > 0 {
        redraw.write(RequestRedraw);
    }
}
