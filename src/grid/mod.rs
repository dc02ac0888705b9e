//! Walls and floor, shared by Pacman's layouts and the mazes.

pub(crate) mod flood;

use std::fmt;

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use crate::grid::flood::Flood;
use crate::support::error::error;
use crate::{Named, Result};

/// The most cells along either side of a board.
pub const MAX_SIDE: usize = 4096;

/// The most that it can cost to enter a cell, so that a cost is one digit.
pub const MAX_COST: u8 = 9;

/// What [`Grid::distances_from`] gives a cell that no path reaches.
pub const UNREACHABLE: u32 = u32::MAX;

/// A cell, counted from 0 at the bottom left.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row. North is up.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The neighbour in a direction, wall or not.
    pub fn step(self, direction: Direction) -> Self {
        let (x, y) = direction.offset();
        Self::new(self.x + x, self.y + y)
    }

    /// The cells on the straight line to another, both ends included.
    pub fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let across = f64::from(end.x) - f64::from(self.x);
        let up = f64::from(end.y) - f64::from(self.y);
        let steps = across.abs().max(up.abs()).max(1.0);
        let along = move |from: i32, change: f64, step: u32| {
            (f64::from(from) + change * f64::from(step) / steps).round() as i32
        };
        (0..=steps as u32)
            .map(move |step| Self::new(along(self.x, across, step), along(self.y, up, step)))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "({}, {})", self.x, self.y)
    }
}

/// Every cell of a rectangle, bottom row first.
pub(crate) fn cells(width: i32, height: i32) -> impl Iterator<Item = Cell> {
    (0..height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
}

/// A move on a grid, in the order that the course lists them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Direction {
    West,
    #[default]
    Stop,
    East,
    North,
    South,
}

impl Direction {
    /// The change in x and y.
    #[inline]
    pub fn offset(self) -> (i32, i32) {
        [(-1, 0), (0, 0), (1, 0), (0, 1), (0, -1)][self as usize]
    }

    /// The opposite direction.
    #[inline]
    pub fn reverse(self) -> Self {
        [Self::East, Self::Stop, Self::West, Self::South, Self::North][self as usize]
    }

    /// A quarter turn anticlockwise.
    pub fn left(self) -> Self {
        [Self::South, Self::Stop, Self::North, Self::West, Self::East][self as usize]
    }
}

impl Named for Direction {
    const KIND: &'static str = "move";
    const NAMES: &'static [(&'static str, Self)] = &[
        ("West", Self::West),
        ("Stop", Self::Stop),
        ("East", Self::East),
        ("North", Self::North),
        ("South", Self::South),
    ];
}

impl fmt::Display for Direction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

/// A set of directions in one byte. It iterates in the course's order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Directions(u8);

impl Directions {
    /// The set of one direction.
    #[inline]
    pub fn only(direction: Direction) -> Self {
        Self(1 << direction as u8)
    }

    /// This set and one more direction.
    #[inline]
    pub fn with(self, direction: Direction) -> Self {
        Self(self.0 | Self::only(direction).0)
    }

    /// This set less one direction.
    #[inline]
    pub fn without(self, direction: Direction) -> Self {
        Self(self.0 & !Self::only(direction).0)
    }

    /// Whether the direction is in the set.
    #[inline]
    pub fn contains(self, direction: Direction) -> bool {
        self.0 & Self::only(direction).0 != 0
    }

    /// Whether the set has no direction.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Iterator for Directions {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        use Direction::{East, North, South, Stop, West};
        let first = *[West, Stop, East, North, South].get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(first)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        // A table, because baseline x86-64 has no instruction that counts bits.
        const COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        let count = usize::from(COUNTS[usize::from(self.0 & 15)] + (self.0 >> 4));
        (count, Some(count))
    }
}

impl ExactSizeIterator for Directions {}

/// What a cell is made of. A step never leads from one kind to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Terrain {
    Wall,
    Floor,
    /// Only MovingAI maps have it.
    Water,
}

/// A rectangle of walls and floor. Everything outside it is wall.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid {
    width: i32,
    height: i32,
    /// Per cell, the legal moves. Stop is legal exactly on floor.
    moves: Vec<Directions>,
    /// The open cells that are water. It is empty on a grid without any.
    water: FixedBitSet,
    /// Per cell, what it costs a path to enter it. It is empty on a grid where that is always 1.
    costs: Vec<u8>,
}

impl Grid {
    /// Refuses a board with a side past [`MAX_SIDE`].
    pub fn check_size(width: usize, height: usize) -> Result<()> {
        if width.max(height) > MAX_SIDE {
            return Err(error!(
                "the board is {width} x {height} cells, past the limit of {MAX_SIDE} x {MAX_SIDE}"
            ));
        }
        Ok(())
    }

