//! Reaching any one of several cells: the closest-dot problem.

use fixedbitset::FixedBitSet;

use super::{Heading, Heuristic, Walk};
use crate::grid::{Cell, UNREACHABLE};
use crate::search::Problem;

/// The problem of reaching whichever target comes first.
pub(crate) struct AnyTarget {
    walk: Walk,
    targets: Vec<Cell>,
    is_target: FixedBitSet,
}

impl AnyTarget {
    /// From the walk's start to one of `targets`, which lie on its grid.
    pub fn new(walk: Walk, targets: Vec<Cell>) -> Self {
        let is_target = targets.iter().map(|&cell| walk.grid().index(cell)).collect();
        Self { walk, targets, is_target }
    }

    /// A consistent estimate of the steps to the nearest target. `Tour` is the maze distance.
    pub fn heuristic(&self, kind: Heuristic) -> impl Fn(&u32) -> f64 {
        let distances = (kind == Heuristic::Tour)
            .then(|| self.walk.grid().distances_from(self.is_target.ones()));
        move |&cell: &u32| match &distances {
            Some(distances) if distances[cell as usize] == UNREACHABLE => 0.0,
            Some(distances) => distances[cell as usize].into(),
            None if kind == Heuristic::Null => 0.0,
            None => {
                let to = |&target: &Cell| kind.between(self.walk.cell(cell), target);
                self.targets.iter().map(to).reduce(f64::min).unwrap_or(0.0)
            }
        }
    }
}

impl Problem for AnyTarget {
    type State = u32;
    type Action = Heading;

    fn start(&self) -> u32 {
        self.walk.start()
    }

    fn is_goal(&self, &cell: &u32) -> bool {
        self.is_target.contains(cell as usize)
    }

    fn successors(&self, cell: &u32, visit: impl FnMut(Heading, u32, f64)) {
        self.walk.successors(cell, visit);
    }

    fn state_count(&self) -> Option<usize> {
        self.walk.state_count()
    }

    fn state_number(&self, cell: &u32) -> usize {
        self.walk.state_number(cell)
    }
}
