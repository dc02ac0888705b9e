//! What the commands share: printing, failing, and opening the window.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{interrupt, status};
use crate::launch::{Launch, Opening};
use crate::link::{Link, Subject};
use crate::pacman::Level;
use crate::platform::files;
use crate::support::error::printable;
use crate::support::text::count;
use crate::{Document, Error, Result};

pub const HAS_WINDOW: bool = cfg!(feature = "gui");

/// Why a command ends without success.
pub enum Failure {
    Input(Error),
    Usage(String),
    /// The output has said it all, as after failed grading.
    Reported,
    ClosedPipe,
}

pub type Outcome<T = ()> = Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Input(error)
    }
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        if cause.kind() == io::ErrorKind::BrokenPipe {
            Self::ClosedPipe
        } else {
            Self::Input(Error::new(cause.to_string()))
        }
    }
}

/// Prints a line of the result on standard output. The work is over, so its progress goes.
pub fn say(text: impl Display) -> Outcome {
    status::finish();
    say_meanwhile(text)
}

/// Prints a line on standard output while the work goes on.
pub fn say_meanwhile(text: impl Display) -> Outcome {
    Ok(status::around(|| writeln!(io::stdout(), "{}", printable(&text.to_string())))?)
}

/// Prints the one JSON document, which escapes control characters its own way.
pub fn say_json(mut document: serde_json::Value) -> Outcome {
    status::finish();
    if interrupt::has_come() {
        document["interrupted"] = true.into();
    }
    Ok(writeln!(io::stdout(), "{}", document.to_string().as_str())?)
}

/// Prints a line on standard error.
pub fn warn(text: impl Display) {
    let _ = status::around(|| writeln!(io::stderr(), "{}", printable(&text.to_string())));
}

/// Says how much of the work was done, if a signal has cut it short.
pub fn warn_if_interrupted(done: usize, total: u64, steps: &str) {
    if interrupt::has_come() {
        warn(format!("Interrupted after {} of {} {steps}.", count(done as u64), count(total)));
    }
}

/// Opens a file, or else the sample or the level of that name. It comes with its notes.
pub fn open_document(file: &Path) -> Result<(Document, Vec<String>)> {
    match Document::open_with_notes(file) {
        Err(_) if !file.exists() && matches!(files::ending(file).as_str(), "" | "lay") => {
            Ok((Document::Level(Level::find(&file.to_string_lossy())?), Vec::new()))
        }
        opened => opened,
    }
}

/// The link that stands where a file could, unless a file has that name.
pub fn link_in(file: &Path) -> Option<&str> {
    file.to_str().filter(|text| Link::is_meant(text) && !file.exists())
}

/// Opens the window on a document, with its notes in a banner.
pub fn show_document(document: Document, file: PathBuf, notices: Vec<String>) -> Outcome {
    open_window(Launch { notices, ..Launch::new(Opening::Document(document, file)) })
}

/// Opens the window as a link to the subject would.
pub fn show_subject(subject: Subject) -> Outcome {
    open_window(Launch::new(Opening::Link(Link::new(subject))))
}

/// Prints the link to a subject, on the site at `base`.
pub fn say_link(subject: Subject, base: &str) -> Outcome {
    say(Link::new(subject).to_address(base)?)
}

pub fn note_all(notes: &[String]) {
    notes.iter().for_each(|note| warn(format!("note: {note}")));
}

pub fn on_threads<T: Send>(
    threads: Option<u16>,
    work: impl FnOnce() -> Outcome<T> + Send,
) -> Outcome<T> {
    crate::on_threads(threads, work)?
}

#[cfg(feature = "gui")]
pub fn open_window(launch: Launch) -> Outcome {
    status::finish();
    // A signal closes the window in good order, so that its unsaved work is kept.
    Ok(crate::app::run(launch, interrupt::limits().cancel)?)
}

#[cfg(not(feature = "gui"))]
pub fn open_window(_: Launch) -> Outcome {
    Err(Failure::Usage(
        "this build has no window; `plyground --help` lists what it can do".to_owned(),
    ))
}
