//! Shortening a walk over many stops by simulated annealing.

use rand::RngExt;

use super::Limits;
use crate::seed::Rng;

/// A walk has at most 4,096 stops.
pub(crate) struct Annealing<'a, F> {
    /// Per stop, some of the nearest others.
    pub neighbours: &'a [Vec<u16>],
    /// The cost of going from a stop to another, or of ending there.
    pub leg: F,
}

impl<F: Fn(u16, Option<u16>) -> i32> Annealing<'_, F> {
    /// Reorders all but the first stop by 2-opt and 3-opt moves, and keeps the best walk seen.
    pub fn shorten(
        &self,
        stops: &mut [u16],
        steps: usize,
        start_temperature: f64,
        rng: &mut Rng,
        limits: &Limits,
    ) {
        let Self { neighbours, leg } = self;
        let count = stops.len();
        if count < 3 {
            return;
        }
        let mut walk = stops.to_vec();
        let mut position = vec![0; neighbours.len()];
        (0..count).for_each(|index| position[usize::from(walk[index])] = index);
        let mut excess = 0;
        for step in 0..steps {
            if step % 256 == 0 && limits.check(0).is_err() {
                return;
            }
            let bits: u64 = rng.random();
            let pick =
                |shift: u32, range: usize| (((bits >> shift) & 0xfff) as usize * range) >> 12;
            let near_stop = |index: usize, shift: u32| {
                let neighbours = &neighbours[usize::from(walk[index])];
                // Now and then any stop at all, so that the two ends of the walk can move far.
                if pick(shift, 8) == 0 {
                    pick(shift + 3, count)
                } else {
                    position[usize::from(neighbours[pick(shift, 4096) % neighbours.len()])]
                }
            };
            let leg = |from: usize, to: usize| leg(walk[from], walk.get(to).copied());
            // The walk is cut after each of `cuts`, and the pieces are joined up another way.
            let first = pick(0, count);
            let second = near_stop(first, 12);
            let mut cuts = [
                first,
                second,
                if bits >> 63 == 0 { second } else { near_stop((second + 1) % count, 27) },
            ];
            if (bits >> 62) & 1 == 1 {
                cuts = cuts.map(|cut| (cut + count - 1) % count);
            }
            cuts.sort_unstable();
            let [a, b, c] = cuts;
            if a == c {
                continue;
            }
            let (change, reversals) = if a == b || b == c {
                (
                    leg(a, c) + leg(a + 1, c + 1) - leg(a, a + 1) - leg(c, c + 1),
                    [(a + 1, c), (a, a), (a, a)],
                )
            } else {
                let cut = leg(a, a + 1) + leg(b, b + 1) + leg(c, c + 1);
                let options = [
                    (
                        leg(a, b + 1) + leg(c, a + 1) + leg(b, c + 1),
                        [(a + 1, b), (b + 1, c), (a + 1, c)],
                    ),
                    (
                        leg(a, b + 1) + leg(c, b) + leg(a + 1, c + 1),
                        [(b + 1, c), (a + 1, c), (a, a)],
                    ),
                    (
                        leg(a, c) + leg(b + 1, a + 1) + leg(b, c + 1),
                        [(a + 1, b), (a + 1, c), (a, a)],
                    ),
                    (
                        leg(a, b) + leg(a + 1, c) + leg(b + 1, c + 1),
                        [(a + 1, b), (b + 1, c), (a, a)],
                    ),
                ];
                let (joined, reversals) = options
                    .into_iter()
                    .fold(options[0], |best, next| if next.0 < best.0 { next } else { best });
                (joined - cut, reversals)
            };
            let temperature = start_temperature * (1.0 - step as f64 / steps as f64);
            // The Metropolis test. A geometric variable stands in for the logarithm of a uniform
            // one.
            let tolerance = f64::from((bits >> 44).trailing_ones()) + 0.5;
            if f64::from(change) > temperature * tolerance * std::f64::consts::LN_2 {
                continue;
            }
            reversals.into_iter().for_each(|(from, to)| walk[from..=to].reverse());
            (a + 1..=c).for_each(|index| position[usize::from(walk[index])] = index);
            excess += change;
            if excess < 0 {
                excess = 0;
                stops.copy_from_slice(&walk);
            }
        }
    }
}
