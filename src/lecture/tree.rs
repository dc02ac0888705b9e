//! A game given as a tree, where agents take turns by level.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Odds, Position};
use crate::Result;
use crate::search::{
    Algorithm, Arrival, Decision, Limits, Observer, Outcome, Role, Textbook, Window,
};
use crate::support::error::error;

/// The most levels in a tree.
pub const MAX_LEVELS: u32 = 10_000;
/// States may be shared, so a small file could stand for a tree too large to search.
const MAX_PATHS: u64 = 50_000_000;

/// A state of a tree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TreeNode {
    /// Its name in the file.
    pub name: String,
    /// Its evaluation, which it needs if a search ends on it.
    pub value: Option<f64>,
    /// How the game ends here, if it does.
    pub outcome: Option<Outcome>,
    /// Its kind under every algorithm. With `None`, that follows from whose turn it is.
    pub role: Option<Role>,
    /// Its moves, as indices into [`Tree::branches`].
    pub branches: Range<u32>,
}

/// A move of a tree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Branch {
    /// Its name in the file.
    pub action: String,
    /// The node that it leads to.
    pub to: u32,
    /// Its chance of being taken. Either all of a node's moves have one, or they are equally likely.
    pub probability: Option<f64>,
}

/// What the course's autograder checks of a search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    /// The move at the root.
    pub action: Option<String>,
    /// The names of the states that were generated, the root included.
    pub generated: BTreeSet<String>,
}

/// A game tree, with the search that its file asks for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tree {
    /// The states, root first.
    pub nodes: Vec<TreeNode>,
    /// The moves.
    pub branches: Vec<Branch>,
    /// How many agents take turns.
    pub agents: u32,
    /// How many rounds to search.
    pub depth: u32,
    /// The algorithm to search with.
    pub algorithm: Algorithm,
    /// What a student's agent answered, in a counterexample that `grade` saved.
    pub submitted: Option<Answer>,
}

impl Tree {
    /// The moves of a node.
    pub fn branches_of(&self, node: usize) -> &[Branch] {
        let range = &self.nodes[node].branches;
        &self.branches[range.start as usize..range.end as usize]
    }

    /// The node with this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.nodes.iter().position(|node| node.name == name)
    }

    /// The node that a move leads to. No move leads to the root.
    pub(crate) fn node_after(&self, branch: Option<u32>) -> usize {
        branch.map_or(0, |branch| self.branches[branch as usize].to as usize)
    }

    /// The most moves from the root to a leaf. It refuses a cycle, and a tree past the limits.
    pub fn levels(&self) -> Result<u32> {
        // Per node, once its children are done: its height, and how many paths start at it.
        let mut measured: Vec<Option<(u32, u64)>> = vec![None; self.nodes.len()];
        let mut on_path = vec![false; self.nodes.len()];
        let mut stack = vec![(0, self.branches_of(0).iter())];
        while let Some((node, branches)) = stack.last_mut() {
            on_path[*node] = true;
            if let Some(child) = branches.next().map(|branch| branch.to as usize) {
                if on_path[child] {
                    return Err(error!(
                        "state {} leads back to itself, so this is not a tree",
                        self.nodes[child].name
                    ));
                } else if measured[child].is_none() {
                    stack.push((child, self.branches_of(child).iter()));
                }
                continue;
            }
            let children =
                self.branches_of(*node).iter().filter_map(|branch| measured[branch.to as usize]);
            let (height, paths) = children
                .fold((0, 1), |(height, paths), child| (height.max(child.0 + 1), paths + child.1));
            if height > MAX_LEVELS {
                return Err(error!("the tree is deeper than the limit of {MAX_LEVELS} levels"));
            } else if paths > MAX_PATHS {
                return Err(error!(
                    "its shared states unfold to more than the limit of {MAX_PATHS} nodes"
                ));
            }
            measured[*node] = Some((height, paths));
            on_path[*node] = false;
            stack.pop();
        }
        Ok(measured[0].map_or(0, |root| root.0))
    }

    /// The search that the tree asks for.
    pub fn textbook(&self) -> Textbook<fn(&Position) -> f64, Odds> {
        Textbook {
            algorithm: self.algorithm,
            plies: self.depth * self.agents,
            evaluation: |position| position.node().value.unwrap_or_default(),
            model: Odds,
        }
    }

    /// Runs that search. It fails if the search ends on a state that has no evaluation.
    pub fn search(self: &Arc<Self>, limits: &Limits) -> Result<(Decision<u32>, Answer)> {
        let mut visits = Visits { seen: vec![false; self.nodes.len()], unvalued: None };
        let mut decision = self.textbook().observe(
            &mut Position::root(self.clone()),
            Window::FULL,
            limits,
            &mut visits,
        )?;
        if let Some(name) = visits.unvalued {
            return Err(error!(
                "a search of depth {} ends on state {name}, which has no evaluation; give it one or change the depth",
                self.depth
            ));
        }
        // Where chance moves first, nobody chooses.
        decision.action.take_if(|_| self.nodes[0].role == Some(Role::Chance));
        let generated = self
            .nodes
            .iter()
            .zip(visits.seen)
            .filter(|(_, seen)| *seen)
            .map(|(node, _)| node.name.clone())
            .collect();
        let action = decision.action.map(|branch| self.branches[branch as usize].action.clone());
        Ok((decision, Answer { action, generated }))
    }
}

struct Visits {
    seen: Vec<bool>,
    unvalued: Option<String>,
}

impl Observer<Position> for Visits {
    fn enter(&mut self, position: &Position, arrival: Arrival<u32>) {
        self.seen[position.node as usize] = true;
        if arrival.role == Role::Leaf && position.node().value.is_none() {
            self.unvalued.get_or_insert_with(|| position.node().name.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::lecture::UnnamedTree;
    use crate::seed;

    fn check_pruning(seed: u64, agents: u32, algorithm: Algorithm) {
        let limits = Limits::default();
        let shape = UnnamedTree::random(2 * agents, &(1..=3), 9, &mut seed::rng(&[seed]));
        let (plain, _) =
            Arc::new(shape.to_tree(Algorithm::Minimax, agents, 2)).search(&limits).unwrap();
        let mut tree = Arc::new(shape.to_tree(algorithm, agents, 2));
        let (pruned, answer) = tree.search(&limits).unwrap();
        assert_eq!((pruned.value, pruned.action), (plain.value, plain.action));

        for cap in [5, 10_000] {
            let mut root = Position::root(tree.clone());
            let recording = tree.textbook().record(&mut root, Window::FULL, cap, &limits).unwrap();
            assert_eq!(recording.nodes[0].value, Some(pruned.value));
            assert_eq!(recording.nodes[0].below, pruned.generated);
        }

        // Whatever the pruned nodes are worth, the root's value stays.
        for node in &mut Arc::make_mut(&mut tree).nodes {
            if !answer.generated.contains(&node.name) {
                node.value = Some(if seed.is_multiple_of(2) { 1e6 } else { -1e6 });
            }
        }
        assert_eq!(tree.search(&limits).unwrap().0.value, plain.value);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn pruning_and_recording_change_no_value(seed: u64, agents in 2..4u32) {
            check_pruning(seed, agents, Algorithm::AlphaBeta);
            check_pruning(seed, agents, Algorithm::AlphaBetaPruningTies);
        }
    }
}
