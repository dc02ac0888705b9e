//! The `reached` table of best-first search: which paths are worth adding to the frontier.

use super::StateTable;
use crate::search::{PathNode, PathOptions, Problem, Strategy};

/// No path costs less, so the state is never added again. It is still on the frontier.
const ADDED_ONCE: f64 = -1.0;
/// The same, for a state that has left the frontier.
const CLOSED: f64 = -2.0;

/// Per state, the cost that a new path must beat to join the frontier.
pub(super) struct Reached<P: Problem> {
    /// An [`Entry`] per state.
    table: StateTable<P, u64>,
    options: PathOptions,
}

impl<P: Problem> Reached<P> {
    pub fn new(problem: &P, options: PathOptions) -> Self {
        Self { table: StateTable::new(problem), options }
    }

    /// Whether `node` reaches a new state, or a known one by a better path. If so, it is recorded,
    /// which saves looking the state up twice.
    #[inline(always)]
    pub fn improves(&mut self, problem: &P, node: &PathNode<P::State, P::Action>) -> bool {
        let mut to_beat = Entry(self.table.entry(problem, &node.state));
        let improves = node.cost < to_beat.get();
        if improves {
            to_beat.set(match self.options.strategy {
                Strategy::UniformCost | Strategy::AStar => node.cost,
                _ if self.options.pushes_again() => f64::INFINITY,
                _ => ADDED_ONCE,
            });
        }
        improves
    }

    /// Closes the state of a node that has left the frontier. `false` means that the node is stale:
    /// its state was expanded, or reached more cheaply, while it waited.
    #[inline(always)]
    pub fn try_close(&mut self, problem: &P, node: &PathNode<P::State, P::Action>) -> bool {
        let mut to_beat = Entry(self.table.entry(problem, &node.state));
        let is_current = to_beat.get() == ADDED_ONCE || node.cost <= to_beat.get();
        if is_current && !self.options.reopens() {
            to_beat.set(CLOSED);
        }
        is_current
    }

    pub fn bytes(&self) -> usize {
        self.table.bytes()
    }
}

/// A cost, stored XORed with infinity so that the table's 0 means "never reached".
struct Entry<'a>(&'a mut u64);

impl Entry<'_> {
    #[inline(always)]
    fn get(&self) -> f64 {
        f64::from_bits(*self.0 ^ f64::INFINITY.to_bits())
    }

    #[inline(always)]
    fn set(&mut self, cost: f64) {
        *self.0 = cost.to_bits() ^ f64::INFINITY.to_bits();
    }
}
