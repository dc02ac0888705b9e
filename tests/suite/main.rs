//! One test binary, since each would link Bevy.

mod agents;
mod arena;
mod champion;
mod command_line;
mod conformance;
mod files;
mod games;
mod limits;
mod output;
mod paths;
mod reading;
mod reasons;
mod recorded;
#[cfg(target_os = "linux")]
mod signals;
mod support;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;
