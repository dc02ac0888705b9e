//! Laying out a picture: its title, its body, its legend and its caption, from the top.

use emath::{Pos2, Rect, Vec2, pos2, vec2};

use crate::drawing::diagram::{Diagram, Text, text_width};
use crate::drawing::legend::Legend;
use crate::drawing::viewport::Viewport;
use crate::drawing::walls::walls;
use crate::drawing::{Colour, centre, palette};
use crate::grid::{Cell, Grid};

const LEAST_WIDTH: f32 = 680.0;
/// Below this many points a cell is a plain square: outlines would only blur.
const FINEST_DETAIL: f32 = 8.0;

/// A large board, with one pixel for each cell.
pub struct Mosaic {
    pub rect: Rect,
    pub columns: u32,
    /// Row by row, from the top.
    pub cells: Vec<Colour>,
}

pub struct Page {
    pub size: Vec2,
    pub title: String,
    /// They lie below the diagram.
    pub mosaics: Vec<Mosaic>,
    pub diagram: Diagram,
    /// The view of the body.
    pub viewport: Viewport,
}

/// What stands around a page's body.
pub struct Margins<'a> {
    pub title: &'a str,
    pub legend: Legend,
    /// Each line is wrapped by itself.
    pub caption: Vec<String>,
}

impl Page {
    /// A page whose body has room for `bounds`, at `scale` points a unit.
    pub fn new(Margins { title, legend, caption }: Margins, bounds: Rect, scale: f32) -> Self {
        let body = (bounds.size() * scale).ceil();
        // On a slide a wide page is shrunk, so its text grows with it.
        let size = (body.max_elem() / 64.0).clamp(15.0, 60.0).round();
        let width = (body.x + 2.0 * size).max(LEAST_WIDTH);
        let (middle, inner) = (width / 2.0, width - 3.0 * size);
        let mut diagram = Diagram::default();
        diagram.write(
            Text::new(pos2(middle, 2.0 * size), title, 1.45 * size, palette::WHITE)
                .shortened_to(inner),
        );

        let rect = Rect::from_min_size(pos2(((width - body.x) / 2.0).round(), 4.0 * size), body);
        let viewport = Viewport { rect, screen: rect, centre: bounds.center(), scale };
        let mut y = rect.bottom() + 0.4 * size;
        let room = Rect::from_min_size(pos2(1.5 * size, y), vec2(inner, 0.0));
        legend.draw(&mut diagram, room, 0.9 * size);
        y += legend.height(inner, 0.9 * size) + 0.6 * size;
        for line in
            caption.iter().flat_map(|text| text.lines()).flat_map(|text| wrapped(text, inner, size))
        {
            diagram.write(
                Text::new(pos2(middle, y + 0.7 * size), line, size, palette::TEXT)
                    .shortened_to(inner),
            );
            y += 1.45 * size;
        }
        let size = vec2(width, y + size).ceil();
        Self { size, title: title.to_owned(), mosaics: Vec::new(), diagram, viewport }
    }

    /// Draws a grid's floor in the colours that `floor` gives, and its walls.
    pub fn draw_grid(&mut self, viewport: Viewport, grid: &Grid, floor: impl Fn(Cell) -> Colour) {
        if is_detailed(viewport) {
            for cell in grid.cells().filter(|&cell| floor(cell) != palette::CLEAR) {
                self.diagram.tile(viewport.square(centre(cell)), floor(cell));
            }
            let is_wall = |cell| grid.contains(cell) && !grid.is_open(cell);
            let outline = walls(is_wall, -1..grid.width(), -1..grid.height());
            return self.diagram.shapes(outline, viewport.place([0.0, 0.0]), viewport.scale);
        }
        let colour = |cell| if grid.is_open(cell) { floor(cell) } else { palette::DISTANT_WALL };
        let rows = (0..grid.height()).rev();
        let cells = rows.flat_map(|y| (0..grid.width()).map(move |x| Cell::new(x, y))).map(colour);
        let corner: Pos2 = viewport.square(centre(Cell::new(0, grid.height() - 1))).min;
        let rect = Rect::from_min_size(
            corner.round(),
            vec2(grid.width() as f32, grid.height() as f32) * viewport.scale,
        );
        self.mosaics.push(Mosaic { rect, columns: grid.width() as u32, cells: cells.collect() });
    }
}

pub fn is_detailed(viewport: Viewport) -> bool {
    viewport.scale >= FINEST_DETAIL
}

/// Whole points per cell, and at least one, so that cells have hard edges and none is lost.
pub fn cell_size(bounds: Rect) -> f32 {
    (1400.0 / bounds.size().max_elem()).floor().clamp(1.0, 48.0)
}

fn wrapped(text: &str, width: f32, size: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if text_width(line, size) + text_width(word, size) + size <= width => {
                *line += " ";
                *line += word;
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
