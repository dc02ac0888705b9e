//! What the commands share: printing, failing, threads, and the flags that several take.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use crate::error::{error, printable};
use crate::external::Program;
use crate::launch::Launch;
use crate::pacman::{AgentSpec, GhostKind, GhostSpec, Level, MAX_GHOSTS};
use crate::search::MAX_DEPTH;
use crate::{Error, Result};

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

/// Prints a line on standard output.
pub fn say(text: impl Display) -> Outcome {
    Ok(writeln!(io::stdout(), "{}", printable(&text.to_string()))?)
}

/// Prints the one JSON document, which escapes control characters its own way.
pub fn say_json(document: serde_json::Value) -> Outcome {
    Ok(writeln!(io::stdout(), "{}", document.to_string().as_str())?)
}

/// Prints a line on standard error.
pub fn warn(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&text.to_string()));
}

pub fn warn_of_notes(level: &Level) {
    level.layout.notes().iter().for_each(|note| warn(format!("note: {}: {note}", level.name)));
}

/// A bar on standard error. It shows only on a terminal, and clears itself.
pub fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} ({eta} left)")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style)
}

pub fn on_threads<T: Send>(
    threads: Option<u16>,
    work: impl FnOnce() -> Outcome<T> + Send,
) -> Outcome<T> {
    crate::on_threads(threads, work)?
}

#[cfg(feature = "gui")]
pub fn open_window(launch: Launch) -> Outcome {
    Ok(crate::app::run(launch)?)
}

#[cfg(not(feature = "gui"))]
pub fn open_window(_: Launch) -> Outcome {
    Err(Failure::Usage(
        "this build has no window; `plyground --help` lists what it can do".to_owned(),
    ))
}

pub fn check_ghost_count(count: usize) -> Result<usize> {
    if count > MAX_GHOSTS {
        Err(error!("{count} ghosts are more than the limit of {MAX_GHOSTS}"))
    } else {
        Ok(count)
    }
}

pub fn check_depth(depth: Option<u32>) -> Result<Option<u32>> {
    match depth {
        Some(depth) if !(1..=MAX_DEPTH).contains(&depth) => {
            Err(error!("the depth must be from 1 to the limit of {MAX_DEPTH}, not {depth}"))
        }
        _ => Ok(depth),
    }
}

/// Reads `COLUMNSxROWS`.
pub fn size(text: &str) -> Result<(usize, usize), String> {
    let (columns, rows) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    columns
        .trim()
        .parse()
        .ok()
        .zip(rows.trim().parse().ok())
        .ok_or_else(|| "expected columns x rows, such as 4x3".to_owned())
}

fn seconds(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or_else(|| "expected a number of seconds above 0".to_owned())
}

#[derive(Args)]
pub struct Format {
    /// Print text instead of opening the window
    #[arg(short, long, alias = "quietTextGraphics")]
    pub quiet: bool,
    /// Print one JSON document instead of opening the window
    #[arg(long)]
    pub json: bool,
}

impl Format {
    pub fn wants_window(&self) -> bool {
        HAS_WINDOW && !self.quiet && !self.json
    }
}

#[derive(Args)]
pub struct Threads {
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

#[derive(Args)]
pub struct Programs {
    /// The interpreter for agents written in Python
    #[arg(long, value_name = "PROGRAM", default_value = Program::PYTHON)]
    pub python: PathBuf,
    /// Seconds that your own agent may take for a move (with -c, a built-in one too)
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    pub timeout: Duration,
}

impl Programs {
    pub fn configure(&self, mut program: Program) -> Program {
        (program.python, program.timeout) = (self.python.clone(), self.timeout);
        program
    }

    fn program(&self, name: &str, arguments: &str) -> Result<Option<Program>> {
        Ok(Program::parse(name)?.map(|program| self.configure(program).with_arguments(arguments)))
    }

    pub fn agent(&self, name: &str, arguments: &str) -> Result<AgentSpec> {
        self.program(name, arguments)?.map_or_else(
            || AgentSpec::parse(name, arguments),
            |program| Ok(AgentSpec::for_program(program)),
        )
    }

    pub fn ghosts(&self, name: &str, arguments: &str) -> Result<GhostSpec> {
        match self.program(name, arguments)? {
            None => GhostSpec::parse(name, arguments),
            program => Ok(GhostSpec { program, ..GhostSpec::new(GhostKind::Random) }),
        }
    }
}
