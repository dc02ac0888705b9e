//! A recorded game search, laid out so that any of its steps can be shown.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::GameSearch;
use crate::Result;
use crate::lecture::TreeNode;
use crate::search::{Limits, NodeId, Recording, Role, Step, Window};
use crate::support::text::{count, precise};

/// How many nodes the first recording keeps.
const FIRST_NODES: usize = 60_000;
/// How many nodes the expansion of a folded node adds.
const BRANCH_NODES: usize = 4_000;

#[derive(Serialize, Deserialize)]
pub struct RecordedTree {
    pub search: GameSearch,
    pub recording: Recording<u32>,
    /// The role and value that each cut branch would have had, where they were looked up.
    unsearched: HashMap<NodeId, (Role, f64)>,
    pub steps: Vec<Step>,
    /// Per node, the first and the last step in which it acts.
    pub spans: Vec<Option<(usize, usize)>>,
    /// Whether it is small, and holds every node, those below a cut too. An exercise needs that.
    pub is_whole: bool,
}

impl RecordedTree {
    /// The most nodes of a tree that is whole.
    pub const MOST_WHOLE: usize = 600;

    /// Records the top levels of a search and, in a small one, what lies below its cuts.
    pub fn of(search: GameSearch, limits: &Limits) -> Result<Self> {
        let mut recording = search.record(&[], Window::FULL, FIRST_NODES, limits)?;
        let mut unsearched = HashMap::new();
        let mut node = 0;
        // A branch that Pacman's search has cut may be vast, however small the rest is.
        while !matches!(search, GameSearch::Pacman { .. })
            && node < recording.nodes.len()
            && recording.nodes.len() <= Self::MOST_WHOLE
        {
            if recording.nodes[node].value.is_none() {
                let path = recording.path(node);
                let branch = search.record(&path, Window::FULL, Self::MOST_WHOLE, limits)?;
                let top = &branch.nodes[0];
                unsearched.insert(node, (top.arrival.role, top.value.unwrap_or_default()));
                let is_folded = branch.nodes.iter().any(|node| node.is_folded());
                recording.graft(node, branch);
                if is_folded {
                    break;
                }
            }
            node += 1;
        }
        Ok(Self::new(search, recording, unsearched))
    }

    /// The same with what lies below a folded node. The search repeats exactly, so it is run again.
    pub fn expanded(&self, node: NodeId, limits: &Limits) -> Result<Self> {
        let mut recording = self.recording.clone();
        let window = recording.nodes[node].arrival.window;
        let branch = self.search.record(&recording.path(node), window, BRANCH_NODES, limits)?;
        recording.graft(node, branch);
        Ok(Self::new(self.search.clone(), recording, self.unsearched.clone()))
    }

    fn new(
        search: GameSearch,
        recording: Recording<u32>,
        unsearched: HashMap<NodeId, (Role, f64)>,
    ) -> Self {
        let steps = recording.steps();
        let mut spans = vec![None; recording.nodes.len()];
        for (number, step) in steps.iter().enumerate() {
            spans[step.node].get_or_insert((number, number)).1 = number;
        }
        let is_whole = recording.nodes.len() <= Self::MOST_WHOLE
            && recording.nodes.iter().enumerate().all(|(id, node)| {
                !node.is_folded() && (node.value.is_some() || unsearched.contains_key(&id))
            });
        Self { search, recording, unsearched, steps, spans, is_whole }
    }

    pub fn last_step(&self) -> usize {
        self.steps.len() - 1
    }

    pub fn prunes(&self) -> bool {
        self.recording.algorithm.prunes()
    }

    /// `None` for a cut branch that was not looked up.
    pub fn role(&self, id: NodeId) -> Option<Role> {
        let node = &self.recording.nodes[id];
        let looked_up = self.unsearched.get(&id).map(|unsearched| unsearched.0);
        looked_up.or(node.value.map(|_| node.arrival.role))
    }

