//! The panels, dialogs and controls that scenes share. They read the scenes' state and send messages.

mod appearance;
pub mod axis;
mod banners;
pub mod diagram;
pub mod dialogs;
mod drawer;
pub mod explorer;
pub mod field;
mod help;
pub mod inspector;
pub mod keys;
pub mod labels;
mod lesson_strip;
mod level_browser;
mod link_dialogs;
pub mod menus;
pub mod names;
mod options;
pub mod panels;
pub mod picture_dialog;
pub mod players;
pub mod review;
pub mod room;
mod scene_buttons;
mod sidebar;
pub mod stars;
pub mod theme;
pub mod thumbnail;
pub mod timeline;
pub mod touch;
pub mod view;
pub mod widgets;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Context, LayerId, Rect, Ui, UiBuilder};

pub fn plugin(app: &mut App) {
    app.init_resource::<Title>()
        .insert_resource(Areas { scene: Rect::ZERO, board: Rect::ZERO })
        .add_plugins((keys::plugin, touch::plugin, sidebar::plugin, explorer::plugin))
        .add_plugins((dialogs::plugin, banners::plugin, appearance::plugin, lesson_strip::plugin));
}

/// What follows "Plyground" in the window's title.
#[derive(Resource, Default)]
pub struct Title(pub String);

#[derive(Resource)]
struct Areas {
    /// What the sidebar leaves to the scene.
    scene: Rect,
    /// What the scene's panels leave to its board.
    board: Rect,
}

/// Where a scene draws its panels.
#[derive(SystemParam)]
pub struct Screen<'w, 's> {
    contexts: EguiContexts<'w, 's>,
    areas: ResMut<'w, Areas>,
}

impl Screen<'_, '_> {
    pub fn root(&mut self) -> Result<Ui> {
        Ok(background(self.contexts.ctx_mut()?, "scene", self.areas.scene))
    }

    /// Makes banners float over what is left of `root`.
    pub fn leave_to_board(&mut self, root: &Ui) {
        self.areas.board = root.available_rect_before_wrap();
    }
}

/// The mouse, or a finger.
#[derive(SystemParam)]
pub struct Pointer<'w> {
    mouse: Res<'w, ButtonInput<MouseButton>>,
    touches: Res<'w, Touches>,
}

impl Pointer<'_> {
    pub fn is_down(&self) -> bool {
        self.mouse.pressed(MouseButton::Left) || self.touches.iter().next().is_some()
    }
}

fn background(context: &Context, id: &'static str, rect: Rect) -> Ui {
    let builder = UiBuilder::new().layer_id(LayerId::background()).max_rect(rect);
    Ui::new(context.clone(), id.into(), builder)
}
