//! Who plays whom, where, and how often.

use bevy::prelude::*;
use bevy_egui::egui::{
    Key, Ui, {self},
};

use super::Arena;
use crate::Named;
use crate::app::desk::{Desk, Request};
use crate::app::ui::widgets;
use crate::arena::Preset;
use crate::launch::Opening;
use crate::pacman::{AgentKind, AgentSpec, BUILT_IN, GhostKind, GhostSpec, MAX_GHOSTS};
use crate::support::error::error;
use crate::support::names::name_and_arguments;

pub fn show(ui: &mut Ui, arena: &mut Arena, desk: &mut Desk) {
    widgets::section(ui, "Experiments");
    ui.horizontal(|ui| {
        for &(name, preset) in Preset::NAMES {
            if widgets::button(ui, name, preset.question(), None)
                && let Some(plan) = desk.report(preset.plan())
            {
                desk.open(Opening::Arena(plan));
            }
        }
    });
    let plan = &mut arena.plan;
    widgets::section(ui, "Agents");
    entries(ui, &mut plan.agents, ToString::to_string);
    ui.horizontal(|ui| {
        let field = egui::TextEdit::singleline(&mut arena.typed)
            .desired_width(ui.available_width() - 64.0)
            .margin(4.0);
        let field = ui.add(field).on_hover_text(
            "Such as Reflex, Expectimax depth=3,evalFn=better, or multiAgents.py:MinimaxAgent",
        );
        if widgets::button(ui, "Add", "Add this agent", None)
            || (field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)))
        {
            let agent = typed_agent(&arena.typed, desk);
            plan.agents.extend(desk.report(agent));
        }
    });
    widgets::section(ui, "Ghosts");
    entries(ui, &mut plan.ghosts, ToString::to_string);
    widgets::list(ui, "ghosts", "Add…", "Add a kind of ghost", |ui| {
        plan.ghosts.extend(
            GhostKind::NAMES
                .iter()
                .filter(|(name, _)| ui.selectable_label(false, *name).clicked())
                .map(|&(_, kind)| GhostSpec::new(kind)),
        );
    });
    widgets::section(ui, "Levels");
    entries(ui, &mut plan.levels, |level| level.name.clone());
    widgets::list(ui, "levels", "Add…", "Add a level", |ui| {
        plan.levels.extend(
            BUILT_IN
                .iter()
                .filter(|level| {
                    ui.selectable_label(false, level.name).on_hover_text(level.purpose).clicked()
                })
                .map(|level| level.level()),
        );
        if ui.selectable_label(false, "A file…").clicked() {
            desk.requests.push(Request::AskForFile);
        }
    });
    ui.add_space(6.0);
    widgets::row(ui, "Games", |ui| {
        widgets::number(ui, "Games per agent, ghost and level", &mut plan.games, 1..=100_000)
    });
    widgets::row(ui, "Most ghosts", |ui| {
        widgets::number(
            ui,
            "How many of a level's ghosts play",
            &mut plan.ghost_count,
            0..=MAX_GHOSTS,
        )
    });
    widgets::row(ui, "Seed", |ui| {
        widgets::seed(ui, "Every agent plays the games of this seed", &mut plan.seed)
    });
}

/// A list whose entries can be removed.
fn entries<T>(ui: &mut Ui, entries: &mut Vec<T>, name: impl Fn(&T) -> String) {
    entries.retain(|entry| {
        let add = |ui: &mut Ui| {
            let removed = ui.small_button("✖").on_hover_text("Remove").clicked();
            ui.add(egui::Label::new(name(entry)).truncate());
            removed
        };
        !ui.horizontal(add).inner
    });
}

fn typed_agent(text: &str, desk: &Desk) -> crate::Result<AgentSpec> {
    let (name, arguments) = name_and_arguments(text.trim());
    let agent = AgentSpec::named(name, arguments, &desk.runner)?;
    if agent.kind == AgentKind::Keyboard {
        Err(error!("KeyboardAgent cannot enter the arena"))
    } else {
        Ok(agent)
    }
}
