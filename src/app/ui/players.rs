//! The controls that pick an agent or ghosts, the same in every scene. They edit a copy.

use std::time::Duration;

use bevy::prelude::Commands;
use bevy_egui::egui::Ui;

use super::names::Described;
use super::widgets;
use crate::Named;
use crate::app::messages::ShowDialog;
use crate::maze::Heuristic;
use crate::pacman::{AgentKind, AgentSpec, Argument, GhostKind, GhostSpec};
use crate::platform::IN_BROWSER;

/// Who is on offer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Players {
    All,
    WithoutPerson,
}

pub fn agent(ui: &mut Ui, agent: &mut AgentSpec, players: Players, commands: &mut Commands) {
    let playing = agent.program.is_none().then_some(agent.kind);
    let current = agent.program.as_ref().map_or(agent.kind.title().to_owned(), ToString::to_string);
    let mut picked = None;
    let mut offer = |ui: &mut Ui, kind: AgentKind| {
        if widgets::entry(ui, playing == Some(kind), kind.description()) {
            picked = Some(kind);
        }
    };
    widgets::row(ui, "Player", |ui| {
        widgets::list(ui, "player", &current, "Who plays Pacman", |ui| {
            if players == Players::All {
                offer(ui, AgentKind::Keyboard);
            }
            python_entry(ui, playing.is_none(), commands);
            let kinds = AgentKind::NAMES.iter().map(|named| named.1);
            kinds.filter(|&kind| kind != AgentKind::Keyboard).for_each(|kind| offer(ui, kind));
        });
    });
    if let Some(kind) = picked.filter(|&kind| playing != Some(kind)) {
        // Switching among the textbook searches keeps their settings, for a fair comparison.
        let usual = AgentSpec { weights: agent.weights, ..AgentSpec::new(kind) };
        let keeps = usual.algorithm().is_some() && agent.algorithm().is_some();
        *agent = if keeps { AgentSpec { kind, program: None, ..agent.clone() } } else { usual };
    }
    if agent.program.is_none() {
        agent.kind.settings().iter().for_each(|&argument| argument_control(ui, agent, argument));
    }
}

fn python_entry(ui: &mut Ui, is_selected: bool, commands: &mut Commands) {
    let about = if IN_BROWSER { "Needs the desktop app" } else { "Runs the file that you pick" };
    let entry = |ui: &mut Ui| widgets::entry(ui, is_selected, ("Your Python file…", about));
    if ui.add_enabled_ui(!IN_BROWSER, entry).inner {
        commands.write_message(ShowDialog::RunPython);
    }
}

fn argument_control(ui: &mut Ui, agent: &mut AgentSpec, argument: Argument) {
    match argument {
        Argument::Depth => {
            let mut depth = agent.rounds();
            widgets::slider(ui, "Depth", "How many rounds to look ahead", &mut depth, 1..=16);
            agent.depth = if depth == agent.rounds() { agent.depth } else { Some(depth) };
        }
        Argument::EvalFn if agent.kind != AgentKind::Greedy => widgets::described_choice(
            ui,
            "Evaluation",
            "What values a position at the horizon",
            &mut agent.evaluation,
        ),
        Argument::GhostModel => widgets::described_choice(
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
        Argument::Strategy => widgets::described_choice(
            ui,
            "Algorithm",
            "How the path is searched",
            &mut agent.strategy,
        ),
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

pub fn ghosts(ui: &mut Ui, ghosts: &mut GhostSpec) {
    let kind = ghosts.kind;
    widgets::described_choice(ui, "Type", "How the ghosts move", &mut ghosts.kind);
    ghosts.program.take_if(|_| kind != ghosts.kind);
    if ghosts.kind == GhostKind::Minimax {
        let tip = "How many rounds the ghosts look ahead";
        widgets::slider(ui, "Their depth", tip, &mut ghosts.depth, 1..=8);
    }
}
