//! Reading a `.lay` file.

use std::path::Path;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use super::layout_rows::{LISTED, Row, check_length, maze_rows};
use crate::grid::{Cell, Grid, UNREACHABLE};
use crate::maze::{Format, Maze};
use crate::platform::files;
use crate::support::error::error;
use crate::support::text;
use crate::{Error, Result};

/// The most ghosts in a layout.
pub const MAX_GHOSTS: usize = 64;

/// A board at the start of a game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Layout {
    pub(crate) grid: Arc<Grid>,
    pub(crate) food: FixedBitSet,
    pub(crate) capsules: FixedBitSet,
    pacman: Cell,
    ghosts: Vec<(char, Cell)>,
    text: String,
    notes: Vec<String>,
    unwinnable: Option<Unwinnable>,
}

/// The part of a board that is left to play on, when the game cannot be won.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Unwinnable {
    /// How many dots Pacman cannot reach.
    pub stranded_dots: u32,
    /// How many cells he can.
    pub cells_in_reach: u32,
}

impl Layout {
    /// Reads a layout file.
    pub fn read(path: &Path) -> Result<Self> {
        files::read_with(path, Self::parse)
    }

    /// Reads a layout: `%` is wall, `.` food, `o` a capsule, `P` Pacman, `G` or `1` to `4` a ghost.
    pub fn parse(text: &str) -> Result<Self> {
        let wall = if text.contains('%') { '%' } else { '#' };
        let mut notes = Vec::new();
        let rows = maze_rows(text, wall, &mut notes)?;
        let width = rows[0].1.chars().count();
        let height = rows.len();
        Grid::check_size(width, height)?;

        let mut walls = FixedBitSet::with_capacity(width * height);
        let mut food = walls.clone();
        let mut capsules = walls.clone();
        let mut pacmen = Occurrences::default();
        let mut ghosts = Vec::new();
        let mut unknown = Occurrences::default();
        for (&row, y) in rows.iter().zip((0..height).rev()) {
            check_length(row, width, wall)?;
            for (x, symbol) in row.1.chars().take(width).enumerate() {
                let index = y * width + x;
                let cell = Cell::new(x as i32, y as i32);
                match symbol {
                    ' ' => {}
                    '.' => food.insert(index),
                    'o' => capsules.insert(index),
                    'P' => pacmen.add(symbol, row, cell),
                    'G' | '1'..='4' if ghosts.len() == MAX_GHOSTS => {
                        return Err(error!("more ghosts than the limit of {MAX_GHOSTS}")
                            .at_line(row.0, row.1));
                    }
                    'G' | '1'..='4' => ghosts.push((symbol, cell)),
                    _ if symbol == wall => walls.insert(index),
                    _ => unknown.add(symbol, row, cell),
                }
            }
        }
        let pacman = only_pacman(&pacmen, &rows)?;
        ghosts.sort_by_key(|&(symbol, cell)| (if symbol == 'G' { '1' } else { symbol }, cell));
        notes.extend(unknown.first.iter().map(unknown_symbol_note));
        if unknown.count > LISTED {
            notes.push(format!(
                "{} count as floor",
                text::plural(unknown.count - LISTED, "more unknown character")
            ));
        }

        let grid = Grid::new(width as i32, height as i32, |cell| {
            !walls[cell.y as usize * width + cell.x as usize]
        });
        let (unwinnable, note) = unwinnable(&grid, &food, pacman).unzip();
        notes.extend(note);
        let text = rows.iter().flat_map(|row| [row.1, "\n"]).collect();
        Ok(Self { grid: Arc::new(grid), food, capsules, pacman, ghosts, text, notes, unwinnable })
    }

    /// The walls and floor.
    pub fn grid(&self) -> &Arc<Grid> {
        &self.grid
    }

    /// Where Pacman starts.
    pub fn pacman(&self) -> Cell {
        self.pacman
    }

    /// Where the ghosts start, in their order of play.
    pub fn ghosts(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.ghosts.iter().map(|ghost| ghost.1)
    }

    /// The same, each with the character that marks it.
    pub(crate) fn marked_ghosts(&self) -> &[(char, Cell)] {
        &self.ghosts
    }

    /// Where the dots are.
    pub fn food(&self) -> impl Iterator<Item = Cell> {
        self.food.ones().map(|index| self.grid.cell(index))
    }

