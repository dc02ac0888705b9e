//! Getting from one cell to another.

use std::sync::Arc;

use super::{Format, Maze, StepCost};
use crate::grid::{Cell, Grid};
use crate::search::{Convention, Problem};

/// The square root of 2, rounded up to 30 binary places. Sums of it are exact, so equal paths tie exactly.
pub(super) const DIAGONAL: f64 = 1_518_500_250.0 / (1u64 << 30) as f64;

/// One of the eight ways out of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Heading {
    North,
    South,
    East,
    West,
    NorthEast,
    NorthWest,
    SouthEast,
    SouthWest,
}

impl Heading {
    /// The word that a course uses for it.
    pub fn name(self, convention: Convention) -> &'static str {
        let names = match convention {
            Convention::Berkeley => [
                "North",
                "South",
                "East",
                "West",
                "NorthEast",
                "NorthWest",
                "SouthEast",
                "SouthWest",
            ],
            Convention::Cs50 => {
                ["up", "down", "right", "left", "up-right", "up-left", "down-right", "down-left"]
            }
        };
        names[self as usize]
    }

    fn offset(self) -> (i32, i32) {
        [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)][self as usize]
    }
}

/// The position problem. A state is a cell's index in the grid.
#[derive(Clone, Debug)]
pub struct Walk {
    grid: Arc<Grid>,
    /// In successor order: the heading, what it adds to an index, and its length.
    steps: [(Heading, i32, f64); 8],
    /// Per cell, one bit for each of `steps` that is open.
    exits: Arc<[u8]>,
    cost: StepCost,
    start: u32,
    goal: u32,
}

impl Walk {
    /// From the maze's start to its goal, by the conventions of its format.
    pub fn new(maze: &Maze) -> Self {
        Self::with_rules(maze, maze.convention(), StepCost::Unit)
    }

    /// The same with another successor order or cost function.
    pub fn with_rules(maze: &Maze, convention: Convention, cost: StepCost) -> Self {
        use Heading::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
        let grid = &maze.grid;
        let (third, fourth) =
            if convention == Convention::Cs50 { (West, East) } else { (East, West) };
        let headings = [North, South, third, fourth, NorthEast, NorthWest, SouthEast, SouthWest];
        let steps = headings.map(|heading| {
            let (x, y) = heading.offset();
            (heading, y * grid.width() + x, if x * y == 0 { 1.0 } else { DIAGONAL })
        });
        let usable = if maze.format == Format::MovingAi { 8 } else { 4 };
        let exits = |cell: Cell| {
            let here = grid.terrain(cell);
            let open = |x, y| grid.terrain(Cell::new(cell.x + x, cell.y + y)) == here;
            let bit = |(x, y): (i32, i32)| {
                u8::from(open(x, y) && (x * y == 0 || (open(x, 0) && open(0, y))))
            };
            (0..usable).fold(0, |bits, step| bits | bit(headings[step].offset()) << step)
        };
        let exits =
            grid.cells().map(|cell| if grid.is_open(cell) { exits(cell) } else { 0 }).collect();
        Self { grid: grid.clone(), steps, exits, cost, start: 0, goal: 0 }
            .between(maze.start, maze.goal)
    }

    /// The same board with other ends, at no cost. The start must lie on the board.
    pub fn between(&self, start: Cell, goal: Cell) -> Self {
        let goal = if self.grid.contains(goal) { self.grid.index(goal) as u32 } else { u32::MAX };
        Self { start: self.grid.index(start) as u32, goal, ..self.clone() }
    }

    /// The cell that a state stands for.
    #[inline]
    pub fn cell(&self, state: u32) -> Cell {
        self.grid.cell(state as usize)
    }

    /// What a step of this length into a cell costs. Out of line, so that the loop over plain ground stays small.
    #[inline(never)]
    fn cost_of(&self, length: f64, cell: u32) -> f64 {
        let length = length * f64::from(self.grid.cost(cell as usize));
        match self.cost {
            StepCost::Unit => length,
            StepCost::East => libm::scalbn(length, -self.cell(cell).x),
            StepCost::West => libm::scalbn(length, self.cell(cell).x),
        }
    }

    pub(super) fn grid(&self) -> &Grid {
        &self.grid
    }
}

impl Problem for Walk {
    type State = u32;
    type Action = Heading;

    fn start(&self) -> u32 {
        self.start
    }

    #[inline]
    fn is_goal(&self, &cell: &u32) -> bool {
        cell == self.goal
    }

    #[inline(always)]
    fn successors(&self, &cell: &u32, mut visit: impl FnMut(Heading, u32, f64)) {
        let exits = self.exits[cell as usize];
        let is_plain = self.cost == StepCost::Unit && !self.grid.is_rough();
        for (bit, &(heading, offset, length)) in self.steps.iter().enumerate() {
            if exits >> bit & 1 == 1 {
                let next = cell.wrapping_add_signed(offset);
                visit(heading, next, if is_plain { length } else { self.cost_of(length, next) });
            }
        }
    }

    fn state_count(&self) -> Option<usize> {
        Some(self.exits.len())
    }

    #[inline]
    fn state_number(&self, &cell: &u32) -> usize {
        cell as usize
    }
}
