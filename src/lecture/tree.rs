//! A `GraphGameTreeTest`: a game given as a tree, where agents take turns by level.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::Fields;
use super::fields::{Names, finite};
use crate::error::error;
use crate::search::{
    Algorithm, Arrival, Decision, Game, Limits, Observer, Outcome, Role, Textbook, Window,
};
use crate::{Named, Result};

/// The most levels in a tree.
pub const MAX_LEVELS: u32 = 10_000;
/// States may be shared, so a small file could stand for a tree too large to search.
const MAX_PATHS: u64 = 50_000_000;

/// A state of a tree.
#[derive(Clone, Debug, PartialEq)]
pub struct TreeNode {
    /// Its name in the file.
    pub name: String,
    /// Its evaluation, which it needs if a search ends on it.
    pub value: Option<f64>,
    /// How the game ends here, if it does.
    pub outcome: Option<Outcome>,
    /// Its moves, as indices into [`Tree::branches`].
    pub branches: Range<u32>,
}

/// A move of a tree.
#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    /// Its name in the file.
    pub action: String,
    /// The node that it leads to.
    pub to: u32,
}

/// What the course's autograder checks of a search.
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize)]
pub struct Answer {
    /// The move at the root.
    pub action: Option<String>,
    /// The names of the states that were generated, the root included.
    pub generated: BTreeSet<String>,
}

