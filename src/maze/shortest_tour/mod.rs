//! The shortest walk over many targets, where A* would need a state for every subset of them.

mod euler;
mod greedy;
mod lower_bound;
mod order;
mod sweep;

use fixedbitset::FixedBitSet;

use crate::grid::flood::Flood;
use crate::grid::{Cell, Grid};
use crate::search::annealing::Annealing;
use crate::search::{Limits, Stopped};
use crate::seed;

/// The sweep is first given about a quarter of a second, since an open room defeats it and is easy for annealing.
const FIRST_STATES: u64 = 1_500_000;
/// If that proves nothing, it is given several seconds.
const MOST_STATES: u64 = 25_000_000;
/// Up to this many stops, the walk and its bound are improved with a table of their distances.
const MOST_TABULATED: usize = 2500;
/// Making that table may visit this many cells.
const MOST_TABLE_WORK: usize = 300_000_000;
/// Annealing takes this many steps for each stop, and joins a stop to one of so many that are nearest.
const STEPS_PER_STOP: usize = 8000;
const NEIGHBOURS: usize = 8;

/// A walk from the start over every target.
pub(crate) struct BoundedTour {
    /// The cells on it, by index.
    pub cells: Vec<u32>,
    pub cost: u64,
    /// No walk costs less. If it equals the cost, the walk is proven to be the shortest.
    pub lower_bound: u64,
    /// How many states dynamic programming expanded.
    pub expanded: u64,
}

/// What has to be visited.
struct Stops<'a> {
    grid: &'a Grid,
    /// The start, and then the targets.
    cells: Vec<usize>,
    is_stop: FixedBitSet,
    /// The cells that the start leads to.
    reachable: FixedBitSet,
}

impl<'a> Stops<'a> {
    /// `None` if a target is out of reach.
    fn new(grid: &'a Grid, start: Cell, targets: &[Cell]) -> Option<Self> {
        let mut reachable = FixedBitSet::with_capacity(grid.area());
        let sources = [grid.index(start)];
        Flood::default().fill(grid, sources, |reached| reachable.insert(reached.cell as usize));
        let index = |&cell: &Cell| {
            grid.is_open(cell).then(|| grid.index(cell)).filter(|&cell| reachable.contains(cell))
        };
        let others = targets.iter().filter(|&&cell| cell != start);
        let cells: Vec<usize> =
            [&start].into_iter().chain(others).map(index).collect::<Option<_>>()?;
        Some(Self { grid, is_stop: cells.iter().copied().collect(), cells, reachable })
    }

    fn start(&self) -> usize {
        self.cells[0]
    }

    /// A walk that is known to be the shortest.
    fn tour(&self, cells: Vec<u32>) -> BoundedTour {
        let cost = cells[1..].iter().map(|&cell| u64::from(self.grid.cost(cell as usize))).sum();
        BoundedTour { cells, cost, lower_bound: cost, expanded: 0 }
    }

    /// Per stop, the steps to every stop.
    fn distances(&self, limits: &Limits) -> Result<Vec<Vec<u32>>, Stopped> {
        let row = |&from: &usize| {
            limits.check(0)?;
            let map = self.grid.distances_from([from]);
            Ok(self.cells.iter().map(|&to| map[to]).collect())
        };
        self.cells.iter().map(row).collect()
    }
}

/// The shortest walk, where the board is narrow enough to prove one. Else it is the best that was
/// found. `None` means that a target is out of reach.
pub(crate) fn shortest_tour(
    grid: &Grid,
    start: Cell,
    targets: &[Cell],
    limits: &Limits,
) -> Result<Option<BoundedTour>, Stopped> {
    let Some(stops) = Stops::new(grid, start, targets) else { return Ok(None) };
    if let [start] = stops.cells[..] {
        return Ok(Some(stops.tour(vec![start as u32])));
    }
    let edges = order::narrowest(&stops, MOST_STATES, limits)?;
    let mut expanded = 0;
    let mut sweep = |most_states: u64| -> Result<Option<BoundedTour>, Stopped> {
        let Some(edges) = &edges else { return Ok(None) };
        let crossings =
            sweep::cheapest_crossings(&stops, edges, most_states, &mut expanded, limits)?;
        Ok(crossings.map(|crossings| stops.tour(euler::walk(stops.start() as u32, &crossings))))
    };
    let tour = match sweep(FIRST_STATES)? {
        Some(tour) => tour,
        None => match good_tour(&stops, limits)? {
            tour if tour.lower_bound == tour.cost => tour,
            tour => sweep(MOST_STATES)?.unwrap_or(tour),
        },
    };
    Ok(Some(BoundedTour { expanded, ..tour }))
}

