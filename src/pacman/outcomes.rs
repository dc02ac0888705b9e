//! Searches for nothing but survival or a win. A move's value says neither, since points can outweigh a death.

use super::{Evaluator, ExactGuide, GhostModel, State};
use crate::grid::Direction;
use crate::search::{Candidate, Choice, Game, Guide, Limits, Outcome, Tuned, Window};

/// What Pacman plays for. Reaching it is worth 1, and anything else 0.
#[derive(Clone, Copy)]
pub(super) enum Aim {
    Survive,
    Win,
}

#[derive(Clone)]
struct AimGuide {
    aim: Aim,
    /// Its pruning holds for any evaluation that a distant ghost cannot change.
    exact: ExactGuide,
}

impl Guide<State> for AimGuide {
    fn evaluate(&mut self, state: &State) -> f64 {
        f64::from(match self.aim {
            Aim::Survive => state.outcome() != Some(Outcome::Loss),
            Aim::Win => state.outcome() == Some(Outcome::Win),
        })
    }

    fn opponents_are_random(&self) -> bool {
        self.exact.opponents_are_random()
    }

    fn key(&self, state: &State, plies: u32) -> Option<u64> {
        self.exact.key(state, plies)
    }

    fn candidates(&mut self, state: &State, plies: u32, moves: &mut Vec<Candidate<Direction>>) {
        self.exact.candidates(state, plies, moves);
    }

    fn range(&self, state: &State, plies: u32) -> Window {
        let is_distant = |&ghost| self.exact.is_irrelevant(state, ghost, plies);
        match self.aim {
            Aim::Survive if state.ghosts().iter().all(is_distant) => {
                Window { alpha: 1.0, beta: 1.0 }
            }
            Aim::Win if state.food_left() > plies.div_ceil(state.agents()) => {
                Window { alpha: 0.0, beta: 0.0 }
            }
            _ => Window { alpha: 0.0, beta: 1.0 },
        }
    }
}

/// For each move, Pacman's best chance to reach `aim` within `rounds`. Without a `model` the ghosts
/// play perfectly, so it is 1 or 0. `None` if `limits` do not allow the whole search.
pub(super) fn chances(
    state: &State,
    aim: Aim,
    model: Option<GhostModel>,
    rounds: u32,
    limits: &Limits,
) -> Option<Vec<Choice<Direction>>> {
    let mut guide = AimGuide { aim, exact: ExactGuide { evaluator: Evaluator::new(None), model } };
    let plies = rounds * state.agents();
    every_value(state, &mut guide, Tuned { stride: plies, ..Tuned::new(plies) }, limits)
}

/// The exact value of each move, or `None` if `limits` do not allow the whole search.
pub(super) fn every_value(
    state: &State,
    guide: &mut (impl Guide<State> + Clone + Send),
    search: Tuned,
    limits: &Limits,
) -> Option<Vec<Choice<Direction>>> {
    let search = Tuned { every_choice: true, ..search };
    let decision = search.decide(state, guide, limits).ok()?;
    (decision.plies == search.plies).then_some(decision.choices)
}
