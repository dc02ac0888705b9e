//! What follows from a board's size: its winning lines and its symmetries.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::seed::mix;
use crate::support::error::error;

/// The most squares along a side.
pub const MAX_SIDE: usize = 15;
/// Squares are numbered as if every board were this wide.
pub(super) const STRIDE: usize = 16;

/// A square, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Square(pub(crate) u8);

impl Square {
    /// The square in `row` and `column`. One beyond the largest board lies on none.
    pub fn new(row: usize, column: usize) -> Self {
        Self((row.min(MAX_SIDE) * STRIDE + column.min(MAX_SIDE)) as u8)
    }

    /// Its row.
    pub fn row(self) -> usize {
        self.index() / STRIDE
    }

    /// Its column.
    pub fn column(self) -> usize {
        self.index() % STRIDE
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "({}, {})", self.row(), self.column())
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub columns: usize,
    pub rows: usize,
    pub in_a_row: usize,
    /// Every run of squares that wins.
    pub lines: Vec<Vec<Square>>,
    /// Per square, the lines through it.
    pub lines_through: Vec<Vec<u16>>,
    /// Per square and mark, a Zobrist key for its image under each symmetry.
    pub keys: Vec<[[u64; 8]; 2]>,
}

impl Shape {
    pub fn new(columns: usize, rows: usize, in_a_row: usize) -> Result<Self> {
        if ![columns, rows].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(error!(
                "a board is from 1x1 to {MAX_SIDE}x{MAX_SIDE}, not {columns}x{rows}"
            ));
        }
        if !(1..=columns.max(rows)).contains(&in_a_row) {
            return Err(error!(
                "on a {columns}x{rows} board a row is 1 to {} long, not {in_a_row}",
                columns.max(rows)
            ));
        }
        let mut shape = Self {
            columns,
            rows,
            in_a_row,
            lines: Vec::new(),
            lines_through: vec![Vec::new(); 256],
            keys: vec![[[0; 8]; 2]; 256],
        };
        for square in shape.squares() {
            for (down, across) in [(0, 1), (1, 0), (1, 1), (1, -1)]
                .into_iter()
                .take(if in_a_row == 1 { 1 } else { 4 })
            {
                let nth = |step: usize| {
                    let row = square.row() + step * down;
                    let column = square.column().checked_add_signed(step as isize * across)?;
                    (row < rows && column < columns).then(|| Square::new(row, column))
                };
                if let Some(line) = (0..in_a_row).map(nth).collect::<Option<Vec<Square>>>() {
                    line.iter().for_each(|member| {
                        shape.lines_through[member.index()].push(shape.lines.len() as u16)
                    });
                    shape.lines.push(line);
                }
            }
            shape.keys[square.index()] = [0, 1].map(|mark| {
                std::array::from_fn(|symmetry| {
                    mix(shape.image(square, symmetry).index() as u64 * 2 + mark)
                })
            });
        }
        Ok(shape)
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| Square::new(row, column)))
    }

    /// The three bits of `symmetry` flip the rows, flip the columns and, on a square board, swap them.
    pub fn image(&self, square: Square, symmetry: usize) -> Square {
        let row = if symmetry & 1 == 0 { square.row() } else { self.rows - 1 - square.row() };
        let column =
            if symmetry & 2 == 0 { square.column() } else { self.columns - 1 - square.column() };
        if symmetry & 4 != 0 && self.rows == self.columns {
            Square::new(column, row)
        } else {
            Square::new(row, column)
        }
    }
}
