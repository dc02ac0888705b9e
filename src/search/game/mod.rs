//! Searching games of turns: the textbook algorithms, the tuned search, and Monte Carlo tree search.

pub mod decision;
pub mod guide;
pub mod mcts;
mod pass;
pub mod rules;
mod table;
pub mod textbook;
pub mod tuned;
