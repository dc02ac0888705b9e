//! The tree scene's interface, and what it lays over the tree.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{
    Key, Ui, vec2, {self},
};

use super::{Trees, panel};
use crate::app::desk::Desk;
use crate::app::ui::explorer::Shown;
use crate::app::ui::{labels, theme, widgets};
use crate::drawing::palette;
use crate::search::Role;

pub fn show(
    mut contexts: EguiContexts,
    mut scene: ResMut<Trees>,
    mut desk: ResMut<Desk>,
) -> Result {
    let scene = &mut *scene;
    let mut root = desk.root(contexts.ctx_mut()?);
    widgets::side(&mut root, |ui| panel::show(ui, scene, &mut desk));
    let mut practising = scene.practice.is_some();
    widgets::header(&mut root, &scene.name, scene.tree.algorithm.label(), |ui| {
        widgets::toggle(
            ui,
            &mut practising,
            "Practice",
            "Work the search out yourself, and have it checked",
            Some(Key::P),
        );
    });
    scene.practice = practising.then(|| scene.practice.take().unwrap_or_default());
    if let Some(practice) = &scene.practice {
        widgets::caption(&mut root, &practice.caption(scene.tree.algorithm));
    }
    desk.area = root.available_rect_before_wrap();
    let shown = scene.explorer.show(&mut root, None);
    let mut overlay = root.new_child(egui::UiBuilder::new().max_rect(desk.area));
    overlay.set_clip_rect(root.available_rect_before_wrap());
    match &mut scene.practice {
        Some(practice) => practice.overlay(&mut overlay, &shown, scene.tree.algorithm),
        None => annotate(&mut overlay, scene, &shown),
    }
    Ok(())
}

/// Lets leaves be edited in place, and marks where a student's agent went another way.
fn annotate(ui: &mut Ui, scene: &mut Trees, shown: &[Shown<u32>]) {
    for node in shown {
        let state = scene.state(node);
        let name = &scene.tree.nodes[state].name;
        if let Some(submitted) = &scene.tree.submitted {
            let chose = node.level == 1
                && node.action.map(|branch| &scene.tree.branches[branch as usize].action)
                    == submitted.action.as_ref();
            let fault = match (submitted.generated.contains(name), node.value.is_some()) {
                (true, false) => Some("yours generated this"),
                (false, true) => Some("yours missed this"),
                _ => None,
            };
            let remarks = fault
                .map(|fault| (fault, palette::BAD))
                .into_iter()
                .chain(chose.then_some(("your move", palette::ORANGE)));
            for (line, (remark, colour)) in remarks.enumerate() {
                ui.painter().circle_stroke(node.at, 0.62 * node.size, (2.0, theme::colour(colour)));
                labels::tag(
                    ui.painter(),
                    node.at + vec2(0.0, 0.85 * node.size + 16.0 * line as f32),
                    remark,
                    12.0,
                    theme::colour(colour),
                );
            }
        } else if node.size >= 30.0 && node.role == Role::Leaf {
            labels::label(
                ui.painter(),
                node.at + vec2(0.0, 0.46 * node.size),
                name,
                11.0,
                theme::MUTED,
            );
        }
        if node.role != Role::Leaf {
            continue;
        }
        let rect = egui::Rect::from_center_size(node.at, vec2(0.84, 0.56) * node.size);
        if scene.edited != Some(state) {
            if ui
                .input(|input| input.pointer.hover_pos())
                .is_some_and(|pointer| rect.contains(pointer))
                && !ui.input(|input| input.pointer.any_down())
                && !ui.ctx().text_edit_focused()
            {
                scene.edited = Some(state);
            }
            continue;
        }
        let mut value = scene.tree.nodes[state].value.unwrap_or_default();
        let field = egui::DragValue::new(&mut value)
            .speed(0.1)
            .max_decimals(2)
            .range(-1e9..=1e9)
            .clamp_existing_to_range(false);
        let response = ui
            .scope_builder(egui::UiBuilder::new().id_salt(("leaf", state)), |ui| {
                ui.put(rect, field)
            })
            .inner;
        if response.changed() {
            scene.edit(|tree| {
                tree.nodes[state].value =
                    Some(if response.dragged() { value.round() } else { value })
            });
        }
        response.on_hover_text("Drag, or click and type, to change this leaf");
    }
}
