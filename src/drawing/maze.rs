//! What a search lays over a maze: shading, numbers and its path.

use emath::{Pos2, Rect, vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::diagram::{Diagram, Text, pen};
use super::race::{Moment, Numbers};
use super::viewport::Viewport;
use super::{Colour, centre, faded, palette};
use crate::grid::{Cell, Grid, Terrain};
use crate::maze::{Format, Maze};
use crate::puzzle::{Located, Snapshot, Status, TraceNode};
use crate::search::Violation;
use crate::support::text::number;

/// From these many points a cell, there is room for one number, and for g, h and f.
const DIGITS_FROM: f32 = 14.0;
const COSTS_FROM: f32 = 44.0;

/// The colour of a cell's floor.
#[inline]
pub fn shade(maze: &Maze, search: Option<&Snapshot>, cell: Cell) -> Colour {
    let index = maze.grid.index(cell);
    match search.map(|search| (search, search.status(index))) {
        Some((search, Status::Explored(taken))) => {
            palette::EXPLORED[search.shade(taken, palette::EXPLORED.len())]
        }
        Some((_, Status::Frontier)) => palette::FRONTIER,
        _ if maze.format == Format::MovingAi && maze.grid.terrain(cell) == Terrain::Water => {
            palette::WATER
        }
        _ => match maze.grid.cost(index) {
            0 | 1 => palette::CLEAR,
            cost => faded(palette::ROUGH, 0.28 + 0.08 * f32::from(cost)),
        },
    }
}

/// A ring marks the frontier, so that it does not rest on colour alone.
pub fn ring_frontier(diagram: &mut Diagram, cell: Rect) {
    let side = cell.width();
    diagram.rectangle(
        cell.shrink(0.1 * side),
        0.22 * side,
        palette::CLEAR,
        pen(1.5, palette::CYAN),
    );
}

pub struct MazeDrawing<'a> {
    pub grid: &'a Grid,
    pub viewport: Viewport,
    pub search: Option<Moment<'a>>,
}

