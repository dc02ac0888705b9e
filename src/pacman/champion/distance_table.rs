//! All-pairs maze distances between the cells that Pacman can reach, and the topology of each cell.

use std::ops::ControlFlow;
use std::sync::Arc;

use crate::grid::flood::Flood;
use crate::grid::{Cell, Direction, Grid};
use crate::pacman::{Actor, Spot, State};
use crate::search::Limits;

/// The most cells in a table: 18 MB of distances.
pub(super) const MAX_PLACES: usize = 3000;
/// Stands in for the distance to something that the board lacks.
pub(super) const FAR: u16 = 99;

/// A reachable cell's number.
pub(super) type Place = u16;

/// A cell's position among the maze's junctions and dead ends.
#[derive(Clone, Copy, Default)]
pub(super) struct Topology {
    pub exits: u8,
    /// The distance to the nearest cell with more than two exits.
    pub to_junction: u16,
    /// How deep it is in a dead end; 0 on a loop.
    pub dead_end: u16,
    /// The mean distance to all other cells.
    pub mean_distance: f32,
    /// The distance to the nearest cell where an eaten ghost comes back.
    pub to_home: u16,
}

pub(super) struct DistanceTable {
    pub grid: Arc<Grid>,
    /// Per cell of the grid.
    places: Vec<Option<Place>>,
    cells: Vec<usize>,
    distances: Vec<u16>,
    topologies: Vec<Topology>,
}

/// A table whose rows are still being computed.
pub(super) struct PartialDistanceTable(DistanceTable);

impl PartialDistanceTable {
    /// `None` if the board is too large.
    pub fn new(state: &State) -> Option<Self> {
        let grid = state.layout().grid.clone();
        let mut flood = Flood::default();
        let mut cells = Vec::new();
        let overflow = flood.search(&grid, [state.pacman_index()], |reached| {
            cells.push(reached.cell as usize);
            if cells.len() > MAX_PLACES {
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
        Some(Self(DistanceTable { grid, places, cells, distances, topologies: Vec::new() }))
    }

    /// Computes rows for as long as `limits` allow. If they run out, the error is the partial
    /// table.
    #[allow(clippy::result_large_err, reason = "it is the same value, handed back")]
    pub fn finish(self, state: &State, limits: &Limits) -> Result<DistanceTable, Self> {
        let mut table = self.0;
        let mut flood = Flood::default();
        for place in table.distances.len() / table.len()..table.len() {
            if limits.check(0).is_err() {
                return Err(Self(table));
            }
            let row = table.distances_from(&mut flood, [table.cells[place]]);
            table.distances.extend(row);
        }
        let homes = state.layout().ghosts().take(state.ghosts().len());
        table.topologies = table.measure_topology(&mut flood, homes);
        Ok(table)
    }
}

impl DistanceTable {
    /// The whole table, however long that takes. `None` if the board is too large.
    pub fn new(state: &State) -> Option<Self> {
        PartialDistanceTable::new(state)?.finish(state, &Limits::default()).ok()
    }

    /// Every place's distance to the nearest source.
    fn distances_from(
        &self,
        flood: &mut Flood,
        sources: impl IntoIterator<Item = usize>,
    ) -> Vec<u16> {
        let mut distances = vec![FAR; self.len()];
        flood.fill(&self.grid, sources, |reached| {
            if let Some(place) = self.place(reached.cell as usize) {
                distances[usize::from(place)] = reached.distance as u16;
            }
        });
        distances
    }

    fn measure_topology(
        &self,
        flood: &mut Flood,
        homes: impl Iterator<Item = Cell>,
    ) -> Vec<Topology> {
        let exits = |cell| self.grid.neighbours(cell).count();
        let junctions = self.cells.iter().copied().filter(|&cell| exits(cell) > 2);
        let to_junction = self.distances_from(flood, junctions);
        let dead_end = self.distances_from(flood, self.cells_on_loops());
        let to_home = self.distances_from(flood, homes.map(|home| self.grid.index(home)));
        let topology = |place: usize| Topology {
            exits: exits(self.cells[place]) as u8,
            to_junction: to_junction[place],
            dead_end: dead_end[place],
            mean_distance: self
                .row(place as Place)
                .iter()
                .map(|&distance| u32::from(distance))
                .sum::<u32>() as f32
                / self.len() as f32,
            to_home: to_home[place],
        };
        (0..self.len()).map(topology).collect()
    }

    /// The maze's 2-core: what is left after repeatedly removing cells with only one exit.
    fn cells_on_loops(&self) -> impl Iterator<Item = usize> {
        let mut removed = vec![false; self.grid.area()];
        let mut to_check = self.cells.clone();
        while let Some(cell) = to_check.pop() {
            if !removed[cell]
                && self.grid.neighbours(cell).filter(|&next| !removed[next]).count() < 2
            {
                removed[cell] = true;
                to_check.extend(self.grid.neighbours(cell));
            }
        }
        self.cells.iter().copied().filter(move |&cell| !removed[cell])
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
    pub fn topology(&self, place: Place) -> &Topology {
        &self.topologies[usize::from(place)]
    }

    pub fn spot(&self, place: Place) -> Spot {
        Spot::of(self.grid.cell(self.cell(place)))
    }

    /// The ghosts that Pacman can meet.
    #[inline]
    pub fn ghosts<'a>(&'a self, state: &'a State) -> impl Iterator<Item = Actor> {
        state.ghosts().iter().copied().filter(|&ghost| self.place_of(ghost).is_some())
    }

    pub fn topologies(&self) -> &[Topology] {
        &self.topologies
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
pub(super) fn closeness(distance: u16, scale: f32) -> f32 {
    scale / (scale + f32::from(distance))
}
