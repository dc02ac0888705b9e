//! The course's `.test` files: game trees and weighted graphs. They are data, and never evaluated.

mod fields;
mod graph;
mod graph_file;
pub(crate) mod graph_layout;
mod position;
mod test_file;
mod tree;
mod tree_check;
mod tree_file;
mod unnamed_tree;

pub use fields::Fields;
pub use graph::{Edge, Graph};
pub use position::Position;
pub(crate) use test_file::{layout_in, read_test};
pub use tree::{Answer, Branch, MAX_LEVELS, Tree, TreeNode};
pub(crate) use unnamed_tree::UnnamedTree;
