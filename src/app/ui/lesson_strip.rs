//! The strip above a scene with a lesson's question or its answer, and the way through the course.

use bevy::prelude::*;
use bevy_egui::egui::{self, FontId, Key, RichText, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::{keys, room, theme, widgets};
use crate::app::Layer;
use crate::app::lessons::{Bookmark, CurrentLesson};
use crate::app::messages::{EndLesson, Notice};
use crate::drawing::palette;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, follow_clicker.in_set(Layer::Overlay));
}

pub fn show(root: &mut Ui, place: &mut Bookmark, commands: &mut Commands) {
    let size = if room::is_compact(root.ctx()) {
        13.0
    } else {
        (root.available_width() / 90.0).clamp(14.0, 20.0).round()
    };
    let set = |text: &str| {
        root.painter().layout(
            text.to_owned(),
            FontId::proportional(size),
            theme::TEXT,
            root.available_width() - 30.0,
        )
    };
    let (question, answer) =
        (set(&place.lesson().question), place.lesson().answer.as_deref().map(set));
    // It has room for both, so that the board does not jump.
    let tallest = answer.as_ref().map_or(0.0, |answer| answer.size().y).max(question.size().y);
    let row = root.spacing().interact_size.y + 2.0;
    let height = (row + tallest + 18.0).min(0.45 * root.available_height());

    let frame = theme::panel().fill(theme::RAISED).inner_margin(egui::Margin::symmetric(14, 6));
    egui::Panel::top("lesson").resizable(false).exact_size(height).frame(frame).show(root, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.allocate_ui(egui::vec2(ui.available_width(), row), |ui| {
            widgets::at_right(ui, |ui| heading(ui, place, size, commands))
        });
        let text = answer.filter(|_| place.shows_answer).unwrap_or(question);
        egui::ScrollArea::vertical().show(ui, |ui| ui.label(text));
    });
}

/// It is filled from the right.
fn heading(ui: &mut Ui, place: &mut Bookmark, size: f32, commands: &mut Commands) {
    if widgets::button(ui, "✖", "End the lesson", None) {
        commands.write_message(EndLesson);
    }
    let turns = [
        (1, "Next", "›", "The next lesson", Key::CloseBracket),
        (-1, "Back", "‹", "The lesson before", Key::OpenBracket),
    ];
    for (by, text, sign, tip, key) in turns {
        let text = if room::is_narrow(ui.ctx()) { sign } else { text };
        if ui
            .add_enabled_ui(place.moved(by).is_some(), |ui| {
                widgets::button(ui, text, tip, Some(key))
            })
            .inner
        {
            turn(place, by, commands);
        }
    }
    if place.lesson().answer.is_some()
        && widgets::toggle(
            ui,
            place.shows_answer,
            "Answer",
            "Show the answer, or the question again",
            Some(Key::U),
        )
    {
        place.shows_answer = !place.shows_answer;
    }
    let title =
        format!("{}/{}  {}", place.number + 1, place.course.lessons.len(), place.lesson().title);
    let title = RichText::new(title).size(size + 1.0).color(theme::colour(palette::CYAN));
    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
        ui.add(egui::Label::new(title).truncate())
    });
}

fn turn(place: &Bookmark, by: isize, commands: &mut Commands) {
    if let Some(lesson) = place.moved(by) {
        commands.write_message(Notice::ClearAll);
        commands.write_message(lesson.open());
    }
}

/// It runs after the scene, and has the keys that the scene's search had no use for.
fn follow_clicker(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut lesson: ResMut<CurrentLesson>,
) -> Result {
    let (context, Some(place)) = (contexts.ctx_mut()?, &mut lesson.0) else { return Ok(()) };
    if keys::pressed(context, Key::PageDown) {
        match place.lesson().answer.is_some() && !place.shows_answer {
            true => place.shows_answer = true,
            false => turn(place, 1, &mut commands),
        }
    } else if keys::pressed(context, Key::PageUp) && !std::mem::take(&mut place.shows_answer) {
        turn(place, -1, &mut commands);
    }
    Ok(())
}