    /// What a node returns, or would have returned had the search come to it.
    pub fn value(&self, id: NodeId) -> Option<f64> {
        self.recording.nodes[id].value.or_else(|| Some(self.unsearched.get(&id)?.1))
    }

    pub fn is_searched(&self, id: NodeId) -> bool {
        self.spans[id].is_some()
    }

    pub fn is_reached_by(&self, id: NodeId, step: usize) -> bool {
        self.spans[id].is_some_and(|(first, _)| first <= step)
    }

    pub fn is_done_by(&self, id: NodeId, step: usize) -> bool {
        self.spans[id].is_some_and(|(_, last)| last <= step)
    }

    /// The node's latest step, while the search is still inside it.
    pub fn in_progress(&self, id: NodeId, step: usize) -> Option<&Step> {
        let (first, _) = self.spans[id].filter(|&(first, last)| (first..last).contains(&step))?;
        self.steps[first..=step].iter().rev().find(|step| step.node == id)
    }

    /// Whether it is the top of a cut branch.
    pub fn is_cut(&self, id: NodeId) -> bool {
        !self.is_searched(id)
            && self.recording.nodes[id].parent.is_some_and(|parent| self.is_searched(parent))
    }

    /// Whether it skipped some of its children.
    pub fn cuts(&self, id: NodeId) -> bool {
        self.recording.nodes[id].children.last().is_some_and(|&child| self.is_cut(child))
    }

    /// The state that a node stands for, in a tree that has names.
    pub fn state(&self, id: NodeId) -> Option<&TreeNode> {
        let GameSearch::Tree(tree) = &self.search else { return None };
        Some(&tree.nodes[tree.node_after(self.recording.nodes[id].arrival.action)])
    }

    /// The name of the move that leads to a node.
    pub fn move_to(&self, id: NodeId) -> Option<String> {
        self.recording.nodes[id].arrival.action.map(|number| self.search.move_name(number))
    }

    /// What a node is called in a table or a sentence: its name, or else the last moves to it.
    pub fn name(&self, id: NodeId) -> String {
        if let Some(state) = self.state(id) {
            return state.name.clone();
        }
        let mut moves: Vec<String> =
            self.recording.ancestry(id).take(8).filter_map(|above| self.move_to(above)).collect();
        moves.reverse();
        if moves.is_empty() { "root".to_owned() } else { moves.join(" ") }
    }

    pub fn sentence(&self, step: usize) -> String {
        self.recording.sentence(&self.steps[step], |number| self.search.move_name(number))
    }

    /// What is known of a node by a step, in a few lines.
    pub fn summary(&self, id: NodeId, step: usize) -> String {
        let (recording, node) = (&self.recording, &self.recording.nodes[id]);
        let path: Vec<String> =
            recording.path(id).into_iter().map(|number| self.search.move_name(number)).collect();
        let place = match path.len() {
            0 => "The root".to_owned(),
            moves => format!("After {}", path[moves.saturating_sub(8)..].join(", ")),
        };
        let nearest = recording.ancestry(id).find(|&above| self.is_searched(above)).unwrap_or(0);
        if nearest != id && self.is_done_by(nearest, step) {
            return format!("{place}\nNever searched: cut by {}", recording.cut_test(nearest));
        } else if !self.is_reached_by(id, step) {
            return format!("{place}\nNot searched so far");
        }
        let Window { alpha, beta } = node.arrival.window;
        let handed = match self.prunes() {
            true => format!("\nEntered with α = {}, β = {}", precise(alpha), precise(beta)),
            false => String::new(),
        };
        let worth = match node.value.filter(|_| self.is_done_by(id, step)) {
            Some(value) => {
                format!(
                    "worth {}, with {} below",
                    node.bound.mark(precise(value)),
                    count(node.below)
                )
            }
            None => "still being searched".to_owned(),
        };
        format!("{place}\n{:?} node, {worth}{handed}", node.arrival.role)
    }
}
