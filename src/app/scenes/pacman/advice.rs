//! A hint or a review's view of one position: arrows on the board, and every move's value below it.

use bevy_egui::egui::{self, Align, Color32, FontId, Ui, vec2};

use crate::app::ui::labels::{self, Line};
use crate::app::ui::view::BoardArea;
use crate::app::ui::{axis, room, theme};
use crate::drawing::{Point, palette};
use crate::grid::Direction;

const WIDEST_VALUE: f32 = 190.0;

pub struct Advice<'a> {
    /// The move to make instead, and the word for it.
    pub better: Option<(Direction, &'static str)>,
    pub played: Option<Direction>,
    /// The points that each move loses against the best.
    pub losses: &'a [(Direction, f64)],
}

impl Advice<'_> {
    /// What a move is called, if it is pointed out.
    fn role(&self, action: Direction) -> Option<(&'static str, Color32)> {
        match self.better {
            Some((better, word)) if better == action => Some((word, theme::colour(palette::GOOD))),
            _ if self.played != Some(action) => None,
            Some(_) => Some(("played", theme::colour(palette::BAD))),
            None => Some(("played", theme::TEXT)),
        }
    }

    pub fn arrows(&self, area: &BoardArea, pacman: Point) {
        let (centre, scale) = (area.viewport.place(pacman), area.viewport.scale);
        let better = self.better.map(|better| (better.0, Line::Solid));
        for (action, line) in
            self.played.map(|played| (played, Line::Dashed)).into_iter().chain(better)
        {
            let colour = self.role(action).map_or(theme::TEXT, |role| role.1);
            labels::move_arrow(&area.painter, centre, scale, action, colour, line);
        }
    }

    /// A row below the board, where the values hide no ghost.
    pub fn values(&self, root: &mut Ui) {
        let is_narrow = room::is_narrow(root.ctx());
        let frame =
            egui::Frame::new().fill(theme::SIDEBAR).inner_margin(egui::Margin::symmetric(6, 3));
        let height = if is_narrow { 42.0 } else { 30.0 };
        let panel = egui::Panel::bottom("values").resizable(false).exact_size(height).frame(frame);
        panel.show(root, |ui| {
            let row = ui.max_rect();
            let count = self.losses.len() as f32;
            let width = (row.width() / count).min(WIDEST_VALUE);
            for (place, &(action, loss)) in self.losses.iter().enumerate() {
                let centre = row.center() + vec2(width * (place as f32 - (count - 1.0) / 2.0), 0.0);
                let (word, colour) = self.role(action).unwrap_or(("", theme::MUTED));
                let cost = if loss >= 0.5 { axis::whole(-loss) } else { "0".to_owned() };
                let text = match (word, is_narrow) {
                    ("", _) => format!("{} {cost}", name(action)),
                    (word, true) => format!("{} {cost}\n{word}", name(action)),
                    (word, false) => format!("{} {cost}, {word}", name(action)),
                };
                let plate = egui::Rect::from_center_size(centre, vec2(width - 4.0, row.height()));
                ui.painter().rect_filled(plate, 6.0, theme::PANEL);
                let size =
                    (1.9 * plate.width() / if is_narrow { 13.0 } else { 21.0 }).clamp(10.0, 14.0);
                let font = FontId::proportional(size.floor());
                let job = egui::text::LayoutJob::simple(text, font, colour, f32::INFINITY);
                let galley =
                    ui.painter().layout_job(egui::text::LayoutJob { halign: Align::Center, ..job });
                ui.painter().galley(centre - vec2(0.0, galley.size().y / 2.0), galley, colour);
            }
        });
    }
}

fn name(action: Direction) -> &'static str {
    match action {
        Direction::West => "West",
        Direction::East => "East",
        Direction::North => "North",
        Direction::South => "South",
        Direction::Stop => "Wait",
    }
}
