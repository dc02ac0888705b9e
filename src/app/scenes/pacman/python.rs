//! Letting a Python file that the user picks take Pacman over.

use bevy::prelude::*;

use super::Action;
use super::game::CurrentGame;
use crate::app::Scene;
use crate::app::jobs::Jobs;
use crate::app::messages::Opened;
use crate::app::python::PythonFile;
use crate::pacman::Setup;

#[derive(Resource, Default, Deref, DerefMut)]
pub struct PlayingFile(PythonFile);

pub fn read_file(
    mut commands: Commands,
    mut python: ResMut<PlayingFile>,
    mut jobs: ResMut<Jobs>,
    mut opened: MessageReader<Opened>,
    game: Res<CurrentGame>,
) {
    for opened in opened.read().filter(|opened| opened.scene == Scene::Pacman) {
        python.pick(opened);
    }
    if let Some(pacman) = python.read(&game.setup.pacman, &mut jobs, &mut commands) {
        commands.write_message(Action::Change(Box::new(Setup { pacman, ..game.setup.clone() })));
    }
}
