//! A set of squares that needs no allocation.

use super::Square;

/// A set of squares. It iterates row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Squares {
    words: [u64; 4],
    pub(super) len: usize,
}

impl Squares {
    /// Whether the square is in the set.
    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.words[square.index() / 64] >> (square.index() % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn toggle(&mut self, square: Square) {
        self.len = if self.contains(square) { self.len - 1 } else { self.len + 1 };
        self.words[square.index() / 64] ^= 1 << (square.index() % 64);
    }
}

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let word = self.words.iter().position(|&word| word != 0)?;
        let square = Square(word as u8 * 64 + self.words[word].trailing_zeros() as u8);
        self.words[word] &= self.words[word] - 1;
        self.len -= 1;
        Some(square)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len, Some(self.len))
    }
}

impl ExactSizeIterator for Squares {}
