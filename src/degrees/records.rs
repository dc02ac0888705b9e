//! A million rows of text in two allocations, found by id.

use rustc_hash::FxHashMap;

use super::sheet::Sheet;
use crate::Result;
use crate::support::error::error;

/// An id is text, but most are digits, and those are kept as numbers for speed.
#[derive(Debug, Default)]
struct Ids {
    numeric: FxHashMap<u32, u32>,
    other: FxHashMap<Box<[u8]>, u32>,
}

/// Up to nine digits as one number, with a leading 1 so that `007` differs from `7`.
#[inline]
fn packed(id: &[u8]) -> Option<u32> {
    // Spreadsheets and data frames often save whole numbers this way.
    let id = id.strip_suffix(b".0").unwrap_or(id);
    if id.len() > 9 {
        return None;
    }
    id.iter().try_fold(1, |number, &digit| {
        digit.is_ascii_digit().then(|| number * 10 + u32::from(digit - b'0'))
    })
}

/// The people or the movies: an id, a name and a year per row.
#[derive(Debug, Default)]
pub(super) struct Records {
    text: String,
    /// Where each cell starts in `text`, and where the last ends.
    bounds: Vec<u32>,
    ids: Ids,
    /// The first row whose id a later one, with another name, has taken.
    shared_id: Option<u32>,
}

impl Records {
    pub fn parse(text: &str, columns: [&str; 3]) -> Result<Self> {
        if text.len() > u32::MAX as usize {
            return Err(error!("the file is larger than the limit of 4 GiB"));
        }
        let sheet = Sheet::new(text, columns)?;
        let rows = sheet.max_rows();
        let mut cells = Vec::with_capacity(text.len());
        let mut bounds = Vec::with_capacity(3 * rows + 1);
        bounds.push(0);
        sheet.each_row(|row| {
            for cell in row {
                cells.extend_from_slice(cell);
                bounds.push(cells.len() as u32);
            }
        })?;
        let text = String::from_utf8(cells).map_err(|cause| error!("{cause}"))?;
        let mut records = Self { text, bounds, ids: Ids::default(), shared_id: None };
        // A loop of its own lets the processor overlap the table's cache misses.
        let mut ids = Ids::default();
        ids.numeric.reserve(records.len());
        for row in 0..records.len() as u32 {
            let id = records.cell(row, 0).as_bytes();
            let replaced = match packed(id) {
                Some(number) => ids.numeric.insert(number, row),
                None => ids.other.insert(id.into(), row),
            };
            let differs = |&earlier: &u32| records.cell(earlier, 1) != records.cell(row, 1);
            records.shared_id = records.shared_id.or(replaced.filter(differs));
        }
        records.ids = ids;
        Ok(records)
    }

    /// A note if two different rows of `file` have one id.
    pub fn shared_id_note(&self, file: &str) -> Option<String> {
        let row = self.shared_id?;
        let id = self.cell(row, 0);
        let name = self.cell(row, 1);
        let later = self.cell(self.find(id.as_bytes())?, 1);
        Some(format!(
            "{file}: {name} and {later} both have the id {id}; as in the course, the last counts"
        ))
    }

    pub fn len(&self) -> usize {
        self.bounds.len() / 3
    }

    #[inline]
    pub fn cell(&self, row: u32, column: usize) -> &str {
        let place = row as usize * 3 + column;
        &self.text[self.bounds[place] as usize..self.bounds[place + 1] as usize]
    }

    /// The row with this id. As in CS50's loader, a later row replaces an earlier one.
    pub fn find(&self, id: &[u8]) -> Option<u32> {
        self.resolve(&RawId::new(id))
    }

    #[inline]
    pub fn resolve(&self, id: &RawId) -> Option<u32> {
        match id {
            RawId::Numeric(number) => self.ids.numeric.get(number).copied(),
            RawId::Other(id) => self.ids.other.get(id.as_slice()).copied(),
        }
    }
}

/// An id that another file mentions, read and not yet looked up.
pub(super) enum RawId {
    Numeric(u32),
    // Boxed twice over so that the usual, numeric case stays small.
    #[allow(clippy::box_collection)]
    Other(Box<Vec<u8>>),
}

impl RawId {
    #[inline]
    pub fn new(id: &[u8]) -> Self {
        packed(id).map_or_else(|| Self::Other(Box::new(id.to_vec())), Self::Numeric)
    }
}
