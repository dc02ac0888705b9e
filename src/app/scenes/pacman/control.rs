//! Carrying out what the user asks for: opening a game, steering, and moving along the timeline.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::agents::Agents;
use super::game::CurrentGame;
use super::run::CommandLineRun;
use super::{Action, BoardView, Options, Steered};
use crate::Document;
use crate::app::Scene;
use crate::app::history::History;
use crate::app::jobs::Printed;
use crate::app::messages::{Notify, Opened, Tone, Transport, WatchFile};
use crate::app::playback::{GameControl, Playback};
use crate::app::settings::Settings;
use crate::app::ui::panels::Tab;
use crate::grid::Direction;
use crate::launch::{Opening, Run};
use crate::link::{Link, PacmanGame, Subject};
use crate::pacman::{EvalFn, Replay, Setup, State};

/// Rounds per second, for `--frameTime 0`.
const FASTEST: f64 = 10_000.0;

#[derive(SystemParam)]
pub struct Control<'w> {
    board: GameControl<'w, State>,
    game: ResMut<'w, CurrentGame>,
    agents: ResMut<'w, Agents>,
    run: ResMut<'w, CommandLineRun>,
    options: ResMut<'w, Options>,
    view: ResMut<'w, BoardView>,
    settings: ResMut<'w, Settings>,
    printed: Res<'w, Printed>,
}

impl Control<'_> {
    fn is_over(&self) -> bool {
        self.game.is_over(&self.board.history)
    }

    /// Shows a game that has nothing to do with the one before.
    fn open_game(&mut self, setup: Setup, number: u64) {
        *self.game = CurrentGame::new(setup, number);
        self.restart();
        self.run.end();
        self.view.fit();
    }

    fn restart(&mut self) {
        self.board.start(History::new(self.game.setup.start()));
        *self.agents = Agents::default();
        self.printed.lines().clear();
    }

    fn open_replay(&mut self, replay: &Replay) {
        self.open_game(replay.setup.clone(), replay.game);
        self.board.start(History::recorded(replay.setup.start(), &replay.moves));
        self.options.tab = Tab::Inspector;
    }

    fn open_linked(&mut self, game: &PacmanGame) {
        self.open_replay(&game.replay);
        self.board.seek(game.at);
        let is_explained = game.hints || game.shows_tree || !self.game.person_is_pacman();
        let tab = if is_explained { Tab::Inspector } else { Tab::Settings };
        *self.options = Options { tab, shows_tree: game.shows_tree, hints: game.hints };
    }

    fn open_run(&mut self, run: &Run) {
        self.open_game(run.setup.clone(), run.games.start);
        self.options.tab =
            if self.game.person_is_pacman() { Tab::Settings } else { Tab::Inspector };
        self.options.shows_tree = false;

        let frame_time = run.frame_time.filter(|&time| time >= 0.0);
        let waits_for_keys = self.game.is_steered() || frame_time != run.frame_time;
        let speed = frame_time.map(|time| (1.0 / time).min(FASTEST) as f32);
        self.board.playback.speed = speed.unwrap_or(self.settings.speed);
        self.board.playback.set_playing(run.unattended && !waits_for_keys);
        *self.run = CommandLineRun::new(run);
    }

    /// Forgets the moves past the cursor, and has fresh agents play on.
    fn branch(&mut self) {
        self.board.history.branch();
        self.agents.replace();
    }

    fn change_players(&mut self, setup: Setup) {
        self.game.setup = setup;
        self.branch();
    }

    fn change_setup(&mut self, setup: Setup) {
        // The level may have been reloaded since the panel copied it.
        let setup = Setup { level: self.game.setup.level.clone(), ..setup };
        self.settings.remember(&setup);
        if (setup.seed, setup.ghost_count) == (self.game.setup.seed, self.game.setup.ghost_count) {
            self.change_players(setup);
        } else {
            self.open_game(setup, 0);
        }
    }

    fn steer(&mut self, steered: Steered, direction: Direction) {
        let is_at_end = self.board.history.is_at_end();
        let is_repeat = self.agents.wish(steered) == Some(direction);
        if self.is_over() || (is_repeat && is_at_end && self.board.playback.is_playing()) {
            return;
        }
        if !is_at_end {
            self.agents.replace();
        }
        self.board.history.branch();
        self.agents.set_wish(steered, direction);
        self.board.playback.set_playing(true);
    }

    fn transport(&mut self, command: Transport) {
        match command {
            Transport::PlayOrPause => {
                let plays = !self.board.playback.is_playing();
                if plays && self.is_over() {
                    self.board.seek(0);
                }
                self.board.playback.set_playing(plays);
                self.agents.is_halted = false;
            }
            Transport::Forward => {
                self.board.playback.step();
                self.agents.is_halted = false;
            }
            Transport::Seek(number) => self.board.seek(number),
            Transport::Restart => self.restart(),
            Transport::SetSpeed(speed) => {
                self.board.playback.speed = speed;
                if !self.run.sets_speed {
                    self.settings.speed = speed;
                }
            }
        }
    }

    fn next_game(&mut self) {
        self.game.number += 1;
        self.restart();
        self.board.playback.set_playing(!self.game.is_steered());
    }

    fn toggle_tree(&mut self) {
        self.options.shows_tree = !self.options.shows_tree;
        if self.options.shows_tree {
            self.board.playback.set_playing(false);
            self.options.tab = Tab::Inspector;
        }
    }
}

