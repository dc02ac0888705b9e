//! The tic-tac-toe board. Its bottom left square is centred on the origin.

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
