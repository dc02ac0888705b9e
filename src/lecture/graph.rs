//! A `GraphSearchTest`: a weighted graph with an optional table of estimates.

use super::Fields;
use super::fields::{Names, finite};
use crate::error::error;
use crate::search::Problem;
use crate::{Result, names};

/// A one-way move between two states.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub action: String,
    pub cost: f64,
}

/// A graph to search. A state is an index into `names`, and an action an index into `edges`.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    /// The states' names. The first is the start.
    pub names: Vec<String>,
    /// Per state, whether it is a goal.
    pub goals: Vec<bool>,
    /// Per state, the heuristic's value; 0 where the file gives none.
    pub estimates: Vec<f64>,
    /// Sorted by `from`, and otherwise in the file's order.
    edges: Vec<Edge>,
}

impl Graph {
    /// Reads the `graph` and `heuristic` fields.
    pub fn from_fields(fields: &Fields) -> Result<Self> {
        fields.require("graph")?;
        let (mut names, mut goals, mut edges) = (Names::default(), Vec::new(), Vec::new());
        fields.each_row("graph", |words| {
            match *words {
                ["start_state:", start] if names.list.is_empty() => drop(names.number(start)),
                _ if names.list.is_empty() => {
                    return Err(error!("a graph begins with `start_state: NAME`"));
                }
                ["goal_states:", ..] => {
                    goals.extend(words[1..].iter().map(|goal| names.number(goal)))
                }
                [from, action, to] | [from, action, to, _] => {
                    let cost = words.get(3).map_or(Ok(1.0), |cost| finite(cost))?;
                    if cost < 0.0 {
                        return Err(error!(
                            "a negative edge cost; these searches need costs of 0 or more"
                        ));
                    }
                    edges.push(Edge {
                        from: names.number(from),
                        to: names.number(to),
                        action: action.to_owned(),
                        cost,
                    });
                }
                _ => {
                    return Err(error!(
                        "an edge is `from action to cost`, where the cost may be left out"
                    ));
                }
            }
            Ok(())
        })?;
        if goals.is_empty() {
            return Err(
                fields.blame("graph", error!("the graph has no goal; add `goal_states: NAME`"))
            );
        }
        let mut estimates = vec![0.0; names.list.len()];
        fields.each_row("heuristic", |words| {
            let [name, value] = *words else { return Err(error!("an estimate is `state value`")) };
            let state = names.known(name).ok_or_else(|| {
                names::unknown("state", name, names.list.iter().copied().take(30))
            })?;
            estimates[state] = finite(value)?;
            Ok(())
        })?;
        edges.sort_by_key(|edge| edge.from);
        let mut is_goal = vec![false; names.list.len()];
        goals.into_iter().for_each(|goal| is_goal[goal as usize] = true);
        Ok(Self {
            names: names.list.into_iter().map(str::to_owned).collect(),
            goals: is_goal,
            estimates,
            edges,
        })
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
