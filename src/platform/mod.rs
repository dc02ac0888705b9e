//! All that depends on the machine: files, the clock, child processes and background threads.

pub mod clock;
mod desktop;
pub mod files;
pub mod programs;
#[cfg(feature = "gui")]
pub mod recovery;
pub mod wake;

pub use desktop::saving;
#[cfg(feature = "gui")]
pub use desktop::{jobs, watch};
