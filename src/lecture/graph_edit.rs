//! Changing a graph. Every change leaves one that can be searched and saved.

use super::{Edge, Graph, alphabetical, naming};
use crate::Result;
use crate::drawing::Point;
use crate::support::error::error;

/// A graph with a state further out than this could not be drawn.
const FARTHEST: f32 = 1e6;

/// A change to a graph. States are known by their numbers, and an edge by its two ends.
#[derive(Clone, Debug, PartialEq)]
pub enum GraphEdit {
    /// Adds a state at a position. It comes last, and is named by a letter.
    AddState([f32; 2]),
    /// Takes a state away, with its edges. The later states move up by one.
    Remove(u32),
    /// Gives a state another position.
    Move(u32, [f32; 2]),
    /// Gives a state another name.
    Rename(u32, String),
    /// Sets the heuristic's value for a state.
    SetEstimate(u32, f64),
    /// Makes a state the start, and so the first.
    MakeStart(u32),
    /// Makes a state a goal, or no longer one.
    ToggleGoal(u32),
    /// Draws an edge from one state to another, or makes a two-way edge lead only that way.
    OneWay(u32, u32),
    /// Draws an edge each way, at one cost.
    TwoWay(u32, u32),
    /// Sets an edge's cost, in both directions if it is two-way.
    SetCost(u32, u32, f64),
    /// Sets an edge's cost in this direction only.
    SetOneWayCost(u32, u32, f64),
    /// Takes an edge away, in both directions if it is two-way.
    Disconnect(u32, u32),
}

impl GraphEdit {
    fn last_state(&self) -> u32 {
        match *self {
            Self::AddState(_) => 0,
            Self::Remove(state)
            | Self::Move(state, _)
            | Self::Rename(state, _)
            | Self::SetEstimate(state, _)
            | Self::MakeStart(state)
            | Self::ToggleGoal(state) => state,
            Self::OneWay(from, to)
            | Self::TwoWay(from, to)
            | Self::SetCost(from, to, _)
            | Self::SetOneWayCost(from, to, _)
            | Self::Disconnect(from, to) => from.max(to),
        }
    }
}

impl Graph {
    /// A start and a goal, with no edge yet.
    pub fn blank() -> Self {
        Self {
            names: vec!["S".to_owned(), "G".to_owned()],
            goals: vec![false, true],
            estimates: vec![0.0; 2],
            edges: Vec::new(),
            positions: vec![[-5.0, 0.0], [5.0, 0.0]],
        }
    }

    pub(crate) fn checked_position(at: Point) -> Result<Point> {
        let is_near = at.iter().all(|along| along.abs() <= FARTHEST);
        is_near
            .then_some(at)
            .ok_or_else(|| error!("a position is at most {FARTHEST} from the origin"))
    }

    /// The graph after a change. Successors that were in alphabetical order stay so.
    pub fn edited(&self, edit: GraphEdit) -> Result<Self> {
        if edit.last_state() as usize >= self.names.len() {
            return Err(error!("the graph has no such state"));
        }
        let mut graph = self.clone().arranged();
        match edit {
            GraphEdit::AddState(at) => graph.add_state(Self::checked_position(at)?),
            GraphEdit::Remove(state) => graph.remove(state)?,
            GraphEdit::Move(state, at) => {
                graph.positions[state as usize] = Self::checked_position(at)?
            }
            GraphEdit::Rename(state, name) => graph.rename(state, &name)?,
            GraphEdit::SetEstimate(state, estimate) => {
                graph.estimates[state as usize] = checked_amount(estimate)?;
            }
            GraphEdit::MakeStart(state) => graph.make_start(state),
            GraphEdit::ToggleGoal(state) => graph.goals[state as usize] ^= true,
            GraphEdit::OneWay(from, to) | GraphEdit::TwoWay(from, to) if from == to => {
                return Err(error!("an edge leads from one state to another"));
            }
            GraphEdit::OneWay(from, to) if self.is_two_way(from, to) => graph.unlink(to, from),
            GraphEdit::OneWay(from, to) => {
                graph.link(from, to, self.cost_between(from, to).unwrap_or(1.0))
            }
            GraphEdit::TwoWay(from, to) => {
                let cost =
                    self.cost_between(from, to).or(self.cost_between(to, from)).unwrap_or(1.0);
                graph.link(from, to, cost);
                graph.link(to, from, cost);
            }
            GraphEdit::SetCost(from, to, cost) => {
                for (from, to) in self.directions(from, to) {
                    graph.link(from, to, checked_amount(cost)?);
                }
            }
            GraphEdit::SetOneWayCost(from, to, cost) => graph.link(from, to, checked_amount(cost)?),
            GraphEdit::Disconnect(from, to) => {
                self.directions(from, to).for_each(|(from, to)| graph.unlink(from, to));
            }
        }
        let Self { edges, names, .. } = &mut graph;
        let is_alphabetical = self.is_alphabetical();
        edges.sort_by_cached_key(|edge| {
            (edge.from, is_alphabetical.then(|| alphabetical(&names[edge.to as usize])))
        });
        Ok(graph)
    }

