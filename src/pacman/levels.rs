//! The built-in levels, and finding a level by name.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Layout;
use crate::error::error;
use crate::{Result, files, names};

/// A level that ships inside the program.
#[derive(Debug)]
pub struct BuiltIn {
    /// What `-l` calls it.
    pub name: &'static str,
    /// What it is good for.
    pub purpose: &'static str,
    text: &'static str,
    /// The course's layouts that teach the same thing.
    stands_in_for: &'static str,
}

macro_rules! built_in {
    ($name:literal, $purpose:literal, $stands_in_for:literal) => {
        BuiltIn {
            name: $name,
            purpose: $purpose,
            text: include_str!(concat!("../../levels/", $name, ".lay")),
            stands_in_for: $stands_in_for,
        }
    };
}

/// Every built-in level. The first is the default.
pub static BUILT_IN: [BuiltIn; 11] = [
    built_in!(
        "courtyard",
        "A medium maze with two ghosts: the everyday game",
        "mediumClassic trickyClassic"
    ),
    built_in!("pocket", "A small maze, where deep searches are still quick", "smallClassic"),
    built_in!(
        "boulevard",
        "An arcade-sized maze with four ghosts: a test of endurance",
        "originalClassic"
    ),
    built_in!(
        "meadow",
        "An open field: the first test of a reflex agent",
        "openClassic openSearch testClassic"
    ),
    built_in!(
        "pharmacy",
        "Rich in capsules: the points are in hunting ghosts",
        "capsuleClassic powerClassic contestClassic"
    ),
    built_in!(
        "duel",
        "Minimax at depth 4 sees certain death, and still often wins",
        "minimaxClassic"
    ),
    built_in!(
        "pincer",
        "At depth 3 alpha-beta gives up, and expectimax escapes half the time",
        "trappedClassic"
    ),
    built_in!(
        "horizon",
        "One far dot: a shallow search on the score cannot see it, and dithers",
        ""
    ),
    built_in!(
        "labyrinth",
        "One dot and no ghosts, for comparing path searches",
        "tinyMaze smallMaze mediumMaze bigMaze openMaze testMaze contoursMaze mediumDottedMaze mediumScaryMaze"
    ),
    built_in!(
        "compass",
        "A dot in each corner, for the corners problem",
        "tinyCorners mediumCorners bigCorners"
    ),
    built_in!(
        "crumbs",
        "Scattered dots, where going to the closest is not the shortest way",
        "testSearch tinySearch smallSearch mediumSearch bigSearch trickySearch greedySearch oddSearch boxSearch \
         tinySafeSearch smallSafeSearch mediumSafeSearch bigSafeSearch"
    ),
];

impl BuiltIn {
    /// The level, ready to play.
    pub fn level(&self) -> Level {
        Level::new(
            self.name,
            Layout::parse(self.text).expect("the tests load every built-in level"),
        )
    }

    /// The level that teaches the same thing as one of the course's layouts, which we cannot ship.
    pub fn standing_in_for(name: &str) -> Option<&'static Self> {
        let name = name.strip_suffix(".lay").unwrap_or(name);
        BUILT_IN.iter().find(|level| {
            level.stands_in_for.split_whitespace().any(|stock| stock.eq_ignore_ascii_case(name))
        })
    }
}

/// A layout with its name.
#[derive(Clone, Debug)]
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

    /// Reads a layout file.
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self {
            path: Some(path.to_owned()),
            ..Self::new(&files::stem(path), Layout::read(path)?)
        })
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
        let known =
            BUILT_IN.iter().map(|level| level.name).chain(on_disk.iter().map(String::as_str));
        Err(names::unknown("level", name, known))
    }

    /// The file that `name` stands for, if there is one.
    pub fn locate(name: &str) -> Option<PathBuf> {
        let file = if name.ends_with(".lay") { name.to_owned() } else { format!("{name}.lay") };
        let exact =
            [PathBuf::from(name)].into_iter().chain(folders().map(|folder| folder.join(&file)));
        let listed = folders().flat_map(|folder| layouts_in(&folder));
        let any_case = listed
            .filter(|path| path.file_name().is_some_and(|found| found.eq_ignore_ascii_case(&file)));
        exact.chain(any_case).find(|path| path.exists() && !path.is_dir())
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
