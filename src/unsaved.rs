//! Work in an editor that has not been saved, and the versioned JSON that brings it back.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::drawing::Point;
use crate::grid::{Cell, Grid, Terrain};
use crate::lecture::{Edge, Graph, Tree};
use crate::maze::{Format, Maze};
use crate::pacman::{Sketch, Tile};
use crate::platform::files;
use crate::puzzle::Puzzle;
use crate::search::Algorithm;
use crate::support::error::error;
use crate::{Error, Named, Result};

const FORMAT: &str = "plyground-unsaved";
const FORMAT_VERSION: u32 = 1;
const TERRAINS: [(char, Terrain); 3] =
    [('%', Terrain::Wall), (' ', Terrain::Floor), ('~', Terrain::Water)];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unsaved {
    pub name: String,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Content {
    Level(Arc<Sketch>),
    Tree(Arc<Tree>),
    Puzzle(Arc<Puzzle>),
}

/// The stored types stand apart from the program's own, which are free to change.
#[derive(Serialize, Deserialize)]
struct Stored {
    format: String,
    version: u32,
    name: String,
    work: StoredContent,
}

/// Links hold it too.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StoredContent {
    Level { rows: Vec<String> },
    Tree { text: String, prune_ties: bool },
    Maze { rows: Vec<String>, start: [i32; 2], goal: [i32; 2], dots: Vec<[i32; 2]>, kind: String },
    Graph { states: Vec<StoredState>, edges: Vec<(u32, String, u32, f64)> },
}

#[derive(Serialize, Deserialize)]
pub struct StoredState {
    name: String,
    goal: bool,
    estimate: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    at: Option<Point>,
}

impl Unsaved {
    pub fn to_json(&self) -> Result<Vec<u8>> {
        let (name, work) = (self.name.clone(), StoredContent::of(&self.content));
        let stored = Stored { format: FORMAT.to_owned(), version: FORMAT_VERSION, name, work };
        serde_json::to_vec(&stored).map_err(|cause| Error::new(cause.to_string()))
    }

    pub fn from_json(bytes: &[u8]) -> Result<Self> {
        let Stored { name, work, .. } =
            files::parse_json(bytes, FORMAT, FORMAT_VERSION, "unsaved work")?;
        Ok(Self { name, content: work.read()? })
    }
}

impl StoredContent {
    pub fn of(content: &Content) -> Self {
        match content {
            Content::Level(sketch) => Self::Level { rows: rows_of(&sketch.to_lay()) },
            Content::Tree(tree) => Self::Tree {
                text: tree.to_text(),
                prune_ties: tree.algorithm == Algorithm::AlphaBetaPruningTies,
            },
            Content::Puzzle(puzzle) => match &**puzzle {
                Puzzle::Maze(maze) => store_maze(maze),
                Puzzle::Graph(graph) => store_graph(graph),
            },
        }
    }

    pub fn read(self) -> Result<Content> {
        Ok(match self {
            Self::Level { rows } => {
                let tiles = Cells::read(&rows, Tile::from_symbol)?;
                let sketch = Sketch::new(tiles.width, rows.len(), |cell| tiles.at(cell))?;
                Content::Level(sketch.into())
            }
            Self::Tree { text, prune_ties } => {
                let mut tree = Tree::parse(&text)?;
                if prune_ties {
                    tree.algorithm = Algorithm::AlphaBetaPruningTies;
                }
                Content::Tree(tree.into())
            }
            Self::Maze { rows, start, goal, dots, kind } => {
                let maze = read_maze(&rows, start, goal, dots, &kind)?;
                Content::Puzzle(Puzzle::Maze(maze).into())
            }
            Self::Graph { states, edges } => {
                Content::Puzzle(Puzzle::Graph(read_graph(states, edges)?).into())
            }
        })
    }
}

fn rows_of(text: &str) -> Vec<String> {
    text.lines().map(str::to_owned).collect()
}

/// A rectangle of values, read from rows of text with the top one first.
struct Cells<T> {
    width: usize,
    values: Vec<T>,
}

impl<T: Copy> Cells<T> {
    fn read(rows: &[String], meaning: impl Fn(char) -> Option<T>) -> Result<Self> {
        let width = rows.first().map_or(0, |row| row.chars().count());
        Grid::check_size(width, rows.len())?;
        if rows.iter().any(|row| row.chars().count() != width) {
            return Err(error!("its rows differ in length"));
        }
        let value = |symbol| meaning(symbol).ok_or_else(|| error!("{symbol:?} means nothing here"));
        let values = rows.iter().rev().flat_map(|row| row.chars()).map(value);
        Ok(Self { width, values: values.collect::<Result<_>>()? })
    }

    fn at(&self, cell: Cell) -> T {
        self.values[cell.y as usize * self.width + cell.x as usize]
    }
}

fn store_maze(maze: &Maze) -> StoredContent {
    let symbol =
        |cell| maze.grid.cost_digit(cell).unwrap_or(TERRAINS[maze.grid.terrain(cell) as usize].0);
    let pair = |cell: &Cell| [cell.x, cell.y];
    StoredContent::Maze {
        rows: rows_of(&maze.grid.to_text(symbol)),
        start: pair(&maze.start),
        goal: pair(&maze.goal),
        dots: maze.dots.iter().map(pair).collect(),
        kind: maze.format.name().to_owned(),
    }
}