impl MazeDrawing<'_> {
    fn at(&self, place: u32) -> Pos2 {
        self.viewport.place(centre(self.grid.cell(place as usize)))
    }

    /// `cells` are those that are near enough to be marked one by one.
    pub fn draw(&self, diagram: &mut Diagram, cells: impl Iterator<Item = Cell>) {
        let scale = self.viewport.scale;
        let path = self.search.map_or(Vec::new(), |search| search.lane.path(search.step));
        self.draw_path(diagram, &path);
        let is_in_view = |place: u32| self.viewport.rect.expand(scale).contains(self.at(place));
        let has_costs = |search: &Moment| {
            matches!(search.numbers, Numbers::Costs | Numbers::Terms) && scale >= COSTS_FROM
        };
        let nodes =
            self.search.filter(has_costs).map_or(&[][..], |search| search.lane.nodes(search.step));
        let latest: FxHashMap<u32, &TraceNode> = nodes
            .iter()
            .filter(|node| is_in_view(node.place))
            .map(|node| (node.place, node))
            .collect();
        let on_path: FxHashSet<u32> =
            path.into_iter().filter(|&place| scale >= DIGITS_FROM && is_in_view(place)).collect();
        let snapshot = self
            .search
            .filter(|search| search.numbers != Numbers::None)
            .map(|search| search.lane.at(search.step));
        for cell in cells {
            let index = self.grid.index(cell);
            let square = self.viewport.square(centre(cell));
            let status =
                snapshot.as_ref().map_or(Status::Unseen, |snapshot| snapshot.status(index));
            if status == Status::Frontier && scale >= 8.0 {
                ring_frontier(diagram, square);
            }
            let numbers = self.numbers(square, status, latest.get(&(index as u32)).copied());
            self.write_terrain(diagram, cell, square, !numbers.is_empty());
            for text in numbers {
                diagram.write(Text { has_plate: on_path.contains(&(index as u32)), ..text });
            }
        }
    }

    fn draw_path(&self, diagram: &mut Diagram, path: &[u32]) {
        let mut points: Vec<Pos2> = path.iter().map(|&place| self.at(place)).collect();
        points.dedup_by(|next, last| next.distance(*last) < 1.5);
        let is_found = self.search.is_some_and(|search| search.lane.is_finished(search.step));
        let width = (self.viewport.scale * if is_found { 0.14 } else { 0.08 }).clamp(1.5, 6.0);
        let is_in_view =
            |a: &Pos2, b: &Pos2| self.viewport.rect.intersects(Rect::from_two_pos(*a, *b));
        for stretch in points.chunk_by(is_in_view).filter(|stretch| stretch.len() > 1) {
            diagram.line(stretch, pen(width, palette::PACMAN));
        }
    }

    /// A wave marks water, and a digit costly ground. That moves to a corner beside other numbers.
    fn write_terrain(&self, diagram: &mut Diagram, cell: Cell, square: Rect, has_numbers: bool) {
        let side = square.width();
        if self.grid.terrain(cell) == Terrain::Water {
            diagram.write(Text::new(square.center(), '~', 0.8 * side, palette::MUTED));
        } else if let Some(digit) = self.grid.cost_digit(cell).filter(|_| side >= DIGITS_FROM) {
            diagram.write(match has_numbers {
                true => Text::new(
                    square.center() + vec2(0.36, -0.33) * side,
                    digit,
                    0.26 * side,
                    palette::ORANGE,
                ),
                false => Text::new(square.center(), digit, 0.5 * side, palette::FOOD),
            });
        }
    }

    fn numbers(&self, square: Rect, status: Status, node: Option<&TraceNode>) -> Vec<Text> {
        let Some(search) = self.search else { return Vec::new() };
        let side = square.width();
        let line = |down: f32, text: String, size: f32| {
            Text::new(square.center() + vec2(0.0, down * side), text, size * side, palette::TEXT)
                .within(0.94 * side)
        };
        let short = |value: f64| number((value * 10.0).round() / 10.0);
        let lines = match (search.numbers, node, status) {
            (Numbers::Order, _, Status::Explored(taken)) if side >= 1.5 * DIGITS_FROM => {
                vec![line(0.0, taken.to_string(), 0.36)]
            }
            (_, None, _) => Vec::new(),
            (_, Some(node), _) if !search.lane.has_estimates => {
                vec![line(0.0, format!("g {}", short(node.cost)), 0.24)]
            }
            (Numbers::Terms, Some(node), _) => vec![
                line(-0.14, format!("g {}", short(node.cost)), 0.22),
                line(0.16, format!("h {}", short(node.estimate)), 0.22),
            ],
            (_, Some(node), _) => vec![
                line(-0.12, format!("f {}", short(node.cost + node.estimate)), 0.23),
                line(0.2, format!("g{} h{}", short(node.cost), short(node.estimate)), 0.19),
            ],
        };
        lines.into_iter().flatten().collect()
    }

    /// Marks where a heuristic overestimates, or drops too fast.
    pub fn mark_violations(&self, diagram: &mut Diagram, violations: &[Violation<Located>]) {
        let scale = self.viewport.scale;
        for violation in violations {
            match violation {
                Violation::Overestimate { state, .. } => {
                    let radius = (0.42 * scale).max(4.0);
                    diagram.circle(
                        self.at(state.place),
                        radius,
                        palette::CLEAR,
                        pen(2.0, palette::BAD),
                    );
                }
                Violation::Inconsistent { from, to, .. } => {
                    let (from, to) = (self.at(from.place), self.at(to.place));
                    let length = (0.35 * scale).clamp(7.0, 18.0);
                    diagram.arrow_head(from.lerp(to, 0.7), to - from, length, palette::BAD);
                }
            }
        }
    }
}
