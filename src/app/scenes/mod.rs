//! One plugin per scene.

pub mod arena;
pub mod degrees;
pub mod editor;
pub mod pacman;
pub mod paths;
pub mod tictactoe;
pub mod trees;
