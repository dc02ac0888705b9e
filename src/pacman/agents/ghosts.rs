//! Who plays the ghosts.

use std::fmt;
use std::time::Duration;

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::notation::describe;
use super::{Agent, AgentKind, AgentSpec, Argument, Turn, Verdict, baseline, program};
use crate::grid::Direction;
use crate::pacman::{Evaluator, ExactGuide, GhostModel, State};
use crate::platform::programs::{Program, Runner};
use crate::search::{Game, MAX_DEPTH, OpponentModel, Tuned, sample};
use crate::support::names;
use crate::{Named, Result};

const DEFAULT_DEPTH: u32 = 2;

/// The built-in players of the ghosts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GhostKind {
    /// Any legal move with equal chance.
    Random,
    /// Mostly towards Pacman, or away when scared.
    Directional,
    /// They search together to minimise Pacman's score: the world that minimax assumes.
    Minimax,
}

impl Named for GhostKind {
    const KIND: &'static str = "ghost";
    const SUFFIX: &'static str = "Ghost";
    const NAMES: &'static [(&'static str, Self)] = &[
        ("RandomGhost", Self::Random),
        ("DirectionalGhost", Self::Directional),
        ("MinimaxGhost", Self::Minimax),
    ];
}

impl GhostKind {
    /// The arguments that it takes. They are read and written as `MinimaxAgent`'s are.
    fn settings(self) -> &'static [Argument] {
        match self {
            Self::Minimax => &[Argument::Depth, Argument::Time],
            Self::Random | Self::Directional => &[],
        }
    }
}

/// The players of the ghosts, as `-g` and `--ghostArgs` give them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GhostSpec {
    /// Which ghosts.
    pub kind: GhostKind,
    /// How many rounds a minimax ghost looks ahead.
    pub depth: u32,
    /// A minimax ghost's budget of time per move. It looks as far as that allows, up to its depth.
    pub time: Option<Duration>,
    /// A user's program that plays instead.
    pub program: Option<Program>,
    /// Whether a person steers the first ghost.
    pub first_is_steered: bool,
}

impl GhostSpec {
    /// Ghosts with their default settings.
    pub fn new(kind: GhostKind) -> Self {
        Self { kind, depth: DEFAULT_DEPTH, time: None, program: None, first_is_steered: false }
    }

    /// Reads a built-in ghost's name and its arguments.
    pub fn parse(name: &str, arguments: &str) -> Result<Self> {
        let kind = GhostKind::from_name(name)?;
        let mut search = AgentSpec::new(AgentKind::Minimax);
        for (key, value) in names::pairs(arguments) {
            Argument::find(key, kind.settings(), kind.name())?.read(&mut search, value)?;
        }
        let spec = Self { time: search.time, ..Self::new(kind) };
        Ok(Self { depth: search.depth.unwrap_or(spec.default_depth()), ..spec })
    }

    fn default_depth(&self) -> u32 {
        if self.time.is_some() { MAX_DEPTH } else { DEFAULT_DEPTH }
    }

    /// Reads whatever `-g` can name: a built-in ghost, or a user's program.
    pub(crate) fn named(name: &str, arguments: &str, runner: &Runner) -> Result<Self> {
        match runner.program(name, arguments)? {
            None => Self::parse(name, arguments),
            program => Ok(Self { program, ..Self::new(GhostKind::Random) }),
        }
    }

    /// The settings that differ from the defaults, in the form that [`Self::parse`] reads.
    pub fn arguments(&self) -> String {
        let search = AgentSpec {
            depth: Some(self.depth).filter(|&depth| depth != self.default_depth()),
            time: self.time,
            ..AgentSpec::new(AgentKind::Minimax)
        };
        let pairs = self.kind.settings().iter().filter_map(|argument| argument.write(&search));
        pairs.collect::<Vec<_>>().join(",")
    }

    /// Whether a search or chance moves all of them, and no person or program.
    pub(crate) fn are_built_in(&self) -> bool {
        self.program.is_none() && !self.first_is_steered
    }

    /// The chance model that comes closest to these ghosts.
    pub fn model(&self) -> GhostModel {
        let random = self.kind == GhostKind::Random && self.are_built_in();
        if random { GhostModel::Random } else { GhostModel::Directional }
    }

    /// A fresh player for ghost number `ghost`, counted from 0.
    pub fn build(&self, ghost: usize) -> Box<dyn Agent> {
        match (&self.program, self.kind) {
            _ if ghost == 0 && self.first_is_steered => Box::new(baseline::Keyboard),
            (Some(program), _) => Box::new(program::ProgramAgent::new(program.clone())),
            (None, GhostKind::Random) => Box::new(GhostModel::Random),
            (None, GhostKind::Directional) => Box::new(GhostModel::Directional),
            (None, GhostKind::Minimax) => {
                Box::new(MinimaxGhost { depth: self.depth, time: self.time })
            }
        }
    }
}

impl fmt::Display for GhostSpec {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        describe(out, self.program.as_ref(), self.kind.name(), &self.arguments())
    }
}

impl Agent for GhostModel {
    fn decide(&mut self, state: &mut State, turn: &mut Turn) -> Result<Verdict> {
        Ok(Verdict {
            action: sample(state, self, &mut turn.rng).unwrap_or_default(),
            ..Verdict::default()
        })
    }
}

struct MinimaxGhost {
    depth: u32,
    time: Option<Duration>,
}

impl Agent for MinimaxGhost {
    fn decide(&mut self, state: &mut State, turn: &mut Turn) -> Result<Verdict> {
        if state.actions().len() == 1 {
            return GhostModel::Random.decide(state, turn);
        }
        // Every ghost looks as far as Pacman did at the start of this round.
        let plies = self.depth * state.agents() - state.turn() as u32;
        let mut guide = ExactGuide { evaluator: Evaluator::new(None), model: None };
        let (limits, stride) = match self.time {
            Some(time) => (turn.limits.with_time(time), state.agents()),
            None => (turn.limits.clone(), plies),
        };
        let search = Tuned { every_choice: true, stride, ..Tuned::new(plies) }
            .decide(state, &mut guide, &limits)?;
        // Among equally good moves it picks as a directional ghost would. So it does not idle out of
        // range, and different seeds give different games.
        let best: Vec<Direction> = search.best().map(|choice| choice.action).collect();
        let odds = |&action: &Direction| {
            GhostModel::Directional.probability(state, action, search.choices.len())
        };
        let action = best.choose_weighted(&mut turn.rng, odds).copied().unwrap_or_default();
        Ok(Verdict { action, ..Verdict::default() })
    }
}
