//! Maze distances to the ghosts, on demand, since a table of all pairs does not fit a large board.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::{SCARED_MOVES, Spot};
use crate::grid::flood::{Flood, Reached};
use crate::grid::{Cell, Grid};

/// Distances from Pacman to ghosts, out to as far as a scared ghost could be chased.
#[derive(Clone, Default)]
pub(super) struct LocalDistances {
    flood: Flood,
    /// Per cell that Pacman has stood on, the distances in the square around it.
    squares: FxHashMap<usize, Box<[u8]>>,
}

impl LocalDistances {
    const RADIUS: i32 = SCARED_MOVES as i32 + 1;
    const SIDE: i32 = 2 * Self::RADIUS + 1;

    /// The maze distance to `ghost`, if it is at most `within`, which is at most 40.
    #[inline]
    pub fn distance(&mut self, grid: &Grid, pacman: Spot, ghost: Spot, within: u8) -> Option<f64> {
        if ghost.halves_to(pacman) > 2 * u32::from(within) {
            return None;
        }
        let centre = pacman.cell();
        let place = |cell: Cell| {
            ((cell.y - centre.y + Self::RADIUS) * Self::SIDE + cell.x - centre.x + Self::RADIUS)
                as usize
        };
        if self.squares.len() > 4096 {
            self.squares.clear();
        }
        let square = self.squares.entry(grid.index(centre)).or_insert_with(|| {
            let mut square = vec![u8::MAX; (Self::SIDE * Self::SIDE) as usize];
            self.flood.search(grid, [grid.index(centre)], |Reached { cell, distance, .. }| {
                if distance > Self::RADIUS as u32 {
                    return ControlFlow::Break(());
                }
                square[place(grid.cell(cell as usize))] = distance as u8;
                ControlFlow::Continue(())
            });
            square.into()
        });
        let ends =
            [ghost.cell(), ghost.rounded().cell()].map(|cell| f64::from(square[place(cell)]));
        Some((ends[0] + ends[1]) / 2.0).filter(|&distance| distance <= f64::from(within))
    }
}
