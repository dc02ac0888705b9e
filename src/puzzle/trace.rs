//! A finished path search, laid out so that any moment of it can be shown at once.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::search::{PathNode, Progress};

/// A node, and the steps between which it waited on the frontier.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TraceNode {
    /// Where it is.
    pub place: u32,
    /// The node that it extends. The start is its own parent.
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
}

impl Trace {
    pub(super) fn new<S: Eq + Hash, A>(
        made: &[PathNode<S, A>],
        steps: &[(Progress, usize)],
        place: impl Fn(&S) -> u32,
        mut heuristic: impl FnMut(&S) -> f64,
    ) -> Self {
        let mut trace = Self::default();
        let mut latest: FxHashMap<&S, usize> = FxHashMap::default();
        let start = (Progress::Exhausted, 1);
        for (step, &(progress, total)) in (0..).zip([&start].into_iter().chain(steps)) {
            if let Progress::Expanded(node) | Progress::Found(node) = progress {
                trace.taken.push(node as u32);
                trace.nodes[node].left = step;
            }
            for node in &made[trace.nodes.len()..total] {
                if let Some(replaced) = latest.insert(&node.state, trace.nodes.len()) {
                    trace.nodes[replaced].left = trace.nodes[replaced].left.min(step);
                }
                let place = place(&node.state);
                let estimate = heuristic(&node.state);
                trace.nodes.push(TraceNode {
                    place,
                    parent: node.parent,
                    cost: node.cost,
                    estimate,
                    joined: step,
                    left: u32::MAX,
                });
            }
        }
        trace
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
        let parent = |&node: &u32| (node > 0).then(|| self.nodes[node as usize].parent);
        std::iter::successors(Some(node), parent).map(|node| self.nodes[node as usize].place)
    }
}
