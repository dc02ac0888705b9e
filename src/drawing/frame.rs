//! Pictures for slides and reports: drawn on the CPU, with no display.

use std::io::{BufRead, Seek};
use std::ops::Range;

use tiny_skia::{ColorU8, FillRule, LineJoin, PathBuilder, Pixmap, Stroke, Transform};

use super::figures::{self, GhostLook};
use super::walls::walls;
use super::{Colour, Paint, Shape, centre, palette};
use crate::grid::{Cell, Direction, Grid, Terrain};
use crate::maze::{Maze, Task};
use crate::pacman::{Actor, State};
use crate::puzzle::Answer;
use crate::{Error, Result};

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
    pub(super) fn new(grid: &Grid, longest: f32, footer: f32) -> Self {
        let cell = (longest / grid.width().max(grid.height()) as f32).floor().clamp(1.0, 48.0);
        let (width, height) = (grid.width() as f32 + 1.0, grid.height() as f32 + 1.0 + footer);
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
        for shape in shapes {
            let mut path = PathBuilder::new();
            for (place, &[x, y]) in shape.points.iter().enumerate() {
                if place == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
            }
            if !matches!(shape.paint, Paint::Line(_)) {
                path.close();
            }
            let Some(path) = path.finish() else { continue };
            let mut paint =
                tiny_skia::Paint { anti_alias: shape.paint != Paint::Tile, ..Default::default() };
            let [red, green, blue, alpha] = shape.colour;
            // The window blends in linear light, where a faint layer shows more than it does here.
            paint.set_color(ink([
                red,
                green,
                blue,
                (255.0 * (f32::from(alpha) / 255.0).powf(0.65)) as u8,
            ]));
            match shape.paint {
                Paint::Fill | Paint::Tile => {
                    self.pixels.fill_path(&path, &paint, FillRule::Winding, self.transform, None)
                }
                Paint::Line(width) | Paint::Loop(width) => {
                    let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
                    self.pixels.stroke_path(&path, &paint, &stroke, self.transform, None);
                }
            }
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

    /// A position of a game.
    pub fn of_state(state: &State) -> Self {
        let mut picture = Self::new(state.grid(), 2400.0, 1.0);
        let actors: Vec<Actor> = state.actors().collect();
        picture.draw_walls(state.grid());
        picture.draw_items(state);
        picture.draw_score(state.score());
        picture.draw_actors(&actors, &actors, 1.0);
        picture
    }

    /// A maze with the cells that a search explored and the path that it found.
    pub fn of_path(maze: &Maze, task: Task, answer: &Answer) -> Self {
        let mut picture = Self::new(&maze.grid, 2400.0, 0.0);
        let cell = |place: u32| maze.grid.cell(place as usize);
        let water = maze.grid.cells().filter(|&cell| maze.grid.terrain(cell) == Terrain::Water);
        picture.shade(water, palette::WATER);
        picture.shade(
            answer.trace.taken.iter().map(|&node| cell(answer.trace.nodes[node as usize].place)),
            palette::EXPLORED,
        );
        picture.draw_walls(&maze.grid);
        let (path, targets) =
            (answer.places.iter().map(|&place| cell(place)), maze.targets(task).into_iter());
        if picture.is_coarse() {
            picture.shade(path, palette::PACMAN);
            picture.shade(targets, palette::GOOD);
        } else {
            picture.draw([Shape::new(Paint::Line(0.2), palette::PACMAN, path.map(centre))]);
            picture.draw(targets.flat_map(|target| placed(figures::goal(), centre(target))));
        }
        picture.draw(placed(figures::pacman(Direction::East, 0.2), centre(maze.start)));
        picture
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        self.pixels.encode_png().map_err(|cause| Error::new(cause.to_string()))
    }
}

/// Whether [`Frame::to_png`] made this file: a top corner has our ground's colour, and it has none
/// of the details that an image editor adds.
pub fn is_our_png(file: impl BufRead + Seek) -> bool {
    let Ok(mut reader) = png::Decoder::new(file).read_info() else { return false };
    let info = reader.info();
    let is_bare = info.pixel_dims.is_none()
        && info.srgb.is_none()
        && info.icc_profile.is_none()
        && info.source_chromaticities.is_none()
        && info.uncompressed_latin1_text.is_empty();
    is_bare
        && reader.next_row().ok().flatten().is_some_and(|row| {
            row.data().starts_with(&palette::GROUND) || row.data().ends_with(&palette::GROUND)
        })
}

fn ink([red, green, blue, alpha]: Colour) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(red, green, blue, alpha)
}

fn placed(shapes: Vec<Shape>, at: super::Point) -> impl Iterator<Item = Shape> {
    shapes.into_iter().map(move |shape| shape.moved(at))
}
