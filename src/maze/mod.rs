//! Path problems on a grid: CS50's text mazes, MovingAI maps, and Pacman layouts without ghosts.

mod closest;
mod edit;
mod moving_ai;
mod scenario;
mod settings;
mod shortest_tour;
mod spanning_tree;
mod terrain_file;
mod tour;
mod tour_heuristic;
mod walk;

use std::sync::Arc;

pub(crate) use closest::AnyTarget;
pub use edit::{Brush, MazeEdit};
pub use scenario::{Scenario, Trip};
use serde::{Deserialize, Serialize};
pub use settings::{Heuristic, StepCost, Task};
pub(crate) use shortest_tour::shortest_tour;
pub(crate) use tour::{Tour, TourState};
pub use walk::{Heading, Walk};

use crate::grid::{Cell, Grid, Terrain};
use crate::platform::files;
use crate::search::Convention;
use crate::support::error::error;
use crate::{Named, Result};

/// The kind of file that a maze came from, which sets its moves and its way of counting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    /// A Pacman layout.
    Layout,
    /// A CS50 text maze.
    Text,
    /// A MovingAI map, where moves go eight ways.
    MovingAi,
}

impl Named for Format {
    const KIND: &'static str = "kind of maze";
    const NAMES: &'static [(&'static str, Self)] =
        &[("layout", Self::Layout), ("text", Self::Text), ("map", Self::MovingAi)];
}

/// A grid with a start and a goal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Maze {
    /// The walls and floor.
    pub grid: Arc<Grid>,
    /// Where the path begins.
    pub start: Cell,
    /// Where the position problem ends.
    pub goal: Cell,
    /// What the food problem must visit.
    pub dots: Vec<Cell>,
    /// Where it came from.
    pub format: Format,
}

impl Maze {
    /// A maze whose goal is the only dot or, as in the course, cell (1, 1) if there is not exactly one.
    pub fn with_dots(grid: Arc<Grid>, start: Cell, dots: Vec<Cell>, format: Format) -> Self {
        let goal = if let [only] = dots[..] { only } else { Cell::new(1, 1) };
        Self { grid, start, goal, dots, format }
    }

    /// Reads a CS50 maze: `A` is the start, `B` the goal, a space is open and anything else is wall.
    pub fn parse(text: &str) -> Result<Self> {
        // As in the course, a row of spaces is floor. Empty lines around the maze are not part of it.
        let filled = files::lines(text).filter(|row| !row.1.is_empty());
        let (first, last) =
            filled.fold((usize::MAX, 0), |(first, _), row| (first.min(row.0), row.0));
        let lines = files::lines(text).take(last).skip(first - 1);
        let width = lines.clone().map(|row| row.1.chars().count()).max().unwrap_or(0);
        let height = (last + 1).saturating_sub(first);
        Grid::check_size(width, height)?;
        let rows: Vec<(usize, &str)> = lines.collect();
        let find = |letter: char, role: &str| {
            let mut places = rows.iter().enumerate().flat_map(|(index, row)| {
                let columns = (0..).zip(row.1.chars()).filter(move |&(_, symbol)| symbol == letter);
                columns.map(move |(x, _)| (Cell::new(x, (height - 1 - index) as i32), row))
            });
            match (places.next(), places.next()) {
                (Some((cell, _)), None) => Ok(cell),
                (Some((_, one)), Some((_, other))) => Err(error!(
                    "a second {letter}, after the one on line {}; keep one {role}",
                    one.0
                )
                .at_line(other.0, other.1)),
                (None, _) => Err(error!("the maze has no {role}; mark one cell with {letter}")),
            }
        };
        let start = find('A', "start")?;
        let goal = find('B', "goal")?;
        let walls: Vec<Vec<bool>> = rows
            .iter()
            .rev()
            .map(|row| row.1.chars().map(|symbol| !matches!(symbol, ' ' | 'A' | 'B')).collect())
            .collect();
        let grid = Grid::new(width as i32, height as i32, |cell| {
            walls[cell.y as usize].get(cell.x as usize) != Some(&true)
        });
        Ok(Self::with_dots(Arc::new(grid), start, vec![goal], Format::Text))
    }

    /// A note on the first character of a CS50 maze that is wall, and looks like floor or like text.
    pub(crate) fn doubtful_wall(text: &str) -> Option<String> {
        let is_doubtful = |symbol: char| {
            !matches!(symbol, ' ' | 'A' | 'B' | 'X')
                && (symbol == '.' || symbol.is_whitespace() || symbol.is_alphanumeric())
        };
        let first_in = |(number, line): (usize, &str)| {
            let (column, symbol) =
                (1..).zip(line.chars()).find(|&(_, symbol)| is_doubtful(symbol))?;
            Some(format!(
                "line {number}, column {column}: {symbol:?} counts as wall, since only a space is open"
            ))
        };
        files::lines(text).find_map(first_in)
    }

    /// The way of counting that goes with the file's format.
    pub fn convention(&self) -> Convention {
        if self.format == Format::Text { Convention::Cs50 } else { Convention::Berkeley }
    }

    /// The cells that a task must visit, or one of which it must reach.
    pub fn targets(&self, task: Task) -> Vec<Cell> {
        let right = self.grid.width() - 2;
        let top = self.grid.height() - 2;
        let mut targets = match task {
            Task::Position => vec![self.goal],
            Task::Corners => {
                vec![Cell::new(1, 1), Cell::new(1, top), Cell::new(right, 1), Cell::new(right, top)]
            }
            Task::Food | Task::ClosestDot => self.dots.clone(),
        };
        targets.sort_unstable();
        targets.dedup();
        targets
    }

    /// The maze as text, with `*` on the cells of a path, which are given by index.
    pub fn to_text(&self, task: Task, path: &[u32]) -> String {
        let [wall, start, target] =
            if self.format == Format::Layout { ['%', 'P', '.'] } else { ['#', 'A', 'B'] };
        let ground = |cell| match self.grid.terrain(cell) {
            Terrain::Wall => wall,
            Terrain::Floor => self.grid.cost_digit(cell).unwrap_or(' '),
            Terrain::Water => '~',
        };
        let mut symbols: Vec<char> = self.grid.cells().map(ground).collect();
        path.iter().for_each(|&cell| symbols[cell as usize] = '*');
        for cell in self.targets(task).into_iter().filter(|&cell| self.grid.is_open(cell)) {
            symbols[self.grid.index(cell)] = target;
        }
        symbols[self.grid.index(self.start)] = start;
        self.grid.to_text(|cell| symbols[self.grid.index(cell)])
    }
}
