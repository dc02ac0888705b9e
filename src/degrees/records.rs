//! A million rows of text in a few allocations, found by id.

use rayon::prelude::*;

use super::ids::{IdColumn, Index};
use super::sheet::Sheet;
use crate::Result;
use crate::support::error::error;

/// The people or the movies: an id, a name and a year per row.
#[derive(Debug)]
pub(super) struct Records {
    cells: Cells,
    pub ids: Index,
    /// The first row whose id a later one, with another name, has taken.
    shared_id: Option<u32>,
}

#[derive(Debug)]
struct Cells {
    /// UTF-8, which is cheaper to check again for the few cells that are shown than for all.
    text: Vec<u8>,
    /// Where each cell starts in `text`, and where the last ends.
    bounds: Vec<u32>,
}

impl Cells {
    #[inline]
    fn get(&self, row: u32, column: usize) -> &[u8] {
        let place = row as usize * 3 + column;
        &self.text[self.bounds[place] as usize..self.bounds[place + 1] as usize]
    }
}

impl Records {
    pub fn parse(text: &str, columns: [&str; 3]) -> Result<Self> {
        if text.len() > u32::MAX as usize {
            return Err(error!("the file is larger than the limit of 4 GiB"));
        }
        let sheet = Sheet::new(text, columns)?;
        let mut cells = Cells { text: Vec::with_capacity(text.len()), bounds: vec![0] };
        let mut ids = IdColumn::default();
        sheet.each_row(|row| {
            ids.push(row[0]);
            for cell in row {
                cells.text.extend_from_slice(cell);
                cells.bounds.push(cells.text.len() as u32);
            }
        })?;
        let mut shared_id = None;
        let ids = Index::new(ids, |earlier, later| {
            if cells.get(earlier, 1) != cells.get(later, 1) {
                shared_id.get_or_insert(earlier);
            }
        });
        Ok(Self { cells, ids, shared_id })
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
        self.cells.bounds.len() / 3
    }

    #[inline]
    pub fn cell(&self, row: u32, column: usize) -> &str {
        str::from_utf8(self.cells.get(row, column)).expect("text is cut only at ASCII characters")
    }

    /// The bytes of each row's name.
    pub fn names(&self) -> impl IndexedParallelIterator<Item = &[u8]> {
        (0..self.len() as u32).into_par_iter().map(|row| self.cells.get(row, 1))
    }

    /// The row with this id. As in CS50's loader, a later row replaces an earlier one.
    pub fn find(&self, id: &[u8]) -> Option<u32> {
        self.ids.find(id)
    }
}
