//! The tic-tac-toe scene's interface: its panels, its input, and the text on its board.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{
    Context, Key, Ui, vec2, {self},
};

use super::{Player, TicTacToe, draw, panel};
use crate::app::desk::Desk;
use crate::app::ui::timeline::{Command, Series, Timeline};
use crate::app::ui::view::BoardArea;
use crate::app::ui::{labels, theme, widgets};
use crate::drawing::palette;
use crate::tictactoe::{Board, Square, Worth};

pub fn status(board: &Board) -> String {
    match board.winner() {
        Some(winner) => format!("{winner} wins"),
        None if board.terminal() => "Draw".to_owned(),
        None => format!("{} to move", board.player()),
    }
}

pub fn show(
    mut contexts: EguiContexts,
    mut scene: ResMut<TicTacToe>,
    mut desk: ResMut<Desk>,
) -> Result {
    let (context, scene) = (contexts.ctx_mut()?, &mut *scene);
    let mut root = desk.root(context);
    widgets::side(&mut root, |ui| panel::show(ui, scene, &mut desk));
    header(&mut root, scene);
    desk.area = root.available_rect_before_wrap();
    if let Some((_, explorer)) = &mut scene.explorer {
        explorer.show(&mut root, Some(draw::preview));
        return Ok(());
    }
    transport(&mut root, scene);
    let caption = match scene.solved() {
        Some(solved)
            if scene.inspected() == Some(scene.cursor)
                || scene.players[solved.board.player() as usize] == Player::Ai =>
        {
            solved.reason()
        }
        _ if scene.board().terminal() => {
            "Press R for a new game, or drag the timeline to see how it went.".to_owned()
        }
        _ if scene.player() == Player::Person => {
            "Click a square, or pick one with the arrows and press Enter.".to_owned()
        }
        _ => String::new(),
    };
    widgets::caption(&mut root, &caption);
    let area = scene.view.show(&mut root, false);
    input(context, &area, scene);
    annotate(&area, scene);
    Ok(())
}

fn header(root: &mut Ui, scene: &mut TicTacToe) {
    let worth = scene
        .solved()
        .filter(|_| !scene.board().terminal() && scene.inspected() == Some(scene.cursor))
        .map(|solved| match solved.worth() {
            estimate @ Worth::Estimate(_) => format!("estimate for X: {estimate}"),
            exact => format!("best play: {exact}"),
        });
    widgets::header(root, &status(scene.board()), &worth.unwrap_or_default(), |ui| {
        if widgets::toggle(
            ui,
            &mut scene.shows_tree,
            "Search tree",
            "Browse the search from this position",
            Some(Key::T),
        ) && scene.shows_tree
        {
            (scene.inspecting, scene.playing) =
                (true, scene.playing && scene.player() == Player::Person);
        }
        widgets::toggle(
            ui,
            &mut scene.shows_worth,
            "Values",
            "Show what each empty square is worth",
            Some(Key::V),
        );
        widgets::toggle(ui, &mut scene.hinting, "Hint", "Show the best move", Some(Key::H));
        if scene.cursor < scene.moves.len() {
            if widgets::button(
                ui,
                "Carry on",
                "Forget the later moves, and play on from here",
                Some(Key::C),
            ) {
                scene.branch();
            }
        } else if widgets::command_button(ui, "Undo", "Take your move back", Key::Z) {
            scene.undo();
        }
        if scene.file_move.is_busy()
            || (scene.analysis.is_busy() && scene.board().empty_squares() > super::SMALL_BOARD)
        {
            widgets::busy(ui, "Thinking");
        }
    });
}

fn transport(root: &mut Ui, scene: &mut TicTacToe) {
    let value = |position: usize| {
        let moment = &scene.moments[position];
        moment
            .solved
            .as_ref()
            .map(|solved| solved.value())
            .or(moment.board.terminal().then(|| moment.board.utility().into()))
    };
    let timeline = Timeline {
        position: scene.cursor,
        length: scene.moves.len(),
        playing: scene.playing,
        unit: "move",
        speed: (&mut scene.speed, 0.5..=20.0),
        series: &[Series { name: "value for X", value: &value }],
        marks: &[],
    };
    match timeline.show(root) {
        Some(Command::PlayOrPause) => scene.playing ^= true,
        Some(Command::Forward) => {
            (scene.playing, scene.stepping) =
                (false, scene.player() != Player::Person || scene.cursor < scene.moves.len())
        }
        Some(Command::Seek(position)) => scene.seek(position),
        Some(Command::Restart) => scene.start(scene.moments[0].board.clone()),
        None => {}
    }
}

