//! Turning a drag of the pointer into edits.

use bevy::prelude::Commands;
use bevy_egui::egui::{Pos2, Vec2};

use super::build::{self, Tool};
use super::edit::Edit;
use super::lanes::BoardView;
use super::{Action, Mode, Situation};
use crate::app::jobs::fresh_id;
use crate::app::ui::theme;
use crate::app::ui::view::{BoardArea, Viewport};
use crate::drawing::{Point, centre, palette};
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
    /// With the way from the pointer to its centre.
    State(u32, Vec2),
    /// An edge that is being drawn from this state.
    Edge(u32),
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
    let edit = match (&mut drag.dragged, situation.puzzle()) {
        (Dragged::Start, _) => Some(Edit::Maze(MazeEdit::MoveStart(cell))),
        (Dragged::Goal, _) => Some(Edit::Maze(MazeEdit::MoveGoal(cell))),
        (Dragged::Brush(brush, last), _) => {
            Some(Edit::Maze(MazeEdit::Paint(std::mem::replace(last, cell), cell, *brush)))
        }
        // A click only selects it.
        (&mut Dragged::State(state, grip), _) => {
            (area.response.dragged() || area.response.drag_stopped()).then(|| {
                Edit::Graph(GraphEdit::Move(
                    state,
                    build::snapped(viewport, viewport.rect.clamp(pointer.to + grip)),
                ))
            })
        }
        (&mut Dragged::Edge(from), Puzzle::Graph(graph)) => {
            let start = viewport.place(*graph.positions.get(from as usize)?);
            area.painter.line_segment([start, pointer.to], (2.5, theme::colour(palette::PACMAN)));
            let to = build::state_at(graph, viewport, pointer.to)
                .filter(|&to| to != from && !pointer.goes_on);
            let link = if situation.searches.builder.tool == Tool::TwoWay {
                GraphEdit::TwoWay
            } else {
                GraphEdit::OneWay
            };
            to.map(|to| Edit::Graph(link(from, to)))
        }
        (Dragged::Edge(_), Puzzle::Maze(_)) => None,
    };
    edit.map(|edit| commands.write_message(Action::Edit(edit, Some(drag.id))));
    pointer.goes_on.then_some(drag)
}

fn dragged_at(pointer: Pos2, viewport: Viewport, situation: &Situation) -> Option<Dragged> {
    let is_near = |cell| build::is_near(viewport, centre(cell), pointer);
    let has_goal = situation.searches.query.task == Task::Position;
    let builder = (situation.searches.mode == Mode::Build).then_some(&situation.searches.builder);
    match situation.puzzle() {
        Puzzle::Graph(graph) => {
            let state = build::state_at(graph, viewport, pointer)?;
            Some(match builder.map(|builder| builder.tool) {
                Some(Tool::OneWay | Tool::TwoWay) => Dragged::Edge(state),
                _ => {
                    Dragged::State(state, viewport.place(graph.positions[state as usize]) - pointer)
                }
            })
        }
        Puzzle::Maze(maze) if is_near(maze.start) => Some(Dragged::Start),
        Puzzle::Maze(maze) if has_goal && is_near(maze.goal) => Some(Dragged::Goal),
        Puzzle::Maze(maze) => {
            let cell = viewport.cell(pointer);
            let wall_or_gap = if maze.grid.is_open(cell) { Brush::Wall } else { Brush::Floor(1) };
            let brush = builder.and_then(|builder| builder.ground()).unwrap_or(wall_or_gap);
            maze.grid.contains(cell).then_some(Dragged::Brush(brush, cell))
        }
    }
}
