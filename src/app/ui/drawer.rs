//! The side panel of a small window, which slides in over the scene.

use bevy_egui::egui::{self, Color32, Context, Id, Key, Rect, Sense, Ui, UiBuilder, vec2};

use super::{keys, theme, widgets};

const WIDTH: f32 = 340.0;
/// This much of the scene stays in view, to be tapped.
const LEAST_GAP: f32 = 36.0;

fn id() -> Id {
    Id::new("drawer")
}

fn is_open(context: &Context) -> bool {
    context.data(|data| data.get_temp(id())).unwrap_or(false)
}

pub fn set_open(context: &Context, is_open: bool) {
    context.data_mut(|data| data.insert_temp(id(), is_open));
}

pub fn button(ui: &mut Ui) {
    let was_open = is_open(ui.ctx());
    // The scene is drawn after this button, so the last pass tells whether it has a drawer.
    let last_drawn: Option<u64> = ui.data(|data| data.get_temp(id()));
    let has_drawer = last_drawn.is_some_and(|pass| pass + 1 >= ui.ctx().cumulative_pass_nr());
    let tip = "Show the settings and the inspector (I)";
    let toggle = |ui: &mut Ui| widgets::toggle(ui, was_open && has_drawer, "☰ Panel", tip, None);
    if ui.add_enabled_ui(has_drawer, toggle).inner {
        set_open(ui.ctx(), !was_open);
    }
}

/// A closed drawer lies past the window's edge, where its keys still work.
pub fn show(root: &Ui, contents: impl FnOnce(&mut Ui)) {
    let (context, scene) = (root.ctx(), root.available_rect_before_wrap());
    let pass = context.cumulative_pass_nr();
    context.data_mut(|data| data.insert_temp(id(), pass));
    if keys::pressed(context, Key::I) || keys::pressed(context, Key::Escape) {
        set_open(context, keys::pressed(context, Key::I));
    }
    let openness = context.animate_bool_responsive(id(), is_open(context));
    let width = WIDTH.min(scene.width() - LEAST_GAP);
    let corner = scene.right_top() - vec2(openness * width, 0.0);
    let drawer = Rect::from_min_size(corner, vec2(width, scene.height()));
    let covered = if openness > 0.0 { scene } else { drawer };

    let area = egui::Area::new(id()).fixed_pos(covered.min).constrain(false).fade_in(false);
    area.show(context, |ui| {
        ui.painter().rect_filled(covered, 0.0, Color32::from_black_alpha((110.0 * openness) as u8));
        if ui.allocate_rect(covered.with_max_x(drawer.left()), Sense::CLICK).clicked() {
            set_open(context, false);
        }
        ui.scope_builder(UiBuilder::new().max_rect(drawer), |ui| theme::panel().show(ui, contents));
    });
}
