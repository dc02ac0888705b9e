//! The `reached` table of best-first search: which paths are worth adding to the frontier.

use rustc_hash::FxHashMap;

use crate::search::{PathNode, PathOptions, Problem, Strategy};

/// No path costs less, so the state is never added again. It is still on the frontier.
const ADDED_ONCE: f64 = -1.0;
/// The same, for a state that has left the frontier.
const CLOSED: f64 = -2.0;

/// Per state, the cost that a new path must beat to join the frontier.
pub(super) struct Reached<P: Problem> {
    table: Table<P>,
    options: PathOptions,
}

impl<P: Problem> Reached<P> {
    pub fn new(problem: &P, options: PathOptions) -> Self {
        let table = match problem.state_count() {
            Some(count) => Table::Numbered(vec![0; count]),
            None => Table::Hashed(FxHashMap::default()),
        };
        Self { table, options }
    }

    /// Whether `node` reaches a new state, or a known one by a better path. If so, it is recorded,
    /// which saves looking the state up twice.
    #[inline(always)]
    pub fn improves(&mut self, problem: &P, node: &PathNode<P::State, P::Action>) -> bool {
        let mut to_beat = self.table.entry(problem, &node.state);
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
        let mut to_beat = self.table.entry(problem, &node.state);
        let is_current = to_beat.get() == ADDED_ONCE || node.cost <= to_beat.get();
        if is_current && !self.options.reopens() {
            to_beat.set(CLOSED);
        }
        is_current
    }

    /// The memory in use, with room for the hash table's next doubling.
    pub fn bytes(&self) -> usize {
        match &self.table {
            Table::Numbered(costs) => size_of_val(costs.as_slice()),
            Table::Hashed(costs) => 3 * costs.capacity() * size_of::<(P::State, u64)>(),
        }
    }
}

/// An [`Entry`] per state.
enum Table<P: Problem> {
    Numbered(Vec<u64>),
    Hashed(FxHashMap<P::State, u64>),
}

impl<P: Problem> Table<P> {
    #[inline(always)]
    fn entry(&mut self, problem: &P, state: &P::State) -> Entry<'_> {
        Entry(match self {
            Self::Numbered(costs) => &mut costs[problem.state_number(state)],
            Self::Hashed(costs) => Self::hashed(costs, state),
        })
    }

    /// Out of line, so that the loop over numbered states stays small.
    #[inline(never)]
    fn hashed<'a>(costs: &'a mut FxHashMap<P::State, u64>, state: &P::State) -> &'a mut u64 {
        costs.entry(state.clone()).or_default()
    }
}

/// A cost, stored XORed with infinity so that 0 means "never reached". The system hands out zeroed
/// memory lazily, so a short search on a large map does not pay for the whole table.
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
