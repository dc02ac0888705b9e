//! Fresh exercises. Each depends on nothing but its seed and its size.

use std::sync::Arc;

use rand::RngExt;

use super::naming::letters;
use super::{Edge, Graph, Tree, UnnamedTree};
use crate::search::{Algorithm, Limits, PathOptions, PathSearch, Strategy};
use crate::seed::{self, Rng};

/// Where the states of a graph lie: S, then A to F, then G.
const POSITIONS: [[f32; 2]; 8] = [
    [0.0, 0.0],
    [3.2, 2.6],
    [3.6, 0.0],
    [3.2, -2.6],
    [7.4, 2.6],
    [7.0, 0.0],
    [7.4, -2.6],
    [10.6, 0.0],
];
/// The edges that it may have. No two of them cross.
const EDGES: [(u32, u32); 15] = [
    (0, 1),
    (0, 2),
    (0, 3),
    (1, 2),
    (1, 4),
    (1, 5),
    (2, 3),
    (2, 5),
    (2, 6),
    (3, 6),
    (4, 5),
    (4, 7),
    (5, 6),
    (5, 7),
    (6, 7),
];

impl Tree {
    /// A tree in which alpha-beta cuts something. It has from 2 to 8 `levels` below its root, and each
    /// node from 2 to `branching` moves, which is at most 5.
    pub fn exercise(seed: u64, levels: u32, branching: u32, algorithm: Algorithm) -> Self {
        let (levels, branching) = (levels.clamp(2, 8), branching.clamp(2, 5));
        let mut rng = seed::rng(&[seed]);
        loop {
            let shape = UnnamedTree::random(levels, &(2..=branching), 20, &mut rng);
            let mut tree = shape.to_tree(Algorithm::AlphaBeta, 2, levels.div_ceil(2));
            tree.branches.iter_mut().for_each(|branch| branch.action = letters(branch.to));
            tree.nodes
                .iter_mut()
                .filter(|node| !node.branches.is_empty())
                .for_each(|node| node.value = None);
            let tree = Arc::new(tree);
            let searched = tree.search(&Limits::default());
            if searched.is_ok_and(|(_, answer)| answer.generated.len() < tree.nodes.len()) {
                return Self { algorithm, ..Arc::unwrap_or_clone(tree) };
            }
        }
    }
}

impl Graph {
    /// Eight states with a consistent heuristic, of which A* leaves at least two unexpanded besides
    /// the goal. Greedy search misses the best path.
    pub fn exercise(seed: u64) -> Self {
        let mut rng = seed::rng(&[seed]);
        loop {
            let graph = Self::random(&mut rng);
            let search = |strategy| {
                let estimate = |&state: &u32| graph.estimates[state as usize];
                let mut search = PathSearch::new(&graph, estimate, PathOptions::new(strategy));
                Some((search.run(&Limits::default()).ok()??.cost, search.expanded()))
            };
            if graph.estimates.iter().all(|estimate| estimate.is_finite())
                && let (Some((best, 4..=5)), Some((greedy, _))) =
                    (search(Strategy::AStar), search(Strategy::Greedy))
                && greedy > best
            {
                return graph;
            }
        }
    }

    /// A state from which no path leads to the goal has an infinite estimate.
    fn random(rng: &mut Rng) -> Self {
        let names: Vec<String> = "SABCDEFG".chars().map(String::from).collect();
        let mut edges = Vec::new();
        for (from, to) in EDGES {
            if from == 0 || rng.random_ratio(4, 5) {
                let cost = rng.random_range(1..=8_u32).into();
                edges.push(Edge { from, to, action: names[to as usize].clone(), cost });
            }
        }
        // Every edge leads to a later state, so one pass backwards gives the true distances.
        let mut distances = [f64::INFINITY; POSITIONS.len()];
        distances[POSITIONS.len() - 1] = 0.0;
        for edge in edges.iter().rev() {
            let through = edge.cost + distances[edge.to as usize];
            distances[edge.from as usize] = distances[edge.from as usize].min(through);
        }
        // With whole costs, a share of the true distance stays consistent when it is rounded down.
        let estimates = distances.iter().map(|distance| (0.75 * distance).floor()).collect();
        let goals = names.iter().map(|name| name == "G").collect();
        Self { names, goals, estimates, edges, positions: POSITIONS.to_vec() }
    }
}
