//! The switches of a path search.

use serde::{Deserialize, Serialize};

use crate::Named;

/// Which node leaves the frontier next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Strategy {
    /// The newest.
    DepthFirst,
    /// The oldest.
    BreadthFirst,
    /// The one with the lowest cost g.
    UniformCost,
    /// The one with the lowest estimate h.
    Greedy,
    /// The one with the lowest g + h.
    AStar,
    /// The newest, down to a depth limit that grows by one with each pass.
    IterativeDeepening,
    /// The oldest, in two searches that start from the start and from the goals.
    Bidirectional,
    /// None: dynamic programming sweeps the board for the shortest walk over its corners or its dots.
    DynamicProgramming,
}

impl Named for Strategy {
    const KIND: &'static str = "algorithm";
    const NAMES: &'static [(&'static str, Self)] = &[
        ("dfs", Self::DepthFirst),
        ("bfs", Self::BreadthFirst),
        ("ucs", Self::UniformCost),
        ("greedy", Self::Greedy),
        ("astar", Self::AStar),
        ("ids", Self::IterativeDeepening),
        ("bidirectional", Self::Bidirectional),
        ("dp", Self::DynamicProgramming),
    ];
    const ALIASES: &'static [(&'static str, Self)] = &[
        ("depthFirstSearch", Self::DepthFirst),
        ("breadthFirstSearch", Self::BreadthFirst),
        ("uniformCostSearch", Self::UniformCost),
        ("aStarSearch", Self::AStar),
        ("a*", Self::AStar),
        ("dijkstra", Self::UniformCost),
        ("iterativeDeepeningSearch", Self::IterativeDeepening),
        ("two-ended", Self::Bidirectional),
    ];
}

impl Strategy {
    /// The name in a sentence.
    pub fn label(self) -> &'static str {
        [
            "DFS",
            "BFS",
            "Uniform cost",
            "Greedy",
            "A*",
            "Iterative deepening",
            "Two-ended BFS",
            "Dynamic programming",
        ][self as usize]
    }

    /// Whether it is the one loop of [`PathSearch`](crate::search::PathSearch), with its switches.
    /// For the others, that loop runs BFS, which finds a path of as few moves.
    pub fn is_best_first(self) -> bool {
        !matches!(self, Self::IterativeDeepening | Self::Bidirectional | Self::DynamicProgramming)
    }

    /// Whether it uses a heuristic.
    #[inline]
    pub fn is_informed(self) -> bool {
        matches!(self, Self::Greedy | Self::AStar)
    }

    /// Whether a cheaper path to a waiting state takes its place.
    #[inline]
    pub fn compares_costs(self) -> bool {
        matches!(self, Self::UniformCost | Self::AStar)
    }

    /// What a priority queue sorts by.
    #[inline]
    pub fn priority(self, cost: f64, estimate: f64) -> f64 {
        match self {
            Self::AStar => cost + estimate,
            Self::Greedy => estimate,
            _ => cost,
        }
    }
}

/// Whose way of counting to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Convention {
    /// CS188: DFS adds a waiting state again, and the goal is not counted as expanded.
    Berkeley,
    /// CS50 AI: no state is added twice, and the goal is counted.
    Cs50,
}

impl Named for Convention {
    const KIND: &'static str = "convention";
    const NAMES: &'static [(&'static str, Self)] =
        &[("berkeley", Self::Berkeley), ("cs50", Self::Cs50)];
}

/// Which of two nodes with equal priority leaves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Ties {
    /// The one that came first.
    Oldest,
    /// The one with the larger cost g.
    Deepest,
}

impl Named for Ties {
    const KIND: &'static str = "tie rule";
    const NAMES: &'static [(&'static str, Self)] =
        &[("oldest", Self::Oldest), ("deepest", Self::Deepest)];
    const ALIASES: &'static [(&'static str, Self)] = &[("fifo", Self::Oldest)];
}

impl Ties {
    /// Among equal priorities, the lowest key leaves first.
    #[inline]
    pub(super) fn key(self, cost: f64) -> f32 {
        match self {
            Self::Oldest => 0.0,
            Self::Deepest => -cost as f32,
        }
    }
}

/// How a path search runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PathOptions {
    /// The frontier's order.
    pub strategy: Strategy,
    /// The way of counting.
    pub convention: Convention,
    /// The tie rule.
    pub ties: Ties,
    /// Tests a node when it is generated. Uniform cost and A* ignore it: they would not be optimal.
    pub early_goal: bool,
    /// Lets A* expand a state again when it finds a cheaper path to it.
    pub reopen: bool,
}

impl PathOptions {
    /// Berkeley's convention, with A* reopening.
    pub fn new(strategy: Strategy) -> Self {
        Self {
            strategy,
            convention: Convention::Berkeley,
            ties: Ties::Oldest,
            early_goal: false,
            reopen: true,
        }
    }

    #[inline]
    pub(crate) fn reopens(&self) -> bool {
        self.reopen && self.strategy == Strategy::AStar
    }

    /// Berkeley's DFS adds a state again by any path, until it is expanded.
    #[inline]
    pub(crate) fn pushes_again(&self) -> bool {
        self.strategy == Strategy::DepthFirst && self.convention == Convention::Berkeley
    }

    #[inline]
    pub(crate) fn tests_goal_early(&self) -> bool {
        self.early_goal && !self.strategy.compares_costs()
    }

    #[inline]
    pub(super) fn counts_goal(&self) -> bool {
        self.convention == Convention::Cs50
    }
}
