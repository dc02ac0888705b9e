//! A board as text, such as `X.O/.X./...`.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Board, Mark, Square};
use crate::Result;
use crate::support::error::error;

impl Board {
    /// Reads rows of `X`, `O` and `.` between slashes, and refuses a board that no game leads to.
    /// In a board without dots, a space may stand for an empty square.
    pub fn parse(text: &str, in_a_row: usize) -> Result<Self> {
        Self::parse_sized(text, in_a_row, None)
    }

    /// The same, where the columns and rows that are expected settle what a space means, and
    /// where the rows end if there are no slashes.
    pub(crate) fn parse_sized(
        text: &str,
        in_a_row: usize,
        size: Option<(usize, usize)>,
    ) -> Result<Self> {
        let rows = rows_of(text, size)?;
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
                '.' | '-' | '_' | ' ' => {}
                other => {
                    return Err(error!(
                        "{other:?} is not a mark; use X, O (the letter) and . for an empty square"
                    ));
                }
            }
        }
        let crosses = board.crosses.len;
        let noughts = board.moves_made() - board.crosses.len;
        if crosses != noughts && crosses != noughts + 1 {
            return Err(error!(
                "impossible board: X has {crosses} marks and O has {noughts}, but X starts and they take turns"
            ));
        }
        board.player = if crosses == noughts { Mark::X } else { Mark::O };
        board.check_ending().map(|()| board)
    }

    fn check_ending(&self) -> Result<()> {
        let next = self.player;
        let last = self.player.other();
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

/// The squares of each row. Spaces are either empty squares or only there to separate the marks.
fn rows_of(text: &str, size: Option<(usize, usize)>) -> Result<Vec<Vec<char>>> {
    let split = |text: &str| -> Vec<Vec<char>> {
        let rows = text.trim_end_matches('/').split(['/', '\n']);
        rows.map(|row| row.trim_end_matches('\r').chars().collect()).collect()
    };
    let pack = |mut rows: Vec<Vec<char>>| {
        rows.iter_mut().for_each(|row| row.retain(|symbol| !symbol.is_whitespace()));
        rows
    };
    let expected @ (columns, rows) = size.unwrap_or((3, 3));
    let squares =
        if text.contains(['.', '-', '_']) { pack(split(text.trim())) } else { split(text) };
    if size.is_some()
        && squares.len() == 1
        && Some(squares[0].len()) == columns.checked_mul(rows)
        && columns > 0
    {
        return Ok(squares[0].chunks(columns).map(<[char]>::to_vec).collect());
    } else if text.contains(['.', '-', '_']) {
        return Ok(squares);
    }
    // Spaces at the end of a row are easily lost.
    let typed = || text.split('/').map(|row| row.chars().count());
    if text.contains(' ') && typed().count() == rows && typed().max() == Some(columns) {
        return Ok(text
            .split('/')
            .map(|row| format!("{row:columns$}").chars().collect())
            .collect());
    }
    let spaced = split(text.trim_matches(['\r', '\n']));
    let packed = pack(spaced.clone());
    let size_of = |rows: &[Vec<char>]| {
        rows.iter().all(|row| row.len() == rows[0].len()).then_some((rows[0].len(), rows.len()))
    };
    match (size_of(&packed), size_of(&spaced)) {
        _ if packed == spaced => Ok(packed),
        (_, Some(size)) if size == expected => Ok(spaced),
        (Some(size), _) if size == expected => Ok(packed),
        (Some(one), Some(other)) => Err(error!(
            "this board is {}x{} if a space is an empty square, and else {}x{}; use . for an empty one, and no spaces",
            other.0, other.1, one.0, one.1
        )),
        (Some(_), None) => Ok(packed),
        (None, _) => Ok(spaced),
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

/// A board is serialised as its text and the length of a winning line. All else follows from those.
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.to_string(), self.in_a_row()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (text, in_a_row) = <(String, usize)>::deserialize(deserializer)?;
        Self::parse(&text, in_a_row).map_err(serde::de::Error::custom)
    }
}
