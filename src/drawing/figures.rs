//! Pacman, the ghosts, food and marks, each centred on the origin.

use std::f32::consts::TAU;

use super::{Colour, Paint, Point, Shape, arc, circle, faded, palette};
use crate::grid::Direction;
use crate::pacman::Actor;

const BODY: f32 = 0.5;
/// A scared ghost blinks for this many of its last moves.
const WARNING_MOVES: u8 = 10;

/// Pacman facing a direction. At a `gape` of 1 his mouth has opened all the way round.
pub fn pacman(facing: Direction, gape: f32) -> Vec<Shape> {
    if gape >= 1.0 {
        return Vec::new();
    }
    let ahead = [0.5, 0.0, 0.0, 0.25, 0.75][facing as usize];
    let half = gape.max(0.02) / 2.0;
    let (sin, cos) = (TAU * ahead).sin_cos();
    let hinge = 0.1 * (1.0 - 2.0 * gape).max(0.0);
    // Two halves, because a sharp notch cannot be given soft edges.
    let jaw = |from: f32, to: f32| {
        Shape::new(
            Paint::Fill,
            palette::PACMAN,
            [[-hinge * cos, -hinge * sin]].into_iter().chain(arc([0.0, 0.0], BODY, from, to)),
        )
    };
    let overlap = 0.04_f32.min(0.5 - half);
    let mut shapes = halo(BODY, palette::PACMAN, 1.0 - gape);
    shapes.extend([
        jaw(ahead + half, ahead + 0.5 + overlap),
        jaw(ahead + 0.5 - overlap, ahead + 1.0 - half),
    ]);
    shapes
}

/// The gape of a chomping Pacman, `phase` of the way through a step.
pub fn chomp(phase: f32) -> f32 {
    0.13 + 0.11 * (TAU * phase).cos()
}

/// How a ghost looks, apart from its skirt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GhostLook {
    pub colour: Colour,
    pub heading: Direction,
    pub scared: bool,
}

impl GhostLook {
    pub fn of(index: usize, ghost: Actor) -> Self {
        let colour = match ghost.scared {
            0 => palette::ghost(index),
            left if left <= WARNING_MOVES && left % 2 == 0 => palette::WHITE,
            _ => palette::SCARED,
        };
        Self { colour, heading: ghost.heading, scared: ghost.scared > 0 }
    }
}

/// A ghost whose skirt is `phase` of the way through a ripple.
pub fn ghost(look: GhostLook, phase: f32) -> Vec<Shape> {
    let radius = BODY - 0.03;
    let hem = (0..=36).map(|step| {
        let along = step as f32 / 36.0;
        [radius * (2.0 * along - 1.0), -0.42 + 0.065 * (TAU * (3.0 * along + phase)).cos()]
    });
    let outline =
        arc([0.0, 0.04], radius, 0.25, 0.5).chain(hem).chain(arc([0.0, 0.04], radius, 0.0, 0.23));
    let mut shapes = halo(BODY, look.colour, 0.8);
    shapes.push(Shape::new(Paint::Fill, look.colour, outline));
    if look.scared {
        let face = if look.colour == palette::WHITE { palette::BAD } else { palette::FOOD };
        shapes.extend([-0.16, 0.16].map(|x| Shape::disc([x, 0.12], 0.07, face)));
        let mouth = (0..7)
            .map(|step| [step as f32 * 0.09 - 0.27, if step % 2 == 0 { -0.18 } else { -0.1 }]);
        shapes.push(Shape::new(Paint::Line(0.045), face, mouth));
    } else {
        let (x, y) = look.heading.offset();
        let gaze = |side: f32, reach: f32| [side + reach * x as f32, 0.1 + reach * y as f32];
        for side in [-0.18, 0.18] {
            shapes.extend([
                Shape::disc(gaze(side, 0.04), 0.145, palette::EYE),
                Shape::disc(gaze(side, 0.1), 0.075, palette::PUPIL),
            ]);
        }
    }
    shapes
}

