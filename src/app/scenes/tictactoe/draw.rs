//! The system that draws the board and its marks.

use bevy::prelude::ResMut;
use bevy_egui::egui::{Painter, Rect};

use super::{Player, STROKE_TIME, TicTacToe};
use crate::app::render::canvas::Canvas;
use crate::app::render::mesh;
use crate::app::ui::theme;
use crate::app::ui::view::{Viewport, around};
use crate::drawing::{Colour, Point, Shape, faded, figures, palette};
use crate::tictactoe::{Board, Mark, Square};

/// A stroke is drawn in this many pictures.
const POSES: f32 = 12.0;

pub fn centre(board: &Board, square: Square) -> Point {
    [square.column() as f32, (board.size().1 - 1 - square.row()) as f32]
}

pub fn colour(mark: Mark) -> Colour {
    if mark == Mark::X { palette::PACMAN } else { palette::CYAN }
}

fn figure(mark: Mark, drawn: f32, opacity: f32) -> Vec<Shape> {
    (if mark == Mark::X { figures::cross } else { figures::nought })(
        drawn,
        faded(colour(mark), opacity),
    )
}

fn grid(board: &Board) -> Vec<Shape> {
    let (right, top) = (board.size().0 as f32 - 0.5, board.size().1 as f32 - 0.5);
    // A large board gets an outer frame too, or its edge squares would be hard to see.
    let frame = usize::from(board.size() != (3, 3));
    let inner = |count: usize| (1 - frame..count + frame).map(|line| line as f32 - 0.5);
    let lines = || {
        inner(board.size().0)
            .map(|x| ([x, -0.5], [x, top]))
            .chain(inner(board.size().1).map(|y| ([-0.5, y], [right, y])))
    };
    let layers = [(0.12, faded(palette::WALL_GLOW, 0.06)), (0.03, palette::WALL_EDGE)];
    layers
        .into_iter()
        .flat_map(|(width, colour)| {
            lines().map(move |(from, to)| figures::bar(from, to, width, colour))
        })
        .collect()
}

fn bounds(board: &Board) -> Rect {
    around(board.size().0 as i32, board.size().1 as i32)
}

pub fn draw(mut scene: ResMut<TicTacToe>, mut canvas: Canvas) {
    scene.view.bounds = bounds(scene.board());
    if scene.shows_tree {
        return;
    }
    let (board, viewport) = (scene.board(), &scene.view.viewport());
    canvas.put(viewport, [0.0, 0.0], ("grid", board.size()), || grid(board));
    let pose = |delay: f32| {
        (((scene.since_move - delay) / STROKE_TIME).clamp(0.0, 1.0) * POSES).ceil() as u8
    };
    let latest = scene.cursor.checked_sub(1).map(|last| scene.moves[last]);
    for (square, mark) in board.squares().filter_map(|square| Some((square, board.mark(square)?))) {
        let pose = if Some(square) == latest { pose(0.0) } else { POSES as u8 };
        canvas.put(viewport, centre(board, square), (mark, pose), || {
            figure(mark, f32::from(pose) / POSES, 1.0)
        });
    }
    if let Some(square) = scene
        .pointed
        .filter(|&square| scene.player() == Player::Person && board.actions().contains(square))
    {
        canvas.put(viewport, centre(board, square), ("pointed", board.player()), || {
            figure(board.player(), 1.0, 0.08)
        });
    }
    let pose = pose(STROKE_TIME);
    for line in
        board.winner().into_iter().flat_map(|winner| board.full_lines(winner)).filter(|_| pose > 0)
    {
        let (from, to) = (centre(board, line[0]), centre(board, line[line.len() - 1]));
        let tip = [0, 1].map(|axis| (to[axis] - from[axis]) * f32::from(pose) / POSES);
        canvas.put(viewport, from, ("win", tip.map(f32::to_bits)), || {
            vec![figures::bar([0.0, 0.0], tip, 0.07, palette::WHITE)]
        });
    }
}

/// A small picture of a position.
pub fn preview(painter: &Painter, rect: Rect, board: &Board) {
    let viewport = Viewport::fitting(rect, bounds(board));
    painter.rect_filled(rect, 6.0, theme::colour(palette::GROUND));
    mesh::paint(painter, grid(board), viewport.place([0.0, 0.0]), viewport.scale);
    for (square, mark) in board.squares().filter_map(|square| Some((square, board.mark(square)?))) {
        mesh::paint(
            painter,
            figure(mark, 1.0, 1.0),
            viewport.place(centre(board, square)),
            viewport.scale,
        );
    }
}
