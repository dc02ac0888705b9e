//! A travelling-salesman path over the dots and capsules, kept from move to move and improved by
//! simulated annealing.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::distance_table::{DistanceTable, Place};
use crate::grid::flood::Flood;
use crate::pacman::State;
use crate::search::annealing::Annealing;
use crate::search::{Limits, Stopped};
use crate::seed::Rng;

/// How many nearby stops a stop may be joined to.
const NEIGHBOURS: usize = 10;
/// Annealing steps per stop, for the first plan.
const FIRST_STEPS_PER_STOP: usize = 6000;
const MAX_FIRST_STEPS: usize = 2_000_000;
const MAX_LATER_STEPS: usize = 25_000;
/// A walk must end on a dot, since the last dot ends the game.
const CAPSULE_LAST_PENALTY: i32 = 12;

#[derive(Clone)]
pub(super) struct Route {
    table: Arc<DistanceTable>,
    /// Pacman's place, then every dot and useful capsule in the order of the walk.
    stops: Vec<Place>,
    /// Per place: the nearest stops, and the extra cost of ending there.
    neighbours: Vec<Vec<Place>>,
    end_costs: Vec<i32>,
    planned: bool,
}

impl Route {
    /// A first walk that always goes to the nearest stop.
    pub fn new(table: Arc<DistanceTable>, state: &State) -> Self {
        let hunts = !state.ghosts().is_empty();
        let places = 0..table.len() as Place;
        let is_stop = |&place: &Place| {
            state.has_food(table.cell(place)) || (hunts && state.has_capsule(table.cell(place)))
        };
        let mut stops: Vec<Place> = table
            .place(state.pacman_index())
            .into_iter()
            .chain(places.clone().filter(is_stop))
            .collect();
        for next in 1..stops.len() {
            let nearest = (next..stops.len())
                .min_by_key(|&other| table.distance(stops[next - 1], stops[other]));
            stops.swap(next, nearest.unwrap_or(next));
        }
        let end_costs = places
            .map(
                |place| if state.has_capsule(table.cell(place)) { CAPSULE_LAST_PENALTY } else { 0 },
            )
            .collect();
        Self { neighbours: vec![Vec::new(); table.len()], table, stops, end_costs, planned: false }
    }

    pub fn len(&self) -> usize {
        self.stops.len()
    }

    /// Drops what was eaten, starts the walk where Pacman is now, and looks for a shorter one
    /// for as long as `limits` allow. Returns its length.
    pub fn update(
        &mut self,
        state: &State,
        steps_per_stop: usize,
        rng: &mut Rng,
        limits: &Limits,
    ) -> i32 {
        let Some(pacman) = self.table.place(state.pacman_index()) else { return 0 };
        let mut left: Vec<Place> = self.remaining(state).collect();
        let (length, entry, forwards) = self.best_entry(pacman, &left);
        match (entry, forwards) {
            (_, _) if left.is_empty() => {}
            (entry, false) => left[..=entry].reverse(),
            (entry, true) => {
                left[..entry].reverse();
                left.rotate_left(entry);
            }
        }
        self.stops = [pacman].into_iter().chain(left).collect();

        let (steps, start_temperature) = match self.planned {
            false => ((FIRST_STEPS_PER_STOP * self.len()).min(MAX_FIRST_STEPS), 1.5),
            true => ((steps_per_stop * self.len()).min(MAX_LATER_STEPS), 0.7),
        };
        if steps > 0 && self.refresh_neighbours(state, limits).is_ok() {
            self.planned = true;
            let mut stops = std::mem::take(&mut self.stops);
            Annealing { neighbours: &self.neighbours, leg: |from, to| self.leg(from, to) }.shorten(
                &mut stops,
                steps,
                start_temperature,
                rng,
                limits,
            );
            self.stops = stops;
        }
        length
    }

