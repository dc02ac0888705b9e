//! The editor's tools.

use bevy::prelude::Commands;
use bevy_egui::egui::{Key, Ui};

use super::brush::{Brush, Form};
use super::{Action, Tools};
use crate::app::ui::widgets;
use crate::grid::MAX_SIDE;
use crate::pacman::{MAX_GHOSTS, Tile};

const TILES: [(Tile, &str, Key); 6] = [
    (Tile::Wall, "Wall", Key::W),
    (Tile::Floor, "Erase", Key::X),
    (Tile::Food, "Food", Key::D),
    (Tile::Capsule, "Capsule", Key::C),
    (Tile::GHOST, "Ghost", Key::G),
    (Tile::Pacman, "Pacman", Key::P),
];

const FORMS: [(Form, &str, &str); 4] = [
    (Form::Freehand, "Pen", "Paint wherever the pointer goes"),
    (Form::Line, "Line", "Drag a straight line"),
    (Form::Frame, "Frame", "Drag the outline of a rectangle"),
    (Form::Block, "Block", "Drag a filled rectangle"),
];

pub(super) fn show(ui: &mut Ui, old: Tools, commands: &mut Commands) {
    let mut tools = old;
    let mut asked = Vec::new();
    brush(ui, &mut tools.brush);
    board(ui, &mut tools, &mut asked);
    generator(ui, &mut tools, &mut asked);
    widgets::section(ui, "File");
    ui.horizontal(|ui| {
        widgets::open_button(ui, "Open…", "Open a layout or a text maze", commands);
        if widgets::command_button(ui, "Save", "Save this level under its name", Key::S) {
            asked.push(Action::Save);
        }
        if widgets::button(ui, "Save as…", "A name that ends in .txt saves a CS50 maze", None) {
            asked.push(Action::SaveAs);
        }
    });
    // The tools go first, since the click on a button also ends the typing of a size.
    for action in (tools != old).then_some(Action::SetTools(tools)).into_iter().chain(asked) {
        commands.write_message(action);
    }
}

fn brush(ui: &mut Ui, brush: &mut Brush) {
    widgets::section(ui, "Paint");
    for row in TILES.chunks(3) {
        ui.horizontal(|ui| {
            for &(tile, name, key) in row {
                let tip = "Paint with the left button; the right one pans";
                if widgets::toggle(ui, brush.tile == tile, name, tip, Some(key)) {
                    brush.tile = tile;
                }
            }
        });
    }
    widgets::section(ui, "Shape");
    ui.horizontal(|ui| widgets::segments(ui, &mut brush.form, &FORMS));
    widgets::row(ui, "Mirror", |ui| {
        let axes = [("Left-right", Some(Key::M)), ("Up-down", None)];
        for (mirrors, (name, key)) in brush.mirrors.iter_mut().zip(axes) {
            *mirrors ^= widgets::toggle(ui, *mirrors, name, "Paint both halves at once", key);
        }
    });
}

fn board(ui: &mut Ui, tools: &mut Tools, asked: &mut Vec<Action>) {
    widgets::section(ui, "Board");
    widgets::row(ui, "Size", |ui| {
        widgets::number(ui, "Columns", &mut tools.size.0, 3..=MAX_SIDE);
        widgets::number(ui, "Rows", &mut tools.size.1, 3..=MAX_SIDE);
        if widgets::button(ui, "Resize", "Keep the bottom left corner", None) {
            asked.push(Action::Resize);
        }
    });
    ui.horizontal(|ui| {
        let tip = "Put a dot on all empty floor that Pacman can reach";
        if widgets::button(ui, "Fill with food", tip, Some(Key::A)) {
            asked.push(Action::FillWithFood);
        }
        if widgets::button(ui, "Clear", "Empty the board; Undo brings it back", None) {
            asked.push(Action::Clear);
        }
    });
}

fn generator(ui: &mut Ui, tools: &mut Tools, asked: &mut Vec<Action>) {
    widgets::section(ui, "Generate");
    let tip = "An arcade board with loops and a ghost house, or a perfect maze";
    widgets::choice(ui, "Style", tip, &mut tools.style);
    widgets::row(ui, "Ghosts", |ui| {
        widgets::number(
            ui,
            "How many ghosts an arcade board has",
            &mut tools.ghosts,
            0..=MAX_GHOSTS,
        );
        ui.label("Seed");
        widgets::seed(ui, "The same seed gives the same level", &mut tools.seed);
    });
    let tip = "Make a level of the size above, and go on to the next seed";
    if widgets::button(ui, "Generate", tip, Some(Key::N)) {
        asked.push(Action::Generate);
    }
}
