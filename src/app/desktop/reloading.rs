//! Opening a scene's file again when it changes on disk.

use std::collections::HashMap;
use std::path::PathBuf;

use bevy::prelude::*;

use crate::app::jobs::{Job, Jobs};
use crate::app::messages::{Notify, Opened, Tone, WatchFile};
use crate::app::opening::take_document;
use crate::app::{Phase, Scene};
use crate::jobs::{OpenFile, OpenedFile};
use crate::launch::Opening;
use crate::platform::watch::Watch;

pub fn plugin(app: &mut App) {
    app.init_resource::<WatchedFiles>()
        .add_systems(Update, (watch_files, reload_changed_files).chain().in_set(Phase::Route));
}

/// The file that each scene shows.
#[derive(Resource, Default)]
struct WatchedFiles(HashMap<Scene, WatchedFile>);

struct WatchedFile {
    path: PathBuf,
    watch: Watch,
    job: Option<Job<OpenedFile>>,
}

fn watch_files(
    mut commands: Commands,
    mut watched: ResMut<WatchedFiles>,
    mut asked: ResMut<Messages<WatchFile>>,
) {
    for WatchFile { scene, path } in asked.drain() {
        watched.0.remove(&scene);
        if let Some(path) = path
            && let Ok(watch) = Watch::new(&path).inspect_err(|failure| commands.warn(failure))
        {
            watched.0.insert(scene, WatchedFile { path, watch, job: None });
        }
    }
}

fn reload_changed_files(
    mut commands: Commands,
    mut watched: ResMut<WatchedFiles>,
    mut jobs: ResMut<Jobs>,
) {
    for (&scene, file) in &mut watched.0 {
        if file.watch.has_changed() {
            file.job = Some(jobs.start(OpenFile(file.path.clone())));
        }
        if let Some(result) = jobs.poll(&mut file.job)
            && let Some(document) = take_document(result, &mut commands)
        {
            commands.announce(Tone::Success, format!("Reloaded {}", file.path.display()));
            let opening = Opening::Document(document, file.path.clone());
            commands.write_message(Opened {
                scene,
                opening,
                file: Some(file.path.clone()),
                reloaded: true,
            });
        }
    }
}
