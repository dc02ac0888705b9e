//! Users' own programs as agents: JSON lines over a child process's standard input and output.
//!
//! A program runs only when a user names it. Nothing that is read from a file becomes a [`Program`].

#[cfg(not(target_family = "wasm"))]
mod batch;
mod bridge;
mod children;
mod connection;
mod program;
mod runner;

#[cfg(not(target_family = "wasm"))]
pub(crate) use batch::{Batch, Printed};
pub(crate) use bridge::Purpose;
#[cfg(not(target_family = "wasm"))]
pub(crate) use bridge::{python_command, python_version};
pub use children::stop_all;
pub(crate) use connection::Connection;
pub use program::Program;
pub(crate) use program::{Output, SharedProcess};
pub(crate) use runner::Runner;

/// What a browser says in the place of a program.
pub(crate) fn desktop_only() -> crate::Error {
    crate::Error::new("a browser cannot run your own program; that needs Plyground on the desktop")
}
