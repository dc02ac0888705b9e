//! A CSV file as spreadsheets save it, read by column name.

use std::borrow::Cow;

use simd_csv::ZeroCopyReaderBuilder;

use crate::error::error;
use crate::{Error, Result, files, words};

/// How far down the header may be, below titles and blank rows.
const HEADER_SEARCH_LINES: usize = 30;

/// The rows below a header, and where the wanted columns are in them.
pub(super) struct Sheet<'a, const N: usize> {
    text: &'a str,
    body_start: usize,
    delimiter: u8,
    columns: [usize; N],
    width: usize,
}

impl<'a, const N: usize> Sheet<'a, N> {
    /// Finds the first line that names every one of `wanted`, in any order and letter case.
    pub fn new(text: &'a str, wanted: [&str; N]) -> Result<Self> {
        let mut body_start = 0;
        let mut nearest =
            (0, Error::new(format!("no header row with the columns {}", words::list(wanted))));
        for (number, line) in (1..).zip(text.split_inclusive('\n').take(HEADER_SEARCH_LINES)) {
            body_start += line.len();
            for delimiter in [b',', b';', b'\t'] {
                let headers: Vec<&str> = line
                    .split(char::from(delimiter))
                    .map(|header| header.trim().trim_matches('"').trim())
                    .collect();
                let found = wanted.map(|name| {
                    headers.iter().position(|header| header.eq_ignore_ascii_case(name))
                });
                let missing: Vec<&str> = wanted
                    .iter()
                    .zip(found)
                    .filter(|(_, found)| found.is_none())
                    .map(|(name, _)| *name)
                    .collect();
                if missing.is_empty() {
                    return Ok(Self {
                        text,
                        body_start,
                        delimiter,
                        columns: found.map(Option::unwrap_or_default),
                        width: headers.len(),
                    });
                } else if N - missing.len() > nearest.0 {
                    let problem = error!(
                        "the header lacks the column {}; it needs {}",
                        words::list(&missing),
                        words::list(wanted)
                    );
                    nearest = (N - missing.len(), problem.at_line(number, line));
                }
            }
        }
        Err(nearest.1)
    }

    /// An upper bound on the number of rows.
    pub fn most_rows(&self) -> usize {
        memchr::memchr_iter(b'\n', self.text.as_bytes()).count()
    }

    /// Calls `read` with the wanted cells of every row that is not blank, trimmed.
    pub fn each_row(&self, mut read: impl FnMut([&[u8]; N])) -> Result<()> {
        let body = &self.text.as_bytes()[self.body_start..];
        let mut reader = ZeroCopyReaderBuilder::new()
            .delimiter(self.delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(body);
        loop {
            let start = reader.position() as usize;
            let Some(row) =
                reader.read_byte_record().map_err(|cause| self.blame(start, &cause.to_string()))?
            else {
                return Ok(());
            };
            if row.len() > self.width
                && row.unquoted_iter().skip(self.width).any(|cell| !cell.trim_ascii().is_empty())
            {
                return Err(self.blame(start, "this row has more cells than the header; put quotes around a value that holds the separator"));
            }
            if memchr::memchr(b'\n', row.as_slice()).is_some() && !row.iter().all(is_well_quoted) {
                return Err(self.blame(start, "a quotation mark opens here and is not closed; quote the whole value and double the marks inside it"));
            }
            let cells =
                self.columns.map(|column| match row.get(column).unwrap_or_default().trim_ascii() {
                    [b'"', inner @ .., b'"'] => simd_csv::unescape(inner, b'"'),
                    plain => Cow::Borrowed(plain),
                });
            let cells = cells.each_ref().map(|cell| cell.trim_ascii());
            if cells.iter().any(|cell| !cell.is_empty()) {
                read(cells);
            }
        }
    }

    fn blame(&self, offset: usize, message: &str) -> Error {
        let (before, rest) =
            self.text.split_at(self.text.floor_char_boundary(self.body_start + offset));
        let skipped = files::lines(rest).find(|row| !row.1.is_empty()).unwrap_or((1, ""));
        Error::new(message).at_line(before.matches('\n').count() + skipped.0, skipped.1)
    }
}

/// Whether a cell stays on its line, or else is quoted as a whole with its inner quotes doubled.
fn is_well_quoted(cell: &[u8]) -> bool {
    match cell.trim_ascii() {
        [b'"', inner @ .., b'"'] => {
            inner.split(|&byte| byte != b'"').all(|quotes| quotes.len() % 2 == 0)
        }
        _ => !cell.contains(&b'\n'),
    }
}
