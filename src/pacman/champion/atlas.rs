//! The cells that Pacman can reach: the distances between them, and the lie of each.

use std::ops::ControlFlow;
use std::sync::Arc;

use crate::grid::flood::Flood;
use crate::grid::{Cell, Direction, Grid};
use crate::pacman::{Actor, Spot, State};
use crate::search::Limits;

/// The most cells that get an atlas: 18 MB of distances.
const MOST_PLACES: usize = 3000;
/// Stands in for the distance to something that the board lacks.
pub(super) const FAR: u16 = 99;

/// A reachable cell's number.
pub(super) type Place = u16;

/// How a cell lies in the maze.
#[derive(Clone, Copy, Default)]
pub(super) struct Lie {
    pub exits: u8,
    /// The distance to the nearest cell with a choice of ways on.
    pub to_junction: u16,
    /// How deep it is in a dead end; 0 on a loop.
    pub dead_end: u16,
    /// The mean distance to all other cells.
    pub remoteness: f32,
    /// The distance to the nearest cell where an eaten ghost comes back.
    pub to_home: u16,
}

pub(super) struct Atlas {
    pub grid: Arc<Grid>,
    /// Per cell of the grid.
    places: Vec<Option<Place>>,
    cells: Vec<usize>,
    distances: Vec<u16>,
    lies: Vec<Lie>,
}

/// An atlas whose distances are still being measured.
pub(super) struct PartialAtlas(Atlas);

impl PartialAtlas {
    /// `None` if the board is too large.
    pub fn new(state: &State) -> Option<Self> {
        let grid = state.layout().grid.clone();
        let (mut flood, mut cells) = (Flood::default(), Vec::new());
        let overflow = flood.spread(&grid, [state.pacman_index()], |reached| {
            cells.push(reached.cell as usize);
            if cells.len() > MOST_PLACES {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        if overflow.is_some() {
            return None;
        }
        cells.sort_unstable();
        let mut places = vec![None; grid.area()];
        (0..).zip(&cells).for_each(|(place, &cell)| places[cell] = Some(place));
        let distances = Vec::with_capacity(cells.len() * cells.len());
        Some(Self(Atlas { grid, places, cells, distances, lies: Vec::new() }))
    }

    /// Measures for as long as `limits` allow. What is measured by then is the error.
    #[allow(clippy::result_large_err, reason = "it is the same value, handed back")]
    pub fn finish(self, state: &State, limits: &Limits) -> Result<Atlas, Self> {
        let (mut atlas, mut flood) = (self.0, Flood::default());
        for place in atlas.distances.len() / atlas.len()..atlas.len() {
            if limits.check(0).is_err() {
                return Err(Self(atlas));
            }
            let row = atlas.spread(&mut flood, [atlas.cells[place]]);
            atlas.distances.extend(row);
        }
        let homes = state.layout().ghosts().take(state.ghosts().len());
        atlas.lies = atlas.survey(&mut flood, homes);
        Ok(atlas)
    }
}

impl Atlas {
    /// The whole atlas, however long that takes. `None` if the board is too large.
    pub fn new(state: &State) -> Option<Self> {
        PartialAtlas::new(state)?.finish(state, &Limits::default()).ok()
    }

    /// Every place's distance to the nearest source.
    fn spread(&self, flood: &mut Flood, sources: impl IntoIterator<Item = usize>) -> Vec<u16> {
        let mut distances = vec![FAR; self.len()];
        flood.cover(&self.grid, sources, |reached| {
            if let Some(place) = self.place(reached.cell as usize) {
                distances[usize::from(place)] = reached.distance as u16;
            }
        });
        distances
    }

    fn survey(&self, flood: &mut Flood, homes: impl Iterator<Item = Cell>) -> Vec<Lie> {
        let exits = |cell| self.grid.neighbours(cell).count();
        let junctions = self.cells.iter().copied().filter(|&cell| exits(cell) > 2);
        let to_junction = self.spread(flood, junctions);
        let dead_end = self.spread(flood, self.cells_on_loops());
        let to_home = self.spread(flood, homes.map(|home| self.grid.index(home)));
        let lie = |place: usize| Lie {
            exits: exits(self.cells[place]) as u8,
            to_junction: to_junction[place],
            dead_end: dead_end[place],
            remoteness: self.row(place as Place).iter().map(|&far| u32::from(far)).sum::<u32>()
                as f32
                / self.len() as f32,
            to_home: to_home[place],
        };
        (0..self.len()).map(lie).collect()
    }

    /// What is left when dead ends are peeled away, tip first.
    fn cells_on_loops(&self) -> impl Iterator<Item = usize> {
        let mut peeled = vec![false; self.grid.area()];
        let mut doubtful = self.cells.clone();
        while let Some(cell) = doubtful.pop() {
            if !peeled[cell] && self.grid.neighbours(cell).filter(|&next| !peeled[next]).count() < 2
            {
                peeled[cell] = true;
                doubtful.extend(self.grid.neighbours(cell));
            }
        }
        self.cells.iter().copied().filter(move |&cell| !peeled[cell])
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub fn place(&self, cell: usize) -> Option<Place> {
        self.places[cell]
    }

    /// The place that it is on or, between two, is heading for.
    #[inline]
    pub fn place_of(&self, actor: Actor) -> Option<Place> {
        let rounds_up = matches!(actor.heading, Direction::East | Direction::North);
        let at = if rounds_up { actor.at.rounded() } else { actor.at };
        self.place(self.grid.index(at.cell()))
    }

    #[inline]
    pub fn cell(&self, place: Place) -> usize {
        self.cells[usize::from(place)]
    }

    #[inline]
    pub fn lie(&self, place: Place) -> &Lie {
        &self.lies[usize::from(place)]
    }

    pub fn spot(&self, place: Place) -> Spot {
        Spot::of(self.grid.cell(self.cell(place)))
    }

    /// The ghosts that Pacman can meet.
    #[inline]
    pub fn ghosts<'a>(&'a self, state: &'a State) -> impl Iterator<Item = Actor> {
        state.ghosts().iter().copied().filter(|&ghost| self.place_of(ghost).is_some())
    }

    pub fn lies(&self) -> &[Lie] {
        &self.lies
    }

    /// The distances from one place to all.
    #[inline]
    pub fn row(&self, from: Place) -> &[u16] {
        &self.distances[usize::from(from) * self.len()..][..self.len()]
    }

    #[inline]
    pub fn distance(&self, from: Place, to: Place) -> u16 {
        self.distances[usize::from(from) * self.len() + usize::from(to)]
    }
}

/// 1 at no distance, a half at `scale`, and 0 far away.
#[inline]
pub(super) fn near(distance: u16, scale: f32) -> f32 {
    scale / (scale + f32::from(distance))
}
