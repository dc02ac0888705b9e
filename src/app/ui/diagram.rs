//! Painting the library's diagrams.

use bevy_egui::egui::epaint::{CircleShape, RectShape};
use bevy_egui::egui::{self, Align, Align2, FontId, Painter, Shape, Stroke, StrokeKind, Ui};

use super::{room, theme};
use crate::app::render::mesh;
use crate::drawing::diagram::{Diagram, Item, Pen, Text};
use crate::drawing::legend::Legend;
use crate::drawing::palette;

fn stroke(pen: Pen) -> Stroke {
    Stroke::new(pen.width, theme::colour(pen.colour))
}

pub fn paint(painter: &Painter, diagram: Diagram) {
    let colour = theme::colour;
    for item in diagram.items {
        let shape: Shape = match item {
            Item::Line { points, pen, dash: None } => Shape::line(points, stroke(pen)),
            Item::Line { points, pen, dash: Some(dash) } => {
                Shape::Vec(Shape::dashed_line(&points, stroke(pen), dash, 0.8 * dash))
            }
            Item::Polygon { points, fill, pen } => {
                Shape::convex_polygon(points, colour(fill), stroke(pen))
            }
            Item::Tile { points, fill } => mesh::triangle_fan(points, colour(fill)).into(),
            Item::Circle { centre, radius, fill, pen } => {
                CircleShape { center: centre, radius, fill: colour(fill), stroke: stroke(pen) }
                    .into()
            }
            Item::Rectangle { rect, rounding, fill, pen } => {
                RectShape::new(rect, rounding, colour(fill), stroke(pen), StrokeKind::Middle).into()
            }
            Item::Text(text) => {
                write(painter, text);
                continue;
            }
        };
        painter.add(shape);
    }
}

fn write(painter: &Painter, text: Text) {
    let colour = theme::colour(text.colour);
    let font = FontId::proportional(text.size.min(64.0));
    let galley = painter.layout_no_wrap(text.text.clone(), font, colour);
    if text.has_plate {
        painter.rect_filled(
            text.rect(galley.size().x),
            0.3 * text.size,
            theme::colour(palette::GROUND),
        );
    }
    let corner = Align2([text.align, Align::Center]).anchor_size(text.at, galley.size()).min;
    painter.galley(corner, galley, colour);
}

/// A strip below the board. A phone held sideways has no room for it.
pub fn legend(root: &mut Ui, legend: &Legend) {
    if room::is_short(root.ctx()) {
        return;
    }
    let size = (root.available_width() / 80.0).clamp(11.0, 16.0).round();
    let height = legend.height(root.available_width(), size) + 4.0;
    let frame = egui::Frame::new().fill(theme::colour(palette::GROUND));
    let panel = egui::Panel::bottom("legend").resizable(false).exact_size(height).frame(frame);
    panel.show_separator_line(false).show(root, |ui| {
        let mut diagram = Diagram::default();
        legend.draw(&mut diagram, ui.max_rect(), size);
        paint(ui.painter(), diagram);
    });
}
