//! The menus and the keys that every scene has.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::{self, Context, Key, Ui};

use super::{keys, options, room, widgets};
use crate::app::lessons::LESSONS;
use crate::app::messages::{
    CancelJobs, CopyLink, Notice, Notify, Open, OpenPath, Quit, ShowDialog,
};
use crate::app::settings::Settings;
use crate::platform::IN_BROWSER;

pub fn keys(context: &Context, commands: &mut Commands) {
    if keys::pressed_with_command(context, Key::O) {
        commands.write_message(ShowDialog::OpenFile);
    }
    if !IN_BROWSER && keys::pressed_with_command(context, Key::Q) {
        commands.write_message(Quit::Ask);
    }
    if keys::pressed(context, Key::F1) {
        commands.write_message(ShowDialog::Help);
    }
    if keys::pressed(context, Key::Escape) {
        commands.write_message(Notice::ClearAll);
        commands.write_message(CancelJobs);
    }
}

/// They are added from the last to the first.
pub fn show(ui: &mut Ui, settings: &mut Settings, commands: &mut Commands) {
    let tip = "List the keys and gestures (F1)";
    if !room::is_narrow(ui.ctx()) && widgets::button(ui, "Help", tip, None) {
        commands.write_message(ShowDialog::Help);
    }
    options::menu(ui, settings, commands);
    if widgets::command_button(ui, "Copy link", "Copy a link to what is on the screen", Key::K) {
        commands.write_message(CopyLink);
    }
    let listed = ui.menu_button("Lessons", |ui| lessons(ui, commands));
    listed.response.on_hover_text("Set up a classic experiment");
    let files = ui.menu_button("Open", |ui| scrolling(ui, |ui| file_menu(ui, settings, commands)));
    files.response.on_hover_text(keys::with_command(ui.ctx(), "Open a file or a link", Key::O));
}

fn scrolling(ui: &mut Ui, entries: impl FnOnce(&mut Ui)) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    let height = ui.ctx().viewport_rect().height() - 80.0;
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, entries);
}

fn file_menu(ui: &mut Ui, settings: &Settings, commands: &mut Commands) {
    let tip =
        keys::with_command(ui.ctx(), "A layout, replay, tree, graph, maze or weights", Key::O);
    if ui.button("Choose a file…").on_hover_text(tip).clicked() {
        commands.write_message(ShowDialog::OpenFile);
    }
    if ui.button("Paste a link…").on_hover_text("Open a link that someone sent you").clicked() {
        commands.write_message(ShowDialog::PasteLink);
    }
    for recent in &settings.recent {
        let path = Path::new(recent);
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if ui.button(name).on_hover_text(recent).clicked() {
            commands.write_message(OpenPath(path.to_owned()));
        }
    }
}

/// Returns whether one was picked.
pub fn lessons(ui: &mut Ui, commands: &mut Commands) -> bool {
    let mut picked = None;
    scrolling(ui, |ui| {
        for lesson in &LESSONS {
            if ui.button(lesson.title).on_hover_text(lesson.look_for).clicked() {
                picked = Some(lesson);
            }
        }
    });
    if let Some(opening) = picked.and_then(|lesson| commands.report((lesson.set_up)())) {
        commands.write_message(Notice::ClearAll);
        commands.write_message(Open { lesson: picked, ..Open::new(opening) });
    }
    picked.is_some()
}
