//! The tic-tac-toe scene's interface: its header, its timeline, and picking a square.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Ui};

use super::game::{Player, Situation};
use super::search::Searches;
use super::{Action, Pointing, overlay, panel, status};
use crate::app::messages::{MoveChosen, Source};
use crate::app::ui::explorer::ExplorerPanel;
use crate::app::ui::timeline::{Series, Timeline};
use crate::app::ui::view::{BoardArea, LeftButton};
use crate::app::ui::{Screen, keys, panels, review, room, touch, widgets};
use crate::drawing::tree::Detail;
use crate::tictactoe::{Board, Square, Worth};

pub(super) fn show(
    mut commands: Commands,
    mut screen: Screen,
    mut explorer: ExplorerPanel,
    mut pointing: ResMut<Pointing>,
    situation: Situation,
    searches: Res<Searches>,
) -> Result {
    let commands = &mut commands;
    let board = situation.board();
    let mut root = screen.root()?;
    if keys::pressed(root.ctx(), Key::N) {
        commands.write_message(Action::NewGame(board.size(), board.in_a_row()));
    }
    panels::side(&mut root, |ui| panel::show(ui, &situation, &searches, &explorer, commands));
    header(&mut root, &situation, &searches, commands);
    screen.leave_to_board(&root);
    if situation.options.shows_tree {
        explorer.show(&mut root, Detail::Steps, commands);
        return Ok(());
    }
    transport(&mut root, &situation, commands);
    let caption = caption(root.ctx(), &situation, &searches);
    panels::caption(&mut root, &caption);

    let area = pointing.view.show(&mut root, LeftButton::Edits);
    pointing.square = pointed_square(&area, board, pointing.square);
    let commits = area.is_clicked() || keys::pressed(root.ctx(), Key::Enter);
    if let Some(square) =
        pointing.square.filter(|&square| commits && situation.person_may_mark(square))
    {
        commands.write_message(MoveChosen::next(&situation.history, square, Source::Person));
    }
    overlay::annotate(&area, &situation, pointing.square);
    Ok(())
}

fn header(root: &mut Ui, situation: &Situation, searches: &Searches, commands: &mut Commands) {
    if let Some(session) = situation.reviewer.open() {
        let asked = review::header(root, session, &panel::SIDES);
        asked.map(|command| commands.write_message(Action::Review(command)));
        return;
    }
    let worth = match situation
        .solved()
        .filter(|_| situation.inspects_current())
        .map(|solved| solved.worth())
    {
        Some(estimate @ Worth::Estimate(_)) => format!("estimate for X: {estimate}"),
        Some(exact) => format!("best play: {exact}"),
        None => String::new(),
    };
    let options = &situation.options;
    let toggles = [
        (
            options.shows_tree,
            room::wording(root.ctx(), "Search tree", "Tree"),
            "Browse the search from this position",
            Key::T,
            Action::ToggleTree,
        ),
        (
            options.shows_values,
            "Values",
            "Show what each empty square is worth",
            Key::V,
            Action::ToggleValues,
        ),
        (options.shows_hint, "Hint", "Show the best move", Key::H, Action::ToggleHint),
    ];
    panels::header(root, &status(situation.board()), &worth, |ui| {
        for (is_on, text, tip, key, action) in toggles {
            if widgets::toggle(ui, is_on, text, tip, Some(key)) {
                commands.write_message(action);
            }
        }
        if let Some(command) = review::opening_buttons(ui, &situation.reviewer, &situation.history)
        {
            commands.write_message(Action::Review(command));
        }
        if !situation.history.is_at_end() {
            if widgets::carry_on_button(ui) {
                commands.write_message(Action::CarryOn);
            }
        } else if widgets::command_button(ui, "Undo", "Take your move back", Key::Z) {
            commands.write_message(Action::TakeBack);
        }
        if searches.is_slow() {
            widgets::cancellable(ui, "Thinking", commands);
        }
    });
}

fn transport(root: &mut Ui, situation: &Situation, commands: &mut Commands) {
    let Situation { history, playback, .. } = situation;
    let has_ended = history.position_at(history.length()).terminal();
    let value = |number: usize| {
        let result =
            (has_ended && number == history.length()).then(|| history.score(number).into());
        history.note(number).map(|solved| solved.value()).or(result)
    };
    let marks = situation.reviewer.open().map(|session| review::marks(&session.review));
    let timeline = Timeline {
        marks: &marks.unwrap_or_default(),
        series: &[Series { name: "value for X", value: &value }],
        ..Timeline::of_game(history, playback, 0.5..=20.0)
    };
    if let Some(command) = timeline.show(root) {
        commands.write_message(Action::Transport(command));
    }
}

fn caption(context: &egui::Context, situation: &Situation, searches: &Searches) -> String {
    if let Some(session) = situation.reviewer.open() {
        return review::caption(context, session, situation.history.cursor());
    }
    let is_paused = !situation.playback.is_playing();
    let text = match situation.solved() {
        _ if searches.is_halted() && is_paused => panels::stopped(context),
        Some(solved)
            if situation.inspects_current()
                || situation.players.to_move(&solved.board) == Player::Ai =>
        {
            return solved.reason();
        }
        _ if situation.board().terminal() => touch::wording(
            context,
            "Press N for a new game, or Y for a review of this one.",
            "Tap ⟲ to play again, or Review to see how it went.",
        ),
        _ if situation.is_persons_turn() => touch::wording(
            context,
            "Click a square, or pick one with the arrows and press Enter.",
            "Tap a square.",
        ),
        _ => "",
    };
    text.to_owned()
}

/// The square after this frame's moves of the pointer and presses of the arrow keys.
fn pointed_square(area: &BoardArea, board: &Board, mut pointed: Option<Square>) -> Option<Square> {
    let (columns, rows) = board.size();
    let context = &area.response.ctx;
    if area.is_clicked() || context.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
        let cell = area.pointer().map(|pointer| area.viewport.cell(pointer));
        let is_on_board = |cell: &crate::grid::Cell| {
            (0..columns as i32).contains(&cell.x) && (0..rows as i32).contains(&cell.y)
        };
        pointed = cell
            .filter(is_on_board)
            .map(|cell| Square::new(rows - 1 - cell.y as usize, cell.x as usize));
    }
    let arrows = [
        (Key::ArrowUp, -1, 0),
        (Key::ArrowDown, 1, 0),
        (Key::ArrowLeft, 0, -1),
        (Key::ArrowRight, 0, 1),
    ];
    for (_, down, across) in arrows.into_iter().filter(|&(key, ..)| keys::pressed(context, key)) {
        let moved = |from: Square| {
            let row = from.row().saturating_add_signed(down).min(rows - 1);
            Square::new(row, from.column().saturating_add_signed(across).min(columns - 1))
        };
        pointed = Some(pointed.map_or(Square::new(rows / 2, columns / 2), moved));
    }
    pointed
}
