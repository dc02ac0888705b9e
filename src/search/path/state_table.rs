//! A value for each state of a problem: an array if the states are numbered, and else a hash table.

use rustc_hash::FxHashMap;

use crate::search::Problem;

/// Every value starts as the default. If that is zero, the system hands out the array's memory only as
/// it is used, so a short search on a large map does not pay for all of it.
pub(crate) enum StateTable<P: Problem, V> {
    Numbered(Vec<V>),
    Hashed(FxHashMap<P::State, V>),
}

impl<P: Problem, V: Clone + Default> StateTable<P, V> {
    pub fn new(problem: &P) -> Self {
        match problem.state_count() {
            Some(count) => Self::Numbered(vec![V::default(); count]),
            None => Self::Hashed(FxHashMap::default()),
        }
    }

    #[inline(always)]
    pub fn entry(&mut self, problem: &P, state: &P::State) -> &mut V {
        match self {
            Self::Numbered(values) => &mut values[problem.state_number(state)],
            Self::Hashed(values) => Self::hashed(values, state),
        }
    }

    /// Out of line, so that a loop over numbered states stays small.
    #[inline(never)]
    fn hashed<'a>(values: &'a mut FxHashMap<P::State, V>, state: &P::State) -> &'a mut V {
        values.entry(state.clone()).or_default()
    }

    /// The memory in use, with room for the hash table's next doubling.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Numbered(values) => size_of_val(values.as_slice()),
            Self::Hashed(values) => 3 * values.capacity() * size_of::<(P::State, V)>(),
        }
    }
}
