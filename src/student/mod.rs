//! Questions to a student's Python file, other than for a move in Pacman.

mod comparison;
mod contents;
mod path_search;
mod problem_walk;
mod session;
mod tictactoe;

#[cfg(any(feature = "gui", target_family = "wasm"))]
pub use comparison::Difference;
pub use comparison::PathComparison;
#[cfg(feature = "gui")]
pub use contents::Class;
pub use contents::Contents;
pub use path_search::{PathFile, PathRun, StateForm};
pub use problem_walk::{HeuristicCheck, Mismatch, ProblemFile, Walked};
pub use session::{Cause, Failure, Returned, Session};
pub use tictactoe::{Arguments, Call, Definition, TicTacToeFile};

use crate::Result;
use crate::platform::programs::Program;

pub const MULTI_AGENTS: &str = "multiAgents.py";
pub const SEARCH: &str = "search.py";
pub const SEARCH_AGENTS: &str = "searchAgents.py";

/// Project 1 has two files, and the user may have named either. This gives the `wanted` one.
fn project_file(named: &Program, wanted: &str) -> Result<Program> {
    let is_the_other = |name| name != wanted && (name == SEARCH || name == SEARCH_AGENTS);
    match named.file().filter(|file| file.file_name().is_some_and(is_the_other)) {
        Some(file) => named.with_file(&file.with_file_name(wanted)),
        None => Ok(named.clone()),
    }
}
