//! Levels: reading, drawing and generating them, and finding one by name.

pub mod built_in;
pub mod campaign;
pub mod generate;
pub mod layout;
mod layout_rows;
pub mod sketch;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::lecture::{Fields, layout_in};
use crate::pacman::{BUILT_IN, BuiltIn, CAMPAIGN, Layout};
use crate::platform::{disk, files};
use crate::support::error::error;
use crate::support::names;

/// A layout with its name.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Level {
    /// The name to show.
    pub name: String,
    /// The board.
    pub layout: Arc<Layout>,
    /// The file it came from.
    pub path: Option<PathBuf>,
}

impl Default for Level {
    fn default() -> Self {
        BUILT_IN[0].level()
    }
}

impl Level {
    /// A level that has no file.
    pub fn new(name: &str, layout: Layout) -> Self {
        Self { name: name.to_owned(), layout: Arc::new(layout), path: None }
    }

    /// Reads a layout file, or the `layout` field of a `.test` file.
    pub fn read(path: &Path) -> Result<Self> {
        let name = files::stem(path);
        if files::ending(path) == "test" {
            // It keeps no path, since opening that again would give the test and not its board.
            let layout = files::read_with(path, |text| layout_in(&Fields::parse(text)?))?;
            return Ok(Self::new(&name, layout));
        }
        Ok(Self { path: Some(path.to_owned()), ..Self::new(&name, Layout::read(path)?) })
    }

    /// Tries `name` as a path, then in `layouts/`, here and in `PLYGROUND_LAYOUTS`, then built in.
    pub fn find(name: &str) -> Result<Self> {
        if let Some(path) = Self::locate(name) {
            return Self::read(&path);
        }
        let bare = name.strip_suffix(".lay").unwrap_or(name);
        if let Some(level) = BUILT_IN.iter().find(|level| level.name.eq_ignore_ascii_case(bare)) {
            return Ok(level.level());
        }
        if let Some(stage) = CAMPAIGN.iter().find(|stage| stage.name.eq_ignore_ascii_case(bare)) {
            return Ok(stage.level());
        }
        if let Some(level) = BuiltIn::standing_in_for(name) {
            return Err(error!(
                "{bare} is one of the course's layouts, which are not shipped here; run from the course's folder or set \
                 PLYGROUND_LAYOUTS to its layouts, or use the built-in level {}, which teaches the same thing",
                level.name
            ));
        }
        if Path::new(name).extension().is_some() || name.contains(std::path::is_separator) {
            return Err(error!(
                "no such layout file; `plyground levels` lists the built-in levels"
            )
            .in_file(name));
        }
        let on_disk: Vec<String> = folders()
            .flat_map(|folder| layouts_in(&folder))
            .map(|path| files::stem(&path))
            .collect();
        let known = BUILT_IN.iter().map(|level| level.name);
        let known = known.chain(CAMPAIGN.iter().map(|stage| stage.name));
        let known = known.chain(on_disk.iter().map(String::as_str));
        Err(names::unknown("level", name, known))
    }

    /// Its layout's notes, each with the level's name.
    pub(crate) fn notes(&self) -> Vec<String> {
        self.layout.notes().iter().map(|note| format!("{}: {note}", self.name)).collect()
    }

    /// The file that `name` stands for, if there is one.
    pub fn locate(name: &str) -> Option<PathBuf> {
        let file = if name.ends_with(".lay") { name.to_owned() } else { format!("{name}.lay") };
        let exact =
            [PathBuf::from(name)].into_iter().chain(folders().map(|folder| folder.join(&file)));
        let listed = folders().flat_map(|folder| layouts_in(&folder));
        let any_case = listed
            .filter(|path| path.file_name().is_some_and(|found| found.eq_ignore_ascii_case(&file)));
        exact.chain(any_case).find(|path| disk::exists(path) && !disk::is_folder(path))
    }
}

fn folders() -> impl Iterator<Item = PathBuf> {
    ["layouts".into(), ".".into()]
        .into_iter()
        .chain(std::env::var_os("PLYGROUND_LAYOUTS").map(PathBuf::from))
}

/// The `.lay` files in a folder, sorted.
pub(crate) fn layouts_in(folder: &Path) -> Vec<PathBuf> {
    files::list(folder)
        .into_iter()
        .filter(|path| path.extension().is_some_and(|ending| ending == "lay"))
        .collect()
}
