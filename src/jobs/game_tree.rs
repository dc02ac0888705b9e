//! Textbook searches of any of our games: comparing them, and recording their trees.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Work, Worker};
use crate::Result;
use crate::game_search::{GameSearch, Numbered, RecordedTree, with_textbook};
use crate::lecture::Tree;
use crate::platform::jobs::Context;
use crate::search::{
    Algorithm, Decision, Evaluation, Game, Limits, NodeId, OpponentModel, Stopped, Textbook,
};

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
        RecordedTree::of(self.0, &context.limits).map(Arc::new)
    }
}

/// Records what lies below a folded node.
#[derive(Serialize, Deserialize)]
pub struct ExpandNode {
    pub tree: Arc<RecordedTree>,
    pub node: NodeId,
}

impl Work for ExpandNode {
    type Output = Arc<RecordedTree>;

    fn run(self, _: &Worker, context: &Context) -> Result<Arc<RecordedTree>> {
        self.tree.expanded(self.node, &context.limits).map(Arc::new)
    }
}