    fn remaining<'a>(&'a self, state: &'a State) -> impl Iterator<Item = Place> + 'a {
        self.stops[1..]
            .iter()
            .copied()
            .filter(|&stop| state.edible().contains(self.table.cell(stop)))
    }

    fn refresh_neighbours(&mut self, state: &State, limits: &Limits) -> Result<(), Stopped> {
        for &stop in &self.stops {
            let neighbours = &mut self.neighbours[usize::from(stop)];
            if neighbours.is_empty()
                || neighbours.iter().any(|&other| !state.edible().contains(self.table.cell(other)))
            {
                limits.check(0)?;
                neighbours.clear();
                neighbours.extend(self.stops[1..].iter().filter(|&&other| other != stop));
                if neighbours.len() > NEIGHBOURS {
                    neighbours.select_nth_unstable_by_key(NEIGHBOURS, |&other| {
                        (self.table.distance(stop, other), other)
                    });
                    neighbours.truncate(NEIGHBOURS);
                }
                neighbours.sort_unstable();
                neighbours.shrink_to_fit();
            }
        }
        Ok(())
    }

    /// How many moves it takes from `from` to eat all that is left in `state`, keeping to this walk.
    /// It leaves those stops in `scratch`.
    pub fn moves_from(&self, from: Place, state: &State, scratch: &mut Vec<Place>) -> i32 {
        scratch.clear();
        scratch.extend(self.remaining(state));
        self.around_last_dot(from, state, scratch)
            .unwrap_or_else(|| self.best_entry(from, scratch).0)
    }

    /// The last dot ends the game, so the way to a capsule must not cross it.
    #[inline]
    fn around_last_dot(&self, from: Place, state: &State, stops: &[Place]) -> Option<i32> {
        if state.food_left() != 1 || stops.len() < 2 {
            return None;
        }
        let dot =
            stops.iter().map(|&stop| self.table.cell(stop)).find(|&cell| state.has_food(cell))?;
        Flood::avoiding(dot).search(&self.table.grid, [self.table.cell(from)], |reached| match self
            .table
            .place(reached.cell as usize)
        {
            Some(capsule) if state.has_capsule(reached.cell as usize) => {
                ControlFlow::Break(reached.distance as i32 + self.best_entry(capsule, stops).0)
            }
            _ => ControlFlow::Continue(()),
        })
    }

    /// The cheapest way to join a walk: its length, the stop to join at, and the direction to take.
    /// Backwards goes to the first stop and jumps to the rest; forwards goes to the last and jumps back.
    fn best_entry(&self, from: Place, walk: &[Place]) -> (i32, usize, bool) {
        let (Some(&first), Some(&last)) = (walk.first(), walk.last()) else { return (0, 0, false) };
        let [here, start, end] = [from, first, last].map(|place| self.table.row(place));
        let end_first = self.leg(first, None);
        let end_last = self.leg(last, None);
        // A cost, a stop and a direction in one number, so that the least is found without a branch.
        let entry =
            |cost: i32, stop: usize, forwards: i32| cost << 13 | (stop as i32) << 1 | forwards;
        let mut best = entry(self.leg(from, Some(last)) + end_first, walk.len() - 1, 0);
        let mut length = 0;
        for (index, pair) in walk.windows(2).enumerate() {
            let before = usize::from(pair[0]);
            let after = usize::from(pair[1]);
            let broken = self.leg(pair[0], Some(pair[1]));
            length += broken;
            let backwards = i32::from(here[before] + start[after]) + end_last - broken;
            let forwards = i32::from(here[after] + end[before]) + end_first - broken;
            best = best.min(entry(backwards, index, 0).min(entry(forwards, index + 1, 1)));
        }
        (length + (best >> 13), (best >> 1 & 0xfff) as usize, best & 1 == 1)
    }

    /// The cost of going on to `to`, or of ending the walk.
    #[inline]
    fn leg(&self, from: Place, to: Option<Place>) -> i32 {
        to.map_or(self.end_costs[usize::from(from)], |to| self.table.distance(from, to).into())
    }
}
