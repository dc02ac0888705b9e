//! The graphs that a path search is tried on.

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::lecture::{Edge, Graph};
use crate::search::{Limits, PathOptions, PathSearch, Strategy};
use crate::seed;

const GRAPHS: u64 = 400;

/// A graph without names. State 0 is the start.
#[derive(Clone, Debug)]
pub struct Case {
    /// From, to and cost.
    edges: Vec<(usize, usize, f64)>,
    goals: Vec<bool>,
    estimates: Vec<f64>,
    /// Whether the estimates may be inconsistent. They are always admissible.
    pub may_need_reopening: bool,
    /// Whether a state is a pair of numbers, as in a maze, and not a name.
    pub has_pairs: bool,
}

impl Case {
    /// Seeded graphs that have a path, the smallest first, with consistent estimates.
    pub fn sample() -> Vec<Self> {
        let mut cases: Vec<Self> = (0..GRAPHS).map(Self::random).filter(Self::is_valid).collect();
        cases.sort_by_key(|case| case.edges.len());
        let start_is_goal = Self::new(vec![(0, 1, 1.0)], vec![true, false], vec![0.0; 2]);
        cases.push(start_is_goal);
        cases
    }

    /// A* expands state 2 by its dear path first, because state 1 looks worse than it is.
    pub fn needing_reopening() -> Self {
        let edges = vec![(0, 1, 1.0), (0, 2, 3.0), (1, 2, 1.0), (2, 3, 3.0)];
        let case = Self::new(edges, vec![false, false, false, true], vec![0.0, 4.0, 0.0, 0.0]);
        Self { may_need_reopening: true, ..case }
    }

    pub fn with_pairs(&self) -> Self {
        Self { has_pairs: true, ..self.clone() }
    }

    fn new(edges: Vec<(usize, usize, f64)>, goals: Vec<bool>, estimates: Vec<f64>) -> Self {
        Self { edges, goals, estimates, may_need_reopening: false, has_pairs: false }
    }

    fn random(number: u64) -> Self {
        let rng = &mut seed::rng(&[number]);
        let states = 2 + (number as usize % 49).isqrt();
        let is_goal =
            |state: usize| state + 1 == states || (number.is_multiple_of(5) && state == 3);
        let mut edges = Vec::new();
        for (from, to) in (0..states).flat_map(|from| (0..states).map(move |to| (from, to))) {
            // Mostly short steps forward, so that paths are long, and cheaper than their shortcuts.
            let (chance, dearest) = match to.checked_sub(from) {
                Some(0) => continue,
                Some(1) => (0.75, 3),
                Some(2) => (0.5, 6),
                Some(_) => (0.2, 12),
                None => (0.15, 3),
            };
            if rng.random_bool(chance) {
                edges.push((from, to, f64::from(rng.random_range(1..=dearest))));
            }
        }
        edges.shuffle(rng);
        let estimate =
            |state| if is_goal(state) { 0.0 } else { f64::from(rng.random_range(0..=12)) };
        let estimates = (0..states).map(estimate).collect();
        let mut case = Self::new(edges, (0..states).map(is_goal).collect(), estimates);
        while let Some((from, to, cost)) = case.inconsistent_edge() {
            case.estimates[from] = cost + case.estimates[to];
        }
        case
    }

    fn inconsistent_edge(&self) -> Option<(usize, usize, f64)> {
        let drops_too_far =
            |&(from, to, cost): &_| self.estimates[from] > cost + self.estimates[to];
        self.edges.iter().copied().find(|edge: &(usize, usize, f64)| drops_too_far(edge))
    }

    fn is_valid(&self) -> bool {
        let graph = self.to_graph();
        let mut search =
            PathSearch::new(&graph, |_: &u32| 0.0, PathOptions::new(Strategy::BreadthFirst));
        self.inconsistent_edge().is_none()
            && search.run(&Limits::default()).is_ok_and(|path| path.is_some())
    }

    /// The states that can be reached, in the order that they are met.
    fn reached(&self) -> Vec<usize> {
        let mut order = vec![0];
        let mut next = 0;
        while let Some(&state) = order.get(next) {
            for &(from, to, _) in &self.edges {
                if from == state && !order.contains(&to) {
                    order.push(to);
                }
            }
            next += 1;
        }
        order
    }

    /// The start is S, the goals are G and H, and the other states A, B, C and so on.
    pub fn to_graph(&self) -> Graph {
        let order = self.reached();
        let (mut plain, mut goals) = ("ABCDEFIJ".chars(), "GH".chars());
        let letter = |&state: &usize| match state {
            0 => Some('S'),
            _ if self.goals[state] => goals.next(),
            _ => plain.next(),
        };
        let names: Vec<String> = order.iter().filter_map(letter).map(String::from).collect();
        let number = |state: usize| order.iter().position(|&other| other == state);
        let edge = |&(from, to, cost): &(usize, usize, f64)| {
            let (from, to) = number(from).zip(number(to))?;
            Some(Edge {
                from: from as u32,
                to: to as u32,
                action: format!("{}->{}", names[from], names[to]),
                cost,
            })
        };
        let mut edges: Vec<Edge> = self.edges.iter().filter_map(edge).collect();
        edges.sort_by_key(|edge| edge.from);
        Graph {
            goals: order.iter().map(|&state| self.goals[state]).collect(),
            estimates: order.iter().map(|&state| self.estimates[state]).collect(),
            names,
            edges,
            positions: Vec::new(),
        }
    }

    /// The cases with an edge dropped, the start moved on, a goal nearer, or a number lowered.
    pub fn simpler(&self) -> Vec<Self> {
        let mut cases = Vec::new();
        let mut add = |change: &dyn Fn(&mut Self)| {
            let mut case = self.clone();
            change(&mut case);
            cases.push(case);
        };
        for (place, &(from, to, cost)) in self.edges.iter().enumerate() {
            add(&|case| _ = case.edges.remove(place));
            add(&|case| case.merge(from, to));
            if cost > 1.0 {
                add(&|case| case.edges[place].2 -= 1.0);
            }
        }
        for state in (0..self.estimates.len()).filter(|&state| self.estimates[state] > 0.0) {
            add(&|case| case.estimates[state] -= 1.0);
        }
        cases.retain(|case| !case.edges.is_empty() && case.is_valid());
        cases
    }

    /// Makes one state of two neighbours.
    fn merge(&mut self, one: usize, other: usize) {
        let (kept, gone) = (one.min(other), one.max(other));
        let rename = |state: usize| if state == gone { kept } else { state };
        let mut edges: Vec<(usize, usize, f64)> = Vec::new();
        for &(from, to, cost) in &self.edges {
            let (from, to) = (rename(from), rename(to));
            if from != to && !edges.iter().any(|edge| (edge.0, edge.1) == (from, to)) {
                edges.push((from, to, cost));
            }
        }
        self.edges = edges;
        self.goals[kept] |= kept > 0 && self.goals[gone];
        self.estimates[kept] = self.estimates[kept].min(self.estimates[gone]);
    }
}
