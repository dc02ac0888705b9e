//! The Python code in `assets/bridge`, which runs a file written for one of the courses.

use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

/// A module's name and its source.
macro_rules! module {
    ($name:literal) => {
        ($name, include_str!(concat!("../../../assets/bridge/", $name, ".py")))
    };
}

/// What the bridge is to do with a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    PlayPacman,
    ListContents,
    SearchTrees,
    SearchPaths,
    VisitProblems,
    TicTacToe,
    Degrees,
}

impl Purpose {
    /// The modules that it takes, in the order that they are loaded. The last does the work.
    pub(super) fn modules(self) -> Value {
        let own = match self {
            Self::PlayPacman => module!("play"),
            Self::ListContents => module!("contents"),
            Self::SearchTrees => module!("trees"),
            Self::SearchPaths => module!("paths"),
            Self::VisitProblems => module!("problems"),
            Self::TicTacToe => module!("tictactoe"),
            Self::Degrees => module!("degrees"),
        };
        json!([module!("student"), module!("serve"), module!("engine"), own])
    }
}

pub(super) fn command(python: &Path, file: &Path, class: &str) -> Command {
    let mut command = python_command(python);
    command.args(["-B", "-c", module!("launch").1]).arg(file).arg(class);
    command
}

/// An interpreter that prints at once and in UTF-8, and that orders sets the same way in every run.
pub(crate) fn python_command(python: &Path) -> Command {
    let mut command = Command::new(python);
    command.arg("-u").env("PYTHONIOENCODING", "utf-8").env("PYTHONHASHSEED", "0");
    command
}

/// An interpreter's major and minor version.
pub(crate) fn python_version(python: &Path) -> Option<(u32, u32)> {
    let output = Command::new(python).arg("--version").stdin(Stdio::null()).output().ok()?;
    // Python 2 prints it on standard error.
    let text = String::from_utf8([output.stdout, output.stderr].concat()).ok()?;
    let mut parts = text.strip_prefix("Python ")?.split('.').map(str::parse);
    Some((parts.next()?.ok()?, parts.next()?.ok()?))
}
