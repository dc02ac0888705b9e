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
//! | Review a game | [`review::Reviewable`] |
//! | Solve tic-tac-toe | [`tictactoe::Board`] |
//! | Open any supported file | [`Document`] |

// Some helpers serve only the window, or only the command line.
#![cfg_attr(any(not(feature = "gui"), target_family = "wasm"), allow(dead_code))]
#![cfg_attr(target_family = "wasm", allow(unused_imports))]

pub mod arena;
pub mod degrees;
pub mod grid;
pub mod lecture;
pub mod maze;
pub mod pacman;
pub mod puzzle;
pub mod review;
pub mod search;
pub mod seed;
pub mod tictactoe;

#[cfg(feature = "gui")]
mod app;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod document;
mod drawing;
mod game_search;
#[cfg(not(target_family = "wasm"))]
mod grade;
#[cfg(any(feature = "gui", target_family = "wasm"))]
mod jobs;
mod launch;
#[cfg(feature = "gui")]
mod lessons;
mod link;
mod output;
mod platform;
mod practice;
#[cfg(feature = "gui")]
mod sound;
mod student;
mod support;
mod unsaved;

#[cfg(not(target_family = "wasm"))]
pub use cli::main as run_command_line;
pub use document::Document;
pub use support::error::{Error, Result};
pub use support::names::Named;

/// Libraries that Cargo would otherwise report as unused.
mod unused {
    // It is there only for its features; see Cargo.toml.
    #[cfg(all(feature = "gui", not(target_family = "wasm")))]
    use regex_syntax as _;
    // Only the benchmarks use these, but a dev-dependency cannot be optional.
    #[cfg(feature = "peers")]
    use {minimax as _, pathfinding as _};
}

/// Starts the page in a build that has the window, and else one of its workers.
#[cfg(target_family = "wasm")]
pub fn run_in_browser() {
    platform::browser::report_panics();
    #[cfg(feature = "gui")]
    app::run();
    #[cfg(not(feature = "gui"))]
    platform::browser::worker::serve_with(jobs::Worker::default());
}

/// Runs `work` on a pool whose stacks are deep enough for any permitted search. The default is all cores.
fn on_threads<T: Send>(threads: Option<u16>, work: impl FnOnce() -> T + Send) -> Result<T> {
    // A web worker cannot start threads.
    if platform::IN_BROWSER {
        return Ok(work());
    }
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
