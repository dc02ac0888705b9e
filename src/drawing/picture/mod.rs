//! A tree, a race or a board as a file for a slide or a handout: with a title, a legend and a caption.

mod boards;
mod fonts;
mod page;
mod png;
mod races;
mod svg;
mod trees;

use std::collections::HashSet;
use std::sync::Arc;

pub use fonts::Fonts;
use page::Page;
use serde::{Deserialize, Serialize};
pub use svg::HEADER as SVG_HEADER;

pub use self::png::is_our_png;
use super::palette::Theme;
use crate::Result;
use crate::game_search::RecordedTree;
use crate::pacman::State;
use crate::puzzle::{Lane, Puzzle, Query};
use crate::search::NodeId;
use crate::support::error::error;
use crate::support::text::count;
use crate::tictactoe::Board;

#[derive(Clone, Serialize, Deserialize)]
pub enum Subject {
    /// A tree that is whole is drawn whole. Of a larger one, the `open` nodes show their children.
    Tree {
        tree: Arc<RecordedTree>,
        open: HashSet<NodeId>,
    },
    Race(Race),
    Pacman(Arc<State>),
    TicTacToe(Arc<Board>),
}

/// One search of a maze or a graph, or several side by side.
#[derive(Clone, Serialize, Deserialize)]
pub struct Race {
    pub puzzle: Arc<Puzzle>,
    pub query: Query,
    pub lanes: Arc<[Lane]>,
    pub best_cost: Option<f64>,
}

impl Subject {
    /// How many steps its search has, if it shows one.
    pub fn steps(&self) -> Option<usize> {
        match self {
            Self::Tree { tree, .. } => Some(tree.last_step()),
            Self::Race(race) => race.lanes.iter().map(Lane::steps).max(),
            Self::Pacman(_) | Self::TicTacToe(_) => None,
        }
    }

    pub fn can_be_worksheet(&self) -> bool {
        match self {
            Self::Tree { tree, .. } => tree.is_whole,
            _ => self.steps().is_some(),
        }
    }
}

/// How much of a search a picture gives away.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// Nothing: it sets the search as an exercise.
    Worksheet,
    Step(usize),
    /// The finished search.
    Key,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Picture {
    pub name: String,
    pub subject: Subject,
    pub stage: Stage,
    pub theme: Theme,
}

impl Picture {
    pub fn new(name: &str, subject: Subject) -> Self {
        Self { name: name.to_owned(), subject, stage: Stage::Key, theme: Theme::Dark }
    }

    pub fn to_svg(&self) -> Result<Vec<u8>> {
        Ok(svg::write(&self.page()?, self.theme)?.into_bytes())
    }

    pub fn to_png(&self, fonts: &Fonts) -> Result<Vec<u8>> {
        png::write(&self.page()?, self.theme, fonts)
    }

    fn page(&self) -> Result<Page> {
        let steps = self.subject.steps().unwrap_or(0);
        let (stage, title) = match self.stage {
            Stage::Step(step) if step > steps => {
                return Err(error!("there is no step {step}: the search ends at step {steps}"));
            }
            Stage::Step(step) if step < steps => {
                let [step, steps] = [step, steps].map(|number| count(number as u64));
                (self.stage, format!("{}, step {step} of {steps}", self.name))
            }
            Stage::Worksheet => (Stage::Worksheet, self.name.clone()),
            Stage::Step(_) | Stage::Key => (Stage::Key, self.name.clone()),
        };
        match &self.subject {
            Subject::Tree { tree, open } => trees::page(&title, tree, open, stage),
            Subject::Race(race) => races::page(&title, race, stage),
            Subject::Pacman(state) => Ok(boards::pacman(&title, state)),
            Subject::TicTacToe(board) => Ok(boards::tictactoe(&title, board)),
        }
    }
}
