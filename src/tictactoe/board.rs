//! The rules, and the running totals that make a position quick to judge.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use super::shape::Shape;
use super::{Square, Squares};
use crate::Result;
use crate::search::{Game, Outcome};
use crate::support::error::error;

/// A player. X moves first and maximises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[allow(missing_docs)]
pub enum Mark {
    X,
    O,
}

impl Mark {
    /// The opponent.
    pub fn other(self) -> Self {
        if self == Self::X { Self::O } else { Self::X }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, out)
    }
}

/// Sums over the lines that are still open to one player, each holding `n` of their marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OpenLines {
    /// The sum of 2^n, for the Erdős–Selfridge test.
    pub(super) potential: i64,
    /// The sum of 4^n - 1, for the evaluation.
    pub(super) score: i64,
    /// How many lack one mark.
    pub(super) threats: i32,
}

impl OpenLines {
    #[inline]
    fn count(&mut self, marks: u8, in_a_row: usize, sign: i64) {
        self.potential += sign << marks;
        self.score += (sign << (2 * marks)) - sign;
        self.threats += sign as i32 * i32::from(usize::from(marks) + 1 == in_a_row);
    }
}

/// A position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(super) shape: Arc<Shape>,
    pub(super) empty: Squares,
    pub(super) crosses: Squares,
    /// Per line, how many marks X and O have in it.
    pub(super) counts: Vec<[u8; 2]>,
    pub(super) open_lines: [OpenLines; 2],
    /// The position's hash under each symmetry.
    pub(super) keys: [u64; 8],
    pub(super) player: Mark,
    winner: Option<Mark>,
}

impl Default for Board {
    fn default() -> Self {
        Self::new(3, 3, 3).expect("3x3 is a valid board")
    }
}

impl Board {
    /// An empty board, where `in_a_row` marks win.
    pub fn new(columns: usize, rows: usize, in_a_row: usize) -> Result<Self> {
        let shape = Arc::new(Shape::new(columns, rows, in_a_row)?);
        let mut empty = Squares::default();
        let mut open = OpenLines::default();
        shape.squares().for_each(|square| empty.toggle(square));
        shape.lines.iter().for_each(|_| open.count(0, in_a_row, 1));
        let counts = vec![[0; 2]; shape.lines.len()];
        let crosses = Squares::default();
        Ok(Self {
            shape,
            empty,
            crosses,
            counts,
            open_lines: [open; 2],
            keys: [0; 8],
            player: Mark::X,
            winner: None,
        })
    }

    /// The number of columns and rows.
    pub fn size(&self) -> (usize, usize) {
        (self.shape.columns, self.shape.rows)
    }

    /// How many marks in a row win.
    pub fn in_a_row(&self) -> usize {
        self.shape.in_a_row
    }

