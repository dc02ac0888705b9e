//! The settings of a game.

use bevy::prelude::Commands;
use bevy_egui::egui::{Key, Ui};

use super::game::Situation;
use crate::Document;
use crate::app::Scene;
use crate::app::messages::{Notify, Open, ShowDialog};
use crate::app::python::PythonFile;
use crate::app::ui::players::{self, Players};
use crate::app::ui::{keys, picture_dialog, widgets};
use crate::drawing::picture::{Picture, Subject};
use crate::jobs::Export;
use crate::pacman::Setup;

/// Edits a copy of the setup.
pub fn show(
    ui: &mut Ui,
    setup: &mut Setup,
    situation: &Situation,
    python: &PythonFile,
    commands: &mut Commands,
) {
    widgets::section(ui, "Level");
    ui.horizontal(|ui| {
        if widgets::button(ui, "Browse…", "Choose a level by its picture (L)", None) {
            commands.write_message(ShowDialog::Levels);
        }
        widgets::open_button(ui, "Open…", "Open a layout or a replay", commands);
        if widgets::button(ui, "Edit", "Copy this level into the editor", None) {
            let level = Document::Level(setup.level.clone());
            commands.write_message(Open::document(level, "", Scene::Editor));
        }
    });
    widgets::section(ui, "Pacman");
    players::agent(ui, &mut setup.pacman, Players::All, commands);
    python.show(ui, &mut setup.pacman);
    widgets::section(ui, "Ghosts");
    ghosts(ui, setup);
    widgets::row(ui, "Seed", |ui| {
        widgets::seed(ui, "The same seed gives the same game", &mut setup.seed);
        if widgets::button(ui, "New", "Restart with a fresh seed (N)", None) {
            setup.seed = crate::seed::fresh();
        }
    });
    widgets::section(ui, "Save this game");
    ui.horizontal(|ui| save_buttons(ui, situation, commands));
}

fn ghosts(ui: &mut Ui, setup: &mut Setup) {
    players::ghosts(ui, &mut setup.ghosts);
    let available = setup.level.layout.ghosts().len();
    if available > 0 {
        let mut count = setup.ghosts_in_play();
        widgets::slider(
            ui,
            "Count",
            "How many of the level's ghosts play",
            &mut count,
            0..=available,
        );
        setup.ghost_count = if count == setup.ghosts_in_play() { setup.ghost_count } else { count };
        let tip = "With an agent as Pacman, use the arrows. With two people, the ghost has WASD";
        widgets::check(
            ui,
            &mut setup.ghosts.first_is_steered,
            "A person steers the red ghost",
            tip,
        );
    }
}

fn save_buttons(ui: &mut Ui, situation: &Situation, commands: &mut Commands) {
    let level = situation.game.setup.level.name.replace(['/', '\\'], "-");
    let tip = keys::with_command(ui.ctx(), "Save the game so far, to open later", Key::S);
    if widgets::button(ui, "Replay…", &tip, None) {
        save_replay(situation, commands);
    }
    if widgets::button(ui, "GIF…", "Save the game so far as an animation", None) {
        commands.save_as(format!("{level}.gif"), Export::Gif(situation.replay().into()));
    }
    picture_dialog::button(ui, commands, || {
        Picture::new(&level, Subject::Pacman(situation.history.position().clone().into()))
    });
}

pub fn save_replay(situation: &Situation, commands: &mut Commands) {
    commands.save_as("game.json".to_owned(), Export::Replay(situation.replay().into()));
}
