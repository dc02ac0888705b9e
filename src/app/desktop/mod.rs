//! The window on a desktop.

mod failure;
mod file_dialog;
pub mod fonts;
#[cfg(target_os = "linux")]
mod graphics;
mod reloading;
pub mod window;

use bevy::app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin};
use bevy::log::LogPlugin;
use bevy::prelude::*;
#[cfg(target_os = "linux")]
use bevy::render::RenderPlugin;
use bevy::window::ExitCondition;
use bevy_egui::egui::Key;
use bevy_egui::{EguiClipboard, EguiContexts, EguiPrimaryContextPass};
pub use file_dialog::FileDialog;

use super::messages::{Notify, ShowDialog, ToggleFullScreen};
use super::ui::keys;
use super::{Layer, assemble};
use crate::launch::Launch;
use crate::link::Link;
use crate::search::Cancel;

/// These report as errors that there is no Vulkan and no desktop theme, and the window needs neither.
const QUIET: &str = "wgpu_hal::vulkan::instance=off,sctk_adwaita=off";

/// Opens the window, and returns when it is closed or `signal` is interrupted.
pub fn run(launch: Launch, signal: Cancel) -> crate::Result<()> {
    failure::explain_panics(|| {
        let mut app = App::new();
        let folder = dirs::config_dir().map(|folder| folder.join("plyground"));
        app.insert_resource(window::Zoom(launch.zoom));
        let engine = engine();
        #[cfg(target_os = "linux")]
        let engine = engine.disable::<RenderPlugin>().add_after::<RenderPlugin>(graphics::plugin);
        assemble(&mut app, engine, launch, folder, signal);
        app.add_plugins((super::window::plugin, window::plugin, super::sound::output)).run()
    })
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
        .set(LogPlugin { level: bevy::log::Level::ERROR, filter: QUIET.to_owned(), ..default() })
        .disable::<TerminalCtrlCHandlerPlugin>()
}

/// What a desktop adds that needs no display.
pub fn plugin(app: &mut App) {
    let add_fonts = fonts::add_in_background.run_if(run_once).after(Layer::Sidebar);
    app.add_plugins(reloading::plugin)
        .add_systems(Update, window::toggle_full_screen.run_if(on_message::<ToggleFullScreen>))
        .add_systems(EguiPrimaryContextPass, add_fonts);
}

/// The dialog asks which site the link is for.
pub fn hand_over(link: Link, commands: &mut Commands) {
    if let Some(fragment) = commands.report(link.to_fragment()) {
        commands.write_message(ShowDialog::Link(fragment));
    }
}

/// A system that gives the text which was pasted outside any field.
pub fn pasted(mut contexts: EguiContexts, mut clipboard: ResMut<EguiClipboard>) -> Option<String> {
    keys::pressed_with_command(contexts.ctx_mut().ok()?, Key::V).then(|| clipboard.get_text())?
}
