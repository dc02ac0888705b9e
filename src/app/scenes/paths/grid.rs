//! Drawing a maze that is being searched.

use bevy::prelude::{Res, ResMut};

use super::lanes::BoardView;
use super::{Mode, Situation};
use crate::app::render::board::{VisibleGrid, emphasis};
use crate::app::render::{Canvas, Figure, ShownBoard};
use crate::drawing::maze::shade;
use crate::maze::Task;
use crate::puzzle::Puzzle;

const MOST_TARGETS: usize = 2000;

pub(super) fn draw(
    mut canvas: Canvas,
    mut shown: ResMut<ShownBoard>,
    board: Res<BoardView>,
    situation: Situation,
) {
    let Puzzle::Maze(maze) = situation.puzzle() else { return };
    let (grid, task) = (&maze.grid, situation.searches.query.task);
    let targets = if matches!(task, Task::Food | Task::ClosestDot) {
        &maze.dots
    } else {
        &maze.targets(task)
    };
    let viewport = board.view.viewport();
    shown.set(viewport);
    for (index, (offset, lane)) in board.lanes(&situation).enumerate() {
        let visible = VisibleGrid::at_offset(viewport, offset, grid.width(), grid.height());
        // The shading would hide the ground that is being painted.
        let lane = lane.filter(|_| situation.searches.mode != Mode::Build);
        let step = lane.map(|lane| situation.step().min(lane.steps()));
        let snapshot = lane.zip(step).map(|(lane, step)| lane.at(step));
        let key = (situation.searches.race_id, situation.exercise().puzzle_id, index, step);
        visible.tint(&mut canvas, key, |cell| shade(maze, snapshot.as_ref(), cell));
        visible.draw(
            &mut canvas,
            situation.exercise().puzzle_id,
            |cell| !grid.is_open(cell),
            |_| false,
        );
        let points = targets.iter().map(|&target| visible.centre(target));
        for point in
            points.filter(|&point| viewport.rect.contains(viewport.place(point))).take(MOST_TARGETS)
        {
            canvas.put(Figure::Goal, point, emphasis(viewport));
        }
        canvas.put(Figure::Start, visible.centre(maze.start), 0.85 * emphasis(viewport));
    }
}
