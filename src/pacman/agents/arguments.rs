//! Reading and writing an agent's settings, as `-a` gives them.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use super::{AgentKind, AgentSpec, EvalFn};
use crate::maze::{Heuristic, Task};
use crate::pacman::champion::RETIRED_TACTICS;
use crate::pacman::weights::set_weight;
use crate::pacman::{FEATURES, GhostModel, TACTICS, Weights};
use crate::platform::programs::{Program, Runner};
use crate::search::{MAX_DEPTH, Strategy};
use crate::support::error::{error, excerpt};
use crate::support::names::{
    pairs, {self},
};
use crate::{Named, Result};

impl AgentSpec {
    /// Reads whatever `-p` can name: a built-in agent, or a user's program.
    pub(crate) fn named(name: &str, arguments: &str, runner: &Runner) -> Result<Self> {
        match runner.program(name, arguments)? {
            Some(program) => Ok(Self::for_program(program)),
            None => Self::parse(name, arguments),
        }
    }

    /// Reads a built-in agent's name and its arguments, such as `depth=3,evalFn=better`.
    pub fn parse(name: &str, arguments: &str) -> Result<Self> {
        Self::from_pairs(name, pairs(arguments))
    }

    fn from_pairs<'a>(name: &str, pairs: impl Iterator<Item = (&'a str, &'a str)>) -> Result<Self> {
        let mut spec = Self::new(AgentKind::from_name(name)?);
        for (key, value) in pairs {
            spec.set(key, value)?;
        }
        Ok(spec)
    }

    /// The same for text from a stored file, which must not make us open another.
    pub(crate) fn from_stored(name: &str, arguments: &str) -> Result<Self> {
        if pairs(arguments).any(|(key, _)| key.eq_ignore_ascii_case("weights")) {
            return Err(error!("stored settings cannot name a weights file"));
        }
        Self::from_pairs(name, pairs(arguments).filter(|(key, _)| !RETIRED_TACTICS.contains(key)))
    }

    pub(super) fn set(&mut self, typed: &str, value: &str) -> Result<()> {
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
            "time" => self.time = Some(time(value)?),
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
}

impl fmt::Display for AgentSpec {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        describe(out, self.program.as_ref(), self.kind.name(), &self.arguments())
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

pub(super) fn time(milliseconds: &str) -> Result<Duration> {
    whole_number("time", milliseconds).map(Duration::from_millis)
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

/// Writes a player as a user would type it.
pub(super) fn describe(
    out: &mut fmt::Formatter<'_>,
    program: Option<&Program>,
    name: &str,
    arguments: &str,
) -> fmt::Result {
    match program {
        Some(program) => write!(out, "{program}"),
        None => out.write_str(format!("{name} {arguments}").trim_end()),
    }
}
