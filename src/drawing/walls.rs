//! Walls as joined, rounded, glowing outlines.

use std::ops::Range;

use super::{Paint, Point, Shape, arc, faded, palette};
use crate::grid::Cell;

/// How far the outline lies from the middle of a wall.
const REACH: f32 = 0.25;
/// The radius of an inside corner.
const FILLET: f32 = 0.3;

/// The walls around some of a grid's corners. Corner (x, y) is the top right one of cell (x, y),
/// so the whole board is `-1..width` by `-1..height`.
///
/// Each corner draws the square between the centres of its four cells, which depends on nothing
/// else. So a large board can be drawn a piece at a time.
pub fn walls(is_wall: impl Fn(Cell) -> bool, columns: Range<i32>, rows: Range<i32>) -> Vec<Shape> {
    let is_wall = |x, y| is_wall(Cell::new(x, y));
    let (mut bodies, mut edges) = (Vec::new(), Vec::new());
    for y in rows {
        for x in columns.clone() {
            // The four cells anticlockwise from the bottom left, and the square turned to match.
            let around =
                [is_wall(x, y), is_wall(x + 1, y), is_wall(x + 1, y + 1), is_wall(x, y + 1)];
            for turn in 0..4 {
                let Some((body, edge)) =
                    piece(std::array::from_fn(|place| around[(place + turn) % 4]), turn)
                else {
                    continue;
                };
                let place = |point: Point| {
                    let [across, up] = (0..turn).fold(point, |[across, up], _| [1.0 - up, across]);
                    [x as f32 + across, y as f32 + up]
                };
                let closing = (edge.last() == Some(&[REACH, 1.0])).then_some([0.0, 1.0]);
                bodies.push(Shape::new(
                    Paint::Tile,
                    palette::WALL_BODY,
                    body.into_iter().chain(edge.iter().copied()).chain(closing).map(place),
                ));
                edges.extend(
                    (!edge.is_empty()).then(|| edge.into_iter().map(place).collect::<Vec<Point>>()),
                );
            }
        }
    }
    let lines = join(edges);
    let layers = [
        (0.3, faded(palette::WALL_GLOW, 0.05)),
        (0.16, faded(palette::WALL_GLOW, 0.14)),
        (0.06, palette::WALL_EDGE),
    ];
    for (width, colour) in layers {
        bodies.extend(lines.iter().map(|(line, closed)| {
            Shape::new(
                if *closed { Paint::Loop(width) } else { Paint::Line(width) },
                colour,
                line.iter().copied(),
            )
        }));
    }
    bodies
}

/// The wall in a unit square whose corners are these cells: the start of its body, and its outline,
/// which completes the body and keeps the wall on its left. Other patterns are turns of these.
fn piece(around: [bool; 4], turn: usize) -> Option<(Vec<Point>, Vec<Point>)> {
    let inner = REACH + FILLET;
    match around {
        [true, false, _, false] => {
            Some((vec![[0.0, 0.0]], arc([0.0, 0.0], REACH, 0.0, 0.25).collect()))
        }
        [true, true, false, false] => {
            Some((vec![[0.0, 0.0], [1.0, 0.0]], vec![[1.0, REACH], [0.0, REACH]]))
        }
        [true, true, false, true] => {
            let bend = [[1.0, REACH]]
                .into_iter()
                .chain(arc([inner, inner], FILLET, 0.75, 0.5))
                .chain([[REACH, 1.0]]);
            Some((vec![[0.0, 0.0], [1.0, 0.0]], bend.collect()))
        }
        [true, true, true, true] if turn == 0 => {
            Some((vec![[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]], Vec::new()))
        }
        _ => None,
    }
}

/// Chains pieces of outline end to start, and says of each chain whether it closes.
fn join(pieces: Vec<Vec<Point>>) -> Vec<(Vec<Point>, bool)> {
    let key = |point: Point| point.map(|part| (part * 4.0).round() as i32);
    let ends: rustc_hash::FxHashSet<_> =
        pieces.iter().filter_map(|piece| piece.last()).map(|&point| key(point)).collect();
    let mut starts: Vec<_> = pieces.iter().map(|piece| key(piece[0])).collect();
    let mut by_start: rustc_hash::FxHashMap<_, _> = starts.iter().copied().zip(pieces).collect();
    // Chains that run in from outside come first, so that none is begun in its middle.
    starts.sort_by_key(|start| ends.contains(start));
    let mut chains = Vec::new();
    for start in starts {
        let Some(mut chain) = by_start.remove(&start) else { continue };
        while let Some(next) = by_start.remove(&key(chain[chain.len() - 1])) {
            chain.extend(&next[1..]);
        }
        let closed = key(chain[chain.len() - 1]) == start;
        chain.truncate(chain.len() - usize::from(closed));
        chains.push((chain, closed));
    }
    chains
}
