//! Saving a file so that a failure or Ctrl-C leaves nothing half written.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};

use crate::Result;
use crate::support::error::error;

/// Held by every save while it has a file half written.
static SAVING: RwLock<()> = RwLock::new(());

/// Ends the process once no file is half written.
pub(crate) fn exit_between_saves(code: i32) -> ! {
    let _no_more_saves = SAVING.write();
    std::process::exit(code)
}

/// Replaces a file in one step, so that a failed write leaves the old one whole.
pub(crate) fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).map_err(|cause| {
        error!("could not be saved ({}); any earlier file is unchanged", cause.kind()).in_file(path)
    })
}

/// Finds out now whether [`save`] could write to `path`.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    let _saving = SAVING.read().unwrap_or_else(PoisonError::into_inner);
    let problem = match Target::of(path).and_then(|target| target.draft().map(drop)) {
        Ok(()) => return Ok(()),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
            "its folder does not exist".to_owned()
        }
        Err(cause) => cause.kind().to_string(),
    };
    Err(error!("cannot be saved: {problem}").in_file(path))
}

/// Where a save goes, with links followed so that it writes through them and not over them.
struct Target {
    path: PathBuf,
    old: Option<fs::Metadata>,
}

impl Target {
    fn of(path: &Path) -> io::Result<Self> {
        // A link to a file that is yet to be made cannot be resolved whole.
        let new = fs::read_link(path)
            .map_or(path.to_owned(), |target| path.with_file_name("").join(target));
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(new))?;
        let old = fs::metadata(&path).ok();
        let ends_as_folder = path.as_os_str().to_string_lossy().ends_with(std::path::is_separator);
        if ends_as_folder || old.as_ref().is_some_and(fs::Metadata::is_dir) {
            Err(io::ErrorKind::IsADirectory.into())
        } else if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            Err(io::ErrorKind::PermissionDenied.into())
        } else {
            Ok(Self { path, old })
        }
    }

    /// A temporary file beside the target. A device or a pipe is written directly, and has none.
    fn draft(&self) -> io::Result<Option<tempfile::NamedTempFile>> {
        if self.old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(None);
        }
        let folder = self.path.parent().ok_or(io::ErrorKind::InvalidInput)?;
        tempfile::Builder::new().make_in(folder, |name| File::create_new(name)).map(Some)
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let saving = SAVING.read().unwrap_or_else(PoisonError::into_inner);
    let target = Target::of(path)?;
    let Some(mut draft) = target.draft()? else {
        // A pipe may block for ever, and must not keep Ctrl-C waiting.
        drop(saving);
        return fs::write(target.path, bytes);
    };
    draft.write_all(bytes)?;
    if let Some(old) = target.old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(target.path)?;
    Ok(())
}

/// Saves a file only if its name is free, and says whether it was. Of several runs, one gets it.
pub(crate) fn save_new(path: &Path, bytes: &[u8]) -> Result<bool> {
    let _saving = SAVING.read().unwrap_or_else(PoisonError::into_inner);
    let write = |mut file: File| {
        let written = file.write_all(bytes).and_then(|()| file.sync_all());
        written.inspect_err(|_| drop(fs::remove_file(path)))
    };
    match File::create_new(path).and_then(write) {
        Ok(()) => Ok(true),
        Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        Err(cause) => Err(error!("could not be saved ({})", cause.kind()).in_file(path)),
    }
}
