//! The one grid renderer. Its cost follows what is on the screen, not the size of the board.

use std::hash::Hash;
use std::ops::Range;

use bevy_egui::egui::{Painter, Rect};

use crate::app::render::canvas::Canvas;
use crate::app::render::mesh;
use crate::app::ui::theme;
use crate::app::ui::view::{Viewport, around};
use crate::drawing::figures::{
    GhostLook, {self},
};
use crate::drawing::walls::walls;
use crate::drawing::{Colour, centre, palette};
use crate::grid::Cell;
use crate::pacman::State;

/// Cells are drawn in squares of this many a side, each a mesh of its own.
const CHUNK: i32 = 16;
/// With more cells than this in view, each is drawn as a plain square.
const MOST_DETAILED_CELLS: usize = 7000;
/// The most squares in a mosaic.
const MOST_TEXELS: usize = 1_200_000;
pub const CLEAR: Colour = [0; 4];

/// The part of a board that is in view.
pub struct Board {
    pub viewport: Viewport,
    columns: Range<i32>,
    rows: Range<i32>,
    size: (i32, i32),
}

impl Board {
    pub fn new(viewport: Viewport, width: i32, height: i32) -> Self {
        let (low, high) =
            (viewport.cell(viewport.rect.left_bottom()), viewport.cell(viewport.rect.right_top()));
        let span = |low: i32, high: i32, length: i32| {
            low.saturating_sub(1).clamp(0, length)..high.saturating_add(2).clamp(0, length)
        };
        Self {
            viewport,
            columns: span(low.x, high.x, width),
            rows: span(low.y, high.y, height),
            size: (width, height),
        }
    }

    pub fn is_detailed(&self) -> bool {
        self.columns.len() * self.rows.len() <= MOST_DETAILED_CELLS
    }

    /// The cells in view, if they are few enough to draw one by one.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let rows = if self.is_detailed() { self.rows.clone() } else { 0..0 };
        rows.flat_map(|y| self.columns.clone().map(move |x| Cell::new(x, y)))
    }

    /// Colours each cell in view. `key` must change whenever a colour does.
    pub fn tint(&self, canvas: &mut Canvas, key: impl Hash, colour: impl Fn(Cell) -> Colour) {
        // Snapped to a coarse grid, so that a small pan reuses the picture.
        let snap = |range: &Range<i32>, length: i32| {
            range.start / 32 * 32..((range.end + 31) / 32 * 32).min(length)
        };
        let (columns, rows) = (snap(&self.columns, self.size.0), snap(&self.rows, self.size.1));
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        // An odd stride meets both the walls and the corridors of a maze.
        let stride =
            ((columns.len() * rows.len()) as f32 / MOST_TEXELS as f32).sqrt().ceil() as i32 | 1;
        let size =
            [columns.len(), rows.len()].map(|length| length.div_ceil(stride as usize) as u32);
        let cell = |column: u32, row: u32| {
            Cell::new(columns.start + column as i32 * stride, rows.start + row as i32 * stride)
        };
        let corner = [columns.start as f32 - 0.5, rows.start as f32 - 0.5];
        canvas.put_mosaic(&self.viewport, corner, size, stride as f32, key, |column, row| {
            colour(cell(column, row))
        });
    }

    /// Draws walls and dots. `key` must change whenever one of them does.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        key: impl Hash,
        is_wall: impl Fn(Cell) -> bool,
        has_dot: impl Fn(Cell) -> bool,
    ) {
        if !self.is_detailed() {
            let colour = |cell| {
                if is_wall(cell) {
                    palette::DISTANT_WALL
                } else if has_dot(cell) {
                    palette::DISTANT_FOOD
                } else {
                    CLEAR
                }
            };
            return self.tint(canvas, ("board", key), colour);
        }
        let on_board =
            |cell: Cell| (0..self.size.0).contains(&cell.x) && (0..self.size.1).contains(&cell.y);
        // Chunks start at -1, where the outline of the first cell does.
        let starts = |range: &Range<i32>| {
            (range.start / CHUNK..=range.end / CHUNK).map(|chunk| chunk * CHUNK - 1)
        };
        let corners: Vec<Cell> = starts(&self.rows)
            .flat_map(|y| starts(&self.columns).map(move |x| Cell::new(x, y)))
            .collect();
        let pattern = |corner: Cell, test: &dyn Fn(Cell) -> bool| -> [u32; CHUNK as usize + 1] {
            let bit = |x: i32, y: usize| {
                Some(Cell::new(corner.x + x, corner.y + y as i32))
                    .is_some_and(|cell| on_board(cell) && test(cell))
            };
            std::array::from_fn(|y| (0..=CHUNK).fold(0, |bits, x| bits | u32::from(bit(x, y)) << x))
        };
        let holds = |rows: &[u32], cell: Cell| rows[cell.y as usize] >> cell.x & 1 == 1;
        for &corner in &corners {
            let rows = pattern(corner, &is_wall);
            canvas.put(&self.viewport, centre(corner), ("walls", rows), || {
                walls(|cell| holds(&rows, cell), 0..CHUNK, 0..CHUNK)
            });
        }
        for &corner in &corners {
            let rows = pattern(corner, &has_dot);
            let dots = || {
                crate::grid::cells(CHUNK, CHUNK)
                    .filter(|&cell| holds(&rows, cell))
                    .map(|cell| figures::dot(centre(cell)))
                    .collect()
            };
            canvas.put(&self.viewport, centre(corner), ("dots", rows), dots);
        }
    }

    /// How much to enlarge a figure so that it can still be found on a board seen from afar.
    pub fn emphasis(&self) -> f32 {
        (12.0 / self.viewport.scale).max(1.0)
    }
}

/// A small picture of a position. Of a large board, it shows the part around Pacman.
pub fn thumbnail(painter: &Painter, rect: Rect, state: &State) {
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
