//! Any puzzle as a graph with every state written out, for code that cannot call our rules.

use rustc_hash::FxHashMap;

use super::Puzzle;
use super::visitor::{Displayable, ProblemVisitor};
use crate::Result;
use crate::lecture::{Edge, Graph};
use crate::search::{Convention, Limits};
use crate::support::error::error;
use crate::support::text::count;

const MAX_STATES: usize = 500_000;

/// The states that can be reached without passing a goal, in breadth-first order.
pub(crate) struct Unfolded {
    pub graph: Graph,
    /// Per state, its place in the puzzle.
    pub places: Vec<u32>,
}

pub(super) struct Unfold<'a>(pub &'a Puzzle, pub Convention);

impl ProblemVisitor for Unfold<'_> {
    type Output = Unfolded;

    fn visit<P: Displayable>(
        self,
        problem: &P,
        heuristic: impl FnMut(&P::State) -> f64,
        limits: &Limits,
    ) -> Result<Unfolded> {
        let Self(puzzle, convention) = self;
        let mut states = vec![problem.start()];
        let mut numbers: FxHashMap<P::State, u32> = [(problem.start(), 0)].into_iter().collect();
        let mut edges = Vec::new();
        let mut goals = Vec::new();
        while let Some(state) = states.get(goals.len()).cloned() {
            limits.check(0)?;
            if states.len() > MAX_STATES {
                return Err(error!(
                    "this problem has more than {} states, which is the limit for your own code",
                    count(MAX_STATES as u64)
                ));
            }
            let from = goals.len() as u32;
            goals.push(problem.is_goal(&state));
            if problem.is_goal(&state) {
                continue;
            }
            problem.successors(&state, |action, next, cost| {
                let to = *numbers.entry(next).or_insert_with_key(|next| {
                    states.push(next.clone());
                    states.len() as u32 - 1
                });
                let action = problem.action_name(action, convention);
                edges.push(Edge { from, to, action, cost });
            });
        }
        let name = |state| puzzle.place_name(P::place(state)) + &problem.detail(state);
        let names = states.iter().map(name).collect();
        let estimates = states.iter().map(heuristic).collect();
        let graph = Graph { names, goals, estimates, edges, positions: Vec::new() };
        Ok(Unfolded { graph, places: states.iter().map(P::place).collect() })
    }
}
