//! The inspector for Pacman: why a move was made, and the weights behind it.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::Action;
use super::analysis::Analysis;
use super::game::Situation;
use crate::app::messages::Notify;
use crate::app::ui::{inspector, widgets};
use crate::game_search::Numbered;
use crate::grid::Direction;
use crate::jobs::Export;
use crate::pacman::{AgentKind, AgentSpec, EvalFn, FEATURES, Feature, TACTICS};
use crate::support::text::list;

/// How many of a plan's next steps are listed.
const LISTED_STEPS: usize = 8;

pub fn offer_hints(ui: &mut Ui, commands: &mut Commands) {
    let advice = "You are steering. Ask for a hint to see what the champion would do, or pick \
                  an agent under Settings.";
    widgets::note(ui, advice);
    if widgets::button(ui, "Show hints", "Show the best move, and why (H)", None) {
        commands.write_message(Action::ToggleHints);
    }
}

pub fn explain(ui: &mut Ui, situation: &Situation, analysis: &Analysis) {
    let mut verdict = analysis.verdict(situation);
    if let Some(explanation) = situation.explanation(situation.inspected())
        && let Some(reference) = &explanation.reference
    {
        let action = explanation.verdict.action;
        widgets::section(ui, "Your agent and the reference");
        ui.label(format!("Your agent plays {action}. {}", reference.sentence(action)));
        reference.caveat.iter().for_each(|caveat| widgets::note(ui, caveat));
        verdict = Some(&reference.verdict);
    }
    let Some(verdict) = verdict else { return };
    if let Some(search) = &verdict.search {
        let name = |action: Direction| action.to_string();
        inspector::choices(ui, search, 1.0, name, |choice| choice.bound.show(choice.value));
        let depth = search.plies.div_ceil(situation.history.position().agents());
        let cost = inspector::cost(search.generated, verdict.seconds);
        widgets::note(ui, format!("Depth {depth}: {cost}"));
    } else if !verdict.plan.is_empty() {
        widgets::section(ui, "The planned path");
        ui.label(&verdict.reason);
        widgets::note(ui, format!("Next: {}.", list(verdict.plan.iter().take(LISTED_STEPS))));
    }
    if !situation.playback.is_playing() {
        let title = format!("Each search here, at depth {}", analysis.textbook_rounds(situation));
        let name = |number| Direction::from_number(number).to_string();
        inspector::comparison(ui, &title, analysis.comparison(situation), name);
    }
    if !verdict.terms.is_empty() {
        inspector::terms(ui, "Evaluation at the line's end", &verdict.terms);
    }
}

/// Edits a copy of the agent.
pub fn weights(ui: &mut Ui, agent: &mut AgentSpec, commands: &mut Commands) {
    if agent.kind == AgentKind::Champion {
        widgets::section(ui, "Tactics");
        sliders(ui, &TACTICS, &mut agent.tactics.0, 0.0);
    } else if agent.evaluation == EvalFn::Better && agent.takes_weights() && agent.program.is_none()
    {
        widgets::section(ui, "Weights");
        sliders(ui, &FEATURES, &mut agent.weights.0, -3.0);
        ui.horizontal(|ui| {
            if widgets::button(ui, "Save…", "Save the weights as TOML", None) {
                commands.save_as("weights.toml".to_owned(), Export::Weights(agent.weights));
            }
            widgets::open_button(ui, "Load…", "Open a weights file", commands);
            if widgets::button(ui, "Reset", "Go back to the default weights", None) {
                agent.weights = default();
            }
        });
    }
}

/// Each slider runs from `lowest` to three times its default's size.
fn sliders(ui: &mut Ui, features: &[Feature], weights: &mut [f64], lowest: f64) {
    for (feature, weight) in features.iter().zip(weights) {
        let size = feature.default.abs();
        ui.horizontal(|ui| {
            ui.spacing_mut().slider_width = 96.0;
            let slider = egui::Slider::new(weight, lowest * size..=3.0 * size)
                .clamping(egui::SliderClamping::Edits)
                .text(feature.name.replace('_', " "));
            ui.add(slider).on_hover_text(feature.meaning);
        });
    }
}

pub fn printed(ui: &mut Ui, lines: &VecDeque<String>) {
    if lines.is_empty() {
        return;
    }
    widgets::section(ui, "Printed by your agent");
    let scroll = egui::ScrollArea::vertical().id_salt("printed").max_height(140.0);
    scroll.stick_to_bottom(true).show(ui, |ui| {
        for line in lines {
            ui.monospace(line);
        }
    });
}
