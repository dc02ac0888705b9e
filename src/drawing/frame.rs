//! One frame of a GIF: drawn on the CPU, with no display.

use std::ops::Range;

use emath::pos2;
use tiny_skia::{ColorU8, Pixmap, Transform};

use super::diagram::Item;
use super::figures::{self, GhostLook};
use super::palette::{self, Theme};
use super::raster::{Raster, ink};
use super::walls::walls;
use super::{Colour, Shape, centre};
use crate::grid::{Cell, Direction, Grid};
use crate::pacman::{Actor, State};

/// Below this many pixels a cell is a plain square: outlines would only blur.
const FINEST_DETAIL: f32 = 5.0;

/// An image with a board's coordinates, and a strip below the board for the score.
#[derive(Clone)]
pub struct Frame {
    pub(super) pixels: Pixmap,
    transform: Transform,
}

impl Frame {
    /// A transparent square of `side` pixels that shows one cell, for an icon.
    pub fn icon(side: u32) -> Option<Self> {
        let scale = side as f32 * 0.95;
        let transform =
            Transform::from_row(scale, 0.0, 0.0, -scale, side as f32 / 2.0, side as f32 / 2.0);
        let mut icon = Self { pixels: Pixmap::new(side, side)?, transform };
        icon.draw(
            figures::pacman(Direction::East, 0.2)
                .into_iter()
                .filter(|shape| shape.colour == palette::PACMAN),
        );
        Some(icon)
    }

    /// An empty board at most about `longest` pixels on a side, but with at least a pixel per cell.
    pub(super) fn new(grid: &Grid, longest: f32) -> Self {
        let cell = (longest / grid.width().max(grid.height()) as f32).floor().clamp(1.0, 48.0);
        let (width, height) = (grid.width() as f32 + 1.0, grid.height() as f32 + 2.0);
        let mut pixels = Pixmap::new((width * cell) as u32, (height * cell) as u32)
            .expect("a grid is never empty or vast");
        pixels.fill(ink(palette::GROUND));
        let margin = (cell / 2.0).floor() + cell / 2.0;
        Self {
            pixels,
            transform: Transform::from_row(
                cell,
                0.0,
                0.0,
                -cell,
                margin,
                (grid.height() - 1) as f32 * cell + margin,
            ),
        }
    }

    fn is_coarse(&self) -> bool {
        self.transform.sx < FINEST_DETAIL
    }

    pub fn rgba(&self) -> Vec<u8> {
        self.pixels.clone().take_demultiplied()
    }

    fn draw(&mut self, shapes: impl IntoIterator<Item = Shape>) {
        let Transform { sx: scale, tx, ty, .. } = self.transform;
        let mut raster = Raster { pixels: &mut self.pixels, zoom: 1.0, theme: Theme::Dark };
        for shape in shapes {
            raster.paint(&Item::of_shape(&shape, pos2(tx, ty), scale));
        }
    }

    /// The pixels of a cell, one range for each row.
    fn spans(&self, cell: Cell) -> impl Iterator<Item = Range<usize>> + use<> {
        let Transform { sx: side, tx, ty, .. } = self.transform;
        let (left, top) = (tx + (cell.x as f32 - 0.5) * side, ty - (cell.y as f32 + 0.5) * side);
        let [left, top, side] = [left, top, side].map(|pixels| pixels.round() as usize);
        let width = self.pixels.width() as usize;
        (top..top + side).map(move |row| row * width + left..row * width + left + side)
    }

    /// Fills whole cells with a colour as it looks on the ground.
    fn shade(&mut self, cells: impl Iterator<Item = Cell>, colour: Colour) {
        let share = f32::from(colour[3]) / 255.0;
        let [red, green, blue] = [0, 1, 2].map(|part| {
            (f32::from(palette::GROUND[part]) * (1.0 - share) + f32::from(colour[part]) * share)
                .round() as u8
        });
        let colour = ColorU8::from_rgba(red, green, blue, u8::MAX).premultiply();
        for cell in cells {
            self.spans(cell).for_each(|span| self.pixels.pixels_mut()[span].fill(colour));
        }
    }

    /// Makes a cell look as it does in another picture of the same board.
    pub(super) fn restore(&mut self, cell: Cell, from: &Self) {
        for span in self.spans(cell) {
            self.pixels.pixels_mut()[span.clone()].copy_from_slice(&from.pixels.pixels()[span]);
        }
    }

    pub(super) fn draw_walls(&mut self, grid: &Grid) {
        if self.is_coarse() {
            self.shade(grid.cells().filter(|&cell| !grid.is_open(cell)), palette::DISTANT_WALL);
        } else {
            self.draw(walls(
                |cell| grid.contains(cell) && !grid.is_open(cell),
                -1..grid.width(),
                -1..grid.height(),
            ));
        }
    }

    pub(super) fn draw_items(&mut self, state: &State) {
        if self.is_coarse() {
            self.shade(state.food(), palette::DISTANT_FOOD);
        } else {
            self.draw(state.food().map(|cell| figures::dot(centre(cell))));
        }
        self.draw(state.capsules().flat_map(|cell| placed(figures::capsule(), centre(cell))));
    }

    pub(super) fn draw_score(&mut self, score: i32) {
        self.draw(placed(figures::digits(score, palette::WHITE), [0.0, -1.2]));
    }

    /// The actors `phase` of the way from one round's positions to the next.
    pub(super) fn draw_actors(&mut self, from: &[Actor], to: &[Actor], phase: f32) {
        for (index, (&from, &to)) in from.iter().zip(to).enumerate().rev() {
            let figure = match index.checked_sub(1) {
                None => figures::pacman(
                    to.heading,
                    figures::chomp(if from.at == to.at { 0.0 } else { phase }),
                ),
                Some(ghost) => figures::ghost(GhostLook::of(ghost, to), phase),
            };
            self.draw(placed(figure, figures::glide(from, to, phase)));
        }
    }
}

fn placed(shapes: Vec<Shape>, at: super::Point) -> impl Iterator<Item = Shape> {
    shapes.into_iter().map(move |shape| shape.moved(at))
}
