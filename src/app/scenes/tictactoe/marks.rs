//! The entities of the grid, the marks and the winning line.

use bevy::prelude::*;

use super::Pointing;
use super::game::Situation;
use crate::app::Scene;
use crate::app::history::History;
use crate::app::messages::{Animating, MovePlayed, PositionSet};
use crate::app::playback::frame_seconds;
use crate::app::render::{Canvas, Figure, ShownBoard};
use crate::app::ui::view::around;
use crate::drawing::tictactoe::centre;
use crate::tictactoe::{Board, Event, Mark, Square};

/// How many seconds a mark or a line takes to draw.
const STROKE_SECONDS: f32 = 0.22;

/// An entity that is despawned by a seek or a new game.
#[derive(Component, Default)]
#[require(DespawnOnExit<Scene> = DespawnOnExit(Scene::TicTacToe))]
pub struct OnBoard;

#[derive(Component, Debug, PartialEq)]
#[require(OnBoard)]
pub struct PlacedMark(pub Square, pub Mark);

#[derive(Component)]
#[require(OnBoard)]
pub struct WinningLine;

/// A figure that is being drawn: from 0 to 1, or below 0 while it waits its turn.
#[derive(Component)]
pub struct Stroke(f32);

fn mark(board: &Board, square: Square, mark: Mark) -> impl Bundle {
    (PlacedMark(square, mark), Figure::Mark { mark, drawn: 1.0.into() }.at(centre(board, square)))
}

fn winning_lines(board: &Board, winner: Mark) -> impl Iterator<Item = impl Bundle> {
    board.full_lines(winner).map(|line| {
        let (from, to) = (centre(board, line[0]), centre(board, line[line.len() - 1]));
        let reach = [0, 1].map(|axis| (to[axis] - from[axis]) as i8);
        (WinningLine, Figure::WinningLine { reach, drawn: 1.0.into() }.at(from))
    })
}

pub fn spawn_position(
    mut commands: Commands,
    mut position_set: MessageReader<PositionSet<Board>>,
    history: Res<History<Board>>,
    earlier: Query<Entity, With<OnBoard>>,
) {
    if position_set.read().count() == 0 {
        return;
    }
    earlier.iter().for_each(|entity| commands.entity(entity).despawn());
    let board = history.position();
    commands.spawn((OnBoard, Figure::TicTacToeGrid(board.size()).at([0.0, 0.0])));
    for (square, owner) in board.squares().filter_map(|square| Some((square, board.mark(square)?)))
    {
        commands.spawn(mark(board, square, owner));
    }
    for line in board.winner().into_iter().flat_map(|winner| winning_lines(board, winner)) {
        commands.spawn(line);
    }
}

pub fn spawn_moves(
    mut commands: Commands,
    mut played: MessageReader<MovePlayed<Board>>,
    mut position_set: MessageReader<PositionSet<Board>>,
    history: Res<History<Board>>,
) {
    // A position that was set in this frame has been spawned with its moves.
    if position_set.read().count() > 0 {
        return played.clear();
    }
    let board = history.position();
    for &event in played.read().flat_map(|played| &played.events) {
        match event {
            Event::Marked(square, owner) => {
                commands.spawn((mark(board, square, owner), Stroke(0.0)));
            }
            Event::Won(winner) => {
                for line in winning_lines(board, winner) {
                    commands.spawn((line, Stroke(-1.0)));
                }
            }
            Event::Drawn => {}
        }
    }
}

pub fn animate(
    mut commands: Commands,
    time: Res<Time>,
    mut strokes: Query<(Entity, &mut Stroke, &mut Figure)>,
) {
    for (entity, mut stroke, mut figure) in &mut strokes {
        stroke.0 += frame_seconds(&time) / STROKE_SECONDS;
        if let Figure::Mark { drawn, .. } | Figure::WinningLine { drawn, .. } = &mut *figure {
            *drawn = stroke.0.into();
        }
        if stroke.0 >= 1.0 {
            commands.entity(entity).remove::<Stroke>();
        }
        commands.write_message(Animating);
    }
}

/// Aims the camera, and shows a faint mark where a person is pointing.
pub(super) fn show_board(
    mut canvas: Canvas,
    mut shown: ResMut<ShownBoard>,
    mut pointing: ResMut<Pointing>,
    situation: Situation,
) {
    let board = situation.board();
    pointing.view.bounds = around(board.size().0 as i32, board.size().1 as i32);
    if situation.options.shows_tree {
        return;
    }
    shown.set(pointing.view.viewport());
    if let Some(square) = pointing.square.filter(|&square| situation.person_may_mark(square)) {
        canvas.put(Figure::FaintMark(board.player()), centre(board, square), 1.0);
    }
}