    /// A grid whose floor is where `is_open` says.
    pub fn new(width: i32, height: i32, is_open: impl Fn(Cell) -> bool) -> Self {
        Self::with_terrain(width, height, |cell| {
            if is_open(cell) { Terrain::Floor } else { Terrain::Wall }
        })
    }

    pub(crate) fn with_terrain(width: i32, height: i32, terrain: impl Fn(Cell) -> Terrain) -> Self {
        let mut water = FixedBitSet::new();
        let stop = |(index, cell)| {
            let terrain = terrain(cell);
            if terrain == Terrain::Water {
                water.grow((width * height) as usize);
                water.insert(index);
            }
            if terrain == Terrain::Wall { Directions(0) } else { Directions::only(Direction::Stop) }
        };
        let moves = cells(width, height).enumerate().map(stop).collect();
        let mut grid = Self { width, height, moves, water, costs: Vec::new() };
        for (index, cell) in grid.cells().enumerate() {
            for direction in [Direction::East, Direction::North] {
                let next = grid.neighbour(index, direction);
                if !grid.moves[index].is_empty()
                    && grid.is_open(cell.step(direction))
                    && grid.water.contains(index) == grid.water.contains(next)
                {
                    grid.moves[index] = grid.moves[index].with(direction);
                    grid.moves[next] = grid.moves[next].with(direction.reverse());
                }
            }
        }
        grid
    }

    /// The same grid, on which a path pays `cost` to enter a cell of floor: from 1 to [`MAX_COST`].
    pub fn with_costs(mut self, cost: impl Fn(Cell) -> u8) -> Self {
        let cost_of = |cell| match self.terrain(cell) {
            Terrain::Floor => cost(cell).clamp(1, MAX_COST),
            Terrain::Wall | Terrain::Water => 1,
        };
        let is_rough = self.cells().any(|cell| cost_of(cell) > 1);
        self.costs = if is_rough { self.cells().map(cost_of).collect() } else { Vec::new() };
        self
    }

    /// Whether any cell costs more than 1 to enter.
    #[inline]
    pub fn is_rough(&self) -> bool {
        !self.costs.is_empty()
    }

    /// What it costs a path to enter the cell with this index.
    #[inline]
    pub fn cost(&self, index: usize) -> u8 {
        self.costs.get(index).copied().unwrap_or(1)
    }

    /// A cell's cost as a digit, if that is more than 1.
    pub(crate) fn cost_digit(&self, cell: Cell) -> Option<char> {
        let cost = self.cost(self.index(cell));
        (cost > 1).then(|| char::from(b'0' + cost))
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// The number of cells, walls included.
    pub fn area(&self) -> usize {
        self.moves.len()
    }

    /// Every cell, in the order of its index.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        cells(self.width, self.height)
    }

    /// Whether the cell lies within the rectangle.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        (0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y)
    }

    /// Whether the cell is floor.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.contains(cell) && !self.moves[self.index(cell)].is_empty()
    }

    #[inline]
    pub(crate) fn terrain(&self, cell: Cell) -> Terrain {
        if !self.is_open(cell) {
            Terrain::Wall
        } else if self.water.contains(self.index(cell)) {
            Terrain::Water
        } else {
            Terrain::Floor
        }
    }

    /// A number below [`Self::area`] for a cell within the rectangle.
    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        (cell.y * self.width + cell.x) as usize
    }

    /// The cell with this index.
    #[inline]
    pub fn cell(&self, index: usize) -> Cell {
        Cell::new(index as i32 % self.width, index as i32 / self.width)
    }

    /// The legal moves from a cell, Stop included.
    #[inline]
    pub fn moves(&self, index: usize) -> Directions {
        self.moves[index]
    }

    /// Where a legal move leads.
    #[inline]
    pub fn neighbour(&self, index: usize, direction: Direction) -> usize {
        let (x, y) = direction.offset();
        index.wrapping_add_signed((y * self.width + x) as isize)
    }

    /// The floor next to a cell.
    #[inline]
    pub fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> {
        self.moves[index].without(Direction::Stop).map(move |step| self.neighbour(index, step))
    }

    /// The maze distance from the nearest source to every cell, by index.
    pub fn distances_from(&self, sources: impl IntoIterator<Item = usize>) -> Vec<u32> {
        let mut distances = vec![UNREACHABLE; self.area()];
        Flood::default()
            .fill(self, sources, |reached| distances[reached.cell as usize] = reached.distance);
        distances
    }

    /// The board as lines of text, top row first.
    pub fn to_text(&self, symbol: impl Fn(Cell) -> char) -> String {
        let row = |y| (0..self.width).map(move |x| Cell::new(x, y)).map(&symbol).chain(['\n']);
        (0..self.height).rev().flat_map(row).collect()
    }
}
