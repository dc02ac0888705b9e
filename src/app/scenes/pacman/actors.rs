//! The entities of Pacman and the ghosts.

use bevy::prelude::*;

use super::effects::{AnimationTime, GameOver};
use super::steering::Turned;
use super::{BoardView, Options};
use crate::app::Scene;
use crate::app::history::History;
use crate::app::messages::{MovePlayed, PositionSet};
use crate::app::playback::Playback;
use crate::app::render::board::emphasis;
use crate::app::render::{Figure, ShownBoard};
use crate::app::ui::view::around;
use crate::drawing::Point;
use crate::drawing::figures::{self, GhostLook};
use crate::pacman::{Actor, Ending, Event, State};

/// A board whose cells would be smaller than this is shown close up, following Pacman.
const READABLE_CELL: f32 = 13.0;
const DYING_SECONDS: f32 = 1.1;

#[derive(Component)]
pub struct Pacman;

#[derive(Component)]
pub struct Ghost {
    pub index: usize,
    /// In the latest move. It stays blue until Pacman reaches it.
    was_eaten: bool,
}

/// Where an actor was before the latest move, and where it is now.
#[derive(Component)]
pub struct Glide {
    from: Actor,
    to: Actor,
    /// Where it was drawn when Pacman turned between cells, until the next move comes.
    held: Option<Vec2>,
    /// How far from its cell it began this move. That is made up for on the way.
    lag: Vec2,
}

impl Glide {
    fn standing(actor: Actor) -> Self {
        Self { from: actor, to: actor, held: None, lag: Vec2::ZERO }
    }

    fn go(&mut self, from: Actor, to: Actor) {
        let lag = self.held.map(|held| held - Vec2::from(from.at.xy()));
        // A ghost that has just been sent home is not drawn on its way there.
        let lag = lag.filter(|lag| lag.length() < 1.5).unwrap_or_default();
        *self = Self { from, to, held: None, lag };
    }

    fn at(&self, progress: f32) -> Point {
        let on_course = Vec2::from(figures::glide(self.from, self.to, progress));
        self.held.unwrap_or(on_course + self.lag * (1.0 - progress)).into()
    }
}

pub fn spawn(
    mut commands: Commands,
    mut position_set: MessageReader<PositionSet<State>>,
    mut turned: MessageReader<Turned>,
    history: Res<History<State>>,
    earlier: Query<Entity, With<Glide>>,
) {
    // A turn that takes a move back keeps its entities, so that nobody jumps.
    if position_set.read().count() <= turned.read().count() {
        return;
    }
    earlier.iter().for_each(|entity| commands.entity(entity).despawn());
    let standing = |actor: Actor| {
        let figure = Figure::Start.at(actor.at.xy());
        (Glide::standing(actor), figure, DespawnOnExit(Scene::Pacman))
    };
    commands.spawn((Pacman, standing(history.position().pacman())));
    for (index, &ghost) in history.position().ghosts().iter().enumerate() {
        commands.spawn((Ghost { index, was_eaten: false }, standing(ghost)));
    }
}

pub fn hold_for_turn(
    mut turned: MessageReader<Turned>,
    history: Res<History<State>>,
    playback: Res<Playback<State>>,
    mut actors: Query<(&mut Glide, &Transform, Option<&Ghost>)>,
) {
    let turn = turned.read().last();
    let state = history.position();
    for (mut glide, transform, ghost) in &mut actors {
        if let Some(&Turned(heading)) = turn {
            let pacman = Actor { heading, ..state.pacman() };
            let actor = ghost.and_then(|ghost| state.ghosts().get(ghost.index).copied());
            let held = Some(transform.translation.truncate());
            *glide = Glide { held, ..Glide::standing(actor.unwrap_or(pacman)) };
        }
        glide.held.take_if(|_| !playback.is_playing());
    }
}

pub fn follow_moves(
    mut played: MessageReader<MovePlayed<State>>,
    history: Res<History<State>>,
    mut pacman: Single<&mut Glide, With<Pacman>>,
    mut ghosts: Query<(&mut Ghost, &mut Glide), Without<Pacman>>,
) {
    let Some(latest) = played.read().last() else { return };
    let (before, now) = (history.previous(), history.position());
    pacman.go(before.pacman(), now.pacman());
    for (mut ghost, mut glide) in &mut ghosts {
        glide.go(before.ghosts()[ghost.index], now.ghosts()[ghost.index]);
        ghost.was_eaten = latest.events.contains(&Event::AteGhost(ghost.index));
    }
}

pub(super) fn animate(
    playback: Res<Playback<State>>,
    time: Res<AnimationTime>,
    view: Res<BoardView>,
    game_over: Option<Single<&GameOver>>,
    mut actors: Query<(&Glide, Option<&Ghost>, &mut Figure, &mut Transform)>,
) {
    let progress = playback.progress();
    let lost = game_over.filter(|game_over| game_over.ending == Ending::Loss);
    let dying = lost.map_or(0.0, |lost| lost.seconds / DYING_SECONDS);
    for (glide, ghost, mut figure, mut transform) in &mut actors {
        *figure = if let Some(ghost) = ghost {
            let actor = if ghost.was_eaten && progress < 1.0 { glide.from } else { glide.to };
            let ripple = (time.0 * 1.5).fract().into();
            Figure::Ghost { look: GhostLook::of(ghost.index, actor), ripple }
        } else {
            let gape = figures::chomp(if glide.from.at == glide.to.at { 0.0 } else { progress });
            Figure::Pacman { heading: glide.to.heading, gape: gape.max(dying).into() }
        };
        *transform = figure.transform(glide.at(progress), emphasis(view.viewport()));
    }
}

pub(super) fn aim_view(
    mut view: ResMut<BoardView>,
    mut shown: ResMut<ShownBoard>,
    options: Res<Options>,
    history: Res<History<State>>,
    playback: Res<Playback<State>>,
    pacman: Single<&Glide, With<Pacman>>,
) {
    let grid = history.position().grid();
    view.bounds = around(grid.width(), grid.height());
    if playback.is_playing() || playback.progress() < 1.0 || !view.is_zoomed_by_hand() {
        view.follow(pacman.at(playback.progress()), READABLE_CELL);
    }
    if options.shows_board() {
        shown.set(view.viewport());
    }
}
