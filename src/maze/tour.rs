//! Visiting several cells in any order: the corners and food problems.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::tour_heuristic::TourHeuristic;
use super::{Heading, Heuristic, Walk};
use crate::grid::{Cell, UNREACHABLE};
use crate::search::{Limits, Problem, Stopped};

/// A state of a tour.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TourState {
    /// The index of the cell that the walker is on.
    pub cell: u32,
    /// The targets still to visit. States share it until one is reached.
    pub(super) left: Arc<FixedBitSet>,
}

/// The problem of visiting every one of some cells.
pub(crate) struct Tour {
    pub(super) walk: Walk,
    pub(super) targets: Vec<Cell>,
    target_at: FxHashMap<u32, usize>,
    /// A target is out of reach. Knowing that saves searching every subset of the others.
    is_unsolvable: bool,
}

impl Tour {
    /// From the walk's start over all of `targets`.
    pub fn new(walk: Walk, targets: Vec<Cell>) -> Self {
        let grid = walk.grid();
        let reach = grid.distances_from([walk.start() as usize]);
        let is_unsolvable = targets
            .iter()
            .any(|&cell| !grid.is_open(cell) || reach[grid.index(cell)] == UNREACHABLE);
        let target_at = targets
            .iter()
            .enumerate()
            .map(|(target, &cell)| (grid.index(cell) as u32, target))
            .collect();
        Self { walk, targets, target_at, is_unsolvable }
    }

    /// The targets that a state has still to visit.
    pub fn targets_left(&self, state: &TourState) -> impl Iterator<Item = Cell> {
        state.left.ones().map(|target| self.targets[target])
    }

    fn arrive(&self, cell: u32, left: &Arc<FixedBitSet>) -> TourState {
        let mut left = left.clone();
        if let Some(&target) = self.target_at.get(&cell).filter(|&&target| left.contains(target)) {
            Arc::make_mut(&mut left).remove(target);
        }
        TourState { cell, left }
    }

    /// A consistent estimate of the steps to finish. `Tour` needs a map of distances per target.
    pub fn heuristic(
        &self,
        kind: Heuristic,
        limits: &Limits,
    ) -> Result<impl FnMut(&TourState) -> f64, Stopped> {
        let mut bounds = if kind == Heuristic::Tour && !self.is_unsolvable {
            Some(TourHeuristic::new(self, limits)?)
        } else {
            None
        };
        Ok(move |state: &TourState| match &mut bounds {
            Some(bounds) => bounds.estimate(state).into(),
            None => {
                let here = self.walk.cell(state.cell);
                state
                    .left
                    .ones()
                    .map(|target| kind.between(here, self.targets[target]))
                    .fold(0.0, f64::max)
            }
        })
    }
}

impl Problem for Tour {
    type State = TourState;
    type Action = Heading;

    fn start(&self) -> TourState {
        let mut all = FixedBitSet::with_capacity(self.targets.len());
        all.insert_range(..);
        if self.is_unsolvable {
            TourState { cell: self.walk.start(), left: Arc::new(all) }
        } else {
            self.arrive(self.walk.start(), &Arc::new(all))
        }
    }

    fn is_goal(&self, state: &TourState) -> bool {
        state.left.is_clear()
    }

    fn successors(&self, state: &TourState, mut visit: impl FnMut(Heading, TourState, f64)) {
        if !self.is_unsolvable {
            self.walk.successors(&state.cell, |heading, next, cost| {
                visit(heading, self.arrive(next, &state.left), cost)
            });
        }
    }

    fn state_heap_bytes(&self) -> usize {
        96 + self.targets.len() / 8
    }
}
