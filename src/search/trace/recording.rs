//! Recording the tree that a textbook search visits, in bounded memory.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use crate::search::{
    Algorithm, Arrival, Bound, Evaluation, Game, Limits, Observer, OpponentModel, Role, Stopped,
    Textbook, Window,
};

/// How every DOT file of ours begins.
pub(crate) const DOT_HEADER: &str = "digraph search {\n  ordering=out;\n";

/// A node's place in [`Recording::nodes`]. The root is 0.
pub type NodeId = usize;

/// A node that the search visited, or a branch that it cut.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Node<A> {
    /// How the search arrived. For a cut branch only the action means anything.
    pub arrival: Arrival<A>,
    /// The agent to move.
    pub agent: usize,
    /// What the node returned, or `None` for a cut branch.
    pub value: Option<f64>,
    /// Whether that value is exact.
    pub bound: Bound,
    /// How many nodes the search generated below this one, recorded or not.
    pub below: u64,
    /// How many moves lead here from the root.
    pub level: u32,
    /// The node above.
    pub parent: Option<NodeId>,
    /// The recorded children in the order searched, cut branches last.
    pub children: Vec<NodeId>,
    pruned_below: bool,
}

impl<A> Node<A> {
    /// Whether the search went on below this node and the recording did not.
    pub fn is_folded(&self) -> bool {
        self.below > 0 && self.children.is_empty()
    }

    fn new(arrival: Arrival<A>, agent: usize, level: usize) -> Self {
        Self {
            arrival,
            agent,
            value: None,
            bound: Bound::Exact,
            below: 0,
            level: level as u32,
            parent: None,
            children: Vec::new(),
            pruned_below: false,
        }
    }
}

/// An observer that keeps as many whole levels of the tree, from the top, as fit under a cap.
struct Recorder<A> {
    algorithm: Algorithm,
    cap: usize,
    deepest: usize,
    open: Vec<Node<A>>,
    /// In the order they returned: children before their parent.
    closed: Vec<Node<A>>,
}

impl<A> Recorder<A> {
    /// A recorder for a search by `algorithm` that keeps about `cap` nodes at most.
    fn new(algorithm: Algorithm, cap: usize) -> Self {
        Self { algorithm, cap, deepest: usize::MAX, open: Vec::new(), closed: Vec::new() }
    }

    fn keep(&mut self, node: Node<A>) {
        if node.level as usize > self.deepest {
            return;
        }
        self.closed.push(node);
        if self.closed.len() > self.cap && self.deepest > 1 {
            let deepest = self.closed.iter().map(|node| node.level).max().unwrap_or(0).max(2) - 1;
            self.closed.retain(|node| node.level <= deepest);
            self.deepest = deepest as usize;
        }
    }

    /// The tree of a search that ran to its end.
    fn finish(self) -> Recording<A> {
        let mut nodes = self.closed;
        nodes.reverse();
        let mut ancestors: Vec<NodeId> = Vec::new();
        for id in 0..nodes.len() {
            ancestors.truncate(nodes[id].level as usize);
            if let Some(&parent) = ancestors.last() {
                nodes[id].parent = Some(parent);
                nodes[parent].children.push(id);
            }
            ancestors.push(id);
        }
        nodes.iter_mut().for_each(|node| node.children.reverse());
        Recording { algorithm: self.algorithm, nodes }
    }
}

impl<G: Game> Observer<G> for Recorder<G::Action> {
    fn enter(&mut self, game: &G, arrival: Arrival<G::Action>) {
        self.open.push(Node::new(arrival, game.turn(), self.open.len()));
    }

    fn cut(&mut self, skipped: G::Actions) {
        if let Some(node) = self.open.last_mut() {
            node.pruned_below = true;
        }
        for action in skipped {
            let arrival = Arrival {
                action: Some(action),
                probability: 1.0,
                role: Role::Leaf,
                window: Window::FULL,
            };
            self.keep(Node::new(arrival, 0, self.open.len()));
        }
    }

