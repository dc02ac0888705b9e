//! The arguments that built-in agents take: each one's name, and how its value is read and written.

use std::path::Path;
use std::time::Duration;

use super::{AgentKind, AgentSpec, EvalFn};
use crate::pacman::Weights;
use crate::search::MAX_DEPTH;
use crate::support::error::{error, excerpt};
use crate::support::names;
use crate::{Named, Result};

/// A setting of an agent that `-a` can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Argument {
    Depth,
    EvalFn,
    Weights,
    Tuned,
    PruneTies,
    GhostModel,
    Nodes,
    Time,
    Strategy,
    Problem,
    Heuristic,
}

struct Definition {
    name: &'static str,
    read: fn(&mut AgentSpec, Value) -> Result<()>,
    /// `None` if the argument is not set.
    write: fn(&AgentSpec) -> Option<String>,
}

impl Argument {
    fn definition(self) -> Definition {
        match self {
            Self::Depth => Definition {
                name: "depth",
                read: |spec, value| value.depth().map(|depth| spec.depth = Some(depth)),
                write: |spec| spec.depth.map(|depth| depth.to_string()),
            },
            Self::EvalFn => Definition {
                name: "evalFn",
                read: read_evaluation,
                write: |spec| Some(spec.evaluation.name().to_owned()),
            },
            // The file's name is not kept. Its weights are written one by one.
            Self::Weights => Definition { name: "weights", read: read_weights, write: |_| None },
            Self::Tuned => Definition {
                name: "tuned",
                read: |spec, value| value.flag().map(|tuned| spec.tuned = tuned),
                write: |spec| Some(spec.tuned.to_string()),
            },
            Self::PruneTies => Definition {
                name: "pruneTies",
                read: |spec, value| value.flag().map(|prunes| spec.prune_ties = prunes),
                write: |spec| Some(spec.prune_ties.to_string()),
            },
            Self::GhostModel => Definition {
                name: "ghostModel",
                read: |spec, value| value.named().map(|model| spec.ghost_model = model),
                write: |spec| Some(spec.ghost_model.name().to_owned()),
            },
            Self::Nodes => Definition {
                name: "nodes",
                read: |spec, value| value.whole_number().map(|nodes| spec.nodes = Some(nodes)),
                write: |spec| spec.nodes.map(|nodes| nodes.to_string()),
            },
            Self::Time => Definition {
                name: "time",
                read: |spec, value| value.milliseconds().map(|time| spec.time = Some(time)),
                write: |spec| spec.time.map(|time| time.as_millis().to_string()),
            },
            Self::Strategy => Definition {
                name: "fn",
                read: |spec, value| value.named().map(|strategy| spec.strategy = strategy),
                write: |spec| Some(spec.strategy.name().to_owned()),
            },
            Self::Problem => Definition {
                name: "prob",
                read: |spec, value| value.named().map(|task| spec.task = task),
                write: |spec| Some(spec.task.name().to_owned()),
            },
            Self::Heuristic => Definition {
                name: "heuristic",
                read: |spec, value| value.named().map(|heuristic| spec.heuristic = heuristic),
                write: |spec| Some(spec.heuristic.name().to_owned()),
            },
        }
    }

    /// What `-a` calls it.
    pub fn name(self) -> &'static str {
        self.definition().name
    }

    /// The one of `known` that a user typed, regardless of case. `player` names whose they are.
    pub(super) fn find(typed: &str, known: &[Self], player: &str) -> Result<Self> {
        let found = known.iter().find(|argument| argument.name().eq_ignore_ascii_case(typed));
        found.copied().ok_or_else(|| {
            let names = known.iter().map(|argument| argument.name());
            names::unknown(&format!("{player} argument"), typed, names)
        })
    }

    /// Sets it in `spec` from what a user typed.
    pub(super) fn read(self, spec: &mut AgentSpec, text: &str) -> Result<()> {
        let Definition { name, read, .. } = self.definition();
        read(spec, Value { name, text })
    }

    /// `name=value`, unless `spec` has the default value.
    pub(super) fn write(self, spec: &AgentSpec) -> Option<String> {
        let Definition { name, write, .. } = self.definition();
        let default = write(&AgentSpec::new(spec.kind));
        let value = write(spec).filter(|value| Some(value) != default.as_ref())?;
        Some(format!("{name}={value}"))
    }
}

fn read_evaluation(spec: &mut AgentSpec, value: Value) -> Result<()> {
    let evaluation = value.named()?;
    if spec.kind == AgentKind::Greedy && evaluation != EvalFn::Score {
        return Err(error!(
            "GreedyAgent only takes the score; ReflexAgent is the same idea with better"
        ));
    }
    spec.evaluation = evaluation;
    Ok(())
}

fn read_weights(spec: &mut AgentSpec, value: Value) -> Result<()> {
    spec.weights = Weights::read(Path::new(value.text))?;
    spec.evaluation = EvalFn::Better;
    Ok(())
}

/// A value as typed, with its argument's name for error messages.
#[derive(Clone, Copy)]
struct Value<'a> {
    name: &'static str,
    text: &'a str,
}

impl Value<'_> {
    fn named<T: Named>(self) -> Result<T> {
        T::from_name(self.text)
    }

    fn whole_number(self) -> Result<u64> {
        let number = self.text.parse().ok().filter(|&number| number > 0);
        number.ok_or_else(|| self.must_be("a whole number from 1 up"))
    }

    fn depth(self) -> Result<u32> {
        let depth = self.whole_number()?;
        if depth > u64::from(MAX_DEPTH) {
            return Err(error!("depth {depth} is past the limit of {MAX_DEPTH}"));
        }
        Ok(depth as u32)
    }

    fn milliseconds(self) -> Result<Duration> {
        self.whole_number().map(Duration::from_millis)
    }

    fn flag(self) -> Result<bool> {
        match self.text.to_lowercase().as_str() {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err(self.must_be("true or false")),
        }
    }

    fn must_be(self, expected: &str) -> crate::Error {
        error!("{} must be {expected}, not \"{}\"", self.name, excerpt(self.text))
    }
}
