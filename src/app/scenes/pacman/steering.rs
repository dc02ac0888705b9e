//! Answering a key at once, though the rules move in whole cells.
//!
//! The rules make a move when its glide begins. A turn that is asked for during the glide is taken
//! from the nearer cell: in the first half the move is taken back, and in the second the next move
//! starts early. Either way the history holds a game by the course's rules.

use bevy::prelude::*;

use super::Steered;
use super::control::Control;
use crate::grid::Direction;
use crate::pacman::{FOOD_POINTS, State};
use crate::search::Game;

/// How far through a move the next cell becomes the nearer one.
const HALFWAY: f32 = 0.5;

/// Pacman has turned between two cells, and everyone goes on from where they are drawn.
#[derive(Message)]
pub struct Turned(pub Direction);

impl Control<'_> {
    pub(super) fn steer(&mut self, steered: Steered, direction: Direction) {
        let is_at_end = self.board.history.is_at_end();
        let is_playing = self.board.playback.is_playing();
        let is_repeat = self.agents.wish(steered) == Some(direction);
        if self.is_over() || (is_repeat && is_at_end && is_playing) {
            return;
        }
        // A second player's move, or a program's, is not ours to take back.
        let plays_alone = self.game.person_is_pacman() && self.game.setup.ghosts.are_built_in();
        if !is_at_end {
            self.branch();
        } else if is_playing && plays_alone {
            self.turn_between_cells(direction);
        }
        self.board.history.branch();
        self.agents.set_wish(steered, direction);
        self.board.playback.set_playing(true);
    }

    fn turn_between_cells(&mut self, direction: Direction) {
        let (history, progress) = (&self.board.history, self.board.playback.progress());
        let Some(last) = history.cursor().checked_sub(1).filter(|_| progress < 1.0) else { return };
        let moving = history.actions(last..last + 1)[0];
        if direction == moving || direction == Direction::Stop {
            return;
        }
        let (from, to) = (history.previous(), history.position());
        if progress < HALFWAY && from.actions().contains(direction) && is_uneventful(from, to) {
            self.board.seek(last);
            self.agents.replace();
        } else if direction == moving.reverse()
            || (progress >= HALFWAY && to.actions().contains(direction))
        {
            self.board.playback.finish_move();
        } else {
            return;
        }
        self.turned.write(Turned(direction));
    }
}

/// Whether at most a dot was eaten, so that nothing the player has seen would be undone.
fn is_uneventful(from: &State, to: &State) -> bool {
    to.capsules_left() == from.capsules_left() && to.score() < from.score() + FOOD_POINTS
}
