//! Asking for files, saving them, and the question on quitting.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy::window::{FileDragAndDrop, WindowCloseRequested};
use bevy_egui::egui::{
    Align2, Key, {self},
};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use egui_file_dialog::FileDialog;

use crate::app::desk::{Desk, Request, Tone, Writer};
use crate::app::jobs::Job;
use crate::app::ui::{banners, widgets};
use crate::app::{Layer, Phase, Scene};
use crate::launch::Opening;

pub fn plugin(app: &mut App) {
    app.init_resource::<Dialogs>()
        .add_systems(Update, (take_requests, finish_saves).in_set(Phase::Advance))
        .add_systems(
            EguiPrimaryContextPass,
            (file_dialog, show_banners, quit).chain().in_set(Layer::Overlay),
        );
}

enum Purpose {
    Open,
    Python,
    Save(Writer),
}

#[derive(Resource, Default)]
struct Dialogs {
    asking: Option<(FileDialog, Purpose)>,
    folder: Option<PathBuf>,
    /// What is being saved, and the job that returns each file's name or failure.
    saves: Vec<(PathBuf, Job<Vec<crate::Result<PathBuf>>>)>,
    quitting: bool,
}

impl Dialogs {
    fn ask(&mut self, title: &str, name: &str, purpose: Purpose, start: fn(&mut FileDialog)) {
        let folder =
            self.folder.clone().or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let mut dialog = FileDialog::new()
            .title(title)
            .initial_directory(folder)
            .default_file_name(name)
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
            .default_size([720.0, 440.0]);
        start(&mut dialog);
        self.asking = Some((dialog, purpose));
    }
}

fn take_requests(
    mut desk: ResMut<Desk>,
    mut dialogs: ResMut<Dialogs>,
    mut drops: MessageReader<FileDragAndDrop>,
    mut closes: MessageReader<WindowCloseRequested>,
) {
    dialogs.quitting |= closes.read().count() > 0;
    for request in std::mem::take(&mut desk.requests) {
        match request {
            Request::AskForFile => dialogs.ask("Open", "", Purpose::Open, FileDialog::pick_file),
            Request::AskForFolder => {
                dialogs.ask("Open a folder", "", Purpose::Open, FileDialog::pick_directory)
            }
            Request::AskForPython => {
                dialogs.ask("Run a Python file", "", Purpose::Python, FileDialog::pick_file)
            }
            Request::AskWhereToSave(name, write) => {
                dialogs.ask("Save", &name, Purpose::Save(write), FileDialog::save_file)
            }
            Request::Save(path, write) => {
                let name = path.clone();
                let job = Job::spawn(move |limits| Ok(vec![write(&path, limits).map(|()| path)]));
                dialogs.saves.push((name, job));
            }
            Request::SaveGame(outputs, replay) => {
                let name = format!("game {}", replay.game + 1).into();
                let job = Job::spawn(move |limits| {
                    let in_series = outputs.save_in_series(&replay);
                    Ok(in_series.into_iter().chain(outputs.save_named(&replay, limits)).collect())
                });
                dialogs.saves.push((name, job));
            }
            other => desk.requests.push(other),
        }
    }
    for event in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = event {
            desk.requests.push(Request::OpenFile(path_buf.clone()));
        }
    }
}

fn finish_saves(mut desk: ResMut<Desk>, mut dialogs: ResMut<Dialogs>) {
    dialogs.saves.retain(|(_, job)| {
        let Some(result) = job.poll() else { return true };
        for saved in desk.report(result).into_iter().flatten() {
            if let Some(path) = desk.report(saved) {
                desk.announce(Tone::Success, format!("Saved {}", path.display()));
            }
        }
        false
    });
}

fn file_dialog(
    mut contexts: EguiContexts,
    mut desk: ResMut<Desk>,
    mut dialogs: ResMut<Dialogs>,
) -> Result {
    let Some((mut dialog, purpose)) = dialogs.asking.take() else { return Ok(()) };
    let context = contexts.ctx_mut()?;
    dialog.update(context);
    let Some(path) = dialog.take_picked() else {
        if *dialog.state() == egui_file_dialog::DialogState::Open {
            dialogs.asking = Some((dialog, purpose));
        }
        return Ok(());
    };
    dialogs.folder = path.parent().map(PathBuf::from);
    match purpose {
        Purpose::Open => desk.requests.push(Request::OpenFile(path)),
        Purpose::Save(write) => desk.requests.push(Request::Save(path, write)),
        Purpose::Python => {
            let program = desk.runner.python_file(&path);
            if let Some(program) = desk.report(program) {
                desk.open(Opening::Python(program));
            }
        }
    }
    Ok(())
}

fn show_banners(
    mut contexts: EguiContexts,
    mut desk: ResMut<Desk>,
    dialogs: Res<Dialogs>,
) -> Result {
    let saving: Vec<_> = dialogs.saves.iter().map(|(path, _)| path.as_path()).collect();
    banners::show(contexts.ctx_mut()?, &mut desk, &saving);
    Ok(())
}

fn quit(
    mut contexts: EguiContexts,
    mut desk: ResMut<Desk>,
    mut dialogs: ResMut<Dialogs>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    let context = contexts.ctx_mut()?;
    dialogs.quitting |= widgets::pressed_with_command(context, Key::Q);
    // A save that is under way finishes first.
    if !dialogs.quitting || !dialogs.saves.is_empty() {
        return Ok(());
    }
    let mut leaves = !desk.unsaved;
    if desk.unsaved {
        let modal = egui::Modal::new("quit".into()).show(context, |ui| {
            ui.heading("Your level is not saved");
            ui.label("If you quit now, the changes in the editor are lost.");
            ui.horizontal(|ui| {
                let stays =
                    ui.button("Back to the editor").on_hover_text("Keep working (Esc)").clicked();
                leaves =
                    ui.button("Quit without saving").on_hover_text("Discard the changes").clicked();
                stays
            })
            .inner
        });
        if modal.inner || modal.should_close() {
            dialogs.quitting = false;
            desk.requests.push(Request::Go(Scene::Editor));
        }
    }
    if leaves {
        exit.write(AppExit::Success);
    }
    Ok(())
}
