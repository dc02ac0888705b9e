//! The order in which the sweep takes the board's edges. Its time grows exponentially with the
//! number of cells on its frontier, so the order matters more than anything else.

use arrayvec::ArrayVec;
use fixedbitset::FixedBitSet;

use super::Stops;
use crate::search::{Limits, Stopped};

/// The most cells on the frontier. Each has a slot in the sweep's states.
pub const SLOTS: usize = 13;
/// About how much each cell on the frontier multiplies the states.
const GROWTH: f64 = 4.0;
/// Sweeps are tried along each of these, both ways.
const DIRECTIONS: [(i32, i32); 8] =
    [(1, 0), (0, 1), (1, 1), (1, -1), (2, 1), (1, 2), (2, -1), (1, -2)];

/// One of an edge's two cells.
#[derive(Clone, Copy)]
pub struct End {
    pub cell: u32,
    pub slot: u8,
    /// This is the cell's last edge, so it leaves the frontier.
    pub leaves: bool,
}

pub type Edge = [End; 2];

/// Of several sweeps over the board, the one with the smallest frontiers. `None` if each
/// promises more than `most_states`.
pub fn narrowest(
    stops: &Stops,
    most_states: u64,
    limits: &Limits,
) -> Result<Option<Vec<Edge>>, Stopped> {
    let mut best = None;
    let mut fewest_states = most_states as f64;
    for (x, y) in DIRECTIONS.into_iter().flat_map(|(x, y)| [(x, y), (-x, -y)]) {
        for side in [1, -1] {
            limits.check(0)?;
            let rank = |cell: usize| {
                let at = stops.grid.cell(cell);
                (x * at.x + y * at.y, side * (x * at.y - y * at.x))
            };
            if let Some(order) = Order::greedy(stops, rank, fewest_states) {
                fewest_states = order.states;
                best = Some(order.edges);
            }
        }
    }
    Ok(best)
}

struct Order<'a> {
    stops: &'a Stops<'a>,
    swept: FixedBitSet,
    /// The swept cells that have a neighbour which is not.
    frontier: [Option<usize>; SLOTS],
    edges: Vec<Edge>,
    /// An estimate of the sweep's states, over all edges.
    states: f64,
}

impl<'a> Order<'a> {
    /// Takes whichever cell keeps the frontier smallest, and of those the lowest in rank.
    fn greedy(
        stops: &'a Stops,
        rank: impl Fn(usize) -> (i32, i32),
        most_states: f64,
    ) -> Option<Self> {
        let swept = FixedBitSet::with_capacity(stops.grid.area());
        let mut order =
            Self { stops, swept, frontier: [None; SLOTS], edges: Vec::new(), states: 0.0 };
        let mut next = stops.reachable.ones().min_by_key(|&cell| rank(cell));
        while let Some(cell) = next {
            order.sweep(cell).filter(|()| order.states < most_states)?;
            let candidates = order.frontier.iter().flatten().flat_map(|&cell| order.ahead(cell));
            next = candidates.min_by_key(|&cell| (order.growth(cell), rank(cell)));
        }
        Some(order)
    }

    /// The neighbours that are not swept.
    fn ahead(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.stops.grid.neighbours(cell).filter(|&next| !self.swept.contains(next))
    }

    fn behind(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.stops.grid.neighbours(cell).filter(|&next| self.swept.contains(next))
    }

    /// How the frontier's size would change with this cell.
    fn growth(&self, cell: usize) -> i32 {
        let leaving = self.behind(cell).filter(|&other| self.ahead(other).count() == 1).count();
        i32::from(self.ahead(cell).next().is_some()) - leaving as i32
    }

    fn slot_of(&self, cell: Option<usize>) -> Option<usize> {
        self.frontier.iter().position(|&other| other == cell)
    }

    /// Adds a cell's edges to the cells behind it. `None` if no slot is free.
    fn sweep(&mut self, cell: usize) -> Option<()> {
        let slot = self.slot_of(None)?;
        self.frontier[slot] = Some(cell);
        self.swept.insert(cell);
        let mut others: ArrayVec<usize, 4> = self.behind(cell).collect();
        others.sort_by_key(|&other| self.ahead(other).count());
        for (&other, edges_left) in others.iter().zip((0..others.len()).rev()) {
            let edge = [(other, true), (cell, edges_left == 0)].map(|(cell, is_last)| End {
                cell: cell as u32,
                slot: self.slot_of(Some(cell)).expect("both ends are on the frontier") as u8,
                leaves: is_last && self.ahead(cell).next().is_none(),
            });
            for end in edge.iter().filter(|end| end.leaves) {
                self.frontier[end.slot as usize] = None;
            }
            let width = self.frontier.iter().flatten().count();
            self.states += std::iter::repeat_n(GROWTH, width).product::<f64>();
            self.edges.push(edge);
        }
        Some(())
    }
}
