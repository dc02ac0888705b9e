//! Finding a row by its id. An id is text, but most are digits, and those are kept as numbers.

use rustc_hash::FxHashMap;

/// Numbers up to this many times the number of rows are kept in the bit set.
const SPARSEST: usize = 128;

/// An id that has been read and not yet looked up.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) enum Id {
    Numeric(u32),
    // Boxed twice over so that the usual, numeric case stays small.
    #[allow(clippy::box_collection)]
    Other(Box<Vec<u8>>),
}

impl Id {
    #[inline]
    pub fn new(id: &[u8]) -> Self {
        // Spreadsheets and data frames often save whole numbers this way.
        let digits = Some(id.strip_suffix(b".0").unwrap_or(id)).filter(|digits| digits.len() <= 9);
        // Digits count from 1 to 10, so that `007` differs from `7`.
        let push = |number: u32, digit: &u8| {
            digit.is_ascii_digit().then(|| number * 10 + u32::from(digit - b'0') + 1)
        };
        let number = digits.and_then(|digits| digits.iter().try_fold(0, push));
        number.map_or_else(|| Self::Other(Box::new(id.to_vec())), Self::Numeric)
    }
}

/// 32 numbers: which of them are ids, and how many ids come before them.
#[derive(Clone, Copy, Debug, Default)]
struct Block {
    present: u32,
    before: u32,
}

/// A hash table of a million ids misses the cache at every step. A bit set with counts is smaller,
/// and is walked in order when the file is sorted, as CS50's are.
#[derive(Debug, Default)]
pub(super) struct Index {
    blocks: Vec<Block>,
    /// The rows of the ids in `blocks`, in the order of those ids.
    rows: Vec<u32>,
    others: FxHashMap<Id, u32>,
}

impl Index {
    /// One id per row. As in CS50's loader, a later row replaces an earlier one.
    pub fn new(ids: impl ExactSizeIterator<Item = Id>) -> Self {
        let (mut index, mut dense) = (Self::default(), Vec::with_capacity(ids.len()));
        let most_blocks = ids.len() * SPARSEST / 32;
        for (row, id) in (0..).zip(ids) {
            match id {
                Id::Numeric(number) if number as usize / 32 < most_blocks => {
                    let block = number as usize / 32;
                    index.blocks.resize(index.blocks.len().max(block + 1), Block::default());
                    index.blocks[block].present |= 1 << (number % 32);
                    dense.push((number, row));
                }
                other => drop(index.others.insert(other, row)),
            }
        }
        let mut count = 0;
        for block in &mut index.blocks {
            block.before = count;
            count += block.present.count_ones();
        }
        index.rows = vec![0; count as usize];
        for (number, row) in dense {
            index.rank(number).into_iter().for_each(|rank| index.rows[rank] = row);
        }
        index
    }

    #[inline]
    fn rank(&self, number: u32) -> Option<usize> {
        let (Block { present, before }, bit) =
            (self.blocks.get(number as usize / 32)?, 1 << (number % 32));
        (present & bit != 0).then(|| (before + (present & (bit - 1)).count_ones()) as usize)
    }

    #[inline]
    pub fn row(&self, id: &Id) -> Option<u32> {
        match *id {
            Id::Numeric(number) if let Some(rank) = self.rank(number) => Some(self.rows[rank]),
            _ => self.others.get(id).copied(),
        }
    }
}
