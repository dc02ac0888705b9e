//! The way that each edge takes: straight, unless a state or another edge lies there.

use std::f32::consts::TAU;

use emath::{Pos2, Rect, Vec2};
use rustc_hash::FxHashMap;

use super::{MOST_AVOIDED, MOST_DRAWN, RADIUS};
use crate::drawing::viewport::Viewport;
use crate::lecture::{Edge, Graph};

/// How far to the side the middle of an edge may lie, from the most wanted to the least.
const BENDS: [f32; 11] = [0.0, 0.3, -0.3, 0.8, -0.8, 1.2, -1.2, 1.6, -1.6, 2.0, -2.0];
const CURVE_POINTS: usize = 32;

pub struct Route<'a> {
    pub edge: &'a Edge,
    /// Whether it also stands for the edge back, which costs the same.
    pub is_two_way: bool,
    /// From rim to rim, on the screen. There are at least two.
    pub points: Vec<Pos2>,
}

impl Route<'_> {
    pub fn segments(&self) -> impl Iterator<Item = [Pos2; 2]> {
        self.points.array_windows().copied()
    }

    /// The point that lies a share of the way along it.
    pub fn at(&self, share: f32) -> Pos2 {
        let place = share * (self.points.len() - 1) as f32;
        self.points[place as usize].lerp(self.points[place as usize + 1], place.fract())
    }

    pub fn distance_to(&self, point: Pos2) -> f32 {
        self.segments().map(|segment| distance(segment, point)).fold(f32::INFINITY, f32::min)
    }
}

fn distance([from, to]: [Pos2; 2], point: Pos2) -> f32 {
    let along = (point - from).dot(to - from) / from.distance_sq(to).max(1e-6);
    from.lerp(to, along.clamp(0.0, 1.0)).distance(point)
}

/// Those of the edges in view.
pub fn routes(graph: &Graph, viewport: Viewport) -> Vec<Route<'_>> {
    let at = |state: u32| viewport.place(graph.positions[state as usize]);
    let room = viewport.rect.expand(viewport.scale);
    let is_in_view = |edge: &&Edge| room.intersects(Rect::from_two_pos(at(edge.from), at(edge.to)));
    let mut routes: Vec<Route> = Vec::new();
    let mut by_pair: FxHashMap<(u32, u32), Vec<usize>> = FxHashMap::default();
    for edge in graph.edges().iter().filter(is_in_view).take(MOST_DRAWN) {
        let earlier = by_pair.entry((edge.from.min(edge.to), edge.from.max(edge.to))).or_default();
        let is_twin = |&&other: &&usize| {
            let Route { edge: back, is_two_way, .. } = routes[other];
            !is_two_way && back.from != edge.from && back.cost == edge.cost
        };
        if let Some(&twin) = earlier.iter().find(is_twin) {
            routes[twin].is_two_way = true;
        } else {
            earlier.push(routes.len());
            routes.push(Route { edge, is_two_way: false, points: Vec::new() });
        }
    }
    let obstacles = if routes.len().max(graph.names.len()) <= MOST_AVOIDED {
        graph.names.len() as u32
    } else {
        0
    };
    let rim = |state: u32| {
        (RADIUS + if graph.goals[state as usize] { 0.11 } else { 0.03 }) * viewport.scale
    };
    for ((low, high), lines) in by_pair {
        let is_clear = |points: &Vec<Pos2>| {
            let is_hit = |state| {
                points
                    .array_windows()
                    .any(|&ends| distance(ends, at(state)) < rim(state) + 0.12 * viewport.scale)
            };
            !(0..obstacles).filter(|&state| state != low && state != high).any(is_hit)
        };
        // Of several lines between two states, none takes the middle.
        let bends = BENDS.into_iter().skip(usize::from(lines.len() > 1));
        let curves = bends.map(|bend| curve([at(low), at(high)], bend * viewport.scale));
        let mut ways = curves.clone().filter(is_clear).chain(curves.cycle());
        for (number, line) in lines.into_iter().enumerate() {
            let way = if low == high {
                Some(self_loop(at(low), viewport.scale, number))
            } else {
                ways.next()
            };
            let mut points = way.unwrap_or_default();
            for state in [low, high] {
                trim_start(&mut points, at(state), rim(state));
                points.reverse();
            }
            if routes[line].edge.from != low {
                points.reverse();
            }
            routes[line].points = points;
        }
    }
    routes
}

fn curve([from, to]: [Pos2; 2], bend: f32) -> Vec<Pos2> {
    if bend == 0.0 {
        return vec![from, to];
    }
    let aside = (to - from).normalized().rot90() * bend;
    let shares = (0..=CURVE_POINTS).map(|step| step as f32 / CURVE_POINTS as f32);
    shares.map(|share| from.lerp(to, share) + 4.0 * share * (1.0 - share) * aside).collect()
}

/// A circle through the state's centre. Each further one points another way.
fn self_loop(centre: Pos2, scale: f32, number: usize) -> Vec<Pos2> {
    let (angle, radius) = (TAU * (0.25 * number as f32 - 0.375), 0.46 * scale);
    let turns = (0..=CURVE_POINTS).map(|step| step as f32 / CURVE_POINTS as f32);
    turns
        .map(|turn| centre + radius * (Vec2::angled(angle) - Vec2::angled(angle + TAU * turn)))
        .collect()
}

/// Takes off what lies within a state at the start of a line.
fn trim_start(points: &mut Vec<Pos2>, centre: Pos2, radius: f32) {
    let outside = points.iter().position(|point| point.distance(centre) > radius);
    if let Some(first @ 1..) = outside {
        points.drain(..first - 1);
        points[0] = centre + (points[1] - centre).normalized() * radius;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lecture::Fields;

    #[test]
    fn no_edge_is_lost_or_hidden_behind_a_state_or_another_edge() {
        let text = "graph: \"\"\"\nstart_state: S\ngoal_states: G\nS a A 1\nS b A 5\nS c S 1\nS d G 9\nA e G 2\nG f A 2\n\"\"\"\n\
                    positions: \"\"\"\nS 0 0\nA 3 0\nG 6 0\n\"\"\"\n";
        let graph = Graph::from_fields(&Fields::parse(text).unwrap()).unwrap();
        let bounds = Rect::from_x_y_ranges(-2.0..=8.0, -3.0..=3.0);
        let viewport =
            Viewport::fitting(Rect::from_min_size(Pos2::ZERO, bounds.size() * 100.0), bounds);
        let routes = routes(&graph, viewport);
        assert_eq!(
            routes.iter().map(|route| route.is_two_way).collect::<Vec<_>>(),
            [false, false, false, false, true]
        );
        for (number, route) in routes.iter().enumerate() {
            assert!(
                graph
                    .positions
                    .iter()
                    .all(|&at| route.distance_to(viewport.place(at)) > 100.0 * RADIUS)
            );
            assert!(
                routes[..number].iter().all(|other| other.at(0.5).distance(route.at(0.5)) > 40.0)
            );
        }
    }
}
