//! The champion's adjustable numbers.

use crate::pacman::Feature;
use crate::pacman::weights::feature;

/// The numbers that set the champion's temper. None is specific to a layout.
pub const TACTICS: [Feature; 5] = [
    feature("dread", 400.0, "Points that a death costs beyond those of the game"),
    feature("attention", 30.0, "The distance within which every move of a ghost is searched"),
    feature(
        "wait",
        0.9,
        "Moves until wandering ghosts stand afresh, per cell of their usual distance",
    ),
    feature("impatience", 1.0, "Points that a capsule loses for each move spent waiting to eat it"),
    feature(
        "haste",
        2.0,
        "Points per move still to be made. Above 1, it keeps a deep search from dawdling",
    ),
];

/// Names that stored replays and settings may hold, and that steer nothing now.
pub(in crate::pacman::agents) const RETIRED_TACTICS: [&str; 10] = [
    "chase",
    "chase_fleeing",
    "chase_next",
    "doubt",
    "slack",
    "escape",
    "narrow",
    "cornered",
    "cornered_chased",
    "surprise",
];

/// One number per entry of [`TACTICS`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tactics(pub [f64; TACTICS.len()]);

impl Default for Tactics {
    fn default() -> Self {
        Self(TACTICS.map(|tactic| tactic.default))
    }
}

impl Tactics {
    pub(super) fn dread(self) -> f64 {
        self.0[0].abs()
    }

    pub(super) fn attention(self) -> f64 {
        self.0[1].abs()
    }

    pub(super) fn haste(self) -> f64 {
        self.0[4].abs()
    }

    pub(super) fn wait(self) -> f64 {
        self.0[2].abs()
    }

    pub(super) fn impatience(self) -> f64 {
        self.0[3].abs()
    }
}
