//! The two ghosts that move by chance.

use super::State;
use crate::Named;
use crate::grid::Direction;
use crate::search::{Game, OpponentModel};

/// How much of a directional ghost's probability goes to its best moves.
const RESOLVE: f64 = 0.8;

/// How ghosts move by chance. It both plays them and tells expectimax what to expect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

impl OpponentModel<State> for GhostModel {
    #[inline]
    fn probability(&self, state: &State, action: Direction, choices: usize) -> f64 {
        match self {
            Self::Directional if choices > 1 => directional(state, action, choices),
            _ => [0.0, 1.0, 1.0 / 2.0, 1.0 / 3.0, 1.0 / 4.0, 1.0 / 5.0][choices],
        }
    }
}

fn directional(state: &State, action: Direction, choices: usize) -> f64 {
    let ghost = state.mover();
    let sign = if ghost.scared > 0 { 1 } else { -1 };
    let appeal = |step| sign * ghost.destination(step).halves_to(state.pacman().at) as i32;
    let own = appeal(action);
    let mut equals = 0.0;
    for other in state.actions().map(appeal) {
        if other > own {
            return (1.0 - RESOLVE) / choices as f64;
        }
        equals += f64::from(other == own);
    }
    RESOLVE / equals + (1.0 - RESOLVE) / choices as f64
}
