//! Files that hold unsaved work. A window locks its own, so that another takes them only once it has gone.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::files;
use crate::Result;
use crate::support::error::error;

/// The place of one piece of unsaved work, which no other window uses.
pub struct Slot {
    path: PathBuf,
    /// The lock is on a file of its own, since a save replaces the work's file.
    _lock: File,
}

impl Slot {
    /// An unused slot, whose name starts with `kind`.
    pub fn create(folder: &Path, kind: &str) -> Result<Self> {
        let name = format!("{kind}-{}-{}.json", std::process::id(), crate::seed::fresh());
        let slot = fs::create_dir_all(folder).and_then(|()| Self::lock(folder.join(name)));
        slot.map_err(|cause| error!("unsaved work cannot be kept here: {cause}").in_file(folder))
    }

    /// The slots of this kind that hold work and whose windows have gone, the newest first.
    pub fn abandoned(folder: &Path, kind: &str) -> impl Iterator<Item = Self> + use<> {
        let mut paths = files::list(folder);
        paths.retain(|path| files::stem(path).starts_with(kind) && files::ending(path) == "json");
        paths.sort_by_cached_key(|path| fs::metadata(path).and_then(|file| file.modified()).ok());
        paths.into_iter().rev().filter_map(|path| Self::lock(path).ok())
    }

    fn lock(path: PathBuf) -> std::io::Result<Self> {
        let lock = File::create(path.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { path, _lock: lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// It has no limit on size, since whatever could be edited must come back.
    pub fn read(&self) -> Result<Vec<u8>> {
        fs::read(&self.path).map_err(|cause| files::unreadable(&self.path, &cause))
    }

    /// Deletes the work.
    pub fn discard(self) {
        // There may be no file yet.
        let _ = fs::remove_file(&self.path);
    }

    /// Keeps a file that cannot be read out of the way of later starts, and returns its new name.
    pub fn set_aside(self) -> PathBuf {
        let aside = self.path.with_extension("damaged");
        fs::rename(&self.path, &aside).map_or(self.path.clone(), |()| aside)
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        // One that stays behind is unlocked, and harmless.
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}