    /// Where the capsules are.
    pub fn capsules(&self) -> impl Iterator<Item = Cell> {
        self.capsules.ones().map(|index| self.grid.cell(index))
    }

    /// The maze's rows as the file had them. They read back as the same layout.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The rows in the course's own symbols, whatever the file had.
    pub(crate) fn course_rows(&self) -> Vec<String> {
        let symbol = |cell: Cell| {
            let index = self.grid.index(cell);
            match self.ghosts.iter().find(|(_, at)| *at == cell) {
                Some(&(marker, _)) => marker,
                None if cell == self.pacman => 'P',
                None if self.food.contains(index) => '.',
                None if self.capsules.contains(index) => 'o',
                None if self.grid.is_open(cell) => ' ',
                None => '%',
            }
        };
        self.grid.to_text(symbol).lines().map(str::to_owned).collect()
    }

    /// What the user should know about the file, although it loaded.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    pub(crate) fn unwinnable(&self) -> Option<Unwinnable> {
        self.unwinnable
    }

    /// The notes on how the text was read, without the last one on why the game cannot be won.
    pub(crate) fn reading_notes(&self) -> &[String] {
        &self.notes[..self.notes.len() - usize::from(self.unwinnable.is_some())]
    }

    /// The board without its ghosts, for path search.
    pub fn to_maze(&self) -> Maze {
        Maze::with_dots(self.grid.clone(), self.pacman, self.food().collect(), Format::Layout)
    }
}

/// Occurrences of some characters: how many, and the first few.
#[derive(Default)]
struct Occurrences<'a> {
    count: usize,
    first: Vec<(char, Row<'a>, Cell)>,
}

impl<'a> Occurrences<'a> {
    fn add(&mut self, symbol: char, row: Row<'a>, cell: Cell) {
        self.count += 1;
        if self.first.len() < LISTED {
            self.first.push((symbol, row, cell));
        }
    }
}

fn only_pacman(pacmen: &Occurrences, rows: &[Row]) -> Result<Cell> {
    match pacmen.first.as_slice() {
        [(_, _, cell)] => Ok(*cell),
        [] => Err(rows
            .iter()
            .find_map(lower_case_pacman)
            .unwrap_or(error!("no Pacman; put one P where he starts"))),
        [_, (_, second, _), ..] => {
            let places = pacmen
                .first
                .iter()
                .map(|(_, row, cell)| format!("line {} column {}", row.0, cell.x + 1));
            let problem =
                error!("several Pacmen ({}), at {}; keep one P", pacmen.count, text::list(places));
            Err(problem.at_line(second.0, second.1))
        }
    }
}

fn lower_case_pacman(&(number, text): &Row) -> Option<Error> {
    let column = text.chars().position(|symbol| symbol == 'p')? + 1;
    Some(
        error!("no Pacman; the p in column {column} was probably meant to be P")
            .at_line(number, text),
    )
}

fn unknown_symbol_note(&(symbol, row, cell): &(char, Row, Cell)) -> String {
    let hint = match symbol {
        'g' => "; did you mean G, a ghost?",
        'O' | '0' => "; did you mean o, a capsule?",
        _ => "",
    };
    format!("line {}, column {}: {symbol:?} counts as floor{hint}", row.0, cell.x + 1)
}

/// If the game cannot be won: what is left to play on, and a note that says why.
fn unwinnable(grid: &Grid, food: &FixedBitSet, pacman: Cell) -> Option<(Unwinnable, String)> {
    let distances = grid.distances_from([grid.index(pacman)]);
    let stranded = || food.ones().filter(|&dot| distances[dot] == UNREACHABLE);
    let cause = match stranded().next() {
        Some(dot) => format!(
            "Pacman cannot reach {}, as at {}",
            text::plural(stranded().count(), "dot"),
            grid.cell(dot)
        ),
        None if food.is_clear() => "there is no food".to_owned(),
        None => return None,
    };
    let left = Unwinnable {
        stranded_dots: stranded().count() as u32,
        cells_in_reach: distances.iter().filter(|&&distance| distance != UNREACHABLE).count()
            as u32,
    };
    Some((left, format!("{cause}, so the game cannot be won")))
}
