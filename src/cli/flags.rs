//! The flags that several commands take, and their limits.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;

use super::common::{HAS_WINDOW, warn};
use crate::Result;
use crate::link::{Link, NO_SITE};
use crate::output::{Destination, Kind, Replace};
use crate::pacman::MAX_GHOSTS;
use crate::platform::programs::{Output, Program, Runner};
use crate::search::MAX_DEPTH;
use crate::support::error::error;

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

pub fn seconds(text: &str) -> Result<Duration, String> {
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
pub struct Force {
    /// Let an output replace any file, and not only an earlier output of its kind
    #[arg(long)]
    pub force: bool,
}

impl Force {
    /// Where an output goes, if the user asked for it.
    pub fn destination(&self, path: &Option<PathBuf>, kind: Kind) -> Option<Destination> {
        let replace = if self.force { Replace::Anything } else { Replace::SameKind };
        path.clone().map(|path| Destination { path, kind, replace })
    }

    /// The same, once it is known that it can be saved.
    pub fn checked(&self, path: &Option<PathBuf>, kind: Kind) -> Result<Option<Destination>> {
        self.destination(path, kind).map(|output| output.check().map(|()| output)).transpose()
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
    /// Seconds that any agent or ghost may take for a move [default: 30 for your own, and no limit
    /// for a built-in one]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

impl Programs {
    pub fn runner(&self) -> Runner {
        let output = Output(Arc::new(|line| warn(line)));
        Runner { python: self.python.clone(), timeout: self.timeout, output }
    }
}

#[derive(Args)]
pub struct Sharing {
    /// Print a link that opens this in the browser, on the Plyground site at BASE_URL, and exit
    #[arg(long, value_name = "BASE_URL", conflicts_with = "json", value_parser = site)]
    pub link: Option<String>,
}

fn site(text: &str) -> Result<String, String> {
    let is_address = Link::is_meant(text) && !text.contains(char::is_whitespace);
    is_address.then(|| text.to_owned()).ok_or_else(|| {
        format!("expected an address that starts with https://, or \"{NO_SITE}\" for no site")
    })
}
