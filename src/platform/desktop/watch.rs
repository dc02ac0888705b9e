//! Noticing that a file has changed on disk.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use notify_debouncer_mini::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{Debouncer, new_debouncer};

use crate::Result;
use crate::platform::files::Stamp;
use crate::platform::wake;
use crate::support::error::error;

/// How long a file that is being written is left alone.
const QUIET_TIME: Duration = Duration::from_millis(200);

/// Watches one file until it is dropped.
pub struct Watch {
    has_changed: Arc<AtomicBool>,
    _watcher: Debouncer<RecommendedWatcher>,
}

impl Watch {
    pub fn new(path: &Path) -> Result<Self> {
        let failed = |cause: &dyn std::fmt::Display| {
            error!("will not be reloaded when it changes: {cause}").in_file(path)
        };
        let file = path.canonicalize().map_err(|cause| failed(&cause))?;
        let folder = file.with_file_name("");
        let has_changed = Arc::new(AtomicBool::new(false));
        let flag = has_changed.clone();
        let mut known = Stamp::of(&file);
        // Events come for the file's neighbours too, and for merely reading it.
        let on_event = move |_| {
            let now = Stamp::of(&file);
            if now.is_some() && now != known {
                known = now;
                flag.store(true, Relaxed);
                wake::now();
            }
        };
        let mut watcher = new_debouncer(QUIET_TIME, on_event).map_err(|cause| failed(&cause))?;
        // The folder is watched, since many editors save by replacing the file.
        let watching = watcher.watcher().watch(&folder, RecursiveMode::NonRecursive);
        watching.map_err(|cause| failed(&cause))?;
        Ok(Self { has_changed, _watcher: watcher })
    }

    /// Whether the file has changed since this was last asked.
    pub fn has_changed(&self) -> bool {
        self.has_changed.swap(false, Relaxed)
    }
}
