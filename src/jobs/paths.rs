//! Recording path searches, so that any of their steps can be shown, and checking a heuristic.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Work, Worker};
use crate::Result;
use crate::maze::Task;
use crate::platform::IN_BROWSER;
use crate::platform::jobs::Context;
use crate::platform::programs::Program;
use crate::puzzle::{Answer, Located, Puzzle, Query, TraceNode};
use crate::search::{HeuristicReport, Limits, PathOptions, Strategy, Ties};
use crate::student::{Difference, HeuristicCheck, PathComparison};

/// The optimal cost is only wanted for comparison, so its search gets this many nodes.
const OPTIMUM_NODES: u64 = 8_000_000;
/// A recording takes several times the memory of its search.
const RECORDED_MEBIBYTES: usize = 512;
const NEVER: u32 = u32::MAX;

#[derive(Serialize, Deserialize)]
pub struct CheckHeuristic {
    pub puzzle: Arc<Puzzle>,
    pub query: Query,
    /// A student's file, whose heuristic is checked if it has one for the query's problem.
    pub file: Option<Program>,
}

#[derive(Serialize, Deserialize)]
pub struct CheckedHeuristic {
    pub report: HeuristicReport<Located>,
    pub sentence: String,
}

impl Work for CheckHeuristic {
    type Output = CheckedHeuristic;

    fn run(self, _: &Worker, context: &Context) -> Result<CheckedHeuristic> {
        let Self { puzzle, query, file } = self;
        if let Some(file) =
            file.filter(|_| !IN_BROWSER && matches!(query.task, Task::Corners | Task::Food))
        {
            let mut check = HeuristicCheck::of(&file, &puzzle, &query, &context.limits)?;
            // Many states share a cell, so a mark means something only beside its sentence.
            check.report.violations.dedup_by_key(|violation| std::mem::discriminant(violation));
            return Ok(CheckedHeuristic { sentence: check.sentence(), report: check.report });
        }
        let report = puzzle.check(&query, &context.limits)?;
        Ok(CheckedHeuristic { sentence: format!("It is {}.", report.verdict()), report })
    }
}

/// Runs one query with each of several algorithms.
#[derive(Serialize, Deserialize)]
pub struct RunRace {
    pub puzzle: Arc<Puzzle>,
    pub query: Query,
    pub strategies: Vec<Strategy>,
    /// A student's file. Its search and ours then race, with the first of the algorithms.
    pub file: Option<Program>,
}

#[derive(Serialize, Deserialize)]
pub struct Race {
    pub lanes: Vec<Lane>,
    pub best_cost: Option<f64>,
    /// If a student's search is in the first lane.
    pub student: Option<StudentResult>,
}

#[derive(Serialize, Deserialize)]
pub struct StudentResult {
    pub difference: Option<Difference>,
    /// How it ended, as a sentence.
    pub ending: String,
}

impl Work for RunRace {
    type Output = Race;

    fn run(self, _: &Worker, context: &Context) -> Result<Race> {
        let Self { puzzle, query, strategies, file } = self;
        let mebibytes = RECORDED_MEBIBYTES / strategies.len();
        let limits = &Limits { mebibytes, ..context.limits.clone() };
        let with = |strategy| Query { options: PathOptions { strategy, ..query.options }, ..query };
        let (lanes, student) = match file.filter(|_| !IN_BROWSER) {
            Some(file) => {
                let query = with(strategies[0]);
                // The reference has the course's switches, whatever the query says.
                let options = PathOptions::new(strategies[0]);
                let PathComparison { theirs, reference, difference, ending } =
                    PathComparison::of(&file, &puzzle, &query, limits)?;
                let lanes = [(theirs, "Your "), (reference, "Reference ")];
                let mut lanes = lanes.map(|(answer, whose)| Lane::new(whose, options, answer));
                lanes[0].has_estimates &= query.task == Task::Position;
                (lanes.into(), Some(StudentResult { difference, ending }))
            }
            None => {
                let lane =
                    |query: Query| Ok(Lane::new("", query.options, puzzle.trace(&query, limits)?));
                (strategies.into_iter().map(with).map(lane).collect::<Result<_>>()?, None)
            }
        };

        // A graph's own estimates may be broken on purpose.
        let strategy = match *puzzle {
            Puzzle::Graph(_) => Strategy::UniformCost,
            Puzzle::Maze(_) => Strategy::AStar,
        };
        let options = PathOptions { ties: Ties::Deepest, ..PathOptions::new(strategy) };
        let optimal = Query { options, heuristic: None, weight: 1.0, ..query };
        let best = puzzle.solve(&optimal, &limits.with_nodes(OPTIMUM_NODES));
        Ok(Race { lanes, best_cost: best.ok().and_then(|best| best.cost), student })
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
    fn new(whose: &str, options: PathOptions, answer: Answer) -> Self {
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
