//! One recorded search of a race, as it stands at any step.

use serde::{Deserialize, Serialize};

use super::{Answer, TraceNode};
use crate::search::{PathOptions, Strategy, Ties};

const NEVER: u32 = u32::MAX;

/// One search of a race.
#[derive(Serialize, Deserialize)]
pub struct Lane {
    pub name: String,
    /// Whether its nodes have estimates. Those of a student's own heuristic are not recorded.
    pub has_estimates: bool,
    pub options: PathOptions,
    pub answer: Answer,
    /// Per place, the steps after which it first joined the frontier and was first taken off.
    history: Vec<[u32; 2]>,
}

/// How far a search has come with a place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Unseen,
    Frontier,
    Explored,
}

impl Lane {
    pub fn new(whose: &str, options: PathOptions, answer: Answer) -> Self {
        let nodes = &answer.trace.nodes;
        let places = nodes.iter().map(|node| node.place as usize + 1).max().unwrap_or(0);
        let mut history = vec![[NEVER; 2]; places];
        // Backwards, so that the earliest step is the one that stays.
        for node in nodes.iter().rev() {
            history[node.place as usize][0] = node.joined;
        }
        for (step, &node) in answer.trace.taken.iter().enumerate().rev() {
            history[nodes[node as usize].place as usize][1] = step as u32 + 1;
        }
        let name = match options.strategy {
            Strategy::UniformCost if !whose.is_empty() => format!("{whose}uniform cost"),
            strategy => format!("{whose}{}", strategy.label()),
        };
        Self { name, has_estimates: options.strategy.is_informed(), options, answer, history }
    }

    #[inline]
    pub fn status(&self, place: usize, step: usize) -> Status {
        match self.history.get(place) {
            Some(&[_, taken]) if taken as usize <= step => Status::Explored,
            Some(&[joined, _]) if joined as usize <= step => Status::Frontier,
            _ => Status::Unseen,
        }
    }

    pub fn is_finished(&self, step: usize) -> bool {
        step >= self.answer.trace.taken.len()
    }

    /// The node that the latest step took off the frontier.
    pub fn current(&self, step: usize) -> Option<u32> {
        self.answer.trace.taken[..step.min(self.answer.trace.taken.len())].last().copied()
    }

    /// The places from the current node back to the start.
    pub fn path(&self, step: usize) -> Vec<u32> {
        let shown =
            self.current(step).filter(|_| !self.is_finished(step) || self.answer.cost.is_some());
        shown.map_or(Vec::new(), |node| self.answer.trace.path_from(node).collect())
    }

    /// How many nodes wait, and the first `most` of them in the order that they would leave.
    pub fn frontier(&self, step: usize, most: usize) -> (usize, Vec<&TraceNode>) {
        let mut waiting: Vec<&TraceNode> = self.answer.trace.frontier(step).collect();
        let PathOptions { strategy, ties, .. } = self.options;
        let rank = |node: &TraceNode| {
            (
                strategy.priority(node.cost, node.estimate),
                if ties == Ties::Deepest { -node.cost } else { 0.0 },
            )
        };
        match strategy {
            Strategy::DepthFirst => waiting.reverse(),
            Strategy::BreadthFirst => {}
            _ => waiting.sort_by(|a, b| {
                rank(a).0.total_cmp(&rank(b).0).then(rank(a).1.total_cmp(&rank(b).1))
            }),
        }
        (waiting.len(), waiting.into_iter().take(most).collect())
    }
}
