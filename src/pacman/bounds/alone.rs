//! The most that Pacman can make of the board, with no ghost in his way.

use rustc_hash::FxHashMap;

use super::MOST_REMEMBERED;
use crate::pacman::rules::{END_POINTS, FOOD_POINTS};
use crate::pacman::{Evaluator, State};
use crate::search::Game;
use crate::seed::mix;

#[derive(Clone)]
pub(super) struct Alone {
    has_ghosts: bool,
    score_weight: f64,
    /// The most that dying can add to the value. It is negative under any sensible weights.
    death: f64,
    /// By position and moves to go, the best value less that of the score so far.
    gains: FxHashMap<u64, f64>,
}

impl Alone {
    pub fn new(root: &State, evaluator: &Evaluator) -> Self {
        let [score_weight, _, scared_in_reach] = evaluator.score_and_ghost_weights();
        let ghosts = root.ghosts().len();
        let death = scared_in_reach * ghosts as f64 - score_weight * f64::from(END_POINTS);
        Self { has_ghosts: ghosts > 0, score_weight, death, gains: FxHashMap::default() }
    }

    /// The best value of the board after so many moves. `None` if the allowance runs out.
    #[inline]
    pub fn best(
        &mut self,
        state: &mut State,
        moves: u32,
        evaluator: &mut Evaluator,
        allowance: &mut u32,
    ) -> Option<f64> {
        if state.outcome().is_some() || (moves == 0 && evaluator.is_score()) {
            return Some(evaluator.board_value(state, self.has_ghosts));
        }
        let so_far = self.score_weight * f64::from(state.score());
        let key = mix((state.pacman_index() as u64) << 32 | u64::from(moves)) ^ state.eaten_key();
        if let Some(gain) = self.gains.get(&key) {
            return Some(so_far + gain);
        }
        *allowance = allowance.checked_sub(1)?;
        let best = state.without_ghosts(|state| self.search(state, moves, evaluator, allowance))?;
        if self.gains.len() >= MOST_REMEMBERED {
            self.gains.clear();
        }
        self.gains.insert(key, best - so_far);
        Some(best)
    }

    fn search(
        &mut self,
        state: &mut State,
        moves: u32,
        evaluator: &mut Evaluator,
        allowance: &mut u32,
    ) -> Option<f64> {
        let now = evaluator.board_value(state, self.has_ghosts);
        if moves == 0 {
            return Some(now + self.death.max(0.0));
        }
        let is_capped = evaluator.is_score() && state.food_left() > moves;
        let dot_at_every_move = now + f64::from(moves) * f64::from(FOOD_POINTS - 1);
        let mut best = now + self.death;
        for action in state.actions() {
            let undo = state.apply(action);
            let value = self.best(state, moves - 1, evaluator, allowance);
            state.undo(undo);
            best = best.max(value?);
            if is_capped && best >= dot_at_every_move {
                break;
            }
        }
        Some(best)
    }
}
