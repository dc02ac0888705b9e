//! The system that draws the maze and everyone in it.

use std::f32::consts::TAU;
use std::sync::Arc;

use bevy::prelude::*;

use super::Pacman;
use super::effects::Effects;
use super::session::Session;
use crate::app::render::board::Board;
use crate::app::render::canvas::Canvas;
use crate::app::ui::view::around;
use crate::drawing::figures::{
    GhostLook, {self},
};
use crate::drawing::{Point, Shape, centre, palette};
use crate::grid::Cell;
use crate::search::{Game, Outcome};

/// A board whose cells would be smaller than this is shown close up, following Pacman.
const READABLE_CELL: f32 = 13.0;
/// Animations have this many distinct pictures, so that each mesh is built once.
const POSES: f32 = 48.0;
const SPARKS: usize = 28;

pub fn draw(mut scene: ResMut<Pacman>, mut canvas: Canvas) {
    let Pacman { session, view, shows_tree: false, .. } = &mut *scene else { return };
    let (state, grid) = (&session.state, session.state.grid());
    let pacman = figures::glide(session.before[0], state.pacman(), session.phase);
    view.bounds = around(grid.width(), grid.height());
    if session.playing || session.phase < 1.0 || !view.is_zoomed_by_hand() {
        view.follow(pacman, READABLE_CELL);
    }
    let board = Board::new(view.viewport(), grid.width(), grid.height());
    let key = (Arc::as_ptr(state.layout()) as usize, session.version, state.eaten_key());
    board.draw(
        &mut canvas,
        key,
        |cell| !grid.is_open(cell),
        |cell| state.has_food(grid.index(cell)),
    );

    let viewport = &board.viewport;
    if session.effects.ate_dot && session.phase < 0.6 {
        canvas.put(viewport, state.pacman().at.xy(), "dot", || vec![figures::dot([0.0, 0.0])]);
    }
    let pulse = 1.0 + 0.16 * (session.effects.clock * TAU * 1.2).sin();
    for cell in board.cells().filter(|&cell: &Cell| state.has_capsule(grid.index(cell))) {
        canvas.put_scaled(viewport, centre(cell), pulse, "capsule", figures::capsule);
    }
    draw_actors(session, &board, pacman, &mut canvas);
    if state.outcome() == Some(Outcome::Win)
        && (0.01..Effects::FINALE).contains(&session.effects.since_end)
    {
        let age = session.effects.since_end / Effects::FINALE;
        for spark in 0..SPARKS {
            let (sin, cos) = (TAU * spark as f32 / SPARKS as f32).sin_cos();
            let reach = (2.0 + 1.3 * (spark % 3) as f32) * (1.0 - (1.0 - age).powi(3));
            let at = [pacman[0] + reach * cos, pacman[1] + reach * sin - age * age];
            canvas.put_scaled(viewport, at, 1.0 - age, ("spark", spark % 6), || {
                vec![Shape::disc([0.0, 0.0], 0.22, palette::ghost(spark))]
            });
        }
    }
}

fn draw_actors(session: &Session, board: &Board, pacman: Point, canvas: &mut Canvas) {
    let (state, viewport, size) = (&session.state, &board.viewport, board.emphasis());
    let dying =
        if state.outcome() == Some(Outcome::Loss) { session.effects.since_end / 1.1 } else { 0.0 };
    let ripple = ((session.effects.clock * 1.5).fract() * POSES / 4.0) as u8;
    for (index, (&ghost, &before)) in state.ghosts().iter().zip(&session.before[1..]).enumerate() {
        // A ghost that was eaten stays blue until Pacman reaches it.
        let look = GhostLook::of(
            index,
            if session.phase < 1.0 && before.scared > 1 && ghost.scared == 0 {
                before
            } else {
                ghost
            },
        );
        let at = figures::glide(before, ghost, session.phase);
        canvas.put_scaled(viewport, at, size, (look, ripple), || {
            figures::ghost(look, f32::from(ripple) * 4.0 / POSES)
        });
    }
    let moving = session.before[0].at != state.pacman().at;
    let gape = figures::chomp(if moving { session.phase } else { 0.0 }).max(dying);
    let (heading, pose) = (state.pacman().heading, (gape.min(1.0) * POSES) as u8);
    canvas.put_scaled(viewport, pacman, size, ("pacman", heading, pose), || {
        figures::pacman(heading, f32::from(pose) / POSES)
    });
}
