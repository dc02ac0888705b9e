//! Every picture as plain geometry, described once. Boards are [`Shape`]s, which the window turns into
//! meshes. Trees, graphs and all else with text are [`diagram`]s. A [`picture`] saves either as a file.
//!
//! On a board one unit is one cell, cell (0, 0) is centred on the origin, and y points up.

mod animation;
pub mod diagram;
pub mod figures;
mod frame;
pub mod graph;
pub mod legend;
pub mod maze;
pub mod palette;
pub mod picture;
pub mod race;
mod raster;
pub mod tictactoe;
pub mod tree;
pub mod viewport;
pub mod walls;

use std::f32::consts::TAU;

pub use animation::{gif, is_our_gif};
pub use frame::Frame;

/// Red, green, blue and opacity, in sRGB.
pub type Colour = [u8; 4];
pub type Point = [f32; 2];

/// How a shape's points are painted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    /// A polygon, all of which can be seen from its first point.
    Fill,
    /// The same with hard edges, so that neighbouring tiles leave no seam.
    Tile,
    /// An open line of this width.
    Line(f32),
    /// A closed line of this width.
    Loop(f32),
}

#[derive(Clone, Debug)]
pub struct Shape {
    pub points: Vec<Point>,
    pub paint: Paint,
    pub colour: Colour,
}

impl Shape {
    pub fn new(paint: Paint, colour: Colour, points: impl IntoIterator<Item = Point>) -> Self {
        Self { points: points.into_iter().collect(), paint, colour }
    }

    pub fn disc(centre: Point, radius: f32, colour: Colour) -> Self {
        Self::new(Paint::Fill, colour, circle(centre, radius))
    }

    /// The same line, `factor` times as wide.
    pub fn thickened(mut self, factor: f32) -> Self {
        if let Paint::Line(width) | Paint::Loop(width) = &mut self.paint {
            *width *= factor;
        }
        self
    }

    pub fn moved(mut self, by: Point) -> Self {
        self.points.iter_mut().for_each(|point| *point = [point[0] + by[0], point[1] + by[1]]);
        self
    }
}

/// Points along an arc, both ends included. Angles are in turns, anticlockwise from east.
pub fn arc(
    centre: Point,
    radius: f32,
    from: f32,
    to: f32,
) -> impl DoubleEndedIterator<Item = Point> + ExactSizeIterator {
    let steps = ((to - from).abs() * (8.0 + 110.0 * radius).min(56.0)).ceil().max(1.0) as u32;
    (0..steps + 1).map(move |step| {
        let (sin, cos) = (TAU * (from + (to - from) * step as f32 / steps as f32)).sin_cos();
        [centre[0] + radius * cos, centre[1] + radius * sin]
    })
}

pub fn circle(centre: Point, radius: f32) -> impl Iterator<Item = Point> {
    arc(centre, radius, 0.0, 1.0).skip(1)
}

pub fn centre(cell: crate::grid::Cell) -> Point {
    [cell.x as f32, cell.y as f32]
}

/// The same colour with another opacity.
pub fn faded(colour: Colour, opacity: f32) -> Colour {
    [colour[0], colour[1], colour[2], (f32::from(colour[3]) * opacity) as u8]
}
