//! Carrying out what the user asks for: opening a game, steering, and moving along the timeline.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::agents::Agents;
use super::campaign::{STAGES, Standing};
use super::game::CurrentGame;
use super::run::CommandLineRun;
use super::steering::Turned;
use super::{Action, BoardView, Options};
use crate::Document;
use crate::app::Scene;
use crate::app::history::History;
use crate::app::jobs::Printed;
use crate::app::messages::{EndLesson, Notify, Opened, Tone, Transport, WatchFile};
use crate::app::playback::{GameControl, Playback};
use crate::app::review::Command;
use crate::app::settings::Settings;
use crate::app::ui::panels::Tab;
use crate::launch::{Opening, Run};
use crate::link::{Link, PacmanGame, Subject};
use crate::pacman::{
    AgentKind, AgentSpec, EvalFn, GhostKind, GhostSpec, Level, Replay, Setup, State,
};

/// Rounds per second, for `--frameTime 0`.
const FASTEST: f64 = 10_000.0;

#[derive(SystemParam)]
pub struct Control<'w> {
    pub(super) board: GameControl<'w, State>,
    pub(super) game: ResMut<'w, CurrentGame>,
    pub(super) agents: ResMut<'w, Agents>,
    pub(super) turned: MessageWriter<'w, Turned>,
    run: ResMut<'w, CommandLineRun>,
    options: ResMut<'w, Options>,
    view: ResMut<'w, BoardView>,
    settings: ResMut<'w, Settings>,
    printed: Res<'w, Printed>,
}

