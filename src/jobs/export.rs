//! What the window can save, and the bytes of each.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::drawing::picture::{Fonts, Picture};
use crate::game_search::GameSearch;
use crate::lecture::Tree;
use crate::output::{Destination, Kind};
use crate::pacman::{Replay, Sketch, Weights};
use crate::platform::{files, saving};
use crate::puzzle::Puzzle;
use crate::search::{Limits, Recording, Strategy, Window};
use crate::support::error::error;
use crate::unsaved::Unsaved;
use crate::{Result, drawing};

#[derive(Clone, Serialize, Deserialize)]
pub enum Export {
    Replay(Arc<Replay>),
    Gif(Arc<Replay>),
    /// As SVG or as PNG, unless the file's ending names the other.
    Picture(Arc<Picture>, Kind, Fonts),
    /// A maze, or a graph with the search that its file asks for.
    Puzzle(Arc<Puzzle>, Strategy),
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
            Self::Picture(picture, usual, fonts) => {
                let kind = match files::ending(path).as_str() {
                    "svg" => Kind::Svg,
                    "png" => Kind::Png,
                    _ => *usual,
                };
                Destination::confirmed(path, kind).save_picture(picture, fonts)
            }
            Self::Puzzle(puzzle, strategy) => {
                save_readable(path, &text_of(puzzle, *strategy, path))
            }
            Self::Dot(search) => {
                let top = search.record(&[], Window::FULL, Recording::<u32>::DRAWABLE, limits)?;
                save_as(Kind::Dot, top.to_dot(|number| search.move_name(number)).into_bytes())
            }
            Self::Weights(weights) => weights.save(path),
            Self::Level(sketch) => sketch.save(path),
            Self::Tree(tree) => save_readable(path, &tree.to_text()),
            Self::Unsaved(work) => saving::save(path, &work.to_json()?),
            Self::Text(text) => saving::save(path, text.as_bytes()),
        }
    }
}

/// A maze is CS50's kind of text where that holds all of it, and its name asks for that.
fn text_of(puzzle: &Puzzle, strategy: Strategy, path: &Path) -> String {
    match puzzle {
        Puzzle::Graph(graph) => graph.to_text(strategy),
        Puzzle::Maze(maze) => {
            let plain = maze.to_cs50_text().filter(|_| files::ending(path) == "txt");
            plain.unwrap_or_else(|| maze.to_terrain_text())
        }
    }
}

/// Under some endings the text would be taken for another kind of file, and never open again.
fn save_readable(path: &Path, text: &str) -> Result<()> {
    let ending = files::ending(path);
    if ["csv", "json", "lay", "py", "scen", "toml"].contains(&ending.as_str()) {
        let advice = path.with_extension("test");
        return Err(error!(
            "could not be opened again as a .{ending} file; name it {}",
            advice.display()
        )
        .in_file(path));
    }
    saving::save(path, text.as_bytes())
}
