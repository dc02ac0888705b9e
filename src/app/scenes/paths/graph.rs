//! A graph in the path scene: states and weighted edges.

use std::collections::HashSet;

use bevy_egui::egui::{Painter, Rect, Stroke, vec2};

use super::Situation;
use crate::app::ui::view::Viewport;
use crate::app::ui::{labels, theme};
use crate::drawing::{Colour, palette};
use crate::lecture::Graph;
use crate::puzzle::{Lane, Status};
use crate::search::Violation;
use crate::support::text::number;

const RADIUS: f32 = 0.45;
/// Below this many points per unit, there is no room for text.
const TEXT_FROM: f32 = 16.0;
/// Below this, only the path's edges are drawn, and states are dots.
const EDGES_FROM: f32 = 3.0;
/// The most edges, and the most states, to draw.
const MOST_DRAWN: usize = 5000;

/// A state's fill and rim, by its status.
const LOOKS: [(Colour, Colour); 3] = [
    (palette::GROUND, palette::WALL_GLOW),
    (palette::FRONTIER, palette::CYAN),
    (palette::EXPLORED, palette::VIOLET),
];

/// An even sample of the states, and the current path.
fn paint_from_afar(
    painter: &Painter,
    viewport: Viewport,
    graph: &Graph,
    lane: Option<&Lane>,
    situation: &Situation,
) {
    let (step, positions) = (situation.step(), &graph.positions);
    let at = |state: usize| viewport.place(positions[state]);
    let in_view: Vec<usize> =
        (0..positions.len()).filter(|&state| viewport.rect.contains(at(state))).collect();
    for &state in in_view.iter().step_by(1 + in_view.len() / (2 * MOST_DRAWN)) {
        let status = lane.map_or(Status::Unseen, |lane| lane.at(step).status(state));
        painter.rect_filled(
            Rect::from_center_size(at(state), vec2(3.0, 3.0)),
            0.0,
            theme::colour(LOOKS[look_of(status)].1),
        );
    }
    let path = lane.into_iter().flat_map(|lane| lane.path(step)).map(|state| at(state as usize));
    painter.line(path.take(MOST_DRAWN).collect(), Stroke::new(2.0, theme::colour(palette::PACMAN)));
}

pub(super) fn paint(
    painter: &Painter,
    viewport: Viewport,
    graph: &Graph,
    lane: Option<&Lane>,
    situation: &Situation,
) {
    let (step, scale) = (situation.step(), viewport.scale);
    if scale < EDGES_FROM {
        return paint_from_afar(painter, viewport, graph, lane, situation);
    }
    let at = |state: u32| viewport.place(graph.positions[state as usize]);
    let path: HashSet<(u32, u32)> = lane
        .map(|lane| lane.path(step))
        .unwrap_or_default()
        .windows(2)
        .map(|pair| (pair[1], pair[0]))
        .collect();

    let (mut broken_edges, mut broken_states) = (HashSet::new(), HashSet::new());
    for violation in situation.violations() {
        match violation {
            Violation::Overestimate { state, .. } => broken_states.insert(state.place),
            Violation::Inconsistent { from, to, .. } => broken_edges.insert((from.place, to.place)),
        };
    }
    let size = (0.24 * scale).clamp(10.0, 16.0);
    for edge in graph
        .edges()
        .iter()
        .filter(|edge| {
            edge.from != edge.to
                && viewport.rect.intersects(Rect::from_two_pos(at(edge.from), at(edge.to)))
        })
        .take(MOST_DRAWN)
    {
        let ends = (edge.from, edge.to);
        let ahead = (at(edge.to) - at(edge.from)).normalized();
        // Each direction keeps to its own side.
        let (aside, inset) = (ahead.rot90() * 0.07 * scale, ahead * (RADIUS + 0.06) * scale);
        let (from, to) = (at(edge.from) + inset + aside, at(edge.to) - inset + aside);
        let is_broken = broken_edges.contains(&ends);
        let stroke = match (path.contains(&ends), is_broken) {
            (true, _) => Stroke::new(3.5, theme::colour(palette::PACMAN)),
            (_, true) => Stroke::new(2.5, theme::colour(palette::BAD)),
            _ => Stroke::new(1.5, theme::FAINT),
        };
        painter.line_segment([from, to - ahead * 4.0], stroke);
        labels::arrow_head(painter, to - ahead * 3.0, ahead, 0.16 * scale, stroke.color);
        if scale >= TEXT_FROM {
            let (text, colour) = if is_broken {
                (format!("⚠ {}", number(edge.cost)), theme::colour(palette::BAD))
            } else {
                (number(edge.cost), theme::TEXT)
            };
            labels::tag(painter, from.lerp(to, 0.4), text, size, colour);
        }
    }
    for state in (0..graph.names.len())
        .filter(|&state| viewport.rect.expand(scale).contains(at(state as u32)))
        .take(MOST_DRAWN)
    {
        let (centre, status) =
            (at(state as u32), lane.map_or(Status::Unseen, |lane| lane.at(step).status(state)));
        let (fill, rim) = LOOKS[look_of(status)];
        painter.circle(centre, RADIUS * scale, theme::colour(fill), (2.0, theme::colour(rim)));
        if graph.goals[state] {
            painter.circle_stroke(
                centre,
                (RADIUS + 0.08) * scale,
                (2.0, theme::colour(palette::GOOD)),
            );
        }
        if scale >= TEXT_FROM {
            labels::label(painter, centre, &graph.names[state], size, theme::TEXT);
            let estimate =
                format!("h = {}", number(situation.searches.query.weight * graph.estimates[state]));
            let (text, colour) = if broken_states.contains(&(state as u32)) {
                (format!("⚠ {estimate}"), theme::colour(palette::BAD))
            } else {
                (estimate, theme::MUTED)
            };
            labels::tag(painter, centre + vec2(0.0, 0.72 * scale), text, size - 2.0, colour);
            let taken = if graph.goals[state] { "reached" } else { "expanded" };
            let standing =
                [if state == 0 { "start" } else { "" }, "frontier", taken][look_of(status)];
            labels::label(
                painter,
                centre - vec2(0.0, 0.7 * scale),
                standing,
                size - 3.0,
                theme::colour(rim),
            );
        }
    }
}

fn look_of(status: Status) -> usize {
    match status {
        Status::Unseen => 0,
        Status::Frontier => 1,
        Status::Explored(_) => 2,
    }
}
