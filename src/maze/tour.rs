//! Visiting several cells in any order: the corners and food problems.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::{Heading, Heuristic, Walk};
use crate::grid::{Cell, UNREACHABLE};
use crate::search::{Limits, Problem, Stopped};

/// Up to this many targets, every subset's shortest tour is worked out in advance.
const EXACT_TARGETS: usize = 16;

/// A state of a tour.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Progress {
    /// The index of the cell that the walker is on.
    pub cell: u32,
    /// The targets still to visit. States share it until one is reached.
    left: Arc<FixedBitSet>,
}

impl Progress {
    /// How many targets are still to visit.
    pub fn targets_left(&self) -> usize {
        self.left.count_ones(..)
    }
}

/// The problem of visiting every one of some cells.
pub struct Tour {
    walk: Walk,
    targets: Vec<Cell>,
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

/// Lower bounds on the rest of a tour, by maze distance.
struct Bounds {
    /// Per target, the distance to every cell.
    maps: Vec<Vec<u32>>,
    /// Per target, the distance to every target.
    gaps: Vec<Vec<u32>>,
    /// Held-Karp: per subset and member, the shortest walk from that member over the subset.
    tours: Vec<u32>,
    trees: FxHashMap<Arc<FixedBitSet>, u32>,
}

impl Bounds {
    fn new(tour: &Tour, limits: &Limits) -> Result<Self, Stopped> {
        let (grid, count) = (tour.walk.grid(), tour.targets.len());
        limits.check_memory(count * (grid.area() + count) * size_of::<u32>())?;
        let cells: Vec<usize> = tour.targets.iter().map(|&cell| grid.index(cell)).collect();
        let map = |&cell: &usize| limits.check(0).map(|()| grid.distances_from([cell]));
        let maps: Vec<Vec<u32>> = cells.iter().map(map).collect::<Result<_, _>>()?;
        let gaps: Vec<Vec<u32>> =
            maps.iter().map(|map| cells.iter().map(|&cell| map[cell]).collect()).collect();
        let mut tours = vec![0; if count <= EXACT_TARGETS { count << count } else { 0 }];
        for place in 0..tours.len() {
            let (subset, first) = (place / count, place % count);
            let rest = subset & !(1 << first);
            if rest != subset {
                let members = (0..count).filter(|next| rest >> next & 1 == 1);
                tours[place] = members
                    .map(|next| gaps[first][next] + tours[rest * count + next])
                    .min()
                    .unwrap_or(0);
            }
        }
        Ok(Self { maps, gaps, tours, trees: FxHashMap::default() })
    }

    fn estimate(&mut self, state: &Progress) -> u32 {
        let approach = |target: usize| self.maps[target][state.cell as usize];
        if self.tours.is_empty() {
            let tree = *self
                .trees
                .entry(state.left.clone())
                .or_insert_with(|| spanning_tree(&self.gaps, &state.left));
            return tree + state.left.ones().map(approach).min().unwrap_or(0);
        }
        let row = state.left.as_slice()[0] * self.maps.len();
        state.left.ones().map(|first| approach(first) + self.tours[row + first]).min().unwrap_or(0)
    }
}

/// The weight of a minimum spanning tree, by Prim's algorithm.
fn spanning_tree(gaps: &[Vec<u32>], targets: &FixedBitSet) -> u32 {
    let mut outside: Vec<(u32, usize)> = targets
        .ones()
        .enumerate()
        .map(|(place, target)| (if place == 0 { 0 } else { u32::MAX }, target))
        .collect();
    let mut weight = 0;
    while let Some(nearest) = (0..outside.len()).min_by_key(|&place| outside[place].0) {
        let (gap, joined) = outside.swap_remove(nearest);
        weight += gap;
        outside.iter_mut().for_each(|(gap, target)| *gap = (*gap).min(gaps[joined][*target]));
    }
    weight
}
