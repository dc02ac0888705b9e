//! The syntax of a `.test` file: `key: "value"` pairs, with `"""` around several lines.

use std::path::Path;
use std::str::FromStr;

use rustc_hash::FxHashMap;

use super::naming;
use crate::platform::files;
use crate::support::error::error;
use crate::support::names;
use crate::{Error, Named, Result};

const TRIPLE_QUOTE: &str = "\"\"\"";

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
        let mut values: FxHashMap<String, (usize, String)> = FxHashMap::default();
        let mut lines = files::lines(text);
        while let Some((number, line)) = lines.next() {
            if is_blank(line) {
                continue;
            }
            let malformed = || {
                error!("expected key: \"value\", or key: \"\"\" before several lines")
                    .at_line(number, line)
            };
            let (key, rest) = line.split_once(':').ok_or_else(malformed)?;
            let value = if let Some(first) = rest.trim_start().strip_prefix(TRIPLE_QUOTE) {
                let first = (!is_blank(first)).then_some((number, first));
                let start = if first.is_some() { number } else { number + 1 };
                let block = block(first.into_iter().chain(&mut lines)).ok_or_else(|| {
                    error!("this {TRIPLE_QUOTE} is never closed").at_line(number, line)
                })?;
                (start, block)
            } else {
                let quoted = rest.trim().strip_prefix('"').and_then(|rest| rest.split_once('"'));
                let quoted = quoted.filter(|(_, after)| is_blank(after)).ok_or_else(malformed)?;
                (number, quoted.0.to_owned())
            };
            let key = key.trim();
            if values.get(key).is_some_and(|earlier| earlier.1 != value.1) {
                return Err(error!("{key} is given twice, with different values; keep one")
                    .at_line(number, line));
            }
            values.insert(key.to_owned(), value);
        }
        Ok(Self { values })
    }

    /// A value, if the file has it.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(|value| value.1.as_str())
    }

    /// The first of `keys` that the file has, or else the first.
    pub(super) fn key_in_use<'a>(&self, keys: [&'a str; 2]) -> &'a str {
        keys.into_iter().find(|key| self.values.contains_key(*key)).unwrap_or(keys[0])
    }

    /// Refuses a file that gives one field under both of its names.
    pub(super) fn check_once(&self, [one, other]: [&str; 2]) -> Result<()> {
        match self.get(one).zip(self.get(other)) {
            Some((first, second)) if first != second => {
                Err(self.locate(other, error!("{one} and {other} are the same field; keep one")))
            }
            _ => Ok(()),
        }
    }

    /// The value that a field names, if the file has it.
    pub(crate) fn named<T: Named>(&self, key: &str) -> Result<Option<T>> {
        self.get(key).map(T::from_name).transpose().map_err(|error| self.locate(key, error))
    }

    /// Refuses a key that is nearly one of `known`. It would be ignored, and a default used instead.
    pub(super) fn check_spelling(&self, known: &[&str]) -> Result<()> {
        let plain = |key: &str| key.to_lowercase().replace(['_', '-', ' '], "");
        let is_near = |typed: &str, key: &str| {
            typed.len() < 100 && strsim::osa_distance(&plain(typed), &plain(key)) <= key.len() / 5
        };
        let mut typed: Vec<&str> = self.values.keys().map(String::as_str).collect();
        typed.sort_by_key(|key| self.values[*key].0);
        for typed in typed.into_iter().filter(|typed| !known.contains(typed)) {
            let mut missing = known.iter().filter(|key| self.get(key).is_none());
            if let Some(key) = missing.find(|key| is_near(typed, key)) {
                return Err(
                    self.locate(typed, error!("unknown field {typed}; did you mean {key}?"))
                );
            }
        }
        Ok(())
    }

    /// A value that the file must have.
    pub fn require(&self, key: &str) -> Result<&str> {
        self.get(key).ok_or_else(|| error!("the field {key} is missing"))
    }

    /// The words of a value. A missing one has none.
    pub fn words(&self, key: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.get(key).unwrap_or_default().split_whitespace()
    }

    /// The same for a list of states, whose names may be in quotes.
    pub(super) fn names(&self, key: &str) -> impl Iterator<Item = &str> + use<'_> {
        naming::words(self.get(key).unwrap_or_default())
    }

    /// A number, if the file has it.
    pub fn number<T: FromStr>(&self, key: &str) -> Result<Option<T>> {
        let parse = |value: &str| {
            value.trim().parse().map_err(|_| {
                self.locate(key, error!("{key} must be a whole number that is not negative"))
            })
        };
        self.get(key).map(parse).transpose()
    }

    /// Points an error at a field's first line.
    pub(crate) fn locate(&self, key: &str, error: Error) -> Error {
        match self.values.get(key) {
            Some((number, value)) => error
                .at_line(*number, &format!("{key}: {}", value.lines().next().unwrap_or_default())),
            None => error,
        }
    }

    /// Points an error at the first line of a value whose words pass `test`.
    pub(super) fn locate_row(
        &self,
        key: &str,
        test: impl Fn(&[&str]) -> bool,
        error: Error,
    ) -> Error {
        let found =
            self.each_row(key, |words| if test(words) { Err(error.clone()) } else { Ok(()) });
        found.err().unwrap_or(error)
    }

    /// Hands `read` the words of each line of a value, and points its errors at that line.
    pub(super) fn each_row<'a>(
        &'a self,
        key: &str,
        mut read: impl FnMut(&[&'a str]) -> Result<()>,
    ) -> Result<()> {
        self.each_line(key, |line| {
            let words: Vec<&str> =
                naming::words(line).take_while(|word| !word.starts_with('#')).collect();
            if words.is_empty() { Ok(()) } else { read(&words) }
        })
    }

    /// The same for whole lines.
    pub(crate) fn each_line<'a>(
        &'a self,
        key: &str,
        mut read: impl FnMut(&'a str) -> Result<()>,
    ) -> Result<()> {
        let Some((first, value)) = self.values.get(key) else { return Ok(()) };
        let mut lines = (*first..).zip(value.lines());
        lines.try_for_each(|(number, line)| read(line).map_err(|error| error.at_line(number, line)))
    }
}

