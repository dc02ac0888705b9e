//! The value of keeping a capsule until random ghosts are better placed: an optimal stopping
//! problem.

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::distance_table::{DistanceTable, Place};
use crate::grid::Direction;
use crate::pacman::{Actor, Spot, State};
use crate::search::Game;
use crate::seed::Rng;

/// The position just after Pacman eats a capsule, with the ghosts that he can meet scattered at random.
pub(super) fn random_hunt(
    table: &DistanceTable,
    root: &State,
    capsule: Place,
    rng: &mut Rng,
) -> State {
    let grid = &table.grid;
    // A cell, random unless given, and a random exit by which it is entered.
    let mut arrival = |place: Option<Place>| {
        let cell = table.cell(place.unwrap_or_else(|| rng.random_range(0..table.len() as Place)));
        let back = grid.moves(cell).without(Direction::Stop).choose(rng).unwrap_or_default();
        (grid.cell(cell), back)
    };
    let (cell, back) = arrival(Some(capsule));
    let pacman = Actor { at: Spot::of(cell.step(back)), ..root.pacman() };
    let mut state = root.rearranged(pacman, |ghost| {
        table.place_of(ghost).map_or(ghost, |_| {
            let (cell, back) = arrival(None);
            Actor { at: Spot::of(cell), heading: back.reverse(), scared: 0 }
        })
    });
    state.apply(back.reverse());
    state
}

/// The least gain to accept, when each new draw from `gains` has a cost. At this value, one more
/// draw is expected to gain just what it costs.
pub(super) fn reservation_value(gains: &mut [f32], cost: f32) -> f32 {
    gains.sort_by(|a, b| b.total_cmp(a));
    // Accepting only the best n, a draw succeeds once in len / n.
    let totals = gains.iter().scan(-cost * gains.len() as f32, |total, gain| {
        *total += gain;
        Some(*total)
    });
    totals.zip(1_u16..).map(|(total, accepted)| total / f32::from(accepted)).fold(0.0, f32::max)
}
