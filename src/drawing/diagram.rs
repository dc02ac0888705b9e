//! A picture with text, in the points of a screen or a page, where y points down. The window, the
//! SVG and the PNG all paint the same one.

use emath::{Align, Pos2, Rect, Vec2, vec2};

use super::palette::CLEAR;
use super::{Colour, Paint, Shape};

/// Smaller text cannot be read.
const SMALLEST_TEXT: f32 = 8.0;

#[derive(Clone, Copy)]
pub struct Pen {
    pub width: f32,
    pub colour: Colour,
}

pub const NO_PEN: Pen = pen(0.0, CLEAR);

pub const fn pen(width: f32, colour: Colour) -> Pen {
    Pen { width, colour }
}

pub enum Item {
    /// With the length of its dashes, if it has any.
    Line {
        points: Vec<Pos2>,
        pen: Pen,
        dash: Option<f32>,
    },
    /// All of it can be seen from its first point.
    Polygon {
        points: Vec<Pos2>,
        fill: Colour,
        pen: Pen,
    },
    /// A polygon with hard edges, so that neighbours leave no seam.
    Tile {
        points: Vec<Pos2>,
        fill: Colour,
    },
    Circle {
        centre: Pos2,
        radius: f32,
        fill: Colour,
        pen: Pen,
    },
    Rectangle {
        rect: Rect,
        rounding: f32,
        fill: Colour,
        pen: Pen,
    },
    Text(Text),
}

impl Item {
    /// A shape of a board, on which a cell is `scale` points wide.
    pub fn of_shape(shape: &Shape, origin: Pos2, scale: f32) -> Self {
        let points = shape.points.iter().map(|&[x, y]| origin + vec2(x, -y) * scale).collect();
        // Boards are blended in linear light in the window, where a faint layer shows more.
        let [red, green, blue, alpha] = shape.colour;
        let colour = [red, green, blue, (255.0 * (f32::from(alpha) / 255.0).powf(0.65)) as u8];
        match shape.paint {
            Paint::Fill => Self::Polygon { points, fill: colour, pen: NO_PEN },
            Paint::Tile => Self::Tile { points, fill: colour },
            Paint::Line(width) => {
                Self::Line { points, pen: pen(width * scale, colour), dash: None }
            }
            Paint::Loop(width) => {
                Self::Polygon { points, fill: CLEAR, pen: pen(width * scale, colour) }
            }
        }
    }
}

/// One line of text.
#[derive(Clone)]
pub struct Text {
    /// The middle of its height, and the part of its width that `align` names.
    pub at: Pos2,
    pub align: Align,
    pub text: String,
    pub size: f32,
    pub colour: Colour,
    /// Whether it has the ground's colour behind it, to keep it readable on lines.
    pub has_plate: bool,
}

impl Text {
    pub fn new(at: Pos2, text: impl ToString, size: f32, colour: Colour) -> Self {
        // Whole sizes only, or zooming would fill the window's font atlas.
        let size = size.round().max(SMALLEST_TEXT);
        let text = text.to_string().replace(char::is_control, " ");
        Self { at, align: Align::Center, text, size, colour, has_plate: false }
    }

    pub fn on_plate(self) -> Self {
        Self { has_plate: true, ..self }
    }

    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// The same text, made smaller if it is wider than `width`, or `None` if that is not enough.
    pub fn within(self, width: f32) -> Option<Self> {
        let size = (width / text_width(&self.text, 1.0)).floor().min(self.size);
        (size >= SMALLEST_TEXT).then_some(Self { size, ..self })
    }

    /// The same for a name, which may lose its end.
    pub fn shortened_to(mut self, width: f32) -> Option<Self> {
        let columns = (width / text_width("n", SMALLEST_TEXT)) as usize;
        self.text = console::truncate_str(&self.text, columns.max(2), "…").into_owned();
        self.within(width.max(text_width("nn", SMALLEST_TEXT)))
    }

    /// The room that it takes if it is `width` wide, with its plate.
    pub fn rect(&self, width: f32) -> Rect {
        let left = self.at.x - self.align.to_factor() * width;
        let top = self.at.y - 0.6 * self.size;
        Rect::from_min_size(Pos2::new(left, top), vec2(width, 1.2 * self.size))
            .expand2(vec2(0.25 * self.size, 0.0))
    }

    pub fn baseline(&self) -> f32 {
        self.at.y + 0.35 * self.size
    }

    pub fn rough_rect(&self) -> Rect {
        self.rect(text_width(&self.text, self.size))
    }
}

/// About how wide a text is. Whoever opens an SVG may have another font, so nothing rests on more.
pub fn text_width(text: &str, size: f32) -> f32 {
    let narrow = text.matches([' ', '.', ',', ':', 'f', 'i', 'l', 't']).count();
    size * (0.57 * console::measure_text_width(text) as f32 - 0.28 * narrow as f32)
}

/// Later items lie on top.
#[derive(Default)]
pub struct Diagram {
    pub items: Vec<Item>,
}

impl Diagram {
    pub fn line(&mut self, points: impl Into<Vec<Pos2>>, pen: Pen) {
        self.items.push(Item::Line { points: points.into(), pen, dash: None });
    }

    pub fn dashed_line(&mut self, ends: [Pos2; 2], pen: Pen) {
        // The window draws each dash by itself, so a long line gets long ones.
        let dash = Some((ends[0].distance(ends[1]) / 40.0).max(5.0));
        self.items.push(Item::Line { points: ends.into(), pen, dash });
    }

    pub fn polygon(&mut self, points: impl Into<Vec<Pos2>>, fill: Colour, pen: Pen) {
        self.items.push(Item::Polygon { points: points.into(), fill, pen });
    }

    pub fn tile(&mut self, rect: Rect, fill: Colour) {
        let points =
            vec![rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
        self.items.push(Item::Tile { points, fill });
    }

    pub fn circle(&mut self, centre: Pos2, radius: f32, fill: Colour, pen: Pen) {
        self.items.push(Item::Circle { centre, radius, fill, pen });
    }

    pub fn rectangle(&mut self, rect: Rect, rounding: f32, fill: Colour, pen: Pen) {
        self.items.push(Item::Rectangle { rect, rounding, fill, pen });
    }

    pub fn write(&mut self, text: impl Into<Option<Text>>) {
        self.items.extend(text.into().filter(|text| !text.text.is_empty()).map(Item::Text));
    }

    pub fn shapes(&mut self, shapes: impl IntoIterator<Item = Shape>, origin: Pos2, scale: f32) {
        self.items.extend(shapes.into_iter().map(|shape| Item::of_shape(&shape, origin, scale)));
    }

    pub fn arrow_head(&mut self, tip: Pos2, direction: Vec2, length: f32, colour: Colour) {
        let back = -direction.normalized() * length;
        let side = 0.45 * back.rot90();
        self.polygon([tip, tip + back + side, tip + back - side], colour, NO_PEN);
    }

    /// Drawn, since fonts disagree on how they look.
    pub fn scissors(&mut self, at: Pos2, size: f32, colour: Colour) {
        let pen = pen((0.1 * size).max(1.2), colour);
        self.circle(at, 0.55 * size, super::palette::GROUND, NO_PEN);
        for side in [-1.0, 1.0] {
            self.line(
                [at + vec2(-0.2, 0.16 * side) * size, at + vec2(0.5, -0.26 * side) * size],
                pen,
            );
            self.circle(at + vec2(-0.33, 0.24 * side) * size, 0.15 * size, CLEAR, pen);
        }
    }
}
