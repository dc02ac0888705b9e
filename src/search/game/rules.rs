//! What a game must offer to be searched.

use std::fmt::Debug;

use serde::{Deserialize, Serialize};

use crate::search::Role;

/// How a game ended, as agent 0 sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Outcome {
    Win,
    Loss,
    Draw,
}

/// A game of turns. Agent 0 maximises, and every other agent is its opponent.
///
/// A search walks one value of this type with [`apply`](Game::apply) and [`undo`](Game::undo), so
/// neither should allocate.
pub trait Game {
    /// A move.
    type Action: Copy + PartialEq + Debug;
    /// A list of moves that does not borrow the game.
    type Actions: ExactSizeIterator<Item = Self::Action>;
    /// What it takes to reverse one move.
    type Undo;

    /// The agent to move.
    fn turn(&self) -> usize;

    /// What this position does with its moves' values, if that does not follow from whose turn it
    /// is. Only [`Textbook`](crate::search::Textbook) asks.
    #[inline]
    fn role(&self) -> Option<Role> {
        None
    }

    /// The legal moves, in the order they are searched: none once the game is over, else at least one.
    fn actions(&self) -> Self::Actions;

    /// Makes a legal move.
    fn apply(&mut self, action: Self::Action) -> Self::Undo;

    /// Takes back the latest move that is still applied.
    fn undo(&mut self, undo: Self::Undo);

    /// How the game ended, or `None` while it goes on.
    fn outcome(&self) -> Option<Outcome>;
}

/// Values a position for agent 0. Any `FnMut(&G) -> f64` is one.
pub trait Evaluation<G> {
    /// The worth of a finished position, or an estimate for one at the depth limit.
    fn evaluate(&mut self, game: &G) -> f64;
}

impl<G, F: FnMut(&G) -> f64> Evaluation<G> for F {
    #[inline]
    fn evaluate(&mut self, game: &G) -> f64 {
        self(game)
    }
}

/// A belief about how opponents choose.
pub trait OpponentModel<G: Game> {
    /// The chance that the agent to move picks `action` among its `choices` legal moves.
    fn probability(&self, game: &G, action: G::Action, choices: usize) -> f64;
}

/// Opponents that pick any legal move with equal chance.
#[derive(Clone, Copy, Debug, Default)]
pub struct Uniform;

impl<G: Game> OpponentModel<G> for Uniform {
    #[inline]
    fn probability(&self, _: &G, _: G::Action, choices: usize) -> f64 {
        1.0 / choices as f64
    }
}

/// Draws the next move from a model, or `None` in a finished game.
pub fn sample<G: Game>(
    game: &G,
    model: &impl OpponentModel<G>,
    rng: &mut impl rand::RngExt,
) -> Option<G::Action> {
    let actions = game.actions();
    let choices = actions.len();
    let mut left: f64 = rng.random();
    let mut picked = None;
    for action in actions {
        picked = Some(action);
        left -= model.probability(game, action, choices);
        if left < 0.0 {
            break;
        }
    }
    picked
}
