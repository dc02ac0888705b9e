//! Pictures for slides and reports: PNG and animated GIF, drawn on the CPU.

use std::path::Path;

use rayon::prelude::*;
use tiny_skia::{FillRule, LineJoin, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::figures::{self, GhostLook};
use super::walls::walls;
use super::{Colour, Paint, Shape, centre, palette};
use crate::error::error;
use crate::grid::{Cell, Direction, Grid};
use crate::maze::{Maze, Task};
use crate::pacman::{Actor, Replay, State};
use crate::puzzle::Answer;
use crate::search::Limits;
use crate::{Error, Result, files};

/// Below this many pixels a cell is a plain square: outlines would only blur.
const FINEST_DETAIL: f32 = 5.0;
const FRAMES_PER_ROUND: usize = 3;
/// In hundredths of a second.
const FRAME_DELAY: u16 = 4;
const LAST_FRAME_DELAY: u16 = 200;
const MOST_GIF_ROUNDS: usize = 20_000;

/// An image with a board's coordinates, and a strip below the board for the score.
#[derive(Clone)]
pub struct Picture {
    pixels: Pixmap,
    transform: Transform,
}

impl Picture {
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
    fn new(grid: &Grid, longest: f32, footer: f32) -> Self {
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

    fn shade(&mut self, cells: impl Iterator<Item = Cell>, colour: Colour) {
        let mut paint = tiny_skia::Paint { anti_alias: false, ..Default::default() };
        paint.set_color(ink(colour));
        let squares = cells.filter_map(|cell| {
            Rect::from_xywh(cell.x as f32 - 0.5, cell.y as f32 - 0.5, 1.0, 1.0)?
                .transform(self.transform)
        });
        squares
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|square| self.pixels.fill_rect(square, &paint, Transform::identity(), None));
    }

    fn draw_walls(&mut self, grid: &Grid) {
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

    fn draw_items(&mut self, state: &State) {
        if self.is_coarse() {
            self.shade(state.food(), palette::DISTANT_FOOD);
        } else {
            self.draw(state.food().map(|cell| figures::dot(centre(cell))));
        }
        self.draw(state.capsules().flat_map(|cell| placed(figures::capsule(), centre(cell))));
        self.draw(placed(figures::digits(state.score(), palette::WHITE), [0.0, -1.2]));
    }

    /// The actors `phase` of the way from one round's positions to the next.
    fn draw_actors(&mut self, from: &[Actor], to: &[Actor], phase: f32) {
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
        picture.draw_actors(&actors, &actors, 1.0);
        picture
    }

    /// A maze with the cells that a search explored and the path that it found.
    pub fn of_path(maze: &Maze, task: Task, answer: &Answer) -> Self {
        let mut picture = Self::new(&maze.grid, 2400.0, 0.0);
        let cell = |place: u32| maze.grid.cell(place as usize);
        picture.shade(
            answer.trace.taken.iter().map(|&node| cell(answer.trace.nodes[node as usize].place)),
            palette::EXPLORED,
        );
        picture.draw_walls(&maze.grid);
        let width = if picture.is_coarse() { 1.0 } else { 0.2 };
        picture.draw([Shape::new(
            Paint::Line(width),
            palette::PACMAN,
            answer.places.iter().map(|&place| centre(cell(place))),
        )]);
        picture.draw(
            maze.targets(task)
                .into_iter()
                .flat_map(|target| placed(figures::goal(), centre(target))),
        );
        picture.draw(placed(figures::pacman(Direction::East, 0.2), centre(maze.start)));
        picture
    }

    pub fn save_png(&self, path: &Path) -> Result<()> {
        files::save(path, &self.pixels.encode_png().map_err(|cause| Error::new(cause.to_string()))?)
    }
}

fn ink([red, green, blue, alpha]: Colour) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(red, green, blue, alpha)
}

fn placed(shapes: Vec<Shape>, at: super::Point) -> impl Iterator<Item = Shape> {
    shapes.into_iter().map(move |shape| shape.moved(at))
}

/// Writes a whole game as a looping GIF.
pub fn save_gif(replay: &Replay, path: &Path, limits: &Limits) -> Result<()> {
    if replay.rounds().len() > MOST_GIF_ROUNDS {
        return Err(error!(
            "the game has {} moves, past the limit of {MOST_GIF_ROUNDS} for a GIF",
            replay.rounds().len()
        ));
    }
    let mut state = replay.setup.start();
    let mut board = Picture::new(state.grid(), 720.0, 1.0);
    board.draw_walls(state.grid());
    let render = |(before, after, phase): &(State, State, f32)| {
        let mut picture = board.clone();
        picture.draw_items(if *phase < 0.5 { before } else { after });
        picture.draw_actors(
            &before.actors().collect::<Vec<_>>(),
            &after.actors().collect::<Vec<_>>(),
            *phase,
        );
        picture.pixels
    };
    let failed = |cause: gif::EncodingError| Error::new(cause.to_string());
    let mut encoder = gif::Encoder::new(
        Vec::new(),
        board.pixels.width() as u16,
        board.pixels.height() as u16,
        &[],
    )
    .map_err(failed)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
    let mut shown = render(&(state.clone(), state.clone(), 1.0));
    encoder.write_lzw_pre_encoded_frame(&changes(None, &shown, FRAME_DELAY)).map_err(failed)?;

    // A few rounds at a time, so that memory does not grow with the game.
    for rounds in replay.rounds().collect::<Vec<_>>().chunks(8) {
        limits.check(0)?;
        let mut moments = Vec::new();
        for round in rounds {
            let before = state.clone();
            state.play_all(round.iter().copied())?;
            moments.extend((1..=FRAMES_PER_ROUND).map(|frame| {
                (before.clone(), state.clone(), frame as f32 / FRAMES_PER_ROUND as f32)
            }));
        }
        let mut images: Vec<Pixmap> = moments.par_iter().map(render).collect();
        images.insert(0, shown);
        for frame in images
            .par_windows(2)
            .map(|pair| changes(Some(&pair[0]), &pair[1], FRAME_DELAY))
            .collect::<Vec<_>>()
        {
            encoder.write_lzw_pre_encoded_frame(&frame).map_err(failed)?;
        }
        shown = images.swap_remove(images.len() - 1);
    }
    encoder
        .write_lzw_pre_encoded_frame(&changes(Some(&shown), &shown, LAST_FRAME_DELAY))
        .map_err(failed)?;
    files::save(path, &encoder.into_inner().map_err(failed)?)
}

/// A frame with only the pixels that differ from the one before.
fn changes(before: Option<&Pixmap>, image: &Pixmap, delay: u16) -> gif::Frame<'static> {
    let differs = |&place: &usize| {
        before.is_none_or(|before| before.pixels()[place] != image.pixels()[place])
    };
    let changed: Vec<usize> = (0..image.pixels().len()).filter(differs).collect();
    // The palette is fitted to the changed pixels alone, and one index is added for "unchanged".
    let mut colours: Vec<u8> = changed
        .iter()
        .flat_map(|&place| &image.data()[4 * place..4 * place + 4])
        .copied()
        .collect();
    colours.extend(palette::GROUND);
    let quantiser =
        color_quant::NeuQuant::new(if before.is_some() { 3 } else { 10 }, 255, &colours);
    let mut indices = vec![u8::MAX; image.pixels().len()];
    changed
        .iter()
        .zip(colours.chunks(4))
        .for_each(|(&place, colour)| indices[place] = quantiser.index_of(colour) as u8);
    let palette: Vec<u8> = quantiser.color_map_rgb().into_iter().chain([0; 3]).collect();
    let mut frame = gif::Frame::from_palette_pixels(
        image.width() as u16,
        image.height() as u16,
        indices,
        palette,
        Some(u8::MAX),
    );
    (frame.delay, frame.dispose) = (delay, gif::DisposalMethod::Keep);
    frame.make_lzw_pre_encoded();
    frame
}
