//! Searching for a path: best-first search with its frontiers, iterative deepening and bidirectional search.

pub mod best_first;
pub mod bidirectional;
pub mod deepening;
mod frontier;
pub mod heuristic_check;
pub mod node;
pub mod options;
pub mod problem;
mod reached;
mod state_table;

pub(crate) use state_table::StateTable;
