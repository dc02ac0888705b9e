//! From a board's coordinates to the points of a screen or a page.

use emath::{Pos2, Rect, Vec2, pos2, vec2};

use super::Point;
use crate::grid::Cell;

pub const LARGEST_SCALE: f32 = 260.0;

/// Maps a board's coordinates to the screen's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The part of the screen that shows the board, and the whole of it.
    pub rect: Rect,
    pub screen: Rect,
    pub centre: Pos2,
    /// Points per cell.
    pub scale: f32,
}

impl Viewport {
    /// All of `bounds` within `rect`.
    pub fn fitting(rect: Rect, bounds: Rect) -> Self {
        Self {
            rect,
            screen: rect,
            centre: bounds.center(),
            scale: (rect.size() / bounds.size()).min_elem().clamp(1e-3, LARGEST_SCALE),
        }
    }

    pub fn place(&self, [x, y]: Point) -> Pos2 {
        self.rect.center() + vec2(x - self.centre.x, self.centre.y - y) * self.scale
    }

    pub fn point(&self, at: Pos2) -> Point {
        let offset = (at - self.rect.center()) / self.scale;
        [self.centre.x + offset.x, self.centre.y - offset.y]
    }

    pub fn cell(&self, at: Pos2) -> Cell {
        let [x, y] = self.point(at);
        Cell::new(x.round() as i32, y.round() as i32)
    }

    pub fn square(&self, at: Point) -> Rect {
        Rect::from_center_size(self.place(at), Vec2::splat(self.scale))
    }

    /// The same view of a board that has been moved by `offset`.
    pub fn shifted(&self, offset: Point) -> Self {
        Self { centre: self.centre - Vec2::from(offset), ..*self }
    }
}

/// The bounds of a board of cells, with a margin.
pub fn around(width: i32, height: i32) -> Rect {
    Rect::from_min_max(pos2(-0.5, -0.5), pos2(width as f32 - 0.5, height as f32 - 0.5)).expand(0.35)
}