    /// The edges that are drawn as one line.
    fn directions(&self, from: u32, to: u32) -> impl Iterator<Item = (u32, u32)> + use<> {
        [(from, to)].into_iter().chain(self.is_two_way(from, to).then_some((to, from)))
    }

    fn add_state(&mut self, at: Point) {
        self.names.push(naming::unused(self.names.iter().map(String::as_str)));
        self.goals.push(false);
        self.estimates.push(0.0);
        self.positions.push(at);
    }

    fn remove(&mut self, state: u32) -> Result<()> {
        if state == 0 {
            return Err(error!("the start cannot be removed; make another state the start first"));
        }
        self.edges.retain(|edge| edge.from != state && edge.to != state);
        self.renumber(|other| other - u32::from(other > state));
        self.names.remove(state as usize);
        self.goals.remove(state as usize);
        self.estimates.remove(state as usize);
        self.positions.remove(state as usize);
        Ok(())
    }

    fn make_start(&mut self, state: u32) {
        self.renumber(|other| match other {
            0 => state,
            _ if other == state => 0,
            _ => other,
        });
        self.names.swap(0, state as usize);
        self.goals.swap(0, state as usize);
        self.estimates.swap(0, state as usize);
        self.positions.swap(0, state as usize);
    }

    fn renumber(&mut self, number: impl Fn(u32) -> u32) {
        for edge in &mut self.edges {
            edge.from = number(edge.from);
            edge.to = number(edge.to);
        }
    }

    /// An action that is named after the state follows it.
    fn rename(&mut self, state: u32, typed: &str) -> Result<()> {
        let others = (0..).zip(&self.names).filter(|&(other, _)| other != state);
        let name = naming::checked(typed, others.map(|(_, other)| other.as_str()))?;
        let old = std::mem::replace(&mut self.names[state as usize], name.clone());
        let named_after =
            self.edges.iter_mut().filter(|edge| edge.to == state && edge.action == old);
        named_after.for_each(|edge| edge.action.clone_from(&name));
        Ok(())
    }

    fn link(&mut self, from: u32, to: u32, cost: f64) {
        match self.edges.iter_mut().find(|edge| (edge.from, edge.to) == (from, to)) {
            Some(edge) => edge.cost = cost,
            None => {
                self.edges.push(Edge { from, to, action: self.names[to as usize].clone(), cost })
            }
        }
    }

    fn unlink(&mut self, from: u32, to: u32) {
        self.edges.retain(|edge| (edge.from, edge.to) != (from, to));
    }
}

fn checked_amount(amount: f64) -> Result<f64> {
    let is_sound = (0.0..=1e100).contains(&amount);
    is_sound
        .then_some(amount)
        .ok_or_else(|| error!("a cost or an estimate is a number of 0 or more"))
}
