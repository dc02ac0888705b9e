//! The nodes of a game tree, with their names, values and remarks.

use emath::{Align, Pos2, Rect, Vec2, vec2};

use super::layout::{LABELS_FROM, Place};
use super::{Detail, TreeDrawing, has_boards};
use crate::drawing::diagram::{Diagram, NO_PEN, Pen, Text, pen};
use crate::drawing::{Colour, faded, palette, tictactoe};
use crate::game_search::{GameSearch, RecordedTree};
use crate::search::{NodeId, Role, Window};
use crate::support::text::{count, precise};
use crate::tictactoe::Board;

/// Below this many points a node, there is no room for values.
const VALUES_FROM: f32 = 18.0;
/// The height of a line of remarks.
pub(super) const LINE: f32 = 0.32;

/// How far below a node's centre its remarks begin. A board has its value below it.
pub(super) fn remarks_start(tree: &RecordedTree) -> f32 {
    if has_boards(tree) { 0.78 } else { 0.58 }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    /// The search has not come to it.
    Dim,
    Lit,
    Current,
}

fn colour_of(role: Role) -> Colour {
    [palette::PACMAN, palette::BAD, palette::CYAN, palette::VIOLET][role as usize]
}

impl Look {
    /// The fill and the outline.
    fn of(self, role: Role, size: f32) -> (Colour, Pen) {
        let width = (size / 36.0).clamp(1.3, 3.0);
        match self {
            Self::Dim => (palette::GROUND, pen(width, palette::FAINT)),
            Self::Lit => (palette::PANEL, pen(width, colour_of(role))),
            Self::Current => (palette::SELECTED, pen(1.8 * width, palette::WHITE)),
        }
    }
}

pub fn draw_shape(diagram: &mut Diagram, role: Role, at: Pos2, size: f32, look: Look) {
    let (fill, pen) = look.of(role, size);
    let triangle = |up: f32| {
        [vec2(0.0, -0.56 * up), vec2(0.5, 0.27 * up), vec2(-0.5, 0.27 * up)]
            .map(|corner| at + corner * size)
    };
    match role {
        Role::Max => diagram.polygon(triangle(1.0), fill, pen),
        Role::Min => diagram.polygon(triangle(-1.0), fill, pen),
        Role::Chance => diagram.circle(at, 0.38 * size, fill, pen),
        Role::Leaf => {
            diagram.rectangle(
                Rect::from_center_size(at, vec2(0.84, 0.56) * size),
                0.1 * size,
                fill,
                pen,
            );
        }
    }
}

