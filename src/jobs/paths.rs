//! Recording path searches, so that any of their steps can be shown, and checking a heuristic.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Work, Worker};
use crate::Result;
use crate::platform::jobs::Context;
use crate::puzzle::{Answer, Located, Puzzle, Query, TraceNode};
use crate::search::{HeuristicReport, Limits, PathOptions, Strategy, Ties};

/// The optimal cost is only wanted for comparison, so its search gets this many nodes.
const OPTIMUM_NODES: u64 = 8_000_000;
/// A recording takes several times the memory of its search.
const RECORDED_MEBIBYTES: usize = 512;
const NEVER: u32 = u32::MAX;

#[derive(Serialize, Deserialize)]
pub struct CheckHeuristic {
    pub puzzle: Arc<Puzzle>,
    pub query: Query,
}

impl Work for CheckHeuristic {
    type Output = HeuristicReport<Located>;

    fn run(self, _: &Worker, context: &Context) -> Result<Self::Output> {
        self.puzzle.check(&self.query, &context.limits)
    }
}

/// Runs one query with each of several algorithms.
#[derive(Serialize, Deserialize)]
pub struct RunRace {
    pub puzzle: Arc<Puzzle>,
    pub query: Query,
    pub strategies: Vec<Strategy>,
}

#[derive(Serialize, Deserialize)]
pub struct Race {
    pub lanes: Vec<Lane>,
    pub best_cost: Option<f64>,
}

impl Work for RunRace {
    type Output = Race;

    fn run(self, _: &Worker, context: &Context) -> Result<Race> {
        let Self { puzzle, query, strategies } = self;
        let mebibytes = RECORDED_MEBIBYTES / strategies.len();
        let limits = &Limits { mebibytes, ..context.limits.clone() };
        let lane = |&strategy: &Strategy| {
            let options = PathOptions { strategy, ..query.options };
            Lane::record(&puzzle, &Query { options, ..query }, limits)
        };
        let lanes = strategies.iter().map(lane).collect::<Result<_>>()?;

        // A graph's own estimates may be broken on purpose.
        let strategy = match *puzzle {
            Puzzle::Graph(_) => Strategy::UniformCost,
            Puzzle::Maze(_) => Strategy::AStar,
        };
        let options = PathOptions { ties: Ties::Deepest, ..PathOptions::new(strategy) };
        let optimal = Query { options, heuristic: None, weight: 1.0, ..query };
        let best = puzzle.solve(&optimal, &limits.with_nodes(OPTIMUM_NODES));
        Ok(Race { lanes, best_cost: best.ok().and_then(|best| best.cost) })
    }
}

impl Race {
    pub fn steps(&self) -> usize {
        self.lanes.iter().map(|lane| lane.answer.trace.taken.len()).max().unwrap_or(0)
    }
}

/// One search of a race.
#[derive(Serialize, Deserialize)]
pub struct Lane {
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
    fn record(puzzle: &Puzzle, query: &Query, limits: &Limits) -> Result<Self> {
        let answer = puzzle.trace(query, limits)?;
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
        Ok(Self { options: query.options, answer, history })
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
