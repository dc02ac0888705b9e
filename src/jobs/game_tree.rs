//! Textbook searches of any of our games: comparing them, and recording their trees.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Work, Worker};
use crate::grid::Direction;
use crate::lecture::{Position, Tree};
use crate::pacman::{AgentSpec, State};
use crate::platform::jobs::Context;
use crate::search::{
    Algorithm, Decision, Evaluation, Game, Limits, NodeId, OpponentModel, Recording, Role, Step,
    Stopped, Textbook, Window,
};
use crate::tictactoe::{Board, Square};
use crate::{Named, Result};

/// How many nodes the first recording keeps.
const FIRST_NODES: usize = 60_000;
/// How many nodes the expansion of a folded node adds.
const BRANCH_NODES: usize = 4_000;
/// A lecture's tree this small also shows what lies below its cuts.
const SMALL_TREE: usize = 600;

/// A move that can be written as a number, so that one tree view serves every game.
pub trait Numbered: Copy {
    fn number(self) -> u32;

    fn from_number(number: u32) -> Self;
}

impl Numbered for Direction {
    fn number(self) -> u32 {
        self as u32
    }

    fn from_number(number: u32) -> Self {
        Self::NAMES[number as usize].1
    }
}

impl Numbered for Square {
    fn number(self) -> u32 {
        self.0.into()
    }

    fn from_number(number: u32) -> Self {
        Self(number as u8)
    }
}

impl Numbered for u32 {
    fn number(self) -> u32 {
        self
    }

    fn from_number(number: u32) -> Self {
        number
    }
}

/// A position, and the textbook search to run from it.
#[derive(Clone, Serialize, Deserialize)]
pub enum GameSearch {
    /// The agent gives the evaluation and the model of the ghosts.
    Pacman {
        state: Arc<State>,
        agent: Arc<AgentSpec>,
        algorithm: Algorithm,
        rounds: u32,
    },
    TicTacToe {
        board: Arc<Board>,
        algorithm: Algorithm,
        plies: u32,
    },
    Tree(Arc<Tree>),
}

/// Evaluates `$body` with the game and its search, whose types differ from game to game.
macro_rules! with_textbook {
    ($source:expr, |$game:ident, $search:ident| $body:expr) => {
        match $source {
            GameSearch::Pacman { state, agent, algorithm, rounds } => {
                let $game = State::clone(state);
                let $search = agent.textbook(*algorithm, *rounds, state);
                $body
            }
            GameSearch::TicTacToe { board, algorithm, plies } => {
                let $game = Board::clone(board);
                let $search = Textbook::new(*algorithm, *plies, Board::evaluate);
                $body
            }
            GameSearch::Tree(tree) => {
                let $game = Position::root(tree.clone());
                let $search = tree.textbook();
                $body
            }
        }
    };
}

impl GameSearch {
    /// A move's name, short enough for an edge of the tree.
    pub fn move_name(&self, number: u32) -> String {
        match self {
            Self::Pacman { .. } => Direction::from_number(number).to_string(),
            Self::TicTacToe { .. } => {
                let square = Square::from_number(number);
                format!("{},{}", square.row(), square.column())
            }
            Self::Tree(tree) => tree.branches[number as usize].action.clone(),
        }
    }

    /// 1 where the game's course counts the root as a node, and else 0.
    pub fn root_nodes(&self) -> u64 {
        u64::from(!matches!(self, Self::Pacman { .. }))
    }

    /// Searches from the end of `path`, and keeps about `cap` nodes.
    pub(super) fn record(
        &self,
        path: &[u32],
        window: Window,
        cap: usize,
        limits: &Limits,
    ) -> Result<Recording<u32>> {
        with_textbook!(self, |game, search| {
            let mut search = Textbook { plies: search.plies - path.len() as u32, ..search };
            let recording = search.record(&mut Self::after(game, path), window, cap, limits)?;
            Ok(recording.map_actions(Numbered::number))
        })
    }

    /// The position that numbered moves lead to.
    pub fn after<G: Game<Action: Numbered>>(mut game: G, path: &[u32]) -> G {
        for &number in path {
            game.apply(Numbered::from_number(number));
        }
        game
    }
}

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

/// A recorded search, laid out step by step.
#[derive(Serialize, Deserialize)]
pub struct RecordedTree {
    pub recording: Recording<u32>,
    /// The role and value that each cut branch would have had, where they were looked up.
    pub unsearched: HashMap<NodeId, (Role, f64)>,
    pub steps: Vec<Step>,
    /// Per node, the first and the last step in which it acts.
    pub spans: Vec<Option<(usize, usize)>>,
}

impl RecordedTree {
    fn new(recording: Recording<u32>, unsearched: HashMap<NodeId, (Role, f64)>) -> Self {
        let steps = recording.steps();
        let mut spans = vec![None; recording.nodes.len()];
        for (number, step) in steps.iter().enumerate() {
            spans[step.node].get_or_insert((number, number)).1 = number;
        }
        Self { recording, unsearched, steps, spans }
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
