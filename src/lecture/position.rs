//! A game tree, played as a game.

use std::ops::Range;
use std::sync::Arc;

use super::{Tree, TreeNode};
use crate::search::{Game, OpponentModel, Outcome, Role};

/// A place in a tree, as a game. An action is an index into [`Tree::branches`].
#[derive(Clone, Debug)]
pub struct Position {
    tree: Arc<Tree>,
    pub(super) node: u32,
    level: u32,
}

impl Position {
    /// The start of the game.
    pub fn root(tree: Arc<Tree>) -> Self {
        Self { tree, node: 0, level: 0 }
    }

    /// The state that the game is in.
    pub fn node(&self) -> &TreeNode {
        &self.tree.nodes[self.node as usize]
    }
}

impl Game for Position {
    type Action = u32;
    type Actions = Range<u32>;
    type Undo = u32;

    fn turn(&self) -> usize {
        (self.level % self.tree.agents) as usize
    }

    fn role(&self) -> Option<Role> {
        self.node().role
    }

    fn actions(&self) -> Range<u32> {
        if self.outcome().is_some() { 0..0 } else { self.node().branches.clone() }
    }

    fn apply(&mut self, branch: u32) -> u32 {
        self.level += 1;
        std::mem::replace(&mut self.node, self.tree.branches[branch as usize].to)
    }

    fn undo(&mut self, parent: u32) {
        self.node = parent;
        self.level -= 1;
    }

    fn outcome(&self) -> Option<Outcome> {
        self.node().outcome
    }
}

/// The probabilities that a tree gives its moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Odds;

impl OpponentModel<Position> for Odds {
    fn probability(&self, position: &Position, branch: u32, choices: usize) -> f64 {
        position.tree.branches[branch as usize].probability.unwrap_or(1.0 / choices as f64)
    }
}
