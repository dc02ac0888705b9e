//! Shortening a route by simulated annealing, with 2-opt and Or-opt moves between near stops.

use std::ops::Range;

use rand::RngExt;

use crate::search::{Limits, Stopped};
use crate::seed;

const ROUNDS: usize = 100;
/// In each round.
const TRIALS_PER_STOP: usize = 150;
/// A move makes a stop adjacent to one of this many nearest others.
const NEIGHBOURS: usize = 8;
/// The most stops that Or-opt moves at once.
const LONGEST_SEGMENT: usize = 12;

/// Reorders all but the first stop, and returns the route's length.
pub fn shorten(
    order: &mut [usize],
    distances: &[Vec<u32>],
    limits: &Limits,
) -> Result<u64, Stopped> {
    let count = order.len();
    let nearest = |from: usize| {
        let mut others: Vec<usize> = (0..count).filter(|&to| to != from).collect();
        others.sort_by_key(|&to| distances[from][to]);
        others[..NEIGHBOURS.min(count - 1)].to_vec()
    };
    let neighbours: Vec<Vec<usize>> = (0..count).map(nearest).collect();
    let mut route = Route::new(order, distances);
    let mut shortest = route.length();
    let usual_leg = shortest as f64 / count as f64;
    let mut rng = seed::rng(&[]);
    for rounds_left in (0..ROUNDS).rev() {
        limits.check(0)?;
        let temperature = usual_leg * (0.1 + 0.6 * rounds_left as f64 / ROUNDS as f64);
        for _ in 0..TRIALS_PER_STOP * count {
            let stop = rng.random_range(0..count);
            let near = neighbours[stop][rng.random_range(0..neighbours[stop].len())];
            let (here, there) = (route.places[stop], route.places[near]);
            let allowed = (-temperature * libm::log(rng.random())) as i64;
            match rng.random_range(0..4) {
                0 => route.try_reversal(here.min(there) + 1..here.max(there) + 1, allowed),
                1 => route.try_reversal(here.min(there)..here.max(there), allowed),
                _ => {
                    let end = count.min(there + rng.random_range(1..=LONGEST_SEGMENT));
                    route.try_insertion(there..end, here, allowed);
                }
            }
        }
        if route.length() < shortest {
            shortest = route.length();
            order.copy_from_slice(&route.stops);
        }
    }
    Ok(shortest as u64)
}

struct Route<'a> {
    stops: Vec<usize>,
    /// Per stop, its place on the route.
    places: Vec<usize>,
    distances: &'a [Vec<u32>],
}

impl<'a> Route<'a> {
    fn new(order: &[usize], distances: &'a [Vec<u32>]) -> Self {
        let mut route = Self { stops: order.to_vec(), places: vec![0; order.len()], distances };
        route.renumber(0..order.len());
        route
    }

    fn renumber(&mut self, places: Range<usize>) {
        places.for_each(|place| self.places[self.stops[place]] = place);
    }

    /// The distance between two places. The walk may end anywhere, so leaving the route is free.
    fn leg(&self, from: usize, to: usize) -> i64 {
        self.stops.get(to).map_or(0, |&to| self.distances[self.stops[from]][to].into())
    }

    fn length(&self) -> i64 {
        (1..self.stops.len()).map(|to| self.leg(to - 1, to)).sum()
    }

    /// 2-opt: reverses a segment, unless that adds more than `allowed`.
    fn try_reversal(&mut self, segment: Range<usize>, allowed: i64) {
        let Range { start, end } = segment;
        if start == 0 {
            return;
        }
        let added = self.leg(start - 1, end - 1) + self.leg(start, end);
        if added - self.leg(start - 1, start) - self.leg(end - 1, end) <= allowed {
            self.stops[start..end].reverse();
            self.renumber(segment);
        }
    }

    /// Or-opt: moves a segment to follow another place, unless that adds more than `allowed`.
    fn try_insertion(&mut self, segment: Range<usize>, after: usize, allowed: i64) {
        let Range { start, end } = segment;
        if start == 0 || (start - 1..end).contains(&after) {
            return;
        }
        let added =
            self.leg(start - 1, end) + self.leg(after, start) + self.leg(end - 1, after + 1);
        let removed =
            self.leg(start - 1, start) + self.leg(end - 1, end) + self.leg(after, after + 1);
        if added - removed > allowed {
            return;
        }
        if after < start {
            self.stops[after + 1..end].rotate_right(segment.len());
            self.renumber(after + 1..end);
        } else {
            self.stops[start..=after].rotate_left(segment.len());
            self.renumber(start..after + 1);
        }
    }
}
