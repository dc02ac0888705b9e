//! What is written over the board: its coordinates, the squares' values and the expected line.

use bevy_egui::egui::{Color32, Rect, StrokeKind, vec2};

use super::game::Situation;
use crate::app::ui::panels::Tab;
use crate::app::ui::view::BoardArea;
use crate::app::ui::{labels, review, theme};
use crate::drawing::tictactoe::{centre, colour};
use crate::drawing::{Colour, palette};
use crate::tictactoe::{Board, Solved, Square};

/// From this many points a square, a value fits on one line.
const ROOMY_FROM: f32 = 70.0;

pub fn annotate(area: &BoardArea, situation: &Situation, pointed: Option<Square>) {
    let overlay = Overlay { area, board: situation.board() };
    let options = &situation.options;
    if let Some(square) = pointed.filter(|_| situation.is_persons_turn()) {
        overlay.frame(square, 1.0, theme::FAINT);
    }
    overlay.coordinates();
    if let Some(square) = situation.last_move() {
        overlay.frame(square, 2.0, theme::MUTED);
    }
    if let Some(session) = situation.reviewer.open() {
        let number = situation.history.cursor();
        let better = review::better_move(&session.review, number);
        if let Some(&played) = situation.history.actions(number..number + 1).first() {
            let colour = if better.is_some() { palette::BAD } else { palette::WHITE };
            overlay.point_out(played, "played", colour);
        }
        return better
            .into_iter()
            .for_each(|(square, word)| overlay.point_out(square, word, palette::GOOD));
    }
    let Some(solved) = situation.solved() else { return };
    if options.shows_values && situation.inspects_current() {
        overlay.values(solved);
    }
    if let Some(best) =
        solved.decision.action.filter(|_| options.shows_hint && situation.inspects_current())
    {
        overlay.frame(best, 3.0, theme::colour(palette::GOOD));
    }
    if options.tab == Tab::Inspector || options.shows_hint {
        overlay.expected_line(solved);
    }
}

struct Overlay<'a> {
    area: &'a BoardArea,
    board: &'a Board,
}

impl Overlay<'_> {
    fn rect(&self, square: Square) -> Rect {
        self.area.viewport.square(centre(self.board, square))
    }

    fn frame(&self, square: Square, width: f32, colour: Color32) {
        let scale = self.area.viewport.scale;
        let rect = self.rect(square).shrink(0.07 * scale);
        self.area.painter.rect_stroke(rect, 0.1 * scale, (width, colour), StrokeKind::Inside);
    }

    fn point_out(&self, square: Square, word: &str, colour: Colour) {
        let (colour, scale) = (theme::colour(colour), self.area.viewport.scale);
        self.frame(square, 3.0, colour);
        let size = (0.16 * scale).max(9.0);
        labels::label(&self.area.painter, self.rect(square).center(), word, size, colour);
    }

    fn coordinates(&self) {
        let size = (0.22 * self.area.viewport.scale).clamp(9.0, 13.0);
        let write =
            |at, number: usize| labels::label(&self.area.painter, at, number, size, theme::MUTED);
        let (columns, rows) = self.board.size();
        for column in 0..columns {
            write(self.rect(Square::new(0, column)).center_top() - vec2(0.0, size), column);
        }
        for row in 0..rows {
            write(self.rect(Square::new(row, 0)).left_center() - vec2(size, 0.0), row);
        }
    }

    fn values(&self, solved: &Solved) {
        let scale = self.area.viewport.scale;
        for choice in &solved.decision.choices {
            let is_best = solved.decision.is_best(choice);
            let text = match solved.describe(choice) {
                text if scale < ROOMY_FROM => text.replace(" in ", "\nin "),
                text if is_best => format!("★ {text}"),
                text => text,
            };
            let colour = if is_best { theme::colour(palette::GOOD) } else { theme::MUTED };
            let at = self.rect(choice.action).center();
            labels::label(&self.area.painter, at, text, (0.13 * scale).max(9.0), colour);
        }
    }

    fn expected_line(&self, solved: &Solved) {
        let scale = self.area.viewport.scale;
        let marks = [solved.board.player(), solved.board.player().other()].into_iter().cycle();
        let moves = solved.decision.line.iter().copied().zip(marks);
        let to_come = moves.filter(|&(square, _)| self.board.mark(square).is_none());
        for (number, (square, mark)) in (1..).zip(to_come) {
            let at = self.rect(square).center() + vec2(0.0, 0.3 * scale);
            let text = format!("{number}. {mark}");
            labels::tag(
                &self.area.painter,
                at,
                text,
                (0.11 * scale).max(10.0),
                theme::colour(colour(mark)),
            );
        }
    }
}