    fn leave(&mut self, value: f64) {
        let Some(mut node) = self.open.pop() else { return };
        node.value = Some(value);
        // A chance node hands on the full window, so no cut below it makes its value a bound.
        node.pruned_below &= node.arrival.role != Role::Chance;
        if node.pruned_below {
            node.bound = self.algorithm.bound(value, node.arrival.window);
        }
        if let Some(parent) = self.open.last_mut() {
            parent.below += node.below + 1;
            parent.pruned_below |= node.pruned_below;
        }
        self.keep(node);
    }
}

/// The top levels of a searched tree, as [`Textbook::record`] keeps them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recording<A> {
    /// The algorithm that ran.
    pub algorithm: Algorithm,
    /// The nodes, root first.
    pub nodes: Vec<Node<A>>,
}

impl<E, M> Textbook<E, M> {
    /// Searches from a given alpha and beta, and keeps the top levels of the tree: about `cap` nodes at most.
    pub fn record<G: Game>(
        &mut self,
        game: &mut G,
        window: Window,
        cap: usize,
        limits: &Limits,
    ) -> Result<Recording<G::Action>, Stopped>
    where
        E: Evaluation<G>,
        M: OpponentModel<G>,
    {
        let mut recorder = Recorder::new(self.algorithm, cap);
        self.observe(game, window, limits, &mut recorder)?;
        Ok(recorder.finish())
    }
}

impl<A: Copy> Recording<A> {
    /// About the most nodes that Graphviz lays out in reasonable time.
    pub(crate) const DRAWABLE: usize = 5000;

    /// A node and those above it, up to the root.
    pub fn ancestry(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    /// The moves from the root to a node.
    pub fn path(&self, node: NodeId) -> Vec<A> {
        let mut path: Vec<A> =
            self.ancestry(node).filter_map(|id| self.nodes[id].arrival.action).collect();
        path.reverse();
        path
    }

    /// Attaches the recording of a search from a folded node below that node.
    pub(crate) fn graft(&mut self, at: NodeId, branch: Self) {
        let offset = self.nodes.len() - 1;
        let level = self.nodes[at].level;
        let place = |id: NodeId| if id == 0 { at } else { id + offset };
        for (id, mut node) in branch.nodes.into_iter().enumerate() {
            node.children.iter_mut().for_each(|child| *child = place(*child));
            if id == 0 {
                self.nodes[at].children = node.children;
            } else {
                self.nodes.push(Node {
                    parent: node.parent.map(place),
                    level: node.level + level,
                    ..node
                });
            }
        }
    }

    /// The same tree with its moves converted.
    pub(crate) fn map_actions<B>(self, convert: impl Fn(A) -> B) -> Recording<B> {
        let convert_node = |node: Node<A>| {
            let Arrival { action, probability, role, window } = node.arrival;
            Node {
                arrival: Arrival { action: action.map(&convert), probability, role, window },
                agent: node.agent,
                value: node.value,
                bound: node.bound,
                below: node.below,
                level: node.level,
                parent: node.parent,
                children: node.children,
                pruned_below: node.pruned_below,
            }
        };
        let nodes = self.nodes.into_iter().map(convert_node).collect();
        Recording { algorithm: self.algorithm, nodes }
    }

    /// The tree in Graphviz's DOT language.
    pub fn to_dot(&self, name: impl Fn(A) -> String) -> String {
        let mut dot = String::from(DOT_HEADER);
        for (id, node) in self.nodes.iter().enumerate() {
            let shape = match node.arrival.role {
                _ if node.value.is_none() => "none",
                Role::Max => "triangle",
                Role::Min => "invtriangle",
                Role::Chance => "circle",
                Role::Leaf => "box",
            };
            let label = node.value.map_or("cut".to_owned(), |value| node.bound.show(value));
            let _ = writeln!(dot, "  n{id} [shape={shape}, label=\"{label}\"];");
            for &child in &node.children {
                let below = &self.nodes[child];
                let label = below.arrival.action.map(&name).unwrap_or_default();
                let label = crate::support::error::printable(&label)
                    .replace('\\', "\\\\")
                    .replace('"', "\\\"");
                let style = if below.value.is_some() { "solid" } else { "dashed" };
                let _ = writeln!(dot, "  n{id} -> n{child} [style={style}, label=\"{label}\"];");
            }
        }
        dot + "}\n"
    }
}
