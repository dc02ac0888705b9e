//! An agent and its settings, as `-p` and `-a` give them.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use super::{TACTICS, Tactics};
use crate::error::{error, excerpt};
use crate::external::Program;
use crate::maze::{Heuristic, StepCost, Task};
use crate::names::{self, pairs};
use crate::pacman::weights::set_weight;
use crate::pacman::{Evaluator, FEATURES, GhostModel, State, Weights};
use crate::search::{Algorithm, Limits, MAX_DEPTH, Strategy, Textbook};
use crate::{Named, Result};

/// The built-in players of Pacman.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
        match self {
            Self::Reflex => &["weights"],
            Self::Minimax => &["depth", "evalFn", "weights", "tuned", "nodes", "time"],
            Self::AlphaBeta => {
                &["depth", "evalFn", "weights", "tuned", "nodes", "time", "pruneTies"]
            }
            Self::Expectimax => {
                &["depth", "evalFn", "weights", "tuned", "nodes", "time", "ghostModel"]
            }
            Self::Mcts => &["evalFn", "weights", "nodes", "time", "ghostModel"],
            Self::Champion => &["nodes", "time"],
            Self::Greedy => &["evalFn"],
            Self::Search => &["fn", "prob", "heuristic"],
            _ => &[],
        }
    }
}

/// Which evaluation values the leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EvalFn {
    /// The game's score.
    Score,
    /// A weighted sum of [`FEATURES`].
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

