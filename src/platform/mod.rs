//! All that depends on the machine: files, the clock and child processes.

pub mod clock;
pub mod files;
pub mod programs;
pub mod saving;
