//! The settings and the inspector for tic-tac-toe.

use std::time::Duration;

use bevy::prelude::Commands;
use bevy_egui::egui::Ui;

use super::Action;
use super::game::{Player, Situation};
use super::search::Searches;
use crate::app::messages::ShowDialog;
use crate::app::ui::explorer::ExplorerPanel;
use crate::app::ui::panels::{self, Tab};
use crate::app::ui::{inspector, picture_dialog, review, widgets};
use crate::drawing::picture::{Picture, Subject};
use crate::game_search::Numbered;
use crate::platform::IN_BROWSER;
use crate::review::Judgement;
use crate::search::{Game, MAX_DEPTH};
use crate::tictactoe::{Board, MAX_SIDE, Mark, Method, Solved, Solver, Square, Worth};

pub const SIDES: [&str; 2] = ["X", "O"];

pub fn show(
    ui: &mut Ui,
    situation: &Situation,
    searches: &Searches,
    explorer: &ExplorerPanel,
    commands: &mut Commands,
) {
    if let Some(session) = situation.reviewer.open() {
        let played =
            |judged: &Judgement<Square>| format!("{} at {}", SIDES[judged.player], judged.played);
        let asked = review::panel(ui, session, &SIDES, situation.history.cursor(), played);
        asked.map(|command| commands.write_message(Action::Review(command)));
        return;
    }
    if let Some(tab) = panels::tabs(ui, situation.options.tab) {
        commands.write_message(Action::ShowTab(tab));
    }
    if situation.options.tab == Tab::Settings {
        players(ui, situation, commands);
        shape(ui, situation.board(), commands);
        solver(ui, situation.players.solver, commands);
    } else if situation.options.shows_tree {
        explorer.describe_with_exports(ui, "tic-tac-toe", commands);
        let scale = match situation.players.solver.textbook {
            true => "A win for X is worth 1, a draw 0, and a win for O -1.",
            false => {
                "A win is worth 1 plus the empty squares left, so that a faster one is worth more."
            }
        };
        widgets::note(ui, scale);
    } else if let Some(solved) = situation.solved() {
        inspect(ui, solved);
    } else {
        widgets::note(ui, "Make a move, or ask for a hint, to see a search here.");
    }
    comparison(ui, situation, searches);
}

fn comparison(ui: &mut Ui, situation: &Situation, searches: &Searches) {
    let board = situation.board();
    let title = match situation.players.solver.plain_depth(board) {
        plies if plies as usize >= board.empty_squares() => {
            "Each search here, to the end".to_owned()
        }
        plies => format!("Each search here, at depth {plies}"),
    };
    // The best move is in this table, so it waits until it gives nothing away.
    let name = |number| {
        let square = Square::from_number(number);
        if situation.inspects_current() { square.to_string() } else { "hidden".to_owned() }
    };
    inspector::comparison(ui, &title, searches.comparison(board, &situation.players), name);
}

fn players(ui: &mut Ui, situation: &Situation, commands: &mut Commands) {
    widgets::section(ui, "Players");
    let choices = [
        (Player::Person, "You", "Played by mouse or keyboard"),
        (Player::Ai, "AI", "Played by the search below"),
        (Player::File, "Your file", "Played by your minimax()"),
    ];
    let choices = &choices[..2 + usize::from(situation.players.file_can_play(situation.board()))];
    let mut sides = situation.players.sides;
    for (player, mark) in sides.iter_mut().zip([Mark::X, Mark::O]) {
        widgets::row(ui, &mark.to_string(), |ui| widgets::segments(ui, player, choices));
    }
    if sides != situation.players.sides {
        commands.write_message(Action::SetPlayers(sides));
    }
    if IN_BROWSER {
        widgets::note(ui, "Playing your tictactoe.py needs the desktop app.");
    } else if widgets::button(
        ui,
        "Play your tictactoe.py…",
        "Runs the CS50 file that you pick, as O",
        None,
    ) {
        commands.write_message(ShowDialog::RunPython);
    }
}

fn shape(ui: &mut Ui, board: &Board, commands: &mut Commands) {
    widgets::section(ui, "Board");
    let (mut columns, mut rows) = board.size();
    let mut in_a_row = board.in_a_row();
    widgets::slider(ui, "Columns", "Changing it starts a new game", &mut columns, 3..=MAX_SIDE);
    widgets::slider(ui, "Rows", "Changing it starts a new game", &mut rows, 3..=MAX_SIDE);
    let longest = columns.max(rows);
    widgets::slider(ui, "In a row", "How many marks win", &mut in_a_row, 3..=longest.max(3));
    let buttons = ui.horizontal(|ui| {
        let is_cleared = widgets::button(ui, "New game", "Start on an empty board (N)", None);
        picture_dialog::button(ui, commands, || {
            Picture::new("Tic-tac-toe", Subject::TicTacToe(board.clone().into()))
        });
        is_cleared
    });
    if buttons.inner || (columns, rows) != board.size() || in_a_row != board.in_a_row() {
        commands.write_message(Action::NewGame((columns, rows), in_a_row.min(longest)));
    }
}

fn solver(ui: &mut Ui, old: Solver, commands: &mut Commands) {
    widgets::section(ui, "AI");
    let mut method = old.method;
    let mut depth = old.depth.unwrap_or(0);
    let mut milliseconds = old.time.as_millis() as u64;
    let tip = "All three give the same values; tuned is by far the fastest";
    widgets::described_choice(ui, "Algorithm", tip, &mut method);
    widgets::row(ui, "Depth", |ui| {
        widgets::limit(ui, "How many moves to look ahead", &mut depth, MAX_DEPTH)
    });
    widgets::row(ui, "Time (ms)", |ui| {
        widgets::number(ui, "The most time to think for", &mut milliseconds, 10..=60_000);
    });
    let (depth, time) = ((depth > 0).then_some(depth), Duration::from_millis(milliseconds));
    let mut textbook = old.textbook;
    let tip = "A game is worth 1, 0 or -1, and alpha-beta cuts on equal values";
    widgets::check(ui, &mut textbook, "As in the textbooks", tip);
    // The books have no tuned search, so whichever of the two was just chosen wins.
    if textbook && method == Method::Tuned && old.textbook {
        textbook = false;
    } else if textbook && method == Method::Tuned {
        method = Method::AlphaBeta;
    }
    let new = Solver { method, depth, time, textbook, ..old };
    if new != old {
        commands.write_message(Action::SetSolver(new));
    }
}

fn inspect(ui: &mut Ui, solved: &Solved) {
    let sign = if solved.board.player() == Mark::X { 1.0 } else { -1.0 };
    inspector::choices(
        ui,
        &solved.decision,
        sign,
        |square| square.to_string(),
        |choice| solved.describe(choice),
    );
    // That is a larger search than the one for the best move alone, which the command line counts.
    let values_all =
        solved.decision.choices.len() == solved.board.empty_squares() && solved.decision.is_exact();
    let aim = if values_all { "Valuing every square for" } else { "For" };
    let cost = inspector::cost(solved.nodes(), solved.seconds);
    widgets::note(
        ui,
        format!("{aim} {}, at depth {}: {cost}", solved.board.player(), solved.decision.plies),
    );
    if let Worth::Estimate(_) = solved.worth() {
        let mut end = solved.board.clone();
        for &square in &solved.decision.line {
            end.apply(square);
        }
        inspector::terms(ui, "Estimate at the line's end", &end.terms());
        widgets::note(
            ui,
            "The total is squeezed between -1 and 1, so that no estimate outweighs a win.",
        );
    }
}
