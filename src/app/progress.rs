//! A player's best scores and stars, kept beside the settings. A save only ever adds to them.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::messages::{Notice, Tone};
use crate::pacman::{Layout, Setup};
use crate::platform::{disk, files, saving};
use crate::support::error::error;
use crate::{Error, Result};

const FORMAT: &str = "plyground-progress";
const FORMAT_VERSION: u32 = 1;

pub fn plugin(app: &mut App) {
    let trouble = app.world_mut().resource_mut::<Progress>().read_file().err();
    app.world_mut()
        .write_message_batch(trouble.map(|error| Notice::Show(Tone::Warning, error.to_string())));
}

/// What a score was made against. A layout is known by its contents, so its file may be renamed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Challenge {
    /// The CRC-32 of the layout's rows.
    layout: u32,
    ghosts: String,
    ghost_count: usize,
}

impl Challenge {
    pub fn of(setup: &Setup) -> Self {
        let (ghosts, ghost_count) = (setup.ghosts.to_string(), setup.ghosts_in_play());
        Self { layout: checksum(&setup.level.layout), ghosts, ghost_count }
    }
}

fn checksum(layout: &Layout) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(layout.text().as_bytes());
    crc.sum()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Best {
    /// For whoever reads the file.
    pub level: String,
    #[serde(flatten)]
    pub challenge: Challenge,
    pub score: i32,
    /// 0 outside the campaign.
    pub stars: u8,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: String,
    version: u32,
    best: Vec<Best>,
}

#[derive(Resource)]
pub struct Progress {
    path: Option<PathBuf>,
    best: Vec<Best>,
}

impl Progress {
    pub fn in_folder(folder: Option<&Path>) -> Self {
        Self { path: folder.map(|folder| folder.join("progress.json")), best: Vec::new() }
    }

    pub fn best(&self, challenge: &Challenge) -> Option<&Best> {
        self.best.iter().find(|best| best.challenge == *challenge)
    }

    /// Adds a game's result, and saves. After a failure it is still held, for the next save.
    pub fn record(&mut self, result: Best) -> Result<()> {
        self.merge(result);
        // Another window may have saved since this one read the file.
        let read = self.read_file();
        let Some(path) = &self.path else { return Ok(()) };
        if read.is_err() && disk::exists(path) {
            return read;
        }
        // If the folder cannot be made, saving fails and says so.
        let _ = disk::create_folder(&path.with_file_name(""));
        let stored =
            Stored { format: FORMAT.to_owned(), version: FORMAT_VERSION, best: self.best.clone() };
        let text = serde_json::to_string_pretty(&stored).map_err(|cause| error!("{cause}"))?;
        saving::save(path, (text + "\n").as_bytes()).and(read)
    }

    fn merge(&mut self, result: Best) {
        match self.best.iter_mut().find(|best| best.challenge == result.challenge) {
            Some(best) => {
                best.score = best.score.max(result.score);
                best.stars = best.stars.max(result.stars);
            }
            None => self.best.push(result),
        }
    }

    /// Takes in what the file holds. A damaged one is set aside, and any other is left where it is.
    fn read_file(&mut self) -> Result<()> {
        let Some(path) = self.path.clone().filter(|path| disk::exists(path)) else { return Ok(()) };
        let unused = |cause: Error| {
            error!("Your best scores are left as they are, and new ones are not saved.\n{cause}")
        };
        let bytes = files::read_bytes(&path).map_err(unused)?;
        let cause = match files::parse_json::<Stored>(
            &bytes,
            FORMAT,
            FORMAT_VERSION,
            "a list of best scores",
        ) {
            Ok(stored) => {
                stored.best.into_iter().for_each(|best| self.merge(best));
                return Ok(());
            }
            Err(cause) => cause.in_file(&path),
        };
        let header = serde_json::from_slice::<files::Header>(&bytes);
        let is_newer = header.is_ok_and(|header| header.version > FORMAT_VERSION);
        match if is_newer { None } else { files::set_aside(&path) } {
            Some(aside) => Err(error!(
                "Your best scores could not be read, and were set aside as {}.\n{cause}",
                aside.display()
            )),
            None => Err(unused(cause)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pacman::CAMPAIGN;

    const FROZEN: &str = include_str!("../../tests/frozen/progress-1.json");

    fn result(stage: usize, score: i32, stars: u8) -> Best {
        let challenge = Challenge::of(&CAMPAIGN[stage].setup());
        Best { level: CAMPAIGN[stage].name.to_owned(), challenge, score, stars }
    }

    fn read(folder: &Path) -> Vec<Best> {
        let mut progress = Progress::in_folder(Some(folder));
        progress.read_file().unwrap();
        progress.best
    }

    /// It has every stage, so it also fails if a change to one would orphan its scores.
    #[test]
    fn the_frozen_sample_opens_whole() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("progress.json"), FROZEN).unwrap();
        let expected = (0..12).map(|stage| result(stage, 1000 + stage as i32, stage as u8 % 4));
        assert_eq!(read(folder.path()), expected.collect::<Vec<_>>());
    }

    #[test]
    fn two_windows_keep_each_others_best() {
        let folder = tempfile::tempdir().unwrap();
        let [mut one, mut other] = [(); 2].map(|()| Progress::in_folder(Some(folder.path())));
        one.record(result(0, 900, 1)).unwrap();
        other.record(result(1, 50, 0)).unwrap();
        other.record(result(0, 950, 0)).unwrap();
        one.record(result(0, -400, 0)).unwrap();
        assert_eq!(read(folder.path()), [result(0, 950, 1), result(1, 50, 0)]);
    }

    #[test]
    fn a_file_that_cannot_be_read_is_never_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let text_of = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
        let mut progress = Progress::in_folder(Some(folder.path()));
        let newer = FROZEN.replace("\"version\": 1", "\"version\": 2");
        std::fs::write(folder.path().join("progress.json"), &newer).unwrap();
        assert!(progress.record(result(0, 1, 1)).unwrap_err().to_string().contains("version 2"));
        assert_eq!(text_of("progress.json"), newer);

        std::fs::write(folder.path().join("progress.json"), &FROZEN[..99]).unwrap();
        assert!(progress.record(result(1, 2, 1)).unwrap_err().to_string().contains("set aside"));
        assert_eq!(text_of("progress.damaged-1.json"), FROZEN[..99]);
        assert_eq!(read(folder.path()), [result(0, 1, 1), result(1, 2, 1)]);
    }
}
