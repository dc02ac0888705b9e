//! Which tree and which search, and what the search finds.

use bevy::prelude::Commands;
use bevy_egui::egui::{Key, TextEdit, Ui};

use super::{Action, ExerciseShape, Findings, Form, Trees, samples};
use crate::Document;
use crate::app::Scene;
use crate::app::messages::{Open, ShowDialog};
use crate::app::ui::{inspector, widgets};
use crate::jobs::Export;
use crate::lecture::Tree;
use crate::search::{Algorithm, MAX_DEPTH};

pub(super) fn source(ui: &mut Ui, trees: &Trees, form: &mut Form, commands: &mut Commands) {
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
    widgets::row(ui, "Type", |ui| {
        let field = TextEdit::singleline(&mut form.notation)
            .hint_text("[[3,12,8],[2,4,6]]")
            .desired_width(f32::INFINITY)
            .margin(4.0);
        let tip = "A tree in one line, and then Enter. A chance node is chance[0.7: 10, 0.3: 2]";
        if ui.add(field).on_hover_text(tip).lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter))
            && !form.notation.trim().is_empty()
        {
            commands.write_message(Action::MakeTyped(form.notation.clone()));
        }
    });
    widgets::row(ui, "Exercise", |ui| exercise(ui, form.exercise, commands));
    ui.horizontal(|ui| {
        if widgets::button(ui, "Blank", "Build a tree from a root and two leaves", None) {
            commands.write_message(Action::MakeBlank);
        }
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

fn exercise(ui: &mut Ui, old: ExerciseShape, commands: &mut Commands) {
    let mut shape = old;
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.spacing_mut().interact_size.x = 24.0;
    widgets::number(ui, "Levels", &mut shape.levels, 2..=8);
    ui.label("×");
    widgets::number(ui, "The most moves per node", &mut shape.branching, 2..=5);
    ui.label("#");
    widgets::seed(ui, "The seed: the same one gives the same tree", &mut shape.seed);
    if widgets::button(ui, "New", "Make up a tree in which alpha-beta cuts something", Some(Key::N))
    {
        shape.seed = crate::seed::fresh();
    }
    if shape != old {
        commands.write_message(Action::MakeExercise(shape));
    }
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
    // The findings may still be those of the tree before an edit.
    let name = |branch: u32| {
        tree.branches.get(branch as usize).map_or(String::new(), |branch| branch.action.clone())
    };
    if let Some(Err(error)) = findings.decision.latest_result() {
        widgets::problem(ui, error);
    }
    if let Some(decision) = findings.decision.latest().filter(|decision| decision.action.is_some())
    {
        inspector::choices(ui, decision, 1.0, name, |choice| choice.bound.show(choice.value));
    }
    inspector::comparison(ui, "Each search here", findings.comparison.latest_result(), name);
}
