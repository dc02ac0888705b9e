//! Textbook searches of any of our games: comparing them, and recording their trees.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Work, Worker};
use crate::Result;
use crate::game_search::{GameSearch, Numbered, RecordedTree, with_textbook};
use crate::lecture::Tree;
use crate::platform::jobs::Context;
use crate::search::{
    Algorithm, Decision, Evaluation, Game, Limits, NodeId, OpponentModel, Stopped, Textbook, Window,
};

/// How many nodes the first recording keeps.
const FIRST_NODES: usize = 60_000;
/// How many nodes the expansion of a folded node adds.
const BRANCH_NODES: usize = 4_000;
/// A lecture's tree this small also shows what lies below its cuts.
const SMALL_TREE: usize = 600;

/// Asks what minimax, alpha-beta and expectimax each do in one position.
#[derive(Serialize, Deserialize)]
pub struct Compare(pub GameSearch);

/// Each algorithm with its finding, or with `None` if it needed more than [`Self::MOST_NODES`].
#[derive(Serialize, Deserialize)]
pub struct Comparison(pub Vec<(Algorithm, Option<Finding>)>);

impl Comparison {
    pub const MOST_NODES: u64 = 20_000_000;
}

#[derive(Serialize, Deserialize)]
pub struct Finding {
    /// The move's [number](Numbered).
    pub action: Option<u32>,
    pub value: f64,
    pub nodes: u64,
}

impl Work for Compare {
    type Output = Comparison;

    fn run(self, _: &Worker, context: &Context) -> Result<Comparison> {
        let limits = context.limits.with_nodes(Comparison::MOST_NODES);
        with_textbook!(&self.0, |game, search| compare(game, search, self.0.root_nodes(), &limits))
    }
}

fn compare<G: Game<Action: Numbered>>(
    mut game: G,
    mut search: Textbook<impl Evaluation<G>, impl OpponentModel<G>>,
    root_nodes: u64,
    limits: &Limits,
) -> Result<Comparison> {
    let pruning = if search.algorithm.prunes() { search.algorithm } else { Algorithm::AlphaBeta };
    let mut rows = Vec::new();
    for algorithm in [Algorithm::Minimax, pruning, Algorithm::Expectimax] {
        search.algorithm = algorithm;
        let finding = match search.decide(&mut game, limits) {
            Ok(decision) => Some(Finding {
                action: decision.action.map(Numbered::number),
                value: decision.value,
                nodes: decision.generated + root_nodes,
            }),
            Err(Stopped::OutOfNodes) => None,
            Err(stopped) => return Err(stopped.into()),
        };
        rows.push((algorithm, finding));
    }
    Ok(Comparison(rows))
}

/// Runs the search that a lecture's tree asks for.
#[derive(Serialize, Deserialize)]
pub struct SearchTree(pub Arc<Tree>);

impl Work for SearchTree {
    type Output = Decision<u32>;

    fn run(self, _: &Worker, context: &Context) -> Result<Decision<u32>> {
        self.0.search(&context.limits).map(|(decision, _)| decision)
    }
}

/// Records the top levels of a search.
#[derive(Serialize, Deserialize)]
pub struct RecordTree(pub GameSearch);

impl Work for RecordTree {
    type Output = Arc<RecordedTree>;

    fn run(self, _: &Worker, context: &Context) -> Result<Arc<RecordedTree>> {
        let (search, limits) = (self.0, &context.limits);
        let mut recording = search.record(&[], Window::FULL, FIRST_NODES, limits)?;
        let mut unsearched = HashMap::new();
        let mut node = 0;
        while matches!(search, GameSearch::Tree(_))
            && node < recording.nodes.len()
            && recording.nodes.len() < SMALL_TREE
        {
            if recording.nodes[node].value.is_none() {
                let branch =
                    search.record(&recording.path(node), Window::FULL, SMALL_TREE, limits)?;
                let top = &branch.nodes[0];
                unsearched.insert(node, (top.arrival.role, top.value.unwrap_or_default()));
                recording.graft(node, branch);
            }
            node += 1;
        }
        Ok(Arc::new(RecordedTree::new(recording, unsearched)))
    }
}

/// Records what lies below a folded node. The search repeats exactly, so it is simply run again.
#[derive(Serialize, Deserialize)]
pub struct ExpandNode {
    pub search: GameSearch,
    pub tree: Arc<RecordedTree>,
    pub node: NodeId,
}

impl Work for ExpandNode {
    type Output = Arc<RecordedTree>;

    fn run(self, _: &Worker, context: &Context) -> Result<Arc<RecordedTree>> {
        let mut recording = self.tree.recording.clone();
        let path = recording.path(self.node);
        let window = recording.nodes[self.node].arrival.window;
        let branch = self.search.record(&path, window, BRANCH_NODES, &context.limits)?;
        recording.graft(self.node, branch);
        Ok(Arc::new(RecordedTree::new(recording, self.tree.unsearched.clone())))
    }
}
