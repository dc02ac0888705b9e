//! The entities of walls, dots and capsules. Only those in view exist, so a large maze costs no more.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::effects::AnimationTime;
use super::game::CurrentGame;
use super::{BoardView, Options};
use crate::app::Scene;
use crate::app::history::History;
use crate::app::messages::{MovePlayed, PositionSet};
use crate::app::render::board::{VisibleGrid, chunk_of};
use crate::app::render::{Canvas, Figure};
use crate::drawing::centre;
use crate::grid::Cell;
use crate::pacman::{Event, State};

/// The corner of the chunk that an entity lies in.
#[derive(Component, PartialEq)]
pub struct InChunk(Cell);

#[derive(Component)]
pub struct Walls;

#[derive(Component)]
pub struct Dots;

#[derive(Component)]
pub struct Capsule(pub Cell);

fn visible_grid(view: &BoardView, state: &State) -> VisibleGrid {
    VisibleGrid::new(view.viewport(), state.grid().width(), state.grid().height())
}

fn dots(visible: &VisibleGrid, corner: Cell, state: &State) -> Figure {
    Figure::Dots(visible.pattern(corner, |cell| state.has_food(state.grid().index(cell))))
}

pub(super) fn spawn_in_view(
    mut commands: Commands,
    mut position_set: MessageReader<PositionSet<State>>,
    history: Res<History<State>>,
    view: Res<BoardView>,
    existing: Query<(Entity, &InChunk, Has<Walls>)>,
) {
    let state = history.position();
    let grid = state.grid();
    let visible = visible_grid(&view, state);
    let in_view = visible.chunks();
    let is_outdated = position_set.read().count() > 0;
    let mut missing = in_view.clone();
    for (entity, InChunk(corner), is_walls) in &existing {
        if is_outdated || !in_view.contains(corner) {
            commands.entity(entity).despawn();
        } else if is_walls {
            missing.retain(|other| other != corner);
        }
    }
    for corner in missing {
        let part = |figure: Figure, cell| {
            (InChunk(corner), figure.at(centre(cell)), DespawnOnExit(Scene::Pacman))
        };
        let walls = visible.pattern(corner, |cell| !grid.is_open(cell));
        commands.spawn((Walls, part(Figure::Walls(walls), corner)));
        commands.spawn((Dots, part(dots(&visible, corner, state), corner)));
        for offset in visible.pattern(corner, |cell| state.has_capsule(grid.index(cell))).cells() {
            let cell = Cell::new(corner.x + offset.x, corner.y + offset.y);
            commands.spawn((Capsule(cell), part(Figure::Capsule, cell)));
        }
    }
}

pub(super) fn remove_eaten(
    mut commands: Commands,
    mut played: MessageReader<MovePlayed<State>>,
    history: Res<History<State>>,
    view: Res<BoardView>,
    mut chunks: Query<(&InChunk, &mut Figure), With<Dots>>,
    capsules: Query<(Entity, &Capsule)>,
) {
    let mut changed = Vec::new();
    for &event in played.read().flat_map(|played| &played.events) {
        match event {
            Event::AteDot(cell) => changed.push(InChunk(chunk_of(cell))),
            Event::AteCapsule(cell) => {
                for (entity, _) in capsules.iter().filter(|(_, capsule)| capsule.0 == cell) {
                    commands.entity(entity).despawn();
                }
            }
            _ => {}
        }
    }
    let state = history.position();
    for (chunk, mut figure) in chunks.iter_mut().filter(|(chunk, _)| changed.contains(chunk)) {
        *figure = dots(&visible_grid(&view, state), chunk.0, state);
    }
}

pub fn pulse_capsules(time: Res<AnimationTime>, mut capsules: Query<(&Capsule, &mut Transform)>) {
    let size = 1.0 + 0.16 * (time.0 * TAU * 1.2).sin();
    for (capsule, mut transform) in &mut capsules {
        transform.set_if_neq(Figure::Capsule.transform(centre(capsule.0), size));
    }
}

/// With too many cells in view for chunks, the maze is one picture.
pub(super) fn draw_from_afar(
    mut canvas: Canvas,
    game: Res<CurrentGame>,
    history: Res<History<State>>,
    view: Res<BoardView>,
    options: Res<Options>,
) {
    let state = history.position();
    let grid = state.grid();
    if options.shows_board() {
        visible_grid(&view, state).draw_from_afar(
            &mut canvas,
            (game.id, state.eaten_key()),
            |cell| !grid.is_open(cell),
            |cell| state.has_food(grid.index(cell)),
        );
    }
}
