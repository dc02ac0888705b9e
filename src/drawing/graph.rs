//! A weighted graph, and how far a search has come in it.

use emath::{Pos2, Rect, Vec2, vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::diagram::{Diagram, Text, pen, text_width};
use super::race::{Moment, Numbers};
use super::viewport::Viewport;
use super::{Colour, palette};
use crate::lecture::{Edge, Graph};
use crate::puzzle::{Located, Status, TraceNode};
use crate::search::{Strategy, Violation};
use crate::support::text::number;

pub const RADIUS: f32 = 0.45;
/// Below this many points per unit, there is no room for text.
const TEXT_FROM: f32 = 16.0;
/// Below this, only the path's edges are drawn, and states are dots.
const EDGES_FROM: f32 = 3.0;
/// The most edges, and the most states, to draw.
pub const MOST_DRAWN: usize = 5000;
/// A label keeps clear of the edges and of other labels, as long as there are no more than these.
const MOST_AVOIDED: usize = 200;

/// A state's fill and rim.
fn look(status: Status) -> (Colour, Colour) {
    match status {
        Status::Unseen => (palette::GROUND, palette::WALL_EDGE),
        Status::Frontier => (palette::FRONTIER, palette::CYAN),
        Status::Explored(_) => (palette::EXPLORED[2], palette::VIOLET),
    }
}

pub fn draw_state(diagram: &mut Diagram, status: Status, centre: Pos2, radius: f32) {
    let (fill, rim) = look(status);
    diagram.circle(centre, radius, fill, pen((radius / 16.0).clamp(1.5, 3.5), rim));
}

pub struct GraphDrawing<'a> {
    pub graph: &'a Graph,
    pub viewport: Viewport,
    pub search: Option<Moment<'a>>,
    /// What the estimates are multiplied by, if they are shown.
    pub weight: Option<f64>,
    pub violations: &'a [Violation<Located>],
}

