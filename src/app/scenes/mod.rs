//! One plugin per scene. Each has its state, an `Action` message that changes it, and panels that
//! read the state and write the message.

mod arena;
mod degrees;
mod editor;
pub mod pacman;
pub mod paths;
pub mod tictactoe;
mod trees;

use bevy::prelude::App;

pub fn plugin(app: &mut App) {
    app.add_plugins((pacman::plugin, tictactoe::plugin, trees::plugin, paths::plugin))
        .add_plugins((degrees::plugin, editor::plugin, arena::plugin));
}
