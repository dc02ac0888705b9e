//! What the command line asks the window to show.

use std::path::PathBuf;

use crate::Document;
use crate::arena::Plan;
use crate::link::Link;
use crate::pacman::Setup;
use crate::platform::programs::{Program, Runner};
use crate::puzzle::{Puzzle, Query};
use crate::tictactoe::{Board, Solver};

/// The first thing in the window.
#[derive(Clone, Debug, Default)]
#[allow(clippy::large_enum_variant, reason = "there is one per click")]
pub enum Opening {
    /// A game ready to play, with the remembered settings.
    #[default]
    Usual,
    Pacman(Box<Run>),
    /// A document, with the file to watch for changes.
    Document(Document, PathBuf),
    TicTacToe(Board, Solver, Option<Program>),
    /// A folder, or the sample, and up to two names.
    Degrees(Option<PathBuf>, Vec<String>),
    Arena(Plan),
    /// A Python file that the user picked in the window.
    Python(Program),
    StudentSearch(Box<StudentSearch>),
    Link(Link),
}

/// A student's `search.py` or `searchAgents.py` on a puzzle.
#[derive(Clone, Debug)]
pub struct StudentSearch {
    pub puzzle: Puzzle,
    pub query: Query,
    /// The puzzle's file.
    pub path: PathBuf,
    pub file: Program,
    pub checks_heuristic: bool,
}

/// A run of games from `plyground pacman`.
#[derive(Clone, Debug)]
pub struct Run {
    pub setup: Setup,
    /// The numbers of the games to play.
    pub games: std::ops::Range<u64>,
    /// Seconds per round. Below 0, each round waits for a key.
    pub frame_time: Option<f64>,
    pub outputs: crate::output::Outputs,
    /// Whether it starts by itself and prints its results, as the course's program does.
    pub unattended: bool,
}

impl Run {
    /// One game that waits for the user.
    pub fn paused(setup: Setup, game: u64) -> Self {
        Self {
            setup,
            games: game..game + 1,
            frame_time: None,
            outputs: Default::default(),
            unattended: false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Launch {
    pub opening: Opening,
    /// Scales the window.
    pub zoom: f32,
    /// Things the user should know, for the banner.
    pub notices: Vec<String>,
    /// Runs the Python files that the user picks in the window.
    pub runner: Runner,
}

impl Launch {
    pub fn new(opening: Opening) -> Self {
        Self { opening, zoom: 1.0, notices: Vec::new(), runner: Runner::default() }
    }
}
