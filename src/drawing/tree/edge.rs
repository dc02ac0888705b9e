//! The edges of a game tree, with their moves, probabilities and scissors.

use emath::Pos2;

use super::layout::{LABELS_FROM, Place};
use super::{TreeDrawing, has_boards};
use crate::drawing::diagram::{Diagram, Text, pen};
use crate::drawing::palette;
use crate::game_search::RecordedTree;
use crate::search::NodeId;
use crate::support::text::odds;

/// How far above a node's centre the label of its edge stands.
const LABEL_HEIGHT: f32 = 0.78;

/// How far above a node's centre that label ends. A board shows its own last move.
pub(super) fn labels_end(tree: &RecordedTree) -> f32 {
    if has_boards(tree) { 0.5 } else { LABEL_HEIGHT + 0.18 }
}

/// The move, unless it only repeats the node's name, and its probability.
pub(super) fn label(tree: &RecordedTree, id: NodeId) -> String {
    let repeats_name = |action: &String| {
        let name = tree.state(id).map(|state| state.name.as_str());
        name == Some(action) || (name.is_some() && name == action.strip_prefix("to"))
    };
    let action = tree.move_to(id).filter(|action| !has_boards(tree) && !repeats_name(action));
    let probability =
        Some(tree.recording.nodes[id].arrival.probability).filter(|&share| share < 1.0);
    action.into_iter().chain(probability.map(odds)).collect::<Vec<_>>().join(" ")
}

impl TreeDrawing<'_> {
    fn parent_is_done(&self, id: NodeId) -> bool {
        let parent = self.tree.recording.nodes[id].parent;
        self.detail.shows_search()
            && parent.is_some_and(|parent| self.tree.is_done_by(parent, self.step))
    }

    fn shows_cut(&self, id: NodeId) -> bool {
        self.tree.is_cut(id) && self.parent_is_done(id)
    }

    /// In the middle of the band that the remarks and the labels leave free.
    pub(super) fn cut_at(&self, [parent, child]: [Pos2; 2]) -> Pos2 {
        let drop = ((child.y - parent.y) / self.viewport.scale).max(1.0);
        let (top, bottom) = (self.detail.remarks_end(self.tree), drop - labels_end(self.tree));
        // Where the edges have spread the most, their scissors lie furthest apart.
        let height = ((top + bottom) / 2.0).max(bottom - 0.3);
        parent.lerp(child, if bottom - top < 0.3 { 0.62 } else { height / drop })
    }

    pub(super) fn draw_edge(&self, diagram: &mut Diagram, place: &Place, ends: [Pos2; 2]) {
        let id = place.node;
        let weight = (self.viewport.scale / 50.0).clamp(1.0, 2.0);
        if self.shows_cut(id) {
            return diagram.dashed_line(ends, pen(1.2 * weight, palette::BAD));
        }
        let is_lit = !self.detail.shows_search() || self.tree.is_reached_by(id, self.step);
        let (width, colour) = match is_lit && place.decides && self.parent_is_done(id) {
            true if place.parent == 0 => (3.0, palette::PACMAN),
            true => (2.2, palette::TEXT),
            false if is_lit => (1.2, palette::MUTED),
            false => (1.0, palette::FAINT),
        };
        diagram.line(ends, pen(width * weight, colour));
    }

    pub(super) fn label_edge(&self, diagram: &mut Diagram, place: &Place, ends: [Pos2; 2]) {
        let scale = self.viewport.scale;
        if self.shows_cut(place.node) && scale >= 12.0 {
            diagram.scissors(self.cut_at(ends), 0.34 * scale, palette::BAD);
        }
        let drop = (ends[1].y - ends[0].y) / scale;
        if scale < LABELS_FROM || drop + 0.01 < self.detail.drop(self.tree) {
            return;
        }
        let share = 1.0 - LABEL_HEIGHT / drop;
        let text = label(self.tree, place.node);
        let text = Text::new(
            ends[0].lerp(ends[1], share),
            text,
            (0.85 * self.label_size()).max(9.0),
            palette::MUTED,
        );
        let room = share * place.gap.min(8.0) * scale - 0.4 * self.label_size();
        diagram.write(text.on_plate().within(room));
    }
}
