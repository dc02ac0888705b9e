//! The window. It mirrors the library and holds no rule: one plugin per scene, on shared parts.

mod diagnostics;
mod history;
mod jobs;
mod lessons;
mod links;
mod messages;
mod opening;
mod playback;
mod recovery;
mod render;
mod saving;
mod scenes;
mod settings;
mod stepper;
#[cfg(test)]
mod tests;
mod ui;
mod undo;
mod window;

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;

use bevy::app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin};
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::window::ExitCondition;
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};
use messages::{Notice, Open, Tone};

use crate::launch::{Launch, Opening};
use crate::platform::programs::Runner;
use crate::search::Cancel;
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
    /// What is being opened is sent to its scene.
    Route,
    /// Scenes act on that, and on the messages of their panels and keys.
    Act,
    /// Moves that are due are sent as `MoveChosen`.
    Choose,
    /// They are applied, and sent on as `MovePlayed`.
    Apply,
    /// Entities, jobs and the title follow.
    React,
    /// Figures get their meshes.
    Render,
}

/// The order of the egui pass. It may run twice in a frame, so it only writes messages.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Layer {
    Sidebar,
    Scene,
    Overlay,
}

/// How users' programs are run.
#[derive(Resource, Deref)]
struct Programs(Runner);

/// Opens the window, and returns when it is closed or `signal` is interrupted.
pub fn run(launch: Launch, signal: Cancel) -> crate::Result<()> {
    let build = || {
        let mut app = App::new();
        let folder = dirs::config_dir().map(|folder| folder.join("plyground"));
        app.insert_resource(window::Zoom(launch.zoom));
        assemble(&mut app, engine(), launch, folder, signal);
        app.add_plugins(window::plugin);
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
fn engine() -> PluginGroupBuilder {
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

/// Adds all that needs no display. `folder` is where settings and unsaved work are kept.
fn assemble(
    app: &mut App,
    engine: PluginGroupBuilder,
    launch: Launch,
    folder: Option<PathBuf>,
    signal: Cancel,
) {
    let phases =
        (Phase::Route, Phase::Act, Phase::Choose, Phase::Apply, Phase::React, Phase::Render);
    app.add_plugins(jobs::plugin)
        .add_plugins((engine, EguiPlugin::default()))
        .init_state::<Scene>()
        .configure_sets(Update, phases.chain())
        .configure_sets(
            EguiPrimaryContextPass,
            (Layer::Sidebar, Layer::Scene, Layer::Overlay).chain(),
        );
    // Our systems are so short that handing them to other threads takes longer than running them.
    app.edit_schedule(Update, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    });
    app.edit_schedule(EguiPrimaryContextPass, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    });

    let opened_scene = match &launch.opening {
        Opening::Usual => None,
        opening => Some(opening::scene_for(opening, Scene::default())),
    };
    app.add_plugins(messages::plugin)
        .insert_resource(Programs(launch.runner))
        .insert_resource(saving::Signal(signal))
        .insert_resource(settings::SettingsFile::in_folder(folder.as_deref()))
        .insert_resource(recovery::RecoveryOptions {
            folder: folder.map(|folder| folder.join("unsaved")),
            opened_scene,
        })
        .add_plugins((settings::plugin, opening::plugin, saving::plugin, diagnostics::plugin))
        .add_plugins((links::plugin, render::plugin, ui::plugin, scenes::plugin));

    let world = app.world_mut();
    for text in launch.notices {
        world.write_message(Notice::Show(Tone::Warning, text));
    }
    world.write_message(Open::new(launch.opening));
}
