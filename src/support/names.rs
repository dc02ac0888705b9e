//! Looking up what a user typed among the names we know.

use crate::support::error::{error, excerpt};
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
        found.map(|(_, value)| *value).ok_or_else(|| {
            // An alias is offered only when it is what was meant.
            let aliases = Self::ALIASES.iter().map(|(name, _)| *name);
            unknown(
                Self::KIND,
                typed,
                names.chain(aliases.filter(|alias| is_misspelling(typed, alias))),
            )
        })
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

/// The most names that an error lists.
const LISTED: usize = 30;

/// Below this likeness, one name is not taken for another.
const ALIKE: f64 = 0.6;

fn likeness(typed: &str, name: &str) -> f64 {
    strsim::jaro_winkler(&excerpt(typed).to_lowercase(), &excerpt(name).to_lowercase())
}

/// The one of `known` that is most like `typed`.
pub(crate) fn nearest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let scored = known.map(|name| (likeness(typed, name), name));
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|best| best.1)
}

/// Whether one name reads as a misspelling of another. Names in a series, such as `room1` and
/// `room2` or `roomA` and `roomB`, do not.
pub(crate) fn is_misspelling(typed: &str, name: &str) -> bool {
    let digits = |text: &str| text.matches(char::is_numeric).collect::<String>();
    typed.eq_ignore_ascii_case(name)
        || ((4..100).contains(&typed.len().min(name.len()))
            && typed.len().abs_diff(name.len()) <= 1
            && typed.chars().last() == name.chars().last()
            && strsim::osa_distance(typed, name) == 1
            && digits(typed) == digits(name))
}

/// The error for a name that is not among `known`.
pub(crate) fn unknown<'a>(kind: &str, typed: &str, known: impl Iterator<Item = &'a str>) -> Error {
    let known: Vec<&str> = known.collect();
    let problem = format!("unknown {kind} \"{}\"", excerpt(typed));
    match nearest(typed, known.iter().copied()) {
        Some(nearest) if known.len() > LISTED => error!("{problem}; did you mean {nearest}?"),
        Some(nearest) if likeness(typed, nearest) < ALIKE => {
            error!("{problem}; the choices are {}", known.join(", "))
        }
        Some(nearest) => {
            error!("{problem}; did you mean {nearest}? The choices are {}", known.join(", "))
        }
        None => error!("{problem}; there is none to choose"),
    }
}
