//! A hint or a review on the board: the better move, and what each other one would lose.

use bevy_egui::egui::{self, Color32, Pos2, Vec2, vec2};

use crate::app::ui::labels::Line;
use crate::app::ui::view::BoardArea;
use crate::app::ui::{axis, labels, theme};
use crate::drawing::{Point, palette};
use crate::grid::Direction;

/// The labels lie at least this many points apart, however small the cells are.
const LEAST_SPACING: f32 = 36.0;

pub struct Advice<'a> {
    pub pacman: Point,
    pub better: Option<Direction>,
    pub played: Option<Direction>,
    /// The points that a move loses against the best. Only these get a label.
    pub losses: &'a [(Direction, f64)],
}

impl Advice<'_> {
    pub fn show(&self, area: &BoardArea) {
        let [good, bad] = [palette::GOOD, palette::BAD].map(theme::colour);
        let played_colour = if self.better.is_some() { bad } else { theme::TEXT };
        self.played.iter().for_each(|&played| self.arrow(area, played, played_colour));
        self.better.iter().for_each(|&better| self.arrow(area, better, good));

        let marked = [self.better, self.played].into_iter().flatten();
        let unlisted = marked.filter(|&action| self.losses.iter().all(|loss| loss.0 != action));
        let listed = self.losses.iter().map(|&(action, loss)| (action, Some(loss)));
        for (action, loss) in listed.chain(unlisted.map(|action| (action, None))) {
            let (word, colour) = match Some(action) {
                action if action == self.played => ("played", played_colour),
                action if action == self.better && self.played.is_some() => ("better", good),
                action if action == self.better => ("best", good),
                _ => ("", theme::MUTED),
            };
            let cost = match loss {
                Some(loss) if loss >= 0.5 => axis::whole(-loss),
                _ if word.is_empty() => "as good".to_owned(),
                _ => String::new(),
            };
            let wait = if action == Direction::Stop { "wait:" } else { "" };
            let parts: Vec<&str> =
                [wait, word, &cost].into_iter().filter(|part| !part.is_empty()).collect();
            self.label(area, action, &parts.join(" "), colour);
        }
    }

    /// The move played is dashed.
    fn arrow(&self, area: &BoardArea, action: Direction, colour: Color32) {
        let line = if Some(action) == self.played { Line::Dashed } else { Line::Solid };
        let centre = area.viewport.place(self.pacman);
        labels::move_arrow(&area.painter, centre, area.viewport.scale, action, colour, line);
    }

    /// Each lies beside its corridor, where it hides no ghost that is coming along it.
    fn label(&self, area: &BoardArea, action: Direction, text: &str, colour: Color32) {
        let (offset, side) = match action {
            Direction::East => (vec2(0.7, -0.7), 1.0),
            Direction::North => (vec2(-0.6, -1.25), -1.0),
            Direction::West => (vec2(-0.7, 0.7), -1.0),
            Direction::South => (vec2(0.6, 1.25), 1.0),
            Direction::Stop => (vec2(-0.7, -0.65), -1.0),
        };
        let spacing = area.viewport.scale.max(LEAST_SPACING);
        let size = (0.3 * spacing).clamp(12.0, 22.0).round();
        let font = egui::FontId::proportional(size);
        let half: Vec2 = area.painter.layout_no_wrap(text.to_owned(), font, colour).size() / 2.0;
        let at: Pos2 =
            area.viewport.place(self.pacman) + spacing * offset + vec2(side * half.x, 0.0);
        let inside = area.viewport.rect.shrink2(half + vec2(0.4 * size, 0.0));
        labels::tag(&area.painter, at.max(inside.min).min(inside.max), text, size, colour);
    }
}
