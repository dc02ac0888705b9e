//! Playing a game over time: when a move is due, and the one system that applies it.

use std::marker::PhantomData;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::history::{History, Playable};
use super::messages::{Animating, MoveChosen, MovePlayed, PositionSet, Source};
use super::review::{self, Reviewer};
use super::{Phase, Scene};

/// After a pause, the move that is being shown ends at this many moves a second at least.
const SETTLING_SPEED: f32 = 10.0;

/// The clock runs first in [`Phase::Choose`], so a scene's own choosers go after this set.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clock;

pub fn add_game<G: Playable>(app: &mut App, scene: Scene, start: G, speed: f32) {
    let clock = (advance_clock::<G>, choose_recorded_moves::<G>).chain().in_set(Clock);
    app.insert_resource(History::new(start))
        .insert_resource(Playback::<G>::new(speed))
        .insert_resource(Reviewer::<G>::default())
        .add_message::<MoveChosen<G>>()
        .add_message::<MovePlayed<G>>()
        .add_message::<PositionSet<G>>()
        .add_systems(Update, clock.in_set(Phase::Choose).run_if(in_state(scene)))
        .add_systems(Update, apply_moves::<G>.in_set(Phase::Apply))
        .add_systems(
            Update,
            review::advance::<G>
                .in_set(Phase::Apply)
                .after(apply_moves::<G>)
                .run_if(in_state(scene)),
        )
        .add_systems(OnEnter(scene), |mut set: MessageWriter<PositionSet<G>>| {
            set.write_default();
        })
        // The clock stops with its scene, and a move that is half shown would keep the window awake.
        .add_systems(OnExit(scene), |mut playback: ResMut<Playback<G>>| playback.progress = 1.0);
}

/// The seconds since the last frame. A long sleep counts as a short one, so nothing jumps after it.
pub fn frame_seconds(time: &Time) -> f32 {
    time.delta_secs().min(0.1)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Paused,
    Playing,
    /// One move is to be made as soon as there is one.
    AwaitingStep,
    /// That move is being shown.
    Stepping,
}

#[derive(Resource)]
pub struct Playback<G> {
    pub mode: Mode,
    /// Moves per second.
    pub speed: f32,
    /// How much of the latest move has been shown, from 0 to 1. Each whole beyond that is a move that is due.
    progress: f32,
    game: PhantomData<G>,
}

impl<G> Playback<G> {
    fn new(speed: f32) -> Self {
        Self { mode: Mode::Paused, speed, progress: 1.0, game: PhantomData }
    }

    pub fn is_playing(&self) -> bool {
        self.mode == Mode::Playing
    }

    pub fn set_playing(&mut self, playing: bool) {
        self.mode = if playing { Mode::Playing } else { Mode::Paused };
    }

    pub fn step(&mut self) {
        self.mode = Mode::AwaitingStep;
        self.progress = 1.0;
    }

    /// Makes the next move due now.
    pub fn finish_move(&mut self) {
        self.progress = 1.0;
    }

    pub fn progress(&self) -> f32 {
        self.progress.min(1.0)
    }

    /// How many moves should be made in this frame.
    pub fn moves_due(&self) -> usize {
        match self.mode {
            Mode::Playing => self.progress as usize,
            Mode::AwaitingStep => 1,
            Mode::Paused | Mode::Stepping => 0,
        }
    }
}

/// A game, for the systems that start it or move along its timeline.
#[derive(SystemParam)]
pub struct GameControl<'w, G: Playable> {
    pub history: ResMut<'w, History<G>>,
    pub playback: ResMut<'w, Playback<G>>,
    pub reviewer: ResMut<'w, Reviewer<G>>,
    position_set: MessageWriter<'w, PositionSet<G>>,
}

impl<G: Playable> GameControl<'_, G> {
    /// Shows another game, paused.
    pub fn start(&mut self, history: History<G>) {
        *self.history = history;
        *self.reviewer = Reviewer::default();
        self.show_position();
    }

    /// Goes to a position, and pauses.
    pub fn seek(&mut self, number: usize) {
        self.playback.mode = Mode::Paused;
        if number != self.history.cursor() {
            self.history.seek(number);
            self.show_position();
        }
    }

    fn show_position(&mut self) {
        self.playback.mode = Mode::Paused;
        self.playback.progress = 1.0;
        self.position_set.write_default();
    }
}

fn advance_clock<G: Playable>(mut playback: ResMut<Playback<G>>, time: Res<Time>) {
    let speed = match playback.mode {
        Mode::Paused => playback.speed.max(SETTLING_SPEED),
        _ => playback.speed,
    };
    playback.progress += frame_seconds(&time) * speed;
    if playback.mode == Mode::Stepping && playback.progress >= 1.0 {
        playback.mode = Mode::Paused;
    }
}

fn choose_recorded_moves<G: Playable>(
    history: Res<History<G>>,
    playback: Res<Playback<G>>,
    mut chosen: MessageWriter<MoveChosen<G>>,
) {
    for number in (history.cursor()..history.length()).take(playback.moves_due()) {
        chosen.write(MoveChosen {
            revision: history.revision(),
            number,
            actions: history.actions(number..number + 1).to_vec(),
            source: Source::Recording,
            note: None,
        });
    }
}

/// The one place where a move reaches a board, whoever chose it.
fn apply_moves<G: Playable>(
    mut chosen: ResMut<Messages<MoveChosen<G>>>,
    mut history: ResMut<History<G>>,
    mut playback: ResMut<Playback<G>>,
    mut played: MessageWriter<MovePlayed<G>>,
    mut animating: MessageWriter<Animating>,
) {
    let mut has_moved = false;
    for chosen in chosen.drain() {
        if (chosen.revision, chosen.number) != (history.revision(), history.cursor()) {
            continue;
        }
        if chosen.source == Source::Person {
            history.branch();
            playback.mode = Mode::Playing;
            playback.progress = 0.0;
        } else if playback.mode == Mode::AwaitingStep {
            playback.mode = Mode::Stepping;
            playback.progress = 0.0;
        } else {
            playback.progress -= 1.0;
        }
        if let Some(note) = chosen.note {
            history.annotate(chosen.number, note);
        }
        played.write(MovePlayed { events: history.play(&chosen.actions) });
        has_moved = true;
    }
    // Time that was spent waiting for a move is not made up for.
    playback.progress = playback.progress();
    if has_moved || playback.progress < 1.0 {
        animating.write(Animating);
    }
}
