//! The result of a game.

use serde::{Deserialize, Serialize};

use super::State;
use crate::Error;
use crate::search::{Game, Outcome};

/// How a game ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Ending {
    Win,
    Loss,
    #[default]
    Unfinished,
}

impl Ending {
    /// How a game stands.
    pub fn of(state: &State) -> Self {
        match state.outcome() {
            Some(Outcome::Win) => Self::Win,
            Some(_) => Self::Loss,
            None => Self::Unfinished,
        }
    }
}

/// Why a game was left unfinished before its moves ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CutShort {
    /// The board has no dot, or one that Pacman cannot reach.
    CannotBeWon,
    /// It was [interrupted](crate::search::Cancel::interrupt).
    Interrupted,
}

/// The result of one game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Played {
    /// Its number among the seed's games, from 0.
    pub game: u64,
    /// How it ended.
    pub ending: Ending,
    /// The final score.
    pub score: i32,
    /// How many moves Pacman made.
    pub moves: u32,
    /// How long he thought in all.
    pub seconds: f64,
    /// How many nodes his game searches generated, or his path searches expanded.
    pub nodes: u64,
    /// Why an agent could not go on, if one could not.
    pub forfeit: Option<Error>,
    /// Why it was stopped, if it was.
    pub cut_short: Option<CutShort>,
}

impl Played {
    /// The game's entry in JSON output.
    pub fn to_json(&self) -> serde_json::Value {
        let mut game = serde_json::json!({"game": self.game + 1, "score": self.score, "outcome": self.ending, "moves": self.moves});
        if let Some(failure) = &self.forfeit {
            game["forfeit"] = failure.to_string().into();
        }
        if let Some(cause) = self.cut_short {
            game["cut_short"] = serde_json::json!(cause);
        }
        game
    }
}