impl GraphDrawing<'_> {
    fn at(&self, state: u32) -> Pos2 {
        self.viewport.place(self.graph.positions[state as usize])
    }

    fn text_size(&self) -> f32 {
        (0.24 * self.viewport.scale).clamp(10.0, 30.0)
    }

    pub fn draw(&self, diagram: &mut Diagram) {
        let scale = self.viewport.scale;
        let room = self.viewport.rect.expand(scale);
        let states =
            (0..self.graph.names.len() as u32).filter(|&state| room.contains(self.at(state)));
        let snapshot = self.search.map(|search| search.lane.at(search.step));
        let status =
            |state: u32| snapshot.as_ref().map_or(Status::Unseen, |at| at.status(state as usize));
        let path = self.search.map_or(Vec::new(), |search| search.lane.path(search.step));
        if scale < EDGES_FROM {
            let states: Vec<u32> = states.collect();
            for &state in states.iter().step_by(1 + states.len() / (2 * MOST_DRAWN)) {
                diagram.tile(
                    Rect::from_center_size(self.at(state), Vec2::splat(3.0)),
                    look(status(state)).1,
                );
            }
            let points: Vec<Pos2> =
                path.iter().take(MOST_DRAWN).map(|&state| self.at(state)).collect();
            return diagram.line(points, pen(2.0, palette::PACMAN));
        }

        let costs = self.draw_edges(diagram, &path);
        let nodes =
            self.search.filter(|_| scale >= TEXT_FROM).map_or(&[][..], |at| at.lane.nodes(at.step));
        let latest: FxHashMap<u32, &TraceNode> =
            nodes.iter().map(|node| (node.place, node)).collect();
        let (mut labels, mut notes, mut taken) = (Vec::new(), Vec::new(), Vec::new());
        for state in states.take(MOST_DRAWN) {
            let centre = self.at(state);
            if self.graph.goals[state as usize] {
                let ring = pen((scale / 36.0).clamp(1.5, 3.5), palette::GOOD);
                diagram.circle(centre, (RADIUS + 0.08) * scale, palette::GROUND, ring);
            }
            draw_state(diagram, status(state), centre, RADIUS * scale);
            taken.push(Rect::from_center_size(centre, Vec2::splat(2.0 * RADIUS * scale)));
            if scale >= TEXT_FROM {
                labels.extend(self.name(state));
                notes.extend(self.notes(state, status(state), latest.get(&state).copied()));
            }
        }
        if scale < TEXT_FROM {
            return;
        }
        taken.extend(labels.iter().map(Text::rough_rect));
        let lines: Vec<[Pos2; 2]> = costs.iter().take(MOST_AVOIDED).map(|cost| cost.0).collect();
        for (note, side) in notes.into_iter().filter(|(note, _)| !note.text.is_empty()) {
            labels.push(place_beside(note, side, (RADIUS + 0.1) * scale, &lines, &mut taken));
        }
        labels.extend(costs.into_iter().map(|(ends, cost)| place_along(ends, cost, &mut taken)));
        labels.into_iter().for_each(|label| diagram.write(label));
    }

    /// Returns each one's ends, and the label with its cost.
    fn draw_edges(&self, diagram: &mut Diagram, path: &[u32]) -> Vec<([Pos2; 2], Text)> {
        let scale = self.viewport.scale;
        let on_path: FxHashSet<(u32, u32)> =
            path.windows(2).map(|pair| (pair[1], pair[0])).collect();
        let is_broken = |ends: (u32, u32)| {
            self.violations.iter().any(|violation| {
                matches!(violation, Violation::Inconsistent { from, to, .. } if (from.place, to.place) == ends)
            })
        };
        let is_in_view = |edge: &&Edge| {
            edge.from != edge.to
                && self
                    .viewport
                    .rect
                    .intersects(Rect::from_two_pos(self.at(edge.from), self.at(edge.to)))
        };
        let edges: Vec<&Edge> =
            self.graph.edges().iter().filter(is_in_view).take(MOST_DRAWN).collect();
        let costs: FxHashMap<(u32, u32), f64> =
            edges.iter().map(|edge| ((edge.from, edge.to), edge.cost)).collect();
        let mut labels = Vec::new();
        for &Edge { from, to, cost, .. } in edges {
            let back = costs.get(&(to, from));
            let is_two_way = back == Some(&cost);
            if is_two_way && from > to {
                continue;
            }
            let directions = &[(from, to), (to, from)][..1 + usize::from(is_two_way)];
            let is_broken = directions.iter().any(|&ends| is_broken(ends));
            let (width, colour) = match directions.iter().any(|ends| on_path.contains(ends)) {
                true => (3.2, palette::PACMAN),
                false if is_broken => (2.4, palette::BAD),
                false => (1.4, palette::MUTED),
            };
            let ahead = (self.at(to) - self.at(from)).normalized();
            // Two directions at different costs each keep to their own side.
            let aside = if back.is_some() && !is_two_way {
                ahead.rot90() * 0.14 * scale
            } else {
                Vec2::ZERO
            };
            let rim = |state: u32| {
                (RADIUS + if self.graph.goals[state as usize] { 0.11 } else { 0.03 }) * scale
            };
            let ends =
                [self.at(from) + ahead * rim(from) + aside, self.at(to) - ahead * rim(to) + aside];
            let head = (0.2 * scale).clamp(6.0, 24.0);
            let start = if is_two_way { ends[0] + 0.8 * head * ahead } else { ends[0] };
            let weight = (scale / 60.0).clamp(1.0, 2.0);
            diagram.line([start, ends[1] - 0.8 * head * ahead], pen(width * weight, colour));
            diagram.arrow_head(ends[1], ahead, head, colour);
            if is_two_way {
                diagram.arrow_head(ends[0], -ahead, head, colour);
            }
            labels.push((ends, self.marked(ends[0], number(cost), self.text_size(), is_broken)));
        }
        labels
    }

    fn marked(&self, at: Pos2, text: String, size: f32, is_broken: bool) -> Text {
        match is_broken {
            true => Text::new(at, format!("⚠ {text}"), size, palette::BAD).on_plate(),
            false => Text::new(at, text, size, palette::TEXT).on_plate(),
        }
    }

    /// Its numbers and its standing, at its centre, each with the side that it would rather stand on.
    fn notes(&self, state: u32, status: Status, node: Option<&TraceNode>) -> [(Text, Vec2); 2] {
        let (centre, size) = (self.at(state), 0.85 * self.text_size());
        let standing = match status {
            Status::Explored(step) if state == 0 => format!("start, step {step}"),
            _ if state == 0 => "start".to_owned(),
            Status::Explored(step) => format!("step {step}"),
            Status::Frontier => "frontier".to_owned(),
            Status::Unseen => String::new(),
        };
        let standing = Text::new(centre, standing, size, look(status).1).on_plate();
        let overestimates = self.violations.iter().any(|violation| {
            matches!(violation, Violation::Overestimate { state: broken, .. } if broken.place == state)
        });
        let numbers = self.marked(centre, self.numbers(state, node), size, overestimates);
        let colour = if overestimates { numbers.colour } else { palette::MUTED };
        [(Text { colour, ..numbers }, Vec2::DOWN), (standing, Vec2::UP)]
    }

    /// On one line or two. A name that is too long for that stands above its state.
    fn name(&self, state: u32) -> Vec<Text> {
        let (name, centre) = (&self.graph.names[state as usize], self.at(state));
        let scale = self.viewport.scale;
        let width = 1.75 * RADIUS * scale;
        let line = |down: f32, text: &str, size: f32| {
            Text::new(centre + vec2(0.0, down), text, size, palette::WHITE)
        };
        let fitting =
            |text: &str| (width / text_width(text, 1.0)).floor().min(1.3 * self.text_size());
        let least = (0.17 * scale).max(9.0);
        let spaces = name.match_indices(' ').map(|(space, _)| space);
        let halves = spaces
            .min_by_key(|space| space.abs_diff(name.len() / 2))
            .map(|space| name.split_at(space));
        if fitting(name) >= least {
            return vec![line(0.0, name, fitting(name))];
        } else if let Some((first, second)) =
            halves.map(|(first, second)| (first, second.trim_start()))
        {
            let size = fitting(first).min(fitting(second)).min(0.24 * scale);
            if size >= least {
                return vec![line(-0.55 * size, first, size), line(0.55 * size, second, size)];
            }
        }
        let above = line(-(RADIUS + 0.1) * scale - 0.6 * self.text_size(), name, self.text_size());
        Vec::from_iter(above.on_plate().shortened_to(2.7 * scale))
    }

    fn numbers(&self, state: u32, node: Option<&TraceNode>) -> String {
        let estimate = self.weight.map(|weight| weight * self.graph.estimates[state as usize]);
        let strategy = self.search.map(|search| search.lane.options.strategy);
        let adds = strategy == Some(Strategy::AStar)
            && self.search.is_some_and(|at| at.numbers != Numbers::Terms);
        match (
            node.filter(|_| strategy != Some(Strategy::Bidirectional)).map(|node| node.cost),
            estimate,
        ) {
            (Some(g), Some(h)) if adds => {
                format!("f = {} + {} = {}", number(g), number(h), number(g + h))
            }
            (Some(g), Some(h)) => format!("g = {}, h = {}", number(g), number(h)),
            (Some(g), None) => format!("g = {}", number(g)),
            (None, Some(h)) => format!("h = {}", number(h)),
            (None, None) => String::new(),
        }
    }
}

