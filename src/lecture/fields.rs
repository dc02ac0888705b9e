//! The syntax of a `.test` file: `key: "value"` pairs, with `"""` around several lines.

use std::path::Path;
use std::str::FromStr;

use rustc_hash::FxHashMap;

use crate::error::error;
use crate::{Error, Result, files};

/// The pairs of a `.test`, `.solution` or `CONFIG` file.
#[derive(Clone, Debug, Default)]
pub struct Fields {
    /// Each value with the number of the line that it starts on.
    values: FxHashMap<String, (usize, String)>,
}

impl Fields {
    /// Reads a file of pairs.
    pub fn read(path: &Path) -> Result<Self> {
        files::read_with(path, Self::parse)
    }

    /// Reads pairs. A `#` outside a value starts a comment.
    pub fn parse(text: &str) -> Result<Self> {
        let mut values = FxHashMap::default();
        let mut lines = files::lines(text);
        while let Some((number, line)) = lines.next() {
            if line.trim().is_empty() || line.trim_start().starts_with('#') {
                continue;
            }
            let malformed = || {
                error!("expected key: \"value\", or key: \"\"\" before several lines")
                    .at_line(number, line)
            };
            let (key, rest) = line.split_once(':').ok_or_else(malformed)?;
            let value = if rest.trim_start().starts_with("\"\"\"") {
                let mut block = String::new();
                loop {
                    let (_, inner) = lines.next().ok_or_else(|| {
                        error!("this \"\"\" is never closed").at_line(number, line)
                    })?;
                    if inner.trim_start().starts_with("\"\"\"") {
                        break (number + 1, block);
                    }
                    block.extend([inner, "\n"]);
                }
            } else {
                let quoted = rest.trim().strip_prefix('"').and_then(|rest| rest.split_once('"'));
                (number, quoted.ok_or_else(malformed)?.0.to_owned())
            };
            values.insert(key.trim().to_owned(), value);
        }
        Ok(Self { values })
    }

    /// A value, if the file has it.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(|value| value.1.as_str())
    }

    /// A value that the file must have.
    pub fn require(&self, key: &str) -> Result<&str> {
        self.get(key).ok_or_else(|| error!("the field {key} is missing"))
    }

    /// The words of a value. A missing one has none.
    pub fn words(&self, key: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.get(key).unwrap_or_default().split_whitespace()
    }

    /// A number, if the file has it.
    pub fn number<T: FromStr>(&self, key: &str) -> Result<Option<T>> {
        let parse = |value: &str| {
            value.trim().parse().map_err(|_| {
                self.blame(key, error!("{key} must be a whole number that is not negative"))
            })
        };
        self.get(key).map(parse).transpose()
    }

    /// Points an error at a field's first line.
    pub fn blame(&self, key: &str, error: Error) -> Error {
        match self.values.get(key) {
            Some((number, value)) => error
                .at_line(*number, &format!("{key}: {}", value.lines().next().unwrap_or_default())),
            None => error,
        }
    }

    /// Hands `read` the words of each line of a value, and points its errors at that line.
    pub(super) fn each_row<'a>(
        &'a self,
        key: &str,
        mut read: impl FnMut(&[&'a str]) -> Result<()>,
    ) -> Result<()> {
        let Some((first, value)) = self.values.get(key) else { return Ok(()) };
        for (number, line) in (*first..).zip(value.lines()) {
            let words: Vec<&str> =
                line.split_whitespace().take_while(|word| !word.starts_with('#')).collect();
            if !words.is_empty() {
                read(&words).map_err(|error| error.at_line(number, line))?;
            }
        }
        Ok(())
    }
}

/// A number that sums and averages keep finite.
pub(super) fn finite(word: &str) -> Result<f64> {
    let number = word.parse().ok().filter(|number: &f64| number.abs() <= 1e100);
    number.ok_or_else(|| {
        error!("\"{}\" is not a number such as 3 or -2.5", crate::error::excerpt(word))
    })
}

/// Numbers the states of a file in the order that it mentions them.
#[derive(Default)]
pub(super) struct Names<'a> {
    pub list: Vec<&'a str>,
    numbers: FxHashMap<&'a str, u32>,
}

impl<'a> Names<'a> {
    pub fn number(&mut self, name: &'a str) -> u32 {
        *self.numbers.entry(name).or_insert_with(|| {
            self.list.push(name);
            self.list.len() as u32 - 1
        })
    }

    pub fn known(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).map(|&number| number as usize)
    }
}
