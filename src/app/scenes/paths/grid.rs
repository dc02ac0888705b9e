//! A maze in the path scene: drawing it, and changing it by hand.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::prelude::ResMut;
use bevy_egui::egui::{
    Painter, PointerButton, Pos2, Stroke, vec2, {self},
};

use super::Paths;
use super::lane::{Lane, Status};
use crate::app::render::board::{Board, CLEAR};
use crate::app::render::canvas::Canvas;
use crate::app::ui::view::{BoardArea, Viewport};
use crate::app::ui::{labels, theme};
use crate::drawing::{centre, figures, palette};
use crate::grid::{Cell, Direction, Grid, Terrain};
use crate::maze::{Maze, Task};
use crate::puzzle::{Puzzle, TraceNode};
use crate::search::Violation;
use crate::support::text::number;

/// From this many points a cell, there is room for g, h and f.
const NUMBERS_FROM: f32 = 44.0;

/// What the pointer holds, and in which lane.
#[derive(Clone, Copy)]
pub struct Drag {
    lane: usize,
    held: Dragged,
}

#[derive(Clone, Copy)]
enum Dragged {
    Start,
    Goal,
    /// Whether it lays floor, and the last cell that it touched.
    Brush(bool, Cell),
    State(usize),
}

pub fn draw(scene: ResMut<Paths>, mut canvas: Canvas) {
    let Puzzle::Maze(maze) = &*scene.puzzle else { return };
    let (grid, step, task) = (&maze.grid, scene.stepper.position(), scene.query.task);
    let targets = if matches!(task, Task::Food | Task::ClosestDot) {
        &maze.dots
    } else {
        &maze.targets(task)
    };
    for (viewport, lane) in scene.lanes(scene.view.viewport()) {
        let board = Board::new(viewport, grid.width(), grid.height());
        if let Some(lane) = lane {
            let ground =
                |cell| if grid.terrain(cell) == Terrain::Water { palette::WATER } else { CLEAR };
            let step = step.min(lane.answer.trace.taken.len());
            board.tint(&mut canvas, (lane.key, step), |cell| {
                [ground(cell), palette::FRONTIER, palette::EXPLORED]
                    [lane.status(grid.index(cell), step) as usize]
            });
        }
        board.draw(&mut canvas, ("maze", scene.revision), |cell| !grid.is_open(cell), |_| false);
        for &target in targets
            .iter()
            .filter(|&&target| viewport.rect.contains(viewport.place(centre(target))))
            .take(2000)
        {
            canvas.put_scaled(&viewport, centre(target), board.emphasis(), "goal", figures::goal);
        }
        canvas.put_scaled(&viewport, centre(maze.start), 0.85 * board.emphasis(), "start", || {
            figures::pacman(Direction::East, 0.2)
        });
    }
}

pub fn annotate(painter: &Painter, viewport: Viewport, scene: &Paths, lane: Option<&Lane>) {
    let (Puzzle::Maze(maze), Some(lane)) = (&*scene.puzzle, lane) else { return };
    let (grid, step) = (&maze.grid, scene.stepper.position());
    let at = |place: u32| viewport.place(centre(grid.cell(place as usize)));
    let mut points: Vec<Pos2> = lane.path(step).into_iter().map(at).collect();
    points.dedup_by(|next, last| next.distance(*last) < 1.5);
    let found = lane.is_finished(step);
    let stroke = Stroke::new(
        (viewport.scale * if found { 0.14 } else { 0.07 }).clamp(1.5, 5.0),
        theme::colour(if found { palette::PACMAN } else { palette::WHITE }),
    );
    for stretch in
        points.chunk_by(|a, b| viewport.rect.intersects(egui::Rect::from_two_pos(*a, *b)))
    {
        painter.line(stretch.to_vec(), stroke);
    }

    let board = Board::new(viewport, grid.width(), grid.height());
    if viewport.scale >= NUMBERS_FROM {
        let in_view =
            |node: &&TraceNode| viewport.rect.expand(viewport.scale).contains(at(node.place));
        let latest: HashMap<u32, &TraceNode> = lane
            .answer
            .trace
            .made_by(step)
            .iter()
            .filter(in_view)
            .map(|node| (node.place, node))
            .collect();
        latest
            .into_values()
            .for_each(|node| numbers(painter, at(node.place), viewport.scale, node, lane));
    }
    // A wave marks water, so that it does not rest on colour alone.
    for cell in board.cells().filter(|&cell| grid.terrain(cell) == Terrain::Water) {
        labels::label(
            painter,
            viewport.place(centre(cell)),
            "~",
            0.8 * viewport.scale,
            theme::MUTED,
        );
    }
    // A ring marks the frontier, so that it does not rest on colour alone.
    for cell in board.cells().filter(|&cell| {
        viewport.scale >= 8.0 && lane.status(grid.index(cell), step) == Status::Frontier
    }) {
        let square = viewport.square(centre(cell)).shrink(0.08 * viewport.scale);
        painter.rect_stroke(
            square,
            0.25 * viewport.scale,
            (1.5, theme::colour(palette::CYAN)),
            egui::StrokeKind::Inside,
        );
    }
    for violation in scene.violations() {
        let red = theme::colour(palette::BAD);
        match violation {
            Violation::Overestimate { state, .. } => drop(painter.circle_stroke(
                at(state.place),
                (0.42 * viewport.scale).max(4.0),
                (2.0, red),
            )),
            Violation::Inconsistent { from, to, .. } => labels::arrow_head(
                painter,
                at(from.place).lerp(at(to.place), 0.65),
                at(to.place) - at(from.place),
                0.25 * viewport.scale,
                red,
            ),
        }
    }
}

