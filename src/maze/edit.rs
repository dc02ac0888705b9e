//! Changing a maze.

use rustc_hash::FxHashSet;

use super::{Format, Maze};
use crate::grid::{Cell, Grid, Terrain};

/// What a stroke lays down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    /// Wall, except on the start and the goal.
    Wall,
    /// Floor that costs this much to enter.
    Floor(u8),
}

/// A change to a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MazeEdit {
    /// Puts the start on an open cell.
    MoveStart(Cell),
    /// Puts the goal on an open cell.
    MoveGoal(Cell),
    /// Paints the line between two cells.
    Paint(Cell, Cell, Brush),
}

impl Maze {
    /// An empty room, with the start on the left and the goal on the right.
    pub fn blank() -> Self {
        let (width, height) = (17, 11);
        let is_open =
            |cell: Cell| (1..width - 1).contains(&cell.x) && (1..height - 1).contains(&cell.y);
        let (start, goal) = (Cell::new(2, height / 2), Cell::new(width - 3, height / 2));
        Self::with_dots(Grid::new(width, height, is_open).into(), start, vec![goal], Format::Text)
    }

    /// The maze after a change, or `None` if it changes nothing.
    pub fn edited(&self, edit: MazeEdit) -> Option<Self> {
        let is_new = |cell: Cell, old: Cell| self.grid.is_open(cell) && cell != old;
        match edit {
            MazeEdit::MoveStart(start) => {
                is_new(start, self.start).then(|| Self { start, ..self.clone() })
            }
            MazeEdit::MoveGoal(goal) => is_new(goal, self.goal).then(|| {
                let dots = if self.dots == [self.goal] { vec![goal] } else { self.dots.clone() };
                Self { goal, dots, ..self.clone() }
            }),
            MazeEdit::Paint(from, to, brush) => self.painted(from.line_to(to), brush),
        }
    }

    fn painted(&self, line: impl Iterator<Item = Cell>, brush: Brush) -> Option<Self> {
        let grid = &self.grid;
        let changes = |&cell: &Cell| match (brush, grid.terrain(cell)) {
            _ if !grid.contains(cell) => false,
            (Brush::Wall, ground) => {
                ground != Terrain::Wall && ![self.start, self.goal].contains(&cell)
            }
            // Costly ground is painted around walls, so that a wide stroke does not open them.
            (Brush::Floor(cost), Terrain::Wall) => cost == 1,
            (Brush::Floor(cost), Terrain::Floor) => cost != grid.cost(grid.index(cell)),
            (Brush::Floor(_), Terrain::Water) => false,
        };
        let stroke: FxHashSet<Cell> = line.filter(changes).collect();
        if stroke.is_empty() {
            return None;
        }
        let (laid, laid_cost) = match brush {
            Brush::Wall => (Terrain::Wall, 1),
            Brush::Floor(cost) => (Terrain::Floor, cost),
        };
        let terrain = |cell| if stroke.contains(&cell) { laid } else { grid.terrain(cell) };
        let cost =
            |cell| if stroke.contains(&cell) { laid_cost } else { grid.cost(grid.index(cell)) };
        let mut painted = Grid::with_terrain(grid.width(), grid.height(), terrain);
        if grid.is_rough() || laid_cost > 1 {
            painted = painted.with_costs(cost);
        }
        let dots = self.dots.iter().copied().filter(|&dot| painted.is_open(dot)).collect();
        Some(Self { grid: painted.into(), dots, ..*self })
    }
}
