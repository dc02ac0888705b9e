//! The maze or graph that is open, and the changes that the user can make to it.

use std::sync::Arc;

use crate::Result;
use crate::app::Scene;
use crate::app::jobs::fresh_id;
use crate::app::undo::Editable;
use crate::lecture::GraphEdit;
use crate::maze::MazeEdit;
use crate::puzzle::{Puzzle, Query};
use crate::unsaved::Content;

#[derive(Clone)]
pub struct Exercise {
    pub puzzle: Arc<Puzzle>,
    /// Changes with `puzzle`, except when a state is only moved.
    pub puzzle_id: u64,
    /// The search that its file asks for.
    pub first_query: Query,
}

#[derive(Clone)]
pub enum Edit {
    Maze(MazeEdit),
    Graph(GraphEdit),
}

impl Exercise {
    pub fn new(puzzle: impl Into<Arc<Puzzle>>, first_query: Query) -> Self {
        let puzzle = Arc::unwrap_or_clone(puzzle.into()).arranged().into();
        Self { puzzle, puzzle_id: fresh_id(), first_query }
    }

    /// `None` if the edit changes nothing.
    pub fn after(&self, edit: Edit) -> Result<Option<Self>> {
        let only_moves = matches!(edit, Edit::Graph(GraphEdit::Move(..)));
        let puzzle = match (&*self.puzzle, edit) {
            (Puzzle::Maze(maze), Edit::Maze(edit)) => maze.edited(edit).map(Puzzle::Maze),
            (Puzzle::Graph(graph), Edit::Graph(edit)) => {
                Some(graph.edited(edit)?).filter(|edited| edited != graph).map(Puzzle::Graph)
            }
            _ => None,
        };
        let puzzle_id = if only_moves { self.puzzle_id } else { fresh_id() };
        Ok(puzzle.map(|puzzle| Self { puzzle: puzzle.into(), puzzle_id, ..*self }))
    }
}

impl Editable for Exercise {
    const SCENE: Scene = Scene::Paths;
    const KIND: &'static str = "puzzle";

    fn noun(&self) -> &'static str {
        self.puzzle.noun()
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
        Content::Puzzle(self.puzzle.clone())
    }

    fn from_content(content: Content) -> Option<Self> {
        let Content::Puzzle(puzzle) = content else { return None };
        let query = puzzle.usual_query();
        Some(Self::new(puzzle, query))
    }
}
