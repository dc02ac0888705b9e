//! The two boards, beside each other or one above the other.

use bevy::prelude::*;
use bevy_egui::egui::Rect;

use crate::app::render::board::{VisibleGrid, emphasis};
use crate::app::render::{Canvas, Figure, ShownBoard};
use crate::app::scenes::arena::Arena;
use crate::app::ui::view::{View, Viewport, around};
use crate::drawing::Point;
use crate::drawing::figures::{self, GhostLook};
use crate::pacman::State;

/// The room above each board for its agent's name, in points.
const HEADING: f32 = 26.0;

#[derive(Resource, Default)]
pub struct PairView {
    pub(super) view: View,
    /// The pair that it was fitted to.
    pair: Option<u64>,
    /// Where each board's first cell lies.
    pub(super) offsets: [Point; 2],
}

impl PairView {
    /// Takes whichever arrangement shows the boards larger.
    fn arrange(&mut self, state: &State) {
        let board = around(state.grid().width(), state.grid().height());
        let room = self.view.viewport().rect.size();
        let beside = (room.x / (2.0 * board.width())).min((room.y - HEADING) / board.height());
        let above = (room.x / board.width()).min((room.y / 2.0 - HEADING) / board.height());
        let heading = HEADING / beside.max(above).max(1e-3);
        let lane: Rect = board.with_max_y(board.max.y + heading);
        self.offsets[1] = if beside >= above { [lane.width(), 0.0] } else { [0.0, -lane.height()] };
        self.view.bounds = lane.union(lane.translate(self.offsets[1].into()));
    }
}

pub(in crate::app::scenes::arena) fn draw(
    mut canvas: Canvas,
    mut shown: ResMut<ShownBoard>,
    mut view: ResMut<PairView>,
    arena: Res<Arena>,
) {
    let Some(pair) = &arena.pair else { return };
    if view.pair.replace(pair.id) != Some(pair.id) {
        view.view.fit();
    }
    view.arrange(pair.sides[0].history.position());
    let viewport = view.view.viewport();
    shown.set(viewport);
    for (side, offset) in pair.sides.iter().zip(view.offsets) {
        let positions = side.positions(pair.stepper.position());
        board(&mut canvas, viewport, offset, pair.id, positions, pair.stepper.fraction());
    }
}

/// Draws a board `progress` of the way from one position to the next.
fn board(
    canvas: &mut Canvas,
    viewport: Viewport,
    offset: Point,
    id: u64,
    [from, to]: [&State; 2],
    progress: f32,
) {
    let grid = from.grid();
    let visible = VisibleGrid::at_offset(viewport, offset, grid.width(), grid.height());
    let is_wall = |cell| !grid.is_open(cell);
    visible.draw(canvas, (id, from.eaten_key()), is_wall, |cell| from.has_food(grid.index(cell)));
    for cell in visible.cells().filter(|&cell| from.has_capsule(grid.index(cell))) {
        canvas.put(Figure::Capsule, visible.centre(cell), 1.0);
    }
    for (agent, (before, after)) in from.actors().zip(to.actors()).enumerate() {
        let heading = if progress > 0.0 { after.heading } else { before.heading };
        let figure = match agent.checked_sub(1) {
            Some(ghost) => {
                Figure::Ghost { look: GhostLook::of(ghost, before), ripple: progress.into() }
            }
            None if before.at == after.at => {
                Figure::Pacman { heading, gape: figures::chomp(0.0).into() }
            }
            None => Figure::Pacman { heading, gape: figures::chomp(progress).into() },
        };
        let at = Vec2::from(figures::glide(before, after, progress)) + Vec2::from(offset);
        canvas.put(figure, at.into(), emphasis(viewport));
    }
}
