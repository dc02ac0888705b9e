//! The window. It mirrors the library and holds no rule: one plugin per scene, on shared parts.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod diagnostics;
mod history;
mod jobs;
mod lessons;
mod links;
mod messages;
mod opening;
mod playback;
mod progress;
mod python;
mod recovery;
mod render;
mod review;
mod saving;
mod scenes;
mod settings;
mod sound;
mod stepper;
#[cfg(test)]
mod tests;
mod ui;
mod undo;
mod window;

use std::path::PathBuf;

use bevy::app::PluginGroupBuilder;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};
#[cfg(target_family = "wasm")]
use browser as host;
#[cfg(not(target_family = "wasm"))]
use desktop as host;
pub use host::run;
use messages::{Notice, Open, Tone};

use crate::launch::{Launch, Opening};
use crate::platform::programs::Runner;
use crate::search::Cancel;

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
        .insert_resource(progress::Progress::in_folder(folder.as_deref()))
        .insert_resource(recovery::RecoveryOptions {
            folder: folder.map(|folder| folder.join("unsaved")),
            opened_scene,
        })
        .add_plugins((settings::plugin, opening::plugin, saving::plugin, diagnostics::plugin))
        .add_plugins((host::plugin, links::plugin, render::plugin, ui::plugin, scenes::plugin))
        .add_plugins((progress::plugin, sound::plugin));

    let world = app.world_mut();
    for text in launch.notices {
        world.write_message(Notice::Show(Tone::Warning, text));
    }
    world.write_message(Open::new(launch.opening));
}
