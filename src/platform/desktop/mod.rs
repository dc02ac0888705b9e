//! What a desktop provides: a file system and threads.

#[cfg(feature = "gui")]
pub mod jobs;
pub mod saving;
#[cfg(feature = "gui")]
pub mod watch;
