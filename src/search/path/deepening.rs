//! Iterative deepening: depth-first search to a limit of 0 moves, then 1, and so on.

use rustc_hash::FxHashMap;

use super::node::PathEvent;
use crate::search::{Found, Limits, PathNode, Problem, Solution, Stopped};

/// A path with the fewest moves, and how many nodes other than its goal left the frontier.
///
/// Within a pass, a state is added again only by a shorter way. Else a pass over an open room
/// would follow exponentially many paths. `watch` returns the memory that it holds.
pub(crate) fn iterative_deepening<P: Problem>(
    problem: &P,
    limits: &Limits,
    mut watch: impl FnMut(PathEvent<P::State>) -> usize,
) -> Result<(Found<P>, u64), Stopped> {
    let node_bytes =
        3 * size_of::<PathNode<P::State, P::Action>>() + 2 * problem.state_heap_bytes();
    let mut expanded: u64 = 0;
    let mut reached_before = 0;
    for limit in 0_u32.. {
        let mut nodes =
            vec![PathNode { state: problem.start(), action: None, cost: 0.0, parent: 0 }];
        let mut depths: FxHashMap<P::State, u32> = [(problem.start(), 0)].into_iter().collect();
        let mut stack = vec![(0, 0)];
        watch(PathEvent::Pass);
        watch(PathEvent::Root(&nodes[0].state));
        while let Some((number, depth)) = stack.pop() {
            let watched_bytes = watch(PathEvent::Taken(number));
            let node = nodes[number].clone();
            if problem.is_goal(&node.state) {
                return Ok((Some(Solution::ending_at(number, &nodes)), expanded));
            }
            expanded += 1;
            if expanded.is_multiple_of(1024) {
                limits.check(expanded)?;
                limits.check_memory(watched_bytes + nodes.len() * node_bytes)?;
            }
            if depth == limit {
                continue;
            }
            problem.successors(&node.state, |action, state, step_cost| {
                if depths.get(&state).is_none_or(|&known| depth + 1 < known) {
                    watch(PathEvent::Joined(&state, step_cost));
                    depths.insert(state.clone(), depth + 1);
                    stack.push((nodes.len(), depth + 1));
                    let cost = node.cost + step_cost;
                    nodes.push(PathNode {
                        state,
                        action: Some(action),
                        cost,
                        parent: number as u32,
                    });
                }
            });
        }
        if depths.len() == std::mem::replace(&mut reached_before, depths.len()) {
            break;
        }
    }
    Ok((None, expanded))
}
