//! A textbook search of any of our games, and its recording.

mod recorded;

use std::sync::Arc;

pub use recorded::RecordedTree;
use serde::{Deserialize, Serialize};

use crate::grid::Direction;
use crate::lecture::Tree;
use crate::pacman::{AgentSpec, State};
use crate::search::{Algorithm, Game, Limits, Recording, Textbook, Window};
use crate::tictactoe::{Board, Solver, Square};
use crate::{Named, Result};

/// A move that can be written as a number, so that one tree view serves every game.
pub trait Numbered: Copy {
    fn number(self) -> u32;

    fn from_number(number: u32) -> Self;
}

impl Numbered for Direction {
    fn number(self) -> u32 {
        self as u32
    }

    fn from_number(number: u32) -> Self {
        Self::NAMES[number as usize].1
    }
}

impl Numbered for Square {
    fn number(self) -> u32 {
        self.0.into()
    }

    fn from_number(number: u32) -> Self {
        Self(number as u8)
    }
}

impl Numbered for u32 {
    fn number(self) -> u32 {
        self
    }

    fn from_number(number: u32) -> Self {
        number
    }
}

/// A position, and the textbook search to run from it.
#[derive(Clone, Serialize, Deserialize)]
pub enum GameSearch {
    /// The agent gives the evaluation and the model of the ghosts.
    Pacman {
        state: Arc<State>,
        agent: Arc<AgentSpec>,
        algorithm: Algorithm,
        rounds: u32,
    },
    TicTacToe {
        board: Arc<Board>,
        solver: Solver,
        plies: u32,
    },
    Tree(Arc<Tree>),
}

/// Evaluates `$body` with the game and its search, whose types differ from game to game.
macro_rules! with_textbook {
    ($source:expr, |$game:ident, $search:ident| $body:expr) => {
        match $source {
            GameSearch::Pacman { state, agent, algorithm, rounds } => {
                let $game = $crate::pacman::State::clone(state);
                let $search = agent.textbook(*algorithm, *rounds, state);
                $body
            }
            GameSearch::TicTacToe { board, solver, plies } => {
                let $game = $crate::tictactoe::Board::clone(board);
                let $search = solver.plain_search(*plies);
                $body
            }
            GameSearch::Tree(tree) => {
                let $game = $crate::lecture::Position::root(tree.clone());
                let $search = tree.textbook();
                $body
            }
        }
    };
}

#[cfg(any(feature = "gui", target_family = "wasm"))]
pub(crate) use with_textbook;

impl GameSearch {
    /// As deep as the solver asks, where a plain search can afford that.
    pub fn of_board(board: &Board, solver: Solver) -> Self {
        Self::TicTacToe { board: Arc::new(board.clone()), solver, plies: solver.plain_depth(board) }
    }

    /// A move's name, short enough for an edge of the tree.
    pub fn move_name(&self, number: u32) -> String {
        match self {
            Self::Pacman { .. } => Direction::from_number(number).to_string(),
            Self::TicTacToe { .. } => {
                let square = Square::from_number(number);
                format!("{},{}", square.row(), square.column())
            }
            Self::Tree(tree) => tree.branches[number as usize].action.clone(),
        }
    }

    /// 1 where the game's course counts the root as a node, and else 0.
    pub fn root_nodes(&self) -> u64 {
        u64::from(!matches!(self, Self::Pacman { .. }))
    }

    /// Searches from the end of `path`, and keeps about `cap` nodes.
    pub fn record(
        &self,
        path: &[u32],
        window: Window,
        cap: usize,
        limits: &Limits,
    ) -> Result<Recording<u32>> {
        with_textbook!(self, |game, search| {
            let mut search = Textbook { plies: search.plies - path.len() as u32, ..search };
            let recording = search.record(&mut Self::after(game, path), window, cap, limits)?;
            Ok(recording.map_actions(Numbered::number))
        })
    }

    /// The position that numbered moves lead to.
    pub fn after<G: Game<Action: Numbered>>(mut game: G, path: &[u32]) -> G {
        for &number in path {
            game.apply(Numbered::from_number(number));
        }
        game
    }
}
