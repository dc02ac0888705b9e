//! Links: what is on the screen, packed into the fragment of a web address.
//!
//! A link may come from anyone. It holds all that it shows, and has no way to name a file or a program.

mod fragment;
mod stored;

use std::sync::Arc;

use stored::StoredLink;

use crate::Result;
use crate::arena::Plan;
use crate::lecture::Tree;
use crate::pacman::{Replay, Sketch};
use crate::puzzle::{Puzzle, Query};
use crate::search::Strategy;
use crate::support::error::error;
use crate::tictactoe::{Board, Solver, Square};

/// The address of a link that belongs to no site. It opens only in Plyground itself.
pub const NO_SITE: &str = "plyground:";

/// The most searches in one race.
pub const MOST_LANES: usize = 4;

#[derive(Clone, Debug)]
pub struct Link {
    pub subject: Subject,
    /// The step at which the search stands, if one is shown.
    pub step: Option<usize>,
    /// The id of the lesson that is under way.
    pub lesson: Option<String>,
}

/// One for each scene.
#[derive(Clone, Debug)]
pub enum Subject {
    Pacman(Box<PacmanGame>),
    TicTacToe(Box<TicTacToeGame>),
    Tree {
        name: String,
        tree: Arc<Tree>,
        practice: bool,
    },
    Paths(LinkedRace),
    /// Two people of the sample.
    Degrees([String; 2]),
    Level {
        name: String,
        sketch: Arc<Sketch>,
    },
    Arena(Plan),
}

#[derive(Clone, Debug)]
pub struct PacmanGame {
    pub replay: Replay,
    /// How many rounds lead to the position that is shown.
    pub at: usize,
    pub shows_tree: bool,
    pub hints: bool,
}

#[derive(Clone, Debug)]
pub struct TicTacToeGame {
    pub start: Board,
    pub moves: Vec<Square>,
    /// How many of those lead to the position that is shown.
    pub at: usize,
    /// For X and for O.
    pub is_person: [bool; 2],
    pub solver: Solver,
    pub shows_tree: bool,
    pub shows_values: bool,
}

#[derive(Clone, Debug)]
pub struct LinkedRace {
    pub name: String,
    pub puzzle: Arc<Puzzle>,
    pub query: Query,
    pub strategies: Vec<Strategy>,
    /// Whether the user is asked which state is expanded next.
    pub practice: bool,
}

impl PacmanGame {
    /// A game at its first position.
    pub fn new(replay: Replay) -> Self {
        Self { replay, at: 0, shows_tree: false, hints: false }
    }
}

impl TicTacToeGame {
    /// A position in which a person is to move against the AI.
    pub fn new(start: Board, solver: Solver) -> Self {
        let mut is_person = [false; 2];
        is_person[start.player() as usize] = true;
        Self {
            start,
            moves: Vec::new(),
            at: 0,
            is_person,
            solver,
            shows_tree: false,
            shows_values: false,
        }
    }
}

impl Link {
    pub fn new(subject: Subject) -> Self {
        Self { subject, step: None, lesson: None }
    }

    /// Whether a text is meant as a link, be it whole or not.
    pub fn is_meant(text: &str) -> bool {
        let text = text.trim_start().to_lowercase();
        let schemes = ["http://", "https://", NO_SITE];
        schemes.iter().any(|scheme| text.starts_with(scheme)) || fragment::is_in(&text)
    }

    /// The whole link, for the site at `base`.
    pub fn to_address(&self, base: &str) -> Result<String> {
        Ok(address(base, &self.to_fragment()?))
    }

    /// The part after the `#`, which is the same on every site.
    pub fn to_fragment(&self) -> Result<String> {
        let json = serde_json::to_vec(&StoredLink::of(self)?).map_err(|cause| error!("{cause}"))?;
        fragment::pack(&json)
    }

    /// Reads the fragment of an address. The rest of it is never visited.
    pub fn parse(address: &str) -> Result<Self> {
        let json = fragment::unpack(address)?;
        let stored = serde_json::from_slice::<StoredLink>(&json).map_err(|cause| error!("{cause}"));
        stored
            .and_then(StoredLink::read)
            .map_err(|cause| error!("this link cannot be opened: {cause}"))
    }
}

/// A link's fragment on the site at `base`. A fragment that `base` has is replaced.
pub fn address(base: &str, fragment: &str) -> String {
    let base = base.split('#').next().unwrap_or_default().trim();
    format!("{}#{fragment}", if base.is_empty() { NO_SITE } else { base })
}

#[cfg(test)]
pub mod tests;
