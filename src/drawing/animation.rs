//! A whole game as an animated GIF.

use std::io::Read;
use std::sync::Arc;

use rayon::prelude::*;
use tiny_skia::Pixmap;

use super::{Frame, palette};
use crate::pacman::{Actor, Replay, State};
use crate::search::Limits;
use crate::support::error::error;
use crate::{Error, Result};

const FRAMES_PER_ROUND: usize = 3;
/// In hundredths of a second.
const FRAME_DELAY: u16 = 4;
const LAST_FRAME_DELAY: u16 = 200;
const MOST_ROUNDS: usize = 20_000;
/// The palette's index for a pixel that stays as it was.
const UNCHANGED: u8 = u8::MAX;

/// The game between two rounds.
#[derive(Clone)]
struct Still {
    /// The walls, dots and capsules.
    scenery: Arc<Frame>,
    actors: Vec<Actor>,
    score: i32,
}

impl Still {
    fn new(walls: &Frame, state: &State) -> Self {
        let mut scenery = walls.clone();
        scenery.draw_items(state);
        Self { scenery: Arc::new(scenery), actors: state.actors().collect(), score: state.score() }
    }

    /// The still one round later. Rubbing one dot out is far cheaper than drawing all the others.
    fn next(&self, walls: &Frame, state: &State, ate: bool) -> Self {
        let (cell, mut scenery) = (state.pacman().at.cell(), self.scenery.clone());
        let in_glow = |capsule: crate::grid::Cell| {
            capsule.x.abs_diff(cell.x).max(capsule.y.abs_diff(cell.y)) <= 1
        };
        if ate && state.layout().capsules().any(in_glow) {
            return Self::new(walls, state);
        } else if ate {
            Arc::make_mut(&mut scenery).restore(cell, walls);
        }
        Self { scenery, actors: state.actors().collect(), score: state.score() }
    }

    /// The picture `phase` of the way to the next still.
    fn towards(&self, next: &Self, phase: f32) -> Pixmap {
        let nearer = if phase < 0.5 { self } else { next };
        let mut picture = Frame::clone(&nearer.scenery);
        picture.draw_score(nearer.score);
        picture.draw_actors(&self.actors, &next.actors, phase);
        picture.pixels
    }
}

/// Whether [`gif`] made this file: its first frame has our delay and our palette's layout.
pub fn is_our_gif(file: impl Read) -> bool {
    let Ok(mut decoder) = gif::Decoder::new(file) else { return false };
    let has_blank_palette = decoder.global_palette() == Some(&[0; 6]);
    let first = decoder.next_frame_info().ok().flatten();
    has_blank_palette
        && first
            .is_some_and(|frame| (frame.delay, frame.transparent) == (FRAME_DELAY, Some(UNCHANGED)))
}

/// A game as a looping GIF.
pub fn gif(replay: &Replay, limits: &Limits) -> Result<Vec<u8>> {
    if replay.rounds().len() > MOST_ROUNDS {
        return Err(error!(
            "the game has {} moves, past the limit of {MOST_ROUNDS} for a GIF",
            replay.rounds().len()
        ));
    }
    let mut state = replay.setup.start();
    let mut walls = Frame::new(state.grid(), 720.0);
    walls.draw_walls(state.grid());
    let mut still = Still::new(&walls, &state);
    let mut shown = still.towards(&still, 1.0);

    let failed = |cause: gif::EncodingError| Error::new(cause.to_string());
    let (width, height) = (shown.width() as u16, shown.height() as u16);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).map_err(failed)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
    let mut write = |frame: gif::Frame| encoder.write_lzw_pre_encoded_frame(&frame).map_err(failed);
    write(changes(None, &shown, FRAME_DELAY))?;

    // A few rounds at a time, so that memory does not grow with the game.
    let batch = (8_000_000 / (FRAMES_PER_ROUND * shown.pixels().len())).clamp(1, 8);
    for rounds in replay.rounds().collect::<Vec<_>>().chunks(batch) {
        limits.check(0)?;
        let mut moments = Vec::new();
        for round in rounds {
            let eaten = state.eaten_key();
            state.play_all(round.iter().copied())?;
            let next = still.next(&walls, &state, state.eaten_key() != eaten);
            let phases = (1..=FRAMES_PER_ROUND).map(|frame| frame as f32 / FRAMES_PER_ROUND as f32);
            moments.extend(phases.map(|phase| (still.clone(), next.clone(), phase)));
            still = next;
            limits.monitor.add_move();
        }
        let mut images: Vec<Pixmap> =
            moments.par_iter().map(|(from, to, phase)| from.towards(to, *phase)).collect();
        images.insert(0, shown);
        let frames =
            images.par_windows(2).map(|pair| changes(Some(&pair[0]), &pair[1], FRAME_DELAY));
        frames.collect::<Vec<_>>().into_iter().try_for_each(&mut write)?;
        shown = images.swap_remove(images.len() - 1);
    }
    write(changes(Some(&shown), &shown, LAST_FRAME_DELAY))?;
    encoder.into_inner().map_err(failed)
}

/// A frame with only the pixels that differ from the one before, cut down to the box around them.
fn changes(before: Option<&Pixmap>, image: &Pixmap, delay: u16) -> gif::Frame<'static> {
    let width = image.width() as usize;
    let bytes = |row: usize| 4 * row * width..4 * (row + 1) * width;
    let rows = (0..image.height() as usize).filter(|&row| {
        before.is_none_or(|before| before.data()[bytes(row)] != image.data()[bytes(row)])
    });
    let changed: Vec<usize> = rows
        .flat_map(|row| row * width..(row + 1) * width)
        .filter(|&place| {
            before.is_none_or(|before| before.pixels()[place] != image.pixels()[place])
        })
        .collect();
    let span = |coordinate: &dyn Fn(&usize) -> usize| {
        let low = changed.iter().map(coordinate).min().unwrap_or(0);
        (low, changed.iter().map(coordinate).max().unwrap_or(0) + 1 - low)
    };
    let ((left, across), (top, down)) =
        (span(&|place| place % width), span(&|place| place / width));

    // The palette is fitted to the changed pixels alone.
    let pixels = image.data().as_chunks::<4>().0;
    let colours: Vec<u8> =
        changed.iter().flat_map(|&place| pixels[place]).chain(palette::GROUND).collect();
    let quantiser = color_quant::NeuQuant::new(
        if before.is_some() { 3 } else { 10 },
        UNCHANGED.into(),
        &colours,
    );
    let mut indices = vec![UNCHANGED; across * down];
    for place in changed {
        indices[(place / width - top) * across + place % width - left] =
            quantiser.index_of(&pixels[place]) as u8;
    }
    let palette: Vec<u8> = quantiser.color_map_rgb().into_iter().chain([0; 3]).collect();
    let mut frame = gif::Frame::from_palette_pixels(
        across as u16,
        down as u16,
        indices,
        palette,
        Some(UNCHANGED),
    );
    (frame.left, frame.top) = (left as u16, top as u16);
    (frame.delay, frame.dispose) = (delay, gif::DisposalMethod::Keep);
    frame.make_lzw_pre_encoded();
    frame
}
