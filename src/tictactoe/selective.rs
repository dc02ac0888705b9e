//! A search of only the most promising moves. It sees about twice as far as the full one, and proves nothing.

use super::{Board, LineGuide, Square};
use crate::search::{Candidate, Decision, Guide, Limits, Tuned};

/// How many moves are tried in each position.
const WIDTH: usize = 9;
/// A win that it finds is only an estimate, which must stay below 1.
const MOST_ESTIMATE: f64 = 0.99;

#[derive(Clone)]
struct SelectiveGuide;

impl Guide<Board> for SelectiveGuide {
    #[inline]
    fn evaluate(&mut self, board: &Board) -> f64 {
        board.evaluate()
    }

    #[inline]
    fn key(&self, board: &Board, plies: u32) -> Option<u64> {
        LineGuide.key(board, plies)
    }

    #[inline]
    fn candidates(&mut self, board: &Board, plies: u32, moves: &mut Vec<Candidate<Square>>) {
        let first = moves.len();
        LineGuide.candidates(board, plies, moves);
        moves.truncate(first + WIDTH);
    }

    fn is_decisive(&self, value: f64) -> bool {
        LineGuide.is_decisive(value)
    }
}

/// `search` with few moves in each position. `None` if it is stopped before it has a move.
pub(super) fn decide(search: Tuned, board: &Board, limits: &Limits) -> Option<Decision<Square>> {
    let search = Tuned { every_choice: false, ..search };
    let decision = search.decide(board, &mut SelectiveGuide, limits).ok()?;
    Some(Decision { value: decision.value.clamp(-MOST_ESTIMATE, MOST_ESTIMATE), ..decision })
}
