//! What a path problem must offer to be searched.

use std::hash::Hash;

/// A start, the moves from each state, and a goal test.
pub trait Problem {
    /// A situation. Searches keep many, so it should be small.
    type State: Clone + Eq + Hash;
    /// A move.
    type Action: Copy;

    /// Where the search begins.
    fn start(&self) -> Self::State;

    /// Whether the search may end here.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `visit` with each move, the state it leads to and its cost, which is not negative.
    fn successors(&self, state: &Self::State, visit: impl FnMut(Self::Action, Self::State, f64));

    /// For states numbered from 0: how many there are. The search then needs no hash table.
    fn state_count(&self) -> Option<usize> {
        None
    }

    /// A state's number. Required only if [`state_count`](Problem::state_count) is given.
    fn state_number(&self, _state: &Self::State) -> usize {
        0
    }

    /// The heap memory that one state holds, for the memory budget.
    fn state_heap_bytes(&self) -> usize {
        0
    }
}