/// Its route and its bound count steps, so on costly ground they lie far apart.
fn good_tour(stops: &Stops, limits: &Limits) -> Result<BoundedTour, Stopped> {
    let mut route = greedy::nearest_first(stops, limits)?;
    let count = stops.cells.len();
    let has_table = count <= MOST_TABULATED
        && count.saturating_mul(stops.grid.area()) <= MOST_TABLE_WORK
        && limits.check_memory(count * count * size_of::<u32>()).is_ok();
    let lower_bound = if has_table {
        let distances = stops.distances(limits)?;
        route = annealed(&route, &distances, limits);
        lower_bound::held_karp(&distances, length(&route, &distances), limits)?
    } else {
        lower_bound::nearest_neighbours(stops, limits)?
    };
    Ok(BoundedTour { lower_bound, ..stops.tour(greedy::cells_along(stops, &route, limits)?) })
}

fn length(route: &[usize], distances: &[Vec<u32>]) -> u64 {
    route.array_windows().map(|&[from, to]| u64::from(distances[from][to])).sum()
}

fn annealed(route: &[usize], distances: &[Vec<u32>], limits: &Limits) -> Vec<usize> {
    let count = route.len();
    let nearest = |from: usize| {
        let mut others: Vec<u16> =
            (0..count as u16).filter(|&to| usize::from(to) != from).collect();
        others.sort_by_key(|&to| distances[from][usize::from(to)]);
        others.into_iter().take(NEIGHBOURS).collect()
    };
    let neighbours: Vec<Vec<u16>> = (0..count).map(nearest).collect();
    let leg = |from: u16, to: Option<u16>| {
        to.map_or(0, |to| distances[usize::from(from)][usize::from(to)] as i32)
    };
    let temperature = length(route, distances) as f64 / count as f64;
    let mut stops: Vec<u16> = route.iter().map(|&stop| stop as u16).collect();
    let (steps, rng) = (STEPS_PER_STOP * count, &mut seed::rng(&[]));
    Annealing { neighbours: &neighbours, leg }.shorten(&mut stops, steps, temperature, rng, limits);
    stops.into_iter().map(usize::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pacman::{Style, generate};

    #[test]
    fn the_bounds_enclose_the_proven_shortest_walk() {
        let limits = Limits::default();
        for seed in 0..12 {
            let layout = generate(Style::Arcade, 15, 11, 0, seed).unwrap().to_layout().unwrap();
            let maze = layout.to_maze();
            let dots: Vec<Cell> =
                maze.dots.iter().copied().step_by(1 + seed as usize % 4).collect();
            let shortest = shortest_tour(&maze.grid, maze.start, &dots, &limits).unwrap().unwrap();
            assert_eq!(shortest.lower_bound, shortest.cost);

            let stops = Stops::new(&maze.grid, maze.start, &dots).unwrap();
            let good = good_tour(&stops, &limits).unwrap();
            assert!(stops.cells.iter().all(|&stop| good.cells.contains(&(stop as u32))));
            assert!((good.lower_bound..=good.cost).contains(&shortest.cost), "seed {seed}");
            assert!(good.cost as f64 <= 1.15 * good.lower_bound as f64, "seed {seed}");
            assert!(lower_bound::nearest_neighbours(&stops, &limits).unwrap() <= shortest.cost);
        }
    }
}
