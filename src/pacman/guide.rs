//! What the tuned search may skip in Pacman without changing a value.

use super::{Actor, Evaluator, GhostModel, State};
use crate::grid::Direction;
use crate::search::{Candidate, Evaluation, Game, Guide, OpponentModel};
use crate::seed::mix;

/// Merges transpositions and, under the `score` evaluation, ignores ghosts too far away to matter.
#[derive(Clone)]
pub(crate) struct ExactGuide {
    /// Values the leaves.
    pub evaluator: Evaluator,
    /// How ghosts move, or `None` if they minimise.
    pub model: Option<GhostModel>,
}

impl ExactGuide {
    /// Whether a ghost cannot touch Pacman even if both spend all their moves closing in.
    #[inline]
    pub(super) fn is_irrelevant(&self, state: &State, ghost: Actor, plies: u32) -> bool {
        let moves_each = plies.div_ceil(state.agents());
        self.evaluator.is_score() && ghost.at.halves_to(state.pacman().at) > 4 * moves_each + 1
    }
}

/// A hash of a position at Pacman's turn, leaving out the ghosts whose numbers `ignores` picks.
#[inline]
pub(super) fn position_key(state: &State, ignores: impl Fn(usize) -> bool) -> u64 {
    let pacman = mix((state.pacman_index() as u64) << 32 | u64::from(state.score() as u32))
        ^ mix(state.eaten_key());
    let bits =
        |(number, ghost): (usize, &Actor)| if ignores(number) { u64::MAX } else { ghost.bits() };
    state.ghosts().iter().enumerate().map(bits).fold(pacman, |key, bits| mix(key ^ bits))
}

/// Appends every legal move with its probability under `model`.
#[inline]
pub(super) fn all_moves(state: &State, model: GhostModel, moves: &mut Vec<Candidate<Direction>>) {
    let actions = state.actions();
    let choices = actions.len();
    let probability =
        |action| if state.turn() == 0 { 1.0 } else { model.probability(state, action, choices) };
    moves.extend(actions.map(|action| (action, probability(action))));
}

/// The same, but a ghost whose number `ignores` picks makes only its first move.
#[inline]
pub(super) fn relevant_moves(
    state: &State,
    model: GhostModel,
    ignores: impl FnOnce(usize) -> bool,
    moves: &mut Vec<Candidate<Direction>>,
) {
    let mut actions = state.actions();
    if actions.len() > 1 && state.turn().checked_sub(1).is_some_and(ignores) {
        moves.extend(actions.next().map(|action| (action, 1.0)));
    } else {
        all_moves(state, model, moves);
    }
}

impl Guide<State> for ExactGuide {
    #[inline]
    fn evaluate(&mut self, state: &State) -> f64 {
        self.evaluator.evaluate(state)
    }

    #[inline]
    fn opponents_are_random(&self) -> bool {
        self.model.is_some()
    }

    #[inline]
    fn key(&self, state: &State, plies: u32) -> Option<u64> {
        (state.turn() == 0).then(|| {
            position_key(state, |ghost| self.is_irrelevant(state, state.ghosts()[ghost], plies))
        })
    }

    #[inline]
    fn candidates(&mut self, state: &State, plies: u32, moves: &mut Vec<Candidate<Direction>>) {
        let ignores = |ghost: usize| self.is_irrelevant(state, state.ghosts()[ghost], plies);
        relevant_moves(state, self.model.unwrap_or_default(), ignores, moves);
    }
}