/// Writes a field of several lines.
pub(crate) fn block_field(key: &str, rows: impl Iterator<Item = String>) -> String {
    let rows: String = rows.map(|row| row + "\n").collect();
    format!("\n{key}: {TRIPLE_QUOTE}\n{rows}{TRIPLE_QUOTE}\n")
}

/// Writes a field that lists states. One line cannot hold the quotes around a name with spaces.
pub(super) fn list_field<'a>(key: &str, names: impl Iterator<Item = &'a str>) -> String {
    let row = names.map(naming::quoted).collect::<Vec<_>>().join(" ");
    if row.contains('"') {
        block_field(key, [row].into_iter())
    } else {
        format!("{key}: \"{row}\"\n")
    }
}

/// Whether text holds nothing but perhaps a comment.
fn is_blank(text: &str) -> bool {
    text.trim().is_empty() || text.trim_start().starts_with('#')
}

/// The lines up to the closing quotes, or `None` if there are none.
fn block<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Option<String> {
    let mut block = String::new();
    for (_, line) in lines {
        match line.split_once(TRIPLE_QUOTE) {
            None => block.extend([line, "\n"]),
            // The next field opens here, so this one was left open.
            Some((before, _)) if before.trim_end().ends_with(':') => return None,
            Some((before, _)) if before.trim().is_empty() => return Some(block),
            Some((before, _)) => return Some(block + before + "\n"),
        }
    }
    None
}

/// Reads rows of `state value`. `state` gives a name's number, or `None` to skip the row.
pub(super) fn values_by_state<'a>(
    fields: &'a Fields,
    key: &str,
    states: usize,
    mut state: impl FnMut(&'a str) -> Result<Option<usize>>,
) -> Result<Vec<Option<f64>>> {
    let mut values = vec![None; states];
    fields.each_row(key, |words| {
        let [name, value] = *words else { return Err(error!("a row of {key} is `state value`")) };
        let value = finite(value)?;
        match state(name)?.and_then(|state| values[state].replace(value)) {
            Some(earlier) if earlier != value => {
                Err(error!("{name} already has the value {earlier}; keep one"))
            }
            _ => Ok(()),
        }
    })?;
    Ok(values)
}

/// A number that sums and averages keep finite.
pub(super) fn finite(word: &str) -> Result<f64> {
    let number = word.parse().ok().filter(|number: &f64| number.abs() <= 1e100);
    number.ok_or_else(|| {
        error!("\"{}\" is not a number such as 3 or -2.5", crate::support::error::excerpt(word))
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

    /// The end of a message about `name`, which offers the nearest name among some states.
    pub fn hint(&self, name: &str, states: impl Iterator<Item = usize>) -> String {
        let nearest = names::nearest(name, states.map(|state| self.list[state]));
        nearest
            .map_or(String::new(), |nearest| format!("; the nearest name to {name} is {nearest}"))
    }

    /// The same for a name that may be meant as it stands, so only a likely misspelling is offered.
    pub fn hint_if_misspelt(&self, name: &str, states: impl Iterator<Item = usize>) -> String {
        self.hint(name, states.filter(|&state| names::is_misspelling(name, self.list[state])))
    }

    pub fn known(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).map(|&number| number as usize)
    }
}