fn halo(radius: f32, colour: Colour, strength: f32) -> Vec<Shape> {
    [1.36, 1.24, 1.12]
        .map(|scale| Shape::disc([0.0, 0.0], radius * scale, faded(colour, 0.012 * strength)))
        .to_vec()
}

pub fn dot(at: Point) -> Shape {
    Shape::disc(at, 0.095, palette::FOOD)
}

pub fn capsule() -> Vec<Shape> {
    let mut shapes = halo(0.28, palette::FOOD, 2.0);
    shapes.push(Shape::disc([0.0, 0.0], 0.24, palette::FOOD));
    shapes
}

/// A target, for the goal of a path.
pub fn goal() -> Vec<Shape> {
    vec![
        Shape::new(Paint::Loop(0.09), palette::GOOD, circle([0.0, 0.0], 0.36)),
        Shape::disc([0.0, 0.0], 0.16, palette::GOOD),
    ]
}

/// A straight line with round ends.
pub fn bar(from: Point, to: Point, width: f32, colour: Colour) -> Shape {
    let ahead = (to[1] - from[1]).atan2(to[0] - from[0]) / TAU;
    Shape::new(
        Paint::Fill,
        colour,
        arc(to, width / 2.0, ahead - 0.25, ahead + 0.25).chain(arc(
            from,
            width / 2.0,
            ahead + 0.25,
            ahead + 0.75,
        )),
    )
}

/// An X, `drawn` of the way from nothing to whole.
pub fn cross(drawn: f32, colour: Colour) -> Vec<Shape> {
    let stroke = |side: f32, share: f32| {
        (share > 0.0).then(|| {
            bar(
                [-0.25 * side, 0.25],
                [side * (0.5 * share - 0.25), 0.25 - 0.5 * share],
                0.1,
                colour,
            )
        })
    };
    [stroke(1.0, (2.0 * drawn).min(1.0)), stroke(-1.0, 2.0 * drawn - 1.0)]
        .into_iter()
        .flatten()
        .collect()
}

/// An O, `drawn` of the way from nothing to whole.
pub fn nought(drawn: f32, colour: Colour) -> Vec<Shape> {
    // Drawn large and scaled down, for more points than a circle of its size would get.
    let small = |point: Point| point.map(|part| part * 0.27);
    if drawn >= 1.0 {
        return vec![Shape::new(Paint::Loop(0.1), colour, circle([0.0, 0.0], 1.0).map(small))];
    }
    vec![Shape::new(Paint::Line(0.1), colour, arc([0.0, 0.0], 1.0, 0.25, 0.26 + drawn).map(small))]
}

/// A number in seven-segment digits that start at the origin, for pictures that have no font.
pub fn digits(number: i32, colour: Colour) -> Vec<Shape> {
    const LIT: [u8; 10] = [0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f];
    const JOINTS: [Point; 6] =
        [[0.0, 0.25], [0.26, 0.25], [0.26, 0.0], [0.26, -0.25], [0.0, -0.25], [0.0, 0.0]];
    let mut shapes = Vec::new();
    for (place, symbol) in number.to_string().chars().enumerate() {
        let lit = symbol.to_digit(10).map_or(0x40, |digit| LIT[digit as usize]);
        let segment = |segment: usize| {
            if segment == 6 {
                (JOINTS[5], JOINTS[2])
            } else {
                (JOINTS[segment], JOINTS[(segment + 1) % 6])
            }
        };
        let bars = (0..7).filter(|segment| lit >> segment & 1 == 1).map(segment);
        shapes.extend(
            bars.map(|(from, to)| bar(from, to, 0.08, colour).moved([place as f32 * 0.46, 0.0])),
        );
    }
    shapes
}

/// Where an actor is, `phase` of the way through a round. One that was eaten does not glide home.
pub fn glide(from: Actor, to: Actor, phase: f32) -> Point {
    let (start, end) = (from.at.xy(), to.at.xy());
    if (end[0] - start[0]).abs() + (end[1] - start[1]).abs() > 1.0 {
        return if phase < 1.0 { start } else { end };
    }
    [0, 1].map(|axis| start[axis] + (end[axis] - start[axis]) * phase)
}
