//! Painting a recorded tree as it stood at one step.

use bevy_egui::egui::{self, Color32, Painter, Pos2, Rect, Stroke, Vec2, vec2};

use super::{Detail, ShownNode};
use crate::app::ui::view::Viewport;
use crate::app::ui::{labels, theme};
use crate::drawing::palette;
use crate::drawing::tree_layout::Place;
use crate::game_search::{GameSearch, RecordedTree};
use crate::search::{NodeId, Role, Step};
use crate::support::text::{count, number, percent};

/// Below these many points per column there is no room for values, and for the smaller labels.
const VALUES_FROM: f32 = 18.0;
const LABELS_FROM: f32 = 30.0;
const ROOMY_FROM: f32 = 50.0;
/// Of a larger tree, only an even sample of about this many nodes is drawn.
const MOST_NODES: usize = 1500;
/// And of the edges that only pass through the view, about this many.
const MOST_PASSING_EDGES: usize = 300;

pub struct Picture<'a> {
    pub tree: &'a RecordedTree,
    pub search: &'a GameSearch,
    /// The current step.
    pub now: usize,
    pub detail: Detail,
    pub viewport: Viewport,
}

impl Picture<'_> {
    fn is_blank(&self) -> bool {
        self.detail == Detail::Blank
    }

    fn role(&self, node: NodeId) -> Role {
        self.tree
            .unsearched
            .get(&node)
            .map_or(self.tree.recording.nodes[node].arrival.role, |unsearched| unsearched.0)
    }

    /// The node's latest step, while the search is still inside it.
    fn in_progress(&self, node: NodeId) -> Option<&Step> {
        let (first, _) =
            self.tree.spans[node].filter(|&(first, last)| (first..last).contains(&self.now))?;
        self.tree.steps[first..=self.now].iter().rev().find(|step| step.node == node)
    }

    fn is_reached(&self, node: NodeId) -> bool {
        self.tree.spans[node].is_some_and(|(first, _)| first <= self.now)
    }

    fn is_done(&self, node: NodeId) -> bool {
        self.tree.spans[node].is_some_and(|(_, last)| last <= self.now)
    }

    fn is_in_view(&self, ends: [Pos2; 2]) -> bool {
        Rect::from_two_pos(ends[0], ends[1])
            .intersects(self.viewport.rect.expand(self.viewport.scale))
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

    pub fn paint(&self, painter: &Painter, places: &[Place]) -> Vec<ShownNode> {
        let sample = self.sample(places);
        let shown: Vec<ShownNode> =
            sample.iter().map(|place| self.shown(place, &places[place.parent])).collect();
        for (place, node) in sample.iter().zip(&shown) {
            if place.node != 0 && self.is_in_view([node.parent_at, node.at]) {
                self.paint_edge(painter, place, places[place.parent].node, node);
            }
        }
        for (place, node) in sample.iter().zip(&shown) {
            if self.is_in_view([node.at; 2]) {
                self.paint_node(painter, place, node.at);
            }
        }
        shown
    }

    fn shown(&self, place: &Place, parent: &Place) -> ShownNode {
        let node = &self.tree.recording.nodes[place.node];
        ShownNode {
            at: self.viewport.place(place.at),
            parent_at: self.viewport.place(parent.at),
            size: self.viewport.scale,
            level: node.level,
            action: node.arrival.action,
            role: self.role(place.node),
            value: node.value.filter(|_| self.tree.spans[place.node].is_some()),
            is_cut: node.value.is_none() && self.tree.spans[parent.node].is_some(),
        }
    }

    fn paint_edge(&self, painter: &Painter, place: &Place, parent: NodeId, shown: &ShownNode) {
        let (nodes, scale) = (&self.tree.recording.nodes, self.viewport.scale);
        let Place { node: id, sibling, decides, .. } = *place;
        let ends = [shown.parent_at, shown.at];
        let stroke = match (self.is_blank(), self.is_reached(id)) {
            (true, _) => Stroke::new(1.5, theme::MUTED),
            (_, true) if decides && self.is_done(parent) => Stroke::new(
                2.5,
                if parent == 0 { theme::colour(palette::PACMAN) } else { theme::TEXT },
            ),
            (_, true) => Stroke::new(1.2, theme::MUTED),
            (_, false) => Stroke::new(1.0, theme::FAINT),
        };
        if shown.is_cut && self.is_done(parent) && !self.is_blank() {
            let red = theme::colour(palette::BAD);
            painter.extend(egui::Shape::dashed_line(
                &ends,
                Stroke::new(1.2, red),
                (ends[0].distance(ends[1]) / 40.0).max(5.0),
                4.0,
            ));
            labels::label(painter, ends[0].lerp(ends[1], 0.45), "✂", 0.36 * scale, red);
        } else {
            painter.line_segment(ends, stroke);
        }
        if let Some(action) =
            nodes[id].arrival.action.filter(|_| scale >= LABELS_FROM && !self.is_blank())
        {
            let odds = Some(nodes[id].arrival.probability)
                .filter(|&odds| odds < 1.0)
                .map_or(String::new(), |odds| format!("\n{}", percent(odds)));
            // Where neighbours' labels would touch, every other one sits higher.
            let is_cramped = nodes[parent].children.len() > 2 && scale < ROOMY_FROM;
            let height = if is_cramped { [0.55, 0.9][sibling % 2] } else { 0.72 };
            let at = ends[1] + (ends[0] - ends[1]) * (height * scale / (ends[1].y - ends[0].y));
            labels::tag(
                painter,
                at,
                format!("{}{odds}", self.search.move_name(action)),
                (0.24 * scale).clamp(9.0, 13.0),
                theme::MUTED,
            );
        }
    }

    fn paint_node(&self, painter: &Painter, place: &Place, at: Pos2) {
        let id = place.node;
        let (node, role, scale) =
            (&self.tree.recording.nodes[id], self.role(id), self.viewport.scale);
        let is_unknown = node.value.is_none() && !self.tree.unsearched.contains_key(&id);
        if is_unknown {
            painter.circle_filled(at, 0.08 * scale, theme::FAINT);
            return;
        }
        let lit = self.is_blank() || self.is_reached(id);
        let colour = theme::colour(
            [palette::PACMAN, palette::BAD, palette::CYAN, palette::VIOLET][role as usize],
        );
        let is_current = !self.is_blank()
            && self.tree.steps[self.now].node == id
            && self.now + 1 < self.tree.steps.len();
        let fill = if is_current {
            theme::SELECTED
        } else {
            theme::colour(palette::GROUND).lerp_to_gamma(colour, if lit { 0.16 } else { 0.0 })
        };
        let stroke = Stroke::new(
            if is_current { 3.0 } else { 1.6 },
            if is_current {
                Color32::WHITE
            } else if lit {
                colour
            } else {
                theme::FAINT
            },
        );
        let triangle = |up: f32| {
            [vec2(0.0, -0.56 * up), vec2(0.5, 0.27 * up), vec2(-0.5, 0.27 * up)]
                .map(|corner| at + corner * scale)
                .to_vec()
        };
        painter.add(match role {
            Role::Max => egui::Shape::convex_polygon(triangle(1.0), fill, stroke),
            Role::Min => egui::Shape::convex_polygon(triangle(-1.0), fill, stroke),
            Role::Chance => {
                egui::epaint::CircleShape { center: at, radius: 0.38 * scale, fill, stroke }.into()
            }
            Role::Leaf => egui::epaint::RectShape::new(
                Rect::from_center_size(at, Vec2::new(0.84, 0.56) * scale),
                0.1 * scale,
                fill,
                stroke,
                egui::StrokeKind::Middle,
            )
            .into(),
        });
        if scale < VALUES_FROM {
            return;
        }
        let value = match (role, self.in_progress(id)) {
            (Role::Leaf, _) => number(
                node.value.or_else(|| Some(self.tree.unsearched.get(&id)?.1)).unwrap_or_default(),
            ),
            _ if self.is_blank() => return,
            (_, Some(step)) => number(step.value),
            _ => node
                .value
                .filter(|_| self.is_done(id))
                .map_or(String::new(), |value| node.bound.show(value).replace(' ', "")),
        };
        let size = scale * (1.35 / value.chars().count().max(4) as f32).min(0.3);
        labels::label(painter, at, value, size, if lit { Color32::WHITE } else { theme::MUTED });
        self.paint_remarks(painter, place, at);
    }

    /// Below a node: how much is folded into it, or its alpha and beta, or the test that cut it short.
    fn paint_remarks(&self, painter: &Painter, place: &Place, at: Pos2) {
        let Place { node: id, is_open, .. } = *place;
        let (recording, scale) = (&self.tree.recording, self.viewport.scale);
        let node = &recording.nodes[id];
        let was_cut =
            node.children.last().is_some_and(|&child| recording.nodes[child].value.is_none());
        let window =
            self.in_progress(id).map(|step| step.window).filter(|_| recording.algorithm.prunes());
        let (text, colour) = match window {
            _ if self.is_blank() => return,
            Some(window) => (
                format!("α {}  β {}", number(window.alpha), number(window.beta)),
                theme::colour(palette::GOOD),
            ),
            None if node.below > 0 && (!is_open || node.is_folded()) => {
                (format!("+{}", count(node.below)), theme::MUTED)
            }
            None if was_cut && self.is_done(id) => {
                (recording.cut_test(id), theme::colour(palette::BAD))
            }
            None => return,
        };
        let below = if node.arrival.role == Role::Max { 0.5 } else { 0.72 };
        labels::tag(
            painter,
            at + vec2(0.0, below * scale),
            text,
            (0.25 * scale).clamp(9.0, 14.0),
            colour,
        );
    }

    /// A node in words.
    pub fn summary(&self, id: NodeId) -> String {
        let (recording, node) = (&self.tree.recording, &self.tree.recording.nodes[id]);
        let path: Vec<String> =
            recording.path(id).into_iter().map(|number| self.search.move_name(number)).collect();
        let place = if path.is_empty() {
            "The root".to_owned()
        } else {
            format!("After {}", path[path.len().saturating_sub(8)..].join(", "))
        };
        let Some(value) = node.value.filter(|_| self.tree.spans[id].is_some()) else {
            let cutter =
                recording.ancestry(id).find(|&above| self.tree.spans[above].is_some()).unwrap_or(0);
            return format!("{place}\nNever searched: cut by {}", recording.cut_test(cutter));
        };
        let window = node.arrival.window;
        let handed = if recording.algorithm.prunes() {
            format!("\nEntered with α = {}, β = {}", number(window.alpha), number(window.beta))
        } else {
            String::new()
        };
        format!(
            "{place}\n{:?} node, worth {}, with {} below{handed}",
            node.arrival.role,
            node.bound.show(value),
            count(node.below)
        )
    }
}
