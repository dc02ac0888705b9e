//! What frames every scene: a sidebar on the left or, in a small window, bars above and below.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, Margin, Panel, Ui, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::{
    Areas, background, drawer, lesson_strip, menus, options, room, scene_buttons, theme, widgets,
};
use crate::app::lessons::CurrentLesson;
use crate::app::settings::Settings;
use crate::app::{Layer, Scene};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (theme::install.run_if(run_once), sidebar).chain().in_set(Layer::Sidebar),
    );
}

fn sidebar(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut areas: ResMut<Areas>,
    current: Res<State<Scene>>,
    mut lesson: ResMut<CurrentLesson>,
    mut settings: ResMut<Settings>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let mut root = background(context, "window", context.viewport_rect());
    if room::is_compact(context) {
        bars(&mut root, *current.get(), &mut settings, &mut commands);
    } else {
        column(&mut root, *current.get(), &mut settings, &mut commands);
    }
    if let Some(lesson) = &mut lesson.0 {
        lesson_strip::show(&mut root, lesson, &mut commands);
    }
    areas.scene = root.available_rect_before_wrap();
    menus::keys(context, &mut commands);
    options::keys(context, *current.get(), &mut settings, &mut commands);
    Ok(())
}

fn bar(panel: Panel, size: f32, margin: Margin) -> Panel {
    let frame = egui::Frame::new().fill(theme::SIDEBAR).inner_margin(margin);
    panel.resizable(false).exact_size(size).frame(frame)
}

fn column(root: &mut Ui, shown: Scene, settings: &mut Settings, commands: &mut Commands) {
    bar(Panel::left("sidebar"), 78.0, Margin::symmetric(4, 8)).show(root, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.spacing_mut().button_padding.x = 2.0;
        scene_buttons::show(ui, vec2(ui.available_width(), 58.0), shown, commands);
        let upwards = Layout::bottom_up(Align::Center).with_cross_justify(true);
        ui.with_layout(upwards, |ui| menus::show(ui, settings, commands));
    });
}

fn bars(root: &mut Ui, shown: Scene, settings: &mut Settings, commands: &mut Commands) {
    let is_narrow = room::is_narrow(root.ctx());
    let scenes = |ui: &mut Ui, commands: &mut Commands, height: f32| {
        let width = (ui.available_width() / scene_buttons::COUNT as f32).min(height + 30.0);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            scene_buttons::show(ui, vec2(width, height), shown, commands);
        });
    };
    let row = root.spacing().interact_size.y.max(30.0);
    bar(Panel::top("menus"), row + 10.0, Margin::symmetric(8, 4)).show(root, |ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        ui.spacing_mut().item_spacing.x = 5.0;
        widgets::at_right(ui, |ui| {
            drawer::button(ui);
            menus::show(ui, settings, commands);
            if !is_narrow {
                scenes(ui, commands, row);
            }
        });
    });
    if is_narrow {
        bar(Panel::bottom("scenes"), 60.0, Margin::same(3))
            .show(root, |ui| scenes(ui, commands, 52.0));
    }
}
