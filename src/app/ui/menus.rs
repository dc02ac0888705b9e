//! The menus and the keys that every scene has.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::{self, Context, Key, Ui};

use super::{keys, options, room, widgets};
use crate::app::lessons::Bookmark;
use crate::app::messages::{CancelJobs, CopyLink, Notice, OpenPath, Quit, ShowDialog};
use crate::app::settings::Settings;
use crate::lessons::Course;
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
    listed.response.on_hover_text("A short course, from DFS to evaluation functions");
    let files = ui.menu_button("Open", |ui| scrolling(ui, |ui| file_menu(ui, settings, commands)));
    files.response.on_hover_text(keys::with_command(ui.ctx(), "Open a file or a link", Key::O));
}

fn scrolling(ui: &mut Ui, entries: impl FnOnce(&mut Ui)) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    let height = ui.ctx().viewport_rect().height() - 80.0;
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, entries);
}

fn file_menu(ui: &mut Ui, settings: &Settings, commands: &mut Commands) {
    let tip = keys::with_command(
        ui.ctx(),
        "A layout, replay, tree, graph, maze, weights or lessons",
        Key::O,
    );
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
    let (course, mut picked) = (Course::built_in(), None);
    scrolling(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (number, lesson) in course.lessons.iter().enumerate() {
            lesson.topic.iter().for_each(|topic| widgets::section(ui, topic));
            let entry = egui::Button::new((
                format!("{}. {}", number + 1, lesson.title),
                egui::Atom::grow(),
            ));
            if ui.add(entry).on_hover_text(&lesson.question).clicked() {
                picked = Bookmark::new(course, number);
            }
        }
    });
    let Some(lesson) = picked else { return false };
    commands.write_message(Notice::ClearAll);
    commands.write_message(lesson.open());
    true
}
