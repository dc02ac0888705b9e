//! Saving a file. A browser takes all of it or nothing.

use std::path::Path;

use super::disk;
use crate::Result;
use crate::support::error::error;

pub(crate) fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    disk::write(path, bytes).map_err(|cause| error!("could not be saved: {cause}").in_file(path))
}

/// Only saving can tell.
pub(crate) fn check_writable(_: &Path) -> Result<()> {
    Ok(())
}

/// Every name is free, since the browser renames a download that would replace a file.
pub(crate) fn save_new(path: &Path, bytes: &[u8]) -> Result<bool> {
    save(path, bytes).map(|()| true)
}
