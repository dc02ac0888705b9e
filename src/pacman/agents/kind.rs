//! The built-in agents and evaluations, by name.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::Argument;
use crate::Named;

/// The built-in players of Pacman.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum AgentKind {
    Keyboard,
    Reflex,
    Minimax,
    AlphaBeta,
    Expectimax,
    Mcts,
    Champion,
    Greedy,
    LeftTurn,
    Random,
    GoWest,
    Search,
    AStarCorners,
    AStarFoodSearch,
    ClosestDotSearch,
    StayEastSearch,
    StayWestSearch,
}

impl Named for AgentKind {
    const KIND: &'static str = "agent";
    const SUFFIX: &'static str = "Agent";
    const NAMES: &'static [(&'static str, Self)] = &[
        ("KeyboardAgent", Self::Keyboard),
        ("ReflexAgent", Self::Reflex),
        ("MinimaxAgent", Self::Minimax),
        ("AlphaBetaAgent", Self::AlphaBeta),
        ("ExpectimaxAgent", Self::Expectimax),
        ("MctsAgent", Self::Mcts),
        ("ChampionAgent", Self::Champion),
        ("GreedyAgent", Self::Greedy),
        ("LeftTurnAgent", Self::LeftTurn),
        ("RandomAgent", Self::Random),
        ("GoWestAgent", Self::GoWest),
        ("SearchAgent", Self::Search),
        ("AStarCornersAgent", Self::AStarCorners),
        ("AStarFoodSearchAgent", Self::AStarFoodSearch),
        ("ClosestDotSearchAgent", Self::ClosestDotSearch),
        ("StayEastSearchAgent", Self::StayEastSearch),
        ("StayWestSearchAgent", Self::StayWestSearch),
    ];
}

impl AgentKind {
    /// Whether it plans a whole path at the start, blind to ghosts.
    pub fn plans(self) -> bool {
        self as u8 >= Self::Search as u8
    }

    /// The names that it takes in `-a`.
    pub fn arguments(self) -> &'static [&'static str] {
        static NAMES: [OnceLock<Vec<&str>>; AgentKind::NAMES.len()] =
            [const { OnceLock::new() }; _];
        NAMES[self as usize]
            .get_or_init(|| self.settings().iter().map(|argument| argument.name()).collect())
    }

    /// The arguments that it takes.
    pub(crate) fn settings(self) -> &'static [Argument] {
        use Argument::{
            Depth, EvalFn, GhostModel, Heuristic, Nodes, Problem, PruneTies, Strategy, Time, Tuned,
            Weights,
        };
        match self {
            Self::Reflex => &[Weights],
            Self::Minimax => &[Depth, EvalFn, Weights, Tuned, Nodes, Time],
            Self::AlphaBeta => &[Depth, EvalFn, Weights, Tuned, Nodes, Time, PruneTies],
            Self::Expectimax => &[Depth, EvalFn, Weights, Tuned, Nodes, Time, GhostModel],
            Self::Mcts => &[EvalFn, Weights, Nodes, Time, GhostModel],
            Self::Champion => &[Nodes, Time],
            Self::Greedy => &[EvalFn],
            Self::Search => &[Strategy, Problem, Heuristic],
            _ => &[],
        }
    }
}

/// Which evaluation values the leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EvalFn {
    /// The game's score.
    Score,
    /// A weighted sum of [`FEATURES`](crate::pacman::FEATURES).
    Better,
}

impl Named for EvalFn {
    const KIND: &'static str = "evaluation";
    const NAMES: &'static [(&'static str, Self)] =
        &[("score", Self::Score), ("better", Self::Better)];
    const ALIASES: &'static [(&'static str, Self)] = &[
        ("scoreEvaluationFunction", Self::Score),
        ("scoreEvaluation", Self::Score),
        ("betterEvaluationFunction", Self::Better),
    ];
}
