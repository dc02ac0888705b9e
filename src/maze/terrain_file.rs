//! A `TerrainMaze` file, which holds any maze whole: costly ground, water, dots and its kind of moves.

use super::{Format, Maze, Task};
use crate::grid::{Cell, Grid, Terrain};
use crate::lecture::{Fields, block_field};
use crate::platform::files;
use crate::support::error::error;
use crate::{Named, Result};

const VERSION: u32 = 1;

impl Maze {
    /// The text of a CS50 maze, if that can hold all of this one.
    pub fn to_cs50_text(&self) -> Option<String> {
        let text = self.to_text(Task::Position, &[]);
        Self::parse(&text).is_ok_and(|read| read == *self).then_some(text)
    }

    /// The text of a terrain file.
    pub fn to_terrain_text(&self) -> String {
        let ground = |cell| match self.grid.terrain(cell) {
            Terrain::Wall => '#',
            Terrain::Water => '~',
            Terrain::Floor => self.grid.cost_digit(cell).unwrap_or('.'),
        };
        let mut text = format!(
            "class: \"TerrainMaze\"\nversion: \"{VERSION}\"\nkind: \"{}\"\n",
            self.format.name()
        );
        let written = |cell: &Cell| format!("{},{}", cell.x, cell.y);
        // A letter would hide any other ground below it.
        let mut letters: Vec<(Cell, char)> = Vec::new();
        for (key, cell, letter) in [("start", self.start, 'A'), ("goal", self.goal, 'B')] {
            if ground(cell) == '.' && letters.iter().all(|&(other, _)| other != cell) {
                letters.push((cell, letter));
            } else {
                text += &format!("{key}: \"{}\"\n", written(&cell));
            }
        }
        if self.dots != [self.goal] {
            let dots: Vec<String> = self.dots.iter().map(written).collect();
            text += &format!("dots: \"{}\"\n", dots.join(" "));
        }
        let symbol = |cell| {
            letters
                .iter()
                .find(|letter| letter.0 == cell)
                .map_or_else(|| ground(cell), |letter| letter.1)
        };
        text + &block_field("terrain", self.grid.to_text(symbol).lines().map(str::to_owned))
    }

    pub(crate) fn from_terrain_fields(fields: &Fields) -> Result<Self> {
        files::check_version(fields.number("version")?.unwrap_or(VERSION), VERSION)?;
        let rows = read_rows(fields)?;
        let symbol = |cell: Cell| rows[rows.len() - 1 - cell.y as usize][cell.x as usize];
        let terrain = |cell| match symbol(cell) {
            b'#' => Terrain::Wall,
            b'~' => Terrain::Water,
            _ => Terrain::Floor,
        };
        let grid = Grid::with_terrain(rows[0].len() as i32, rows.len() as i32, terrain)
            .with_costs(|cell| char::from(symbol(cell)).to_digit(10).unwrap_or(1) as u8);
        let end = |key: &str, letter: u8| {
            let mut cells = listed_cells(fields, key, &grid)?;
            cells.extend(grid.cells().filter(|&cell| symbol(cell) == letter).take(2));
            let letter = char::from(letter);
            match cells[..] {
                [cell] => Ok(cell),
                [] => Err(error!("the maze has no {key}; mark one cell with {letter}")),
                _ => Err(error!("the maze has more than one {key}; mark one cell with {letter}")),
            }
        };
        let (start, goal) = (end("start", b'A')?, end("goal", b'B')?);
        if !grid.is_open(start) {
            return Err(fields.locate("start", error!("the start is in a wall")));
        }
        let dots = if fields.get("dots").is_some() {
            listed_cells(fields, "dots", &grid)?
        } else {
            vec![goal]
        };
        let format = fields.named("kind")?.unwrap_or(Format::Text);
        Ok(Self { grid: grid.into(), start, goal, dots, format })
    }
}

/// The rows of the `terrain` field, which are of one length and hold only known characters.
fn read_rows(fields: &Fields) -> Result<Vec<&[u8]>> {
    let mut rows: Vec<&[u8]> = Vec::new();
    fields.each_line("terrain", |line| {
        let row = line.trim();
        if let Some(other) = row.chars().find(|symbol| !matches!(symbol, '#' | '.' | '~' | 'A' | 'B' | '1'..='9')) {
            return Err(error!(
                "{other:?} is no terrain; # is wall, . is floor, 2 to 9 are costly floor and ~ is water"
            ));
        } else if let Some(first) = rows.first().filter(|first| !row.is_empty() && first.len() != row.len()) {
            return Err(error!("this row has {} cells, and the first has {}", row.len(), first.len()));
        }
        rows.extend((!row.is_empty()).then_some(row.as_bytes()));
        Ok(())
    })?;
    let first = rows.first().ok_or_else(|| error!("the field terrain is missing or empty"))?;
    Grid::check_size(first.len(), rows.len())?;
    Ok(rows)
}

fn listed_cells(fields: &Fields, key: &str, grid: &Grid) -> Result<Vec<Cell>> {
    let cell = |word: &str| {
        let (x, y) = word.split_once(',')?;
        Some(Cell::new(x.parse().ok()?, y.parse().ok()?)).filter(|&cell| grid.contains(cell))
    };
    fields.words(key).map(cell).collect::<Option<_>>().ok_or_else(|| {
        fields.locate(
            key,
            error!("a cell is x,y within the maze, counted from 0,0 at the bottom left"),
        )
    })
}
