//! How long it takes to catch scared ghosts, one after another.

use arrayvec::ArrayVec;

use super::atlas::{Atlas, Place};
use super::cloud::Cloud;
use crate::grid::Direction;
use crate::pacman::{Actor, GhostModel};

/// How many ghosts the champion attends to: the nearest.
pub(super) const QUARRY: usize = 4;
/// The numbers of cells wandered for which distances are kept. Those between are interpolated.
const HORIZONS: [u8; 4] = [0, 4, 10, 22];
const PARTS_PER_CELL: f32 = 4.0;

/// Where a ghost with a given place and heading goes, if it turns at random.
#[derive(Clone)]
pub(super) struct Drift {
    /// Per place and horizon, the expected distance to the ghost in parts of a cell.
    gaps: Vec<[u8; HORIZONS.len()]>,
    /// Per horizon, the place with the least such distance.
    centres: [Place; HORIZONS.len()],
}

impl Drift {
    #[cold]
    fn new(atlas: &Atlas, place: Place, heading: Direction) -> Self {
        let at = atlas.spot(place);
        let mut cloud = Cloud::of(Actor { at, heading, scared: 0 });
        let mut drift = Self { gaps: vec![[0; 4]; atlas.len()], centres: [place; 4] };
        let mut wandered = 0;
        for (index, horizon) in HORIZONS.into_iter().enumerate() {
            for _ in std::mem::replace(&mut wandered, horizon)..horizon {
                let next = cloud.moved(&atlas.grid, GhostModel::Random, at);
                // In an open hall every possibility soon becomes negligible.
                if !next.0.is_empty() {
                    cloud = next;
                }
            }
            let total: f32 = cloud.0.iter().map(|(_, chance)| chance).sum();
            let mut gaps = vec![0.0; atlas.len()];
            for &(ghost, chance) in &cloud.0 {
                let (row, share) =
                    (atlas.row(atlas.place_of(ghost).unwrap_or(place)), chance / total);
                gaps.iter_mut().zip(row).for_each(|(gap, &far)| *gap += share * f32::from(far));
            }
            let centre = (0..gaps.len()).min_by(|&a, &b| gaps[a].total_cmp(&gaps[b]));
            drift.centres[index] = centre.unwrap_or(0) as Place;
            for (kept, gap) in drift.gaps.iter_mut().zip(gaps) {
                kept[index] = (gap * PARTS_PER_CELL + 0.5) as u8;
            }
        }
        drift
    }

    /// The expected distance from a place to the ghost, once it has wandered so many cells.
    #[inline]
    pub fn gap(&self, from: Place, wandered: f32) -> f32 {
        let gaps = self.gaps[usize::from(from)].map(f32::from);
        let ramp = |index: usize| {
            let (low, high) = (f32::from(HORIZONS[index]), f32::from(HORIZONS[index + 1]));
            ((wandered - low) * (1.0 / (high - low))).clamp(0.0, 1.0)
                * (gaps[index + 1] - gaps[index])
        };
        (gaps[0] + ramp(0) + ramp(1) + ramp(2)) / PARTS_PER_CELL
    }

    #[inline]
    fn centre(&self, wandered: f32) -> Place {
        let is_past = |pair: &&[u8]| 2.0 * wandered > f32::from(pair[0] + pair[1]);
        self.centres[HORIZONS.windows(2).filter(is_past).count()]
    }
}

/// The drifts met so far, by place and heading.
#[derive(Clone)]
pub(super) struct Drifts(Vec<[Option<Drift>; 5]>);

impl Drifts {
    pub fn new(atlas: &Atlas) -> Self {
        Self(vec![Default::default(); atlas.len()])
    }

    #[inline]
    pub fn learn(&mut self, atlas: &Atlas, place: Place, heading: Direction) {
        self.0[usize::from(place)][heading as usize]
            .get_or_insert_with(|| Drift::new(atlas, place, heading));
    }

    #[inline]
    pub fn get(&self, place: Place, heading: Direction) -> Option<&Drift> {
        self.0[usize::from(place)][heading as usize].as_ref()
    }
}

/// A ghost to be chased.
#[derive(Clone, Copy)]
pub(super) struct Prey<'a> {
    pub drift: &'a Drift,
    /// How many cells it will have wandered when the hunt begins.
    pub lead: f32,
}

impl Prey<'_> {
    /// The moves to catch it from a place, starting `clock` moves into the hunt. It goes at half speed.
    #[inline]
    pub fn chase(&self, from: Place, clock: f32) -> f32 {
        let gap_after = |moves: f32| self.drift.gap(from, self.lead + (clock + moves) / 2.0);
        gap_after(gap_after(gap_after(0.0)))
    }
}

/// A plan to catch ghosts in turn.
pub(super) struct Hunt {
    /// When each is caught, and where.
    pub catches: ArrayVec<(f32, Place), QUARRY>,
}

impl Hunt {
    /// Goes for the `first` of the prey, and then always for the nearest.
    #[inline]
    pub fn new(from: Place, prey: &[Prey], mut first: Option<usize>) -> Self {
        let mut left: ArrayVec<Prey, QUARRY> = prey.iter().copied().collect();
        let (mut at, mut clock, mut catches) = (from, 0.0, ArrayVec::new());
        loop {
            let chase = |index: usize| (left[index].chase(at, clock), index);
            let nearest = || (0..left.len()).map(chase).min_by(|a, b| a.0.total_cmp(&b.0));
            let Some((moves, index)) = first.take().map(chase).or_else(nearest) else { break };
            let caught = left.swap_remove(index);
            clock += moves;
            at = caught.drift.centre(caught.lead + clock / 2.0);
            catches.push((clock, at));
        }
        Self { catches }
    }

    /// The hunt that promises most, of those that differ in their first catch.
    #[inline]
    pub fn best(from: Place, prey: &[Prey], timer: f32) -> Option<Self> {
        let hunts = (0..prey.len()).map(|first| Self::new(from, prey, Some(first)));
        let promise = |hunt: &Self| {
            hunt.catches
                .iter()
                .map(|&(clock, _)| in_time(clock, timer) - clock / 400.0)
                .sum::<f32>()
        };
        hunts
            .map(|hunt| (promise(&hunt), hunt))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|best| best.1)
    }
}

/// Roughly, the chance that a catch planned for `clock` comes before the timer runs out.
#[inline]
pub(super) fn in_time(clock: f32, timer: f32) -> f32 {
    (0.5 + (timer - clock) / (3.0 + 0.7 * clock)).clamp(0.0, 1.0)
}
