//! Opening a file of any supported kind.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::error;
use crate::lecture::{Fields, Graph, Tree};
use crate::maze::{Heuristic, Maze, StepCost, Task};
use crate::pacman::{Layout, Level, Replay, Weights};
use crate::puzzle::{Puzzle, Query};
use crate::search::Strategy;
use crate::{Named, Result, files};

/// What a file turned out to hold.
#[derive(Clone, Debug)]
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
        if let Some((_, sample)) =
            Self::samples().find(|(name, _)| path == Path::new(name) && !path.exists())
        {
            return Ok(sample);
        }
        if path.is_dir() {
            return Ok(Self::Degrees(path.to_owned()));
        } else if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv")) {
            return Ok(Self::Degrees(path.with_file_name("")));
        }
        Self::from_bytes(path, &files::read_bytes(path)?).map_err(|error| error.in_file(path))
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
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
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
            "toml" => Weights::parse(&text).map(Self::Weights),
            "py" => Err(error!(
                "opening a file never runs it; name it as an agent, as in -p {}:MinimaxAgent",
                path.display()
            )),
            "scen" => Err(error!(
                "a scenario goes with its map: plyground path FILE.map --scenario FILE.scen"
            )),
            _ if text.trim_start().starts_with('{') => {
                Ok(Self::Replay(Box::new(Replay::from_bytes(bytes)?)))
            }
            _ if ending == "test"
                || ["class:", "graph:", "successors:"].into_iter().any(has_line) =>
            {
                Self::from_fields(&Fields::parse(&text)?)
            }
            _ if ending == "map" || has_line("type octile") => {
                Ok(Self::maze(Maze::parse_map(&text)?))
            }
            _ if text.contains('P') && !(text.contains('A') && text.contains('B')) => level(),
            _ => Ok(Self::maze(Maze::parse(&text)?)),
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
        let puzzle = Puzzle::Maze(maze);
        let query = puzzle.usual_query();
        Self::Puzzle(puzzle, query)
    }

    fn from_fields(fields: &Fields) -> Result<Self> {
        let puzzle = match (fields.get("successors"), fields.get("graph"), fields.get("layout")) {
            (Some(_), ..) => return Ok(Self::Tree(Arc::new(Tree::from_fields(fields)?))),
            (_, Some(_), _) => Puzzle::Graph(Graph::from_fields(fields)?),
            (.., Some(layout)) => Puzzle::Maze(
                Layout::parse(layout)
                    .map_err(|cause| error!("in the layout field, {cause}"))?
                    .to_maze(),
            ),
            _ => return Err(error!("it holds no game tree (successors), graph or layout")),
        };
        let mut query = puzzle.usual_query();
        query.options.strategy = named::<Strategy>(fields, "algorithm")?.unwrap_or(Strategy::AStar);
        if let Puzzle::Maze(_) = puzzle {
            query.task = named(fields, "searchProblemClass")?.unwrap_or(Task::Position);
            query.heuristic = named::<Heuristic>(fields, "heuristic")?;
            // The field is a Python expression: it is matched against the two known ones, never evaluated.
            query.step_cost = match fields.words("costFn").collect::<String>().as_str() {
                "" => StepCost::Unit,
                "lambdapos:.5**pos[0]" | "lambdapos:0.5**pos[0]" => StepCost::East,
                "lambdapos:2**pos[0]" => StepCost::West,
                _ => return Err(fields.blame("costFn", error!("the known cost functions are `lambda pos: .5 ** pos[0]` and `lambda pos: 2 ** pos[0]`"))),
            };
        }
        Ok(Self::Puzzle(puzzle, query))
    }
}

fn named<T: Named>(fields: &Fields, key: &str) -> Result<Option<T>> {
    fields.get(key).map(T::from_name).transpose().map_err(|error| fields.blame(key, error))
}
