//! Upper bounds for expectimax, from games that are far smaller than the real one.
//!
//! A value is a sum: one part for the board, and one for each ghost. Pacman cannot do better than if he
//! could choose his moves for each part separately, and no ghost could kill him.

mod alone;
mod one_ghost;

use alone::Alone;
use one_ghost::OneGhost;

use super::guide::{position_key, relevant_moves};
use super::{ExactGuide, State};
use crate::grid::Direction;
use crate::search::{Candidate, Game, Guide};

/// One bound may add this many positions to the smaller games, so that the search can still stop in
/// time. If they are too few there is no bound, and the next one goes on from what was finished.
const ALLOWANCE: u32 = 256;
/// Each smaller game starts afresh when it remembers this many positions.
const MOST_REMEMBERED: usize = 900_000;

/// The exact guide with upper bounds. It also ignores a ghost that cannot reach Pacman by its own rules.
#[derive(Clone)]
pub(crate) struct BoundedGuide {
    exact: ExactGuide,
    alone: Alone,
    one_ghost: OneGhost,
}

impl BoundedGuide {
    /// Runs one search with bounds. `None` where they do not hold: for ghosts that minimise, and for
    /// weights under which Pacman might want to lose points or to meet a ghost.
    pub fn with<T>(
        exact: &mut ExactGuide,
        root: &State,
        search: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        let [score, danger, scared_in_reach] = exact.evaluator.score_and_ghost_weights();
        if score < 0.0 || danger > 0.0 || scared_in_reach < 0.0 {
            return None;
        }
        let one_ghost = OneGhost::new(root, exact.model?, &exact.evaluator)?;
        let alone = Alone::new(root, &exact.evaluator);
        let spare = ExactGuide { evaluator: super::Evaluator::new(None), model: None };
        let mut guide = Self { exact: std::mem::replace(exact, spare), alone, one_ghost };
        let result = search(&mut guide);
        *exact = guide.exact;
        Some(result)
    }

    fn is_irrelevant(&self, state: &State, ghost: usize, plies: u32) -> bool {
        self.exact.is_irrelevant(state, state.ghosts()[ghost], plies)
            || self.one_ghost.never_matters(state, ghost, plies)
    }

    fn bound(&mut self, state: &mut State, plies: u32, allowance: &mut u32) -> Option<f64> {
        let evaluator = &mut self.exact.evaluator;
        let mut most = self.alone.best(state, moves_of(0, state, plies), evaluator, allowance)?;
        for ghost in 0..state.ghosts().len() {
            if !self.exact.is_irrelevant(state, state.ghosts()[ghost], plies) {
                let evaluator = &mut self.exact.evaluator;
                most += self.one_ghost.best(state, ghost, plies, evaluator, allowance)?;
            }
        }
        Some(most)
    }
}

/// How many of the next `plies` are this agent's.
#[inline]
fn moves_of(agent: usize, state: &State, plies: u32) -> u32 {
    let (agent, turn, agents) = (agent as u32, state.turn() as u32, state.agents());
    let wait = if agent >= turn { agent - turn } else { agent + agents - turn };
    plies.saturating_sub(wait).div_ceil(agents)
}

impl Guide<State> for BoundedGuide {
    #[inline]
    fn evaluate(&mut self, state: &State) -> f64 {
        self.exact.evaluate(state)
    }

    fn opponents_are_random(&self) -> bool {
        true
    }

    #[inline]
    fn key(&self, state: &State, plies: u32) -> Option<u64> {
        (state.turn() == 0)
            .then(|| position_key(state, |ghost| self.is_irrelevant(state, ghost, plies)))
    }

    #[inline]
    fn candidates(&mut self, state: &State, plies: u32, moves: &mut Vec<Candidate<Direction>>) {
        let ignores = |ghost| self.is_irrelevant(state, ghost, plies);
        relevant_moves(state, self.exact.model.unwrap_or_default(), ignores, moves);
    }

    fn has_upper_bounds(&self) -> bool {
        true
    }

    fn upper_bound(&mut self, state: &mut State, plies: u32, nodes: &mut u64) -> f64 {
        let mut allowance = ALLOWANCE;
        let most = self.bound(state, plies, &mut allowance);
        *nodes += u64::from(ALLOWANCE - allowance);
        most.unwrap_or(f64::INFINITY)
    }
}
