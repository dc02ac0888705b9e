//! What floats above a scene: file dialogs, banners, and the question on quitting.

use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::{FileDragAndDrop, WindowCloseRequested};
use bevy_egui::egui::{self, Align2, Key, RichText};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use egui_file_dialog::FileDialog;

use super::desk::{Desk, Request, Tone, Writer};
use super::jobs::Job;
use super::{Layer, Phase, Scene, theme, widgets};
use crate::art::palette;
use crate::external::Program;
use crate::launch::Opening;

/// How long good news stays up.
const BRIEFLY: Duration = Duration::from_secs(4);

pub fn plugin(app: &mut App) {
    app.init_resource::<Dialogs>()
        .add_systems(Update, (take_requests, finish_saves).in_set(Phase::Advance))
        .add_systems(
            EguiPrimaryContextPass,
            (file_dialog, banners, quit).chain().in_set(Layer::Overlay),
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
    saves: Vec<(PathBuf, Job<()>)>,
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
                dialogs.saves.push((path.clone(), Job::spawn(move |limits| write(&path, limits))))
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
    dialogs.saves.retain(|(path, job)| {
        let Some(result) = job.poll() else { return true };
        if desk.report(result).is_some() {
            desk.announce(Tone::Success, format!("Saved {}", path.display()));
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
            if let Some(mut program) = desk.report(Program::python(&path, "")) {
                (program.python, program.timeout) = desk.python.clone();
                desk.open(Opening::Python(program));
            }
        }
    }
    Ok(())
}

fn banners(mut contexts: EguiContexts, mut desk: ResMut<Desk>, dialogs: Res<Dialogs>) -> Result {
    let context = contexts.ctx_mut()?;
    desk.banners.retain(|banner| banner.tone != Tone::Success || banner.since.elapsed() < BRIEFLY);
    if widgets::pressed(context, Key::Escape) {
        desk.banners.clear();
    }
    if desk.banners.is_empty() && dialogs.saves.is_empty() {
        return Ok(());
    }
    let width = (desk.stage.width() - 48.0).clamp(200.0, 760.0);
    let area = egui::Area::new("banners".into())
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(desk.stage.center_top() + egui::vec2(0.0, 6.0));
    area.show(context, |ui| {
        ui.set_width(width);
        desk.banners.retain(|banner| {
            let (word, colour) = match banner.tone {
                Tone::Success => ("Done", palette::GOOD),
                Tone::Warning => ("Note", palette::ORANGE),
                Tone::Error => ("Error", palette::BAD),
                Tone::Lesson => ("Lesson", palette::CYAN),
            };
            if banner.tone == Tone::Success {
                ui.ctx().request_repaint_after(BRIEFLY);
            }
            let card = theme::card().stroke((1.0, theme::ink(colour))).show(ui, |ui| {
                let closed = ui.horizontal(|ui| {
                    ui.label(RichText::new(word).color(theme::ink(colour)));
                    widgets::at_right(ui, |ui| {
                        ui.small_button("✖").on_hover_text("Dismiss (Esc)").clicked()
                    })
                });
                let (first, rest) = banner.text.split_once('\n').unwrap_or((&banner.text, ""));
                ui.label(first);
                if !rest.is_empty() {
                    egui::ScrollArea::vertical()
                        .id_salt(&banner.text)
                        .max_height(180.0)
                        .show(ui, |ui| ui.monospace(rest));
                }
                closed.inner
            });
            !card.inner
        });
        for (path, _) in &dialogs.saves {
            theme::card().show(ui, |ui| widgets::busy(ui, &format!("Saving {}", path.display())));
        }
    });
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