fn input(context: &Context, area: &BoardArea, scene: &mut TicTacToe) {
    let (columns, rows) = scene.board().size();
    let under_pointer =
        area.response.hover_pos().map(|pointer| area.viewport.cell(pointer)).and_then(|cell| {
            let (column, up) = (
                usize::try_from(cell.x).ok().filter(|&column| column < columns)?,
                usize::try_from(cell.y).ok()?,
            );
            Some(Square::new((rows - 1).checked_sub(up)?, column))
        });
    if area.response.clicked() || context.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
        scene.pointed = under_pointer;
    }
    for (key, down, across) in [
        (Key::ArrowUp, -1, 0),
        (Key::ArrowDown, 1, 0),
        (Key::ArrowLeft, 0, -1),
        (Key::ArrowRight, 0, 1),
    ] {
        if widgets::pressed(context, key) {
            let moved = |from: Square| {
                Square::new(
                    from.row().saturating_add_signed(down).min(rows - 1),
                    from.column().saturating_add_signed(across).min(columns - 1),
                )
            };
            scene.pointed = Some(scene.pointed.map_or(Square::new(rows / 2, columns / 2), moved));
        }
    }
    let commits = area.response.clicked() || widgets::pressed(context, Key::Enter);
    if let Some(square) = scene.pointed.filter(|&square| {
        commits && scene.player() == Player::Person && scene.board().actions().contains(square)
    }) {
        scene.branch();
        scene.clicked = Some(square);
    }
}

fn annotate(area: &BoardArea, scene: &TicTacToe) {
    let (BoardArea { viewport, painter, .. }, board) = (area, scene.board());
    let square_of = |square| viewport.square(draw::centre(board, square));
    if let Some(pointed) =
        scene.pointed.filter(|_| scene.player() == Player::Person && !board.terminal())
    {
        painter.rect_stroke(
            square_of(pointed).shrink(0.07 * viewport.scale),
            0.1 * viewport.scale,
            (1.0, theme::FAINT),
            egui::StrokeKind::Inside,
        );
    }
    let size = (0.22 * viewport.scale).clamp(9.0, 13.0);
    for square in board.squares() {
        let rect = square_of(square);
        if square.row() == 0 {
            labels::label(
                painter,
                rect.center_top() - vec2(0.0, size),
                square.column(),
                size,
                theme::MUTED,
            );
        }
        if square.column() == 0 {
            labels::label(
                painter,
                rect.left_center() - vec2(size, 0.0),
                square.row(),
                size,
                theme::MUTED,
            );
        }
    }
    let Some(solved) = scene.solved() else { return };
    let is_current = solved.board == *board;
    for choice in solved.decision.choices.iter().filter(|_| scene.shows_worth && is_current) {
        let best = solved.decision.is_best(choice);
        let text = solved
            .describe(choice)
            .replace(" in ", if viewport.scale < 70.0 { "\nin " } else { " in " });
        let text = if best && viewport.scale >= 70.0 { format!("★ {text}") } else { text };
        labels::label(
            painter,
            square_of(choice.action).center(),
            text,
            (0.13 * viewport.scale).max(9.0),
            if best { theme::colour(palette::GOOD) } else { theme::MUTED },
        );
    }
    if let Some(best) = solved.decision.action.filter(|_| scene.hinting && is_current) {
        painter.rect_stroke(
            square_of(best).shrink(0.07 * viewport.scale),
            0.1 * viewport.scale,
            (3.0, theme::colour(palette::GOOD)),
            egui::StrokeKind::Inside,
        );
    }
    if scene.inspecting || scene.hinting {
        let marks = [solved.board.player(), solved.board.player().other()].into_iter().cycle();
        for (number, (&square, mark)) in (1..).zip(
            solved
                .decision
                .line
                .iter()
                .zip(marks)
                .filter(|(square, _)| board.mark(**square).is_none()),
        ) {
            let at = square_of(square).center() + vec2(0.0, 0.3 * viewport.scale);
            labels::tag(
                painter,
                at,
                format!("{number}. {mark}"),
                (0.11 * viewport.scale).max(10.0),
                theme::colour(draw::colour(mark)),
            );
        }
    }
}
