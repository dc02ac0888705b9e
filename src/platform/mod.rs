//! All that depends on the machine: files, the clock, sound, child processes and background work.
//!
//! `desktop` and `browser` provide the same modules, and a build has one of the two.

#[cfg(target_family = "wasm")]
pub mod browser;
pub mod clock;
#[cfg(not(target_family = "wasm"))]
mod desktop;
pub mod files;
#[cfg(any(feature = "gui", target_family = "wasm"))]
pub mod jobs;
pub mod programs;
#[cfg(feature = "gui")]
pub mod recovery;
pub mod wake;

#[cfg(target_family = "wasm")]
use browser as host;
#[cfg(not(target_family = "wasm"))]
use desktop as host;
#[cfg(all(feature = "gui", not(target_family = "wasm")))]
pub use desktop::watch;
#[cfg(feature = "gui")]
pub use host::speaker;
pub use host::{disk, saving};

pub const IN_BROWSER: bool = cfg!(target_family = "wasm");