/// A player of Pacman, ready to be built for any number of games.
#[derive(Clone, Debug, PartialEq)]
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
    /// The champion's own numbers.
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

    /// Reads a built-in agent's name and its arguments, such as `depth=3,evalFn=better`.
    pub fn parse(name: &str, arguments: &str) -> Result<Self> {
        let mut spec = Self::new(AgentKind::from_name(name)?);
        for (key, value) in pairs(arguments) {
            spec.set(key, value)?;
        }
        Ok(spec)
    }

    /// The same for text from a stored file, which must not make us open another.
    pub(crate) fn from_stored(name: &str, arguments: &str) -> Result<Self> {
        if pairs(arguments).any(|(key, _)| key.eq_ignore_ascii_case("weights")) {
            return Err(error!("stored settings cannot name a weights file"));
        }
        Self::parse(name, arguments)
    }

    /// A user's program, compared with the built-in agent whose name its class has.
    pub fn for_program(program: Program) -> Self {
        let kind = program.class().and_then(|class| AgentKind::from_name(class).ok());
        let mut spec = Self::new(
            kind.filter(|&kind| kind != AgentKind::Keyboard).unwrap_or(AgentKind::Expectimax),
        );
        for (key, value) in program.arguments.iter().filter(|(key, _)| key == "depth") {
            // The program's arguments are its own business; this only keeps the comparison fair.
            let _ = spec.set(key, value);
        }
        Self { program: Some(program), ..spec }
    }

    fn set(&mut self, typed: &str, value: &str) -> Result<()> {
        let known = self.kind.arguments();
        let key = known.iter().find(|key| key.eq_ignore_ascii_case(typed)).copied();
        match key.unwrap_or_default() {
            "depth" => self.depth = Some(depth(value)?),
            "evalFn"
                if self.kind == AgentKind::Greedy && EvalFn::from_name(value)? != EvalFn::Score =>
            {
                return Err(error!(
                    "GreedyAgent only takes the score; ReflexAgent is the same idea with better"
                ));
            }
            "evalFn" => self.evaluation = EvalFn::from_name(value)?,
            "weights" => {
                (self.evaluation, self.weights) = (EvalFn::Better, Weights::read(Path::new(value))?)
            }
            "tuned" => self.tuned = flag(typed, value)?,
            "pruneTies" => self.prune_ties = flag(typed, value)?,
            "ghostModel" => self.ghost_model = GhostModel::from_name(value)?,
            "nodes" => self.nodes = Some(whole_number(typed, value)?),
            "time" => self.time = Some(Duration::from_millis(whole_number(typed, value)?)),
            "fn" => self.strategy = Strategy::from_name(value)?,
            "prob" => self.task = Task::from_name(value)?,
            "heuristic" => self.heuristic = Heuristic::from_name(value)?,
            _ => return self.set_single_weight(typed, value),
        }
        Ok(())
    }

    fn set_single_weight(&mut self, name: &str, value: &str) -> Result<()> {
        let weight = value.parse().unwrap_or(f64::NAN);
        let known = self.kind.arguments();
        if self.kind == AgentKind::Champion && TACTICS.iter().any(|tactic| tactic.name == name) {
            set_weight(&TACTICS, &mut self.tactics.0, name, weight)
        } else if known.contains(&"weights") && FEATURES.iter().any(|feature| feature.name == name)
        {
            self.evaluation = EvalFn::Better;
            set_weight(&FEATURES, &mut self.weights.0, name, weight)
        } else {
            Err(names::unknown(
                &format!("{} argument", self.kind.name()),
                name,
                known.iter().copied(),
            ))
        }
    }

    /// The settings that differ from the defaults, in the form that [`Self::parse`] reads.
    pub fn arguments(&self) -> String {
        let usual = Self::new(self.kind);
        let show = |spec: &Self, key: &str| match key {
            "depth" => spec.depth.map(|depth| depth.to_string()),
            "evalFn" => Some(spec.evaluation.name().to_owned()),
            "tuned" => Some(spec.tuned.to_string()),
            "pruneTies" => Some(spec.prune_ties.to_string()),
            "ghostModel" => Some(spec.ghost_model.name().to_owned()),
            "nodes" => spec.nodes.map(|nodes| nodes.to_string()),
            "time" => spec.time.map(|time| time.as_millis().to_string()),
            "fn" => Some(spec.strategy.name().to_owned()),
            "prob" => Some(spec.task.name().to_owned()),
            "heuristic" => Some(spec.heuristic.name().to_owned()),
            _ => None,
        };
        let keys = self.kind.arguments().iter().filter(|key| show(self, key) != show(&usual, key));
        let settings = keys.filter_map(|key| Some(format!("{key}={}", show(self, key)?)));
        let weights = match self.kind {
            AgentKind::Champion => TACTICS.iter().zip(self.tactics.0.as_slice()),
            kind if self.evaluation == EvalFn::Better && kind.arguments().contains(&"weights") => {
                FEATURES.iter().zip(self.weights.0.as_slice())
            }
            _ => [].iter().zip([].as_slice()),
        };
        let changed = weights.filter(|(feature, weight)| feature.default != **weight);
        settings
            .chain(changed.map(|(feature, weight)| format!("{}={weight}", feature.name)))
            .collect::<Vec<_>>()
            .join(",")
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

    /// `limits`, tightened by its budgets. `usual_nodes` stands in when it has none.
    pub(super) fn limits(&self, limits: &Limits, usual_nodes: u64) -> Limits {
        let limits = limits.with_nodes(self.nodes.unwrap_or(if self.time.is_some() {
            u64::MAX
        } else {
            usual_nodes
        }));
        self.time.map_or(limits.clone(), |time| limits.with_time(time))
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

impl fmt::Display for AgentSpec {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.program {
            Some(program) => program.fmt(out),
            None => out.write_str(format!("{} {}", self.kind.name(), self.arguments()).trim_end()),
        }
    }
}

pub(super) fn depth(value: &str) -> Result<u32> {
    match whole_number("depth", value)? {
        depth if depth > u64::from(MAX_DEPTH) => {
            Err(error!("depth {depth} is past the limit of {MAX_DEPTH}"))
        }
        depth => Ok(depth as u32),
    }
}

fn whole_number(key: &str, value: &str) -> Result<u64> {
    let number = value.parse().ok().filter(|&number| number > 0);
    number
        .ok_or_else(|| error!("{key} must be a whole number from 1 up, not \"{}\"", excerpt(value)))
}

fn flag(key: &str, value: &str) -> Result<bool> {
    match value.to_lowercase().as_str() {
        "true" | "1" => Ok(true),
        "false" | "0" => Ok(false),
        _ => Err(error!("{key} must be true or false, not \"{}\"", excerpt(value))),
    }
}
