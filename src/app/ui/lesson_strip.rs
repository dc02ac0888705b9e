//! The strip above a scene that says what to look for.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, FontId, Ui};

use super::{room, theme, widgets};
use crate::app::lessons::Lesson;
use crate::app::messages::EndLesson;
use crate::drawing::palette;

pub fn show(root: &mut Ui, lesson: &Lesson, commands: &mut Commands) {
    let is_compact = room::is_compact(root.ctx());
    // The margins and the button take some of the width, and so does the word "Lesson".
    let (size, taken, least_height) =
        if is_compact { (12.5, 72.0, 0.0) } else { (14.0, 124.0, 52.0) };
    let width = root.available_width() - taken;
    let text = root.painter().layout(
        lesson.look_for.to_owned(),
        FontId::proportional(size),
        theme::TEXT,
        width,
    );
    let height = (text.size().y.max(root.spacing().interact_size.y) + 14.0).max(least_height);

    let frame = theme::panel().fill(theme::RAISED).inner_margin(egui::Margin::symmetric(14, 6));
    let strip = egui::Panel::top("lesson").resizable(false).exact_size(height).frame(frame);
    let contents = |ui: &mut Ui| {
        if widgets::button(ui, "✖", "End the lesson", None) {
            commands.write_message(EndLesson);
        }
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            if !is_compact {
                ui.colored_label(theme::colour(palette::CYAN), "Lesson");
            }
            ui.label(text);
        });
    };
    strip.show(root, |ui| widgets::at_right(ui, contents));
}
