//! Finding a row by its id. An id is text, but most are digits, and those are kept as numbers for speed.

use rustc_hash::FxHashMap;

/// Numbers are kept in a bit set while that takes no more than about this many bits a row.
const MOST_BITS_PER_ROW: usize = 256;

/// Up to nine digits as a number below 2^31. Each digit counts one more, so that `007` differs from `7`.
#[inline]
fn number_of(id: &[u8]) -> Option<u32> {
    // Spreadsheets and data frames often save whole numbers this way.
    let id = id.strip_suffix(b".0").unwrap_or(id);
    if id.len() > 9 {
        return None;
    }
    id.iter().try_fold(0, |number, &digit| {
        digit.is_ascii_digit().then(|| number * 10 + u32::from(digit - b'0') + 1)
    })
}

/// Ids in the order of a file's rows.
#[derive(Debug, Default)]
pub(super) struct IdColumn {
    /// Each a number, or `OTHER` plus a place in `others`.
    codes: Vec<u32>,
    others: Vec<Box<[u8]>>,
}

const OTHER: u32 = 1 << 31;

impl IdColumn {
    #[inline]
    pub fn push(&mut self, id: &[u8]) {
        let code = number_of(id).unwrap_or_else(|| {
            self.others.push(id.into());
            OTHER + self.others.len() as u32 - 1
        });
        self.codes.push(code);
    }

    /// Replaces each id with its row in `index`, or with `Index::UNKNOWN`.
    pub fn into_rows(mut self, index: &Index) -> Vec<u32> {
        for code in &mut self.codes {
            let row = match code.checked_sub(OTHER) {
                None => index.row_of_number(*code),
                Some(place) => index.others.get(&self.others[place as usize]).copied(),
            };
            *code = row.unwrap_or(Index::UNKNOWN);
        }
        self.codes
    }
}

/// The last row that has each id.
#[derive(Debug)]
pub(super) struct Index {
    /// A bit for each small number that is an id. Unlike a hash table it fits the processor's cache, and
    /// a sorted file fills it in order.
    blocks: Vec<Block>,
    /// The rows of those numbers, in the order of the bits.
    rows: Vec<u32>,
    large_numbers: FxHashMap<u32, u32>,
    others: FxHashMap<Box<[u8]>, u32>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Block {
    bits: u32,
    /// How many bits are set in the blocks before.
    earlier: u32,
}

impl Block {
    /// How many bits are set below a number's, if its own is.
    #[inline]
    fn rank(self, number: u32) -> Option<usize> {
        let bit = 1 << (number % u32::BITS);
        (self.bits & bit != 0)
            .then(|| (self.earlier + (self.bits & (bit - 1)).count_ones()) as usize)
    }
}

impl Index {
    pub const UNKNOWN: u32 = u32::MAX;

    /// It calls `replaced` with each row whose id a later one takes, and with that one.
    pub fn new(mut column: IdColumn, mut replaced: impl FnMut(u32, u32)) -> Self {
        let limit = MOST_BITS_PER_ROW.saturating_mul(column.codes.len()).min(OTHER as usize) as u32;
        let small = || column.codes.iter().copied().filter(|&code| code < limit);
        let mut blocks = vec![Block::default(); small().max().map_or(0, |most| block_of(most) + 1)];
        small().for_each(|number| blocks[block_of(number)].bits |= 1 << (number % u32::BITS));
        let mut count = 0;
        for block in &mut blocks {
            block.earlier = count;
            count += block.bits.count_ones();
        }
        let rows = vec![Self::UNKNOWN; count as usize];
        let mut index = Self {
            blocks,
            rows,
            large_numbers: FxHashMap::default(),
            others: FxHashMap::default(),
        };
        for (row, &code) in (0..).zip(&column.codes) {
            let slot = match (code.checked_sub(OTHER), index.rank(code)) {
                (Some(place), _) => {
                    let id = std::mem::take(&mut column.others[place as usize]);
                    index.others.entry(id).or_insert(Self::UNKNOWN)
                }
                (None, Some(rank)) => &mut index.rows[rank],
                (None, None) => index.large_numbers.entry(code).or_insert(Self::UNKNOWN),
            };
            match std::mem::replace(slot, row) {
                Self::UNKNOWN => {}
                earlier => replaced(earlier, row),
            }
        }
        index
    }

    pub fn find(&self, id: &[u8]) -> Option<u32> {
        number_of(id)
            .map_or_else(|| self.others.get(id).copied(), |number| self.row_of_number(number))
    }

    #[inline]
    fn rank(&self, number: u32) -> Option<usize> {
        self.blocks.get(block_of(number))?.rank(number)
    }

    #[inline]
    fn row_of_number(&self, number: u32) -> Option<u32> {
        let small = self.rank(number).map(|rank| self.rows[rank]);
        small.or_else(|| self.large_numbers.get(&number).copied())
    }
}

#[inline]
fn block_of(number: u32) -> usize {
    (number / u32::BITS) as usize
}
