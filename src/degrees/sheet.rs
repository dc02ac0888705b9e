//! A CSV file as spreadsheets save it, read by column name.

use std::borrow::Cow;

use simd_csv::{ZeroCopyReader, ZeroCopyReaderBuilder};

use crate::platform::files;
use crate::support::error::error;
use crate::support::text;
use crate::{Error, Result};

/// How far down the header may be, below titles and blank rows.
const HEADER_SEARCH_LINES: usize = 30;
/// In bytes. A stray quotation mark in a title would otherwise make a row of the whole file.
const MAX_HEADER_BYTES: usize = 1 << 20;

/// The rows below a header, and where the wanted columns are in them.
pub(super) struct Sheet<'a, const N: usize> {
    text: &'a str,
    body_start: usize,
    delimiter: u8,
    columns: [usize; N],
    width: usize,
}

impl<'a, const N: usize> Sheet<'a, N> {
    /// Finds the first line that names every one of `wanted`, in any order and spelling of it.
    pub fn new(text: &'a str, wanted: [&str; N]) -> Result<Self> {
        let mut next_line = 0;
        let mut nearest =
            (0, Error::new(format!("no header row with the columns {}", text::list(wanted))));
        for (number, line) in (1..).zip(text.split_inclusive('\n').take(HEADER_SEARCH_LINES)) {
            let start = next_line;
            next_line += line.len();
            for delimiter in *b",;\t" {
                let (headers, length) = first_row(&text[start..], delimiter);
                let found = wanted.map(|name| {
                    let exact = headers.iter().position(|header| header.eq_ignore_ascii_case(name));
                    exact.or_else(|| headers.iter().position(|header| plain(header) == plain(name)))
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
                        body_start: start + length,
                        delimiter,
                        columns: found.map(Option::unwrap_or_default),
                        width: headers.len(),
                    });
                } else if N - missing.len() > nearest.0 {
                    let problem = error!(
                        "the header lacks the column {}; it needs {}",
                        text::list(&missing),
                        text::list(wanted)
                    );
                    nearest = (N - missing.len(), problem.at_line(number, line));
                }
            }
        }
        Err(nearest.1)
    }

    /// Calls `read` with the wanted cells of every row that is not blank, trimmed.
    pub fn each_row(&self, mut read: impl FnMut([&[u8]; N])) -> Result<()> {
        let body = &self.text.as_bytes()[self.body_start..];
        let mut reader = reader(body, self.delimiter);
        let has_quotes = memchr::memchr(b'"', body).is_some();
        loop {
            let start = reader.position() as usize;
            let Some(row) = reader
                .read_byte_record()
                .map_err(|cause| self.error_at(start, &cause.to_string()))?
            else {
                return Ok(());
            };
            if row.len() > self.width
                && row.unquoted_iter().skip(self.width).any(|cell| !cell.trim_ascii().is_empty())
            {
                return Err(self.error_at(start, "this row has more cells than the header; put quotes around a value that holds the separator"));
            }
            if has_quotes
                && memchr::memchr(b'\n', row.as_slice()).is_some()
                && !row.iter().all(is_well_quoted)
            {
                return Err(self.error_at(start, "a quotation mark opens here and is not closed; quote the whole value and double the marks inside it"));
            }
            // Loops, since `map` on these arrays is not inlined and takes a tenth of the time.
            let mut values: [Cow<[u8]>; N] = [const { Cow::Borrowed(&[]) }; N];
            let mut cells: [&[u8]; N] = [&[]; N];
            for ((value, cell), &column) in values.iter_mut().zip(&mut cells).zip(&self.columns) {
                *value = unquoted(row.get(column).unwrap_or_default());
                *cell = value.trim_ascii();
            }
            if cells.iter().any(|cell| !cell.is_empty()) {
                read(cells);
            }
        }
    }

    fn error_at(&self, offset: usize, message: &str) -> Error {
        let (before, rest) =
            self.text.split_at(self.text.floor_char_boundary(self.body_start + offset));
        let skipped = files::lines(rest).find(|row| !row.1.is_empty()).unwrap_or((1, ""));
        Error::new(message).at_line(before.matches('\n').count() + skipped.0, skipped.1)
    }
}

fn reader(text: &[u8], delimiter: u8) -> ZeroCopyReader<&[u8]> {
    ZeroCopyReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text)
}

#[inline]
fn unquoted(cell: &[u8]) -> Cow<'_, [u8]> {
    match cell.trim_ascii() {
        [b'"', inner @ .., b'"'] => simd_csv::unescape(inner, b'"'),
        plain => Cow::Borrowed(plain),
    }
}

/// The cells of the first row of `text`, and the row's length in bytes.
/// A quoted cell may run over several lines.
fn first_row(text: &str, delimiter: u8) -> (Vec<String>, usize) {
    let mut reader = reader(&text.as_bytes()[..text.len().min(MAX_HEADER_BYTES)], delimiter);
    let row = reader.read_byte_record().ok().flatten();
    let cells = row.iter().flat_map(|row| row.iter());
    let headers =
        cells.map(|cell| String::from_utf8_lossy(&unquoted(cell)).trim().to_owned()).collect();
    (headers, reader.position() as usize)
}

/// A header's letters and digits in lower case, so that `Person ID` is `person_id`.
fn plain(header: &str) -> String {
    header.chars().filter(|symbol| symbol.is_alphanumeric()).flat_map(char::to_lowercase).collect()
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
