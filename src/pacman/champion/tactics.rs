//! The champion's adjustable numbers.

use serde::{Deserialize, Serialize};

use crate::pacman::weights::feature;
use crate::pacman::{Feature, GhostModel};

/// The champion's adjustable parameters. None is specific to a layout.
pub const TACTICS: [Feature; 6] = [
    feature("dread", 1500.0, "Extra points that a death costs, against random ghosts"),
    feature("dread_chased", 300.0, "The same against all other ghosts"),
    feature(
        "haste",
        2.0,
        "Points that each move of the route costs against random ghosts; above 1 favours progress",
    ),
    feature(
        "wait",
        0.4,
        "Moves until random ghosts are in new positions, per cell of their mean distance",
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

/// The tactics that apply against one kind of ghost.
#[derive(Clone, Copy)]
pub(super) struct Parameters {
    pub death_penalty: f64,
    pub move_cost: f64,
    /// Moves until the positions of random ghosts are independent of their present ones, per cell
    /// of mean distance.
    pub mixing_time: f32,
    pub waiting_cost: f32,
    pub search_radius: f64,
    /// How many moves behind Pacman is when predicted gains and risks count half.
    pub stall_limit: f64,
}

impl Parameters {
    /// Points count as the rules count them, whoever has been playing and however slowly.
    pub fn at_face_value(self) -> Self {
        Self {
            death_penalty: 0.0,
            move_cost: 1.0,
            waiting_cost: 0.0,
            stall_limit: f64::INFINITY,
            ..self
        }
    }
}

impl Tactics {
    pub(super) fn against(self, model: GhostModel) -> Parameters {
        let [dread, dread_chased, haste, wait, impatience, attention] = self.0.map(f64::abs);
        let against_random = Parameters {
            death_penalty: dread,
            move_cost: haste,
            mixing_time: wait as f32,
            waiting_cost: impatience as f32,
            search_radius: attention,
            stall_limit: 300.0,
        };
        match model {
            GhostModel::Random => against_random,
            GhostModel::Directional => Parameters {
                death_penalty: dread_chased,
                move_cost: 1.0,
                waiting_cost: 0.0,
                stall_limit: 100.0,
                ..against_random
            },
        }
    }
}
