//! Reviewing a game of Pacman, and giving hints by the same standard.

mod cause;
mod fatal;
mod judge;
mod surroundings;
mod survival;
mod wording;

use std::ops::Range;

#[cfg(any(feature = "gui", target_family = "wasm"))]
pub(crate) use judge::Hint;
pub(crate) use judge::Judge;

use super::{Replay, State};
use crate::Result;
use crate::grid::Direction;
use crate::review::{Review, Reviewable};
use crate::search::Limits;

impl Replay {
    /// The position after so many rounds.
    fn position(&self, rounds: usize) -> Result<State> {
        let mut state = self.setup.start();
        state.play_all(self.rounds().take(rounds).flatten().copied())?;
        Ok(state)
    }
}

impl Reviewable for Replay {
    type Action = Direction;
    /// Each part plans its route afresh, which takes as long as judging several moves.
    const MOVES_PER_PART: usize = 32;

    fn length(&self) -> usize {
        self.rounds().len()
    }

    fn judge(&self, moves: Range<usize>, limits: &Limits) -> Result<Review<Direction>> {
        let mut state = self.position(moves.start)?;
        let mut judge = Judge::new(&state, &self.setup.ghosts);
        let mut review = Review::default();
        for (number, round) in moves.clone().zip(self.rounds().skip(moves.start)) {
            let before = state.clone();
            state.play_all(round.iter().copied())?;
            review.moves.push(judge.judge(number, before, round, limits)?);
        }
        judge.caveats().for_each(|caveat| review.note(caveat));
        Ok(review)
    }

    fn judge_ending(&self, limits: &Limits) -> Result<Review<Direction>> {
        fatal::find(self, limits)
    }
}
