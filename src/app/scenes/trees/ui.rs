//! The tree scene's interface, and what it lays over the tree.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Ui, vec2};

use super::{Action, Findings, Form, Trees, panel};
use crate::app::ui::explorer::{Detail, ExplorerPanel, ShownNode};
use crate::app::ui::{Screen, labels, panels, theme, widgets};
use crate::drawing::palette;
use crate::lecture::{Answer, Tree};
use crate::search::Role;

/// From this many points a node, there is room for the leaves' names.
const NAMES_FROM: f32 = 30.0;

pub(super) fn show(
    mut commands: Commands,
    mut screen: Screen,
    mut explorer: ExplorerPanel,
    mut form: ResMut<Form>,
    trees: Res<Trees>,
    findings: Res<Findings>,
) -> Result {
    let commands = &mut commands;
    let tree = trees.content();
    let mut root = screen.root()?;
    panels::side(&mut root, |ui| {
        panel::source(ui, &trees, &mut form.random, commands);
        panel::search_settings(ui, tree, commands);
        if let Some(practice) = &mut form.practice {
            practice.controls(ui);
        } else {
            explorer.describe(ui, commands);
            panel::findings(ui, tree, &findings);
        }
    });
    let subtitle =
        format!("{}{}", tree.algorithm.label(), if trees.is_unsaved() { ", unsaved" } else { "" });
    panels::header(&mut root, &trees.origin().name, &subtitle, |ui| {
        let tip = "Work the search out yourself, and have it checked";
        if widgets::toggle(ui, form.practice.is_some(), "Practice", tip, Some(Key::P)) {
            commands.write_message(Action::TogglePractice);
        }
        form.practice.iter_mut().for_each(|practice| practice.check_button(ui));
        widgets::undo_buttons(ui, &trees, commands);
    });
    if let Some(practice) = &form.practice {
        panels::caption(&mut root, &practice.caption(tree.algorithm));
    }
    screen.leave_to_board(&root);

    let detail = if form.practice.is_some() { Detail::Blank } else { Detail::Everything };
    let shown = explorer.show(&mut root, detail, commands);
    let area = root.available_rect_before_wrap();
    let mut overlay = root.new_child(egui::UiBuilder::new().max_rect(area));
    overlay.set_clip_rect(area);
    if let Some(practice) = &mut form.practice {
        practice.overlay(&mut overlay, &shown, tree.algorithm);
        return Ok(());
    }
    for node in shown.iter().filter(|node| area.expand(node.size).contains(node.at)) {
        match &tree.submitted {
            Some(submitted) => mark_differences(&overlay, tree, submitted, node),
            None => name_leaf(&overlay, tree, node),
        }
        if node.role == Role::Leaf {
            edit_leaf(&mut overlay, tree, node, &mut form.edited_leaf, commands);
        }
    }
    Ok(())
}

/// The index of the tree's node that a shown node stands for.
fn index_of(node: &ShownNode, tree: &Tree) -> usize {
    node.action.map_or(0, |branch| tree.branches[branch as usize].to as usize)
}

fn name_leaf(ui: &Ui, tree: &Tree, node: &ShownNode) {
    if node.size >= NAMES_FROM && node.role == Role::Leaf {
        let name = &tree.nodes[index_of(node, tree)].name;
        labels::label(
            ui.painter(),
            node.at + vec2(0.0, 0.46 * node.size),
            name,
            11.0,
            theme::MUTED,
        );
    }
}

/// Marks where a student's agent went another way.
fn mark_differences(ui: &Ui, tree: &Tree, submitted: &Answer, node: &ShownNode) {
    let was_generated = submitted.generated.contains(&tree.nodes[index_of(node, tree)].name);
    let mut remarks = match (was_generated, node.value) {
        (true, None) => vec![("yours generated this", palette::BAD)],
        (false, Some(_)) => vec![("yours missed this", palette::BAD)],
        _ => Vec::new(),
    };
    let action = node.action.map(|branch| &tree.branches[branch as usize].action);
    if node.level == 1 && action == submitted.action.as_ref() {
        remarks.push(("your move", palette::ORANGE));
    }
    for (line, (remark, colour)) in remarks.into_iter().enumerate() {
        let colour = theme::colour(colour);
        ui.painter().circle_stroke(node.at, 0.62 * node.size, (2.0, colour));
        let at = node.at + vec2(0.0, 0.85 * node.size + 16.0 * line as f32);
        labels::tag(ui.painter(), at, remark, 12.0, colour);
    }
}

/// The leaf that the pointer last came to, or that was last tapped, is a number field.
fn edit_leaf(
    ui: &mut Ui,
    tree: &Tree,
    node: &ShownNode,
    edited: &mut Option<usize>,
    commands: &mut Commands,
) {
    let index = index_of(node, tree);
    let rect = egui::Rect::from_center_size(node.at, vec2(0.84, 0.56) * node.size);
    if *edited != Some(index) {
        let hovering =
            ui.input(|input| input.pointer.interact_pos().filter(|_| !input.pointer.any_down()));
        if hovering.is_some_and(|pointer| rect.contains(pointer)) && !ui.ctx().text_edit_focused() {
            *edited = Some(index);
        }
        return;
    }
    let old = tree.nodes[index].value.unwrap_or_default();
    let mut value = old;
    let field = egui::DragValue::new(&mut value)
        .speed(0.1)
        .max_decimals(2)
        .range(-1e9..=1e9)
        .clamp_existing_to_range(false);
    let scope = egui::UiBuilder::new().id_salt(("leaf", index));
    let response = ui.scope_builder(scope, |ui| ui.put(rect, field)).inner;
    let value = if response.dragged() { value.round() } else { value };
    if response.changed() && value != old {
        commands.write_message(Action::SetLeaf {
            node: index,
            value,
            gesture: widgets::gesture(ui),
        });
    }
    response.on_hover_text("Drag, or click and type, to change this leaf");
}
