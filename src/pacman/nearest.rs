//! The maze distance from Pacman to the nearest dot, or to the nearest capsule.

use std::ops::ControlFlow;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::{Layout, State};
use crate::grid::Grid;
use crate::grid::flood::{Flood, Reached};
use crate::search::Limits;

/// How many cells are visited between two checks of the clock, and at most for one answer under a
/// deadline.
const BATCH: usize = 1 << 13;

/// It flood-fills from Pacman. Once that has cost as much as filling the whole board, it maps every
/// cell to its nearest item, and answers from the map for as long as that item is uneaten.
///
/// Under a deadline a fill gives up early, with the distance that it got to, and the map is built
/// over several moves.
pub(super) struct Nearest {
    /// The items at the start of a game.
    items: fn(&Layout) -> &FixedBitSet,
    flood: Flood,
    visited: usize,
    map: Option<Arc<Map>>,
    partial: Option<PartialMap>,
    answers: FxHashMap<(usize, u64), Option<u32>>,
    has_deadline: bool,
    /// Whether a fill has given up since the last map was finished.
    gave_up: bool,
}

impl Clone for Nearest {
    /// A copy for another thread shares the finished map, and leaves out a partial one.
    fn clone(&self) -> Self {
        Self { map: self.map.clone(), has_deadline: self.has_deadline, ..Self::new(self.items) }
    }
}

impl Nearest {
    pub fn new(items: fn(&Layout) -> &FixedBitSet) -> Self {
        Self {
            items,
            flood: Flood::default(),
            visited: 0,
            map: None,
            partial: None,
            answers: FxHashMap::default(),
            has_deadline: false,
            gave_up: false,
        }
    }

    /// Gets ready for questions about `root` and the states that follow from it.
    pub fn prepare(&mut self, root: &State, limits: &Limits) {
        self.has_deadline = limits.deadline.is_some();
        self.map.take_if(|map| !root.edible().is_subset(&map.edible));
        self.partial.take_if(|partial| !root.edible().is_subset(&partial.map.edible));
        if self.gave_up || self.partial.is_some() || self.visited > root.grid().area() {
            let partial = self
                .partial
                .take()
                .unwrap_or_else(|| PartialMap::new(root.grid(), root.edible().clone()));
            self.build_map(partial, root, limits);
        }
    }

    /// Works on a map for as long as `limits` allow.
    fn build_map(&mut self, mut partial: PartialMap, state: &State, limits: &Limits) {
        while partial.advance(state.grid(), (self.items)(state.layout())) {
            if limits.check(0).is_err() {
                self.partial = Some(partial);
                return;
            }
        }
        self.map = Some(Arc::new(partial.map));
        self.visited = 0;
        if std::mem::take(&mut self.gave_up) {
            self.answers.clear();
        }
    }

    /// The distance, unless a fill gave up and it may be only a lower bound.
    pub fn exact_distance(&mut self, state: &State) -> Option<u32> {
        self.distance(state).filter(|_| !self.gave_up)
    }

    pub fn distance(&mut self, state: &State) -> Option<u32> {
        let layout = state.layout();
        let items = (self.items)(state.layout());
        if self.map.is_none() && !self.has_deadline && self.visited > state.grid().area() / 2 {
            // During a search the root is not known, so the map covers every item of the layout.
            self.build_map(
                PartialMap::new(state.grid(), &layout.food | &layout.capsules),
                state,
                &Limits::default(),
            );
        }
        let is_item =
            |cell: u32| state.edible().contains(cell as usize) && items.contains(cell as usize);
        let from = state.pacman_index();
        match self.map.as_ref().map(|map| map.nearest(from)) {
            Some(Some((item, distance))) if is_item(item) => return Some(distance),
            Some(None) => return None,
            _ => {}
        }
        if self.answers.len() > 1 << 16 {
            self.answers.clear();
        }
        let last_cell = if self.has_deadline { self.visited + BATCH } else { usize::MAX };
        *self.answers.entry((from, state.eaten_key())).or_insert_with(|| {
            self.flood.search(state.grid(), [from], |Reached { cell, distance, .. }| {
                self.visited += 1;
                if is_item(cell) {
                    ControlFlow::Break(distance)
                } else if self.visited == last_cell {
                    self.gave_up = true;
                    ControlFlow::Break(distance)
                } else {
                    ControlFlow::Continue(())
                }
            })
        })
    }
}

/// Every cell's nearest item.
struct Map {
    /// Per cell, the item's index plus 1, and its distance. Zeroed memory, which is free, means no item.
    cells: Vec<[u32; 2]>,
    /// What was left to eat when it was built.
    edible: FixedBitSet,
}

impl Map {
    #[inline]
    fn nearest(&self, cell: usize) -> Option<(u32, u32)> {
        let [item, distance] = self.cells[cell];
        item.checked_sub(1).map(|item| (item, distance))
    }
}

/// A map that is being built.
struct PartialMap {
    map: Map,
    flood: Flood,
    /// How many cells have been looked at for an item to start from.
    scanned: usize,
}

impl PartialMap {
    fn new(grid: &Grid, edible: FixedBitSet) -> Self {
        let mut flood = Flood::default();
        flood.restart(grid);
        Self { map: Map { cells: vec![[0; 2]; grid.area()], edible }, flood, scanned: 0 }
    }

    /// Does one batch of the work, and says whether there is more.
    fn advance(&mut self, grid: &Grid, items: &FixedBitSet) -> bool {
        if self.scanned < grid.area() {
            let cells = self.scanned..grid.area().min(self.scanned + BATCH);
            self.scanned = cells.end;
            let sources =
                cells.filter(|&cell| items.contains(cell) && self.map.edible.contains(cell));
            sources.for_each(|cell| self.flood.add_source(cell));
            return true;
        }
        for _ in 0..BATCH {
            let Some(Reached { cell, source, distance }) = self.flood.step(grid) else {
                return false;
            };
            self.map.cells[cell as usize] = [source + 1, distance];
        }
        true
    }
}