impl TreeDrawing<'_> {
    fn look(&self, id: NodeId) -> Look {
        if !self.detail.shows_search() {
            Look::Lit
        } else if self.tree.steps[self.step].node == id && self.step < self.tree.last_step() {
            Look::Current
        } else if self.tree.is_reached_by(id, self.step) {
            Look::Lit
        } else {
            Look::Dim
        }
    }

    pub(super) fn draw_node(&self, diagram: &mut Diagram, place: &Place, at: Pos2) {
        let (id, scale) = (place.node, self.viewport.scale);
        let Some(role) = self.tree.role(id) else {
            return diagram.circle(at, 0.08 * scale, palette::FAINT, NO_PEN);
        };
        let look = self.look(id);
        if scale < VALUES_FROM {
            return draw_shape(diagram, role, at, scale, look);
        }
        let colour = if look == Look::Dim { palette::MUTED } else { palette::WHITE };
        let value = self.value(id, role);
        if let GameSearch::TicTacToe { board, .. } = &self.tree.search {
            self.draw_board(diagram, board, id, role, at);
            let value = Text::new(at + vec2(0.08, 0.62) * scale, value, 0.26 * scale, colour);
            let sign_at = vec2(-value.rough_rect().width() / 2.0 - 0.08 * scale, 0.0);
            diagram.write(value.clone().on_plate());
            if role != Role::Leaf {
                draw_shape(diagram, role, value.at + sign_at, 0.22 * scale, look);
            }
        } else {
            draw_shape(diagram, role, at, scale, look);
            let fitted = |value: &str| {
                let size = scale * (1.35 / value.chars().count().max(4) as f32).min(0.3);
                Text::new(at, value, size, colour).within(0.95 * place.gap.min(8.0) * scale)
            };
            // Seen from afar, a long value must not run into its neighbour's.
            let whole = value.split_once('.').map(|(whole, _)| format!("{whole}…"));
            diagram.write(fitted(&value).or_else(|| fitted(&whole?)));
        }
        if scale >= LABELS_FROM {
            self.write_name(diagram, place, role, at);
        }
        let room = place.gap.min(8.0) * scale - 0.3 * self.label_size();
        let above = if role == Role::Max && !has_boards(self.tree) { 0.24 } else { 0.0 };
        for (line, (text, colour)) in self.remarks(place, role).into_iter().enumerate() {
            let below = remarks_start(self.tree) + (line as f32 + 0.5) * LINE - above;
            let remark = Text::new(at + vec2(0.0, below * scale), text, self.label_size(), colour);
            diagram.write(remark.on_plate().within(room));
        }
    }

    fn draw_board(&self, diagram: &mut Diagram, root: &Board, id: NodeId, role: Role, at: Pos2) {
        let path = self.tree.recording.path(id);
        let last = path.last().map(|&number| crate::game_search::Numbered::from_number(number));
        let look = self.look(id);
        let (fill, pen) = look.of(role, self.viewport.scale);
        let outline = if look == Look::Lit { faded(palette::MUTED, 0.8) } else { pen.colour };
        let rect = Rect::from_center_size(at, Vec2::splat(0.88 * self.viewport.scale));
        diagram.rectangle(
            rect,
            0.06 * rect.width(),
            fill,
            Pen { width: 0.7 * pen.width, colour: outline },
        );
        let board = GameSearch::after(root.clone(), &path);
        tictactoe::draw_small(diagram, &board, last, rect.shrink(0.04 * rect.width()));
    }

    fn value(&self, id: NodeId, role: Role) -> String {
        let node = &self.tree.recording.nodes[id];
        if role == Role::Leaf {
            precise(self.tree.value(id).unwrap_or_default())
        } else if !self.detail.shows_search() {
            String::new()
        } else if let Some(step) = self.tree.in_progress(id, self.step) {
            precise(step.value)
        } else {
            let value = node.value.filter(|_| self.tree.is_done_by(id, self.step));
            value.map_or(String::new(), |value| node.bound.mark(precise(value)).replace(' ', ""))
        }
    }

    /// Below a leaf, and else to the left, where no edge runs.
    fn write_name(&self, diagram: &mut Diagram, place: &Place, role: Role, at: Pos2) {
        let Some(state) = self.tree.state(place.node) else { return };
        let scale = self.viewport.scale;
        let (offset, align, room) = match role {
            Role::Leaf => (vec2(0.0, 0.47), Align::Center, place.gap - 0.1),
            Role::Max => (vec2(-0.36, -0.14), Align::Max, place.gap - 0.7),
            Role::Min => (vec2(-0.36, 0.14), Align::Max, place.gap - 0.7),
            Role::Chance => (vec2(-0.46, 0.0), Align::Max, place.gap - 0.85),
        };
        let name = Text::new(at + offset * scale, &state.name, self.label_size(), palette::TEXT);
        let to_edge = if align == Align::Max { (place.at[0] + 0.6) * scale } else { f32::INFINITY };
        diagram.write(name.aligned(align).shortened_to((room.min(4.0) * scale).min(to_edge)));
    }

    /// Its alpha and beta, how much is folded into it, or the test that cut it short.
    fn remarks(&self, place: &Place, role: Role) -> Vec<(String, Colour)> {
        let (id, tree) = (place.node, self.tree);
        let node = &tree.recording.nodes[id];
        let has_window = tree.prunes() && matches!(role, Role::Max | Role::Min);
        let window = |Window { alpha, beta }| {
            (format!("α {}  β {}", precise(alpha), precise(beta)), palette::GOOD)
        };
        let folded = (node.below > 0 && (!place.is_open || node.is_folded()))
            .then(|| (format!("+{}", count(node.below)), palette::MUTED));
        let cut = (tree.cuts(id) && tree.is_done_by(id, self.step))
            .then(|| (tree.recording.cut_test(id), palette::BAD));
        match self.detail {
            Detail::Steps => {
                let now = tree.in_progress(id, self.step).filter(|_| has_window);
                Vec::from_iter(now.map(|step| window(step.window)).or(folded).or(cut))
            }
            Detail::Key => {
                let handed =
                    (has_window && tree.is_searched(id)).then(|| window(node.arrival.window));
                handed.into_iter().chain(folded.or(cut)).collect()
            }
            Detail::Worksheet if has_window => vec![("α ___  β ___".to_owned(), palette::MUTED)],
            Detail::Worksheet | Detail::Practice | Detail::Bare => Vec::from_iter(folded),
        }
    }
}
