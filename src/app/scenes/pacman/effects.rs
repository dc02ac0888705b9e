//! The clock of the animation, and the points that pop up.

use crate::drawing::Point;
use crate::pacman::{GHOST_POINTS, State};
use crate::search::Game;

pub struct Popup {
    pub at: Point,
    pub points: i32,
    /// From 0 when it appears to 1 when it is gone.
    pub age: f32,
}

#[derive(Default)]
pub struct Effects {
    /// Seconds of play. It stands still in a pause.
    pub clock: f32,
    pub popups: Vec<Popup>,
    /// Pacman ate a dot in the last round. It is drawn until he gets there.
    pub ate_dot: bool,
    /// A single step is gliding, though the game is paused.
    pub in_step: bool,
    pub since_end: f32,
}

impl Effects {
    /// How many seconds the end of a game is celebrated for.
    pub const FINALE: f32 = 1.8;

    pub fn advance(&mut self, seconds: f32, ended: bool) {
        self.clock += seconds;
        self.since_end = if ended { self.since_end + seconds } else { 0.0 };
        self.popups.retain_mut(|popup| {
            popup.age += seconds / if popup.points < GHOST_POINTS { 0.5 } else { 1.2 };
            popup.age < 1.0
        });
    }

    pub fn note_round(&mut self, state: &State, score_before: i32, food_before: u32) {
        self.ate_dot = state.food_left() < food_before;
        // Every move costs a point, which is not worth showing.
        let points = state.score() - score_before + 1;
        if points > 0 && state.outcome().is_none() && self.popups.len() < 24 {
            self.popups.push(Popup { at: state.pacman().at.xy(), points, age: 0.0 });
        }
    }
}
