//! The champion's adjustable numbers.

use serde::{Deserialize, Serialize};

use crate::pacman::weights::feature;
use crate::pacman::{Feature, GhostModel};

/// The numbers that set the champion's temper. None is specific to a layout.
pub const TACTICS: [Feature; 6] = [
    feature(
        "dread",
        1500.0,
        "Points that a death costs beyond those of the game, when ghosts wander",
    ),
    feature("dread_chased", 300.0, "The same when they give chase"),
    feature(
        "haste",
        2.0,
        "Points per move of the route when ghosts wander; above 1 it stops dawdling",
    ),
    feature(
        "wait",
        0.4,
        "Moves until wandering ghosts stand afresh, per cell of their usual distance",
    ),
    feature("impatience", 0.5, "Points that a capsule loses for each move spent waiting to eat it"),
    feature("attention", 30.0, "The distance within which every move of a ghost is searched"),
];

/// One number per entry of [`TACTICS`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tactics(pub [f64; TACTICS.len()]);

impl Default for Tactics {
    fn default() -> Self {
        Self(TACTICS.map(|tactic| tactic.default))
    }
}

/// The numbers that apply against one kind of ghost, by name.
#[derive(Clone, Copy)]
pub(super) struct Temper {
    pub dread: f64,
    pub haste: f64,
    pub wait: f32,
    pub impatience: f32,
    pub attention: f64,
    /// How many moves behind Pacman is when his hopes and fears count half.
    pub patience: f64,
}

impl Tactics {
    pub(super) fn against(self, model: GhostModel) -> Temper {
        let [dread, dread_chased, haste, wait, impatience, attention] = self.0.map(f64::abs);
        let (wait, impatience) = (wait as f32, impatience as f32);
        match model {
            GhostModel::Random => {
                Temper { dread, haste, wait, impatience, attention, patience: 300.0 }
            }
            GhostModel::Directional => Temper {
                dread: dread_chased,
                haste: 1.0,
                wait,
                impatience: 0.0,
                attention,
                patience: 100.0,
            },
        }
    }
}
