//! The files that a game is saved to when it ends.

use std::path::{Path, PathBuf};

use super::{Picture, save_gif};
use crate::pacman::Replay;
use crate::search::Limits;
use crate::{Result, files};

/// Writes a game to a file of one kind.
pub type Write = fn(&Replay, &Path, &Limits) -> Result<()>;

#[derive(Clone, Debug, Default)]
pub struct Outputs {
    pub replay: Option<PathBuf>,
    pub gif: Option<PathBuf>,
    /// For the last position.
    pub png: Option<PathBuf>,
    /// Whether each file's name gets its game's number, because there are several games.
    pub numbered: bool,
}

impl Outputs {
    pub fn is_empty(&self) -> bool {
        self.files(0).is_empty()
    }

    /// The files for one game of a run.
    pub fn files(&self, game: u64) -> Vec<(PathBuf, Write)> {
        let name = |path: &Path| {
            let ending =
                path.extension().map_or(String::new(), |ending| format!(".{}", ending.display()));
            if self.numbered {
                path.with_file_name(format!("{}-{}{ending}", files::stem(path), game + 1))
            } else {
                path.to_owned()
            }
        };
        let kinds: [(_, Write); 3] = [
            (&self.replay, |replay, path, _| replay.save(path)),
            (&self.gif, save_gif),
            (&self.png, |replay, path, _| Picture::of_state(&replay.end()?).save_png(path)),
        ];
        kinds.into_iter().filter_map(|(path, write)| Some((name(path.as_ref()?), write))).collect()
    }

    /// Writes the files, and returns their names.
    pub fn save(&self, replay: &Replay, limits: &Limits) -> Result<Vec<PathBuf>> {
        self.files(replay.game)
            .into_iter()
            .map(|(path, write)| write(replay, &path, limits).map(|()| path))
            .collect()
    }
}