/// Puts a label on a line, as near its middle as the room that is `taken` allows.
fn place_along(ends: [Pos2; 2], label: Text, taken: &mut Vec<Rect>) -> Text {
    let places = [0.5, 0.38, 0.62, 0.27, 0.72, 0.17].map(|share| ends[0].lerp(ends[1], share));
    place(label, &places, &[], taken)
}

/// Moves a label from a state's centre to its rim: on the given side, unless something lies there.
fn place_beside(
    label: Text,
    side: Vec2,
    reach: f32,
    lines: &[[Pos2; 2]],
    taken: &mut Vec<Rect>,
) -> Text {
    let half = label.rough_rect().size() / 2.0;
    let (left, right) = (Vec2::LEFT, Vec2::RIGHT);
    let ways = [side, side + left, side + right, left, right, left - side, right - side, -side];
    let places = ways.map(|way| label.at + way.normalized() * reach + way * half);
    place(label, &places, lines, taken)
}

/// The first of the places at which it covers the least.
fn place(label: Text, places: &[Pos2], lines: &[[Pos2; 2]], taken: &mut Vec<Rect>) -> Text {
    let size = label.rough_rect().size();
    let covered = |at: Pos2| -> f32 {
        let rect = Rect::from_center_size(at, size);
        let others = taken.iter().filter(|other| other.intersects(rect));
        let overlap: f32 = others.map(|other| other.intersect(rect).area()).sum();
        let crosses = |&&[from, to]: &&[Pos2; 2]| {
            let (wider, ahead) = (rect.expand(0.2 * size.y), (to - from).normalized());
            wider.intersects_ray(from, ahead) && wider.intersects_ray(to, -ahead)
        };
        overlap + lines.iter().filter(crosses).count() as f32 * 0.3 * rect.area()
    };
    if taken.len() > MOST_AVOIDED {
        return Text { at: places[0], ..label };
    }
    let costs = places.iter().map(|&at| (covered(at), at));
    let at = costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(label.at, |best| best.1);
    taken.push(Rect::from_center_size(at, size));
    Text { at, ..label }
}
