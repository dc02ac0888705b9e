//! The tic-tac-toe board. Its bottom left square is centred on the origin.

use emath::{Rect, Vec2};

use super::diagram::{Diagram, pen};
use super::viewport::Viewport;
use super::{Colour, Point, Shape, faded, figures, palette};
use crate::tictactoe::{Board, Mark, Square};

pub fn centre(board: &Board, square: Square) -> Point {
    [square.column() as f32, (board.size().1 - 1 - square.row()) as f32]
}

pub fn colour(mark: Mark) -> Colour {
    if mark == Mark::X { palette::PACMAN } else { palette::CYAN }
}

/// A mark, `drawn` of the way from nothing to whole.
pub fn mark(mark: Mark, drawn: f32, opacity: f32) -> Vec<Shape> {
    let colour = faded(colour(mark), opacity);
    match mark {
        Mark::X => figures::cross(drawn, colour),
        Mark::O => figures::nought(drawn, colour),
    }
}

/// The line through the winning marks, from the origin to `tip`.
pub fn winning_line(tip: Point) -> Vec<Shape> {
    vec![figures::bar([0.0, 0.0], tip, 0.07, palette::WHITE)]
}

pub fn grid((columns, rows): (usize, usize)) -> Vec<Shape> {
    let right = columns as f32 - 0.5;
    let top = rows as f32 - 0.5;
    // A large board gets an outer frame too, or its edge squares would be hard to see.
    let frame = usize::from((columns, rows) != (3, 3));
    let between = |count: usize| (1 - frame..count + frame).map(|line| line as f32 - 0.5);
    let mut shapes = Vec::new();
    for (width, colour) in [(0.12, faded(palette::WALL_GLOW, 0.06)), (0.03, palette::WALL_EDGE)] {
        shapes.extend(between(columns).map(|x| figures::bar([x, -0.5], [x, top], width, colour)));
        shapes.extend(between(rows).map(|y| figures::bar([-0.5, y], [right, y], width, colour)));
    }
    shapes
}

/// A board in thin lines, for a node of a tree. The square that was marked `last` stands out.
pub fn draw_small(diagram: &mut Diagram, board: &Board, last: Option<Square>, rect: Rect) {
    let (columns, rows) = board.size();
    let bounds = Rect::from_min_size([-0.5, -0.5].into(), Vec2::new(columns as f32, rows as f32));
    let viewport = Viewport::fitting(rect, bounds);
    let side = viewport.scale;
    if let Some(last) = last {
        diagram.tile(viewport.square(centre(board, last)), palette::HOVERED);
    }
    let rule = pen((side / 20.0).clamp(0.5, 1.2), palette::FAINT);
    for x in (1..columns).map(|line| line as f32 - 0.5).filter(|_| side >= 4.0) {
        diagram.line([[x, bounds.min.y], [x, bounds.max.y]].map(|end| viewport.place(end)), rule);
    }
    for y in (1..rows).map(|line| line as f32 - 0.5).filter(|_| side >= 4.0) {
        diagram.line([[bounds.min.x, y], [bounds.max.x, y]].map(|end| viewport.place(end)), rule);
    }
    for square in board.squares() {
        let Some(mark) = board.mark(square) else { continue };
        let room = viewport.square(centre(board, square)).shrink(0.22 * side);
        let ink = pen((0.12 * side).max(1.0), colour(mark));
        if mark == Mark::X {
            diagram.line([room.left_top(), room.right_bottom()], ink);
            diagram.line([room.right_top(), room.left_bottom()], ink);
        } else {
            diagram.circle(room.center(), room.width() / 2.0, palette::CLEAR, ink);
        }
    }
}
