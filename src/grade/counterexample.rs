//! Finding a small tree on which a student's search goes wrong.

use std::fmt;
use std::sync::Arc;

use super::mistakes::{Bug, Mistake};
use super::{Student, difference};
use crate::lecture::{Answer, Tree, UnnamedTree};
use crate::search::{Algorithm, Limits};
use crate::support::text;
use crate::{Result, seed};

const TRIED_TREES: u64 = 400;
/// Shrinking can end in a local minimum, so it starts from several trees.
const SHRUNK_TREES: usize = 6;

/// A tree that a student's search gets wrong, and from which no branch can be dropped.
#[derive(Clone, Debug)]
pub struct Counterexample {
    /// The tree, with the student's answer in it.
    pub tree: Arc<Tree>,
    /// What the student's search did wrong on it.
    pub fault: String,
    /// The known mistake that gives the student's answer on every tree tried, if one does.
    pub mistake: Option<Mistake>,
}

/// Seeded trees with two or three agents, some deeper than the search, and with equal values to prune on.
pub(super) fn random_trees(
    algorithm: Algorithm,
    count: u64,
) -> impl Iterator<Item = (UnnamedTree, Arc<Tree>)> {
    (0..count).map(move |number| {
        let agents = 2 + number as u32 % 2;
        let depth = 1 + number as u32 / 2 % 2;
        let extra = number as u32 / 4 % 2;
        let widest = if agents * depth > 4 { 2 } else { 3 };
        let shape = UnnamedTree::random(
            agents * depth + extra,
            &(1..=widest),
            9,
            &mut seed::rng(&[number]),
        );
        let tree = Arc::new(shape.to_tree(algorithm, agents, depth));
        (shape, tree)
    })
}

impl Counterexample {
    pub(super) fn find(
        student: &mut Student,
        algorithm: Algorithm,
        limits: &Limits,
    ) -> Result<Option<Self>> {
        let mut possible_bugs: Vec<Bug> = Bug::all(algorithm).collect();
        let mut failing = Vec::new();
        for (shape, tree) in random_trees(algorithm, TRIED_TREES) {
            let answer = student.search(&tree, limits)?;
            possible_bugs
                .retain(|bug| answer.as_ref().is_ok_and(|answer| bug.explains(&tree, answer)));
            if let Some(found) = Self::judge(&tree, answer, limits)? {
                failing.push((shape, found));
            }
        }
        failing.sort_by_key(|(shape, _)| shape.size());
        let shrunk = failing
            .into_iter()
            .take(SHRUNK_TREES)
            .map(|(shape, found)| found.shrink(shape, student, limits));
        let smallest = shrunk
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .min_by_key(|found| found.tree.nodes.len());
        Ok(smallest.map(|found| Self { mistake: possible_bugs.first().map(|bug| bug.0), ..found }))
    }

    /// `None` if the answer is right. Any of the best moves is.
    fn judge(tree: &Arc<Tree>, answer: Result<Answer>, limits: &Limits) -> Result<Option<Self>> {
        let (decision, mut expected) = tree.search(limits)?;
        let fault = match &answer {
            Ok(answer) => {
                if decision.best().any(|choice| {
                    Some(&tree.branches[choice.action as usize].action) == answer.action.as_ref()
                }) {
                    expected.action.clone_from(&answer.action);
                }
                difference(answer, &expected)
            }
            Err(raised) => format!("it raised an error:\n{raised}"),
        };
        let tree = Arc::new(Tree { submitted: answer.ok(), ..Tree::clone(tree) });
        Ok((!fault.is_empty()).then_some(Self { tree, fault, mistake: None }))
    }

    fn shrink(
        mut self,
        mut shape: UnnamedTree,
        student: &mut Student,
        limits: &Limits,
    ) -> Result<Self> {
        'smaller: loop {
            for candidate in simplifications(&shape)
                .into_iter()
                .filter(|candidate| !candidate.children.is_empty())
            {
                let tree = Arc::new(candidate.to_tree(
                    self.tree.algorithm,
                    self.tree.agents,
                    self.tree.depth,
                ));
                if let Some(found) = Self::judge(&tree, student.search(&tree, limits)?, limits)? {
                    self = found;
                    shape = candidate;
                    continue 'smaller;
                }
            }
            return Ok(self);
        }
    }
}

/// Every tree with one branch dropped or one node made a leaf.
fn simplifications(shape: &UnnamedTree) -> Vec<UnnamedTree> {
    let mut simpler = Vec::new();
    for (place, child) in shape.children.iter().enumerate() {
        let mut without = shape.clone();
        without.children.remove(place);
        simpler.push(without);
        let leaves = child
            .children
            .iter()
            .map(|grandchild| UnnamedTree { value: grandchild.value, children: Vec::new() });
        for replacement in leaves.chain(simplifications(child)) {
            let mut changed = shape.clone();
            changed.children[place] = replacement;
            simpler.push(changed);
        }
    }
    simpler
}

impl fmt::Display for Counterexample {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tree = &self.tree;
        writeln!(
            out,
            "On this tree, with {} agents at depth {}, {}",
            tree.agents, tree.depth, self.fault
        )?;
        let mut stack = vec![(0, 0)];
        while let Some((node, level)) = stack.pop() {
            let value = tree.nodes[node].value.map(text::number).unwrap_or_default();
            let what = match level % tree.agents {
                _ if tree.nodes[node].outcome.is_some() => format!("= {value}"),
                0 => format!("Pacman to move (evaluates to {value})"),
                ghost => format!("ghost {ghost} to move (evaluates to {value})"),
            };
            writeln!(out, "{}{} {what}", "    ".repeat(level as usize + 1), tree.nodes[node].name)?;
            stack.extend(
                tree.branches_of(node).iter().rev().map(|branch| (branch.to as usize, level + 1)),
            );
        }
        match self.mistake {
            Some(mistake) => write!(
                out,
                "It behaves exactly like a known mistake: {}. {}",
                mistake.name(),
                mistake.advice()
            ),
            None => write!(out, "It matches none of the known mistakes."),
        }
    }
}
