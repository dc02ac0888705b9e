//! The window on a desktop.

mod file_dialog;
mod fonts;
mod reloading;
pub mod window;

use std::panic::{self, AssertUnwindSafe};

use bevy::app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin};
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::window::ExitCondition;
use bevy_egui::EguiPrimaryContextPass;
pub use file_dialog::FileDialog;

use super::messages::ShowDialog;
use super::{Layer, assemble};
use crate::launch::Launch;
use crate::link::Link;
use crate::search::Cancel;
use crate::support::error::error;

/// Opens the window, and returns when it is closed or `signal` is interrupted.
pub fn run(launch: Launch, signal: Cancel) -> crate::Result<()> {
    let build = || {
        let mut app = App::new();
        let folder = dirs::config_dir().map(|folder| folder.join("plyground"));
        app.insert_resource(window::Zoom(launch.zoom));
        assemble(&mut app, engine(), launch, folder, signal);
        app.add_plugins((super::window::plugin, window::plugin));
        app
    };
    // Bevy panics when there is no display or no driver, and its message would not help a student.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(AssertUnwindSafe(build));
    panic::set_hook(usual_hook);

    let advice = "Add -q to a command for text instead";
    let mut app = built.map_err(|_| {
        error!("the window could not open: there is no display or no graphics driver. {advice}")
    })?;
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(error!("the window closed after a graphics error. {advice}")),
    }
}

/// Bevy's own plugins. The window is made later, once the screen's size is known.
pub fn engine() -> PluginGroupBuilder {
    let windows = WindowPlugin {
        primary_window: None,
        exit_condition: ExitCondition::DontExit,
        close_when_requested: false,
        ..default()
    };
    DefaultPlugins
        .set(windows)
        .set(LogPlugin { level: bevy::log::Level::ERROR, ..default() })
        .disable::<TerminalCtrlCHandlerPlugin>()
}

/// What a desktop adds that needs no display.
pub fn plugin(app: &mut App) {
    let add_fonts = fonts::add_in_background.run_if(run_once).after(Layer::Sidebar);
    app.add_plugins(reloading::plugin).add_systems(EguiPrimaryContextPass, add_fonts);
}

/// The dialog asks which site the link is for.
pub fn hand_over(link: Link, commands: &mut Commands) {
    commands.write_message(ShowDialog::Link(link));
}
