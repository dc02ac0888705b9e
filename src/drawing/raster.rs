//! Painting a diagram's items on pixels, with no display.

use emath::{Pos2, Rect, Vec2};
use tiny_skia::{FillRule, LineJoin, Path, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

use super::Colour;
use super::diagram::{Item, NO_PEN, Pen};
use super::palette::{CLEAR, Theme};

pub struct Raster<'a> {
    pub pixels: &'a mut Pixmap,
    /// Pixels per point.
    pub zoom: f32,
    pub theme: Theme,
}

pub fn ink([red, green, blue, alpha]: Colour) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(red, green, blue, alpha)
}

fn through(points: &[Pos2]) -> PathBuilder {
    let mut path = PathBuilder::new();
    for (place, point) in points.iter().enumerate() {
        if place == 0 { path.move_to(point.x, point.y) } else { path.line_to(point.x, point.y) }
    }
    path
}

fn closed(points: &[Pos2]) -> Option<Path> {
    let mut path = through(points);
    path.close();
    path.finish()
}

fn rounded(rect: Rect, rounding: f32) -> Option<Path> {
    let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
    let edges = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT, Vec2::UP];
    let mut path = PathBuilder::new();
    for (place, corner) in corners.into_iter().enumerate() {
        let (before, after) =
            (corner - rounding * edges[place], corner + rounding * edges[place + 1]);
        if place == 0 {
            path.move_to(before.x, before.y)
        } else {
            path.line_to(before.x, before.y)
        }
        path.quad_to(corner.x, corner.y, after.x, after.y);
    }
    path.close();
    path.finish()
}

impl Raster<'_> {
    /// Text needs fonts, and is left out.
    pub fn paint(&mut self, item: &Item) {
        match *item {
            Item::Line { ref points, pen, dash } => {
                let dash = dash.and_then(|dash| StrokeDash::new(vec![dash, 0.8 * dash], 0.0));
                through(points).finish().inspect(|path| self.stroke(path, pen, dash));
            }
            Item::Polygon { ref points, fill, pen } => self.shape(closed(points), fill, pen),
            Item::Tile { ref points, fill } => {
                let paint = tiny_skia::Paint { anti_alias: false, ..self.paint_of(fill) };
                closed(points).inspect(|path| self.fill(path, &paint));
            }
            Item::Circle { centre, radius, fill, pen } => {
                self.shape(PathBuilder::from_circle(centre.x, centre.y, radius), fill, pen);
            }
            Item::Rectangle { rect, rounding, fill, pen } => {
                self.shape(rounded(rect, rounding), fill, pen)
            }
            Item::Text(_) => {}
        }
    }

    pub fn shape(&mut self, path: Option<Path>, fill: Colour, pen: Pen) {
        let Some(path) = path else { return };
        if fill != CLEAR {
            self.fill(&path, &self.paint_of(fill));
        }
        if pen.width > NO_PEN.width {
            self.stroke(&path, pen, None);
        }
    }

    fn paint_of(&self, colour: Colour) -> tiny_skia::Paint<'static> {
        let mut paint = tiny_skia::Paint::default();
        paint.set_color(ink(self.theme.apply(colour)));
        paint
    }

    fn transform(&self) -> Transform {
        Transform::from_scale(self.zoom, self.zoom)
    }

    fn fill(&mut self, path: &Path, paint: &tiny_skia::Paint) {
        self.pixels.fill_path(path, paint, FillRule::Winding, self.transform(), None);
    }

    fn stroke(&mut self, path: &Path, pen: Pen, dash: Option<StrokeDash>) {
        let stroke =
            Stroke { width: pen.width, line_join: LineJoin::Round, dash, ..Stroke::default() };
        self.pixels.stroke_path(path, &self.paint_of(pen.colour), &stroke, self.transform(), None);
    }
}
