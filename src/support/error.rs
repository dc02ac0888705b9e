//! The one error type: what is wrong, where, and how to fix it.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

/// The result of anything that reads a user's input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A problem with a user's input. It prints as `file:line: message`, with the line quoted below.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Error {
    message: String,
    file: Option<String>,
    line: Option<(usize, String)>,
    is_fatal: bool,
}

impl Error {
    /// An error that says `message`.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), file: None, line: None, is_fatal: false }
    }

    /// Points at a line, counted from 1, and quotes the start of it.
    pub fn at_line(mut self, number: usize, text: &str) -> Self {
        self.line = Some((number, excerpt(text.trim_end())));
        self
    }

    /// An error that is no player's fault. It ends a run of games, and forfeits none.
    pub(crate) fn fatal(self) -> Self {
        Self { is_fatal: true, ..self }
    }

    pub(crate) fn is_fatal(&self) -> bool {
        self.is_fatal
    }

    /// Names the file, unless one is named already.
    pub fn in_file(mut self, path: impl AsRef<Path>) -> Self {
        self.file.get_or_insert_with(|| path.as_ref().display().to_string());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = match (&self.file, &self.line) {
            (Some(file), Some((line, _))) => format!("{file}, line {line}: "),
            (Some(file), None) => format!("{file}: "),
            (None, Some((line, _))) => format!("line {line}: "),
            (None, None) => String::new(),
        };
        write!(out, "{}", printable(&format!("{place}{}", self.message)))?;
        match &self.line {
            Some((line, text)) if !text.is_empty() => {
                write!(out, "\n{line:>5} | {}", printable(text))
            }
            _ => Ok(()),
        }
    }
}

impl std::error::Error for Error {}

/// Spells out control characters, so that a user's text cannot drive a terminal.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && !matches!(character, '\n' | '\t') {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// As much of a user's text as fits in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(100) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// `format!` for an [`Error`].
macro_rules! error {
    ($($arguments:tt)*) => { $crate::Error::new(format!($($arguments)*)) };
}
pub(crate) use error;
