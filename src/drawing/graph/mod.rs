//! A weighted graph, and how far a search has come in it.

mod labels;
pub mod route;

use emath::{Pos2, Rect, Vec2, vec2};
use labels::Placer;
use route::Route;
use rustc_hash::{FxHashMap, FxHashSet};

use super::diagram::{Diagram, Text, pen, text_width};
use super::race::{Moment, Numbers};
use super::viewport::Viewport;
use super::{Colour, palette};
use crate::lecture::{Edge, Graph};
use crate::puzzle::{Located, Status, TraceNode};
use crate::search::{Strategy, Violation};
use crate::support::text::{precise, short_list};

pub const RADIUS: f32 = 0.45;
/// Below this many points per unit, there is no room for text.
const TEXT_FROM: f32 = 16.0;
/// Below this, numbers are written without spaces.
const ROOMY_FROM: f32 = 40.0;
/// Below this, only the path's edges are drawn, and states are dots.
const EDGES_FROM: f32 = 3.0;
/// The most edges, and the most states, to draw.
pub const MOST_DRAWN: usize = 5000;
/// Edges and labels keep clear of each other and of the states, as long as there are no more than these.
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

        let routes = route::routes(self.graph, self.viewport);
        let costs = self.draw_edges(diagram, &routes, &path);
        let steps = self.steps_by_state();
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
                notes.extend(self.notes(
                    state,
                    status(state),
                    steps.get(&state),
                    latest.get(&state).copied(),
                ));
            }
        }
        if scale < TEXT_FROM {
            return;
        }
        taken.extend(labels.iter().map(Text::rough_rect));
        let mut placer = Placer { room: self.viewport.rect, routes: &routes, taken };
        for (note, side) in notes.into_iter().filter(|(note, _)| !note.text.is_empty()) {
            labels.push(placer.beside(note, side, (RADIUS + 0.13) * scale));
        }
        labels.extend(routes.iter().zip(costs).map(|(route, cost)| placer.along(route, cost)));
        labels.into_iter().for_each(|label| diagram.write(label));
    }

    /// The steps that have taken each state. A* may take one again.
    fn steps_by_state(&self) -> FxHashMap<u32, Vec<usize>> {
        let mut steps: FxHashMap<u32, Vec<usize>> = FxHashMap::default();
        if let Some(Moment { lane, step, .. }) =
            self.search.filter(|_| self.viewport.scale >= TEXT_FROM)
        {
            lane.pass(step)
                .for_each(|step| steps.entry(lane.taken(step).place).or_default().push(step));
        }
        steps
    }

    /// Returns each one's label, which is yet to be placed.
    fn draw_edges(&self, diagram: &mut Diagram, routes: &[Route], path: &[u32]) -> Vec<Text> {
        let scale = self.viewport.scale;
        let moves: FxHashSet<(u32, u32)> =
            path.array_windows().map(|&[to, from]| (from, to)).collect();
        let is_taken = |(from, to): (u32, u32), cost: f64| {
            moves.contains(&(from, to)) && self.cost_taken(from, to) == Some(cost)
        };
        let is_broken = |ends: (u32, u32), cost: f64| {
            self.violations.iter().any(|violation| match violation {
                Violation::Inconsistent { from, to, step_cost, .. } => {
                    (from.place, to.place) == ends && *step_cost == cost
                }
                Violation::Overestimate { .. } => false,
            })
        };
        let mut labels = Vec::new();
        for route in routes {
            let Edge { from, to, cost, .. } = *route.edge;
            let directions = &[(from, to), (to, from)][..1 + usize::from(route.is_two_way)];
            let is_broken = directions.iter().any(|&ends| is_broken(ends, cost));
            let (width, colour) = match directions.iter().any(|&ends| is_taken(ends, cost)) {
                true => (3.2, palette::PACMAN),
                false if is_broken => (2.4, palette::BAD),
                false => (1.4, palette::MUTED),
            };
            let head = (0.2 * scale).clamp(6.0, 24.0);
            let mut points = route.points.clone();
            for _ in directions {
                point_arrow(diagram, &mut points, head, colour);
                points.reverse();
            }
            diagram.line(points, pen(width * (scale / 60.0).clamp(1.0, 2.0), colour));
            labels.push(self.marked(Pos2::ZERO, precise(cost), self.text_size(), is_broken));
        }
        labels
    }

    /// Of several edges from one state to another, the cost of the one that the search follows.
    fn cost_taken(&self, from: u32, to: u32) -> Option<f64> {
        let options = self.search?.lane.options;
        let mut costs =
            self.graph.edges_from(from).iter().filter(|edge| edge.to == to).map(|edge| edge.cost);
        match options.strategy.compares_costs() {
            true => costs.reduce(f64::min),
            false if options.pushes_again() => costs.next_back(),
            false => costs.next(),
        }
    }

    fn marked(&self, at: Pos2, text: String, size: f32, is_broken: bool) -> Text {
        match is_broken {
            true => Text::new(at, format!("⚠ {text}"), size, palette::BAD).on_plate(),
            false => Text::new(at, text, size, palette::TEXT).on_plate(),
        }
    }

    /// Its numbers and its standing, at its centre, each with the side that it would rather stand on.
    fn notes(
        &self,
        state: u32,
        status: Status,
        steps: Option<&Vec<usize>>,
        node: Option<&TraceNode>,
    ) -> [(Text, Vec2); 2] {
        let (centre, size) = (self.at(state), 0.85 * self.text_size());
        let steps = steps.map(|steps| {
            format!("{} {}", if steps.len() == 1 { "step" } else { "steps" }, short_list(steps))
        });
        let waits =
            node.zip(self.search).is_some_and(|(node, search)| node.left as usize > search.step);
        let parts = [
            (state == 0).then_some("start"),
            steps.as_deref(),
            (waits && state != 0).then_some("frontier"),
        ];
        let standing = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let standing = Text::new(centre, standing, size, look(status).1).on_plate();
        let overestimates = self.violations.iter().any(|violation| {
            matches!(violation, Violation::Overestimate { state: broken, .. } if broken.place == state)
        });
        let mut numbers = self.numbers(state, node);
        // On a small screen a long label would lie as near the next state as its own.
        if self.viewport.scale < ROOMY_FROM {
            numbers = numbers.replace(' ', "").replace(',', " ");
        }
        let numbers = self.marked(centre, numbers, size, overestimates);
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
                format!("f = {} + {} = {}", precise(g), precise(h), precise(g + h))
            }
            (Some(g), Some(h)) => format!("g = {}, h = {}", precise(g), precise(h)),
            (Some(g), None) => format!("g = {}", precise(g)),
            (None, Some(h)) => format!("h = {}", precise(h)),
            (None, None) => String::new(),
        }
    }
}

/// Draws an arrow's head at the end of a line, and shortens the line to stop inside it.
fn point_arrow(diagram: &mut Diagram, points: &mut Vec<Pos2>, length: f32, colour: Colour) {
    let tip = points[points.len() - 1];
    let kept = points.iter().rposition(|point| point.distance(tip) >= length).unwrap_or(0);
    let ahead = (tip - points[kept]).normalized();
    diagram.arrow_head(tip, ahead, length, colour);
    points.truncate(kept + 1);
    points.push(tip - 0.8 * length * ahead);
}
