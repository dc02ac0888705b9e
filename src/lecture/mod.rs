//! The course's `.test` files: game trees and weighted graphs. They are data, and never evaluated.

mod exercise;
mod fields;
mod graph;
mod graph_edit;
mod graph_file;
mod graph_layout;
mod naming;
mod odds;
mod position;
mod test_file;
mod tree;
mod tree_check;
mod tree_edit;
mod tree_file;
mod tree_notation;
mod unnamed_tree;

pub use fields::Fields;
pub(crate) use fields::block_field;
pub(crate) use graph::alphabetical;
pub use graph::{Edge, Graph};
pub use graph_edit::GraphEdit;
pub use position::{Odds, Position};
pub(crate) use test_file::{layout_in, read_test};
pub use tree::{Answer, Branch, MAX_LEVELS, Tree, TreeNode};
pub use tree_edit::TreeEdit;
pub(crate) use unnamed_tree::UnnamedTree;
