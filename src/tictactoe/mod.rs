//! Tic-tac-toe on boards up to 15 x 15, with any number in a row.
//!
//! The seven operations that CS50 names are methods of [`Board`]:
//!
//! ```
//! use plyground::tictactoe::{Board, Mark, Square};
//!
//! let board = Board::parse("XX./OO./...", 3)?;
//! assert_eq!((board.player(), board.actions().len()), (Mark::X, 5));
//! assert_eq!(board.minimax(), Some(Square::new(0, 2)));
//! let won = board.result(Square::new(0, 2))?;
//! assert_eq!((won.winner(), won.terminal(), won.utility()), (Some(Mark::X), true, 1));
//! # Ok::<(), plyground::Error>(())
//! ```

mod board;
mod draw;
mod events;
mod guide;
mod large_board;
mod maker_breaker;
mod notation;
mod reason;
mod review;
mod selective;
mod shape;
mod solve;
mod squares;
mod threats;

pub use board::{Board, Mark};
#[cfg(any(feature = "gui", target_family = "wasm"))]
pub(crate) use events::Event;
use guide::LineGuide;
pub use large_board::ByThreats;
pub use reason::Claim;
pub use review::Record;
pub use shape::{MAX_SIDE, Square};
pub use solve::{Method, Solved, Solver, Worth};
pub use squares::Squares;
