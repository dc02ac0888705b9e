//! Reading and writing files for the window.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Export, Work, Worker};
use crate::output::Outputs;
use crate::pacman::{BUILT_IN, Level, Replay, State, layouts_in};
use crate::platform::files;
use crate::platform::files::Stamp;
use crate::platform::jobs::Context;
use crate::{Document, Result};

#[derive(Serialize, Deserialize)]
pub struct OpenFile(pub PathBuf);

#[derive(Serialize, Deserialize)]
pub struct OpenedFile {
    pub document: Document,
    /// What the user should know about it.
    pub notes: Vec<String>,
}

impl Work for OpenFile {
    type Output = OpenedFile;

    fn run(self, _: &Worker, _: &Context) -> Result<OpenedFile> {
        let (document, notes) = Document::open_with_notes(&self.0)?;
        Ok(OpenedFile { document, notes })
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Save {
    pub path: PathBuf,
    pub export: Export,
    /// The version of the file that may be replaced, or `None` for any.
    pub replaces: Option<Stamp>,
}

#[derive(Serialize, Deserialize)]
pub enum SaveOutcome {
    /// With the new version of the file.
    Saved(Option<Stamp>),
    /// Someone else has changed the file, so it was left alone.
    ChangedOnDisk,
}

impl Work for Save {
    type Output = SaveOutcome;

    fn run(self, _: &Worker, context: &Context) -> Result<SaveOutcome> {
        if self.replaces.zip(Stamp::of(&self.path)).is_some_and(|(known, now)| known != now) {
            return Ok(SaveOutcome::ChangedOnDisk);
        }
        self.export.save(&self.path, &context.limits)?;
        Ok(SaveOutcome::Saved(Stamp::of(&self.path)))
    }
}

/// Saves a game of a run from the command line, to the files that were named there.
#[derive(Clone, Serialize, Deserialize)]
pub struct SaveGame {
    pub outputs: Outputs,
    pub replay: Replay,
}

impl Work for SaveGame {
    /// Each file's name or failure.
    type Output = Vec<Result<PathBuf>>;

    fn run(self, _: &Worker, context: &Context) -> Result<Self::Output> {
        let in_series = self.outputs.save_in_series(&self.replay);
        let named = self.outputs.save_named(&self.replay, &context.limits);
        Ok(in_series.into_iter().chain(named).collect())
    }
}

/// Reads the built-in levels, and those in `layouts/` and `levels/`.
#[derive(Serialize, Deserialize)]
pub struct ListLevels;

#[derive(Serialize, Deserialize)]
pub struct LevelCard {
    pub name: String,
    pub about: String,
    /// The level, with its first position.
    pub level: Result<(Level, State)>,
}

impl LevelCard {
    fn new(name: String, about: String, level: Result<Level>) -> Self {
        let level = level.map(|level| (level.clone(), State::new(level.layout, usize::MAX)));
        Self { name, about, level }
    }
}

impl Work for ListLevels {
    type Output = Vec<LevelCard>;

    fn run(self, _: &Worker, context: &Context) -> Result<Vec<LevelCard>> {
        let mut cards = Vec::new();
        for level in &BUILT_IN {
            cards.push(LevelCard::new(level.name.into(), level.purpose.into(), Ok(level.level())));
        }
        for path in ["layouts", "levels"].into_iter().map(Path::new).flat_map(layouts_in) {
            context.limits.check(0)?;
            let about = path.display().to_string();
            cards.push(LevelCard::new(files::stem(&path), about, Level::read(&path)));
        }
        Ok(cards)
    }
}
