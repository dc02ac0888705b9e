//! The nodes of a path search, and the solution that they spell out.

use crate::search::Problem;

/// A way to reach a state.
#[derive(Clone, Debug)]
pub struct PathNode<S, A> {
    /// Where it ends.
    pub state: S,
    /// Its last move, or `None` at the start.
    pub action: Option<A>,
    /// Its cost, g.
    pub cost: f64,
    /// The number of the node that it extends. The start is its own parent.
    pub parent: u32,
}

/// A path from the start to a goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution<S, A> {
    /// The states on it, start and goal included.
    pub states: Vec<S>,
    /// The moves between them.
    pub actions: Vec<A>,
    /// The sum of their costs.
    pub cost: f64,
}

/// A path through a problem, or `None` if there is none.
pub type Found<P> = Option<Solution<<P as Problem>::State, <P as Problem>::Action>>;

impl<S: Clone, A: Copy> Solution<S, A> {
    /// Follows the parents from node number `goal` back to the start.
    pub(super) fn ending_at(goal: usize, nodes: &[PathNode<S, A>]) -> Self {
        let parent = |&node: &usize| (node > 0).then(|| nodes[node].parent as usize);
        let mut path: Vec<_> =
            std::iter::successors(Some(goal), parent).map(|node| &nodes[node]).collect();
        path.reverse();
        Self {
            states: path.iter().map(|node| node.state.clone()).collect(),
            actions: path.iter().filter_map(|node| node.action).collect(),
            cost: nodes[goal].cost,
        }
    }
}

/// What iterative deepening and bidirectional search tell a watcher. Nodes are numbered in the
/// order that they join a frontier, from 0 in each pass.
pub(crate) enum PathEvent<'a, S> {
    /// A pass begins, with nothing reached.
    Pass,
    /// The search starts from a state.
    Root(&'a S),
    /// A successor of the node that was last taken joins the frontier, by a move of this cost.
    Joined(&'a S, f64),
    /// The node with this number leaves the frontier.
    Taken(usize),
}
