//! Visiting several cells in any order: the corners and food problems.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::bounds::Bounds;
use super::{Heading, Heuristic, Walk};
use crate::grid::{Cell, UNREACHABLE};
use crate::search::{Limits, Problem, Stopped};

/// A state of a tour.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Progress {
    /// The index of the cell that the walker is on.
    pub cell: u32,
    /// The targets still to visit. States share it until one is reached.
    pub(super) left: Arc<FixedBitSet>,
}

impl Progress {
    /// How many targets are still to visit.
    pub fn targets_left(&self) -> usize {
        self.left.count_ones(..)
    }
}

/// The problem of visiting every one of some cells.
pub(crate) struct Tour {
    pub(super) walk: Walk,
    pub(super) targets: Vec<Cell>,
    target_at: FxHashMap<u32, usize>,
    /// A target is out of reach, and no search need try every subset of the others to learn it.
    hopeless: bool,
}

impl Tour {
    /// From the walk's start over all of `targets`.
    pub fn new(walk: Walk, targets: Vec<Cell>) -> Self {
        let grid = walk.grid();
        let reach = grid.distances_from([walk.start() as usize]);
        let hopeless = targets
            .iter()
            .any(|&cell| !grid.is_open(cell) || reach[grid.index(cell)] == UNREACHABLE);
        let target_at = targets
            .iter()
            .enumerate()
            .map(|(target, &cell)| (grid.index(cell) as u32, target))
            .collect();
        Self { walk, targets, target_at, hopeless }
    }

    fn arrive(&self, cell: u32, left: &Arc<FixedBitSet>) -> Progress {
        let mut left = left.clone();
        if let Some(&target) = self.target_at.get(&cell).filter(|&&target| left.contains(target)) {
            Arc::make_mut(&mut left).remove(target);
        }
        Progress { cell, left }
    }

    /// A consistent estimate of the steps to finish. `Tour` needs a map of distances per target.
    pub fn heuristic(
        &self,
        kind: Heuristic,
        limits: &Limits,
    ) -> Result<impl FnMut(&Progress) -> f64, Stopped> {
        let mut bounds = if kind == Heuristic::Tour && !self.hopeless {
            Some(Bounds::new(self, limits)?)
        } else {
            None
        };
        Ok(move |state: &Progress| match &mut bounds {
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
    type State = Progress;
    type Action = Heading;

    fn start(&self) -> Progress {
        let mut all = FixedBitSet::with_capacity(self.targets.len());
        all.insert_range(..);
        if self.hopeless {
            Progress { cell: self.walk.start(), left: Arc::new(all) }
        } else {
            self.arrive(self.walk.start(), &Arc::new(all))
        }
    }

    fn is_goal(&self, state: &Progress) -> bool {
        state.left.is_clear()
    }

    fn successors(&self, state: &Progress, mut visit: impl FnMut(Heading, Progress, f64)) {
        if !self.hopeless {
            self.walk.successors(&state.cell, |heading, next, cost| {
                visit(heading, self.arrive(next, &state.left), cost)
            });
        }
    }

    fn state_heap_bytes(&self) -> usize {
        96 + self.targets.len() / 8
    }
}
