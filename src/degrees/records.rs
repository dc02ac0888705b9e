//! A million rows of text in two allocations, found by id.

use super::ids::{Id, Index};
use super::sheet::Sheet;
use crate::Result;
use crate::error::error;

/// The people or the movies: an id, a name and a year per row.
#[derive(Debug, Default)]
pub(super) struct Records {
    text: String,
    /// Where each cell starts in `text`, and where the last ends.
    bounds: Vec<u32>,
    pub index: Index,
}

impl Records {
    pub fn parse(text: &str, columns: [&str; 3]) -> Result<Self> {
        if text.len() > u32::MAX as usize {
            return Err(error!("the file is larger than the limit of 4 GiB"));
        }
        let sheet = Sheet::new(text, columns)?;
        let rows = sheet.most_rows();
        let (mut cells, mut bounds) =
            (Vec::with_capacity(text.len()), Vec::with_capacity(3 * rows + 1));
        bounds.push(0);
        sheet.each_row(|row| {
            for cell in row {
                cells.extend_from_slice(cell);
                bounds.push(cells.len() as u32);
            }
        })?;
        let text = String::from_utf8(cells).map_err(|cause| error!("{cause}"))?;
        let mut records = Self { text, bounds, index: Index::default() };
        records.index = Index::new(
            (0..records.len() as u32).map(|row| Id::new(records.cell(row, 0).as_bytes())),
        );
        Ok(records)
    }

    pub fn len(&self) -> usize {
        self.bounds.len() / 3
    }

    #[inline]
    pub fn cell(&self, row: u32, column: usize) -> &str {
        let place = row as usize * 3 + column;
        &self.text[self.bounds[place] as usize..self.bounds[place + 1] as usize]
    }

    /// The row with this id.
    pub fn find(&self, id: &[u8]) -> Option<u32> {
        self.index.row(&Id::new(id))
    }
}
