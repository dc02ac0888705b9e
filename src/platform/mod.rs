//! All that depends on the machine: files, the clock, child processes and background threads.

pub mod clock;
pub mod files;
#[cfg(feature = "gui")]
pub mod jobs;
pub mod programs;
#[cfg(feature = "gui")]
pub mod recovery;
pub mod saving;
pub mod wake;
#[cfg(feature = "gui")]
pub mod watch;
