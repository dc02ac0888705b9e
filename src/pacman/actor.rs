//! Where Pacman or a ghost is, and where it can go.

use serde::{Deserialize, Serialize};

use crate::grid::{Cell, Direction, Directions, Grid};

/// A position in half cells, since a scared ghost moves half a cell at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Spot {
    x: i16,
    y: i16,
}

impl Spot {
    pub(super) fn of(cell: Cell) -> Self {
        Self { x: 2 * cell.x as i16, y: 2 * cell.y as i16 }
    }

    /// The coordinates in cells.
    pub fn xy(self) -> [f32; 2] {
        [f32::from(self.x) / 2.0, f32::from(self.y) / 2.0]
    }

    /// The cell it is on or, between two, the western or southern one.
    #[inline]
    pub fn cell(self) -> Cell {
        Cell::new(i32::from(self.x >> 1), i32::from(self.y >> 1))
    }

    /// The Manhattan distance in half cells.
    #[inline]
    pub(super) fn halves_to(self, other: Self) -> u32 {
        u32::from(self.x.abs_diff(other.x) + self.y.abs_diff(other.y))
    }

    #[inline]
    pub(super) fn bits(self) -> u32 {
        (self.x as u32) << 16 | self.y as u32
    }

    /// Whether Pacman and a ghost on these spots collide.
    #[inline]
    pub(super) fn touches(self, other: Self) -> bool {
        self.halves_to(other) <= 1
    }

    #[inline]
    pub(super) fn is_between_cells(self) -> bool {
        (self.x | self.y) & 1 == 1
    }

    /// The nearest cell's spot, halves going east or north.
    #[inline]
    pub(super) fn rounded(self) -> Self {
        Self { x: (self.x + 1) & !1, y: (self.y + 1) & !1 }
    }

    #[inline]
    pub(super) fn moved(self, direction: Direction, halves: i16) -> Self {
        let (x, y) = direction.offset();
        Self { x: self.x + x as i16 * halves, y: self.y + y as i16 * halves }
    }
}

/// Pacman or a ghost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[repr(align(8))]
pub struct Actor {
    /// Where it is.
    pub at: Spot,
    /// Its last step's direction, or Stop before the first.
    pub heading: Direction,
    /// How many more moves it is scared for.
    pub scared: u8,
}

impl Actor {
    pub(super) fn starting(cell: Cell) -> Self {
        Self { at: Spot::of(cell), heading: Direction::Stop, scared: 0 }
    }

    /// Where a step takes it.
    #[inline]
    pub(super) fn destination(self, direction: Direction) -> Spot {
        self.at.moved(direction, if self.scared > 0 { 1 } else { 2 })
    }

    /// A ghost's legal moves.
    #[inline]
    pub(super) fn ghost_actions(self, grid: &Grid) -> Directions {
        if self.at.is_between_cells() {
            return Directions::only(self.heading);
        }
        ghost_moves(grid.moves(grid.index(self.at.cell())), self.heading)
    }

    /// A ghost after one of its moves.
    #[inline]
    pub(super) fn after(self, action: Direction) -> Self {
        let at = self.destination(action);
        let at = if self.scared == 1 { at.rounded() } else { at };
        Self { at, heading: action, scared: self.scared.saturating_sub(1) }
    }

    /// All of it in one number, for position keys.
    #[inline]
    pub(super) fn bits(self) -> u64 {
        u64::from(self.at.bits()) << 16 | (self.heading as u64) << 8 | u64::from(self.scared)
    }
}

/// A ghost's moves from a cell with these exits: never Stop or back, unless nothing else is open.
#[inline]
pub(super) fn ghost_moves(exits: Directions, heading: Direction) -> Directions {
    let steps = exits.without(Direction::Stop);
    let onward = steps.without(heading.reverse());
    match (onward.is_empty(), steps.is_empty()) {
        (false, _) => onward,
        (true, false) => steps,
        (true, true) => exits,
    }
}
