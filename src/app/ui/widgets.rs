//! The controls that panels are made of. Each control has a tooltip, with its key.

use std::ops::RangeInclusive;

use bevy::prelude::Commands;
use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{self, Align, Key, Layout, RichText, Ui};

use super::keys::{pressed, pressed_with, pressed_with_command, with_command};
use super::names::Described;
use super::theme;
use crate::Named;
use crate::app::jobs::is_cancellation;
use crate::app::messages::{CancelJobs, ShowDialog, UndoCommand};
use crate::app::undo::{Editable, Gesture, UndoStack};
use crate::drawing::palette;
use crate::platform::wake;

const LABEL_WIDTH: f32 = 84.0;

fn tip_with_key(tip: &str, key: Option<Key>) -> String {
    key.map_or(tip.to_owned(), |key| format!("{tip} ({})", key.symbol_or_name()))
}

/// Whether the button was clicked, or its key pressed.
pub fn button(ui: &mut Ui, text: &str, tip: &str, key: Option<Key>) -> bool {
    // It takes no focus, or Space would press it and play as well.
    let clicked = ui
        .add(egui::Button::new(text).sense(egui::Sense::CLICK))
        .on_hover_text(tip_with_key(tip, key))
        .clicked();
    clicked || (ui.is_enabled() && key.is_some_and(|key| pressed(ui.ctx(), key)))
}

/// A button whose key goes with Ctrl, or Cmd on a Mac.
pub fn command_button(ui: &mut Ui, text: &str, tip: &str, key: Key) -> bool {
    button(ui, text, &with_command(ui.ctx(), tip, key), None) || pressed_with_command(ui.ctx(), key)
}

/// A button that asks for a file, as the Open menu does.
pub fn open_button(ui: &mut Ui, text: &str, tip: &str, commands: &mut Commands) {
    if button(ui, text, &with_command(ui.ctx(), tip, Key::O), None) {
        commands.write_message(ShowDialog::OpenFile);
    }
}

/// A button that is down while `is_on`. Returns whether it was clicked, or its key pressed.
pub fn toggle(ui: &mut Ui, is_on: bool, text: &str, tip: &str, key: Option<Key>) -> bool {
    let button = egui::Button::new(text).selected(is_on).sense(egui::Sense::CLICK);
    let clicked = ui.add(button).on_hover_text(tip_with_key(tip, key)).clicked();
    clicked || key.is_some_and(|key| pressed(ui.ctx(), key))
}

/// Buttons of which one is down.
pub fn segments<T: PartialEq + Copy>(ui: &mut Ui, value: &mut T, options: &[(T, &str, &str)]) {
    for &(option, text, tip) in options {
        if toggle(ui, *value == option, text, tip, None) {
            *value = option;
        }
    }
}

pub fn carry_on_button(ui: &mut Ui) -> bool {
    button(ui, "Carry on", "Forget the later moves, and play on from here", Some(Key::C))
}

/// Undo and Redo for a scene's editor, in a header.
pub fn undo_buttons<T: Editable>(ui: &mut Ui, stack: &UndoStack<T>, commands: &mut Commands) {
    if pressed_with(ui.ctx(), egui::Modifiers::COMMAND | egui::Modifiers::SHIFT, Key::Z) {
        commands.write_message(UndoCommand::Redo(T::SCENE));
    }
    let buttons = [
        (stack.can_redo(), "Redo", "Do it again", Key::Y, UndoCommand::Redo(T::SCENE)),
        (
            stack.can_undo(),
            "Undo",
            "Take the last change back",
            Key::Z,
            UndoCommand::Undo(T::SCENE),
        ),
    ];
    for (is_possible, text, tip, key, command) in buttons {
        if ui.add_enabled_ui(is_possible, |ui| command_button(ui, text, tip, key)).inner {
            commands.write_message(command);
        }
    }
}

/// The drag that is going on, if there is one.
pub fn gesture(ui: &Ui) -> Gesture {
    ui.input(|input| input.pointer.press_start_time()).map(f64::to_bits)
}

pub fn at_right<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), add).inner
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(
        RichText::new(title.to_uppercase())
            .size(11.5)
            .extra_letter_spacing(1.2)
            .color(theme::MUTED),
    );
}

pub fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).size(12.5).color(theme::MUTED));
}

pub fn problem(ui: &mut Ui, text: impl ToString) {
    ui.colored_label(theme::colour(palette::BAD), format!("⚠ {}", text.to_string()));
}

/// A label in a column of its own, and controls after it.
pub fn row<R>(ui: &mut Ui, label: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    let add_row = |ui: &mut Ui| {
        ui.allocate_ui_with_layout(
            egui::vec2(LABEL_WIDTH, 24.0),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.set_min_width(LABEL_WIDTH);
                ui.label(label);
            },
        );
        add(ui)
    };
    ui.horizontal(add_row).inner
}

/// A drop-down list that fills the rest of the row.
pub fn list(ui: &mut Ui, id: &str, current: &str, tip: &str, add: impl FnOnce(&mut Ui)) {
    let list = egui::ComboBox::from_id_salt(id)
        .selected_text(current)
        .width(ui.available_width())
        .truncate();
    list.show_ui(ui, add).response.on_hover_text(tip).surrender_focus();
}

pub fn choice_among<T: Named>(
    ui: &mut Ui,
    label: &str,
    tip: &str,
    value: &mut T,
    options: impl IntoIterator<Item = T>,
) {
    row(ui, label, |ui| {
        list(ui, label, value.name(), tip, |ui| {
            for option in options {
                ui.selectable_value(value, option, option.name());
            }
        });
    });
}

pub fn choice<T: Named>(ui: &mut Ui, label: &str, tip: &str, value: &mut T) {
    choice_among(ui, label, tip, value, T::NAMES.iter().map(|named| named.1));
}

