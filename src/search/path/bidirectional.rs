//! Breadth-first search from both ends at once.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::node::PathEvent;
use crate::search::{Found, Limits, Problem, Solution, Stopped};

/// A move, and the state at its other end.
type Link<P> = (<P as Problem>::Action, <P as Problem>::State);

/// One end's search: its outermost layer, and how it came to each state.
struct Side<P: Problem> {
    /// Each state with the number of its node.
    layer: Vec<(P::State, usize)>,
    came_from: FxHashMap<P::State, Option<Link<P>>>,
}

impl<P: Problem> Side<P> {
    fn new(ends: &[P::State], first_number: usize) -> Self {
        Self {
            layer: ends.iter().cloned().zip(first_number..).collect(),
            came_from: ends.iter().map(|end| (end.clone(), None)).collect(),
        }
    }

    /// The moves and states from `state` back to this side's end.
    fn path_back(&self, state: &P::State) -> Vec<Link<P>> {
        let back = |state: &P::State| self.came_from.get(state).cloned().flatten();
        std::iter::successors(back(state), |(_, state)| back(state)).collect()
    }
}

/// A path with the fewest moves from the problem's start to `goal`, and the number of expansions.
///
/// Every move must be possible in reverse, under the same action. The cost is the number of moves.
pub fn bidirectional<P: Problem>(
    problem: &P,
    goal: P::State,
    limits: &Limits,
) -> Result<(Found<P>, u64), Stopped> {
    from_both_ends([problem, problem], &[goal], limits, |_| {})
}

/// The same to the nearest of several goals, where the second problem has the first's moves reversed.
/// The actions of the path's later part are that problem's.
pub(crate) fn from_both_ends<P: Problem>(
    [problem, reversed]: [&P; 2],
    goals: &[P::State],
    limits: &Limits,
    mut watch: impl FnMut(PathEvent<P::State>),
) -> Result<(Found<P>, u64), Stopped> {
    let start = problem.start();
    let mut forward = Side::<P>::new(std::slice::from_ref(&start), 0);
    let mut backward = Side::<P>::new(goals, 1);
    [&start].into_iter().chain(goals).for_each(|end| watch(PathEvent::Root(end)));
    let mut meeting = goals.contains(&start).then_some(start);
    let mut nodes = 1 + goals.len();
    let mut expanded: u64 = 0;
    while meeting.is_none() && !forward.layer.is_empty() && !backward.layer.is_empty() {
        let (near, far, moves) = match forward.layer.len() <= backward.layer.len() {
            true => (&mut forward, &backward, problem),
            false => (&mut backward, &forward, reversed),
        };
        for (state, number) in std::mem::take(&mut near.layer) {
            watch(PathEvent::Taken(number));
            expanded += 1;
            if expanded.is_multiple_of(256) {
                limits.check(expanded)?;
            }
            moves.successors(&state, |action, next, cost| {
                if let Entry::Vacant(entry) = near.came_from.entry(next.clone()) {
                    entry.insert(Some((action, state.clone())));
                    if far.came_from.contains_key(&next) {
                        meeting.get_or_insert(next.clone());
                    }
                    watch(PathEvent::Joined(&next, cost));
                    near.layer.push((next, nodes));
                    nodes += 1;
                }
            });
            // Both sides hold whole layers and did not touch before, so any meeting is a shortest.
            if meeting.is_some() {
                break;
            }
        }
    }
    let solution = meeting.map(|middle| {
        let (mut actions, mut states): (Vec<_>, Vec<_>) =
            forward.path_back(&middle).into_iter().rev().unzip();
        let (later_actions, later_states): (Vec<_>, Vec<_>) =
            backward.path_back(&middle).into_iter().unzip();
        actions.extend(later_actions);
        states.extend([middle].into_iter().chain(later_states));
        Solution { cost: actions.len() as f64, states, actions }
    });
    Ok((solution, expanded))
}
