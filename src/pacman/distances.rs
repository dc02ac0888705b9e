//! Maze distances on demand, since a table of all pairs does not fit a large board.

use std::ops::ControlFlow;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::{Layout, SCARED_MOVES, Spot, State};
use crate::flood::{Flood, Reached};
use crate::grid::Cell;

/// The distance from Pacman to the nearest dot, or the nearest capsule.
///
/// It walks outwards from him. Once that has cost as much as a walk over the whole board, it maps
/// every cell to its nearest item, and answers from the map for as long as that item is uneaten.
#[derive(Clone)]
pub(super) struct Nearest {
    /// The items at the start of a game.
    items: fn(&Layout) -> &FixedBitSet,
    flood: Flood,
    walked: usize,
    map: Vec<Option<(u32, u32)>>,
    mapped: FixedBitSet,
    answers: FxHashMap<(usize, u64), Option<u32>>,
}

impl Nearest {
    pub fn new(items: fn(&Layout) -> &FixedBitSet) -> Self {
        let (flood, mapped, answers) = Default::default();
        Self { items, flood, walked: 0, map: Vec::new(), mapped, answers }
    }

    /// Gets ready for questions about `root` and the states that follow from it.
    pub fn prepare(&mut self, root: &State) {
        if self.walked > root.grid().area() {
            self.chart(root, root.edible());
        } else if !self.map.is_empty() && !root.edible().is_subset(&self.mapped) {
            self.map.clear();
        }
    }

    /// Maps every cell to the nearest of the items among `edible`.
    fn chart(&mut self, state: &State, edible: &FixedBitSet) {
        self.walked = 0;
        self.mapped.clone_from(edible);
        self.map.clear();
        self.map.resize(state.grid().area(), None);
        let items = edible.intersection((self.items)(state.layout()));
        self.flood.cover(state.grid(), items, |Reached { cell, source, distance }| {
            self.map[cell as usize] = Some((source, distance));
        });
    }

    pub fn distance(&mut self, state: &State) -> Option<u32> {
        let (layout, items) = (state.layout(), (self.items)(state.layout()));
        if self.map.is_empty() && self.walked > state.grid().area() / 2 {
            // In mid-search the root is not known, but the start had all that it has.
            self.chart(state, &(&layout.food | &layout.capsules));
        }
        let is_item =
            |cell: u32| state.edible().contains(cell as usize) && items.contains(cell as usize);
        let from = state.pacman_index();
        match self.map.get(from) {
            Some(&Some((item, distance))) if is_item(item) => {
                return Some(distance);
            }
            Some(None) => return None,
            _ => {}
        }
        if self.answers.len() > 1 << 16 {
            self.answers.clear();
        }
        *self.answers.entry((from, state.eaten_key())).or_insert_with(|| {
            self.flood.spread(state.grid(), [from], |Reached { cell, distance, .. }| {
                self.walked += 1;
                if is_item(cell) { ControlFlow::Break(distance) } else { ControlFlow::Continue(()) }
            })
        })
    }
}

/// Distances from Pacman to ghosts, out to as far as a scared ghost could be chased.
#[derive(Clone, Default)]
pub(super) struct Surroundings {
    flood: Flood,
    /// Per cell that Pacman has stood on, the distances in the square around it.
    squares: FxHashMap<usize, Box<[u8]>>,
}

impl Surroundings {
    const RADIUS: i32 = SCARED_MOVES as i32 + 1;
    const SIDE: i32 = 2 * Self::RADIUS + 1;

    /// The maze distance to `ghost`, if it is at most `within`, which is at most 40.
    #[inline]
    pub fn distance(&mut self, state: &State, ghost: Spot, within: u8) -> Option<f64> {
        if ghost.halves_to(state.pacman().at) > 2 * u32::from(within) {
            return None;
        }
        let (grid, centre) = (state.grid(), state.pacman().at.cell());
        let place = |cell: Cell| {
            ((cell.y - centre.y + Self::RADIUS) * Self::SIDE + cell.x - centre.x + Self::RADIUS)
                as usize
        };
        if self.squares.len() > 4096 {
            self.squares.clear();
        }
        let square = self.squares.entry(state.pacman_index()).or_insert_with(|| {
            let mut square = vec![u8::MAX; (Self::SIDE * Self::SIDE) as usize];
            self.flood.spread(
                grid,
                [state.pacman_index()],
                |Reached { cell, distance, .. }| {
                    if distance > Self::RADIUS as u32 {
                        return ControlFlow::Break(());
                    }
                    square[place(grid.cell(cell as usize))] = distance as u8;
                    ControlFlow::Continue(())
                },
            );
            square.into()
        });
        let ends =
            [ghost.cell(), ghost.rounded().cell()].map(|cell| f64::from(square[place(cell)]));
        Some((ends[0] + ends[1]) / 2.0).filter(|&distance| distance <= f64::from(within))
    }
}