fn numbers(painter: &Painter, at: Pos2, scale: f32, node: &TraceNode, lane: &Lane) {
    let short = |value: f64| number((value * 10.0).round() / 10.0);
    if !lane.options.strategy.is_informed() {
        return labels::tag(
            painter,
            at,
            format!("g {}", short(node.cost)),
            0.22 * scale,
            theme::TEXT,
        );
    }
    labels::tag(
        painter,
        at - vec2(0.0, 0.16 * scale),
        format!("f {}", short(node.cost + node.estimate)),
        0.22 * scale,
        theme::TEXT,
    );
    labels::tag(
        painter,
        at + vec2(0.0, 0.2 * scale),
        format!("g{} h{}", short(node.cost), short(node.estimate)),
        0.17 * scale,
        theme::MUTED,
    );
}

/// Moves the start, the goal or a graph's state, or draws and rubs out walls.
pub fn drag(area: &BoardArea, scene: &mut Paths) {
    let context = &area.response.ctx;
    let is_down = area.response.is_pointer_button_down_on()
        && context.input(|input| input.pointer.button_down(PointerButton::Primary));
    let Some(pointer) =
        area.response.interact_pointer_pos().filter(|_| is_down || area.response.clicked())
    else {
        scene.drag = None;
        return;
    };
    let viewports: Vec<Viewport> =
        scene.lanes(area.viewport).map(|(viewport, _)| viewport).collect();
    let origin = context.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
    let pick = || {
        viewports.iter().enumerate().find_map(|(lane, viewport)| {
            Some(Drag { lane, held: held_at(scene, viewport, origin)? })
        })
    };
    let Some(Drag { lane, mut held }) =
        scene.drag.or_else(pick).filter(|drag| drag.lane < viewports.len())
    else {
        return;
    };
    let cell = viewports[lane].cell(pointer);
    if let Dragged::State(state) = held {
        scene.positions[state] = viewports[lane].point(area.viewport.rect.clamp(pointer));
    } else if let Puzzle::Maze(maze) = &*scene.puzzle
        && let Some(changed) = changed(maze, &mut held, cell)
    {
        *scene.edit() = Puzzle::Maze(changed);
    }
    scene.drag = is_down.then_some(Drag { lane, held });
}

fn held_at(scene: &Paths, viewport: &Viewport, pointer: Pos2) -> Option<Dragged> {
    let is_near =
        |point| viewport.place(point).distance(pointer) < (0.55 * viewport.scale).max(9.0);
    match &*scene.puzzle {
        Puzzle::Graph(_) => {
            scene.positions.iter().position(|&point| is_near(point)).map(Dragged::State)
        }
        Puzzle::Maze(maze) if is_near(centre(maze.start)) => Some(Dragged::Start),
        Puzzle::Maze(maze) if scene.query.task == Task::Position && is_near(centre(maze.goal)) => {
            Some(Dragged::Goal)
        }
        Puzzle::Maze(maze) => Some(viewport.cell(pointer))
            .filter(|&cell| maze.grid.contains(cell))
            .map(|cell| Dragged::Brush(!maze.grid.is_open(cell), cell)),
    }
}

/// The maze after the pointer has come to `cell`, if that changes it.
fn changed(maze: &Maze, held: &mut Dragged, cell: Cell) -> Option<Maze> {
    let grid = &maze.grid;
    match *held {
        Dragged::Start => {
            (grid.is_open(cell) && cell != maze.start).then(|| Maze { start: cell, ..maze.clone() })
        }
        Dragged::Goal => {
            (grid.is_open(cell) && cell != maze.goal).then(|| Maze { goal: cell, ..maze.clone() })
        }
        Dragged::Brush(open, last) => {
            *held = Dragged::Brush(open, cell);
            let is_free = |&cell: &Cell| {
                grid.contains(cell)
                    && grid.is_open(cell) != open
                    && cell != maze.start
                    && cell != maze.goal
            };
            let stroke: rustc_hash::FxHashSet<Cell> = last.line_to(cell).filter(is_free).collect();
            let painted = || {
                let laid = if open { Terrain::Floor } else { Terrain::Wall };
                Grid::with_terrain(grid.width(), grid.height(), |cell| {
                    if stroke.contains(&cell) { laid } else { grid.terrain(cell) }
                })
            };
            (!stroke.is_empty()).then(|| Maze {
                grid: Arc::new(painted()),
                dots: maze.dots.iter().copied().filter(|dot| !stroke.contains(dot)).collect(),
                ..maze.clone()
            })
        }
        Dragged::State(_) => None,
    }
}
