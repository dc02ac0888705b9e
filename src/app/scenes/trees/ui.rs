//! The tree scene's interface, and what it lays over the tree.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Ui, vec2};

use super::{Action, Findings, Form, Mode, Trees, build, panel};
use crate::app::lessons::CurrentLesson;
use crate::app::ui::explorer::{ExplorerPanel, ShownTree};
use crate::app::ui::{Screen, labels, panels, room, theme, widgets};
use crate::drawing::palette;
use crate::drawing::tree::{Detail, ShownNode};
use crate::game_search::RecordedTree;
use crate::lecture::{Answer, TreeEdit};
use crate::search::Role;

pub(super) fn show(
    mut commands: Commands,
    mut screen: Screen,
    mut explorer: ExplorerPanel,
    mut form: ResMut<Form>,
    trees: Res<Trees>,
    findings: Res<Findings>,
    lesson: Res<CurrentLesson>,
) -> Result {
    let (commands, form) = (&mut commands, &mut *form);
    let tree = trees.content();
    let recorded = explorer.recorded().cloned();
    let detail = |form: &Form| match form.mode {
        Mode::Watch => Detail::Steps,
        Mode::Build => Detail::Bare,
        Mode::Practice => form.practice.detail(),
    };
    let mut root = screen.root()?;
    panels::side(&mut root, |ui| {
        panel::source(ui, &trees, form, commands);
        ui.horizontal(|ui| {
            explorer.export_buttons(ui, &trees.origin().name, detail(form), commands)
        });
        panel::search_settings(ui, tree, commands);
        match form.mode {
            Mode::Practice => return form.practice.controls(ui),
            Mode::Watch => explorer.describe(ui),
            Mode::Build => {}
        }
        // In a lesson the result waits until the search has come to it.
        if lesson.0.is_none() || explorer.is_at_end() {
            panel::findings(ui, tree, &findings);
        }
    });
    header(&mut root, &trees, form, recorded.as_deref(), commands);
    match (form.mode, &recorded) {
        (Mode::Build, _) => {
            build::toolbar(&mut root, recorded.as_deref(), &mut form.selected, commands)
        }
        (Mode::Practice, Some(recorded)) => {
            panels::caption(&mut root, &form.practice.caption(recorded))
        }
        _ => {}
    }
    screen.leave_to_board(&root);

    let Some(shown) = explorer.show(&mut root, detail(form), commands) else { return Ok(()) };
    let area = root.available_rect_before_wrap();
    let mut overlay = root.new_child(egui::UiBuilder::new().max_rect(area));
    overlay.set_clip_rect(area);
    match form.mode {
        Mode::Practice => form.practice.overlay(&mut overlay, &shown),
        Mode::Build => build::overlay(&mut overlay, &shown, tree, &mut form.selected, commands),
        Mode::Watch => {
            for node in &shown.nodes {
                tree.submitted
                    .iter()
                    .for_each(|submitted| mark_differences(&overlay, &shown.tree, submitted, node));
                if shown.tree.role(node.id) == Some(Role::Leaf) {
                    edit_leaf(&mut overlay, &shown, node, &mut form.edited_leaf, commands);
                }
            }
        }
    }
    Ok(())
}

fn header(
    root: &mut Ui,
    trees: &Trees,
    form: &mut Form,
    recorded: Option<&RecordedTree>,
    commands: &mut Commands,
) {
    let subtitle = format!(
        "{}{}",
        trees.content().algorithm.label(),
        if trees.is_unsaved() { ", unsaved" } else { "" }
    );
    let modes = [
        (Mode::Practice, "Practice", "Work the search out yourself, and have it checked", Key::P),
        (
            Mode::Build,
            "Build",
            "Add, remove and name nodes, and set their kinds and probabilities",
            Key::E,
        ),
    ];
    panels::header(root, &trees.origin().name, &subtitle, |ui| {
        for (mode, text, tip, key) in modes {
            if widgets::toggle(ui, form.mode == mode, text, tip, Some(key)) {
                commands.write_message(Action::Toggle(mode));
            }
        }
        let is_practice = form.mode == Mode::Practice;
        if let Some(recorded) = recorded.filter(|recorded| is_practice && recorded.is_whole) {
            form.practice.header_buttons(ui, recorded);
        }
        if !is_practice || !room::is_narrow(ui.ctx()) {
            widgets::undo_buttons(ui, trees, commands);
        }
    });
}

/// Marks where a student's agent went another way.
fn mark_differences(ui: &Ui, tree: &RecordedTree, submitted: &Answer, node: &ShownNode) {
    let was_generated = submitted.generated.contains(&tree.name(node.id));
    let mut remarks = match (was_generated, tree.is_searched(node.id)) {
        (true, false) => vec![("yours generated this", palette::BAD)],
        (false, true) => vec![("yours missed this", palette::BAD)],
        _ => Vec::new(),
    };
    if tree.recording.nodes[node.id].level == 1 && tree.move_to(node.id) == submitted.action {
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
    shown: &ShownTree,
    node: &ShownNode,
    edited: &mut Option<String>,
    commands: &mut Commands,
) {
    let Some(state) = shown.tree.state(node.id) else { return };
    let rect = egui::Rect::from_center_size(node.at, vec2(0.84, 0.56) * node.size);
    if edited.as_ref() != Some(&state.name) {
        let hovering =
            ui.input(|input| input.pointer.interact_pos().filter(|_| !input.pointer.any_down()));
        if hovering.is_some_and(|pointer| rect.contains(pointer)) && !ui.ctx().text_edit_focused() {
            *edited = Some(state.name.clone());
        }
        return;
    }
    let old = state.value.unwrap_or_default();
    let mut value = old;
    let field = egui::DragValue::new(&mut value)
        .speed(0.1)
        .max_decimals(2)
        .range(-1e9..=1e9)
        .clamp_existing_to_range(false);
    let scope = egui::UiBuilder::new().id_salt(("leaf", &state.name));
    let response = ui.scope_builder(scope, |ui| ui.put(rect, field)).inner;
    let value = if response.dragged() { value.round() } else { value };
    if response.changed() && value != old {
        commands.write_message(Action::Edit {
            node: state.name.clone(),
            edit: TreeEdit::SetValue(value),
            gesture: widgets::gesture(ui),
        });
    }
    response.on_hover_text("Drag, or click and type, to change this leaf");
}