/// A game tree, with the search that its file asks for.
#[derive(Clone, Debug, PartialEq)]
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
    /// Reads the text of a tree file.
    pub fn parse(text: &str) -> Result<Self> {
        Self::from_fields(&Fields::parse(text)?)
    }

    /// Reads a tree from its file's fields.
    pub fn from_fields(fields: &Fields) -> Result<Self> {
        let mut names = Names::default();
        names.number(fields.require("start_state")?.trim());
        fields.require("successors")?;
        let mut moves = Vec::new();
        fields.each_row("successors", |words| {
            let [from, action, to] = *words else {
                return Err(error!("a move is `state action next-state`"));
            };
            moves.push((
                names.number(from),
                Branch { action: action.to_owned(), to: names.number(to) },
            ));
            Ok(())
        })?;
        moves.sort_by_key(|(from, _)| *from);
        let first_of = |node: u32| moves.partition_point(|(from, _)| *from < node) as u32;
        let node = |(number, name): (u32, &&str)| {
            let branches = first_of(number)..first_of(number + 1);
            TreeNode {
                name: (*name).to_owned(),
                value: None,
                outcome: branches.is_empty().then_some(Outcome::Draw),
                branches,
            }
        };
        let mut nodes: Vec<TreeNode> = (0..).zip(&names.list).map(node).collect();
        for (key, outcome) in [("win_states", Outcome::Win), ("lose_states", Outcome::Loss)] {
            fields
                .words(key)
                .filter_map(|name| names.known(name))
                .for_each(|node| nodes[node].outcome = Some(outcome));
        }
        fields.each_row("evaluation", |words| {
            let [name, value] = *words else {
                return Err(error!("an evaluation is `state value`"));
            };
            let value = finite(value)?;
            names.known(name).into_iter().for_each(|node| nodes[node].value = Some(value));
            Ok(())
        })?;

        let count = |key: &str, usual: u32| match fields.number(key)?.unwrap_or(usual) {
            count @ 1..=MAX_LEVELS => Ok(count),
            _ => Err(fields.blame(key, error!("{key} must be from 1 to {MAX_LEVELS}"))),
        };
        let algorithm = fields
            .get("alg")
            .map_or(Ok(Algorithm::Minimax), Algorithm::from_name)
            .map_err(|error| fields.blame("alg", error))?;
        let submitted = fields.get("submitted_generated").map(|_| Answer {
            action: fields.words("submitted_action").next().map(str::to_owned),
            generated: fields.words("submitted_generated").map(str::to_owned).collect(),
        });
        let branches = moves.into_iter().map(|(_, branch)| branch).collect();
        let tree = Self {
            nodes,
            branches,
            agents: count("num_agents", 2)?,
            depth: count("depth", MAX_LEVELS)?,
            algorithm,
            submitted,
        };
        tree.levels()?;
        Ok(tree)
    }

    /// The moves of a node.
    pub fn branches_of(&self, node: usize) -> &[Branch] {
        let range = &self.nodes[node].branches;
        &self.branches[range.start as usize..range.end as usize]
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
            (measured[*node], on_path[*node]) = (Some((height, paths)), false);
            stack.pop();
        }
        Ok(measured[0].map_or(0, |root| root.0))
    }

    /// The text of a tree file that the course's autograder can read too.
    pub fn to_text(&self) -> String {
        let ending = |wins: bool| {
            let ends = self.nodes.iter().filter(|node| {
                node.outcome.is_some_and(|outcome| (outcome != Outcome::Loss) == wins)
            });
            ends.map(|node| node.name.as_str()).collect::<Vec<_>>().join(" ")
        };
        let moves = |(from, node): (usize, &TreeNode)| -> String {
            self.branches_of(from)
                .iter()
                .map(|branch| {
                    format!(
                        "{} {} {}\n",
                        node.name, branch.action, self.nodes[branch.to as usize].name
                    )
                })
                .collect()
        };
        let successors: String = self.nodes.iter().enumerate().map(moves).collect();
        let values: String = self
            .nodes
            .iter()
            .filter_map(|node| Some(format!("{} {}\n", node.name, node.value?)))
            .collect();
        let algorithm = if self.algorithm.prunes() { Algorithm::AlphaBeta } else { self.algorithm };
        let mut text = format!(
            "class: \"GraphGameTreeTest\"\nalg: \"{}\"\ndepth: \"{}\"\nnum_agents: \"{}\"\ndiagram: \"\"\n\nstart_state: \"{}\"\n\
             win_states: \"{}\"\nlose_states: \"{}\"\n\nsuccessors: \"\"\"\n{successors}\"\"\"\n\nevaluation: \"\"\"\n{values}\"\"\"\n",
            algorithm.name(),
            self.depth,
            self.agents,
            self.nodes[0].name,
            ending(true),
            ending(false),
        );
        if let Some(Answer { action, generated }) = &self.submitted {
            let action: String = action
                .iter()
                .flat_map(|action| action.chars())
                .filter(|symbol| symbol.is_alphanumeric())
                .collect();
            let generated = generated.iter().cloned().collect::<Vec<_>>().join(" ");
            text += &format!(
                "\nsubmitted_action: \"{action}\"\nsubmitted_generated: \"{generated}\"\n"
            );
        }
        text
    }

    /// The search that the tree asks for.
    pub fn textbook(&self) -> Textbook<fn(&Position) -> f64> {
        Textbook::new(self.algorithm, self.depth * self.agents, |position| {
            position.node().value.unwrap_or_default()
        })
    }

    /// Runs that search. It fails if the search ends on a state that has no evaluation.
    pub fn search(self: &Arc<Self>, limits: &Limits) -> Result<(Decision<u32>, Answer)> {
        let mut visits = Visits { seen: vec![false; self.nodes.len()], unvalued: None };
        let decision = self.textbook().observe(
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

/// A place in a tree, as a game. An action is an index into [`Tree::branches`].
#[derive(Clone, Debug)]
pub struct Position {
    tree: Arc<Tree>,
    node: u32,
    level: u32,
}

impl Position {
    /// The start of the game.
    pub fn root(tree: Arc<Tree>) -> Self {
        Self { tree, node: 0, level: 0 }
    }

    /// The state that the game is in.
    pub fn node(&self) -> &TreeNode {
        &self.tree.nodes[self.node as usize]
    }
}

impl Game for Position {
    type Action = u32;
    type Actions = Range<u32>;
    type Undo = u32;

    fn turn(&self) -> usize {
        (self.level % self.tree.agents) as usize
    }

    fn actions(&self) -> Range<u32> {
        if self.outcome().is_some() { 0..0 } else { self.node().branches.clone() }
    }

    fn apply(&mut self, branch: u32) -> u32 {
        self.level += 1;
        std::mem::replace(&mut self.node, self.tree.branches[branch as usize].to)
    }

    fn undo(&mut self, parent: u32) {
        (self.node, self.level) = (parent, self.level - 1);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.node().outcome
    }
}
