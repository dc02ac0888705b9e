//! One recorded search of a race, as it stands at any step.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Answer, Puzzle, Query, TraceNode};
use crate::Result;
use crate::search::{Limits, PathOptions, Strategy, Ties};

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
    /// With the step that first took it, counted from 1.
    Explored(u32),
}

/// Every place's status after one step.
pub struct Snapshot<'a> {
    history: &'a [[u32; 2]],
    /// Iterative deepening forgets its earlier passes, so it has the history of the current one.
    pass: Option<FxHashMap<u32, [u32; 2]>>,
    /// The steps that the current pass has taken.
    steps: RangeInclusive<u32>,
}

impl Snapshot<'_> {
    /// Which of several shades stands for a step, from 0 for the first to the last for the latest.
    #[inline]
    pub fn shade(&self, taken: u32, shades: usize) -> usize {
        let (first, latest) = (*self.steps.start(), *self.steps.end());
        let share =
            (taken.saturating_sub(first) + 1) as f32 / (latest.saturating_sub(first) + 1) as f32;
        ((share * shades as f32).ceil() as usize).clamp(1, shades) - 1
    }

    #[inline]
    pub fn status(&self, place: usize) -> Status {
        let history = match &self.pass {
            Some(pass) => pass.get(&(place as u32)),
            None => self.history.get(place),
        };
        match history {
            Some(&[_, taken]) if taken <= *self.steps.end() => Status::Explored(taken),
            Some(&[joined, _]) if joined <= *self.steps.end() => Status::Frontier,
            _ => Status::Unseen,
        }
    }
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

    /// Runs and records one of our own searches.
    pub fn of(puzzle: &Puzzle, query: &Query, limits: &Limits) -> Result<Self> {
        Ok(Self::new("", query.options, puzzle.trace(query, limits)?))
    }

    pub fn at(&self, step: usize) -> Snapshot<'_> {
        let step = step.min(self.steps());
        let history = |node: &TraceNode| (node.place, [node.joined, node.left]);
        let pass = self
            .answer
            .trace
            .limit(step)
            .map(|_| self.nodes(step).iter().rev().map(history).collect());
        let first = *self.pass(step).start() as u32;
        Snapshot { history: &self.history, pass, steps: first..=step as u32 }
    }

    /// The steps of the current pass, up to this one. Only iterative deepening has several passes.
    pub fn pass(&self, step: usize) -> RangeInclusive<usize> {
        let step = step.min(self.steps());
        self.nodes(step).first().map_or(0, |node| node.joined as usize).max(1)..=step
    }

    /// Whether its steps are those of a finished walk, and not those of a search.
    pub fn is_walk(&self) -> bool {
        self.options.strategy == Strategy::DynamicProgramming
    }

    /// Whether [`Self::frontier`] knows the order. Which side a two-ended search takes depends on what it finds.
    pub fn has_ordered_frontier(&self) -> bool {
        self.options.strategy != Strategy::Bidirectional
    }

    /// The nodes that have joined the frontier after a step, in the current pass.
    pub fn nodes(&self, step: usize) -> &[TraceNode] {
        let trace = &self.answer.trace;
        &trace.made_by(step)[trace.limit(step).map_or(0, |pass| trace.passes[pass] as usize)..]
    }

    pub fn steps(&self) -> usize {
        self.answer.trace.taken.len()
    }

    /// The node that a step takes, counted from 1.
    pub fn taken(&self, step: usize) -> &TraceNode {
        &self.answer.trace.nodes[self.answer.trace.taken[step - 1] as usize]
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
        if self.is_finished(step) && self.options.strategy == Strategy::Bidirectional {
            return self.answer.places.iter().rev().copied().collect();
        }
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
            Strategy::DepthFirst | Strategy::IterativeDeepening => waiting.reverse(),
            Strategy::BreadthFirst => {}
            Strategy::Bidirectional => waiting.sort_by_key(|node| node.left),
            _ => waiting.sort_by(|a, b| {
                rank(a).0.total_cmp(&rank(b).0).then(rank(a).1.total_cmp(&rank(b).1))
            }),
        }
        (waiting.len(), waiting.into_iter().take(most).collect())
    }
}
