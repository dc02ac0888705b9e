//! Opening a file of any supported kind.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::lecture::{Tree, read_test};
use crate::maze::Maze;
use crate::pacman::{Layout, Level, Replay, Weights};
use crate::platform::{IN_BROWSER, disk, files, programs};
use crate::puzzle::{Puzzle, Query};
use crate::search::Algorithm;
use crate::support::error::error;

/// A line that starts with one of these marks a `.test` file, whatever its name.
const TEST_FIELDS: [&str; 5] = ["class:", "graph:", "terrain:", "successors:", "children: \""];

/// What a file turned out to hold.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Document {
    /// A Pacman layout.
    Level(Level),
    /// A recorded game.
    Replay(Box<Replay>),
    /// A game tree.
    Tree(Arc<Tree>),
    /// A maze or a graph, with the search that the file asks for.
    Puzzle(Puzzle, Query),
    /// Weights for the `better` evaluation.
    Weights(Weights),
    /// The text of a teacher's lessons, which the window reads.
    Lessons(String),
    /// A folder of people, movies and stars. It is large, so it is read later.
    Degrees(PathBuf),
}

macro_rules! samples {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../assets/samples/", $name)))),*] };
}

/// The trees, mazes and graphs that ship inside the program, by file name.
const SAMPLES: &[(&str, &str)] = samples![
    "first-cut.test",
    "deep-cut.test",
    "gamble.test",
    "two-ghosts.test",
    "greedy-trap.txt",
    "dfs-detour.txt",
    "open-hall.txt",
    "inconsistent.test",
    "toll-road.test"
];

impl Document {
    /// Reads a file, or the sample of that name if there is no such file. It never runs code.
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_with_notes(path).map(|(document, _)| document)
    }

    /// The same, with what the user should know about a tree, a graph or a map although it loaded.
    /// A level's notes are in its [`Layout`].
    pub fn open_with_notes(path: &Path) -> Result<(Self, Vec<String>)> {
        let mut notes = Vec::new();
        let sample =
            Self::samples().find(|(name, _)| path == Path::new(name) && !disk::exists(path));
        let document = if let Some((_, sample)) = sample {
            sample
        } else if disk::is_folder(path) {
            Self::Degrees(path.to_owned())
        } else if files::ending(path) == "csv" {
            Self::Degrees(path.with_file_name(""))
        } else {
            Self::read(path, &files::read_bytes(path)?, &mut notes)
                .map_err(|error| error.in_file(path))?
        };
        Ok((document, notes.iter().map(|note| format!("{}: {note}", path.display())).collect()))
    }

    /// The shipped trees, mazes and graphs, each with its name.
    pub fn samples() -> impl Iterator<Item = (String, Self)> {
        let read = |&(name, text): &(&str, &str)| {
            Some((
                files::stem(Path::new(name)),
                Self::from_bytes(Path::new(name), text.as_bytes()).ok()?,
            ))
        };
        SAMPLES.iter().filter_map(read)
    }

    /// Reads a file's contents. The kind follows the name's ending and, failing that, the text.
    pub fn from_bytes(path: &Path, bytes: &[u8]) -> Result<Self> {
        Self::read(path, bytes, &mut Vec::new())
    }

    fn read(path: &Path, bytes: &[u8], notes: &mut Vec<String>) -> Result<Self> {
        let ending = files::ending(path);
        if ending == "json" || Replay::is_pickle(bytes) {
            return Ok(Self::Replay(Box::new(Replay::from_bytes(bytes)?)));
        }
        let text = files::decode(bytes)?;
        let has_line =
            |start: &str| files::lines(&text).any(|row| row.1.trim_start().starts_with(start));
        let level = || {
            Ok(Self::Level(Level {
                path: Some(path.to_owned()),
                ..Level::new(&files::stem(path), Layout::parse(&text)?)
            }))
        };
        match ending.as_str() {
            "lay" => level(),
            _ if has_line("[[lesson") => Ok(Self::Lessons(text.to_string())),
            "toml" => Weights::parse(&text).map(Self::Weights),
            "py" if IN_BROWSER => Err(programs::desktop_only()),
            "py" => Err(error!(
                "opening a file never runs it. Name it as an agent, as in -p {name}:MinimaxAgent, grade it \
                 with `plyground grade --agents {name}`, or run it with `python {name}`",
                name = path.display()
            )),
            "scen" => Err(error!(
                "a scenario goes with its map: plyground path FILE.map --scenario FILE.scen"
            )),
            _ if text.trim_start().starts_with('{') => {
                Ok(Self::Replay(Box::new(Replay::from_bytes(bytes)?)))
            }
            _ if Tree::is_notation(&text)
                && text.trim_end().ends_with(']')
                && text.contains(char::is_numeric) =>
            {
                Ok(Self::Tree(Tree::from_notation(&text, Algorithm::AlphaBeta)?.into()))
            }
            _ if ending == "test" || TEST_FIELDS.into_iter().any(has_line) => {
                read_test(&text, notes)
            }
            _ if ending == "map" || has_line("type octile") => {
                Ok(Self::maze(Maze::read_map(&text, notes)?))
            }
            _ if text.contains('P') && !(text.contains('A') && text.contains('B')) => level(),
            _ => {
                notes.extend(Maze::doubtful_wall(&text));
                Ok(Self::maze(Maze::parse(&text)?))
            }
        }
    }

    /// What there is to find a path in, with the search that the file asks for.
    pub fn into_puzzle(self) -> Option<(Puzzle, Query)> {
        match self {
            Self::Puzzle(puzzle, query) => Some((puzzle, query)),
            Self::Level(level) => Self::maze(level.layout.to_maze()).into_puzzle(),
            _ => None,
        }
    }

    fn maze(maze: Maze) -> Self {
        Self::of_puzzle(Puzzle::Maze(maze))
    }

    /// With its usual search.
    pub(crate) fn of_puzzle(puzzle: Puzzle) -> Self {
        let query = puzzle.usual_query();
        Self::Puzzle(puzzle, query)
    }
}