pub fn obey(mut control: Control, mut actions: ResMut<Messages<Action>>) {
    for action in actions.drain() {
        match action {
            Action::Steer(steered, direction) => control.steer(steered, direction),
            Action::Transport(command) => control.transport(command),
            Action::CarryOn => {
                control.branch();
                control.board.playback.set_playing(!control.game.is_steered());
            }
            Action::Change(setup) => control.change_setup(*setup),
            Action::NextGame => control.next_game(),
            Action::ShowTab(tab) => control.options.tab = tab,
            Action::ToggleTree => control.toggle_tree(),
            Action::ToggleHints => control.options.hints = !control.options.hints,
        }
    }
}

pub fn open(mut commands: Commands, mut control: Control, mut opened: MessageReader<Opened>) {
    for opened in opened.read().filter(|opened| opened.scene == Scene::Pacman) {
        let mut setup = control.game.setup.clone();
        match &opened.opening {
            Opening::Pacman(run) => control.open_run(run),
            Opening::Document(Document::Replay(replay), _) => control.open_replay(replay),
            Opening::Link(Link { subject: Subject::Pacman(game), .. }) => control.open_linked(game),
            Opening::Document(Document::Level(level), _) => {
                setup.level = level.clone();
                control.settings.remember(&setup);
                control.open_game(setup, 0);
            }
            Opening::Document(Document::Weights(weights), _) => {
                setup.pacman.weights = *weights;
                setup.pacman.evaluation = EvalFn::Better;
                control.change_players(setup);
                commands.announce(Tone::Success, "The weights are loaded");
                continue;
            }
            Opening::Python(_) => continue,
            _ => {}
        }
        if !opened.reloaded {
            commands.write_message(WatchFile { scene: Scene::Pacman, path: opened.file.clone() });
        }
        let level = &control.game.setup.level;
        if !level.layout.notes().is_empty() {
            commands.warn(format!("{}: {}", level.name, level.layout.notes().join("; ")));
        }
    }
}

pub fn pause(mut playback: ResMut<Playback<State>>) {
    playback.set_playing(false);
}

/// Pauses once the last move of a game has been shown.
pub fn stop_at_end(
    game: Res<CurrentGame>,
    history: Res<History<State>>,
    mut playback: ResMut<Playback<State>>,
) {
    if playback.progress() == 1.0 && game.is_over(&history) {
        playback.set_playing(false);
    }
}
