//! What every other module needs: errors, text, and looking up names.

pub mod error;
pub mod names;
pub mod text;
