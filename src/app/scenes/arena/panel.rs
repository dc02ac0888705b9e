//! Who plays whom, where, and how often.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Key, Ui};

use super::Action;
use crate::Named;
use crate::app::messages::{Notify, Open, ShowDialog};
use crate::app::ui::widgets;
use crate::arena::{Plan, Preset};
use crate::launch::Opening;
use crate::pacman::{BUILT_IN, GhostKind, GhostSpec, MAX_GHOSTS};
use crate::platform::IN_BROWSER;

pub fn show(ui: &mut Ui, plan: &Plan, typed: &mut String, commands: &mut Commands) {
    widgets::section(ui, "Experiments");
    ui.horizontal(|ui| {
        for &(name, preset) in Preset::NAMES {
            if widgets::button(ui, name, preset.question(), None)
                && let Some(plan) = commands.report(preset.plan())
            {
                commands.write_message(Open::new(Opening::Arena(plan)));
            }
        }
    });
    agents(ui, plan, typed, commands);
    ghosts(ui, plan, commands);
    levels(ui, plan, commands);
    ui.add_space(6.0);
    numbers(ui, plan, commands);
}

fn agents(ui: &mut Ui, plan: &Plan, typed: &mut String, commands: &mut Commands) {
    widgets::section(ui, "Agents");
    entries(ui, plan.agents.iter().map(ToString::to_string), Action::RemoveAgent, commands);
    ui.horizontal(|ui| {
        let field = egui::TextEdit::singleline(typed)
            .desired_width(ui.available_width() - 64.0)
            .margin(4.0);
        let tip = if IN_BROWSER {
            "Such as Reflex, or Expectimax depth=3,evalFn=better. Your own program needs Plyground on the desktop"
        } else {
            "Such as Reflex, Expectimax depth=3,evalFn=better, or multiAgents.py:MinimaxAgent"
        };
        let field = ui.add(field).on_hover_text(tip);
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if widgets::button(ui, "Add", "Add this agent", None) || is_entered {
            commands.write_message(Action::AddAgent(typed.clone()));
        }
    });
}

fn ghosts(ui: &mut Ui, plan: &Plan, commands: &mut Commands) {
    widgets::section(ui, "Ghosts");
    entries(ui, plan.ghosts.iter().map(ToString::to_string), Action::RemoveGhosts, commands);
    widgets::list(ui, "ghosts", "Add…", "Add a kind of ghost", |ui| {
        for &(name, kind) in GhostKind::NAMES {
            if ui.selectable_label(false, name).clicked() {
                commands.write_message(Action::AddGhosts(GhostSpec::new(kind)));
            }
        }
    });
}

fn levels(ui: &mut Ui, plan: &Plan, commands: &mut Commands) {
    widgets::section(ui, "Levels");
    entries(ui, plan.levels.iter().map(|level| level.name.clone()), Action::RemoveLevel, commands);
    widgets::list(ui, "levels", "Add…", "Add a level", |ui| {
        for level in &BUILT_IN {
            if ui.selectable_label(false, level.name).on_hover_text(level.purpose).clicked() {
                commands.write_message(Action::AddLevel(level.level()));
            }
        }
        if ui.selectable_label(false, "A file…").clicked() {
            commands.write_message(ShowDialog::OpenFile);
        }
    });
}

fn numbers(ui: &mut Ui, plan: &Plan, commands: &mut Commands) {
    let Plan { mut games, mut ghost_count, mut seed, .. } = *plan;
    widgets::row(ui, "Games", |ui| {
        widgets::number(ui, "Games per agent, ghost and level", &mut games, 1..=100_000)
    });
    widgets::row(ui, "Most ghosts", |ui| {
        widgets::number(ui, "How many of a level's ghosts play", &mut ghost_count, 0..=MAX_GHOSTS);
    });
    widgets::row(ui, "Seed", |ui| {
        widgets::seed(ui, "Every agent plays the games of this seed", &mut seed)
    });
    if (games, ghost_count, seed) != (plan.games, plan.ghost_count, plan.seed) {
        commands.write_message(Action::SetNumbers { games, ghost_count, seed });
    }
}

/// A list whose entries can be removed.
fn entries(
    ui: &mut Ui,
    names: impl Iterator<Item = String>,
    remove: fn(usize) -> Action,
    commands: &mut Commands,
) {
    for (index, name) in names.enumerate() {
        ui.horizontal(|ui| {
            if ui.small_button("✖").on_hover_text("Remove").clicked() {
                commands.write_message(remove(index));
            }
            ui.add(egui::Label::new(name).truncate());
        });
    }
}
