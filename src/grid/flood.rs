//! The breadth-first flood fill that gives every maze distance.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use fixedbitset::FixedBitSet;

use crate::grid::Grid;

/// A cell that the fill has reached.
#[derive(Clone, Copy)]
pub(crate) struct Reached {
    pub cell: u32,
    /// The nearest of the cells that the fill began at.
    pub source: u32,
    pub distance: u32,
}

/// A reusable flood fill. Its cost grows with the cells that it visits, not with the board's size.
#[derive(Clone, Default)]
pub(crate) struct Flood {
    seen: FixedBitSet,
    /// The span of indices that the last fill marked in `seen`.
    marked: (usize, usize),
    queue: VecDeque<Reached>,
    avoided: Option<usize>,
}

impl Flood {
    /// A fill that never enters this cell.
    pub fn avoiding(cell: usize) -> Self {
        Self { avoided: Some(cell), ..Self::default() }
    }

    /// Calls `visit` with each cell, nearest first, until it breaks.
    #[inline]
    pub fn search<T>(
        &mut self,
        grid: &Grid,
        sources: impl IntoIterator<Item = usize>,
        mut visit: impl FnMut(Reached) -> ControlFlow<T>,
    ) -> Option<T> {
        self.restart(grid);
        sources.into_iter().for_each(|cell| self.add_source(cell));
        while let Some(here) = self.queue.pop_front() {
            if let ControlFlow::Break(found) = visit(here) {
                return Some(found);
            }
            self.reach_neighbours(grid, here);
        }
        None
    }

    /// Begins a fill that advances one cell at a time. Add every source before the first step.
    #[inline]
    pub fn restart(&mut self, grid: &Grid) {
        self.seen.grow(grid.area());
        self.seen.remove_range(self.marked.0.min(self.marked.1)..self.marked.1);
        self.marked = (usize::MAX, 0);
        self.queue.clear();
        self.seen.extend(self.avoided);
    }

    #[inline]
    pub fn add_source(&mut self, cell: usize) {
        self.reach(Reached { cell: cell as u32, source: cell as u32, distance: 0 });
    }

    /// The nearest cell that the fill has not visited yet.
    #[inline]
    pub fn step(&mut self, grid: &Grid) -> Option<Reached> {
        self.queue.pop_front().inspect(|&here| self.reach_neighbours(grid, here))
    }

    #[inline]
    fn reach_neighbours(&mut self, grid: &Grid, here: Reached) {
        for cell in grid.neighbours(here.cell as usize) {
            self.reach(Reached { cell: cell as u32, distance: here.distance + 1, ..here });
        }
    }

    /// Calls `visit` with every cell that can be reached, nearest first.
    #[inline]
    pub fn fill(
        &mut self,
        grid: &Grid,
        sources: impl IntoIterator<Item = usize>,
        mut visit: impl FnMut(Reached),
    ) {
        self.search(grid, sources, |reached| {
            visit(reached);
            ControlFlow::<()>::Continue(())
        });
    }

    #[inline]
    fn reach(&mut self, next: Reached) {
        let cell = next.cell as usize;
        if !self.seen.put(cell) {
            self.marked = (self.marked.0.min(cell), self.marked.1.max(cell + 1));
            self.queue.push_back(next);
        }
    }
}
