//! What the window can save, and the bytes of each.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::drawing::{self, Frame};
use crate::game_search::GameSearch;
use crate::lecture::Tree;
use crate::output::{Destination, Kind};
use crate::pacman::{Replay, Sketch, State, Weights};
use crate::platform::saving;
use crate::puzzle::{Puzzle, Query};
use crate::search::{Limits, Recording, Window};
use crate::support::error::error;
use crate::unsaved::Unsaved;

#[derive(Clone, Serialize, Deserialize)]
pub enum Export {
    Replay(Arc<Replay>),
    Gif(Arc<Replay>),
    PositionPng(Arc<State>),
    PathPng(Arc<Puzzle>, Query),
    Dot(GameSearch),
    Weights(Weights),
    Level(Arc<Sketch>),
    Tree(Arc<Tree>),
    Unsaved(Unsaved),
    Text(String),
}

impl Export {
    /// Writes the file, all or nothing.
    pub fn save(&self, path: &Path, limits: &Limits) -> Result<()> {
        let save_as = |kind, bytes: Vec<u8>| {
            limits.check(0)?;
            Destination::confirmed(path, kind).save(&bytes)
        };
        match self {
            Self::Replay(replay) => replay.save(path),
            Self::Gif(replay) => save_as(Kind::Gif, drawing::gif(replay, limits)?),
            Self::PositionPng(state) => save_as(Kind::Png, Frame::of_state(state).to_png()?),
            Self::PathPng(puzzle, query) => {
                let Puzzle::Maze(maze) = &**puzzle else {
                    return Err(error!("only a maze can be saved as a picture"));
                };
                let picture = Frame::of_path(maze, query.task, &puzzle.trace(query, limits)?);
                save_as(Kind::Png, picture.to_png()?)
            }
            Self::Dot(search) => {
                let top = search.record(&[], Window::FULL, Recording::<u32>::DRAWABLE, limits)?;
                save_as(Kind::Dot, top.to_dot(|number| search.move_name(number)).into_bytes())
            }
            Self::Weights(weights) => weights.save(path),
            Self::Level(sketch) => sketch.save(path),
            Self::Tree(tree) => saving::save(path, tree.to_text().as_bytes()),
            Self::Unsaved(work) => saving::save(path, &work.to_json()?),
            Self::Text(text) => saving::save(path, text.as_bytes()),
        }
    }
}
