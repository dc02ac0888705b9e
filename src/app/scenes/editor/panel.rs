//! The editor's tools.

use bevy_egui::egui::{Key, Ui};

use super::Editor;
use super::brush::Form;
use crate::app::desk::{Desk, Request};
use crate::app::ui::widgets;
use crate::grid::MAX_SIDE;
use crate::pacman::{MAX_GHOSTS, Sketch, Tile, generate};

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

pub fn show(ui: &mut Ui, editor: &mut Editor, desk: &mut Desk) {
    tools(ui, editor);
    board(ui, editor, desk);
    widgets::section(ui, "File");
    ui.horizontal(|ui| {
        if widgets::button(ui, "Open…", "Open a layout or a text maze (Ctrl+O)", None) {
            desk.requests.push(Request::AskForFile);
        }
        if widgets::command_button(ui, "Save", "Save to this level's file", Key::S) {
            editor.save(desk, false);
        }
        if widgets::button(ui, "Save as…", "A name that ends in .txt saves a CS50 maze", None) {
            editor.save(desk, true);
        }
    });
}

fn tools(ui: &mut Ui, editor: &mut Editor) {
    widgets::section(ui, "Paint");
    let brush = &mut editor.brush;
    for row in TILES.chunks(3) {
        ui.horizontal(|ui| {
            for &(tile, name, key) in row {
                if widgets::toggle(
                    ui,
                    &mut (brush.tile == tile),
                    name,
                    "Paint with the left button; the right one pans",
                    Some(key),
                ) {
                    brush.tile = tile;
                }
            }
        });
    }
    widgets::section(ui, "Shape");
    ui.horizontal(|ui| widgets::segments(ui, &mut brush.form, &FORMS));
    widgets::row(ui, "Mirror", |ui| {
        widgets::toggle(
            ui,
            &mut brush.mirrors[0],
            "Left-right",
            "Paint both halves at once",
            Some(Key::M),
        );
        widgets::toggle(ui, &mut brush.mirrors[1], "Up-down", "Paint both halves at once", None);
    });
}

fn board(ui: &mut Ui, editor: &mut Editor, desk: &mut Desk) {
    widgets::section(ui, "Board");
    let mut made = None;
    let (width, height) = editor.size;
    widgets::row(ui, "Size", |ui| {
        widgets::number(ui, "Columns", &mut editor.size.0, 3..=MAX_SIDE);
        widgets::number(ui, "Rows", &mut editor.size.1, 3..=MAX_SIDE);
        if widgets::button(ui, "Resize", "Keep the bottom left corner", None) {
            made = Some(editor.sketch().resized(editor.size.0, editor.size.1));
        }
    });
    ui.horizontal(|ui| {
        if widgets::button(
            ui,
            "Fill with food",
            "Put a dot on all empty floor that Pacman can reach",
            Some(Key::A),
        ) {
            let mut sketch = editor.sketch().clone();
            sketch.bare_floor().into_iter().for_each(|cell| sketch.set(cell, Tile::Food));
            made = Some(Ok(sketch));
        }
        if widgets::button(ui, "Clear", "Empty the board; Undo brings it back", None) {
            made = Some(Sketch::new(width, height, |_| Tile::Floor));
        }
    });
    widgets::section(ui, "Generate");
    widgets::choice(
        ui,
        "Style",
        "An arcade board with loops and a ghost house, or a perfect maze",
        &mut editor.style,
    );
    widgets::row(ui, "Ghosts", |ui| {
        widgets::number(
            ui,
            "How many ghosts an arcade board has",
            &mut editor.ghosts,
            0..=MAX_GHOSTS,
        );
        ui.label("Seed");
        widgets::seed(ui, "The same seed gives the same level", &mut editor.seed);
    });
    if widgets::button(
        ui,
        "Generate",
        "Make a level of the size above, and go on to the next seed",
        Some(Key::N),
    ) {
        made = Some(generate(editor.style, width, height, editor.ghosts, editor.seed));
        editor.seed += 1;
    }
    if let Some(sketch) = made.and_then(|made| desk.report(made)) {
        editor.commit(sketch);
    }
}
