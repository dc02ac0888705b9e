//! A `GraphSearchTest`: a weighted graph with an optional table of estimates.

use serde::{Deserialize, Serialize};

use super::Fields;
use crate::Result;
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
