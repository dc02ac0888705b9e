//! Turning a drag of the pointer into edits.

use bevy::prelude::Commands;
use bevy_egui::egui::Pos2;

use super::edit::Edit;
use super::lanes::BoardView;
use super::{Action, Situation};
use crate::app::jobs::fresh_id;
use crate::app::ui::view::{BoardArea, Viewport};
use crate::drawing::{Point, centre};
use crate::grid::Cell;
use crate::lecture::GraphEdit;
use crate::maze::{Brush, MazeEdit, Task};
use crate::puzzle::Puzzle;

#[derive(Clone, Copy)]
pub struct Drag {
    id: u64,
    /// That of the lane in which it began.
    offset: Point,
    dragged: Dragged,
}

#[derive(Clone, Copy)]
enum Dragged {
    Start,
    Goal,
    /// What it lays, and the last cell that it touched.
    Brush(Brush, Cell),
    State(u32),
}

/// Sends this frame's edit, and returns the drag if it goes on.
pub(super) fn follow(
    area: &BoardArea,
    board: &BoardView,
    situation: &Situation,
    commands: &mut Commands,
) -> Option<Drag> {
    let pointer = area.left_drag()?;
    let begin = |(offset, _)| {
        let dragged = dragged_at(pointer.from, area.viewport.shifted(offset), situation)?;
        Some(Drag { id: fresh_id(), offset, dragged })
    };
    let mut drag = board.drag.or_else(|| board.lanes(situation).find_map(begin))?;
    let viewport = area.viewport.shifted(drag.offset);
    let cell = viewport.cell(pointer.to);
    let edit = match &mut drag.dragged {
        Dragged::Start => Edit::Maze(MazeEdit::MoveStart(cell)),
        Dragged::Goal => Edit::Maze(MazeEdit::MoveGoal(cell)),
        Dragged::Brush(brush, last) => {
            Edit::Maze(MazeEdit::Paint(std::mem::replace(last, cell), cell, *brush))
        }
        Dragged::State(state) => {
            Edit::Graph(GraphEdit::Move(*state, viewport.point(viewport.rect.clamp(pointer.to))))
        }
    };
    commands.write_message(Action::Edit(edit, Some(drag.id)));
    pointer.goes_on.then_some(drag)
}

fn dragged_at(pointer: Pos2, viewport: Viewport, situation: &Situation) -> Option<Dragged> {
    let is_near =
        |point| viewport.place(point).distance(pointer) < (0.55 * viewport.scale).max(9.0);
    let has_goal = situation.searches.query.task == Task::Position;
    match situation.puzzle() {
        Puzzle::Graph(graph) => graph
            .positions
            .iter()
            .position(|&at| is_near(at))
            .map(|state| Dragged::State(state as u32)),
        Puzzle::Maze(maze) if is_near(centre(maze.start)) => Some(Dragged::Start),
        Puzzle::Maze(maze) if has_goal && is_near(centre(maze.goal)) => Some(Dragged::Goal),
        Puzzle::Maze(maze) => {
            let cell = viewport.cell(pointer);
            let brush = if maze.grid.is_open(cell) { Brush::Wall } else { Brush::Floor(1) };
            maze.grid.contains(cell).then_some(Dragged::Brush(brush, cell))
        }
    }
}
