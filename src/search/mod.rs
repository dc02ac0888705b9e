//! The algorithms. They know no particular game or maze.
//!
//! Implement [`Game`] for [`Textbook`] and [`Mcts`], and add a [`Guide`] for [`Tuned`].
//! Implement [`Problem`] for [`PathSearch`], [`bidirectional`] and [`check_heuristic`].

pub(crate) mod annealing;
mod game;
mod limits;
pub(crate) mod meter;
mod monitor;
mod path;
mod trace;

pub use game::decision::{Bound, Choice, Decision, Outlook, Role, TIE, Term, Window};
pub use game::guide::{Candidate, Guide};
pub use game::mcts::Mcts;
pub use game::rules::{Evaluation, Game, OpponentModel, Outcome, Uniform, sample};
pub use game::textbook::{Algorithm, Textbook};
pub use game::tuned::Tuned;
pub use limits::{Cancel, Limits, Stopped};
pub use monitor::Monitor;
pub(crate) use path::StateTable;
pub use path::best_first::{PathSearch, Progress};
pub(crate) use path::bidirectional::from_both_ends;
pub use path::bidirectional::{bidirectional, bidirectional as two_ended};
pub(crate) use path::deepening::iterative_deepening;
pub use path::heuristic_check::{HeuristicReport, Violation, check_heuristic};
pub(crate) use path::node::PathEvent;
pub use path::node::{Found, PathNode, Solution};
pub use path::options::{Convention, PathOptions, Strategy, Ties};
pub use path::problem::Problem;
pub(crate) use trace::narration::{Event, Step};
pub use trace::observer::{Arrival, Observer};
pub(crate) use trace::recording::DOT_HEADER;
pub use trace::recording::{Node, NodeId, Recording};

/// The deepest look-ahead that a user can ask for, in rounds.
pub const MAX_DEPTH: u32 = 64;

/// The stack that the deepest permitted search needs.
pub(crate) const STACK_BYTES: usize = 64 << 20;
