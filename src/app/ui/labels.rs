//! Text and arrows that are painted on a board.

use bevy_egui::egui;

use crate::app::ui::theme;
use crate::drawing::palette;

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
