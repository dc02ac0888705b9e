//! Classical AI search with the courses' exact answers, and the reason for every move.
//!
//! [`search`] holds the algorithms, which know no game. [`pacman`], [`tictactoe`], [`maze`],
//! [`lecture`] and [`degrees`] are what they search, and [`arena`] compares agents.
//!
//! | To | Start at |
//! |---|---|
//! | Search your own game | [`search::Game`] and [`search::Textbook`] |
//! | Search your own path problem | [`search::Problem`] and [`search::PathSearch`] |
//! | Play Pacman, or write an agent | [`pacman::Setup`] and [`pacman::Agent`] |
//! | Solve tic-tac-toe | [`tictactoe::Board`] |
//! | Open any supported file | [`Document`] |

// Some helpers serve only the window.
#![cfg_attr(not(feature = "gui"), allow(dead_code))]

pub mod arena;
pub mod degrees;
pub mod grid;
pub mod lecture;
pub mod maze;
pub mod pacman;
pub mod puzzle;
pub mod search;
pub mod seed;
pub mod tictactoe;

#[cfg(feature = "gui")]
mod app;
mod cli;
mod document;
mod drawing;
mod grade;
#[cfg(feature = "gui")]
mod jobs;
mod launch;
mod link;
mod output;
mod platform;
mod support;
mod unsaved;

pub use cli::main as run_command_line;
pub use document::Document;
pub use support::error::{Error, Result};
pub use support::names::Named;

/// Runs `work` on a pool whose stacks are deep enough for any permitted search. The default is all cores.
fn on_threads<T: Send>(threads: Option<u16>, work: impl FnOnce() -> T + Send) -> Result<T> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.map_or(0, usize::from))
        .stack_size(search::STACK_BYTES)
        .build();
    Ok(pool
        .map_err(|cause| Error::new(format!("the threads could not be started: {cause}")))?
        .install(work))
}

/// How many threads can run at once.
fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
