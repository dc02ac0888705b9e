//! All that a student's search did on one tree.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::Named;
use crate::Result;
use crate::lecture::{Answer, Tree};
use crate::platform::programs::{Program, Purpose};
use crate::search::{Algorithm, Limits, Outcome};
use crate::student::{Failure, Returned, Session};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// It asked for the node's legal moves.
    Moves,
    /// It made the node, as a successor.
    Generate,
    /// It played a move that the node does not have.
    Illegal,
    /// It called the agent's evaluation function.
    Evaluate,
    Score,
    /// A function that was given the node returned.
    Return,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Event {
    pub kind: Kind,
    pub node: usize,
    pub line: Option<u32>,
    /// The agent's index that it passed, or the number of agents if there is no such agent.
    #[serde(default)]
    pub agent: u32,
    /// The numbers in what a function returned.
    #[serde(default)]
    pub values: Vec<f64>,
    /// How many events there were when that function was called.
    #[serde(default)]
    pub since: usize,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Record {
    pub events: Vec<Event>,
    pub returned: Returned,
    pub failure: Option<Failure>,
    /// Whether the agent has an `evaluationFunction`.
    pub has_evaluation: bool,
}

/// The class of a student's file that is meant to run an algorithm.
pub struct Searcher(pub Session);

impl Searcher {
    pub fn new(file: &Program, algorithm: Algorithm) -> Self {
        let class = file.with_class(algorithm.name(), "");
        Self(Session::new(class, Purpose::SearchTrees).for_tiny_inputs())
    }

    pub fn search(
        &mut self,
        tree: &Tree,
        earlier_bonus: Option<f64>,
        limits: &Limits,
    ) -> Result<Record> {
        let describe = |(number, level): (usize, u32)| {
            let node = &tree.nodes[number];
            let branches = tree.branches_of(number).iter();
            json!({
                "name": node.name,
                "agent": level % tree.agents,
                "value": node.value,
                "win": node.outcome == Some(Outcome::Win),
                "lose": node.outcome == Some(Outcome::Loss),
                "moves": branches.map(|branch| (branch.action.clone(), branch.to)).collect::<Value>(),
            })
        };
        let nodes: Value =
            super::sample::levels(tree).into_iter().enumerate().map(describe).collect();
        let question = json!({
            "type": "tree", "agents": tree.agents, "depth": tree.depth, "nodes": nodes,
            "earlier_bonus": earlier_bonus,
        });
        self.0.ask(&question, limits)
    }
}

impl Record {
    /// The events of one kind at a node, each with its number.
    pub fn all(&self, kind: Kind, node: usize) -> impl DoubleEndedIterator<Item = (usize, &Event)> {
        self.events
            .iter()
            .enumerate()
            .filter(move |(_, event)| (event.kind, event.node) == (kind, node))
    }

    pub fn first(&self, kind: Kind, node: usize) -> Option<(usize, &Event)> {
        self.all(kind, node).next()
    }

    pub fn evaluation_of(&self, node: usize) -> Option<&Event> {
        self.first(Kind::Evaluate, node).or(self.first(Kind::Score, node)).map(|(_, event)| event)
    }

    /// Whether it did anything with a node beyond making it.
    pub fn has_visited(&self, node: usize) -> bool {
        self.events.iter().any(|event| event.node == node && event.kind != Kind::Generate)
    }

    /// What the course's autograder would see.
    pub fn answer(&self, tree: &Tree) -> Answer {
        let made = self.events.iter().filter(|event| event.kind == Kind::Generate);
        let nodes = made.map(|event| event.node).chain([0]).filter_map(|node| tree.nodes.get(node));
        Answer {
            action: (!self.returned.is_none()).then(|| self.returned.to_string()),
            generated: nodes.map(|node| node.name.clone()).collect(),
        }
    }
}
