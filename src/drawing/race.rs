//! Searches of one maze or graph, side by side.

use emath::{Pos2, Rect, Vec2, pos2};

use super::diagram::{Diagram, Text};
use super::legend::{Legend, Swatch};
use super::viewport::{Viewport, around};
use super::{Point, palette};
use crate::grid::Terrain;
use crate::maze::Format;
use crate::puzzle::{Lane, Puzzle, Status};

/// A search at one of its steps.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub lane: &'a Lane,
    pub step: usize,
    pub numbers: Numbers,
}

/// What is written on the states that a search has reached.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Numbers {
    /// g, h and f.
    Costs,
    /// g and h, for someone who is to work out f.
    Terms,
    /// The order of expansion, where there is no room for both.
    Order,
    /// Nothing, and no mark but the path, so that the ground can be seen.
    None,
}

/// The room that one lane takes, with a line above it for its result.
pub fn lane_bounds(puzzle: &Puzzle) -> Rect {
    let mut bounds = match puzzle {
        Puzzle::Maze(maze) => around(maze.grid.width(), maze.grid.height()),
        Puzzle::Graph(graph) => {
            let points = graph.positions.iter().map(|&at| Rect::from_pos(Pos2::from(at)));
            points.fold(Rect::NOTHING, Rect::union).expand2(Vec2::new(1.4, 1.0))
        }
    };
    bounds.max.y += 0.05 * bounds.size().max_elem();
    bounds
}

/// How far each lane lies from the first, in whichever number of columns shows them largest.
pub fn offsets(lane: Rect, lanes: usize, room: Vec2) -> Vec<Point> {
    let size = lane.size();
    let scale = |&columns: &usize| {
        (room.x / (size.x * columns as f32)).min(room.y / (size.y * lanes.div_ceil(columns) as f32))
    };
    let columns = (1..=lanes).max_by(|a, b| scale(a).total_cmp(&scale(b))).unwrap_or(1);
    let offset =
        |index: usize| [(index % columns) as f32 * size.x, -((index / columns) as f32) * size.y];
    (0..lanes).map(offset).collect()
}

/// The room that all the lanes take.
pub fn bounds(lane: Rect, offsets: &[Point]) -> Rect {
    offsets.iter().fold(lane, |bounds, &offset| bounds.union(lane.translate(offset.into())))
}

/// The line above a lane. It stands out if it tells of a path that is not the best.
pub fn write_heading(
    diagram: &mut Diagram,
    viewport: Viewport,
    bounds: Rect,
    (text, is_suboptimal): (String, bool),
) {
    let colour = if is_suboptimal { palette::ORANGE } else { palette::TEXT };
    let height = 0.05 * bounds.size().max_elem();
    let size = (viewport.scale * bounds.width() / 30.0)
        .clamp(10.0, (viewport.rect.width() / 60.0).max(15.0));
    let at = viewport.place([bounds.center().x, bounds.max.y - 0.6 * height]);
    let at = pos2(at.x, at.y.max(viewport.rect.top() + size));
    diagram.write(Text::new(at, text, size, colour).on_plate());
}

/// What the lanes draw on a puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Marks {
    None,
    Searches,
    Walks,
}

impl Marks {
    pub fn of(lanes: &[Lane]) -> Self {
        if !lanes.is_empty() && lanes.iter().all(Lane::is_walk) {
            Self::Walks
        } else {
            Self::Searches
        }
    }
}

/// Without marks, it names only what the puzzle itself holds.
pub fn legend(puzzle: &Puzzle, marks: Marks) -> Legend {
    let (mut entries, searched) = match puzzle {
        Puzzle::Graph(_) => (
            vec![(Swatch::GoalState, "goal")],
            [
                (Swatch::State(Status::Frontier), "frontier"),
                (Swatch::State(Status::Explored(1)), "expanded, with its step"),
            ],
        ),
        Puzzle::Maze(_) => (
            vec![(Swatch::Start, "start"), (Swatch::Goal, "goal")],
            [
                (Swatch::FrontierCell, "frontier"),
                (Swatch::ExploredCells, "expanded, first to last"),
            ],
        ),
    };
    if let Puzzle::Maze(maze) = puzzle {
        let grid = &maze.grid;
        // Looking through a large map for water would take too long for every frame.
        let may_have_water = maze.format == Format::MovingAi
            && (grid.area() > 1 << 16
                || grid.cells().any(|cell| grid.terrain(cell) == Terrain::Water));
        entries.extend(
            grid.is_rough().then_some((Swatch::Cell(palette::ROUGH), "costs its number to enter")),
        );
        entries.extend(may_have_water.then_some((Swatch::Cell(palette::WATER), "water")));
    }
    match marks {
        Marks::None => {}
        Marks::Searches => entries.extend(searched),
        Marks::Walks => entries.push((Swatch::ExploredCells, "visited, first to last")),
    }
    entries.extend((marks != Marks::None).then_some((Swatch::Path, "path")));
    Legend(entries)
}
