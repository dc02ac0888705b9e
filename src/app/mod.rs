//! The window. It mirrors the library and holds no rule: one plugin per scene, on shared parts.

mod desk;
mod diagnostics;
mod jobs;
mod lessons;
mod opening;
mod render;
mod scenes;
mod settings;
mod ui;
mod window;

use std::panic::{
    AssertUnwindSafe, {self},
};

use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::window::WindowResolution;
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};
use desk::{Desk, Opened};

use crate::launch::Launch;
use crate::support::error::error;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Scene {
    #[default]
    Pacman,
    TicTacToe,
    Trees,
    Paths,
    Degrees,
    Editor,
    Arena,
}

/// The order of a frame's update.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    /// Requests to open something become messages.
    Route,
    /// Scenes take those messages, collect their jobs and move on.
    Advance,
    /// Scenes put figures on the canvas.
    Draw,
    /// The canvas becomes entities.
    Present,
}

/// The order of the egui pass. It may run twice in a frame, so nothing advances in it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Layer {
    Sidebar,
    Scene,
    Overlay,
}

/// Opens the window, and returns when it is closed.
pub fn run(launch: Launch) -> crate::Result<()> {
    // Bevy panics when there is no display or no driver, and its message would not help a student.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(AssertUnwindSafe(|| build(launch)));
    panic::set_hook(usual_hook);
    let mut app = built.map_err(|_| error!("the window could not open: there is no display or no graphics driver. Add -q to a command for text instead"))?;
    if app.run().is_error() {
        Err(error!(
            "the window closed after a graphics error. Add -q to a command for text instead"
        ))
    } else {
        Ok(())
    }
}

fn build(launch: Launch) -> App {
    jobs::start_pool();
    let mut desk = Desk::new(launch.runner, launch.zoom);
    launch.notices.into_iter().for_each(|notice| desk.warn(notice));
    desk.open(launch.opening);
    let [width, height] = desk.settings.window.map(|side| (side as f32 * launch.zoom) as u32);
    let mut window = Window {
        title: "Plyground".to_owned(),
        resolution: WindowResolution::new(width.clamp(1024, 7680), height.clamp(640, 4320)),
        ..default()
    };
    (window.resize_constraints.min_width, window.resize_constraints.min_height) = (1024.0, 640.0);

    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .set(LogPlugin { level: bevy::log::Level::ERROR, ..default() })
        .disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
    let mut app = App::new();
    app.add_plugins((plugins, EguiPlugin::default()))
        .init_state::<Scene>()
        .insert_resource(desk)
        .add_message::<Opened>()
        .configure_sets(Update, (Phase::Route, Phase::Advance, Phase::Draw, Phase::Present).chain())
        .configure_sets(
            EguiPrimaryContextPass,
            (Layer::Sidebar, Layer::Scene, Layer::Overlay).chain(),
        )
        .add_plugins((
            window::plugin,
            opening::plugin,
            render::canvas::plugin,
            ui::dialogs::plugin,
            ui::sidebar::plugin,
            diagnostics::plugin,
        ))
        .add_plugins((
            scenes::pacman::plugin,
            scenes::tictactoe::plugin,
            scenes::trees::plugin,
            scenes::paths::plugin,
            scenes::degrees::plugin,
            scenes::editor::plugin,
            scenes::arena::plugin,
        ));
    app
}
