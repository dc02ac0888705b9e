//! The course's `.test` files: game trees and weighted graphs. They are data, and never evaluated.

mod fields;
mod graph;
mod position;
mod sprout;
mod tree;
mod tree_file;

#[doc(hidden)]
pub use fields::Fields;
pub use graph::{Edge, Graph};
pub use position::Position;
#[doc(hidden)]
pub use sprout::Sprout;
pub use tree::{Answer, Branch, MAX_LEVELS, Tree, TreeNode};
