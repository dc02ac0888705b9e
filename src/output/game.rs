//! The files that a game is saved to when it ends.

use std::ops::Range;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Destination, Kind, Series, check_distinct};
use crate::Result;
use crate::drawing::{self, Frame};
use crate::pacman::Replay;
use crate::platform::{files, saving};
use crate::search::Limits;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outputs {
    /// A replay, a GIF, and a PNG of the last position, each under a name that the user gave.
    pub named: Vec<Destination>,
    /// Replays under names of their own.
    pub series: Option<Series>,
    /// Whether each file's name gets its game's number, because there are several games.
    pub numbered: bool,
}

impl Outputs {
    pub fn is_empty(&self) -> bool {
        self.named.is_empty() && self.series.is_none()
    }

    fn suffix(&self, game: u64) -> String {
        if self.numbered { format!("-{}", game + 1) } else { String::new() }
    }

    /// The named files of one game.
    fn destinations(&self, game: u64) -> impl Iterator<Item = Destination> {
        self.named.iter().map(move |output| {
            if !self.numbered {
                return output.clone();
            }
            let ending = output.path.extension().map(|ending| format!(".{}", ending.display()));
            let name = files::stem(&output.path) + &self.suffix(game) + &ending.unwrap_or_default();
            Destination { path: output.path.with_file_name(name), ..output.clone() }
        })
    }

    /// Finds out, before any is played, whether all these games could be saved.
    pub fn check(&self, games: Range<u64>) -> Result<()> {
        check_distinct(&self.named)?;
        self.series.iter().try_for_each(|series| {
            saving::check_writable(&series.prefix().with_extension("json"))
        })?;
        self.destinations(games.start).try_for_each(|output| output.check())?;
        let later = games.skip(1).flat_map(|game| self.destinations(game));
        later.filter(|output| output.path.exists()).try_for_each(|output| output.check())
    }

    /// Writes a game's named files, and returns each one's name or failure.
    pub fn save_named(&self, replay: &Replay, limits: &Limits) -> Vec<Result<PathBuf>> {
        let save = |output: Destination| {
            let bytes = match output.kind {
                Kind::Gif => drawing::gif(replay, limits),
                Kind::Png => Frame::of_state(&replay.end()?).to_png(),
                _ => replay.to_bytes(),
            };
            output.save(&bytes.map_err(|error| error.in_file(&output.path))?)?;
            Ok(output.path)
        };
        self.destinations(replay.game).map(save).collect()
    }

    /// Adds a game to the series, if there is one. The run's first game should come first, since
    /// it claims the run's number.
    pub fn save_in_series(&self, replay: &Replay) -> Option<Result<PathBuf>> {
        let suffix = self.suffix(replay.game) + ".json";
        self.series.as_ref().map(|series| series.save(&suffix, &replay.to_bytes()?))
    }
}
