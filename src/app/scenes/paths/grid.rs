//! Drawing a maze that is being searched.

use std::collections::HashMap;

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{self, Painter, Pos2, Stroke, vec2};

use super::Situation;
use super::lanes::BoardView;
use crate::app::render::board::{CLEAR, VisibleGrid, emphasis};
use crate::app::render::{Canvas, Figure, ShownBoard};
use crate::app::ui::view::Viewport;
use crate::app::ui::{labels, theme};
use crate::drawing::{centre, palette};
use crate::grid::Terrain;
use crate::maze::{Format, Maze, Task};
use crate::puzzle::{Lane, Status};
use crate::puzzle::{Located, Puzzle, TraceNode};
use crate::search::Violation;
use crate::support::text::number;

/// From this many points a cell, there is room for g, h and f.
const NUMBERS_FROM: f32 = 44.0;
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
        if let Some(lane) = lane {
            let step = situation.step().min(lane.answer.trace.taken.len());
            let snapshot = lane.at(step);
            let colour = |cell| match snapshot.status(grid.index(cell)) {
                Status::Unseen
                    if maze.format == Format::MovingAi && grid.terrain(cell) == Terrain::Water =>
                {
                    palette::WATER
                }
                Status::Unseen => CLEAR,
                Status::Frontier => palette::FRONTIER,
                Status::Explored(_) => palette::EXPLORED,
            };
            visible.tint(&mut canvas, (situation.searches.race_id, index, step), colour);
        }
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

pub(super) fn annotate(
    painter: &Painter,
    viewport: Viewport,
    maze: &Maze,
    lane: &Lane,
    situation: &Situation,
) {
    let (grid, step) = (&maze.grid, situation.step());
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

    let board = VisibleGrid::new(viewport, grid.width(), grid.height());
    if viewport.scale >= NUMBERS_FROM {
        let in_view =
            |node: &&TraceNode| viewport.rect.expand(viewport.scale).contains(at(node.place));
        let latest: HashMap<u32, &TraceNode> =
            lane.nodes(step).iter().filter(in_view).map(|node| (node.place, node)).collect();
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
    let snapshot = lane.at(step);
    for cell in board.cells().filter(|&cell| {
        viewport.scale >= 8.0 && snapshot.status(grid.index(cell)) == Status::Frontier
    }) {
        let square = viewport.square(centre(cell)).shrink(0.08 * viewport.scale);
        painter.rect_stroke(
            square,
            0.25 * viewport.scale,
            (1.5, theme::colour(palette::CYAN)),
            egui::StrokeKind::Inside,
        );
    }
}

pub(super) fn mark_violations(
    painter: &Painter,
    viewport: Viewport,
    maze: &Maze,
    violations: &[Violation<Located>],
) {
    let at = |place: u32| viewport.place(centre(maze.grid.cell(place as usize)));
    for violation in violations {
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
    if !lane.has_estimates {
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
