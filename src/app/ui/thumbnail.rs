//! Small pictures of positions, for tooltips and lists.

use bevy_egui::egui::{Painter, Rect};

use super::theme;
use super::view::{Viewport, around};
use crate::app::render::mesh;
use crate::drawing::figures::{self, GhostLook};
use crate::drawing::walls::walls;
use crate::drawing::{self, centre, palette};
use crate::grid::Cell;
use crate::pacman::State;
use crate::tictactoe::Board;

/// Of a large board, it shows the part around Pacman.
pub fn pacman(painter: &Painter, rect: Rect, state: &State) {
    let (grid, pacman) = (state.grid(), state.pacman().at.cell());
    let (width, height) = (grid.width().min(41), grid.height().min(29));
    let corner = Cell::new(
        (pacman.x - width / 2).clamp(0, grid.width() - width),
        (pacman.y - height / 2).clamp(0, grid.height() - height),
    );
    let viewport = Viewport::fitting(rect, around(width, height))
        .shifted([-corner.x as f32, -corner.y as f32]);
    let painter = &painter.with_clip_rect(rect.intersect(painter.clip_rect()));
    painter.rect_filled(rect, 6.0, theme::colour(palette::GROUND));
    let outline = walls(
        |cell| grid.contains(cell) && !grid.is_open(cell),
        corner.x - 1..corner.x + width,
        corner.y - 1..corner.y + height,
    );
    let edges = outline.into_iter().filter(|shape| shape.colour == palette::WALL_EDGE);
    mesh::paint(
        painter,
        edges.map(|shape| shape.thickened((16.0 / viewport.scale).max(1.0))),
        viewport.place([0.0, 0.0]),
        viewport.scale,
    );
    for cell in crate::grid::cells(width, height)
        .map(|cell| Cell::new(corner.x + cell.x, corner.y + cell.y))
    {
        let radius = if state.has_food(grid.index(cell)) {
            0.12
        } else if state.has_capsule(grid.index(cell)) {
            0.3
        } else {
            continue;
        };
        painter.circle_filled(
            viewport.place(centre(cell)),
            radius * viewport.scale,
            theme::colour(palette::FOOD),
        );
    }
    mesh::paint(
        painter,
        figures::pacman(state.pacman().heading, 0.2),
        viewport.place(state.pacman().at.xy()),
        viewport.scale,
    );
    for (index, &ghost) in state.ghosts().iter().enumerate() {
        mesh::paint(
            painter,
            figures::ghost(GhostLook::of(index, ghost), 0.0),
            viewport.place(ghost.at.xy()),
            viewport.scale,
        );
    }
}

pub fn tictactoe(painter: &Painter, rect: Rect, board: &Board) {
    let (columns, rows) = board.size();
    let viewport = Viewport::fitting(rect, around(columns as i32, rows as i32));
    painter.rect_filled(rect, 6.0, theme::colour(palette::GROUND));
    let paint = |shapes, at| mesh::paint(painter, shapes, viewport.place(at), viewport.scale);
    paint(drawing::tictactoe::grid(board.size()), [0.0, 0.0]);
    for square in board.squares() {
        if let Some(mark) = board.mark(square) {
            paint(
                drawing::tictactoe::mark(mark, 1.0, 1.0),
                drawing::tictactoe::centre(board, square),
            );
        }
    }
}
