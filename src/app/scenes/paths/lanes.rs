//! Where the lanes of a race lie on the board.

use bevy::prelude::{ResMut, Resource};
use bevy_egui::egui::{Rect, Vec2};

use super::Situation;
use super::drag::Drag;
use crate::app::ui::view::View;
use crate::drawing::{Point, race};
use crate::puzzle::Lane;

const LEAST_CANVAS: Vec2 = Vec2::new(15.0, 9.0);

/// Where the user is looking, and what they are dragging.
#[derive(Resource, Default)]
pub struct BoardView {
    /// The id of the puzzle's origin. Another puzzle gets a fresh view.
    origin: Option<u64>,
    pub view: View,
    pub drag: Option<Drag>,
    /// The room that the first lane takes, with a line above it for its result.
    pub lane: Option<Rect>,
    /// The room in which a graph is being built.
    canvas: Option<Rect>,
    /// How far each lane lies from the first.
    offsets: Vec<Point>,
}

impl BoardView {
    /// Each lane's offset, and its search once that is there.
    pub(super) fn lanes<'a>(
        &self,
        situation: &'a Situation,
    ) -> impl Iterator<Item = (Point, Option<&'a Lane>)> {
        let searched = situation
            .race()
            .filter(|_| !situation.builds_graph())
            .map_or(&[][..], |race| &race.lanes);
        self.offsets.iter().enumerate().map(|(index, &offset)| (offset, searched.get(index)))
    }
}

/// Puts the lanes in whichever number of columns shows them largest.
pub(super) fn aim_view(mut board: ResMut<BoardView>, situation: Situation) {
    let origin = Some(situation.stack.origin().id);
    if board.origin != origin {
        *board = BoardView { origin, view: View::at_most(150.0), ..BoardView::default() };
    }
    // The board must not move under the pointer.
    if board.drag.is_some() {
        return;
    }
    let mut lane = race::lane_bounds(situation.puzzle());
    let mut lanes = situation.searches.lane_count();
    if situation.builds_graph() {
        // There must be room for new states, and it must stay put while they are added.
        let first = Rect::from_center_size(
            lane.center(),
            (lane.size() + Vec2::splat(1.0)).max(LEAST_CANVAS),
        );
        lane = board.canvas.unwrap_or(first).union(lane.shrink(0.5));
        lanes = 1;
    }
    board.canvas = situation.builds_graph().then_some(lane);
    board.offsets = race::offsets(lane, lanes, board.view.viewport().rect.size());
    board.view.bounds = race::bounds(lane, &board.offsets);
    board.lane = Some(lane);
}
