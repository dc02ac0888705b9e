//! Numbered file names that no other run has, such as `recorded-game-3.json`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::platform::{files, saving};

/// The new files of one run, in the current folder. They share a number.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Series {
    prefix: String,
    /// It is chosen at the first save, so a run that saves nothing leaves nothing.
    number: Arc<Mutex<Option<u64>>>,
}

impl Series {
    pub fn new(prefix: &str) -> Self {
        Self { prefix: prefix.to_owned(), number: Arc::default() }
    }

    /// What every name starts with.
    pub fn prefix(&self) -> &Path {
        Path::new(&self.prefix)
    }

    /// Saves `PREFIX-N` followed by `suffix`, and returns that name. It never replaces a file.
    pub fn save(&self, suffix: &str, bytes: &[u8]) -> Result<PathBuf> {
        let mut number = self.number.lock().unwrap_or_else(PoisonError::into_inner);
        loop {
            let chosen = *number.get_or_insert_with(|| self.first_unused(1));
            let path = PathBuf::from(format!("{}-{chosen}{suffix}", self.prefix));
            if saving::save_new(&path, bytes)? {
                return Ok(path);
            }
            *number = Some(self.first_unused(chosen + 1));
        }
    }

    /// The same, unless a file of the series holds these bytes already.
    pub fn save_once(&self, suffix: &str, bytes: &[u8]) -> Result<PathBuf> {
        let same = self.earlier(suffix).find(|path| holds(path, bytes));
        same.map_or_else(|| self.save(suffix, bytes), Ok)
    }

    /// Saves files in a new folder `PREFIX-N`, unless one of the series holds them already.
    pub fn save_folder_once(&self, contents: &[(&str, String)]) -> Result<PathBuf> {
        let holds_all = |folder: &PathBuf| {
            contents.iter().all(|(name, text)| holds(&folder.join(name), text.as_bytes()))
        };
        if let Some(folder) = self.earlier("").find(holds_all) {
            return Ok(folder);
        }
        let folder = PathBuf::from(format!("{}-{}", self.prefix, self.first_unused(1)));
        std::fs::create_dir(&folder)
            .map_err(|cause| crate::Error::new(cause.to_string()).in_file(&folder))?;
        contents
            .iter()
            .try_for_each(|(name, text)| saving::save(&folder.join(name), text.as_bytes()))?;
        Ok(folder)
    }

    fn earlier(&self, suffix: &str) -> impl Iterator<Item = PathBuf> {
        (1..self.first_unused(1))
            .map(move |number| format!("{}-{number}{suffix}", self.prefix).into())
    }

    fn first_unused(&self, from: u64) -> u64 {
        let number_in = |path: &PathBuf| {
            let stem = files::stem(path);
            stem.strip_prefix(&self.prefix)?.split('-').nth(1)?.parse().ok()
        };
        let used: HashSet<u64> = files::list(Path::new(".")).iter().filter_map(number_in).collect();
        (from..).find(|number| !used.contains(number)).unwrap_or(from)
    }
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    files::read_bytes(path).is_ok_and(|held| held == bytes)
}
