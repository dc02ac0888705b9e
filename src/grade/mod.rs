//! Grading a student's files. The points come from the course's autograder, and the diagnosis from us.

mod boards;
pub mod course;
pub mod cs50;
mod diagnosis;
mod finding;
mod graphs;
pub mod own;
mod report;
pub mod submissions;
mod trees;
mod trials;

use std::path::Path;

pub use diagnosis::{Diagnoses, Exercise, StudentFile};
pub use finding::Example;
pub use report::{CaseReport, Report, points_to_json};

use crate::Result;
use crate::platform::files;
use crate::student::{MULTI_AGENTS, SEARCH, SEARCH_AGENTS};

pub const TIC_TAC_TOE: &str = "tictactoe.py";
pub const DEGREES: &str = "degrees.py";

/// Each file that we can grade, by its course's name, with the definitions that only it has.
pub const ROLES: [(&str, &[&str]); 5] = [
    (MULTI_AGENTS, &["class MinimaxAgent", "class AlphaBetaAgent", "class ExpectimaxAgent"]),
    (
        SEARCH,
        &[
            "def depthFirstSearch(",
            "def breadthFirstSearch(",
            "def uniformCostSearch(",
            "def aStarSearch(",
        ],
    ),
    (SEARCH_AGENTS, &["class CornersProblem", "def foodHeuristic("]),
    (TIC_TAC_TOE, &["def initial_state("]),
    (DEGREES, &["def shortest_path("]),
];

/// The course's name for a file that may have been renamed.
pub fn role_of(path: &Path) -> Result<&'static str> {
    let bytes = files::read_bytes(path)?;
    let source = String::from_utf8_lossy(&bytes);
    let name = path.file_name().unwrap_or_default();
    let by_name = ROLES.iter().find(|(role, _)| name.eq_ignore_ascii_case(role));
    let by_content =
        || ROLES.iter().find(|(_, definitions)| definitions.iter().any(|one| source.contains(one)));
    let is_tictactoe = files::stem(path).to_lowercase().contains("tictactoe");
    Ok(by_name
        .or_else(by_content)
        .map_or(if is_tictactoe { TIC_TAC_TOE } else { MULTI_AGENTS }, |(role, _)| role))
}
