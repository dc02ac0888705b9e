//! What a chase of scared ghosts is likely to bring, and how good a chance is worth waiting for.

use arrayvec::ArrayVec;
use rand::RngExt;

use super::atlas::{Atlas, Place};
use super::tactics::Style;
use crate::pacman::{GHOST_POINTS, MAX_GHOSTS, SCARED_MOVES};
use crate::seed::Rng;

/// How many random arrangements of the ghosts a capsule's worth is estimated from.
const SAMPLES: usize = 400;
/// A chase also leads away from the route, so it costs more than its own moves.
const DETOUR: f64 = 1.4;

/// Scared ghosts: the two places that each is between, and its timer.
pub(super) type Prey = ArrayVec<(Place, Place, f64), MAX_GHOSTS>;

/// Chases the ghosts, nearest first. Returns the expected catches, and the expected moves of the
/// chase and of `afterwards`, which gives the moves to finish from where the chase ends.
#[inline]
pub(super) fn estimate(
    atlas: &Atlas,
    style: &Style,
    pacman: Place,
    prey: &mut Prey,
    mut afterwards: impl FnMut(Place) -> f64,
) -> (f64, f64) {
    let (mut at, mut clock, mut catches, mut moves, mut chance) = (pacman, 0.0, 0.0, 0.0, 1.0_f64);
    loop {
        let gap = |&(one, other, _): &(Place, Place, f64)| {
            atlas.distance(at, one) + atlas.distance(at, other)
        };
        let Some(nearest) = (0..prey.len()).min_by_key(|&index| gap(&prey[index])) else { break };
        let target = prey.swap_remove(nearest);
        let chase = f64::from(gap(&target)) / 2.0 * style.chase
            + if clock > 0.0 { style.chase_next } else { 0.0 };
        clock += chase;
        let margin = (target.2 - 1.0 - clock) / (2.0 + style.doubt * clock);
        let in_time = (0.5 + 0.5 * margin).clamp(0.0, chance);
        if in_time == 0.0 {
            break;
        } else if in_time < chance {
            moves += (chance - in_time) * afterwards(at);
        }
        (at, chance) = (target.0, in_time);
        catches += chance;
        moves += chance * chase;
    }
    (catches, moves + chance * afterwards(at))
}

/// The least that a hunt must promise, when ghosts wander and a fresh arrangement costs some moves
/// of waiting. It is the value at which one more wait gains, on average, just what it costs.
pub(super) fn worth_waiting_for(
    atlas: &Atlas,
    style: &Style,
    capsules: &[Place],
    ghosts: usize,
    rng: &mut Rng,
) -> f64 {
    if capsules.is_empty() || ghosts == 0 {
        return 0.0;
    }
    let mut distance = 0.0;
    let mut gains = [0.0; SAMPLES];
    for (gain, &capsule) in gains.iter_mut().zip(capsules.iter().cycle()) {
        let places = std::iter::repeat_with(|| rng.random_range(0..atlas.len() as Place));
        let mut prey: Prey =
            places.take(ghosts).map(|place| (place, place, SCARED_MOVES.into())).collect();
        distance += f64::from(atlas.distance(capsule, prey[0].0)) / SAMPLES as f64;
        let (catches, moves) = estimate(atlas, style, capsule, &mut prey, |_| 0.0);
        *gain = catches * f64::from(GHOST_POINTS) - DETOUR * moves;
    }
    gains.sort_by(|a, b| b.total_cmp(a));
    // Accepting the best n arrangements, a wait pays off once in SAMPLES / n tries.
    let cost = style.wait * distance * SAMPLES as f64;
    let totals = gains.iter().scan(0.0, |total, gain| {
        *total += gain;
        Some(*total)
    });
    (1..)
        .zip(totals)
        .map(|(accepted, total)| (total - cost) / f64::from(accepted))
        .fold(0.0, f64::max)
}