    /// Every square, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        self.shape.squares()
    }

    /// The mark on a square.
    pub fn mark(&self, square: Square) -> Option<Mark> {
        let taken = square.row() < self.shape.rows
            && square.column() < self.shape.columns
            && !self.empty.contains(square);
        taken.then(|| if self.crosses.contains(square) { Mark::X } else { Mark::O })
    }

    /// How many marks are on the board.
    pub fn moves_made(&self) -> usize {
        self.shape.columns * self.shape.rows - self.empty.len
    }

    /// How many squares are empty.
    #[inline]
    pub fn empty_squares(&self) -> usize {
        self.empty.len
    }

    /// The lines that a player has completed.
    pub fn full_lines(&self, mark: Mark) -> impl Iterator<Item = &[Square]> {
        let lines = self.shape.lines.iter().zip(&self.counts);
        lines
            .filter(move |(line, counts)| usize::from(counts[mark as usize]) == line.len())
            .map(|(line, _)| line.as_slice())
    }

    /// Whose turn it is.
    #[inline]
    pub fn player(&self) -> Mark {
        self.player
    }

    /// The legal moves: none once the game is over.
    #[inline]
    pub fn actions(&self) -> Squares {
        if self.winner.is_some() { Squares::default() } else { self.empty }
    }

    /// The board after a move. This one is unchanged.
    pub fn result(&self, square: Square) -> Result<Self> {
        if !self.actions().contains(square) {
            let fault = if self.terminal() {
                "the game is over"
            } else if self.mark(square).is_some() {
                "it is taken"
            } else {
                "it is off the board"
            };
            return Err(error!("{square} is not a legal move: {fault}"));
        }
        Ok(self.after(square))
    }

    /// The same for a move that is known to be legal.
    pub(super) fn after(&self, square: Square) -> Self {
        let mut next = self.clone();
        next.apply(square);
        next
    }

    /// Every position that play can reach from this one, those with fewer marks first.
    pub fn reachable(&self) -> Vec<Self> {
        let mut boards = vec![self.clone()];
        let mut seen = BTreeSet::new();
        let mut next = 0;
        while let Some(board) = boards.get(next).cloned() {
            let children = board.actions().filter_map(|square| board.result(square).ok());
            boards.extend(children.filter(|child| seen.insert(child.to_string())));
            next += 1;
        }
        boards
    }

    /// Who has won, if anyone.
    #[inline]
    pub fn winner(&self) -> Option<Mark> {
        self.winner
    }

    /// Whether the game is over.
    #[inline]
    pub fn terminal(&self) -> bool {
        self.winner.is_some() || self.empty.len == 0
    }

    /// 1 if X has won, -1 if O has, else 0.
    #[inline]
    pub fn utility(&self) -> i32 {
        self.winner.map_or(0, |winner| if winner == Mark::X { 1 } else { -1 })
    }

    #[inline]
    fn toggle(&mut self, square: Square, mark: Mark) {
        self.empty.toggle(square);
        if mark == Mark::X {
            self.crosses.toggle(square);
        }
        self.keys
            .iter_mut()
            .zip(self.shape.keys[square.index()][mark as usize])
            .for_each(|(key, part)| *key ^= part);
    }

    #[inline]
    pub(super) fn place(&mut self, square: Square, mark: Mark) {
        self.toggle(square, mark);
        let mover = mark as usize;
        let rival = mark.other() as usize;
        let in_a_row = self.shape.in_a_row;
        for &line in &self.shape.lines_through[square.index()] {
            let counts = &mut self.counts[usize::from(line)];
            let own = counts[mover];
            let theirs = counts[rival];
            counts[mover] += 1;
            if own == 0 {
                self.open_lines[rival].count(theirs, in_a_row, -1);
            }
            if theirs == 0 {
                self.open_lines[mover].count(own, in_a_row, -1);
                self.open_lines[mover].count(own + 1, in_a_row, 1);
                if usize::from(own) + 1 == in_a_row {
                    self.winner = Some(mark);
                }
            }
        }
    }
}

impl Game for Board {
    type Action = Square;
    type Actions = Squares;
    type Undo = (Square, [OpenLines; 2]);

    #[inline]
    fn turn(&self) -> usize {
        self.player as usize
    }

    #[inline]
    fn actions(&self) -> Squares {
        Self::actions(self)
    }

    #[inline]
    fn apply(&mut self, square: Square) -> Self::Undo {
        let before = self.open_lines;
        self.place(square, self.player);
        self.player = self.player.other();
        (square, before)
    }

    #[inline]
    fn undo(&mut self, (square, open_lines): Self::Undo) {
        self.player = self.player.other();
        self.winner = None;
        self.open_lines = open_lines;
        self.toggle(square, self.player);
        for &line in &self.shape.lines_through[square.index()] {
            self.counts[usize::from(line)][self.player as usize] -= 1;
        }
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        match self.winner {
            Some(Mark::X) => Some(Outcome::Win),
            Some(Mark::O) => Some(Outcome::Loss),
            None => (self.empty.len == 0).then_some(Outcome::Draw),
        }
    }
}
