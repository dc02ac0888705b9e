//! The settings of a game.

use std::time::Duration;

use bevy::prelude::Commands;
use bevy_egui::egui::{Key, Ui};

use super::game::Situation;
use super::python::PythonFile;
use crate::app::Scene;
use crate::app::messages::{Notify, Open, ShowDialog};
use crate::app::ui::{keys, touch, widgets};
use crate::jobs::Export;
use crate::maze::Heuristic;
use crate::pacman::{AgentKind, AgentSpec, Argument, GhostKind, Setup};
use crate::platform::IN_BROWSER;
use crate::{Document, Named};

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
    player(ui, &mut setup.pacman, commands);
    python.show(ui, &mut setup.pacman);
    widgets::section(ui, "Ghosts");
    ghosts(ui, setup);
    widgets::row(ui, "Seed", |ui| {
        widgets::seed(ui, "The same seed gives the same game", &mut setup.seed);
        if widgets::button(ui, "New", "Restart with a fresh seed", Some(Key::N)) {
            setup.seed = crate::seed::fresh();
        }
    });
    widgets::section(ui, "Save this game");
    ui.horizontal(|ui| save_buttons(ui, situation, commands));
}

fn player(ui: &mut Ui, agent: &mut AgentSpec, commands: &mut Commands) {
    let (mut kind, mut leaves_program) = (agent.kind, false);
    let current = agent.program.as_ref().map_or(kind.name().to_owned(), ToString::to_string);
    widgets::row(ui, "Player", |ui| {
        widgets::list(
            ui,
            "player",
            &current,
            "Who plays Pacman; it can change in mid-game",
            |ui| {
                // Tight enough that every agent shows without scrolling.
                if !touch::is_used(ui.ctx()) {
                    let spacing = ui.spacing_mut();
                    spacing.item_spacing.y = 0.0;
                    spacing.button_padding.y = 2.0;
                    spacing.interact_size.y = 20.0;
                }
                for &(name, option) in AgentKind::NAMES {
                    leaves_program |= ui.selectable_value(&mut kind, option, name).clicked();
                }
                if IN_BROWSER {
                    ui.add_space(6.0);
                    widgets::note(ui, "Your Python file needs the desktop app");
                } else if ui
                    .selectable_label(false, "Your Python file…")
                    .on_hover_text("Runs the file that you pick")
                    .clicked()
                {
                    commands.write_message(ShowDialog::RunPython);
                }
            },
        );
    });
    if kind != agent.kind || (leaves_program && agent.program.is_some()) {
        // Switching among the textbook searches keeps their settings, for a fair comparison.
        let usual = AgentSpec { weights: agent.weights, ..AgentSpec::new(kind) };
        let keeps = usual.algorithm().is_some() && agent.algorithm().is_some();
        *agent = if keeps { AgentSpec { kind, program: None, ..agent.clone() } } else { usual };
    }
    if agent.program.is_none() {
        agent.kind.settings().iter().for_each(|&argument| argument_control(ui, agent, argument));
    }
}

fn argument_control(ui: &mut Ui, agent: &mut AgentSpec, argument: Argument) {
    match argument {
        Argument::Depth => {
            let mut depth = agent.rounds();
            widgets::slider(ui, "Depth", "How many rounds to look ahead", &mut depth, 1..=16);
            agent.depth = if depth == agent.rounds() { agent.depth } else { Some(depth) };
        }
        Argument::EvalFn if agent.kind != AgentKind::Greedy => widgets::choice(
            ui,
            "Evaluation",
            "What values a position at the horizon",
            &mut agent.evaluation,
        ),
        Argument::GhostModel => widgets::choice(
            ui,
            "Expects",
            "How the search believes that ghosts move",
            &mut agent.ghost_model,
        ),
        Argument::Tuned => widgets::check(
            ui,
            &mut agent.tuned,
            "Tuned search",
            "The same values from far fewer nodes",
        ),
        Argument::PruneTies => widgets::check(
            ui,
            &mut agent.prune_ties,
            "Prune on ties",
            "Cut on ≥ and ≤, as Russell and Norvig do",
        ),
        Argument::Time => widgets::row(ui, "Time (ms)", |ui| {
            let mut time = agent.time.map_or(0, |time| time.as_millis() as u64);
            widgets::limit(ui, "A budget per move", &mut time, 60_000);
            agent.time = (time > 0).then(|| Duration::from_millis(time));
        }),
        Argument::Strategy => {
            widgets::choice(ui, "Algorithm", "How the path is searched", &mut agent.strategy)
        }
        Argument::Problem => {
            widgets::choice(ui, "Problem", "What the path must do", &mut agent.task)
        }
        Argument::Heuristic => {
            let options = Heuristic::NAMES
                .iter()
                .map(|named| named.1)
                .filter(|&heuristic| heuristic != Heuristic::Table);
            widgets::choice_among(
                ui,
                "Heuristic",
                "The estimate for greedy and A*",
                &mut agent.heuristic,
                options,
            );
        }
        Argument::EvalFn | Argument::Weights | Argument::Nodes => {}
    }
}

fn ghosts(ui: &mut Ui, setup: &mut Setup) {
    let kind = setup.ghosts.kind;
    widgets::choice(ui, "Type", "How the ghosts move", &mut setup.ghosts.kind);
    setup.ghosts.program.take_if(|_| kind != setup.ghosts.kind);
    if setup.ghosts.kind == GhostKind::Minimax {
        widgets::slider(
            ui,
            "Their depth",
            "How many rounds the ghosts look ahead",
            &mut setup.ghosts.depth,
            1..=8,
        );
    }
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
    if widgets::button(ui, "PNG…", "Save this position as a picture", None) {
        let state = situation.history.position().clone();
        commands.save_as(format!("{level}.png"), Export::PositionPng(state.into()));
    }
}

pub fn save_replay(situation: &Situation, commands: &mut Commands) {
    commands.save_as("game.json".to_owned(), Export::Replay(situation.replay().into()));
}
