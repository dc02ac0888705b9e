//! Where the lanes of a race lie on the board.

use bevy::prelude::{ResMut, Resource};
use bevy_egui::egui::{Pos2, Rect};

use super::Situation;
use super::drag::Drag;
use super::edit::Exercise;
use crate::app::ui::view::{View, around};
use crate::drawing::Point;
use crate::puzzle::Lane;
use crate::puzzle::Puzzle;

/// Where the user is looking, and what they are dragging.
#[derive(Resource, Default)]
pub struct BoardView {
    /// The id of the puzzle's origin. Another puzzle gets a fresh view.
    origin: Option<u64>,
    pub view: View,
    pub drag: Option<Drag>,
    /// The room that the first lane takes, with a line above it for its result.
    pub lane: Option<Rect>,
    /// How far each lane lies from the first.
    offsets: Vec<Point>,
}

impl BoardView {
    /// Each lane's offset, and its search once that is there.
    pub(super) fn lanes<'a>(
        &self,
        situation: &'a Situation,
    ) -> impl Iterator<Item = (Point, Option<&'a Lane>)> {
        let searched = situation.searches.race.latest().map_or(&[][..], |race| &race.lanes);
        self.offsets.iter().enumerate().map(|(index, &offset)| (offset, searched.get(index)))
    }
}

fn lane_bounds(exercise: &Exercise) -> Rect {
    let mut bounds = match &*exercise.puzzle {
        Puzzle::Maze(maze) => around(maze.grid.width(), maze.grid.height()),
        Puzzle::Graph(graph) => {
            let points = graph.positions.iter().map(|&at| Rect::from_pos(Pos2::from(at)));
            points.fold(Rect::NOTHING, Rect::union).expand(1.1)
        }
    };
    bounds.max.y += 0.05 * bounds.size().max_elem();
    bounds
}

/// Puts the lanes in whichever number of columns shows them largest.
pub(super) fn aim_view(mut board: ResMut<BoardView>, situation: Situation) {
    let origin = Some(situation.stack.origin().id);
    if board.origin != origin {
        *board = BoardView { origin, view: View::at_most(90.0), ..BoardView::default() };
    }
    // The board must not move under the pointer.
    if board.drag.is_some() {
        return;
    }
    let lane = lane_bounds(situation.exercise());
    let (size, room) = (lane.size(), board.view.viewport().rect.size());
    let lanes = situation.searches.lane_count();
    let scale = |&columns: &usize| {
        (room.x / (size.x * columns as f32)).min(room.y / (size.y * lanes.div_ceil(columns) as f32))
    };
    let columns = (1..=lanes).max_by(|a, b| scale(a).total_cmp(&scale(b))).unwrap_or(1);
    let offset =
        |index: usize| [(index % columns) as f32 * size.x, -((index / columns) as f32) * size.y];
    board.offsets = (0..lanes).map(offset).collect();
    board.view.bounds = board
        .offsets
        .iter()
        .fold(lane, |bounds, &offset| bounds.union(lane.translate(offset.into())));
    board.lane = Some(lane);
}
