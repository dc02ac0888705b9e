//! Drawing boards as meshes.

pub mod board;
pub mod canvas;
pub mod mesh;
