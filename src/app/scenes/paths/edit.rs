//! The maze or graph that is open, and the changes that the user can make to it.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::app::Scene;
use crate::app::jobs::fresh_id;
use crate::app::undo::Editable;
use crate::drawing::Point;
use crate::grid::{Cell, Grid, Terrain};
use crate::maze::Maze;
use crate::puzzle::{Puzzle, Query};
use crate::unsaved::Content;

#[derive(Clone)]
pub struct Exercise {
    pub puzzle: Arc<Puzzle>,
    /// Changes with `puzzle`, and not with `positions`.
    pub puzzle_id: u64,
    /// Where a graph's states are drawn.
    pub positions: Arc<Vec<Point>>,
    /// The search that its file asks for.
    pub first_query: Query,
}

#[derive(Clone, Copy)]
pub enum Edit {
    MoveStart(Cell),
    MoveGoal(Cell),
    /// Lays wall or floor along a line.
    Paint {
        from: Cell,
        to: Cell,
        terrain: Terrain,
    },
    MoveState(usize, Point),
    SetEstimate(usize, f64),
}

impl Exercise {
    pub fn new(puzzle: Puzzle, first_query: Query) -> Self {
        Self::placed(puzzle.into(), Arc::default(), first_query)
    }

    /// A graph that has no positions yet is arranged.
    pub fn placed(puzzle: Arc<Puzzle>, positions: Arc<Vec<Point>>, first_query: Query) -> Self {
        let positions = match &*puzzle {
            Puzzle::Graph(graph) if positions.is_empty() => {
                crate::lecture::graph_layout::arrange(graph).into()
            }
            _ => positions,
        };
        Self { puzzle, puzzle_id: fresh_id(), positions, first_query }
    }

    /// `None` if the edit changes nothing.
    pub fn after(&self, edit: Edit) -> Option<Self> {
        let puzzle = match (&*self.puzzle, edit) {
            (Puzzle::Maze(maze), edit) => Puzzle::Maze(maze_after(maze, edit)?),
            (Puzzle::Graph(graph), Edit::SetEstimate(state, estimate)) => {
                let mut graph = graph.clone();
                *graph.estimates.get_mut(state)? = estimate;
                Puzzle::Graph(graph)
            }
            (Puzzle::Graph(_), Edit::MoveState(state, point))
                if *self.positions.get(state)? != point =>
            {
                let mut positions = self.positions.to_vec();
                positions[state] = point;
                return Some(Self { positions: positions.into(), ..self.clone() });
            }
            (Puzzle::Graph(_), _) => return None,
        };
        Some(Self { puzzle: puzzle.into(), puzzle_id: fresh_id(), ..self.clone() })
    }
}

fn maze_after(maze: &Maze, edit: Edit) -> Option<Maze> {
    let grid = &maze.grid;
    match edit {
        Edit::MoveStart(start) if grid.is_open(start) && start != maze.start => {
            Some(Maze { start, ..maze.clone() })
        }
        Edit::MoveGoal(goal) if grid.is_open(goal) && goal != maze.goal => {
            Some(Maze { goal, ..maze.clone() })
        }
        Edit::Paint { from, to, terrain } => {
            let changes = |&cell: &Cell| {
                let is_fixed = cell == maze.start || cell == maze.goal;
                grid.contains(cell) && grid.is_open(cell) == (terrain == Terrain::Wall) && !is_fixed
            };
            let stroke: FxHashSet<Cell> = from.line_to(to).filter(changes).collect();
            let painted = |cell| if stroke.contains(&cell) { terrain } else { grid.terrain(cell) };
            (!stroke.is_empty()).then(|| Maze {
                grid: Grid::with_terrain(grid.width(), grid.height(), painted).into(),
                dots: maze.dots.iter().copied().filter(|dot| !stroke.contains(dot)).collect(),
                ..*maze
            })
        }
        _ => None,
    }
}

impl Editable for Exercise {
    const SCENE: Scene = Scene::Paths;
    const KIND: &'static str = "puzzle";

    fn noun(&self) -> &'static str {
        match *self.puzzle {
            Puzzle::Maze(_) => "maze",
            Puzzle::Graph(_) => "graph",
        }
    }

    fn bytes(&self) -> usize {
        match &*self.puzzle {
            Puzzle::Maze(maze) => 2 * maze.grid.area() + size_of_val(maze.dots.as_slice()),
            // With their names.
            Puzzle::Graph(graph) => {
                2 * (size_of_val(graph.edges()) + size_of_val(graph.names.as_slice()))
            }
        }
    }

    fn to_content(&self) -> Content {
        Content::Puzzle(self.puzzle.clone(), self.positions.clone())
    }

    fn from_content(content: Content) -> Option<Self> {
        let Content::Puzzle(puzzle, positions) = content else { return None };
        let query = puzzle.usual_query();
        Some(Self::placed(puzzle, positions, query))
    }
}
