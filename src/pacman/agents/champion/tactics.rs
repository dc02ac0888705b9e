//! The champion's adjustable numbers. `examples/fit_champion.rs` fits them.

use crate::pacman::Feature;
use crate::pacman::weights::feature;

/// The numbers that shape the champion's evaluation. None is specific to a layout.
pub const TACTICS: [Feature; 14] = [
    feature(
        "chase",
        1.14,
        "Moves it takes to catch a wandering scared ghost, per cell of distance",
    ),
    feature("chase_fleeing", 1.16, "The same for a ghost that flees"),
    feature("chase_next", 4.0, "Extra moves for each further ghost, which will have moved by then"),
    feature("doubt", 0.53, "How uncertain a chase's length is, as a share of that length"),
    feature(
        "wait",
        0.84,
        "Moves until wandering ghosts stand afresh, per cell of their usual distance",
    ),
    feature(
        "slack",
        6.3,
        "Points below a perfect hunt at which to eat a capsule when chased, per ghost squared",
    ),
    feature(
        "impatience",
        0.37,
        "Points that a capsule loses per ghost, for each move spent waiting to eat it",
    ),
    feature("escape", 5.0, "How many safe steps make a way out"),
    feature("narrow", 0.03, "The danger of having just one way out, next to 1 for none"),
    feature("cornered", 0.03, "The chance of dying when wandering ghosts can close every way out"),
    feature("cornered_chased", 0.33, "The same when the ghosts give chase"),
    feature("surprise", 4.0, "For how many rounds a chasing ghost's unlikely moves are searched"),
    feature("dread", 320.0, "Points that a death costs beyond those of the game"),
    feature("attention", 20.0, "The distance within which every move of a ghost is searched"),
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
    pub surprise: f64,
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
            surprise,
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
            surprise,
            dread,
            attention,
        }
    }
}
