//! What a capsule is worth keeping for, when ghosts wander and a better moment may come.

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::atlas::{Atlas, Place};
use crate::grid::Direction;
use crate::pacman::{Actor, Spot, State};
use crate::search::Game;
use crate::seed::Rng;

/// The position just after Pacman eats a capsule, with the ghosts that he can meet scattered at random.
pub(super) fn chance_hunt(atlas: &Atlas, root: &State, capsule: Place, rng: &mut Rng) -> State {
    let grid = &atlas.grid;
    // One who has just stepped onto a place, or is about to.
    let mut arrival = |place: Option<Place>| {
        let cell = atlas.cell(place.unwrap_or_else(|| rng.random_range(0..atlas.len() as Place)));
        let back = grid.moves(cell).without(Direction::Stop).choose(rng).unwrap_or_default();
        (grid.cell(cell), back)
    };
    let (cell, back) = arrival(Some(capsule));
    let pacman = Actor { at: Spot::of(cell.step(back)), ..root.pacman() };
    let mut state = root.rearranged(pacman, |ghost| {
        atlas.place_of(ghost).map_or(ghost, |_| {
            let (cell, back) = arrival(None);
            Actor { at: Spot::of(cell), heading: back.reverse(), scared: 0 }
        })
    });
    state.apply(back.reverse());
    state
}

/// The least gain to settle for, when each fresh draw from `gains` has a cost. It is the value at
/// which one more draw brings, on average, just what it costs.
pub(super) fn reservation(gains: &mut [f32], cost: f32) -> f32 {
    gains.sort_by(|a, b| b.total_cmp(a));
    // Accepting only the best n, a draw succeeds once in len / n.
    let totals = gains.iter().scan(-cost * gains.len() as f32, |total, gain| {
        *total += gain;
        Some(*total)
    });
    totals.zip(1_u16..).map(|(total, accepted)| total / f32::from(accepted)).fold(0.0, f32::max)
}
