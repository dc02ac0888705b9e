//! The games that `plyground pacman` asks for, which print their results as the course's do.

use std::io::Write;

use bevy::prelude::*;

use super::Action;
use super::effects::GameOver;
use super::game::Situation;
use crate::app::messages::StartSave;
use crate::jobs::SaveGame;
use crate::launch::Run;
use crate::pacman::{CutShort, Ending, Played};

/// For how many seconds the end of one game is shown before the next begins.
const BETWEEN_GAMES: f32 = 1.5;

#[derive(Resource, Default)]
pub struct CommandLineRun {
    run: Option<Run>,
    results: Vec<Played>,
    /// The speed came from `--frameTime`, and so is not one to remember.
    pub sets_speed: bool,
}

impl CommandLineRun {
    pub fn new(run: &Run) -> Self {
        Self {
            run: run.unattended.then(|| run.clone()),
            results: Vec::new(),
            sets_speed: run.frame_time.is_some_and(|time| time >= 0.0),
        }
    }

    pub fn end(&mut self) {
        self.run = None;
    }
}

/// Prints and saves each game once, and goes on to the next.
pub fn report_game(
    mut commands: Commands,
    mut run: ResMut<CommandLineRun>,
    situation: Situation,
    game_over: Single<&GameOver>,
) {
    let CommandLineRun { run: Some(run), results, .. } = &mut *run else { return };
    let Situation { game, history, .. } = &situation;
    let is_last = game.number + 1 >= run.games.end;
    if results.last().is_none_or(|last| last.game != game.number) {
        let played = Played {
            game: game.number,
            ending: Ending::of(history.position()),
            score: history.position().score(),
            cut_short: game.is_hopeless(history).then_some(CutShort::CannotBeWon),
            ..default()
        };
        let mut lines: Vec<String> =
            history.notes().filter_map(|(_, note)| note.verdict.announcement.clone()).collect();
        lines.push(played.announcement());
        results.push(played);
        lines.extend(is_last.then(|| Played::summary(results)));
        // Nobody may be reading, and the window goes on regardless.
        let _ = writeln!(std::io::stdout(), "{}", lines.join("\n"));
        if !run.outputs.is_empty() {
            let save = SaveGame { outputs: run.outputs.clone(), replay: situation.replay() };
            commands.write_message(StartSave::Game(Box::new(save)));
        }
    }
    if !is_last && game_over.seconds > BETWEEN_GAMES && situation.review().is_none() {
        commands.write_message(Action::NextGame);
    }
}
