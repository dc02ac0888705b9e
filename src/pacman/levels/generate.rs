//! Seeded levels: perfect mazes, and symmetric arcade boards.

use rand::RngExt;
use rand::seq::{IteratorRandom, SliceRandom};

use crate::grid::{Cell, Direction};
use crate::pacman::{MAX_GHOSTS, Sketch, Tile};
use crate::seed::{self, Rng};
use crate::support::error::error;
use crate::{Named, Result};

const STEPS: [Direction; 4] =
    [Direction::West, Direction::East, Direction::North, Direction::South];
/// How often an arcade board opens a wall that it does not need to.
const EXTRA_OPENINGS: f64 = 0.12;

/// A kind of generated level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Mirror-symmetric, with loops and no dead ends, a ghost house and capsules.
    Arcade,
    /// Exactly one way between any two cells, and one dot.
    Maze,
}

impl Named for Style {
    const KIND: &'static str = "style";
    const NAMES: &'static [(&'static str, Self)] =
        &[("arcade", Self::Arcade), ("maze", Self::Maze)];
}

/// A level of exactly this size that can be won. `ghosts` applies to arcade boards.
pub fn generate(
    style: Style,
    width: usize,
    height: usize,
    ghosts: usize,
    seed: u64,
) -> Result<Sketch> {
    let least = if style == Style::Arcade { (11, 9) } else { (5, 5) };
    if width < least.0 || height < least.1 {
        return Err(error!(
            "the {} style needs at least {} x {} cells",
            style.name(),
            least.0,
            least.1
        ));
    }
    if ghosts > MAX_GHOSTS {
        return Err(error!("{ghosts} ghosts are more than the limit of {MAX_GHOSTS}"));
    }
    let sketch = Sketch::new(width, height, |_| Tile::Wall)?;
    let rng = seed::rng(&[seed]);
    let rows = corridors(height as i32 - 2);
    match style {
        Style::Maze => {
            Ok(Lattice { sketch, columns: corridors(width as i32 - 2), rows, mirrored: false, rng }
                .maze())
        }
        Style::Arcade => {
            // The corridors of the left half stop short of the middle, so that they never touch
            // their mirror image.
            Lattice {
                sketch,
                columns: corridors((width as i32 - 3) / 2),
                rows,
                mirrored: true,
                rng,
            }
            .arcade(ghosts)
        }
    }
}

/// Corridor positions from 1 to `last`, two apart. If `last` is even, one gap is three.
fn corridors(last: i32) -> Vec<i32> {
    let count = (last + 1) / 2;
    (0..count)
        .map(|corridor| 1 + 2 * corridor + i32::from(last % 2 == 0 && corridor >= count / 2))
        .collect()
}

/// Junctions where columns and rows of corridor cross, and the sketch that they are carved into.
struct Lattice {
    sketch: Sketch,
    columns: Vec<i32>,
    rows: Vec<i32>,
    mirrored: bool,
    rng: Rng,
}

impl Lattice {
    fn cell(&self, junction: Cell) -> Option<Cell> {
        Some(Cell::new(
            *self.columns.get(junction.x as usize)?,
            *self.rows.get(junction.y as usize)?,
        ))
    }

    fn paint(&mut self, cell: Cell, tile: Tile) {
        self.sketch.set(cell, tile);
        if self.mirrored {
            self.sketch.set(Cell::new(self.sketch.size().0 - 1 - cell.x, cell.y), tile);
        }
    }

    fn fill(&mut self, from: Cell, to: Cell, tile: Tile) {
        for y in from.y.min(to.y)..=from.y.max(to.y) {
            (from.x.min(to.x)..=from.x.max(to.x)).for_each(|x| self.paint(Cell::new(x, y), tile));
        }
    }

    /// A random depth-first walk that joins every junction once.
    fn carve_tree(&mut self, tile: Tile) {
        let mut stack = vec![(Cell::new(0, 0), Cell::new(1, 1))];
        while let Some(&(junction, cell)) = stack.last() {
            let next =
                STEPS.map(|step| Some((junction.step(step), self.cell(junction.step(step))?)));
            let unvisited =
                next.into_iter().flatten().filter(|next| self.sketch.get(next.1) == Tile::Wall);
            match unvisited.choose(&mut self.rng) {
                Some(next) => {
                    self.fill(cell, next.1, tile);
                    stack.push(next);
                }
                None => drop(stack.pop()),
            }
        }
    }

