//! A recorded game tree as it stood at one step.
//!
//! Between a node and its children lie three bands, so that no label covers another: the node's
//! remarks, the scissors, and the names of the moves.

mod edge;
pub mod layout;
mod node;

use emath::{Pos2, Rect};
use layout::Place;
pub use node::{Look, draw_shape};

use super::diagram::Diagram;
use super::legend::{Legend, Swatch};
use super::viewport::Viewport;
use crate::game_search::{GameSearch, RecordedTree};
use crate::search::{NodeId, Role};

/// Of a larger tree, only an even sample of about this many nodes is drawn.
const MOST_NODES: usize = 1500;
/// And of the edges that only pass through the view, about this many.
const MOST_PASSING_EDGES: usize = 300;

/// How much of a search is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// What it has found by the current step.
    Steps,
    /// All that it found, with the alpha and beta that each node was handed.
    Key,
    /// Only the tree and its leaves, with blanks for the same answers.
    Worksheet,
    /// The same with room for them, where a scene lays its own fields.
    Practice,
    /// Only the tree and its leaves.
    Bare,
}

impl Detail {
    fn shows_search(self) -> bool {
        matches!(self, Self::Steps | Self::Key)
    }

    /// How far below a node's centre its remarks end.
    fn remarks_end(self, tree: &RecordedTree) -> f32 {
        let lines = match self {
            Self::Bare => 0.0,
            Self::Key | Self::Worksheet | Self::Practice if tree.prunes() => 2.0,
            _ => 1.0,
        };
        node::remarks_start(tree) + lines * node::LINE
    }

    /// How far apart levels must lie for all three bands.
    pub fn drop(self, tree: &RecordedTree) -> f32 {
        let scissors = if tree.prunes() && self != Self::Bare { 0.4 } else { 0.1 };
        self.remarks_end(tree) + scissors + edge::labels_end(tree)
    }
}

/// A node as it stands on the screen, for a scene that lays its own controls over the tree.
pub struct ShownNode {
    pub id: NodeId,
    pub at: Pos2,
    /// Where the edge above it would be cut.
    pub cut_at: Pos2,
    /// Its width, in points.
    pub size: f32,
}

pub struct TreeDrawing<'a> {
    pub tree: &'a RecordedTree,
    pub step: usize,
    pub detail: Detail,
    pub viewport: Viewport,
}

impl TreeDrawing<'_> {
    /// Returns the nodes that are in view, depth first.
    pub fn draw(&self, diagram: &mut Diagram, places: &[Place]) -> Vec<ShownNode> {
        let ends =
            |place: &Place| [places[place.parent].at, place.at].map(|at| self.viewport.place(at));
        let sample = self.sample(places);
        let edges =
            || sample.iter().filter(|place| place.node != 0 && self.is_in_view(ends(place)));
        edges().for_each(|place| self.draw_edge(diagram, place, ends(place)));
        edges().for_each(|place| self.label_edge(diagram, place, ends(place)));
        let mut shown = Vec::new();
        for place in sample {
            let [parent, at] = ends(place);
            if self.is_in_view([at; 2]) {
                self.draw_node(diagram, place, at);
                let cut_at = self.cut_at([parent, at]);
                shown.push(ShownNode { id: place.node, at, cut_at, size: self.viewport.scale });
            }
        }
        shown
    }

    fn is_in_view(&self, ends: [Pos2; 2]) -> bool {
        Rect::from_two_pos(ends[0], ends[1])
            .intersects(self.viewport.rect.expand(self.viewport.scale))
    }

    fn label_size(&self) -> f32 {
        (0.24 * self.viewport.scale).clamp(9.0, 28.0)
    }

    /// All places or, of too many, a sample of those in view.
    fn sample<'a>(&self, places: &'a [Place]) -> Vec<&'a Place> {
        if places.len() <= MOST_NODES {
            return places.iter().collect();
        }
        let (mut kept, mut inside, mut passing) = (Vec::new(), Vec::new(), Vec::new());
        for place in places {
            let ends = [places[place.parent].at, place.at].map(|at| self.viewport.place(at));
            if place.node == 0 || (place.decides && place.parent == 0) {
                kept.push(place);
            } else if self.is_in_view([ends[1]; 2]) {
                inside.push(place);
            } else if self.is_in_view(ends) {
                passing.push(place);
            }
        }
        let mut sample = Vec::new();
        for (places, most) in [(passing, MOST_PASSING_EDGES), (inside, MOST_NODES)] {
            sample.extend(places.iter().step_by(1 + places.len() / most));
        }
        sample.extend(kept);
        sample
    }
}

fn has_boards(tree: &RecordedTree) -> bool {
    matches!(tree.search, GameSearch::TicTacToe { .. })
}

/// The distance between columns at which every label of these places has room.
pub fn spread(tree: &RecordedTree, places: &[Place]) -> f32 {
    let labels = places.iter().flat_map(|place| {
        let name = tree.state(place.node).map(|state| state.name.clone());
        [edge::label(tree, place.node), name.unwrap_or_default()]
    });
    // Edges draw together on their way up, where their labels stand.
    let widths = labels.map(|label| 1.5 * super::diagram::text_width(&label, 0.24) + 0.3);
    widths.fold(1.2, f32::max).min(4.0)
}

/// It lists the kinds of node that the tree has.
pub fn legend(tree: &RecordedTree, detail: Detail) -> Legend {
    let has = |role| (0..tree.spans.len()).any(|id| tree.role(id) == Some(role));
    let roles = match has_boards(tree) {
        true => vec![(Role::Max, "X to move (max)"), (Role::Min, "O to move (min)")],
        false => vec![
            (Role::Max, "max"),
            (Role::Min, "min"),
            (Role::Chance, "chance"),
            (Role::Leaf, "leaf"),
        ],
    };
    let nodes = roles.into_iter().filter(|&(role, _)| has(role));
    let mut entries: Vec<_> = nodes.map(|(role, name)| (Swatch::Node(role), name)).collect();
    if detail.shows_search() {
        entries.extend(tree.prunes().then_some((Swatch::Scissors, "cut")));
        entries
            .extend((tree.role(0) != Some(Role::Chance)).then_some((Swatch::Path, "chosen move")));
    }
    Legend(entries)
}
