//! A recorded search, laid out step by step.

use std::collections::HashMap;
use std::sync::Arc;

use crate::Result;
use crate::search::{Limits, NodeId, Recording, Role, Step, Window};

/// How many nodes the first recording keeps.
const FIRST_NODES: usize = 60_000;

/// A tree this small also shows what lies below its cuts.
const SMALL_TREE: usize = 600;

/// Searches from the end of a path of moves, with a given alpha and beta, keeping so many nodes.
pub(super) type Recorder<A> =
    Arc<dyn Fn(&[A], Window, usize, &Limits) -> Result<Recording<A>> + Send + Sync>;

/// A recording, ready to show.
pub(super) struct Tree<A> {
    pub recording: Recording<A>,
    /// The role and value that each cut branch would have had, where they were looked up.
    pub unsearched: HashMap<NodeId, (Role, f64)>,
    pub steps: Vec<Step>,
    /// Per node, the first and the last step in which it acts.
    pub spans: Vec<Option<(usize, usize)>>,
}

impl<A: Copy> Tree<A> {
    pub fn new(recording: Recording<A>, unsearched: HashMap<NodeId, (Role, f64)>) -> Self {
        let steps = recording.steps();
        let mut spans = vec![None; recording.nodes.len()];
        for (number, step) in steps.iter().enumerate() {
            spans[step.node].get_or_insert((number, number)).1 = number;
        }
        Self { recording, unsearched, steps, spans }
    }

    pub fn record(
        recorder: &Recorder<A>,
        shows_cut_branches: bool,
        limits: &Limits,
    ) -> Result<Self> {
        let mut recording = recorder(&[], Window::FULL, FIRST_NODES, limits)?;
        let mut unsearched = HashMap::new();
        let mut node = 0;
        while shows_cut_branches
            && node < recording.nodes.len()
            && recording.nodes.len() < SMALL_TREE
        {
            if recording.nodes[node].value.is_none() {
                let branch = recorder(&recording.path(node), Window::FULL, SMALL_TREE, limits)?;
                unsearched.insert(
                    node,
                    (branch.nodes[0].arrival.role, branch.nodes[0].value.unwrap_or_default()),
                );
                recording.graft(node, branch);
            }
            node += 1;
        }
        Ok(Self::new(recording, unsearched))
    }
}
