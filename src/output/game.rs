//! The files that a game is saved to when it ends.

use std::ops::Range;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Destination, Kind, Series, check_distinct};
use crate::Result;
use crate::drawing;
use crate::drawing::palette::Theme;
use crate::drawing::picture::{Fonts, Picture, Subject};
use crate::pacman::Replay;
use crate::platform::{files, saving};
use crate::search::Limits;
use crate::support::error::error;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outputs {
    /// A replay, a GIF, and pictures of a position, each under a name that the user gave.
    pub named: Vec<Destination>,
    /// After how many moves that position is, unless it is the last.
    pub step: Option<usize>,
    pub theme: Theme,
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

    fn picture(&self, replay: &Replay) -> Result<Picture> {
        let played = replay.rounds().len();
        let step = self.step.unwrap_or(played);
        if step > played {
            return Err(error!("there is no move {step}: the game ends at move {played}"));
        }
        let mut state = replay.setup.start();
        state.play_all(replay.rounds().take(step).flatten().copied())?;
        let name = format!("{}, move {step}", replay.setup.level.name);
        Ok(Picture { theme: self.theme, ..Picture::new(&name, Subject::Pacman(state.into())) })
    }

    /// Writes a game's named files, and returns each one's name or failure.
    pub fn save_named(&self, replay: &Replay, limits: &Limits) -> Vec<Result<PathBuf>> {
        let save = |output: Destination| {
            let in_file = |error: crate::Error| error.in_file(&output.path);
            match output.kind {
                Kind::Png | Kind::Svg => {
                    output.save_picture(&self.picture(replay).map_err(in_file)?, &Fonts::built_in())
                }
                Kind::Gif => output.save(&drawing::gif(replay, limits).map_err(in_file)?),
                _ => output.save(&replay.to_bytes().map_err(in_file)?),
            }?;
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
