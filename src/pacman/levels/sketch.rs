//! A level being drawn: it may lack a Pacman or be unwinnable, and it always has a solid border.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::grid::{Cell, Grid, UNREACHABLE};
use crate::maze::Maze;
use crate::pacman::{Layout, MAX_GHOSTS};
use crate::platform::{files, saving};
use crate::support::error::error;

/// What a cell of a sketch holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Tile {
    Wall,
    Floor,
    Food,
    Capsule,
    Pacman,
    /// A ghost, with the ASCII character that sets its place in the order of play.
    Ghost(u8),
}

impl Tile {
    /// A ghost without a number.
    pub const GHOST: Self = Self::Ghost(b'G');

    /// The tile that a layout's character stands for.
    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        let ghost = matches!(symbol, 'G' | '1'..='4').then_some(Self::Ghost(symbol as u8));
        let others = [Self::Wall, Self::Floor, Self::Food, Self::Capsule, Self::Pacman];
        ghost.or(others.into_iter().find(|tile| tile.symbol() == symbol))
    }

    fn symbol(self) -> char {
        match self {
            Self::Wall => '%',
            Self::Floor => ' ',
            Self::Food => '.',
            Self::Capsule => 'o',
            Self::Pacman => 'P',
            Self::Ghost(mark) => mark.into(),
        }
    }
}

/// What keeps a sketch from being a good level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flaws {
    /// One sentence each.
    pub messages: Vec<String>,
    /// The dots that Pacman cannot reach.
    pub stranded: Vec<Cell>,
}

/// An editable board. Its border stays wall, because the course's reader trims floor off a row's ends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sketch {
    width: i32,
    height: i32,
    /// Copies share their rows, so that a stroke on a very large board copies only those that it touches.
    rows: Vec<Arc<Vec<Tile>>>,
}

impl Sketch {
    /// A board whose inside is what `tile` says. Each side is 3 to 4096 cells.
    pub fn new(width: usize, height: usize, tile: impl Fn(Cell) -> Tile) -> Result<Self> {
        Grid::check_size(width, height)?;
        if width.min(height) < 3 {
            return Err(error!("a level is at least 3 x 3 cells"));
        }
        let mut sketch = Self { width: width as i32, height: height as i32, rows: Vec::new() };
        let tile = |cell| if sketch.is_inside(cell) { tile(cell) } else { Tile::Wall };
        let row = |y| Arc::new((0..sketch.width).map(|x| tile(Cell::new(x, y))).collect());
        sketch.rows = (0..sketch.height).map(row).collect();
        Ok(sketch)
    }

    /// A copy of a layout, with a border around it if it has none.
    pub fn from_layout(layout: &Layout) -> Result<Self> {
        let ghosts =
            layout.marked_ghosts().iter().map(|&(mark, cell)| (cell, Tile::Ghost(mark as u8)));
        let items = layout
            .food()
            .map(|cell| (cell, Tile::Food))
            .chain(layout.capsules().map(|cell| (cell, Tile::Capsule)));
        Self::from_grid(layout.grid(), items.chain(ghosts).chain([(layout.pacman(), Tile::Pacman)]))
    }

    /// A copy of a maze, with Pacman at its start and a dot at its goal.
    pub fn from_maze(maze: &Maze) -> Result<Self> {
        Self::from_grid(
            &maze.grid,
            [(maze.goal, Tile::Food), (maze.start, Tile::Pacman)].into_iter(),
        )
    }

    fn from_grid(grid: &Grid, items: impl Iterator<Item = (Cell, Tile)>) -> Result<Self> {
        let on_edge = |cell: Cell| {
            cell.x.min(cell.y) == 0 || cell.x == grid.width() - 1 || cell.y == grid.height() - 1
        };
        let margin = i32::from(grid.cells().any(|cell| on_edge(cell) && grid.is_open(cell)));
        let ground = |cell: Cell| {
            if grid.is_open(Cell::new(cell.x - margin, cell.y - margin)) {
                Tile::Floor
            } else {
                Tile::Wall
            }
        };
        let mut sketch = Self::new(
            (grid.width() + 2 * margin) as usize,
            (grid.height() + 2 * margin) as usize,
            ground,
        )?;
        items
            .for_each(|(cell, tile)| sketch.set(Cell::new(cell.x + margin, cell.y + margin), tile));
        Ok(sketch)
    }

    /// The number of columns and rows.
    pub fn size(&self) -> (i32, i32) {
        (self.width, self.height)
    }

