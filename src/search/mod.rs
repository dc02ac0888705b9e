//! The algorithms. They know no particular game or maze.
//!
//! Implement [`Game`] for [`Textbook`] and [`Mcts`], and add a [`Guide`] for [`Tuned`].
//! Implement [`Problem`] for [`PathSearch`], [`two_ended`] and [`check_heuristic`].

mod decision;
mod forecast;
mod frontier;
mod game;
mod guide;
mod heuristic_check;
mod limits;
mod mcts;
mod meter;
mod monitor;
mod narration;
mod observer;
mod pass;
mod path;
mod path_options;
mod problem;
mod recording;
mod table;
mod textbook;
mod tuned;
mod two_ended;

pub use decision::{Bound, Choice, Decision, Outlook, Role, TIE, Term, Window};
pub use game::{Evaluation, Game, OpponentModel, Outcome, Uniform, sample};
pub use guide::{Candidate, Guide};
pub use heuristic_check::{HeuristicReport, Violation, check_heuristic};
pub use limits::{Cancel, Limits, Stopped};
pub use mcts::Mcts;
pub use monitor::Monitor;
#[doc(hidden)]
pub use narration::{Event, Step};
pub use observer::{Arrival, Observer};
pub use path::{Found, PathNode, PathSearch, Progress, Solution};
pub use path_options::{Convention, PathOptions, Strategy, Ties};
pub use problem::Problem;
pub(crate) use recording::DOT_HEADER;
#[doc(hidden)]
pub use recording::{Node, NodeId, Recorder, Recording};
pub use textbook::{Algorithm, Textbook};
pub use tuned::Tuned;
pub use two_ended::two_ended;

/// The deepest look-ahead that a user can ask for, in rounds.
pub const MAX_DEPTH: u32 = 64;

/// The stack that the deepest permitted search needs.
pub(crate) const STACK_BYTES: usize = 64 << 20;
