//! A `GraphSearchTest`: a weighted graph with an optional table of estimates.

use serde::{Deserialize, Serialize};

use super::Fields;
use crate::Result;
use crate::drawing::Point;
use crate::search::Problem;

/// A one-way move between two states.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub action: String,
    pub cost: f64,
}

/// A graph to search. A state is an index into `names`, and an action an index into `edges`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    /// The states' names. The first is the start.
    pub names: Vec<String>,
    /// Per state, whether it is a goal.
    pub goals: Vec<bool>,
    /// Per state, the heuristic's value; 0 where the file gives none.
    pub estimates: Vec<f64>,
    /// Sorted by `from`, and otherwise in the file's order.
    pub(crate) edges: Vec<Edge>,
    /// Per state, where it is drawn. It is empty until the graph has been arranged.
    pub(crate) positions: Vec<Point>,
}

impl Graph {
    /// Reads the `graph` and `heuristic` fields.
    pub fn from_fields(fields: &Fields) -> Result<Self> {
        Self::read(fields, &mut Vec::new())
    }

    /// Every edge.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// The state with this name.
    pub fn find(&self, name: &str) -> Option<u32> {
        self.names.iter().position(|other| other == name).map(|state| state as u32)
    }

    /// What the first edge from one state to another costs, if there is one.
    pub(crate) fn cost_between(&self, from: u32, to: u32) -> Option<f64> {
        self.edges_from(from).iter().find(|edge| edge.to == to).map(|edge| edge.cost)
    }

    /// Whether an edge leads each way between two states, at the same cost.
    pub(crate) fn is_two_way(&self, one: u32, other: u32) -> bool {
        self.cost_between(one, other)
            .is_some_and(|cost| self.cost_between(other, one) == Some(cost))
    }

    /// Whether each state's successors come in the order of their names.
    pub(crate) fn is_alphabetical(&self) -> bool {
        self.edges.is_sorted_by_key(|edge| (edge.from, alphabetical(&self.names[edge.to as usize])))
    }

    /// The same graph with every edge turned round, and successors in alphabetical order.
    pub(crate) fn reversed(&self) -> Self {
        let mut reversed = self.clone();
        reversed.edges.iter_mut().for_each(|edge| std::mem::swap(&mut edge.from, &mut edge.to));
        reversed
            .edges
            .sort_by_cached_key(|edge| (edge.from, alphabetical(&self.names[edge.to as usize])));
        reversed
    }

    /// The edges that leave a state.
    pub(crate) fn edges_from(&self, state: u32) -> &[Edge] {
        let first = self.edges.partition_point(|edge| edge.from < state);
        let count = self.edges[first..].iter().take_while(|edge| edge.from == state).count();
        &self.edges[first..first + count]
    }

    /// The edges that these moves take from the start, as far as they are legal.
    pub(crate) fn follow<'a>(&'a self, actions: &'a [String]) -> impl Iterator<Item = &'a Edge> {
        actions.iter().scan(0, |state, action| {
            let edge = self.edges_from(*state).iter().find(|edge| edge.action == *action)?;
            *state = edge.to;
            Some(edge)
        })
    }

    /// What these moves cost, if they lead from the start to a goal.
    pub(crate) fn cost_of(&self, actions: &[String]) -> Option<f64> {
        let edges: Vec<&Edge> = self.follow(actions).collect();
        let end = edges.last().map_or(0, |edge| edge.to);
        let is_solution = edges.len() == actions.len() && self.goals[end as usize];
        is_solution.then(|| edges.iter().fold(0.0, |cost, edge| cost + edge.cost))
    }
}

/// What a name is sorted by: "airport" comes before "Zoo".
pub(crate) fn alphabetical(name: &str) -> String {
    name.to_lowercase()
}

impl Problem for Graph {
    type State = u32;
    type Action = u32;

    fn start(&self) -> u32 {
        0
    }

    fn is_goal(&self, &state: &u32) -> bool {
        self.goals[state as usize]
    }

    fn successors(&self, &state: &u32, mut visit: impl FnMut(u32, u32, f64)) {
        let first = self.edges.partition_point(|edge| edge.from < state);
        for (action, edge) in
            (first as u32..).zip(&self.edges[first..]).take_while(|(_, edge)| edge.from == state)
        {
            visit(action, edge.to, edge.cost);
        }
    }

    fn state_count(&self) -> Option<usize> {
        Some(self.names.len())
    }

    fn state_number(&self, &state: &u32) -> usize {
        state as usize
    }
}
