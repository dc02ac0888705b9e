//! The course's `.test` files: game trees and weighted graphs. They are data, and never evaluated.

mod fields;
mod graph;
mod sprout;
mod tree;

#[doc(hidden)]
pub use fields::Fields;
pub use graph::{Edge, Graph};
#[doc(hidden)]
pub use sprout::Sprout;
pub use tree::{Answer, Branch, MAX_LEVELS, Position, Tree, TreeNode};
