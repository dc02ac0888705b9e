//! Which tree and which search, and what the search finds.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Ui};

use super::{Trees, random_tree, samples};
use crate::Document;
use crate::app::desk::{Desk, Request};
use crate::app::ui::inspector::Comparison;
use crate::app::ui::{inspector, widgets};
use crate::launch::Opening;
use crate::platform::saving;
use crate::search::{Algorithm, MAX_DEPTH};

pub fn show(ui: &mut Ui, scene: &mut Trees, desk: &mut Desk) {
    widgets::section(ui, "Tree");
    widgets::row(ui, "Sample", |ui| {
        widgets::list(
            ui,
            "sample",
            &scene.name.clone(),
            "The trees that come with Plyground",
            |ui| {
                for (name, tree) in samples() {
                    if ui.selectable_label(scene.name == name, &name).clicked() {
                        desk.open(Opening::Document(Document::Tree(tree), name.into()));
                    }
                }
            },
        );
    });
    widgets::row(ui, "Random", |ui| {
        widgets::number(ui, "Levels", &mut scene.shape.0, 1..=8);
        ui.label("×");
        widgets::number(ui, "The most moves per node", &mut scene.shape.1, 1..=5);
        if widgets::button(ui, "New", "Make a random tree", Some(Key::N)) {
            scene.replace(
                "random".to_owned(),
                random_tree(scene.shape.0, scene.shape.1, scene.tree.algorithm).into(),
            );
        }
    });
    ui.horizontal(|ui| {
        if widgets::button(ui, "Open…", "Open one of the course's .test files (Ctrl+O)", None) {
            desk.requests.push(Request::AskForFile);
        }
        if widgets::command_button(ui, "Save…", "Save this tree as a .test file", Key::S) {
            let text = scene.tree.to_text();
            desk.save_as(format!("{}.test", scene.name), move |path, _| {
                saving::save(path, text.as_bytes())
            });
        }
    });
    search_settings(ui, scene);
    if let Some(failure) = scene.answer.error() {
        widgets::problem(ui, failure);
    }
    if let Some(practice) = &mut scene.practice {
        return practice.controls(ui);
    }
    scene.explorer.describe(ui, desk);
    let name = |branch: u32| scene.tree.branches[branch as usize].action.clone();
    if let Some((decision, _)) = scene.answer.latest() {
        inspector::choices(ui, decision, 1.0, name, |choice| choice.bound.show(choice.value));
    }
    Comparison::show(scene.comparison.latest(), ui, "Each search here", 1, name);
}

fn search_settings(ui: &mut Ui, scene: &mut Trees) {
    widgets::section(ui, "Search");
    let before = (scene.tree.algorithm, scene.tree.depth);
    let (mut ties, mut depth) = (before.0 == Algorithm::AlphaBetaPruningTies, before.1);
    let mut algorithm = if ties { Algorithm::AlphaBeta } else { before.0 };
    widgets::choice(ui, "Agent", "The search to run", &mut algorithm);
    widgets::row(ui, "Depth", |ui| {
        widgets::number(ui, "How many rounds to search", &mut depth, 1..=MAX_DEPTH);
        if algorithm.prunes() {
            widgets::check(
                ui,
                &mut ties,
                "Prune on ties",
                "Cut on ≥ and ≤, as Russell and Norvig do",
            );
        }
    });
    let algorithm =
        if algorithm.prunes() && ties { Algorithm::AlphaBetaPruningTies } else { algorithm };
    if (algorithm, depth) != before {
        scene.edit(|tree| (tree.algorithm, tree.depth) = (algorithm, depth));
    }
}
