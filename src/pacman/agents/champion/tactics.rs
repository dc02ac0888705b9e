//! The champion's adjustable numbers. `examples/fit_champion.rs` fits them.

use crate::pacman::Feature;
use crate::pacman::weights::feature;

/// The numbers that shape the champion's evaluation. None is specific to a layout.
pub const TACTICS: [Feature; 13] = [
    feature("chase", 1.1, "Moves it takes to catch a wandering scared ghost, per cell of distance"),
    feature("chase_fleeing", 1.6, "The same for a ghost that flees"),
    feature("chase_next", 3.0, "Extra moves for each further ghost, which will have moved by then"),
    feature("doubt", 0.5, "How uncertain a chase's length is, as a share of that length"),
    feature(
        "wait",
        1.0,
        "Moves until wandering ghosts stand afresh, per cell of their usual distance",
    ),
    feature(
        "slack",
        8.0,
        "Points below a perfect hunt at which to eat a capsule when chased, per ghost squared",
    ),
    feature(
        "impatience",
        0.3,
        "Points that a capsule loses per ghost, for each move spent waiting to eat it",
    ),
    feature("escape", 8.0, "How many safe steps make a way out"),
    feature("narrow", 0.1, "The danger of having just one way out, next to 1 for none"),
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
    pub wait: f64,
    pub slack: f64,
    pub escape: u16,
    pub narrow: f64,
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
            wait,
            slack,
            impatience,
            escape,
            narrow,
            cornered,
            pressed,
            dread,
            attention,
        ] = self.0.map(f64::abs);
        let (chase, cornered) = if chased { (fleeing, pressed) } else { (chase, cornered) };
        let escape = escape.round().clamp(1.0, 16.0) as u16;
        Style {
            chase,
            chase_next,
            doubt,
            wait,
            slack,
            impatience,
            escape,
            narrow,
            cornered,
            dread,
            attention,
        }
    }
}
