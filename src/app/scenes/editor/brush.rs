//! What a drag of the pointer paints.

use std::sync::Arc;

use crate::app::jobs::fresh_id;
use crate::grid::Cell;
use crate::pacman::{Sketch, Tile};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Freehand,
    Line,
    Frame,
    Block,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Brush {
    pub tile: Tile,
    pub form: Form,
    /// Left to right, and top to bottom.
    pub mirrors: [bool; 2],
}

impl Default for Brush {
    fn default() -> Self {
        Self { tile: Tile::Wall, form: Form::Freehand, mirrors: [false; 2] }
    }
}

impl Brush {
    /// A cell and its mirror images. There is only one Pacman, so he has none.
    pub fn mirrored(&self, cell: Cell, sketch: &Sketch) -> [Cell; 4] {
        let (width, height) = sketch.size();
        let [across, up] = self.mirrors.map(|mirrors| mirrors && self.tile != Tile::Pacman);
        let image = Cell::new(
            if across { width - 1 - cell.x } else { cell.x },
            if up { height - 1 - cell.y } else { cell.y },
        );
        [cell, Cell::new(image.x, cell.y), Cell::new(cell.x, image.y), image]
    }
}

/// A drag in progress.
pub struct Stroke {
    pub id: u64,
    first: Cell,
    last: Option<Cell>,
    /// A line or a rectangle is drawn on this afresh whenever its end moves.
    base: Arc<Sketch>,
}

impl Stroke {
    pub fn new(first: Cell, base: Arc<Sketch>) -> Self {
        Self { id: fresh_id(), first: within(first, &base), last: None, base }
    }

    /// The sketch once the pointer has come to `cell`, if that changes it.
    pub fn extend(&mut self, cell: Cell, brush: &Brush, current: &Sketch) -> Option<Sketch> {
        let cell = within(cell, current);
        let last = self.last.replace(cell);
        if last == Some(cell) || (brush.tile == Tile::Pacman && !current.is_inside(cell)) {
            return None;
        }
        let mut sketch = if brush.form == Form::Freehand && brush.tile != Tile::Pacman {
            current.clone()
        } else {
            Sketch::clone(&self.base)
        };
        let low = Cell::new(self.first.x.min(cell.x), self.first.y.min(cell.y));
        let high = Cell::new(self.first.x.max(cell.x), self.first.y.max(cell.y));
        let block = crate::grid::cells(high.x - low.x + 1, high.y - low.y + 1)
            .map(|offset| Cell::new(low.x + offset.x, low.y + offset.y));
        let cells: Vec<Cell> = match brush.form {
            _ if brush.tile == Tile::Pacman => {
                let earlier: Vec<Cell> = sketch.find(|tile| tile == Tile::Pacman).collect();
                earlier.into_iter().for_each(|cell| sketch.set(cell, Tile::Floor));

                vec![cell]
            }
            Form::Freehand => last.unwrap_or(self.first).line_to(cell).collect(),
            Form::Line => self.first.line_to(cell).collect(),
            Form::Frame => block
                .filter(|cell| {
                    [low.x, high.x].contains(&cell.x) || [low.y, high.y].contains(&cell.y)
                })
                .collect(),
            Form::Block => block.collect(),
        };
        cells
            .into_iter()
            .flat_map(|cell| brush.mirrored(cell, current))
            .for_each(|cell| sketch.set(cell, brush.tile));
        (sketch != *current).then_some(sketch)
    }
}

/// The nearest cell of the board, its border included.
fn within(cell: Cell, sketch: &Sketch) -> Cell {
    Cell::new(cell.x.clamp(0, sketch.size().0 - 1), cell.y.clamp(0, sketch.size().1 - 1))
}
