//! The jobs that play and explain a game, and sending their moves on when they are due.

use bevy::prelude::*;

use super::Options;
use super::game::{Player, Players};
use crate::app::Scene;
use crate::app::history::History;
use crate::app::jobs::{Derived, Jobs};
use crate::app::messages::{MoveChosen, Notify, Source};
use crate::app::playback::Playback;
use crate::app::ui::explorer::Explorers;
use crate::game_search::GameSearch;
use crate::jobs::{AskFile, Compare, Comparison, Solve};
use crate::tictactoe::{Board, Method, Solved, Solver, Square};

/// With this many empty squares or fewer, valuing every move is as good as instant.
const SMALL_BOARD: usize = 16;

#[derive(Resource, Default)]
pub struct Searches {
    solved: Derived<Solve, Solved>,
    /// Whether the history holds the answer for the current position and settings.
    is_solved: bool,
    file_move: Derived<(u64, Board), Square>,
    comparison: Derived<(Board, Solver), Comparison>,
}

impl Searches {
    pub fn is_slow(&self) -> bool {
        self.solved.is_slow() || self.file_move.is_slow()
    }

    /// Whether a search was cancelled or failed, and waits for the user.
    pub fn is_halted(&self) -> bool {
        self.solved.error().is_some() || self.file_move.error().is_some()
    }

    pub fn forget_failures(&mut self) {
        if self.is_halted() {
            *self = Self::default();
        }
    }

    pub fn comparison(
        &self,
        board: &Board,
        players: &Players,
    ) -> Option<&crate::Result<Comparison>> {
        self.comparison.result(&(board.clone(), players.solver))
    }
}

/// Searches the current position, and notes the answer in the history.
pub(super) fn solve_position(
    mut searches: ResMut<Searches>,
    mut history: ResMut<History<Board>>,
    mut playback: ResMut<Playback<Board>>,
    mut jobs: ResMut<Jobs>,
    players: Res<Players>,
    options: Res<Options>,
) {
    let board = history.position().clone();
    let player = players.to_move(&board);
    let is_small = board.empty_squares() <= SMALL_BOARD;
    let is_asked = options.shows_hint || options.shows_values || !playback.is_playing();
    searches.is_solved = false;
    if board.terminal() || (player == Player::Person && !is_small && !is_asked) {
        return searches.solved.suspend();
    }
    let every_choice = is_small || (options.shows_values && player == Player::Person);
    let request = Solve { board, solver: Solver { every_choice, ..players.solver } };
    let has_ended = searches.solved.want(&mut jobs, request.clone(), || request.clone());
    let cursor = history.cursor();
    match searches.solved.result(&request) {
        Some(Ok(solved)) => {
            if has_ended || history.note(cursor).is_none() {
                let solved = with_earlier_proofs(solved.clone(), &request.solver, &history);
                history.annotate(cursor, solved);
            }
            searches.is_solved = true;
        }
        Some(Err(_)) if player == Player::Ai && history.is_at_end() => playback.set_playing(false),
        _ => {}
    }
}

/// A search that ran out of time must not take back a forced win that was announced a move ago.
fn with_earlier_proofs(mut solved: Solved, solver: &Solver, history: &History<Board>) -> Solved {
    if solver.depth.is_none_or(|depth| solved.decision.plies < depth) {
        let numbers = history.cursor().saturating_sub(1)..=history.cursor();
        numbers
            .rev()
            .filter_map(|number| history.note(number))
            .for_each(|earlier| solved.keep_proof(earlier));
    }
    solved
}

fn is_due(
    player: Player,
    players: &Players,
    history: &History<Board>,
    playback: &Playback<Board>,
) -> bool {
    let board = history.position();
    players.to_move(board) == player
        && history.is_at_end()
        && playback.moves_due() > 0
        && !board.terminal()
}

pub fn choose_for_ai(
    searches: Res<Searches>,
    players: Res<Players>,
    history: Res<History<Board>>,
    playback: Res<Playback<Board>>,
    mut chosen: MessageWriter<MoveChosen<Board>>,
) {
    if searches.is_solved && is_due(Player::Ai, &players, &history, &playback) {
        let square = history.note(history.cursor()).and_then(|solved| solved.decision.action);
        chosen.write_batch(square.map(|square| MoveChosen::next(&history, square, Source::Job)));
    }
}

pub fn choose_for_file(
    mut commands: Commands,
    mut searches: ResMut<Searches>,
    mut playback: ResMut<Playback<Board>>,
    mut jobs: ResMut<Jobs>,
    players: Res<Players>,
    history: Res<History<Board>>,
    mut chosen: MessageWriter<MoveChosen<Board>>,
) {
    let Some((id, program)) = &players.file else { return };
    if !is_due(Player::File, &players, &history, &playback) {
        if searches.file_move.is_busy() {
            searches.file_move.suspend();
        }
        return;
    }
    let board = history.position();
    let key = (*id, board.clone());
    let ask = || AskFile { id: *id, program: program.clone(), board: board.clone() };
    searches.file_move.want(&mut jobs, key.clone(), ask);
    match searches.file_move.result(&key) {
        Some(&Ok(square)) => {
            chosen.write(MoveChosen::next(&history, square, Source::Job));
            searches.file_move = default();
        }
        Some(Err(error)) => {
            playback.set_playing(false);
            commands.report_unless_cancelled(error);
        }
        None => {}
    }
}

/// Keeps the table of searches and the tree view in step with the position.
pub(super) fn explain(
    mut searches: ResMut<Searches>,
    mut explorers: ResMut<Explorers>,
    mut jobs: ResMut<Jobs>,
    history: Res<History<Board>>,
    players: Res<Players>,
    options: Res<Options>,
) {
    let board = history.position();
    let solver = players.solver;
    let search = || GameSearch::of_board(board, solver);
    if searches.solved.is_busy() {
        searches.comparison.suspend();
    } else {
        searches.comparison.want(&mut jobs, (board.clone(), solver), || Compare(search()));
    }
    if options.shows_tree {
        let settings = (solver.method == Method::Minimax, solver.textbook, solver.depth);
        let subject = (history.revision(), history.cursor(), settings);
        explorers.want(Scene::TicTacToe, subject, 0, search);
    } else {
        explorers.close(Scene::TicTacToe);
    }
}

/// Stops all of it while another scene is shown.
pub fn close(mut searches: ResMut<Searches>, mut explorers: ResMut<Explorers>) {
    *searches = default();
    explorers.close(Scene::TicTacToe);
}
