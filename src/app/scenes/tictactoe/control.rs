//! Carrying out what the user asks for: new games, other players, and moving along the timeline.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::game::{Player, Players};
use super::search::Searches;
use super::{Action, Options, Pointing};
use crate::app::Scene;
use crate::app::history::History;
use crate::app::jobs::fresh_id;
use crate::app::messages::{EndLesson, MovePlayed, Notify, Opened, Transport};
use crate::app::playback::GameControl;
use crate::app::review::Command;
use crate::app::ui::panels::Tab;
use crate::launch::Opening;
use crate::link::{Link, Subject, TicTacToeGame};
use crate::platform::programs::Program;
use crate::tictactoe::{Board, Record};

#[derive(SystemParam)]
pub struct Control<'w> {
    game: GameControl<'w, Board>,
    players: ResMut<'w, Players>,
    options: ResMut<'w, Options>,
    searches: ResMut<'w, Searches>,
    pointing: ResMut<'w, Pointing>,
}

impl Control<'_> {
    /// Whether the game can go on without a person's move.
    fn moves_by_itself(&self) -> bool {
        let board = self.game.history.position();
        let is_persons = self.players.to_move(board) == Player::Person;
        !self.game.history.is_at_end() || !(is_persons || board.terminal())
    }

    fn start(&mut self, history: History<Board>) {
        self.players.end_retry();
        if !self.players.file_can_play(history.position()) {
            let without_file = |side| if side == Player::File { Player::Ai } else { side };
            self.players.sides = self.players.sides.map(without_file);
        }
        self.game.start(history);
        self.game.playback.set_playing(true);
        self.pointing.square = None;
        self.searches.forget_failures();
    }

    fn open_game(&mut self, game: &TicTacToeGame) {
        let side = |is_person| if is_person { Player::Person } else { Player::Ai };
        self.players.set_sides(game.is_person.map(side));
        self.players.solver = game.solver;
        self.start(History::recorded(game.start.clone(), &game.moves));
        self.game.seek(game.at);
        let waits_for_person = !self.moves_by_itself();
        self.game.playback.set_playing(waits_for_person);
        self.options.shows_values = game.shows_values;
        self.options.shows_tree = game.shows_tree;
        if game.shows_tree {
            self.options.tab = Tab::Inspector;
        }
    }

    fn take_file(&mut self, program: &Program) {
        self.players.file = Some((fresh_id(), program.clone()));
        self.players.set_sides([Player::Person, Player::File]);
    }

    fn carry_on(&mut self) {
        self.game.history.branch();
        self.game.playback.set_playing(true);
    }

    /// Takes back moves until it is a person's turn again.
    fn take_back(&mut self) {
        let history = &self.game.history;
        let is_persons =
            |&number: &usize| self.players.to_move(&history.position_at(number)) == Player::Person;
        let earlier = (0..history.cursor()).rfind(is_persons);
        self.game.seek(earlier.unwrap_or(history.cursor().saturating_sub(1)));
        self.game.history.branch();
        self.game.playback.set_playing(earlier.is_some());
    }

    fn transport(&mut self, command: Transport) {
        match command {
            Transport::PlayOrPause => {
                let plays = !self.game.playback.is_playing();
                self.game.playback.set_playing(plays);
            }
            Transport::Forward if self.moves_by_itself() => self.game.playback.step(),
            Transport::Forward => self.game.playback.set_playing(false),
            Transport::Seek(number) => self.game.seek(number),
            Transport::Restart => self.start(History::new(self.game.history.position_at(0))),
            Transport::SetSpeed(speed) => self.game.playback.speed = speed,
        }
    }

    /// A game that waits for a person is left running, since a pause would show the best move.
    fn pause(&mut self) {
        if self.moves_by_itself() {
            self.game.playback.set_playing(false);
        }
    }

    fn review(&mut self, command: Command) {
        let record = |history: &History<Board>| Record {
            start: history.position_at(0),
            moves: history.actions(0..history.length()).to_vec(),
        };
        self.game.review(command, record);
        if command == Command::Return {
            self.players.end_retry();
        } else if command == Command::TryAgain {
            let sides = self.players.sides;
            self.players.before_retry.get_or_insert(sides);
            self.players.sides[self.game.history.position().player() as usize] = Player::Person;
            self.carry_on();
        } else if self.game.reviewer.open().is_some() {
            self.options.shows_tree = false;
        } else {
            let waits_for_person = !self.moves_by_itself();
            self.game.playback.set_playing(waits_for_person);
        }
    }

    fn toggle_tree(&mut self) {
        self.options.shows_tree = !self.options.shows_tree;
        if self.options.shows_tree {
            self.options.tab = Tab::Inspector;
            self.pause();
        }
    }
}

pub fn obey(mut commands: Commands, mut control: Control, mut actions: MessageReader<Action>) {
    for action in actions.read() {
        if matches!(
            action,
            Action::Transport(_) | Action::CarryOn | Action::TakeBack | Action::SetPlayers(_)
        ) {
            control.searches.forget_failures();
        }
        match *action {
            Action::Transport(command) => control.transport(command),
            Action::CarryOn => control.carry_on(),
            Action::TakeBack => control.take_back(),
            Action::NewGame((columns, rows), in_a_row) => {
                if let Some(board) = commands.report(Board::new(columns, rows, in_a_row)) {
                    control.start(History::new(board));
                    commands.write_message(EndLesson);
                }
            }
            Action::SetPlayers(sides) => control.players.set_sides(sides),
            Action::SetSolver(solver) => control.players.solver = solver,
            Action::ShowTab(tab) => control.options.tab = tab,
            Action::Review(command) => control.review(command),
            Action::ToggleTree => control.toggle_tree(),
            Action::ToggleValues => control.options.shows_values = !control.options.shows_values,
            Action::ToggleHint => control.options.shows_hint = !control.options.shows_hint,
        }
    }
}

pub fn open(mut control: Control, mut opened: MessageReader<Opened>) {
    for opened in opened.read().filter(|opened| opened.scene == Scene::TicTacToe) {
        match &opened.opening {
            Opening::TicTacToe(board, solver, file) => {
                control.open_game(&TicTacToeGame::new(board.clone(), *solver));
                if let Some(file) = file {
                    control.take_file(file);
                    control.start(History::new(board.clone()));
                }
            }
            Opening::Link(Link { subject: Subject::TicTacToe(game), .. }) => {
                control.open_game(game)
            }
            Opening::Python(file) => {
                control.take_file(file);
                control.start(History::new(Board::default()));
            }
            _ => {}
        }
    }
}

pub fn pause(mut control: Control) {
    control.pause();
}

/// A hint is for one move.
pub(super) fn end_hint(mut played: MessageReader<MovePlayed<Board>>, mut options: ResMut<Options>) {
    if played.read().count() > 0 {
        options.shows_hint = false;
    }
}
