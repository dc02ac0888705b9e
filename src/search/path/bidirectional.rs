//! Breadth-first search from both ends at once.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::search::{Found, Limits, Problem, Solution, Stopped};

/// A move, and the state at its other end.
type Link<P> = (<P as Problem>::Action, <P as Problem>::State);

/// One end's search: its outermost layer, and how it came to each state.
struct Side<P: Problem> {
    layer: Vec<P::State>,
    came_from: FxHashMap<P::State, Option<Link<P>>>,
}

impl<P: Problem> Side<P> {
    fn new(end: P::State) -> Self {
        Self { layer: vec![end.clone()], came_from: [(end, None)].into_iter().collect() }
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
    let mut meeting = (problem.start() == goal).then(|| goal.clone());
    let mut forward = Side::<P>::new(problem.start());
    let mut backward = Side::<P>::new(goal);
    let mut expanded: u64 = 0;
    while meeting.is_none() && !forward.layer.is_empty() && !backward.layer.is_empty() {
        let (near, far) = match forward.layer.len() <= backward.layer.len() {
            true => (&mut forward, &backward),
            false => (&mut backward, &forward),
        };
        for state in std::mem::take(&mut near.layer) {
            expanded += 1;
            if expanded.is_multiple_of(256) {
                limits.check(expanded)?;
            }
            problem.successors(&state, |action, next, _| {
                if let Entry::Vacant(entry) = near.came_from.entry(next.clone()) {
                    entry.insert(Some((action, state.clone())));
                    if far.came_from.contains_key(&next) {
                        meeting.get_or_insert(next.clone());
                    }
                    near.layer.push(next);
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
