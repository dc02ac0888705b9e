//! Where the open part of a tree goes.

use std::collections::HashSet;

use emath::{Pos2, Rect, Vec2};

use crate::drawing::Point;
use crate::search::{NodeId, Recording, Role};

/// Whole levels are open at first, as long as this many nodes fit side by side.
const FIRST_WIDTH: usize = 28;
const FIRST_LEVELS: usize = 12;
const MARGIN: Vec2 = Vec2::new(1.0, 0.95);
/// Below this many points a node, there is no room for the smaller labels.
pub const LABELS_FROM: f32 = 26.0;

pub struct Place {
    pub node: NodeId,
    pub at: Point,
    /// The parent's index among the places. The root is its own.
    pub parent: usize,
    /// How far away the nearest node of its level is.
    pub gap: f32,
    /// Whether its parent takes its value.
    pub decides: bool,
    pub is_open: bool,
}

/// All that a layout depends on.
#[derive(Clone, Copy, PartialEq)]
pub struct LayoutKey {
    /// Stands for the tree, and for which of its nodes the user has opened.
    pub shape_id: u64,
    /// A node that is open, with all above it, because the search is inside it.
    pub revealed: Option<NodeId>,
    pub spacing: Spacing,
}

/// How far apart columns and levels lie. A node is one unit wide.
#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    /// So as to fill a room on the screen. Levels lie at least `drop` apart, if labels can then be read.
    Fill {
        room: Vec2,
        drop: f32,
    },
    Fixed {
        spread: f32,
        drop: f32,
    },
}

impl Spacing {
    /// The distance between columns, and that between levels.
    fn of(self, columns: f32, levels: f32) -> (f32, f32) {
        let (room, wanted) = match self {
            Self::Fixed { spread, drop } => return (spread, drop),
            Self::Fill { room, drop } => (room.max(Vec2::splat(1.0)), drop),
        };
        let margins = 2.0 * MARGIN;
        let least =
            if room.y / (levels * wanted + margins.y) >= LABELS_FROM { wanted } else { 1.35 };
        // A very wide tree would be one flat line at the usual limit.
        let steepest = (columns / 20.0).max(6.0);
        let across = (columns - 1.0).max(1.0);
        let drop =
            (((across + margins.x) * room.y / room.x - margins.y) / levels).clamp(least, steepest);
        let spread = ((levels * drop + margins.y) * room.x / room.y - margins.x) / across;
        (spread.clamp(1.0, 4.0), drop)
    }
}

#[derive(Default)]
pub struct Layout {
    key: Option<LayoutKey>,
    /// Parents come first.
    places: Vec<Place>,
    /// The bottom right corner. The tree starts at the origin.
    corner: Pos2,
}

impl Layout {
    pub fn update<A>(&mut self, key: LayoutKey, recording: &Recording<A>, open: &HashSet<NodeId>)
    where
        A: Copy,
    {
        if self.key.replace(key) == Some(key) {
            return;
        }
        let mut open = open.clone();
        open.extend(key.revealed.into_iter().flat_map(|node| recording.ancestry(node)));
        self.places = list_places(recording, &open);
        self.corner = arrange(&mut self.places, key.spacing);
    }

    pub fn places(&self) -> &[Place] {
        &self.places
    }

    pub fn place_of(&self, node: NodeId) -> Option<&Place> {
        self.places.iter().find(|place| place.node == node)
    }

    /// It leaves more room below than above, for the remarks.
    pub fn bounds(&self) -> Rect {
        Rect::from_two_pos(Pos2::ZERO, self.corner).expand2(MARGIN).translate(Vec2::new(0.0, -0.2))
    }
}

pub fn all_opened<A>(recording: &Recording<A>) -> HashSet<NodeId> {
    (0..recording.nodes.len()).collect()
}

pub fn first_opened<A>(recording: &Recording<A>) -> HashSet<NodeId> {
    let mut open = HashSet::from([0]);
    let mut level = recording.nodes[0].children.clone();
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

/// The open part of the tree, depth first. Each place's height is its level, for now.
fn list_places<A>(recording: &Recording<A>, open: &HashSet<NodeId>) -> Vec<Place> {
    let place = |node: NodeId, parent, decides| {
        let at = [0.0, recording.nodes[node].level as f32];
        Place { node, at, parent, gap: f32::INFINITY, decides, is_open: open.contains(&node) }
    };
    let mut places = Vec::new();
    let mut stack = vec![place(0, 0, false)];
    while let Some(next) = stack.pop() {
        let node = &recording.nodes[next.node];
        if next.is_open {
            let gives_value = |&child: &NodeId| recording.nodes[child].value == node.value;
            let decider = node.children.iter().position(gives_value);
            let decider = decider.filter(|_| node.arrival.role != Role::Chance);
            for (sibling, &child) in node.children.iter().enumerate().rev() {
                stack.push(place(child, places.len(), decider == Some(sibling)));
            }
        }
        places.push(next);
    }
    places
}

/// Gives each tip a column, and centres each parent over its children. Returns the bottom right corner.
fn arrange(places: &mut [Place], spacing: Spacing) -> Pos2 {
    // Per place, the columns of its first and last child, or its own.
    let mut spans: Vec<Option<(f32, f32)>> = vec![None; places.len()];
    let mut columns = 0.0;
    for (index, span) in spans.iter_mut().enumerate() {
        if places.get(index + 1).is_none_or(|next| next.parent != index) {
            *span = Some((columns, columns));
            columns += 1.0;
        }
    }
    let deepest = places.iter().map(|place| place.at[1]).fold(0.0, f32::max);
    let (spread, drop) = spacing.of(columns, deepest.max(1.0));
    // Per level, the place to the right of the current one.
    let mut neighbours: Vec<Option<usize>> = vec![None; deepest as usize + 1];
    for index in (0..places.len()).rev() {
        let (left, right) = spans[index].unwrap_or_default();
        let (x, level) = ((left + right) / 2.0, places[index].at[1]);
        places[index].at = [spread * x, -drop * level];
        spans[places[index].parent].get_or_insert((x, x)).0 = x;
        if let Some(neighbour) = neighbours[level as usize].replace(index) {
            let gap = places[neighbour].at[0] - spread * x;
            places[index].gap = gap;
            places[neighbour].gap = places[neighbour].gap.min(gap);
        }
    }
    Pos2::new(spread * (columns - 1.0), -drop * deepest)
}
