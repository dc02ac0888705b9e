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
    // A fill must be convex, so each arm is one, with the middle in all of them to leave no seam.
    let arm = |tip: u8| [0, 1, 3, 5, 7, 9].map(|step| corner(tip + step));
    for place in 0..MOST {
        let is_earned = place < earned;
        let colour = if is_earned { palette::PACMAN } else { theme::MUTED.to_array() };
        let tips = (0..10).step_by(2).filter(|_| is_earned);
        let arms = tips.map(|tip| Shape::new(Paint::Fill, colour, arm(tip)));
        let star = arms.chain([Shape::new(Paint::Loop(1.2 / size), colour, (0..10).map(corner))]);
        let offset = vec2(1.15 * size * (f32::from(place) - 1.0), 0.0);
        mesh::paint(painter, star, centre + offset, size);
    }
}
