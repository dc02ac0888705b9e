//! The evaluation, and what the tuned search may skip without changing a value.

use super::{Board, Mark, Square};
use crate::search::{Candidate, Guide, Term, Window};
use crate::seed::mix;

/// The open lines of the player to move count this many times as much.
const TEMPO_BONUS: f64 = 1.5;

impl Board {
    /// The worth for X. A win is 1 plus the empty squares, so a faster one is worth more; a loss is
    /// the negative; a draw is 0. A game in progress gets an estimate strictly between -1 and 1.
    #[inline]
    pub fn evaluate(&self) -> f64 {
        if self.terminal() {
            return f64::from(self.utility()) * (1 + self.empty_squares()) as f64;
        }
        let lead: f64 = self.terms().iter().map(Term::points).sum();
        lead / (lead.abs() + (1u64 << (2 * self.in_a_row())) as f64)
    }

    /// The parts of the estimate, before it is scaled to between -1 and 1. A line that is open to a
    /// player and holds n of their marks counts 4^n - 1.
    #[inline]
    pub fn terms(&self) -> [Term; 2] {
        [("open_lines_of_x", Mark::X, 1.0), ("open_lines_of_o", Mark::O, -1.0)].map(
            |(name, mark, sign)| Term {
                name,
                amount: self.open_lines[mark as usize].score as f64,
                weight: if self.player() == mark { sign * TEMPO_BONUS } else { sign },
            },
        )
    }

    /// A square where `mark` would complete a line.
    pub(super) fn winning_square(&self, mark: Mark) -> Option<Square> {
        if self.open_lines[mark as usize].threats == 0 {
            return None;
        }
        let is_threat = |counts: &[u8; 2]| {
            counts[mark.other() as usize] == 0
                && usize::from(counts[mark as usize]) + 1 == self.in_a_row()
        };
        let line = &self.shape.lines[self.counts.iter().position(is_threat)?];
        line.iter().copied().find(|&square| self.empty.contains(square))
    }

    /// How much of both players' potential runs through a square. At 0 it can never matter.
    #[inline]
    fn potential_through(&self, square: Square) -> u32 {
        let share = |&line: &u16| {
            let [crosses, noughts] = self.counts[usize::from(line)];
            (u32::from(noughts == 0) << crosses) + (u32::from(crosses == 0) << noughts)
        };
        self.shape.lines_through[square.index()].iter().map(share).sum()
    }

    /// The moves that the tuned search would try, in its order.
    pub(super) fn promising_moves(&self) -> impl Iterator<Item = Square> + use<> {
        let mut moves = Vec::new();
        LineGuide.candidates(self, u32::MAX, &mut moves);
        moves.into_iter().map(|(square, _)| square)
    }

    /// Erdős and Selfridge: below this potential, the opponent can block every line.
    #[inline]
    fn cannot_win(&self, mark: Mark) -> bool {
        self.open_lines[mark as usize].potential << u32::from(self.player() == mark)
            < 1 << self.in_a_row()
    }
}

/// Symmetry, forced moves, dead squares and the Erdős–Selfridge bound.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LineGuide;

impl Guide<Board> for LineGuide {
    #[inline]
    fn evaluate(&mut self, board: &Board) -> f64 {
        board.evaluate()
    }

    #[inline]
    fn key(&self, board: &Board, _: u32) -> Option<u64> {
        board.keys.iter().min().map(|&key| mix(key))
    }

    #[inline]
    fn candidates(&mut self, board: &Board, plies: u32, moves: &mut Vec<Candidate<Square>>) {
        let block = || board.winning_square(board.player().other()).filter(|_| plies >= 2);
        if let Some(forced) = board.winning_square(board.player()).or_else(block) {
            return moves.push((forced, 1.0));
        }
        let (columns, rows) = board.size();
        let off_centre = |square: Square| {
            (2 * square.row() + 1).abs_diff(rows) + (2 * square.column() + 1).abs_diff(columns)
        };
        // There are no chance nodes, so the probability field holds the sort key.
        let first = moves.len();
        moves.extend(
            board.actions().map(|square| (square, f64::from(board.potential_through(square)))),
        );
        moves[first..].sort_unstable_by_key(|&(square, potential)| {
            (!(potential as u32), off_centre(square), square)
        });
        if plies as usize >= board.empty_squares() {
            let live = moves[first..].partition_point(|&(_, potential)| potential > 0.0);
            moves.truncate(first + live.max(1));
        }
    }

    #[inline]
    fn range(&self, board: &Board, plies: u32) -> Window {
        let mover = board.player();
        let empty = board.empty_squares() as f64;
        let to_end = plies as usize >= board.empty_squares();
        let best_for = |mark: Mark, soonest: f64| {
            if to_end && board.cannot_win(mark) { 0.0 } else { (1.0 + empty - soonest).max(1.0) }
        };
        let (least, most) = match board.open_lines[mover as usize].threats {
            0 => (-best_for(mover.other(), 2.0), best_for(mover, 3.0)),
            _ => (empty, empty),
        };
        if mover == Mark::X {
            Window { alpha: least, beta: most }
        } else {
            Window { alpha: -most, beta: -least }
        }
    }

    #[inline]
    fn plies_to_end(&self, board: &Board) -> Option<u32> {
        Some(board.empty_squares() as u32)
    }

    fn is_decisive(&self, value: f64) -> bool {
        value.abs() >= 1.0
    }
}
