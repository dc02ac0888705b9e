//! Numbers of steps that no walk over the stops can beat.

use std::ops::ControlFlow::{Break, Continue};

use super::Stops;
use crate::grid::flood::{Flood, Reached};
use crate::maze::spanning_tree::spanning_tree;
use crate::search::{Limits, Stopped};

/// Distances are multiplied by this, so that penalties are whole numbers and the bound is exact.
const SCALE: i64 = 1 << 12;
/// How many pairs of stops the spanning trees may look at in all.
const MOST_WORK: usize = 500_000_000;
const MOST_ROUNDS: usize = 1000;

/// Held and Karp's bound. A route is a spanning tree in which no stop has more than two edges, so
/// penalties on the stops that have more raise the lightest tree toward the shortest route.
pub fn held_karp(distances: &[Vec<u32>], known: u64, limits: &Limits) -> Result<u64, Stopped> {
    let count = distances.len();
    let rounds = (MOST_WORK / (count * count)).min(MOST_ROUNDS);
    let mut penalties = vec![0; count];
    let mut best = 0;
    for rounds_left in (1..=rounds as i64).rev() {
        limits.check(0)?;
        // The route's two ends count as an edge each.
        let end = (1..count).min_by_key(|&stop| penalties[stop]).unwrap_or(0);
        let mut excess = vec![-2; count];
        excess[0] += 1;
        excess[end] += 1;
        let weight = |from: usize, to: usize| {
            SCALE * i64::from(distances[from][to]) + penalties[from] + penalties[to]
        };
        let mut bound = 0;
        for [from, to] in spanning_tree(0..count, weight) {
            bound += SCALE * i64::from(distances[from][to]);
            excess[from] += 1;
            excess[to] += 1;
        }
        bound += penalties.iter().zip(&excess).map(|(penalty, by)| penalty * by).sum::<i64>();
        best = best.max((bound.max(0) as u64).div_ceil(SCALE as u64));
        let norm: i64 = excess.iter().map(|by| by * by).sum();
        if best >= known || norm == 0 {
            break;
        }
        let step = 2 * (SCALE * known as i64 - bound) * rounds_left / (rounds as i64 * norm);
        penalties.iter_mut().zip(excess).for_each(|(penalty, by)| *penalty += step * by);
    }
    Ok(best)
}

/// Each target is reached from some other stop, at best from the nearest.
pub fn nearest_neighbours(stops: &Stops, limits: &Limits) -> Result<u64, Stopped> {
    let mut flood = Flood::default();
    let other_stop = |Reached { cell, distance, .. }| {
        let is_other = distance > 0 && stops.is_stop.contains(cell as usize);
        if is_other { Break(u64::from(distance)) } else { Continue(()) }
    };
    let approach = |&target: &usize| {
        limits.check(0)?;
        Ok(flood.search(stops.grid, [target], other_stop).unwrap_or(0))
    };
    stops.cells[1..].iter().map(approach).sum()
}
