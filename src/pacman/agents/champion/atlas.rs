//! Distances between all the cells that Pacman can reach.

use crate::grid::{Direction, Grid, UNREACHABLE};
use crate::pacman::rules::ghost_moves;
use crate::pacman::{Actor, State};

/// The most cells that get an atlas: 18 MB of distances.
const MOST_PLACES: usize = 3000;

/// A reachable cell's number.
pub(super) type Place = u16;

pub(super) struct Atlas {
    /// Per cell of the grid.
    places: Vec<Option<Place>>,
    cells: Vec<usize>,
    neighbours: Vec<Vec<Place>>,
    distances: Vec<u16>,
}

impl Atlas {
    pub fn new(state: &State) -> Option<Self> {
        let grid = state.grid();
        let reach = grid.distances_from([state.pacman_index()]);
        let cells: Vec<usize> =
            (0..grid.area()).filter(|&cell| reach[cell] != UNREACHABLE).collect();
        if cells.len() > MOST_PLACES {
            return None;
        }
        let mut places = vec![None; grid.area()];
        (0..).zip(&cells).for_each(|(place, &cell)| places[cell] = Some(place));
        let neighbours: Vec<Vec<Place>> = cells
            .iter()
            .map(|&cell| grid.neighbours(cell).filter_map(|next| places[next]).collect())
            .collect();
        let distances =
            (0..cells.len()).flat_map(|from| distances_from(from as Place, &neighbours)).collect();
        Some(Self { places, cells, neighbours, distances })
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub fn place(&self, cell: usize) -> Option<Place> {
        self.places[cell]
    }

    #[inline]
    pub fn place_of(&self, grid: &Grid, actor: Actor) -> Option<Place> {
        self.place(grid.index(actor.at.cell()))
    }

    #[inline]
    pub fn cell(&self, place: Place) -> usize {
        self.cells[usize::from(place)]
    }

    #[inline]
    pub fn distance(&self, from: Place, to: Place) -> u16 {
        self.distances[usize::from(from) * self.cells.len() + usize::from(to)]
    }

    /// One bit for each place `steps` from Pacman, set if he gets there safely whatever
    /// this ghost does. Ghosts cannot turn round, so one that heads away blocks little.
    pub fn escapes(
        &self,
        grid: &Grid,
        pacman: Place,
        ghost: (Place, Direction),
        steps: u16,
    ) -> u64 {
        let mut ghosts = vec![(self.cell(ghost.0), ghost.1)];
        let mut threatened: Vec<usize> = ghosts.iter().map(|ghost| ghost.0).collect();
        let mut layer = vec![(pacman, true)];
        for step in 1..=steps {
            let moves = |&(cell, heading): &(usize, Direction)| {
                ghost_moves(grid.moves(cell), heading)
                    .map(move |action| (grid.neighbour(cell, action), action))
            };
            ghosts = ghosts.iter().flat_map(moves).collect();
            ghosts.sort_unstable_by_key(|&(cell, heading)| (cell, heading as u8));
            ghosts.dedup();
            threatened.extend(ghosts.iter().map(|ghost| ghost.0));
            let mut next: Vec<(Place, bool)> = Vec::new();
            for &(place, safe) in &layer {
                let onward = self.neighbours[usize::from(place)]
                    .iter()
                    .filter(|&&to| self.distance(pacman, to) == step);
                next.extend(onward.map(|&to| (to, safe && !threatened.contains(&self.cell(to)))));
            }
            if next.is_empty() {
                break;
            }
            next.sort_unstable_by_key(|&(place, safe)| (place, !safe));
            next.dedup_by_key(|entry| entry.0);
            layer = next;
        }
        layer.iter().fold(0, |bits, &(_, safe)| bits << 1 | u64::from(safe))
    }
}

fn distances_from(from: Place, neighbours: &[Vec<Place>]) -> Vec<u16> {
    let mut distances = vec![u16::MAX; neighbours.len()];
    distances[usize::from(from)] = 0;
    let mut queue = std::collections::VecDeque::from([from]);
    while let Some(place) = queue.pop_front() {
        for &next in &neighbours[usize::from(place)] {
            if distances[usize::from(next)] == u16::MAX {
                distances[usize::from(next)] = distances[usize::from(place)] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}
