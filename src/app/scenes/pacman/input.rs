//! The scene's keys and swipes.

use bevy::prelude::Commands;
use bevy_egui::egui::{Context, Key};

use super::game::{CurrentGame, Situation};
use super::{Action, Steered, panel};
use crate::app::Scene;
use crate::app::messages::{GoTo, ShowDialog};
use crate::app::ui::view::BoardArea;
use crate::app::ui::{keys, touch};
use crate::grid::Direction;

pub const ARROWS: [(Key, Direction); 4] = [
    (Key::ArrowLeft, Direction::West),
    (Key::ArrowRight, Direction::East),
    (Key::ArrowUp, Direction::North),
    (Key::ArrowDown, Direction::South),
];
/// In the order of the arrows.
const LETTERS: [Key; 4] = [Key::A, Key::D, Key::W, Key::S];

/// These work on the menu too.
pub fn shortcuts(context: &Context, situation: &Situation, commands: &mut Commands) {
    if keys::pressed(context, Key::G) {
        commands.write_message(Action::ToggleMenu);
    }
    if keys::pressed(context, Key::N) {
        commands.write_message(Action::Again);
    }
    if keys::pressed(context, Key::L) {
        commands.write_message(ShowDialog::Levels);
    }
    if keys::pressed(context, Key::E) {
        commands.write_message(GoTo(Scene::Editor));
    }
    if keys::pressed_with_command(context, Key::S) {
        panel::save_replay(situation, commands);
    }
}

/// One person may use the arrows or the letters. Of two, Pacman has the arrows and the swipes.
pub fn steer(area: &BoardArea, game: &CurrentGame, commands: &mut Commands) {
    let context = &area.response.ctx;
    let pacman = game.person_is_pacman().then_some(Steered::Pacman);
    let ghost = game.setup.ghosts.first_is_steered.then_some(Steered::FirstGhost);
    let mut send = |steered: Option<Steered>, direction: Option<Direction>| {
        if let Some((steered, direction)) = steered.zip(direction) {
            commands.write_message(Action::Steer(steered, direction));
        }
    };
    let on_key = |key, direction| keys::pressed(context, key).then_some(direction);
    for ((arrow, direction), letter) in ARROWS.into_iter().zip(LETTERS) {
        send(pacman.or(ghost), on_key(arrow, direction));
        send(ghost.or(pacman), on_key(letter, direction));
    }
    send(pacman, on_key(Key::Q, Direction::Stop));
    send(pacman.or(ghost), touch::swipe(context, area.response.rect));
}
