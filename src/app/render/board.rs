//! The part of a grid that is in view. The cost of drawing follows that, and not the grid's size.

use std::hash::Hash;
use std::ops::Range;

use super::canvas::Mosaic;
use super::{Canvas, Figure};
use crate::app::ui::view::Viewport;
use crate::drawing::walls::walls;
use crate::drawing::{Colour, Point, Shape, centre, palette};
use crate::grid::{self, Cell};

/// Cells are drawn in squares of this many a side, each a mesh of its own.
const CHUNK: i32 = 16;
/// With more cells than this in view, each is drawn as a plain square.
const MOST_DETAILED_CELLS: usize = 7000;
/// The most squares in a mosaic.
const MOST_TEXELS: usize = 1_200_000;

/// Which cells of a chunk hold something: a word per row, and a bit per cell. It has a row and a
/// column to spare, since a wall's outline depends on its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pattern([u32; CHUNK as usize + 1]);

impl Pattern {
    fn holds(&self, cell: Cell) -> bool {
        self.0[cell.y as usize] >> cell.x & 1 == 1
    }

    /// Counted from the chunk's corner.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        grid::cells(CHUNK, CHUNK).filter(|&cell| self.holds(cell))
    }

    pub(super) fn walls(&self) -> Vec<Shape> {
        walls(|cell| self.holds(cell), 0..CHUNK, 0..CHUNK)
    }
}

/// The corner of the chunk that holds a cell. Chunks start at -1, where the first cell's outline does.
pub fn chunk_of(cell: Cell) -> Cell {
    Cell::new((cell.x + 1) / CHUNK * CHUNK - 1, (cell.y + 1) / CHUNK * CHUNK - 1)
}

/// How much to enlarge a figure so that it can still be found on a board seen from afar.
pub fn emphasis(viewport: Viewport) -> f32 {
    (12.0 / viewport.scale).max(1.0)
}

pub struct VisibleGrid {
    viewport: Viewport,
    /// Where the grid's first cell lies on the board. The lanes of a race each have their own.
    offset: Point,
    columns: Range<i32>,
    rows: Range<i32>,
    width: i32,
    height: i32,
}

impl VisibleGrid {
    pub fn new(viewport: Viewport, width: i32, height: i32) -> Self {
        Self::at_offset(viewport, [0.0, 0.0], width, height)
    }

    pub fn at_offset(viewport: Viewport, offset: Point, width: i32, height: i32) -> Self {
        let shifted = viewport.shifted(offset);
        let low = shifted.cell(viewport.rect.left_bottom());
        let high = shifted.cell(viewport.rect.right_top());
        let span = |low: i32, high: i32, length: i32| {
            low.saturating_sub(1).clamp(0, length)..high.saturating_add(2).clamp(0, length)
        };
        let (columns, rows) = (span(low.x, high.x, width), span(low.y, high.y, height));
        Self { viewport, offset, columns, rows, width, height }
    }

    /// Whether the cells in view are few enough to draw one by one.
    pub fn is_detailed(&self) -> bool {
        self.columns.len() * self.rows.len() <= MOST_DETAILED_CELLS
    }

    /// The cells in view, if it is detailed.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let rows = if self.is_detailed() { self.rows.clone() } else { 0..0 };
        rows.flat_map(|y| self.columns.clone().map(move |x| Cell::new(x, y)))
    }

    /// The corners of the chunks in view, if it is detailed.
    pub fn chunks(&self) -> Vec<Cell> {
        let starts = |range: &Range<i32>| {
            (range.start / CHUNK..=range.end / CHUNK).map(|chunk| chunk * CHUNK - 1)
        };
        let rows = starts(&self.rows).filter(|_| self.is_detailed());
        rows.flat_map(|y| starts(&self.columns).map(move |x| Cell::new(x, y))).collect()
    }

    /// The cells of the chunk at `corner` that pass a test.
    pub fn pattern(&self, corner: Cell, test: impl Fn(Cell) -> bool) -> Pattern {
        let holds = |cell: Cell| {
            (0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y) && test(cell)
        };
        Pattern(std::array::from_fn(|row| {
            let bit = |x| u32::from(holds(Cell::new(corner.x + x, corner.y + row as i32))) << x;
            (0..=CHUNK).map(bit).sum()
        }))
    }

    /// Where a cell's centre lies on the board.
    pub fn centre(&self, cell: Cell) -> Point {
        let [x, y] = centre(cell);
        [x + self.offset[0], y + self.offset[1]]
    }

    /// Colours each cell in view. `key` must change whenever a colour does.
    pub fn tint(&self, canvas: &mut Canvas, key: impl Hash, colour: impl Fn(Cell) -> Colour) {
        // Snapped to a coarse grid, so that a small pan reuses the picture.
        let snap = |range: &Range<i32>, length: i32| {
            range.start / 32 * 32..((range.end + 31) / 32 * 32).min(length)
        };
        let (columns, rows) = (snap(&self.columns, self.width), snap(&self.rows, self.height));
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        // An odd stride meets both the walls and the corridors of a maze.
        let stride =
            ((columns.len() * rows.len()) as f32 / MOST_TEXELS as f32).sqrt().ceil() as i32 | 1;
        let first = Cell::new(columns.start, rows.start);
        let mosaic = Mosaic {
            corner: self.centre(first).map(|middle| middle - 0.5),
            size: [columns.len(), rows.len()].map(|length| length.div_ceil(stride as usize) as u32),
            stride: stride as f32,
            is_smooth: self.viewport.scale * (stride as f32) < 3.0,
        };
        canvas.put_mosaic(mosaic, (key, first, stride), |column, row| {
            colour(Cell::new(first.x + column as i32 * stride, first.y + row as i32 * stride))
        });
    }

    /// Draws walls and dots as plain squares, unless it is detailed. `key` must change whenever they do.
    pub fn draw_from_afar(
        &self,
        canvas: &mut Canvas,
        key: impl Hash,
        is_wall: impl Fn(Cell) -> bool,
        has_dot: impl Fn(Cell) -> bool,
    ) {
        let colour = |cell| {
            if is_wall(cell) {
                palette::DISTANT_WALL
            } else if has_dot(cell) {
                palette::DISTANT_FOOD
            } else {
                palette::CLEAR
            }
        };
        if !self.is_detailed() {
            self.tint(canvas, ("board", key), colour);
        }
    }

    /// Draws walls and dots, from near or far.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        key: impl Hash,
        is_wall: impl Fn(Cell) -> bool,
        has_dot: impl Fn(Cell) -> bool,
    ) {
        self.draw_from_afar(canvas, key, &is_wall, &has_dot);
        for corner in self.chunks() {
            canvas.put(Figure::Walls(self.pattern(corner, &is_wall)), self.centre(corner), 1.0);
            canvas.put(Figure::Dots(self.pattern(corner, &has_dot)), self.centre(corner), 1.0);
        }
    }
}
