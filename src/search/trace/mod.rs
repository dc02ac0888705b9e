//! Observers of a game search, which explain it and record it.

pub mod forecast;
pub mod narration;
pub mod observer;
pub mod recording;
