//! A row of three stars.

use std::f32::consts::TAU;

use bevy_egui::egui::{Painter, Pos2, vec2};

use super::theme;
use crate::app::render::mesh;
use crate::drawing::{Paint, Shape, palette};

pub const MOST: u8 = 3;

/// Those that are `earned` are filled, and the others outlined. Each is `size` across.
pub fn paint(painter: &Painter, centre: Pos2, size: f32, earned: u8) {
    let corner = |number: u8| {
        let (sin, cos) = (TAU * f32::from(number) / 10.0).sin_cos();
        let radius = if number.is_multiple_of(2) { 0.5 } else { 0.23 };
        [radius * sin, radius * cos]
    };
    let from_centre = || [[0.0, 0.0]].into_iter().chain((0..=10).map(corner));
    for place in 0..MOST {
        let is_earned = place < earned;
        let colour = if is_earned { palette::PACMAN } else { theme::MUTED.to_array() };
        // The outline gives the fill its soft edge.
        let fill = is_earned.then(|| Shape::new(Paint::Tile, colour, from_centre()));
        let outline = Shape::new(Paint::Loop(1.2 / size), colour, (0..10).map(corner));
        let offset = vec2(1.15 * size * (f32::from(place) - 1.0), 0.0);
        mesh::paint(painter, fill.into_iter().chain([outline]), centre + offset, size);
    }
}
