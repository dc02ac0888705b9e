//! Saving files in the background, and quitting once they are written.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;

use super::Phase;
use super::jobs::{Job, Jobs, is_cancellation};
use super::messages::{Notify, Quit, Saved, ShowDialog, StartSave, Tone};
use super::settings::Settings;
use super::undo::UndoStack;
use crate::jobs::{Export, Save, SaveOutcome};
use crate::pacman::Sketch;
use crate::platform::IN_BROWSER;
use crate::search::Cancel;

pub fn plugin(app: &mut App) {
    app.init_resource::<Saves>()
        .add_systems(Update, (start_saves, finish_files, finish_games).chain().in_set(Phase::React))
        // By this phase, the undo stack has heard of a save that ended in the last frame.
        .add_systems(Update, quit.in_set(Phase::Act));
}

/// Interrupted by Ctrl-C, SIGTERM and their kin.
#[derive(Resource)]
pub struct Signal(pub Cancel);

#[derive(Resource, Default)]
pub struct Saves {
    files: Vec<FileSave>,
    games: Vec<GameSave>,
}

struct FileSave {
    save: Save,
    /// The version, if an editor's work is saved.
    version: Option<u64>,
    job: Option<Job<SaveOutcome>>,
}

struct GameSave {
    number: u64,
    job: Option<Job<Vec<crate::Result<PathBuf>>>>,
}

impl Saves {
    pub fn is_writing(&self, path: &std::path::Path) -> bool {
        self.files.iter().any(|file| file.save.path == path)
    }

    /// The names of what is being saved.
    pub fn under_way(&self) -> impl Iterator<Item = String> {
        let files = self.files.iter().map(|file| file.save.path.display().to_string());
        files.chain(self.games.iter().map(|game| format!("game {}", game.number + 1)))
    }
}

fn start_saves(mut asked: ResMut<Messages<StartSave>>, mut saves: ResMut<Saves>, jobs: Res<Jobs>) {
    for request in asked.drain() {
        match request {
            StartSave::File { save, version } => {
                let job = Some(jobs.start(save.clone()));
                saves.files.push(FileSave { save, version, job });
            }
            StartSave::Game(save) => {
                let number = save.replay.game;
                saves.games.push(GameSave { number, job: Some(jobs.start(*save)) });
            }
        }
    }
}

fn finish_files(
    mut commands: Commands,
    mut saves: ResMut<Saves>,
    mut jobs: ResMut<Jobs>,
    mut settings: ResMut<Settings>,
) {
    saves.files.retain_mut(|FileSave { save, version, job }| {
        let Some(result) = jobs.poll_to_end(job) else { return true };
        match result {
            Ok(SaveOutcome::Saved(stamp)) => {
                let verb = if IN_BROWSER { "Downloading" } else { "Saved" };
                commands.announce(Tone::Success, format!("{verb} {}", save.path.display()));
                if matches!(save.export, Export::Level(_)) {
                    settings.note_recent(&save.path);
                }
                if let Some(version) = *version {
                    commands.write_message(Saved { version, path: save.path.clone(), stamp });
                }
            }
            Ok(SaveOutcome::ChangedOnDisk) => {
                commands.write_message(ShowDialog::ChangedOnDisk {
                    save: save.clone(),
                    version: *version,
                });
            }
            Err(error) if is_cancellation(&error) => {
                commands.warn(format!("Saving {} was cancelled.", save.path.display()));
            }
            Err(error) => commands.announce(Tone::Error, error),
        }
        false
    });
}

fn finish_games(mut commands: Commands, mut saves: ResMut<Saves>, mut jobs: ResMut<Jobs>) {
    saves.games.retain_mut(|game| {
        let Some(result) = jobs.poll_to_end(&mut game.job) else { return true };
        for saved in commands.report(result).into_iter().flatten() {
            if let Some(path) = commands.report(saved) {
                commands.announce(Tone::Success, format!("Saved {}", path.display()));
            }
        }
        false
    });
}

fn quit(
    mut commands: Commands,
    mut asked: MessageReader<Quit>,
    mut closed: MessageReader<WindowCloseRequested>,
    signal: Res<Signal>,
    saves: Res<Saves>,
    mut level: ResMut<UndoStack<Arc<Sketch>>>,
    mut pending: Local<Option<Quit>>,
) {
    let signalled = signal.0.is_interrupted().then_some(Quit::KeepingWork);
    let requests = closed.read().map(|_| Quit::Ask).chain(asked.read().copied()).chain(signalled);
    *pending = requests.last().or(*pending);
    // A save that is under way finishes first.
    let Some(request) = pending.take_if(|_| saves.under_way().next().is_none()) else { return };
    if request == Quit::DiscardingLevel {
        level.give_up_work();
    }
    if request == Quit::Ask && level.unsaved_work().is_some() {
        commands.write_message(ShowDialog::QuitUnsaved);
    } else {
        commands.write_message(AppExit::Success);
    }
}