/// An entry of a list: a title, and a line about it. Returns whether it was clicked.
pub fn entry(ui: &mut Ui, is_selected: bool, (title, about): (&str, &str)) -> bool {
    let set = |text: &str, size, colour| {
        ui.painter().layout_no_wrap(text.to_owned(), egui::FontId::proportional(size), colour)
    };
    let about_colour = if is_selected { theme::TEXT } else { theme::MUTED };
    let (title, about) = (set(title, 14.0, theme::TEXT), set(about, 12.0, about_colour));
    let width = title.size().x.max(about.size().x) + 16.0;
    let size = egui::vec2(width.max(ui.available_width()), 36.0);
    let (rect, response) = ui.allocate_exact_size(size, egui::Sense::CLICK);
    if is_selected || response.hovered() {
        let fill = if is_selected { theme::SELECTED } else { theme::HOVERED };
        ui.painter().rect_filled(rect.expand2(egui::vec2(0.0, 2.0)), 6.0, fill);
    }
    ui.painter().galley(rect.min + egui::vec2(8.0, 2.0), title, theme::TEXT);
    ui.painter().galley(rect.min + egui::vec2(8.0, 19.0), about, about_colour);
    response.clicked()
}

/// A list that says what each choice does.
pub fn described_choice<T: Described>(ui: &mut Ui, label: &str, tip: &str, value: &mut T) {
    row(ui, label, |ui| {
        list(ui, label, value.title(), tip, |ui| {
            for &(_, option) in T::NAMES {
                if entry(ui, *value == option, option.description()) {
                    *value = option;
                }
            }
        });
    });
}

pub fn slider<T: Numeric>(
    ui: &mut Ui,
    label: &str,
    tip: &str,
    value: &mut T,
    range: RangeInclusive<T>,
) {
    row(ui, label, |ui| {
        ui.spacing_mut().slider_width = ui.available_width() - 64.0;
        ui.add(egui::Slider::new(value, range).clamping(egui::SliderClamping::Edits))
            .on_hover_text(tip);
    });
}

fn number_field<T: Numeric>(value: &mut T, range: RangeInclusive<T>) -> egui::DragValue<'_> {
    egui::DragValue::new(value)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(0.2)
        .update_while_editing(false)
}

pub fn number<T: Numeric>(ui: &mut Ui, tip: &str, value: &mut T, range: RangeInclusive<T>) {
    ui.add(number_field(value, range)).on_hover_text(tip);
}

pub fn seed(ui: &mut Ui, tip: &str, seed: &mut u64) {
    number(ui, tip, seed, 0..=u64::from(u32::MAX));
}

/// A number for which 0 means that there is no limit.
pub fn limit<T: Numeric>(ui: &mut Ui, tip: &str, value: &mut T, most: T) {
    let show = |value: f64, _| if value == 0.0 { "no limit".to_owned() } else { value.to_string() };
    ui.add(number_field(value, T::from_f64(0.0)..=most).custom_formatter(show)).on_hover_text(tip);
}

pub fn check(ui: &mut Ui, on: &mut bool, text: &str, tip: &str) {
    ui.scope(|ui| {
        // With the buttons' corners and no outline, the box would pass for a dim dot.
        let looks = &mut ui.visuals_mut().widgets;
        for look in [&mut looks.inactive, &mut looks.hovered, &mut looks.active] {
            look.corner_radius = 3.into();
            look.bg_stroke = (1.0, theme::MUTED).into();
        }
        ui.checkbox(on, text).on_hover_text(tip).surrender_focus();
    });
}

/// Says that work is going on.
pub fn busy(ui: &mut Ui, text: &str) {
    let dots = 1 + (ui.input(|input| input.time) * 4.0) as usize % 3;
    let text = RichText::new(format!("{text}{:<3}", ".".repeat(dots)));
    ui.add(egui::Label::new(text.color(theme::colour(palette::CYAN))).truncate());
    wake::soon();
}

/// The same with a Cancel button.
pub fn cancellable(ui: &mut Ui, text: &str, commands: &mut Commands) {
    if button(ui, "Cancel", "Stop this work (Esc)", None) {
        commands.write_message(CancelJobs);
    }
    busy(ui, text);
}

/// A job's value. Until there is one, it says that the job is `doing` something, or why it stopped.
pub fn awaited<'a, T>(
    ui: &mut Ui,
    doing: &str,
    result: Option<&'a crate::Result<T>>,
) -> Option<&'a T> {
    match result {
        Some(Ok(value)) => return Some(value),
        Some(Err(error)) if is_cancellation(error) => note(ui, "Cancelled."),
        Some(Err(error)) => problem(ui, error),
        None => busy(ui, doing),
    }
    None
}

/// Pseudocode with one line lit.
pub fn code(ui: &mut Ui, lines: &[impl AsRef<str>], lit: usize) {
    theme::card().fill(theme::colour(palette::GROUND)).inner_margin(6).show(ui, |ui| {
        for (number, line) in lines.iter().enumerate() {
            let (rect, _) = ui
                .allocate_exact_size(egui::vec2(ui.available_width(), 12.0), egui::Sense::hover());
            let (marker, colour) =
                if number == lit { ('▸', egui::Color32::WHITE) } else { (' ', theme::MUTED) };
            if number == lit {
                ui.painter().rect_filled(rect.expand2(egui::vec2(2.0, 3.0)), 4.0, theme::SELECTED);
            }
            ui.painter().text(
                rect.left_center(),
                egui::Align2::LEFT_CENTER,
                format!("{marker}{}", line.as_ref()),
                egui::FontId::monospace(12.0),
                colour,
            );
        }
    });
}
