//! Files that hold unsaved work. A window locks its own, so that another takes them only once it has gone.

use std::path::{Path, PathBuf};

use web_time::{SystemTime, UNIX_EPOCH};

use super::disk::{self, Lock};
use super::files::{self, Stamp};
use crate::Result;
use crate::support::error::error;

/// The place of one piece of unsaved work, which no other window uses.
pub struct Slot {
    path: PathBuf,
    _lock: Lock,
}

impl Slot {
    /// An unused slot, whose name starts with `kind`.
    pub fn create(folder: &Path, kind: &str) -> Result<Self> {
        // A browser's storage keeps no times, so there the names give the order.
        let time = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
        let name = format!("{kind}-{time}-{}.json", crate::seed::fresh());
        let slot = disk::create_folder(folder).and_then(|()| Self::lock(folder.join(name)));
        slot.map_err(|cause| error!("unsaved work cannot be kept here: {cause}").in_file(folder))
    }

    /// The slots of this kind that hold work and whose windows have gone, the newest first.
    pub fn abandoned(folder: &Path, kind: &str) -> impl Iterator<Item = Self> + use<> {
        let mut paths = files::list(folder);
        paths.retain(|path| files::stem(path).starts_with(kind) && files::ending(path) == "json");
        paths.sort_by_cached_key(|path| Stamp::of(path));
        paths.into_iter().rev().filter_map(|path| Self::lock(path).ok())
    }

    fn lock(path: PathBuf) -> std::io::Result<Self> {
        Ok(Self { _lock: Lock::new(&path)?, path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// It has no limit on size, since whatever could be edited must come back.
    pub fn read(&self) -> Result<Vec<u8>> {
        files::read_all(&self.path)
    }

    /// Deletes the work.
    pub fn discard(self) {
        // There may be no file yet.
        let _ = disk::remove(&self.path);
    }

    /// Keeps a file that cannot be read out of the way of later starts, and returns its new name.
    pub fn set_aside(self) -> PathBuf {
        let aside = self.path.with_extension("damaged");
        disk::rename(&self.path, &aside).map_or(self.path, |()| aside)
    }
}
