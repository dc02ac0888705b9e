//! The names of states: making them up, checking them, and writing them in a file.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use crate::Result;
use crate::support::error::error;

const LONGEST_NAME: usize = 40;

/// A to Z, then AA, AB and so on.
pub(super) fn letters(number: u32) -> String {
    let last = char::from(b'A' + (number % 26) as u8);
    if number < 26 { last.into() } else { format!("{}{last}", letters(number / 26 - 1)) }
}

/// The first of those that is not taken.
pub(super) fn unused<'a>(taken: impl Iterator<Item = &'a str>) -> String {
    let taken: FxHashSet<&str> = taken.collect();
    (0..).map(letters).find(|name| !taken.contains(name.as_str())).unwrap_or_default()
}

/// A typed name with single spaces, if a file can hold it and it is not taken.
pub(super) fn checked<'a>(typed: &str, mut taken: impl Iterator<Item = &'a str>) -> Result<String> {
    let name = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    if name.is_empty() || name.chars().count() > LONGEST_NAME {
        Err(error!("a name has from 1 to {LONGEST_NAME} characters"))
    } else if name.contains(|symbol: char| symbol == '"' || symbol.is_control())
        || name.starts_with('#')
        || name.ends_with([':', ','])
    {
        Err(error!("a name cannot hold a \", begin with #, or end in a colon or a comma"))
    } else if taken.any(|other| other == name) {
        Err(error!("the name {name} is taken"))
    } else {
        Ok(name)
    }
}

/// A name as one word of a row.
pub(super) fn quoted(name: &str) -> Cow<'_, str> {
    if name.contains(char::is_whitespace) { format!("\"{name}\"").into() } else { name.into() }
}

/// The words of a row. One in double quotes may hold spaces.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let text = rest.trim_start();
        let in_quotes = text.strip_prefix('"').and_then(|inside| inside.split_once('"'));
        let in_quotes = in_quotes.filter(|(word, _)| !word.is_empty() && !word.contains('\n'));
        let (word, after) =
            in_quotes.or_else(|| text.split_once(char::is_whitespace)).unwrap_or((text, ""));
        rest = after;
        (!word.is_empty()).then_some(word)
    })
}
