//! An agent and its settings.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{AgentKind, Argument, EvalFn, Turn};
use crate::Named;
use crate::maze::{Heuristic, StepCost, Task};
use crate::pacman::{Evaluator, GhostModel, State, Tactics, Weights};
use crate::platform::programs::Program;
use crate::search::{Algorithm, Limits, MAX_DEPTH, Strategy, Textbook};

/// A player of Pacman, ready to be built for any number of games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AgentSpec {
    /// Which agent. For a user's program, the built-in one that it is compared with.
    pub kind: AgentKind,
    /// A user's program that plays instead.
    pub program: Option<Program>,
    /// Rounds to look ahead. The default is 2, or as deep as a budget allows.
    pub depth: Option<u32>,
    /// The evaluation.
    pub evaluation: EvalFn,
    /// The weights of `better`.
    pub weights: Weights,
    /// The champion's parameters.
    pub tactics: Tactics,
    /// Whether alpha-beta prunes on equality.
    pub prune_ties: bool,
    /// What expectimax believes of the ghosts.
    pub ghost_model: GhostModel,
    /// Whether to use the tuned search. A budget implies it.
    pub tuned: bool,
    /// A budget of nodes per move.
    pub nodes: Option<u64>,
    /// A budget of time per move.
    pub time: Option<Duration>,
    /// How a planning agent searches.
    pub strategy: Strategy,
    /// What a planning agent sets out to do.
    pub task: Task,
    /// A planning agent's heuristic.
    pub heuristic: Heuristic,
    /// What a step costs a planning agent.
    pub step_cost: StepCost,
}

impl AgentSpec {
    /// An agent with its default settings.
    pub fn new(kind: AgentKind) -> Self {
        let (strategy, task, heuristic, step_cost) = match kind {
            AgentKind::AStarCorners => {
                (Strategy::AStar, Task::Corners, Heuristic::Tour, StepCost::Unit)
            }
            AgentKind::AStarFoodSearch => {
                (Strategy::AStar, Task::Food, Heuristic::Tour, StepCost::Unit)
            }
            AgentKind::StayEastSearch => {
                (Strategy::UniformCost, Task::Position, Heuristic::Null, StepCost::East)
            }
            AgentKind::StayWestSearch => {
                (Strategy::UniformCost, Task::Position, Heuristic::Null, StepCost::West)
            }
            _ => (Strategy::DepthFirst, Task::Position, Heuristic::Null, StepCost::Unit),
        };
        Self {
            kind,
            program: None,
            depth: None,
            evaluation: if matches!(kind, AgentKind::Reflex | AgentKind::Mcts) {
                EvalFn::Better
            } else {
                EvalFn::Score
            },
            weights: Weights::default(),
            tactics: Tactics::default(),
            prune_ties: false,
            ghost_model: GhostModel::Random,
            tuned: false,
            nodes: None,
            time: None,
            strategy,
            task,
            heuristic,
            step_cost,
        }
    }

    /// A user's program, compared with the built-in agent whose name its class has.
    pub fn for_program(program: Program) -> Self {
        let kind = program.class().and_then(|class| AgentKind::from_name(class).ok());
        let mut spec = Self::new(
            kind.filter(|&kind| kind != AgentKind::Keyboard).unwrap_or(AgentKind::Expectimax),
        );
        let shared = [Argument::Depth, Argument::Strategy, Argument::Problem, Argument::Heuristic];
        for (key, value) in &program.arguments {
            let mut settings =
                spec.kind.settings().iter().filter(|setting| shared.contains(setting));
            if let Some(setting) = settings.find(|setting| setting.name() == key) {
                // The program checks its own arguments. This only keeps the comparison fair.
                let _ = setting.read(&mut spec, value);
            }
        }
        Self { program: Some(program), ..spec }
    }

    /// The textbook algorithm that it runs, if it runs one.
    pub fn algorithm(&self) -> Option<Algorithm> {
        match self.kind {
            AgentKind::Minimax => Some(Algorithm::Minimax),
            AgentKind::AlphaBeta if self.prune_ties => Some(Algorithm::AlphaBetaPruningTies),
            AgentKind::AlphaBeta => Some(Algorithm::AlphaBeta),
            AgentKind::Expectimax => Some(Algorithm::Expectimax),
            _ => None,
        }
    }

    /// Whether nodes or time, and not only a depth, end its search.
    pub fn has_budget(&self) -> bool {
        self.nodes.is_some() || self.time.is_some()
    }

    /// The most rounds that it looks ahead.
    pub fn rounds(&self) -> u32 {
        self.depth.unwrap_or(if self.has_budget() { MAX_DEPTH } else { 2 })
    }

    /// The turn's limits, tightened by its budgets from now on. `default_nodes` stands in when it has none.
    pub(crate) fn limits(&self, turn: &Turn, default_nodes: u64) -> Limits {
        let nodes =
            self.nodes.unwrap_or(if self.time.is_some() { u64::MAX } else { default_nodes });
        let limits = turn.limits.with_nodes(nodes);
        match self.time {
            // The line and the reason get a sixteenth each.
            Some(time) if turn.explain => limits.with_time(time - time / 8),
            Some(time) => limits.with_time(time),
            None => limits,
        }
    }

    /// Its evaluation.
    pub fn evaluator(&self) -> Evaluator {
        Evaluator::new((self.evaluation == EvalFn::Better).then_some(self.weights))
    }

    /// A textbook search of `state` with its evaluation and its belief about the ghosts.
    pub fn textbook(
        &self,
        algorithm: Algorithm,
        rounds: u32,
        state: &State,
    ) -> Textbook<Evaluator, GhostModel> {
        Textbook {
            algorithm,
            plies: rounds * state.agents(),
            evaluation: self.evaluator(),
            model: self.ghost_model,
        }
    }
}
