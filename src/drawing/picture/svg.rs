//! A page as SVG, whose text stays text.

use std::fmt::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use emath::{Align, Pos2, Rect};

use super::page::Page;
use crate::Result;
use crate::drawing::Colour;
use crate::drawing::diagram::{Item, NO_PEN, Pen, Text};
use crate::drawing::palette::{self, CLEAR, Theme};

/// How every SVG of ours begins.
pub const HEADER: &str = "<!-- Drawn by Plyground -->\n<svg xmlns=\"http://www.w3.org/2000/svg\" ";
const FONTS: &str = "Ubuntu, Calibri, 'Helvetica Neue', Arial, sans-serif";

pub fn write(page: &Page, theme: Theme) -> Result<String> {
    let (width, height) = (page.size.x, page.size.y);
    let mut svg = Svg { text: HEADER.to_owned(), theme };
    svg.line(format_args!(
        "xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"{FONTS}\" stroke-linejoin=\"round\" xml:space=\"preserve\">\n<title>{}</title>",
        escaped(&page.title)
    ));
    svg.rectangle(Rect::from_min_size(Pos2::ZERO, page.size), 0.0, palette::GROUND, NO_PEN);
    for mosaic in &page.mosaics {
        let data = STANDARD.encode(super::png::encode(&super::png::pixels_of(mosaic, theme))?);
        svg.line(format_args!(
            "<image {} style=\"image-rendering:pixelated\" xlink:href=\"data:image/png;base64,{data}\"/>",
            extent(mosaic.rect)
        ));
    }
    page.diagram.items.iter().for_each(|item| svg.item(item));
    Ok(svg.text + "</svg>\n")
}

struct Svg {
    text: String,
    theme: Theme,
}

/// To a hundredth of a point.
fn short(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

fn listed(points: &[Pos2]) -> String {
    points
        .iter()
        .map(|point| format!("{},{}", short(point.x), short(point.y)))
        .collect::<Vec<_>>()
        .join(" ")
}

fn extent(rect: Rect) -> String {
    let [x, y, width, height] = [rect.min.x, rect.min.y, rect.width(), rect.height()].map(short);
    format!("x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"")
}

/// A user's name for a state must not become markup. XML has no way to write some characters.
fn escaped(text: &str) -> String {
    let is_barred = |symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}');
    text.replace(is_barred, " ").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

impl Svg {
    fn line(&mut self, text: std::fmt::Arguments) {
        let _ = writeln!(self.text, "{text}");
    }

    /// `part` is fill or stroke.
    fn colour(&self, part: &str, colour: Colour) -> String {
        let [red, green, blue, alpha] = self.theme.apply(colour);
        let solid = format!("{part}=\"#{red:02x}{green:02x}{blue:02x}\"");
        match alpha {
            0 => format!("{part}=\"none\""),
            u8::MAX => solid,
            _ => format!("{solid} {part}-opacity=\"{}\"", short(f32::from(alpha) / 255.0)),
        }
    }

    fn style(&self, fill: Colour, pen: Pen) -> String {
        let fill = self.colour("fill", fill);
        if pen.width == NO_PEN.width {
            return fill;
        }
        format!(
            "{fill} {} stroke-width=\"{}\"",
            self.colour("stroke", pen.colour),
            short(pen.width)
        )
    }

    fn rectangle(&mut self, rect: Rect, rounding: f32, fill: Colour, pen: Pen) {
        let style = self.style(fill, pen);
        self.line(format_args!("<rect {} rx=\"{}\" {style}/>", extent(rect), short(rounding)));
    }

    fn item(&mut self, item: &Item) {
        let element = match *item {
            Item::Line { ref points, pen, dash } => {
                let dashes = dash.map(|dash| {
                    format!(" stroke-dasharray=\"{} {}\"", short(dash), short(0.8 * dash))
                });
                format!(
                    "polyline points=\"{}\" {}{}",
                    listed(points),
                    self.style(CLEAR, pen),
                    dashes.unwrap_or_default()
                )
            }
            Item::Polygon { ref points, fill, pen } => {
                format!("polygon points=\"{}\" {}", listed(points), self.style(fill, pen))
            }
            Item::Tile { ref points, fill } => {
                format!(
                    "polygon points=\"{}\" {} shape-rendering=\"crispEdges\"",
                    listed(points),
                    self.style(fill, NO_PEN)
                )
            }
            Item::Circle { centre, radius, fill, pen } => {
                let [x, y, radius] = [centre.x, centre.y, radius].map(short);
                format!("circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {}", self.style(fill, pen))
            }
            Item::Rectangle { rect, rounding, fill, pen } => {
                return self.rectangle(rect, rounding, fill, pen);
            }
            Item::Text(ref text) => return self.write(text),
        };
        self.line(format_args!("<{element}/>"));
    }

    fn write(&mut self, text: &Text) {
        if text.has_plate {
            self.rectangle(text.rough_rect(), 0.3 * text.size, palette::GROUND, NO_PEN);
        }
        let anchor = match text.align {
            Align::Min => "start",
            Align::Center => "middle",
            Align::Max => "end",
        };
        let (x, y, size) = (short(text.at.x), short(text.baseline()), text.size);
        let fill = self.colour("fill", text.colour);
        self.line(format_args!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" text-anchor=\"{anchor}\" {fill}>{}</text>",
            escaped(&text.text)
        ));
    }
}