    /// Every cell, bottom row first.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        crate::grid::cells(self.width, self.height)
    }

    /// Whether a cell lies within the border, and so can be painted.
    pub fn is_inside(&self, cell: Cell) -> bool {
        (1..self.width - 1).contains(&cell.x) && (1..self.height - 1).contains(&cell.y)
    }

    /// What a cell holds. Everything outside is wall.
    pub fn get(&self, cell: Cell) -> Tile {
        if self.is_inside(cell) { self.rows[cell.y as usize][cell.x as usize] } else { Tile::Wall }
    }

    /// Paints a cell, unless it is on or beyond the border.
    pub fn set(&mut self, cell: Cell, tile: Tile) {
        if self.is_inside(cell) {
            Arc::make_mut(&mut self.rows[cell.y as usize])[cell.x as usize] = tile;
        }
    }

    /// The cells whose tile passes `test`.
    pub fn find(&self, test: impl Fn(Tile) -> bool) -> impl Iterator<Item = Cell> {
        let tiles = (0..).zip(&self.rows).flat_map(|(y, row)| {
            (0..).zip(row.iter()).map(move |(x, &tile)| (Cell::new(x, y), tile))
        });
        tiles.filter(move |&(_, tile)| test(tile)).map(|(cell, _)| cell)
    }

    fn contains(&self, tile: Tile) -> bool {
        self.rows.iter().any(|row| row.contains(&tile))
    }

    /// A copy of another size that keeps the bottom left corner.
    pub fn resized(&self, width: usize, height: usize) -> Result<Self> {
        Self::new(
            width,
            height,
            |cell| if self.is_inside(cell) { self.get(cell) } else { Tile::Floor },
        )
    }

    /// The walls and floor.
    pub fn grid(&self) -> Grid {
        Grid::new(self.width, self.height, |cell| self.get(cell) != Tile::Wall)
    }

    /// Per cell, whether Pacman can walk there. Without a Pacman, every cell counts.
    fn reachable(&self) -> impl Fn(Cell) -> bool + use<> {
        let grid = self.grid();
        let pacman = self.find(|tile| tile == Tile::Pacman).next();
        let distances = pacman.map(|pacman| grid.distances_from([grid.index(pacman)]));
        move |cell| {
            distances.as_ref().is_none_or(|distances| distances[grid.index(cell)] != UNREACHABLE)
        }
    }

    /// The empty floor that Pacman can reach.
    pub fn bare_floor(&self) -> Vec<Cell> {
        let reachable = self.reachable();
        self.find(|tile| tile == Tile::Floor).filter(|&cell| reachable(cell)).collect()
    }

    /// What is wrong with the level.
    pub fn flaws(&self) -> Flaws {
        let reachable = self.reachable();
        let stranded: Vec<Cell> =
            self.find(|tile| tile == Tile::Food).filter(|&cell| !reachable(cell)).collect();
        let checks = [
            (!self.contains(Tile::Pacman), "There is no Pacman.".to_owned()),
            (!self.contains(Tile::Food), "There is no food, so the game cannot be won.".to_owned()),
            (
                !stranded.is_empty(),
                format!(
                    "Pacman cannot reach {}.",
                    crate::support::text::plural(stranded.len(), "dot")
                ),
            ),
            (
                self.find(|tile| matches!(tile, Tile::Ghost(_))).count() > MAX_GHOSTS,
                format!("There are more than {MAX_GHOSTS} ghosts."),
            ),
        ];
        Flaws {
            messages: checks.into_iter().filter(|check| check.0).map(|check| check.1).collect(),
            stranded,
        }
    }

    /// The text of a `.lay` file.
    pub fn to_lay(&self) -> String {
        self.to_text(Tile::symbol)
    }

    fn to_text(&self, symbol: impl Fn(Tile) -> char) -> String {
        let mut text = String::with_capacity((self.width as usize + 1) * self.height as usize);
        for row in self.rows.iter().rev() {
            text.extend(row.iter().map(|&tile| symbol(tile)).chain(['\n']));
        }
        text
    }

    /// The text of a CS50 maze: Pacman is `A`, and the only dot is `B`.
    pub fn to_text_maze(&self) -> Result<String> {
        let count = |wanted| self.find(|tile| tile == wanted).count();
        if (count(Tile::Pacman), count(Tile::Food)) != (1, 1) {
            return Err(error!(
                "a text maze needs Pacman, who becomes A, and exactly one dot, which becomes B"
            ));
        }
        Ok(self.to_text(|tile| match tile {
            Tile::Wall => '#',
            Tile::Pacman => 'A',
            Tile::Food => 'B',
            _ => ' ',
        }))
    }

    /// The level, ready to play.
    pub fn to_layout(&self) -> Result<Layout> {
        Layout::parse(&self.to_lay())
    }

    /// Writes a CS50 maze if the name ends in `.txt`, and else a layout. A file that could not be
    /// opened again is not written.
    pub fn save(&self, path: &Path) -> Result<()> {
        saving::save(path, self.text_for(path)?.as_bytes())
    }

    /// What [`Self::save`] would write.
    pub(crate) fn text_for(&self, path: &Path) -> Result<String> {
        let text = if files::ending(path) == "txt" {
            self.to_text_maze()
        } else {
            self.to_layout().map(|layout| layout.text().to_owned())
        };
        text.map_err(|cause| error!("not saved: {cause}"))
    }
}
