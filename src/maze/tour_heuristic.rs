//! The `tour` heuristic.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::spanning_tree::spanning_tree;
use super::{Tour, TourState};
use crate::search::{Limits, Stopped};

/// Up to this many targets, every subset's shortest tour is worked out in advance.
const EXACT_TARGETS: usize = 16;

/// Lower bounds on the rest of a tour, by maze distance.
pub(super) struct TourHeuristic {
    /// Per target, the distance to every cell.
    distance_maps: Vec<Vec<u32>>,
    /// Per target, the distance to every target.
    between_targets: Vec<Vec<u32>>,
    /// Held-Karp: per subset and member, the shortest walk from that member over the subset.
    tours: Vec<u32>,
    spanning_trees: FxHashMap<Arc<FixedBitSet>, u32>,
}

impl TourHeuristic {
    pub fn new(tour: &Tour, limits: &Limits) -> Result<Self, Stopped> {
        let grid = tour.walk.grid();
        let count = tour.targets.len();
        limits.check_memory(count * (grid.area() + count) * size_of::<u32>())?;
        let cells: Vec<usize> = tour.targets.iter().map(|&cell| grid.index(cell)).collect();
        let map = |&cell: &usize| limits.check(0).map(|()| grid.distances_from([cell]));
        let distance_maps: Vec<Vec<u32>> = cells.iter().map(map).collect::<Result<_, _>>()?;
        let between_targets: Vec<Vec<u32>> =
            distance_maps.iter().map(|map| cells.iter().map(|&cell| map[cell]).collect()).collect();
        let mut tours = vec![0; if count <= EXACT_TARGETS { count << count } else { 0 }];
        for place in 0..tours.len() {
            if place % 4096 == 0 {
                limits.check(0)?;
            }
            let subset = place / count;
            let first = place % count;
            let rest = subset & !(1 << first);
            if rest != subset {
                let members = (0..count).filter(|next| rest >> next & 1 == 1);
                tours[place] = members
                    .map(|next| between_targets[first][next] + tours[rest * count + next])
                    .min()
                    .unwrap_or(0);
            }
        }
        Ok(Self { distance_maps, between_targets, tours, spanning_trees: FxHashMap::default() })
    }

    pub fn estimate(&mut self, state: &TourState) -> u32 {
        let approach = |target: usize| self.distance_maps[target][state.cell as usize];
        if self.tours.is_empty() {
            let weight = |from: usize, to: usize| self.between_targets[from][to];
            let tree = *self.spanning_trees.entry(state.left.clone()).or_insert_with(|| {
                spanning_tree(state.left.ones(), weight).map(|[from, to]| weight(from, to)).sum()
            });
            return tree + state.left.ones().map(approach).min().unwrap_or(0);
        }
        let row = state.left.as_slice()[0] * self.distance_maps.len();
        state.left.ones().map(|first| approach(first) + self.tours[row + first]).min().unwrap_or(0)
    }
}
