//! Who plays whom, where, and how often.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Ui};

use super::{Action, Arena, Entry};
use crate::Named;
use crate::app::messages::{Notify, Open, ShowDialog};
use crate::app::ui::players::{self, Players};
use crate::app::ui::{names, theme, widgets};
use crate::arena::{Plan, Preset};
use crate::launch::Opening;
use crate::pacman::{BUILT_IN, CAMPAIGN, MAX_GHOSTS};
use crate::support::text::capitalised;

pub fn show(ui: &mut Ui, arena: &Arena, commands: &mut Commands) {
    widgets::section(ui, "Experiments");
    ui.horizontal(|ui| {
        for &(name, preset) in Preset::NAMES {
            if widgets::button(ui, &capitalised(name), preset.question(), None)
                && let Some(plan) = commands.report(preset.plan())
            {
                commands.write_message(Open::new(Opening::Arena(plan)));
            }
        }
    });
    agents(ui, arena, commands);
    ghosts(ui, arena, commands);
    levels(ui, &arena.plan, commands);
    ui.add_space(6.0);
    numbers(ui, &arena.plan, commands);
}

fn agents(ui: &mut Ui, arena: &Arena, commands: &mut Commands) {
    widgets::section(ui, "Agents");
    for (index, old) in arena.plan.agents.iter().enumerate() {
        if editable(ui, Entry::Agent(index), &names::agent(old), arena, commands) {
            let mut agent = old.clone();
            controls(ui, |ui| {
                players::agent(ui, &mut agent, Players::WithoutPerson, commands);
                arena.python.show(ui, &mut agent);
            });
            if agent != *old {
                commands.write_message(Action::SetAgent(index, agent.into()));
            }
        }
    }
    if widgets::button(ui, "Add an agent", "Add a row to the table", None) {
        commands.write_message(Action::AddAgent);
    }
}

fn ghosts(ui: &mut Ui, arena: &Arena, commands: &mut Commands) {
    widgets::section(ui, "Ghosts");
    for (index, old) in arena.plan.ghosts.iter().enumerate() {
        if editable(ui, Entry::Ghosts(index), &names::ghosts(old), arena, commands) {
            let mut ghosts = old.clone();
            controls(ui, |ui| players::ghosts(ui, &mut ghosts));
            if ghosts != *old {
                commands.write_message(Action::SetGhosts(index, ghosts.into()));
            }
        }
    }
    if widgets::button(ui, "Add ghosts", "Add a column to the table", None) {
        commands.write_message(Action::AddGhosts);
    }
}

fn controls(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    theme::card().fill(theme::SIDEBAR).inner_margin(6).show(ui, add);
}

/// Returns whether its controls are to be shown.
fn editable(ui: &mut Ui, entry: Entry, name: &str, arena: &Arena, commands: &mut Commands) -> bool {
    let is_edited = arena.edited == Some(entry);
    ui.horizontal(|ui| {
        remove_button(ui, Action::Remove(entry), commands);
        let button =
            egui::Button::new(name).selected(is_edited).truncate().sense(egui::Sense::CLICK);
        if ui.add(button).on_hover_text("Change its settings").clicked() {
            commands.write_message(Action::Edit(entry));
        }
    });
    is_edited
}

fn remove_button(ui: &mut Ui, removal: Action, commands: &mut Commands) {
    if widgets::button(ui, "✖", "Remove", None) {
        commands.write_message(removal);
    }
}

fn levels(ui: &mut Ui, plan: &Plan, commands: &mut Commands) {
    widgets::section(ui, "Levels");
    for (index, level) in plan.levels.iter().enumerate() {
        ui.horizontal(|ui| {
            remove_button(ui, Action::RemoveLevel(index), commands);
            ui.add(egui::Label::new(&level.name).truncate());
        });
    }
    widgets::list(ui, "levels", "Add…", "Add a level", |ui| {
        if ui.selectable_label(false, "A file…").clicked() {
            commands.write_message(ShowDialog::OpenFile);
        }
        for level in &BUILT_IN {
            if ui.selectable_label(false, level.name).on_hover_text(level.purpose).clicked() {
                commands.write_message(Action::AddLevel(level.level()));
            }
        }
        for stage in CAMPAIGN {
            if ui.selectable_label(false, stage.name).on_hover_text(stage.purpose).clicked() {
                commands.write_message(Action::AddLevel(stage.level()));
            }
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
