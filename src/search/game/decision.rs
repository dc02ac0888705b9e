//! What a game search answers.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Deserializer, Serialize};

use crate::support::text;

/// Values this close are a tie.
pub const TIE: f64 = 1e-9;

/// The range of values that can still change the decision above a node.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Window {
    /// What the maximiser is already sure of.
    pub alpha: f64,
    /// What the minimiser is already sure of.
    pub beta: f64,
}

impl Window {
    /// Nothing is known yet.
    pub const FULL: Self = Self { alpha: f64::NEG_INFINITY, beta: f64::INFINITY };
}

/// What a node does with its children's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// Takes the largest.
    Max,
    /// Takes the smallest.
    Min,
    /// Takes the average, weighted by probability.
    Chance,
    /// Has none: the game is over or the depth is used up.
    Leaf,
}

impl Role {
    /// Whether a node in this role would switch from `best` to `value`.
    #[inline]
    pub fn prefers(self, value: f64, best: f64) -> bool {
        if self == Self::Min { value < best - TIE } else { value > best + TIE }
    }
}

/// How a reported value relates to the true one. Pruning leaves only a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Bound {
    Exact,
    AtMost,
    AtLeast,
}

impl Bound {
    /// What is known of a value found within `window`, if the search stops on equality.
    pub(super) fn of(value: f64, window: Window) -> Self {
        if value <= window.alpha {
            Self::AtMost
        } else if value >= window.beta {
            Self::AtLeast
        } else {
            Self::Exact
        }
    }

    /// The value as text, with `≤` or `≥` before a bound.
    pub fn show(self, value: f64) -> String {
        self.mark(text::number(value))
    }

    /// The same for a value that is written already.
    pub(crate) fn mark(self, value: String) -> String {
        let sign = match self {
            Self::Exact => "",
            Self::AtMost => "≤ ",
            Self::AtLeast => "≥ ",
        };
        format!("{sign}{value}")
    }
}

/// How the game goes on after a move, if everyone plays as the search assumes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outlook<A> {
    /// The expected moves of all agents, this move first. Chance takes a likeliest branch.
    pub line: Vec<A>,
    /// The probability that agent 0 wins within the horizon.
    pub win: f64,
    /// The probability that agent 0 loses within the horizon.
    pub loss: f64,
}

/// One move at the root, and what the search made of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice<A> {
    /// The move.
    pub action: A,
    /// Its value for agent 0.
    pub value: f64,
    /// Whether that value is exact.
    pub bound: Bound,
    /// Present when the search was asked to explain itself.
    pub outlook: Option<Outlook<A>>,
}

impl<A> Choice<A> {
    /// A move with an exact value and no outlook.
    pub fn exact(action: A, value: f64) -> Self {
        Self { action, value, bound: Bound::Exact, outlook: None }
    }
}

/// The answer of a game search.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision<A> {
    /// The first move with the best value, or `None` when the root is a leaf.
    pub action: Option<A>,
    /// The root's value for agent 0.
    pub value: f64,
    /// The root's moves that were searched.
    pub choices: Vec<Choice<A>>,
    /// The expected moves of all agents, when the search was asked to explain itself.
    pub line: Vec<A>,
    /// How many successor states were made. The root is not one.
    pub generated: u64,
    /// How many single moves ahead the search looked.
    pub plies: u32,
}

impl<A: Copy + PartialEq> Decision<A> {
    /// Picks the first of the choices that `role` likes best.
    pub fn among(role: Role, choices: Vec<Choice<A>>, generated: u64, plies: u32) -> Self {
        let best = choices.iter().reduce(|best, choice| {
            if role.prefers(choice.value, best.value) { choice } else { best }
        });
        let action = best.map(|best| best.action);
        let value = best.map_or(0.0, |best| best.value);
        Self { action, value, choices, line: Vec::new(), generated, plies }
    }

    /// The choice that was made.
    pub fn chosen(&self) -> Option<&Choice<A>> {
        self.choices.iter().find(|choice| Some(choice.action) == self.action)
    }

    /// Whether every choice has its value, and none a mere bound.
    pub(crate) fn is_exact(&self) -> bool {
        self.choices.iter().all(|choice| choice.bound == Bound::Exact)
    }

    /// Whether a choice is known to be as good as the one that was made.
    pub fn is_best(&self, choice: &Choice<A>) -> bool {
        choice.bound == Bound::Exact && (choice.value - self.value).abs() <= TIE
    }

    /// The choices that are as good as the one that was made, itself included.
    pub fn best(&self) -> impl Iterator<Item = &Choice<A>> {
        self.choices.iter().filter(|choice| self.is_best(choice))
    }

    /// The choice closest in value among those not known to be best.
    pub fn runner_up(&self) -> Option<&Choice<A>> {
        let gap = |choice: &Choice<A>| (choice.value - self.value).abs();
        self.choices
            .iter()
            .filter(|choice| !self.is_best(choice))
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }
}

/// Written as an alias, or serde would try to borrow it from its input.
type Name = &'static str;

/// Reads a term's name. There are few, so each is kept once for the rest of the run.
fn intern<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Name, D::Error> {
    static NAMES: Mutex<BTreeSet<Name>> = Mutex::new(BTreeSet::new());
    let name = String::deserialize(deserializer)?;
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    let known = names.get(name.as_str()).copied().unwrap_or_else(|| name.leak());
    names.insert(known);
    Ok(known)
}

/// One named part of an evaluation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Term {
    /// What it measures.
    #[serde(deserialize_with = "intern")]
    pub name: Name,
    /// The measurement.
    pub amount: f64,
    /// Points per unit of the measurement.
    pub weight: f64,
}

impl Term {
    /// What the term adds to the evaluation.
    pub fn points(&self) -> f64 {
        self.amount * self.weight
    }
}
