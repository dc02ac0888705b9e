//! Where the open part of a tree goes.

use std::collections::HashSet;

use bevy_egui::egui::{Rect, Vec2, vec2};

use crate::drawing::Point;
use crate::search::{NodeId, Recording};

/// Whole levels are open at first, as long as this many nodes fit side by side.
const FIRST_WIDTH: usize = 28;
const FIRST_LEVELS: usize = 12;

pub struct Place {
    pub node: NodeId,
    pub at: Point,
    /// The parent's index among the places. The root is its own.
    pub parent: usize,
}

pub fn first_opened<A>(recording: &Recording<A>) -> HashSet<NodeId> {
    let (mut open, mut level) = (HashSet::from([0]), recording.nodes[0].children.clone());
    let mut width = level.len();
    for _ in 0..FIRST_LEVELS {
        width += level
            .iter()
            .map(|&node| recording.nodes[node].children.len().saturating_sub(1))
            .sum::<usize>();
        if width > FIRST_WIDTH {
            break;
        }
        open.extend(&level);
        level =
            level.iter().flat_map(|&node| recording.nodes[node].children.iter().copied()).collect();
    }
    open
}

/// Gives each tip a column and centres each parent over its children. Parents come first.
/// Levels are spaced to fill a area of size `room`.
pub fn arrange<A>(recording: &Recording<A>, open: &HashSet<NodeId>, room: Vec2) -> Vec<Place> {
    let mut places: Vec<Place> = Vec::new();
    let mut spans: Vec<Option<(f32, f32)>> = Vec::new();
    let (mut stack, mut columns, mut levels) = (vec![(0, 0)], 0.0, 1.0_f32);
    while let Some((node, parent)) = stack.pop() {
        let children =
            if open.contains(&node) { recording.nodes[node].children.as_slice() } else { &[] };
        stack.extend(children.iter().rev().map(|&child| (child, places.len())));
        spans.push(children.is_empty().then_some((columns, columns)));
        columns += if children.is_empty() { 1.0 } else { 0.0 };
        levels = levels.max(recording.nodes[node].level as f32);
        places.push(Place { node, at: [0.0, recording.nodes[node].level as f32], parent });
    }
    let drop = (((columns + 1.2) * room.y / room.x.max(1.0) - 2.2) / levels).clamp(1.35, 6.0);
    let spread =
        (((levels * drop + 2.2) * room.x / room.y.max(1.0) - 1.2) / columns).clamp(1.0, 2.2);
    for index in (0..places.len()).rev() {
        let (left, right) = spans[index].unwrap_or_default();
        let x = (left + right) / 2.0;
        places[index].at = [spread * x, -drop * places[index].at[1]];
        spans[places[index].parent].get_or_insert((x, x)).0 = x;
    }
    places
}

pub fn bounds(places: &[Place]) -> Rect {
    Rect::from_points(&places.iter().map(|place| place.at.into()).collect::<Vec<_>>())
        .expand2(vec2(1.1, 1.1))
}
