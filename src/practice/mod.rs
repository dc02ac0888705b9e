//! Searches that a student works out by hand: what is asked, and why an answer is wrong.

pub mod path;
pub mod tree;
