//! CS50 AI's two search assignments, which come without an autograder.

pub mod degrees;
pub mod tictactoe;
