//! An agent as text: its name, and arguments such as `depth=3,evalFn=better`.

use std::fmt;

use super::{AgentKind, AgentSpec, Argument, EvalFn};
use crate::pacman::weights::set_weight;
use crate::pacman::{FEATURES, Feature, TACTICS};
use crate::platform::programs::{Program, Runner};
use crate::support::names::pairs;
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

    pub(super) fn from_pairs<'a>(
        name: &str,
        pairs: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self> {
        let mut spec = Self::new(AgentKind::from_name(name)?);
        for (key, value) in pairs {
            spec.set(key, value)?;
        }
        Ok(spec)
    }

    /// Sets an argument, one of the champion's tactics, or one weight of `better`.
    fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let is_among = |features: &[Feature]| features.iter().any(|feature| feature.name == name);
        let number = || value.parse().unwrap_or(f64::NAN);
        if self.kind == AgentKind::Champion && is_among(&TACTICS) {
            set_weight(&TACTICS, &mut self.tactics.0, name, number())
        } else if self.takes_weights() && is_among(&FEATURES) {
            self.evaluation = EvalFn::Better;
            set_weight(&FEATURES, &mut self.weights.0, name, number())
        } else {
            Argument::find(name, self.kind.settings(), self.kind.name())?.read(self, value)
        }
    }

    pub(crate) fn takes_weights(&self) -> bool {
        self.kind.settings().contains(&Argument::Weights)
    }

    /// The settings that differ from the defaults, in the form that [`Self::parse`] reads.
    pub fn arguments(&self) -> String {
        let mut pairs: Vec<String> =
            self.kind.settings().iter().filter_map(|argument| argument.write(self)).collect();
        if self.kind == AgentKind::Champion {
            pairs.extend(changed(&TACTICS, &self.tactics.0));
        } else if self.takes_weights() && self.evaluation == EvalFn::Better {
            pairs.extend(changed(&FEATURES, &self.weights.0));
        }
        pairs.join(",")
    }
}

/// `name=weight` for each weight that is not its feature's default.
fn changed(features: &[Feature], weights: &[f64]) -> impl Iterator<Item = String> {
    let changed =
        features.iter().zip(weights).filter(|(feature, weight)| feature.default != **weight);
    changed.map(|(feature, weight)| format!("{}={weight}", feature.name))
}

impl fmt::Display for AgentSpec {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        describe(out, self.program.as_ref(), self.kind.name(), &self.arguments())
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pacman::GhostSpec;

    #[test]
    fn every_argument_is_written_as_it_was_read() {
        for (name, arguments) in [
            (
                "AlphaBeta",
                "depth=3,evalFn=better,tuned=true,nodes=9,time=7,pruneTies=true,danger=-5",
            ),
            ("Mcts", "evalFn=score,ghostModel=DirectionalGhost"),
            ("Search", "fn=astar,prob=food,heuristic=tour"),
            ("Champion", "nodes=500,dread=900"),
            ("Reflex", ""),
        ] {
            assert_eq!(AgentSpec::parse(name, arguments).unwrap().arguments(), arguments);
        }
        for arguments in ["", "depth=3", "time=5", "depth=2,time=5"] {
            assert_eq!(GhostSpec::parse("Minimax", arguments).unwrap().arguments(), arguments);
        }
    }

    #[test]
    fn a_player_takes_only_the_arguments_that_it_lists() {
        for &(name, kind) in AgentKind::NAMES {
            let takes_nodes = AgentSpec::parse(name, "NODES=5").is_ok();
            assert_eq!(takes_nodes, kind.arguments().contains(&"nodes"), "{name}");
        }
        assert!(GhostSpec::parse("Minimax", "nodes=5").is_err());
        assert!(GhostSpec::parse("Random", "depth=2").is_err());
    }
}
