//! Looking up what a user typed among the names we know.

use crate::error::{error, excerpt};
use crate::{Error, Result};

/// A small set of values that users pick by name.
pub trait Named: Copy + PartialEq + 'static {
    /// What one of them is called in a message, such as "agent".
    const KIND: &'static str;
    /// Every value with its name.
    const NAMES: &'static [(&'static str, Self)];
    /// Further names that are accepted and not listed.
    const ALIASES: &'static [(&'static str, Self)] = &[];
    /// An ending that users may leave off.
    const SUFFIX: &'static str = "";

    /// The value's name.
    fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(_, value)| *value == self).map_or("", |(name, _)| name)
    }

    /// Finds a value regardless of case. The error offers the nearest name.
    fn from_name(typed: &str) -> Result<Self> {
        let typed = typed.trim();
        let matches = |name: &str| {
            typed.eq_ignore_ascii_case(name)
                || name
                    .strip_suffix(Self::SUFFIX)
                    .is_some_and(|short| typed.eq_ignore_ascii_case(short))
        };
        let found = Self::NAMES.iter().chain(Self::ALIASES).find(|(name, _)| matches(name));
        let names = Self::NAMES.iter().map(|(name, _)| *name);
        found.map(|(_, value)| *value).ok_or_else(|| unknown(Self::KIND, typed, names))
    }
}

/// Splits `a=1,b=2`. As in the course, a name alone means 1.
pub(crate) fn pairs(arguments: &str) -> impl Iterator<Item = (&str, &str)> {
    let pieces = arguments.split(',').filter(|piece| !piece.trim().is_empty());
    pieces
        .map(|piece| piece.split_once('=').unwrap_or((piece, "1")))
        .map(|(key, value)| (key.trim(), value.trim()))
}

/// Splits `Name key=value`. A command's words are all its own.
pub(crate) fn name_and_arguments(text: &str) -> (&str, &str) {
    let first_pair = text.find('=').filter(|_| !text.starts_with("cmd:"));
    first_pair
        .and_then(|equals| text[..equals].rfind(' '))
        .map_or((text, ""), |space| text.split_at(space))
}

/// The error for a name that is not among `known`.
pub(crate) fn unknown<'a>(kind: &str, typed: &str, known: impl Iterator<Item = &'a str>) -> Error {
    let typed = excerpt(typed);
    let known: Vec<&str> = known.collect();
    let likeness = |name: &str| strsim::jaro_winkler(&typed.to_lowercase(), &name.to_lowercase());
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) => error!(
            "unknown {kind} \"{typed}\"; did you mean {nearest}? The choices are {}",
            known.join(", ")
        ),
        None => error!("unknown {kind} \"{typed}\"; there is none to choose"),
    }
}
