//! Text and arrows that are painted on a board.

use bevy_egui::egui;

use crate::app::ui::theme;
use crate::drawing::palette;
use crate::grid::Direction;

/// Text on the board, on a plate that keeps it readable.
pub fn tag(
    painter: &egui::Painter,
    at: egui::Pos2,
    text: impl ToString,
    size: f32,
    colour: egui::Color32,
) {
    // Whole sizes only, or zooming would fill the font atlas.
    let galley = painter.layout_no_wrap(
        text.to_string(),
        egui::FontId::proportional(size.round().clamp(8.0, 48.0)),
        colour,
    );
    let rect = egui::Align2::CENTER_CENTER.anchor_size(at, galley.size());
    painter.rect_filled(
        rect.expand2(egui::vec2(0.35, 0.1) * size),
        0.35 * size,
        theme::colour(palette::GROUND),
    );
    painter.galley(rect.min, galley, colour);
}

/// Text on the board, with nothing behind it.
pub fn label(
    painter: &egui::Painter,
    at: egui::Pos2,
    text: impl ToString,
    size: f32,
    colour: egui::Color32,
) {
    painter.text(
        at,
        egui::Align2::CENTER_CENTER,
        text,
        egui::FontId::proportional(size.round().clamp(8.0, 48.0)),
        colour,
    );
}

/// A triangle whose tip is at `tip`.
pub fn arrow_head(
    painter: &egui::Painter,
    tip: egui::Pos2,
    direction: egui::Vec2,
    size: f32,
    colour: egui::Color32,
) {
    let ahead = direction.normalized() * size.clamp(5.0, 14.0);
    let corners = vec![
        tip + 0.3 * ahead,
        tip - ahead + 0.7 * ahead.rot90(),
        tip - ahead - 0.7 * ahead.rot90(),
    ];
    painter.add(egui::Shape::convex_polygon(corners, colour, egui::Stroke::NONE));
}

/// A step of length 1, on a screen whose y grows downwards.
pub fn on_screen(direction: Direction) -> egui::Vec2 {
    let (x, y) = direction.offset();
    egui::vec2(x as f32, -y as f32)
}

#[derive(Clone, Copy)]
pub enum Line {
    Solid,
    Dashed,
}

/// A move of Pacman's, who is at `centre` on cells of size `scale`. Stop is a ring around him.
pub fn move_arrow(
    painter: &egui::Painter,
    centre: egui::Pos2,
    scale: f32,
    action: Direction,
    colour: egui::Color32,
    line: Line,
) {
    let scale = scale.max(16.0);
    let stroke = egui::Stroke::new((0.1 * scale).clamp(2.0, 6.0), colour);
    if action == Direction::Stop {
        painter.circle_stroke(centre, 0.66 * scale, stroke);
        return;
    }
    let ahead = on_screen(action);
    let ends = [0.58, 1.25].map(|reach| centre + reach * scale * ahead);
    match line {
        Line::Solid => _ = painter.line_segment(ends, stroke),
        Line::Dashed => {
            painter.extend(egui::Shape::dashed_line(&ends, stroke, 0.16 * scale, 0.1 * scale))
        }
    }
    arrow_head(painter, ends[1] + ahead * (0.15 * scale).min(8.0), ahead, 0.3 * scale, colour);
}
