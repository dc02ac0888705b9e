//! The arena scene's interface.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Ui};

use super::pair::{self, PairView, Pick};
use super::{Action, Arena, panel};
use crate::app::messages::Notify;
use crate::app::ui::{Screen, panels, widgets};
use crate::jobs::Export;
use crate::support::text::plural;

pub(super) fn show(
    mut commands: Commands,
    mut screen: Screen,
    mut view: ResMut<PairView>,
    arena: Res<Arena>,
) -> Result {
    let commands = &mut commands;
    let mut root = screen.root()?;
    if let Some(pair) = &arena.pair {
        pair::ui::panels(&mut root, pair, &arena.plan, commands);
        screen.leave_to_board(&root);
        pair::ui::boards(&mut root, pair, &mut view);
        return Ok(());
    }
    panels::side(&mut root, |ui| panel::show(ui, &arena, commands));
    let games = plural(arena.plan.total_games() as usize, "game");
    panels::header(&mut root, "Arena", &games, |ui| header_buttons(ui, &arena, commands));
    screen.leave_to_board(&root);
    let centre = egui::CentralPanel::default().frame(egui::Frame::new().inner_margin(16));
    centre.show(&mut root, |ui| match (&arena.report, &arena.run) {
        (Some(report), _) => report.show(ui, arena.shows_sentences, commands),
        (None, run) => {
            let advice = match run {
                Some(_) => "The results come when every game has been played.",
                None => "Pick an experiment or some agents in the panel, and press Run.",
            };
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
    if let Some(report) = &arena.report {
        if widgets::button(ui, "JSON…", "Save the results", None) {
            let text = report.results.to_json().to_string();
            commands.save_as("arena.json".to_owned(), Export::Text(text));
        }
        if widgets::button(ui, "CSV…", "Save the results", None) {
            commands.save_as("arena.csv".to_owned(), Export::Text(report.results.to_csv()));
        }
    }
    let has_pair = arena.plan.agents.len() > 1 && arena.plan.total_games() > 0;
    let tip = "Watch two of the agents play the same seed";
    if ui
        .add_enabled_ui(has_pair, |ui| widgets::button(ui, "Side by side", tip, Some(Key::S)))
        .inner
    {
        commands.write_message(Action::Pair(Some(Pick::FIRST)));
    }
}
