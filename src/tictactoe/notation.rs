//! A board as text, such as `X.O/.X./...`.

use std::fmt;

use super::Square;
use super::{Board, Mark};
use crate::Result;
use crate::error::error;

impl Board {
    /// Reads rows of `X`, `O` and `.` between slashes, and refuses a board that no game leads to.
    pub fn parse(text: &str, in_a_row: usize) -> Result<Self> {
        let cells =
            |row: &str| row.chars().filter(|symbol| !symbol.is_whitespace()).collect::<Vec<char>>();
        let rows: Vec<Vec<char>> =
            text.trim().trim_end_matches('/').split(['/', '\n']).map(cells).collect();
        let mut board = Self::new(rows[0].len(), rows.len(), in_a_row)?;
        if let Some(row) = rows.iter().position(|row| row.len() != rows[0].len()) {
            return Err(error!(
                "row {} has {} squares and the first has {}; use . for an empty one",
                row + 1,
                rows[row].len(),
                rows[0].len()
            ));
        }
        for square in board.squares() {
            match rows[square.row()][square.column()] {
                'X' | 'x' => board.place(square, Mark::X),
                'O' | 'o' => board.place(square, Mark::O),
                '.' | '-' | '_' => {}
                other => {
                    return Err(error!(
                        "{other:?} is not a mark; use X, O (the letter) and . for an empty square"
                    ));
                }
            }
        }
        let (crosses, noughts) = (board.crosses.len, board.moves_made() - board.crosses.len);
        if crosses != noughts && crosses != noughts + 1 {
            return Err(error!(
                "impossible board: X has {crosses} marks and O has {noughts}, but X starts and they take turns"
            ));
        }
        board.player = if crosses == noughts { Mark::X } else { Mark::O };
        board.check_ending().map(|()| board)
    }

    fn check_ending(&self) -> Result<()> {
        let (next, last) = (self.player, self.player.other());
        let won = |mark| self.full_lines(mark).next().is_some();
        let in_all = |square: Square| self.full_lines(last).all(|line| line.contains(&square));
        if won(next) && won(last) {
            Err(error!("impossible board: both X and O have {} in a row", self.in_a_row()))
        } else if won(next) {
            Err(error!("impossible board: {last} moved after {next} had won"))
        } else if !self.squares().any(in_all) {
            Err(error!(
                "impossible board: {last} has winning lines that no single move completes, so the game was over earlier"
            ))
        } else {
            Ok(())
        }
    }
}

impl fmt::Display for Board {
    /// The form that [`Board::parse`] reads.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for square in self.squares() {
            let separator = if square.column() == 0 && square.row() > 0 { "/" } else { "" };
            write!(
                out,
                "{separator}{}",
                self.mark(square).map_or(".".to_owned(), |mark| mark.to_string())
            )?;
        }
        Ok(())
    }
}
