//! The champion's adjustable numbers. `examples/fit_champion.rs` fits them.

use crate::pacman::Feature;
use crate::pacman::weights::feature;

/// The numbers that shape the champion's evaluation. None is specific to a layout.
pub const TACTICS: [Feature; 11] = [
    feature("chase", 1.1, "Moves it takes to catch a wandering scared ghost, per cell of distance"),
    feature("chase_fleeing", 1.6, "The same for a ghost that flees"),
    feature("chase_next", 3.0, "Extra moves for each further ghost, which will have moved by then"),
    feature("doubt", 0.5, "How uncertain a chase's length is, as a share of that length"),
    feature("slack", 8.0, "Points below a perfect hunt at which a capsule is worth eating"),
    feature("slack_crowd", 4.0, "More such points, times the square of the number of ghosts"),
    feature("impatience", 0.5, "More such points, per move since anything was eaten"),
    feature("cornered", 0.05, "The chance of dying when wandering ghosts can close every way out"),
    feature("cornered_chased", 0.4, "The same when the ghosts give chase"),
    feature("dread", 500.0, "Points that a death costs beyond those of the game"),
    feature("attention", 12.0, "The distance within which every move of a ghost is searched"),
];

/// One number per entry of [`TACTICS`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tactics(pub [f64; TACTICS.len()]);

impl Default for Tactics {
    fn default() -> Self {
        Self(TACTICS.map(|tactic| tactic.default))
    }
}

/// The numbers that apply against one kind of ghost, by name.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub chase: f64,
    pub chase_next: f64,
    pub doubt: f64,
    pub slack: f64,
    pub slack_crowd: f64,
    pub impatience: f64,
    pub cornered: f64,
    pub dread: f64,
    pub attention: f64,
}

impl Tactics {
    pub(super) fn style(self, chased: bool) -> Style {
        let [
            chase,
            fleeing,
            chase_next,
            doubt,
            slack,
            slack_crowd,
            impatience,
            cornered,
            pressed,
            dread,
            attention,
        ] = self.0.map(f64::abs);
        let (chase, cornered) = if chased { (fleeing, pressed) } else { (chase, cornered) };
        Style {
            chase,
            chase_next,
            doubt,
            slack,
            slack_crowd,
            impatience,
            cornered,
            dread,
            attention,
        }
    }
}
