//! The settings and the inspector for tic-tac-toe.

use std::time::Duration;

use bevy_egui::egui::Ui;

use super::{Player, TicTacToe};
use crate::app::desk::{Desk, Request};
use crate::app::ui::inspector::{
    Comparison, {self},
};
use crate::app::ui::widgets;
use crate::search::{Game, MAX_DEPTH};
use crate::tictactoe::{Board, MAX_SIDE, Mark, Worth};

pub fn show(ui: &mut Ui, scene: &mut TicTacToe, desk: &mut Desk) {
    widgets::tabs(ui, &mut scene.inspecting);
    if scene.inspecting {
        inspect(ui, scene, desk)
    } else {
        settings(ui, scene, desk)
    }
    let (board, plies) = (scene.board().clone(), scene.textbook(scene.board()).plies);
    let reach = if plies as usize >= board.empty_squares() {
        "to the end".to_owned()
    } else {
        format!("at depth {plies}")
    };
    // The best move is in this table, so it waits until it gives nothing away.
    let spoils = scene.inspected() != Some(scene.cursor);
    Comparison::show(
        scene.comparison.get(&(board, plies)),
        ui,
        &format!("Each search here, {reach}"),
        1,
        |square| if spoils { "hidden".to_owned() } else { square.to_string() },
    );
}

fn settings(ui: &mut Ui, scene: &mut TicTacToe, desk: &mut Desk) {
    widgets::section(ui, "Players");
    let has_file =
        scene.file.is_some() && scene.board().size() == (3, 3) && scene.board().in_a_row() == 3;
    let players = [
        (Player::Person, "Person", "Played by mouse or keyboard"),
        (Player::Ai, "AI", "Played by the search below"),
        (Player::File, "Your file", "Played by your minimax()"),
    ];
    for (player, mark) in scene.players.iter_mut().zip([Mark::X, Mark::O]) {
        widgets::row(ui, &mark.to_string(), |ui| {
            widgets::segments(ui, player, &players[..2 + usize::from(has_file)])
        });
        *player = if *player == Player::File && !has_file { Player::Ai } else { *player };
    }
    if widgets::button(
        ui,
        "Play your tictactoe.py…",
        "Runs the CS50 file that you pick, as O",
        None,
    ) {
        desk.requests.push(Request::AskForPython);
    }

    widgets::section(ui, "Board");
    let shape = (scene.board().size(), scene.board().in_a_row());
    let ((mut columns, mut rows), mut in_a_row) = shape;
    widgets::slider(ui, "Columns", "Changing it starts a new game", &mut columns, 3..=MAX_SIDE);
    widgets::slider(ui, "Rows", "Changing it starts a new game", &mut rows, 3..=MAX_SIDE);
    widgets::slider(
        ui,
        "In a row",
        "How many marks win",
        &mut in_a_row,
        3..=columns.max(rows).max(3),
    );
    if ((columns, rows), in_a_row) != shape
        && let Some(board) = desk.report(Board::new(columns, rows, in_a_row.min(columns.max(rows))))
    {
        scene.start(board);
    }

    widgets::section(ui, "AI");
    widgets::choice(
        ui,
        "Algorithm",
        "All three give the same values; tuned is by far the fastest",
        &mut scene.solver.method,
    );
    let (mut depth, mut time) =
        (scene.solver.depth.unwrap_or(0), scene.solver.time.as_millis() as u64);
    widgets::row(ui, "Depth", |ui| {
        widgets::limit(ui, "How many moves to look ahead", &mut depth, MAX_DEPTH)
    });
    widgets::row(ui, "Time (ms)", |ui| {
        widgets::number(ui, "The most time to think for", &mut time, 10..=60_000);
    });
    (scene.solver.depth, scene.solver.time) =
        ((depth > 0).then_some(depth), Duration::from_millis(time));
}

fn inspect(ui: &mut Ui, scene: &TicTacToe, desk: &mut Desk) {
    if let Some((_, explorer)) = &scene.explorer {
        explorer.describe(ui, desk);
        return widgets::note(
            ui,
            "A win is worth 1 plus the empty squares left, so that a faster one is worth more.",
        );
    }
    let Some(solved) = scene.solved() else {
        return widgets::note(ui, "Make a move, or press H for a hint, to see a search here.");
    };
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
