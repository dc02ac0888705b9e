//! The editor's board: drawing it, and painting on it.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Key, PointerButton};

use super::brush::Stroke;
use super::{Editor, panel};
use crate::app::Scene;
use crate::app::desk::Desk;
use crate::app::render::board::Board;
use crate::app::render::canvas::Canvas;
use crate::app::ui::view::BoardArea;
use crate::app::ui::{labels, theme, widgets};
use crate::drawing::figures::{
    GhostLook, {self},
};
use crate::drawing::{centre, palette};
use crate::grid::Direction;
use crate::pacman::Tile;

pub fn draw(editor: Res<Editor>, mut canvas: Canvas) {
    let sketch = editor.sketch();
    let board = Board::new(editor.view.viewport(), sketch.size().0, sketch.size().1);
    board.draw(
        &mut canvas,
        editor.draft.version,
        |cell| sketch.get(cell) == Tile::Wall,
        |cell| sketch.get(cell) == Tile::Food,
    );
    let mut ghosts = 0..;
    for cell in board.cells() {
        match sketch.get(cell) {
            Tile::Capsule => canvas.put(&board.viewport, centre(cell), "capsule", figures::capsule),
            Tile::Pacman => canvas.put(&board.viewport, centre(cell), "start", || {
                figures::pacman(Direction::East, 0.2)
            }),
            Tile::Ghost(_) => {
                let look = GhostLook {
                    colour: palette::ghost(ghosts.next().unwrap_or(0)),
                    heading: Direction::Stop,
                    scared: false,
                };
                canvas.put(&board.viewport, centre(cell), look, || figures::ghost(look, 0.0));
            }
            _ => {}
        }
    }
}

pub fn show(
    mut contexts: EguiContexts,
    mut editor: ResMut<Editor>,
    mut desk: ResMut<Desk>,
) -> Result {
    let editor = &mut *editor;
    let mut root = desk.root(contexts.ctx_mut()?);
    widgets::side(&mut root, |ui| panel::show(ui, editor, &mut desk));
    let (width, height) = editor.sketch().size();
    widgets::header(
        &mut root,
        &editor.name(),
        &format!("{width} × {height}{}", if desk.unsaved { ", unsaved" } else { "" }),
        |ui| {
            if widgets::button(
                ui,
                "▶ Play",
                "Play this level, or hand it to an agent; the same key comes back",
                Some(Key::E),
            ) {
                editor.try_out(Scene::Pacman, &mut desk);
            }
            if widgets::button(ui, "Find a path", "Search this level in the path scene", None) {
                editor.try_out(Scene::Paths, &mut desk);
            }
            if widgets::command_button(ui, "Redo", "Do it again", Key::Y) {
                editor.redo();
            }
            if widgets::command_button(ui, "Undo", "Take the last change back", Key::Z) {
                editor.undo();
            }
        },
    );
    let messages = editor.flaws.latest().map(|flaws| flaws.messages.join(" ")).unwrap_or_default();
    widgets::caption(
        &mut root,
        &if messages.is_empty() {
            "✔ This level can be won. Press E to play it.".to_owned()
        } else {
            format!("⚠ {messages}")
        },
    );
    let area = editor.view.show(&mut root, false);
    desk.area = area.viewport.rect;
    paint(&area, editor);
    annotate(&area, editor);
    Ok(())
}

fn paint(area: &BoardArea, editor: &mut Editor) {
    let BoardArea { viewport, response, .. } = area;
    let (is_down, origin) = response.ctx.input(|input| {
        (input.pointer.button_down(PointerButton::Primary), input.pointer.press_origin())
    });
    let is_down = is_down && response.is_pointer_button_down_on();
    let is_active =
        is_down || response.clicked() || response.drag_stopped_by(PointerButton::Primary);
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| is_active) {
        let stroke = editor.stroke.get_or_insert_with(|| {
            Stroke::new(viewport.cell(origin.unwrap_or(pointer)), editor.draft.sketch.clone())
        });
        if let Some(sketch) =
            stroke.extend(viewport.cell(pointer), &editor.brush, &editor.draft.sketch)
        {
            if !std::mem::replace(&mut stroke.has_changed, true) {
                editor.checkpoint();
            }
            editor.show_instead(sketch);
        }
    }
    editor.stroke.take_if(|_| !is_down);
}

fn annotate(area: &BoardArea, editor: &Editor) {
    let (BoardArea { viewport, painter, response }, sketch) = (area, editor.sketch());
    let board = Board::new(*viewport, sketch.size().0, sketch.size().1);
    for cell in board.cells().filter(|&cell| sketch.get(cell) == Tile::Floor) {
        painter.rect_stroke(
            viewport.square(centre(cell)).shrink(0.06 * viewport.scale),
            0.12 * viewport.scale,
            (1.0, theme::PANEL),
            bevy_egui::egui::StrokeKind::Inside,
        );
    }
    let stranded = editor
        .flaws
        .latest()
        .into_iter()
        .flat_map(|flaws| &flaws.stranded)
        .map(|&cell| viewport.place(centre(cell)));
    for at in stranded.filter(|&at| viewport.rect.contains(at)).take(2000) {
        labels::label(painter, at, "✖", 0.5 * viewport.scale, theme::colour(palette::BAD));
    }
    let pointed = response
        .hover_pos()
        .map(|pointer| viewport.cell(pointer))
        .filter(|&cell| sketch.is_inside(cell));
    for cell in pointed.into_iter().flat_map(|cell| editor.brush.mirrored(cell, sketch)) {
        painter.rect_stroke(
            viewport.square(centre(cell)),
            0.15 * viewport.scale,
            (1.5, theme::TEXT),
            bevy_egui::egui::StrokeKind::Inside,
        );
    }
}
