//! How long it takes to catch scared ghosts, one after another.

use arrayvec::ArrayVec;

use super::distance_table::{DistanceTable, Place};
use super::ghost_belief::GhostBelief;
use crate::grid::Direction;
use crate::pacman::{Actor, GhostModel};

/// How many ghosts, nearest first, the network is told about.
pub(super) const TRACKED_GHOSTS: usize = 4;
/// The walk lengths for which distances are stored. Those between are interpolated.
const HORIZONS: [u8; 4] = [0, 4, 10, 22];
const PARTS_PER_CELL: f32 = 4.0;

/// Where a ghost with a given place and heading goes, if it turns at random.
#[derive(Clone)]
pub(super) struct RandomWalk {
    /// Per place and horizon, the expected distance to the ghost in parts of a cell.
    distances: Vec<[u8; HORIZONS.len()]>,
    /// Per horizon, the place with the least such distance.
    centres: [Place; HORIZONS.len()],
}

impl RandomWalk {
    #[cold]
    fn new(table: &DistanceTable, place: Place, heading: Direction) -> Self {
        let at = table.spot(place);
        let mut belief = GhostBelief::of(Actor { at, heading, scared: 0 });
        let mut walk = Self { distances: vec![[0; 4]; table.len()], centres: [place; 4] };
        let mut cells_walked = 0;
        for (index, horizon) in HORIZONS.into_iter().enumerate() {
            for _ in std::mem::replace(&mut cells_walked, horizon)..horizon {
                let next = belief.moved(&table.grid, GhostModel::Random, at);
                // In a large open room every state soon becomes negligible.
                if !next.0.is_empty() {
                    belief = next;
                }
            }
            let total: f32 = belief.0.iter().map(|(_, chance)| chance).sum();
            let mut distances = vec![0.0; table.len()];
            for &(ghost, chance) in &belief.0 {
                let row = table.row(table.place_of(ghost).unwrap_or(place));
                let share = chance / total;
                distances
                    .iter_mut()
                    .zip(row)
                    .for_each(|(sum, &distance)| *sum += share * f32::from(distance));
            }
            let centre =
                (0..distances.len()).min_by(|&a, &b| distances[a].total_cmp(&distances[b]));
            walk.centres[index] = centre.unwrap_or(0) as Place;
            for (stored, distance) in walk.distances.iter_mut().zip(distances) {
                stored[index] = (distance * PARTS_PER_CELL + 0.5) as u8;
            }
        }
        walk
    }

    /// The expected distance from a place to the ghost, after it has walked this many cells.
    #[inline]
    pub fn expected_distance(&self, from: Place, cells_walked: f32) -> f32 {
        let distances = self.distances[usize::from(from)].map(f32::from);
        let ramp = |index: usize| {
            let low = f32::from(HORIZONS[index]);
            let high = f32::from(HORIZONS[index + 1]);
            ((cells_walked - low) * (1.0 / (high - low))).clamp(0.0, 1.0)
                * (distances[index + 1] - distances[index])
        };
        (distances[0] + ramp(0) + ramp(1) + ramp(2)) / PARTS_PER_CELL
    }

    #[inline]
    fn centre(&self, cells_walked: f32) -> Place {
        let is_past = |pair: &&[u8]| 2.0 * cells_walked > f32::from(pair[0] + pair[1]);
        self.centres[HORIZONS.windows(2).filter(is_past).count()]
    }
}

/// A cache of random walks, by starting place and heading.
#[derive(Clone)]
pub(super) struct RandomWalks(Vec<[Option<RandomWalk>; 5]>);

impl RandomWalks {
    pub fn new(table: &DistanceTable) -> Self {
        Self(vec![Default::default(); table.len()])
    }

    #[inline]
    pub fn compute(&mut self, table: &DistanceTable, place: Place, heading: Direction) {
        self.0[usize::from(place)][heading as usize]
            .get_or_insert_with(|| RandomWalk::new(table, place, heading));
    }

    #[inline]
    pub fn get(&self, place: Place, heading: Direction) -> Option<&RandomWalk> {
        self.0[usize::from(place)][heading as usize].as_ref()
    }
}

/// A ghost to be chased.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub walk: &'a RandomWalk,
    /// How many cells it will have walked when the hunt begins.
    pub head_start: f32,
}

impl Target<'_> {
    /// The moves to catch it from a place, starting `time` moves into the hunt. It goes at half speed.
    #[inline]
    pub fn chase(&self, from: Place, time: f32) -> f32 {
        let distance_after =
            |moves: f32| self.walk.expected_distance(from, self.head_start + (time + moves) / 2.0);
        distance_after(distance_after(distance_after(0.0)))
    }
}

/// A plan to catch ghosts in turn.
pub(super) struct Hunt {
    /// When each is caught, and where.
    pub catches: ArrayVec<(f32, Place), TRACKED_GHOSTS>,
}

impl Hunt {
    /// Chases the `first` target, and then always the nearest.
    #[inline]
    pub fn new(from: Place, targets: &[Target], mut first: Option<usize>) -> Self {
        let mut left: ArrayVec<Target, TRACKED_GHOSTS> = targets.iter().copied().collect();
        let mut at = from;
        let mut time = 0.0;
        let mut catches = ArrayVec::new();
        loop {
            let chase = |index: usize| (left[index].chase(at, time), index);
            let nearest = || (0..left.len()).map(chase).min_by(|a, b| a.0.total_cmp(&b.0));
            let Some((moves, index)) = first.take().map(chase).or_else(nearest) else { break };
            let caught = left.swap_remove(index);
            time += moves;
            at = caught.walk.centre(caught.head_start + time / 2.0);
            catches.push((time, at));
        }
        Self { catches }
    }

    /// The hunt with the most expected catches, over every choice of first target.
    #[inline]
    pub fn best(from: Place, targets: &[Target], timer: f32) -> Option<Self> {
        let hunts = (0..targets.len()).map(|first| Self::new(from, targets, Some(first)));
        let expected_catches = |hunt: &Self| {
            hunt.catches
                .iter()
                .map(|&(time, _)| catch_chance(time, timer) - time / 400.0)
                .sum::<f32>()
        };
        hunts
            .map(|hunt| (expected_catches(&hunt), hunt))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|best| best.1)
    }
}

/// Roughly, the chance that a catch planned for `time` comes before the timer runs out.
#[inline]
pub(super) fn catch_chance(time: f32, timer: f32) -> f32 {
    (0.5 + (timer - time) / (3.0 + 0.7 * time)).clamp(0.0, 1.0)
}
