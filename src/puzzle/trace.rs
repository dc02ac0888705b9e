//! A finished path search, laid out so that any moment of it can be shown at once.

use serde::{Deserialize, Serialize};

use crate::search::{PathEvent, PathNode, Problem, Progress, StateTable};

/// A node, and the steps between which it waited on the frontier.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TraceNode {
    /// Where it is.
    pub place: u32,
    /// The node that it extends. A state that the search starts from is its own parent.
    pub parent: u32,
    /// Its cost g.
    pub cost: f64,
    /// Its estimate h.
    pub estimate: f64,
    /// After how many steps it joined the frontier.
    pub joined: u32,
    /// After how many steps it left or was replaced, or `u32::MAX`.
    pub left: u32,
}

/// Every step of a search.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Trace {
    /// The nodes in the order that they joined the frontier.
    pub nodes: Vec<TraceNode>,
    /// Per step, the node that it took off the frontier. If a goal was found, it is the last.
    pub taken: Vec<u32>,
    /// For iterative deepening, the first node of each pass.
    pub passes: Vec<u32>,
}

/// What is noted while a best-first search runs.
pub(super) struct Steps {
    taken: Vec<u32>,
    /// How many nodes existed at the start, and after each step.
    made_by: Vec<u32>,
}

impl Steps {
    pub fn new() -> Self {
        Self { taken: Vec::new(), made_by: vec![1] }
    }

    #[inline]
    pub fn note(&mut self, progress: Progress, nodes: usize) {
        if let Progress::Expanded(node) | Progress::Found(node) = progress {
            self.taken.push(node as u32);
            self.made_by.push(nodes as u32);
        }
    }
}

impl Trace {
    /// Completes the trace of a search that made these nodes.
    pub(super) fn new<P: Problem>(
        problem: &P,
        made: Vec<PathNode<P::State, P::Action>>,
        Steps { taken, made_by }: Steps,
        place: impl Fn(&P::State) -> u32,
        mut heuristic: impl FnMut(&P::State) -> f64,
    ) -> Self {
        let mut nodes: Vec<TraceNode> = Vec::with_capacity(made.len());
        // Per state, its latest node's number plus 1.
        let mut latest = StateTable::<P, u32>::new(problem);
        let mut step = 0;
        for (number, node) in (0..).zip(made) {
            while made_by[step as usize] <= number {
                step += 1;
            }
            let earlier = std::mem::replace(latest.entry(problem, &node.state), number + 1);
            if let Some(replaced) = earlier.checked_sub(1) {
                nodes[replaced as usize].left = step;
            }
            nodes.push(TraceNode {
                place: place(&node.state),
                parent: node.parent,
                cost: node.cost,
                estimate: heuristic(&node.state),
                joined: step,
                left: u32::MAX,
            });
        }
        for (step, &node) in (1..).zip(&taken) {
            nodes[node as usize].left = step;
        }
        Self { nodes, taken, passes: Vec::new() }
    }

    /// A finished walk, as if a search had taken its places one after another.
    pub(super) fn of_walk(places: &[u32], cost_of_entering: impl Fn(u32) -> f64) -> Self {
        let mut cost = 0.0;
        let node = |(number, &place): (u32, &u32)| {
            cost += if number > 0 { cost_of_entering(place) } else { 0.0 };
            let (parent, step) = (number.saturating_sub(1), number + 1);
            TraceNode { place, parent, cost, estimate: 0.0, joined: step, left: step }
        };
        let nodes = (0..).zip(places).map(node).collect();
        Self { nodes, taken: (0..places.len() as u32).collect(), passes: Vec::new() }
    }

    /// Records one event of a search that tells of them, and returns the memory in use.
    pub(super) fn note<S>(&mut self, event: PathEvent<S>, place: impl Fn(&S) -> u32) -> usize {
        let (number, steps) = (self.nodes.len() as u32, self.taken.len() as u32);
        let node = |state, parent, cost, joined| TraceNode {
            place: place(state),
            parent,
            cost,
            estimate: 0.0,
            joined,
            left: u32::MAX,
        };
        match event {
            PathEvent::Pass => self.passes.push(number),
            // A later pass shows only from its first step, so that the one before is seen to end.
            PathEvent::Root(state) => {
                self.nodes.push(node(state, number, 0.0, steps + u32::from(steps > 0)))
            }
            PathEvent::Joined(state, step_cost) => {
                let parent = self.taken[steps as usize - 1];
                self.nodes.push(node(
                    state,
                    parent,
                    self.nodes[parent as usize].cost + step_cost,
                    steps,
                ));
            }
            PathEvent::Taken(in_pass) => {
                let taken = self.passes.last().unwrap_or(&0) + in_pass as u32;
                self.taken.push(taken);
                self.nodes[taken as usize].left = steps + 1;
            }
        }
        size_of_val(self.nodes.as_slice()) + size_of_val(self.taken.as_slice())
    }

    /// The depth limit of iterative deepening after `steps` steps.
    pub(crate) fn limit(&self, steps: usize) -> Option<usize> {
        self.passes
            .partition_point(|&first| self.nodes[first as usize].joined as usize <= steps)
            .checked_sub(1)
    }

    /// The nodes that a step added as successors. Steps count from 1.
    pub(crate) fn added_by(&self, step: usize) -> impl Iterator<Item = &TraceNode> {
        let first = self.made_by(step - 1).len();
        let added = (first as u32..).zip(&self.made_by(step)[first..]);
        added.filter(|(number, node)| node.parent != *number).map(|(_, node)| node)
    }

    /// The nodes that exist after `steps` steps.
    pub fn made_by(&self, steps: usize) -> &[TraceNode] {
        &self.nodes[..self.nodes.partition_point(|node| node.joined as usize <= steps)]
    }

    /// The nodes on the frontier after `steps` steps, in the order that they joined it.
    pub fn frontier(&self, steps: usize) -> impl Iterator<Item = &TraceNode> {
        self.made_by(steps).iter().filter(move |node| node.left as usize > steps)
    }

    /// The places from a node back to the start.
    pub fn path_from(&self, node: u32) -> impl Iterator<Item = u32> {
        self.ancestry(node).map(|node| self.nodes[node as usize].place)
    }

    /// A node and those that it extends.
    pub(crate) fn ancestry(&self, node: u32) -> impl Iterator<Item = u32> {
        let parent =
            |&node: &u32| Some(self.nodes[node as usize].parent).filter(|&parent| parent != node);
        std::iter::successors(Some(node), parent)
    }
}
