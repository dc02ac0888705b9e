//! Short-lived entities: the points that pop up, a dot that is being eaten, and the end of a game.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::game::Situation;
use crate::app::Scene;
use crate::app::history::History;
use crate::app::messages::{Animating, MovePlayed, PositionSet};
use crate::app::playback::{Playback, frame_seconds};
use crate::app::render::Figure;
use crate::drawing::{Point, centre};
use crate::pacman::{Ending, Event, GHOST_POINTS, State};

/// For how many seconds the end of a game is animated.
const ENDING_SECONDS: f32 = 1.8;
const MOST_POPUPS: usize = 24;
const SPARKS: usize = 28;
/// How far through a move Pacman's mouth covers the dot.
const DOT_REACHED: f32 = 0.6;

/// Seconds of play. It stands still while nothing moves.
#[derive(Resource, Default)]
pub struct AnimationTime(pub f32);

/// An entity that is despawned by a seek or a new game.
#[derive(Component, Default)]
#[require(DespawnOnExit<Scene> = DespawnOnExit(Scene::Pacman))]
pub struct Effect;

#[derive(Component)]
#[require(Effect)]
pub struct ScorePopup {
    pub at: Point,
    pub points: i32,
    /// From 0 when it appears to 1 when it is gone.
    pub age: f32,
}

/// The rules take a dot at the start of a move, and it is drawn until Pacman gets there.
#[derive(Component)]
#[require(Effect)]
pub struct EatenDot;

#[derive(Component)]
#[require(Effect)]
pub struct GameOver {
    pub ending: Ending,
    /// Since the last move was shown.
    pub seconds: f32,
}

#[derive(Component)]
#[require(Effect)]
pub struct Spark {
    origin: Point,
    number: usize,
}

pub fn clear(
    mut commands: Commands,
    mut position_set: MessageReader<PositionSet<State>>,
    effects: Query<Entity, With<Effect>>,
) {
    if position_set.read().count() > 0 {
        effects.iter().for_each(|entity| commands.entity(entity).despawn());
    }
}

pub fn spawn_popups(
    mut commands: Commands,
    mut played: MessageReader<MovePlayed<State>>,
    history: Res<History<State>>,
    popups: Query<(), With<ScorePopup>>,
) {
    let Some(MovePlayed { events }) = played.read().last() else { return };
    let ends_game = events.contains(&Event::Won) || events.contains(&Event::Died);
    let points = events.iter().map(|event| event.points()).sum();
    if points > 0 && !ends_game && popups.count() < MOST_POPUPS {
        commands.spawn(ScorePopup { at: history.position().pacman().at.xy(), points, age: 0.0 });
    }
}

pub fn fade_popups(
    mut commands: Commands,
    time: Res<Time>,
    mut popups: Query<(Entity, &mut ScorePopup)>,
) {
    for (entity, mut popup) in &mut popups {
        popup.age += frame_seconds(&time) / if popup.points < GHOST_POINTS { 0.5 } else { 1.2 };
        if popup.age >= 1.0 {
            commands.entity(entity).despawn();
        }
        commands.write_message(Animating);
    }
}

pub fn show_eaten_dot(
    mut commands: Commands,
    mut played: MessageReader<MovePlayed<State>>,
    playback: Res<Playback<State>>,
    dots: Query<Entity, With<EatenDot>>,
) {
    let latest = played.read().last();
    let is_reached = playback.progress() >= DOT_REACHED;
    if is_reached || latest.is_some() {
        dots.iter().for_each(|entity| commands.entity(entity).despawn());
    }
    for event in latest.iter().flat_map(|played| &played.events) {
        if let (&Event::AteDot(cell), false) = (event, is_reached) {
            commands.spawn((EatenDot, Figure::Dot.at(centre(cell))));
        }
    }
}

/// A game also ends without an event: at its limit of moves, or by a seek to its end.
pub fn mark_game_over(
    mut commands: Commands,
    situation: Situation,
    scene: Res<bevy::state::state::State<Scene>>,
    marked: Option<Single<Entity, With<GameOver>>>,
) {
    let state = situation.history.position();
    match (situation.is_over(), marked) {
        (true, None) => {
            let ending = Ending::of(state);
            // Coming back to the scene does not show the ending again.
            let seconds = if scene.is_changed() { ENDING_SECONDS } else { 0.0 };
            commands.spawn(GameOver { ending, seconds });
            for number in (0..SPARKS).filter(|_| ending == Ending::Win) {
                let origin = state.pacman().at.xy();
                commands.spawn((Spark { origin, number }, Figure::Spark(number % 6).at(origin)));
            }
        }
        // A person has taken over from an agent that was stopped.
        (false, Some(entity)) => commands.entity(*entity).despawn(),
        _ => {}
    }
}

pub fn advance_time(
    time: Res<Time>,
    playback: Res<Playback<State>>,
    mut animation: ResMut<AnimationTime>,
    game_over: Option<Single<&mut GameOver>>,
    mut animating: MessageWriter<Animating>,
) {
    if playback.progress() < 1.0 {
        animation.0 += frame_seconds(&time);
    } else if let Some(mut game_over) = game_over.filter(|end| end.seconds < ENDING_SECONDS) {
        animation.0 += frame_seconds(&time);
        game_over.seconds += frame_seconds(&time);
        animating.write(Animating);
    }
}

pub fn move_sparks(
    game_over: Single<&GameOver>,
    mut sparks: Query<(&Spark, &Figure, &mut Transform)>,
) {
    let age = (game_over.seconds / ENDING_SECONDS).min(1.0);
    for (&Spark { origin: [x, y], number }, figure, mut transform) in &mut sparks {
        let (sin, cos) = (TAU * number as f32 / SPARKS as f32).sin_cos();
        let reach = (2.0 + 1.3 * (number % 3) as f32) * (1.0 - (1.0 - age).powi(3));
        let size = if age > 0.0 { 1.0 - age } else { 0.0 };
        *transform = figure.transform([x + reach * cos, y + reach * sin - age * age], size);
    }
}