    fn maze(mut self) -> Sketch {
        self.carve_tree(Tile::Floor);
        let (width, height) = self.sketch.size();
        self.sketch.set(Cell::new(1, 1), Tile::Food);
        self.sketch.set(Cell::new(width - 2, height - 2), Tile::Pacman);
        self.sketch
    }

    fn arcade(mut self, ghosts: usize) -> Result<Sketch> {
        self.carve_tree(Tile::Food);
        let (width, height) = self.sketch.size();
        let inner = self.columns[self.columns.len() - 1];
        let middle = (width - 1) / 2;
        for (index, y) in self.rows.clone().into_iter().enumerate() {
            if index == 0 || index == self.rows.len() - 1 || self.rng.random_bool(0.4) {
                self.fill(Cell::new(inner, y), Cell::new(middle, y), Tile::Food);
            }
        }
        self.open_dead_ends();
        let house = self.build_house(middle, ghosts)?;
        house.into_iter().for_each(|cell| self.sketch.set(cell, Tile::GHOST));
        self.paint(Cell::new(1, height - 2), Tile::Capsule);
        if width * height > 250 {
            self.paint(Cell::new(1, 1), Tile::Capsule);
        }
        self.sketch.set(Cell::new(middle, 1), Tile::Pacman);
        Ok(self.sketch)
    }

    fn open_dead_ends(&mut self) {
        for junction in crate::grid::cells(self.columns.len() as i32, self.rows.len() as i32) {
            let Some(cell) = self.cell(junction) else { continue };
            let mut closed: Vec<Direction> = STEPS
                .into_iter()
                .filter(|&step| self.sketch.get(cell.step(step)) == Tile::Wall)
                .collect();
            if closed.len() == 3 || self.rng.random_bool(EXTRA_OPENINGS) {
                closed.shuffle(&mut self.rng);
                if let Some(next) =
                    closed.into_iter().find_map(|step| self.cell(junction.step(step)))
                {
                    self.fill(cell, next, Tile::Food);
                }
            }
        }
    }

    /// Builds a room with a door on top and a corridor all round it, which keeps the board connected.
    /// Returns the cells for the ghosts.
    fn build_house(&mut self, middle: i32, ghosts: usize) -> Result<Vec<Cell>> {
        let width = self.sketch.size().0;
        let mut left = self.columns.len() - 1;
        let mut low = (self.rows.len() - 2) / 2;
        let mut high = low + 2;
        let inside = |lattice: &Self, left: usize, low: usize, high: usize| {
            let across = (width - 2 * lattice.columns[left] - 4).max(0);
            (across, (across * (lattice.rows[high] - lattice.rows[low] - 3)) as usize)
        };
        while let (across, room) = inside(self, left, low, high)
            && (across < 3 || room < ghosts)
        {
            let can_grow = high + 1 < self.rows.len();
            match (left > 0 && (across < 9 || !can_grow), can_grow, low > 1) {
                (true, ..) => left -= 1,
                (_, true, _) => high += 1,
                (_, _, true) => low -= 1,
                _ => {
                    return Err(error!(
                        "a board of this size has room for {room} ghosts, not {ghosts}"
                    ));
                }
            }
        }
        let x = self.columns[left];
        let bottom = self.rows[low];
        let top = self.rows[high];
        self.fill(Cell::new(x, bottom), Cell::new(middle, top), Tile::Food);
        self.fill(Cell::new(x + 1, bottom + 1), Cell::new(middle, top - 1), Tile::Wall);
        self.fill(Cell::new(x + 2, bottom + 2), Cell::new(middle, top - 2), Tile::Floor);
        self.paint(Cell::new(middle, top - 1), Tile::Floor);
        let mut room: Vec<Cell> = (bottom + 2..top - 1)
            .flat_map(|y| (x + 2..width - x - 2).map(move |x| Cell::new(x, y)))
            .collect();
        room.sort_by_key(|cell| -(2 * cell.x + 1 - width).abs());
        room.truncate(ghosts);
        Ok(room)
    }
}
