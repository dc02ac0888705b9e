//! The two ghosts that move by chance.

use serde::{Deserialize, Serialize};

use super::{Actor, Spot, State};
use crate::Named;
use crate::grid::{Direction, Directions};
use crate::search::{Game, OpponentModel};

/// How much of a directional ghost's probability goes to its best moves.
const BEST_MOVE_SHARE: f64 = 0.8;
/// By the number of choices. A table is faster than a division.
const UNIFORM: [f64; 6] = [0.0, 1.0, 1.0 / 2.0, 1.0 / 3.0, 1.0 / 4.0, 1.0 / 5.0];

/// How ghosts move by chance. It both plays them and tells expectimax what to expect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum GhostModel {
    /// Every legal move is as likely.
    #[default]
    Random,
    /// Mostly towards Pacman, or away from him when scared.
    Directional,
}

impl Named for GhostModel {
    const KIND: &'static str = "ghost model";
    const SUFFIX: &'static str = "Ghost";
    const NAMES: &'static [(&'static str, Self)] =
        &[("RandomGhost", Self::Random), ("DirectionalGhost", Self::Directional)];
}

impl GhostModel {
    /// The chance that a ghost picks `action` among its legal `moves`.
    #[inline]
    pub(super) fn odds(
        self,
        ghost: Actor,
        moves: Directions,
        pacman: Spot,
        action: Direction,
    ) -> f64 {
        match self {
            Self::Directional if moves.len() > 1 => directional(ghost, moves, pacman, action),
            _ => UNIFORM[moves.len()],
        }
    }
}

impl OpponentModel<State> for GhostModel {
    #[inline]
    fn probability(&self, state: &State, action: Direction, choices: usize) -> f64 {
        match self {
            Self::Random => UNIFORM[choices],
            Self::Directional => {
                self.odds(state.mover(), state.actions(), state.pacman().at, action)
            }
        }
    }
}

fn directional(ghost: Actor, moves: Directions, pacman: Spot, action: Direction) -> f64 {
    let choices = moves.len();
    let sign = if ghost.scared > 0 { 1 } else { -1 };
    let preference = |step| sign * ghost.destination(step).halves_to(pacman) as i32;
    let own = preference(action);
    let mut equals = 0.0;
    for other in moves.map(preference) {
        if other > own {
            return (1.0 - BEST_MOVE_SHARE) / choices as f64;
        }
        equals += f64::from(other == own);
    }
    BEST_MOVE_SHARE / equals + (1.0 - BEST_MOVE_SHARE) / choices as f64
}