fn read_maze(
    rows: &[String],
    start: [i32; 2],
    goal: [i32; 2],
    dots: Vec<[i32; 2]>,
    kind: &str,
) -> Result<Maze> {
    let ground = |symbol| match symbol {
        '2'..='9' => Some((Terrain::Floor, symbol as u8 - b'0')),
        _ => TERRAINS.iter().find(|known| known.0 == symbol).map(|known| (known.1, 1)),
    };
    let ground = Cells::read(rows, ground)?;
    let grid = Grid::with_terrain(ground.width as i32, rows.len() as i32, |cell| ground.at(cell).0)
        .with_costs(|cell| ground.at(cell).1);
    let cell = |[x, y]: [i32; 2]| {
        let cell = Cell::new(x, y);
        grid.contains(cell).then_some(cell).ok_or_else(|| error!("{cell} is off the board"))
    };
    Ok(Maze {
        start: cell(start)?,
        goal: cell(goal)?,
        dots: dots.into_iter().map(cell).collect::<Result<_>>()?,
        format: Format::from_name(kind)?,
        grid: grid.into(),
    })
}

fn store_graph(graph: &Graph) -> StoredContent {
    let state = |state: usize| StoredState {
        name: graph.names[state].clone(),
        goal: graph.goals[state],
        estimate: graph.estimates[state],
        at: graph.positions.get(state).copied(),
    };
    let edge = |edge: &Edge| (edge.from, edge.action.clone(), edge.to, edge.cost);
    StoredContent::Graph {
        states: (0..graph.names.len()).map(state).collect(),
        edges: graph.edges().iter().map(edge).collect(),
    }
}

fn read_graph(states: Vec<StoredState>, edges: Vec<(u32, String, u32, f64)>) -> Result<Graph> {
    let mut edges: Vec<Edge> =
        edges.into_iter().map(|(from, action, to, cost)| Edge { from, to, action, cost }).collect();
    edges.sort_by_key(|edge| edge.from);
    let is_sound =
        |edge: &Edge| (edge.from.max(edge.to) as usize) < states.len() && edge.cost >= 0.0;
    if states.is_empty() || !edges.iter().all(is_sound) {
        return Err(error!("its graph has no start, or an edge that cannot be"));
    }
    // If a state has no position that can be drawn, the graph is arranged afresh.
    let positions: Option<Vec<Point>> =
        states.iter().map(|state| Graph::checked_position(state.at?).ok()).collect();
    Ok(Graph {
        positions: positions.unwrap_or_default(),
        goals: states.iter().map(|state| state.goal).collect(),
        estimates: states.iter().map(|state| state.estimate).collect(),
        names: states.into_iter().map(|state| state.name).collect(),
        edges,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Document;

    const FROZEN: [&str; 4] = [
        include_str!("../tests/frozen/unsaved-1-level.json"),
        include_str!("../tests/frozen/unsaved-1-tree.json"),
        include_str!("../tests/frozen/unsaved-1-maze.json"),
        include_str!("../tests/frozen/unsaved-1-graph.json"),
    ];

    #[test]
    fn the_frozen_samples_open_whole() {
        let samples = FROZEN.map(|text| Unsaved::from_json(text.as_bytes()).unwrap());
        assert_eq!(
            samples.each_ref().map(|work| &work.name),
            ["untitled", "first-cut", "labyrinth", "inconsistent"]
        );
        let [
            Content::Level(level),
            Content::Tree(tree),
            Content::Puzzle(maze),
            Content::Puzzle(graph),
        ] = samples.map(|work| work.content)
        else {
            panic!("a sample holds the wrong kind of work")
        };
        assert_eq!(level.to_lay().lines().nth(5), Some("%......%G G%......%"));
        assert_eq!(tree.search(&Default::default()).unwrap().0.value, 6.0);
        let cost = |puzzle: &Puzzle| {
            puzzle.solve(&puzzle.usual_query(), &Default::default()).unwrap().cost
        };
        assert_eq!((cost(&maze), cost(&graph)), (Some(56.0), Some(10.0)));
        let Puzzle::Graph(Graph { positions: at, .. }) = &*graph else { panic!("no graph") };
        assert_eq!((at.len(), at[0]), (5, [-0.5, 1.25]));
    }

    #[test]
    fn every_sample_comes_back_as_it_was() {
        let water = Document::open("tests/cases/emitter.map".as_ref()).unwrap();
        for (name, document) in Document::samples().chain([("map".to_owned(), water)]) {
            let content = match document {
                Document::Tree(tree) => Content::Tree(tree),
                Document::Puzzle(puzzle, _) => Content::Puzzle(puzzle.arranged().into()),
                _ => continue,
            };
            let work = Unsaved { name, content };
            assert_eq!(Unsaved::from_json(&work.to_json().unwrap()).unwrap(), work);
        }
    }

    #[test]
    fn a_later_version_is_refused_by_name() {
        let later = FROZEN[0].replace("\"version\":1", "\"version\":2");
        assert!(
            Unsaved::from_json(later.as_bytes()).unwrap_err().to_string().contains("version 2")
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn damaged_work_is_refused_or_can_be_searched(edits in prop::collection::vec(any::<[prop::sample::Index; 2]>(), 1..4)) {
            for text in FROZEN {
                let mut bytes = text.as_bytes().to_vec();
                for [from, to] in &edits {
                    bytes[to.index(text.len())] = bytes[from.index(text.len())];
                }
                match Unsaved::from_json(&bytes).map(|work| work.content) {
                    Ok(Content::Puzzle(puzzle)) => drop(puzzle.solve(&puzzle.usual_query(), &Default::default())),
                    Ok(_) => {}
                    Err(error) => prop_assert!(!error.to_string().is_empty()),
                }
            }
        }
    }
}
