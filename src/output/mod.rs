//! What a command may write, and where. An output replaces only an earlier output of its kind.

pub mod csv;
mod game;
mod series;

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

pub use game::Outputs;
use serde::{Deserialize, Serialize};
pub use series::Series;

use crate::arena::Results;
use crate::drawing::picture::{self, Fonts, Picture};
use crate::pacman::Replay;
use crate::platform::{files, saving};
use crate::support::error::error;
use crate::{Result, drawing, search};

/// How much of a file is enough to tell what it is.
const SAMPLE_BYTES: u64 = 4096;

/// The kinds of file that commands write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Replay,
    Gif,
    Png,
    Svg,
    Dot,
    Table,
    Grades,
}

impl Kind {
    fn noun(self) -> &'static str {
        match self {
            Self::Replay => "a replay",
            Self::Gif => "a GIF",
            Self::Png => "a PNG",
            Self::Svg => "an SVG",
            Self::Dot => "a DOT file",
            Self::Table => "an arena's table",
            Self::Grades => "a table of grades",
        }
    }

    /// The endings that are this kind's alone, the usual one first.
    fn own_endings(self) -> &'static [&'static str] {
        match self {
            Self::Gif => &["gif"],
            Self::Png => &["png"],
            Self::Svg => &["svg"],
            Self::Dot => &["dot", "gv"],
            Self::Replay | Self::Table | Self::Grades => &[],
        }
    }

    /// Other programs go by a picture's ending. So a picture has its own or none, and nothing else has it.
    fn check_ending(self, path: &Path) -> Result<()> {
        let ending = files::ending(path);
        let owner = [Self::Gif, Self::Png, Self::Svg, Self::Dot]
            .into_iter()
            .find(|kind| kind.own_endings().contains(&&*ending));
        let is_free = self.own_endings().is_empty() || !ending.contains(char::is_alphabetic);
        if owner.map_or(is_free, |owner| owner == self) {
            return Ok(());
        }
        let advice = self
            .own_endings()
            .first()
            .map(|own| format!("; name it {}", path.with_extension(own).display()));
        Err(error!("{} cannot end in .{ending}{}", self.noun(), advice.unwrap_or_default())
            .in_file(path))
    }

    /// Whether Plyground wrote this file, as one of this kind.
    fn describes(self, path: &Path) -> bool {
        let Ok(file) = File::open(path).map(BufReader::new) else { return false };
        match self {
            Self::Replay => files::read_bytes(path).is_ok_and(|bytes| Replay::is_replay(&bytes)),
            Self::Gif => drawing::is_our_gif(file),
            Self::Png => picture::is_our_png(file),
            Self::Svg => start_of(file).starts_with(picture::SVG_HEADER),
            Self::Dot => start_of(file).starts_with(search::DOT_HEADER),
            Self::Table => start_of(file).lines().next().is_some_and(Results::is_csv_header),
            Self::Grades => start_of(file).lines().next().is_some_and(is_header_of_grades),
        }
    }
}

/// The columns of a table of grades, before and after those of the questions.
pub const GRADE_COLUMNS: (&str, [&str; 5]) =
    ("submission", ["total", "max", "mistakes", "warnings", "notes"]);

fn is_header_of_grades(line: &str) -> bool {
    let (first, last) = GRADE_COLUMNS;
    line.starts_with(first) && line.ends_with(&last.join(","))
}

fn start_of(file: impl BufRead) -> String {
    let mut bytes = Vec::new();
    // What could not be read matches nothing.
    let _ = file.take(SAMPLE_BYTES).read_to_end(&mut bytes);
    String::from_utf8_lossy(&bytes).into_owned()
}

/// What an output may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Replace {
    /// An earlier output of the same kind, or an empty file.
    SameKind,
    /// Whatever is there, because the user has said so.
    Anything,
}

/// A file that is to be written.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Destination {
    pub path: PathBuf,
    pub kind: Kind,
    pub replace: Replace,
}

impl Destination {
    /// A file that the user picked in a dialog, which asks before it replaces one.
    pub fn confirmed(path: &Path, kind: Kind) -> Self {
        Self { path: path.to_owned(), kind, replace: Replace::Anything }
    }

    /// Finds out, before the work starts, whether the result could be saved.
    pub fn check(&self) -> Result<()> {
        self.check_name()?;
        saving::check_writable(&self.path)
    }

    fn check_name(&self) -> Result<()> {
        self.kind.check_ending(&self.path)?;
        let holds_data = self.path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        if holds_data && self.replace == Replace::SameKind && !self.kind.describes(&self.path) {
            let noun = self.kind.noun();
            return Err(refusal(
                &self.path,
                &format!("exists, and is not {noun} that Plyground wrote"),
            ));
        }
        Ok(())
    }

    /// Draws a picture as SVG or as PNG, whichever it is for, and writes that.
    pub fn save_picture(&self, picture: &Picture, fonts: &Fonts) -> Result<()> {
        let drawn = if self.kind == Kind::Svg { picture.to_svg() } else { picture.to_png(fonts) };
        self.save(&drawn.map_err(|error| error.in_file(&self.path))?)
    }

    /// Writes the file. It looks again at what is there, since the work may have taken long.
    pub fn save(&self, bytes: &[u8]) -> Result<()> {
        self.check_name()?;
        saving::save(&self.path, bytes)
    }
}

/// The error for a file that only `--force` replaces.
pub fn refusal(path: &Path, problem: &str) -> crate::Error {
    error!("{problem}; choose another name, or add --force to replace it").in_file(path)
}

/// Refuses two outputs of one run that name the same file.
pub fn check_distinct<'a>(outputs: impl IntoIterator<Item = &'a Destination>) -> Result<()> {
    let mut earlier: Vec<&Destination> = Vec::new();
    for output in outputs {
        if let Some(other) = earlier.iter().find(|other| is_same_file(&other.path, &output.path)) {
            let (one, other) = (other.kind.noun(), output.kind.noun());
            return Err(error!("cannot be both {one} and {other}").in_file(&output.path));
        }
        earlier.push(output);
    }
    Ok(())
}

/// Whether two names lead to one regular file, which need not exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let resolve = |path: &Path| {
        let whole = std::path::absolute(path).ok()?;
        let in_folder = || Some(whole.parent()?.canonicalize().ok()?.join(whole.file_name()?));
        whole.canonicalize().ok().or_else(in_folder)
    };
    (one.is_file() || !one.exists()) && resolve(one).is_some_and(|one| Some(one) == resolve(other))
}
