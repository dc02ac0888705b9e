//! Trees made by the program, for practice and for finding counterexamples.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use rand::RngExt;

use super::naming::letters;
use super::{Branch, Tree, TreeNode};
use crate::search::{Algorithm, Outcome};
use crate::seed::Rng;

/// A nameless tree that is easy to reshape. Every node has a value, in case a search ends on it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct UnnamedTree {
    pub value: f64,
    pub children: Vec<UnnamedTree>,
}

impl UnnamedTree {
    /// A tree of exactly `levels` levels below the root, with whole values from 0 to `highest`.
    pub fn random(
        levels: u32,
        branching: &RangeInclusive<u32>,
        highest: u32,
        rng: &mut Rng,
    ) -> Self {
        let count = if levels == 0 { 0 } else { rng.random_range(branching.clone()) };
        let children =
            (0..count).map(|_| Self::random(levels - 1, branching, highest, rng)).collect();
        Self { value: rng.random_range(0..=highest).into(), children }
    }

    /// How many nodes it has.
    pub fn size(&self) -> usize {
        1 + self.children.iter().map(Self::size).sum::<usize>()
    }

    /// Names the states A, B, C and so on, level by level, and each move after where it leads.
    pub fn to_tree(&self, algorithm: Algorithm, agents: u32, depth: u32) -> Tree {
        let mut tree = Tree {
            nodes: Vec::new(),
            branches: Vec::new(),
            agents,
            depth,
            algorithm,
            submitted: None,
        };
        let mut queue = VecDeque::from([self]);
        while let Some(node) = queue.pop_front() {
            let first = tree.branches.len() as u32;
            let branches = first..first + node.children.len() as u32;
            tree.branches.extend(branches.clone().map(|branch| Branch {
                action: format!("to{}", letters(branch + 1)),
                to: branch + 1,
                probability: None,
            }));
            let outcome = node.children.is_empty().then_some(Outcome::Win);
            tree.nodes.push(TreeNode {
                name: letters(tree.nodes.len() as u32),
                value: Some(node.value),
                outcome,
                role: None,
                branches,
            });
            queue.extend(&node.children);
        }
        tree
    }
}
