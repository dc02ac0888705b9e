//! Which tree and which search, and what the search finds.

use bevy::prelude::Commands;
use bevy_egui::egui::{Key, Ui};

use super::{Action, Findings, RandomShape, Trees, samples};
use crate::Document;
use crate::app::Scene;
use crate::app::messages::{Open, ShowDialog};
use crate::app::ui::{inspector, widgets};
use crate::jobs::Export;
use crate::lecture::Tree;
use crate::search::{Algorithm, MAX_DEPTH};

pub(super) fn source(
    ui: &mut Ui,
    trees: &Trees,
    random: &mut RandomShape,
    commands: &mut Commands,
) {
    widgets::section(ui, "Tree");
    let current = &trees.origin().name;
    widgets::row(ui, "Sample", |ui| {
        widgets::list(ui, "sample", current, "The trees that come with Plyground", |ui| {
            for (name, tree) in samples() {
                if ui.selectable_label(name == *current, &name).clicked() {
                    commands.write_message(Open::document(
                        Document::Tree(tree),
                        &name,
                        Scene::Trees,
                    ));
                }
            }
        });
    });
    widgets::row(ui, "Random", |ui| {
        widgets::number(ui, "Levels", &mut random.levels, 1..=8);
        ui.label("×");
        widgets::number(ui, "The most moves per node", &mut random.branching, 1..=5);
        if widgets::button(ui, "New", "Make a random tree", Some(Key::N)) {
            commands.write_message(Action::MakeRandom(*random));
        }
    });
    ui.horizontal(|ui| {
        widgets::open_button(ui, "Open…", "Open one of the course's .test files", commands);
        if widgets::command_button(ui, "Save…", "Save this tree as a .test file", Key::S) {
            commands.write_message(ShowDialog::SaveAs {
                name: format!("{current}.test"),
                export: Export::Tree(trees.content().clone()),
                version: Some(trees.version()),
            });
        }
    });
}

pub fn search_settings(ui: &mut Ui, tree: &Tree, commands: &mut Commands) {
    widgets::section(ui, "Search");
    let mut prunes_ties = tree.algorithm == Algorithm::AlphaBetaPruningTies;
    let mut algorithm = if prunes_ties { Algorithm::AlphaBeta } else { tree.algorithm };
    let mut depth = tree.depth;
    widgets::described_choice(ui, "Agent", "The search to run", &mut algorithm);
    widgets::row(ui, "Depth", |ui| {
        widgets::number(ui, "How many rounds to search", &mut depth, 1..=MAX_DEPTH);
        if algorithm.prunes() {
            let tip = "Cut on ≥ and ≤, as Russell and Norvig do";
            widgets::check(ui, &mut prunes_ties, "Prune on ties", tip);
        }
    });
    if algorithm.prunes() && prunes_ties {
        algorithm = Algorithm::AlphaBetaPruningTies;
    }
    if algorithm != tree.algorithm || depth != tree.depth {
        commands.write_message(Action::SetSearch {
            algorithm,
            depth,
            gesture: widgets::gesture(ui),
        });
    }
}

pub(super) fn findings(ui: &mut Ui, tree: &Tree, findings: &Findings) {
    let name = |branch: u32| tree.branches[branch as usize].action.clone();
    if let Some(decision) = findings.decision.latest() {
        inspector::choices(ui, decision, 1.0, name, |choice| choice.bound.show(choice.value));
    }
    inspector::comparison(ui, "Each search here", findings.comparison.latest_result(), name);
}