impl Control<'_> {
    pub(super) fn is_over(&self) -> bool {
        self.game.is_over(&self.board.history)
    }

    /// Shows a game that has nothing to do with the one before.
    fn open_game(&mut self, setup: Setup, number: u64) {
        *self.game = CurrentGame::new(setup, number);
        self.restart();
        self.run.end();
        self.view.fit();
        self.options.shows_menu = false;
    }

    fn restart(&mut self) {
        self.board.start(History::new(self.game.setup.start()));
        self.game.take_up_at(0);
        *self.agents = Agents::default();
        self.printed.lines().clear();
    }

    fn open_replay(&mut self, replay: &Replay) {
        self.open_game(replay.setup.clone(), replay.game);
        self.board.start(History::recorded(replay.setup.start(), &replay.moves));
        if !replay.moves.is_empty() {
            self.game.standing = Standing::Watched;
        }
        self.options.tab = Tab::Inspector;
    }

    fn open_linked(&mut self, game: &PacmanGame) {
        self.open_replay(&game.replay);
        self.board.seek(game.at);
        let is_explained = game.hints || game.shows_tree || !self.game.person_is_pacman();
        let tab = if is_explained { Tab::Inspector } else { Tab::Settings };
        *self.options =
            Options { tab, shows_tree: game.shows_tree, hints: game.hints, ..default() };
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
    pub(super) fn branch(&mut self) {
        self.game.take_up_at(self.board.history.cursor());
        self.board.history.branch();
        self.agents.replace();
    }

    fn change_players(&mut self, setup: Setup) {
        self.game.set_players(setup);
        self.branch();
    }

    fn change_setup(&mut self, setup: Setup) {
        // The level may have been reloaded since the panel copied it.
        let setup = Setup { level: self.game.setup.level.clone(), ..setup };
        if !self.options.is_preset {
            self.settings.remember(&setup);
        }
        if (setup.seed, setup.ghost_count) == (self.game.setup.seed, self.game.setup.ghost_count) {
            self.change_players(setup);
        } else {
            self.open_game(setup, 0);
        }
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

    /// Another game with the same players, and a fresh seed.
    fn play_again(&mut self, setup: Setup) {
        self.open_game(Setup { seed: crate::seed::fresh(), ..setup }, 0);
        self.board.playback.set_playing(!self.game.is_steered());
    }

    /// A game from the menu, which starts without the help that the last one had.
    fn play_afresh(&mut self, setup: Setup) {
        let tab =
            if setup.pacman.kind == AgentKind::Keyboard { Tab::Settings } else { Tab::Inspector };
        *self.options = Options { tab, is_preset: true, ..default() };
        self.board.playback.speed = self.settings.speed;
        self.play_again(setup);
    }

    fn review(&mut self, command: Command) {
        let game = &*self.game;
        self.board.review(command, |history| game.replay(history));
        match (command, self.board.reviewer.open()) {
            (Command::TryAgain, _) => {
                let pacman = AgentSpec::new(AgentKind::Keyboard);
                self.change_players(Setup { pacman, ..self.game.setup.clone() });
                *self.agents = Agents::default();
                self.game.standing = Standing::Practice;
                self.run.end();
            }
            (Command::Return, Some(session)) => {
                // A try may have had other players.
                self.game.set_players(session.game.setup.clone());
                self.game.standing = self.game.reviewed_standing;
                *self.agents = Agents::default();
            }
            (Command::Toggle, Some(_)) => {
                self.options.shows_tree = false;
                if self.game.standing == Standing::Counts {
                    self.game.standing = Standing::Practice;
                }
                self.game.reviewed_standing = self.game.standing;
            }
            _ => {}
        }
    }

    fn toggle_menu(&mut self) {
        self.options.shows_menu = !self.options.shows_menu;
        self.board.playback.set_playing(false);
    }

    fn toggle_tree(&mut self) {
        self.options.shows_tree = !self.options.shows_tree;
        if self.options.shows_tree {
            self.board.playback.set_playing(false);
            self.options.tab = Tab::Inspector;
        }
    }
}

pub fn obey(mut commands: Commands, mut control: Control, mut actions: ResMut<Messages<Action>>) {
    for action in actions.drain() {
        if matches!(action, Action::PlayStage(_) | Action::WatchChampion) {
            commands.write_message(EndLesson);
            commands.write_message(WatchFile { scene: Scene::Pacman, path: None });
        }
        match action {
            Action::Steer(steered, direction) => control.steer(steered, direction),
            Action::Transport(command) => control.transport(command),
            Action::CarryOn => {
                control.branch();
                control.board.playback.set_playing(!control.game.is_steered());
            }
            Action::Change(setup) => control.change_setup(*setup),
            Action::PlayStage(index) => control.play_afresh(STAGES[index].setup.clone()),
            Action::WatchChampion => control.play_afresh(exhibition()),
            Action::FreePlay => {
                let Some(setup) = commands.report(control.settings.setup()) else { continue };
                let path = setup.level.path.clone();
                commands.write_message(WatchFile { scene: Scene::Pacman, path });
                control.play_afresh(setup);
                control.options.is_preset = false;
                control.board.playback.set_playing(false);
            }
            Action::Again => control.play_again(control.game.setup.clone()),
            Action::ToggleMenu => control.toggle_menu(),
            Action::Review(command) => control.review(command),
            Action::HideCard => control.options.hides_card = true,
            Action::NextGame => control.next_game(),
            Action::ShowTab(tab) => control.options.tab = tab,
            Action::ToggleTree => control.toggle_tree(),
            Action::ToggleHints => control.options.hints = !control.options.hints,
        }
    }
}

/// The champion against ghosts that give chase.
fn exhibition() -> Setup {
    let setup = Setup::new(Level::default(), AgentSpec::new(AgentKind::Champion));
    Setup { ghosts: GhostSpec::new(GhostKind::Directional), ..setup }
}

pub fn open(mut commands: Commands, mut control: Control, mut opened: MessageReader<Opened>) {
    for opened in opened.read().filter(|opened| opened.scene == Scene::Pacman) {
        let mut setup = control.game.setup.clone();
        let was_preset = std::mem::take(&mut control.options.is_preset);
        match &opened.opening {
            Opening::Pacman(run) => control.open_run(run),
            Opening::Document(Document::Replay(replay), _) => control.open_replay(replay),
            Opening::Link(Link { subject: Subject::Pacman(game), .. }) => control.open_linked(game),
            Opening::Document(Document::Level(level), _) => {
                if was_preset {
                    setup = control.settings.setup().unwrap_or(setup);
                }
                setup.level = level.clone();
                control.settings.remember(&setup);
                control.open_game(setup, 0);
            }
            Opening::Document(Document::Weights(weights), _) => {
                setup.pacman.weights = *weights;
                setup.pacman.evaluation = EvalFn::Better;
                control.change_players(setup);
                control.options.shows_menu = false;
                commands.announce(Tone::Success, "The weights are loaded");
                continue;
            }
            Opening::Python(_) => continue,
            Opening::Usual => control.options.shows_menu = true,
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
