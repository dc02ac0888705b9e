//! The arena scene's interface.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Ui};

use super::{Action, Arena, TypedAgent, panel};
use crate::app::messages::Notify;
use crate::app::ui::{Screen, panels, widgets};
use crate::jobs::Export;
use crate::support::text::plural;

pub(super) fn show(
    mut commands: Commands,
    mut screen: Screen,
    mut typed: ResMut<TypedAgent>,
    arena: Res<Arena>,
) -> Result {
    let commands = &mut commands;
    let mut root = screen.root()?;
    panels::side(&mut root, |ui| panel::show(ui, &arena.plan, &mut typed.0, commands));
    let games = plural(arena.plan.total_games() as usize, "game");
    panels::header(&mut root, "Arena", &games, |ui| header_buttons(ui, &arena, commands));
    screen.leave_to_board(&root);
    let centre = egui::CentralPanel::default().frame(egui::Frame::new().inner_margin(16));
    centre.show(&mut root, |ui| match &arena.report {
        Some(report) => report.show(ui, commands),
        None => {
            let advice = "Pick an experiment or some agents in the panel, and press Run.";
            ui.centered_and_justified(|ui| ui.label(advice));
        }
    });
    Ok(())
}

fn header_buttons(ui: &mut Ui, arena: &Arena, commands: &mut Commands) {
    if let Some(run) = &arena.run {
        widgets::cancellable(ui, "Playing", commands);
        let width = ui.available_width().min(160.0);
        ui.add(egui::ProgressBar::new(run.progress()).desired_width(width).show_percentage());
        return;
    }
    if widgets::button(ui, "▶ Run", "Play all the games", Some(Key::Space)) {
        commands.write_message(Action::Run);
    }
    let Some(report) = &arena.report else { return };
    if widgets::button(ui, "JSON…", "Save the results", None) {
        commands
            .save_as("arena.json".to_owned(), Export::Text(report.results.to_json().to_string()));
    }
    if widgets::button(ui, "CSV…", "Save the results", None) {
        commands.save_as("arena.csv".to_owned(), Export::Text(report.results.to_csv()));
    }
}
