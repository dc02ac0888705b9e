//! Observers of a game search, which explain it and record it.

pub mod narration;
pub mod observer;
pub mod outlook;
pub mod recording;
