//! Pruning in expectimax, by Ballard's Star1: a chance node is left as soon as it could not reach
//! alpha even if each remaining move were worth its upper bound.

use std::ops::Range;

use super::Pass;
use crate::search::{Game, Guide, Role, TIE, Window};

/// A bound and the value that it meets may differ by rounding.
const ROUNDING: f64 = TIE / 100.0;

#[derive(Clone, Copy)]
pub(super) struct BoundedMove<A> {
    action: A,
    probability: f64,
    most: f64,
}

impl<G: Game, K: Guide<G>> Pass<'_, G, K> {
    /// The value over the candidates from `first` on. One of `alpha` or less is an upper bound.
    pub(super) fn star1(&mut self, first: usize, role: Role, plies: u32, alpha: f64) -> f64 {
        if let [(only, _)] = self.moves[first..] {
            return self.successor(only, plies, above(alpha));
        } else if role == Role::Chance && (alpha == f64::NEG_INFINITY || plies == 1) {
            // Nothing can be cut, or a bound costs as much as the value.
            return self.average(first, plies);
        }
        let start = self.bounded_moves.len();
        for place in first..self.moves.len() {
            let (action, probability) = self.moves[place];
            let most = self.upper_bound_after(action, plies);
            self.bounded_moves.push(BoundedMove { action, probability, most });
        }
        let places = start..self.bounded_moves.len();
        let value = match role {
            Role::Chance => self.average_above(places, plies, alpha),
            _ => self.maximum_above(places, plies, alpha),
        };
        self.bounded_moves.truncate(start);
        value
    }

    fn upper_bound_after(&mut self, action: G::Action, plies: u32) -> f64 {
        self.meter.nodes += 1;
        let undo = self.game.apply(action);
        let most = if plies == 1 || self.game.outcome().is_some() {
            self.guide.evaluate(self.game)
        } else {
            self.guide.upper_bound(self.game, plies - 1, &mut self.meter.nodes)
        };
        self.game.undo(undo);
        most
    }

    fn maximum_above(&mut self, places: Range<usize>, plies: u32, alpha: f64) -> f64 {
        self.bounded_moves[places.clone()].sort_by(|a, b| b.most.total_cmp(&a.most));
        let mut best = f64::NEG_INFINITY;
        for place in places {
            let BoundedMove { action, most, .. } = self.bounded_moves[place];
            let to_beat = alpha.max(best);
            if most <= to_beat + ROUNDING {
                return best.max(most.min(to_beat));
            }
            best = best.max(self.successor(action, plies, above(to_beat)));
        }
        best
    }

    fn average_above(&mut self, places: Range<usize>, plies: u32, alpha: f64) -> f64 {
        // Each helper starts with a move that the main thread does not.
        self.bounded_moves[places.clone()].rotate_left(self.helper % places.len());
        let mut sum = 0.0;
        for place in places.clone() {
            let BoundedMove { action, probability, most } = self.bounded_moves[place];
            let later = &self.bounded_moves[place + 1..places.end];
            let rest: f64 = later.iter().map(|next| next.probability * next.most).sum();
            let needed = (alpha - sum - rest) / probability;
            let value =
                if most <= needed { most } else { self.successor(action, plies, above(needed)) };
            sum += probability * value;
            if value <= needed {
                return alpha.min(sum + rest);
            }
        }
        sum
    }
}

fn above(alpha: f64) -> Window {
    Window { alpha, ..Window::FULL }
}
