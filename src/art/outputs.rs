//! The files that a game is saved to when it ends.

use std::path::{Path, PathBuf};

use super::export::{Picture, save_gif};
use crate::pacman::Replay;
use crate::search::Limits;
use crate::{Result, files};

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
        self.replay.is_none() && self.gif.is_none() && self.png.is_none()
    }

    /// Writes the files, and returns their names.
    pub fn save(&self, replay: &Replay, limits: &Limits) -> Result<Vec<PathBuf>> {
        let name = |path: &Path| match (self.numbered, path.extension()) {
            (false, _) => path.to_owned(),
            (true, ending) => {
                let ending =
                    ending.map_or(String::new(), |ending| format!(".{}", ending.display()));
                path.with_file_name(format!("{}-{}{ending}", files::stem(path), replay.game + 1))
            }
        };
        let [record, gif, png] =
            [&self.replay, &self.gif, &self.png].map(|path| path.as_deref().map(name));
        record.iter().try_for_each(|path| replay.save(path))?;
        gif.iter().try_for_each(|path| save_gif(replay, path, limits))?;
        png.iter().try_for_each(|path| Picture::of_state(&replay.end()?).save_png(path))?;
        Ok([record, gif, png].into_iter().flatten().collect())
    }
}
