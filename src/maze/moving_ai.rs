//! A MovingAI `.map` file.

use std::sync::Arc;

use super::{Format, Maze};
use crate::Result;
use crate::grid::{Cell, Grid, Terrain};
use crate::platform::files;
use crate::support::error::error;

/// How many different unknown characters get a note.
const MAX_NOTES: usize = 5;

impl Maze {
    /// Reads a MovingAI map. A map names no ends, so they are the first and last open cell that connect.
    pub fn parse_map(text: &str) -> Result<Self> {
        Self::read_map(text, &mut Vec::new())
    }

    /// The same, which adds what is doubtful in the file to `notes`.
    pub(crate) fn read_map(text: &str, notes: &mut Vec<String>) -> Result<Self> {
        let mut lines = files::lines(text)
            .map(|(number, line)| (number, line.trim()))
            .filter(|row| !row.1.is_empty());
        let mut width = 0;
        let mut height = 0;
        for (number, line) in lines.by_ref().take_while(|row| !row.1.eq_ignore_ascii_case("map")) {
            let (key, value) = line.split_once(char::is_whitespace).unwrap_or_default();
            let side = || {
                value
                    .trim()
                    .parse()
                    .map_err(|_| error!("the {key} must be a whole number").at_line(number, line))
            };
            match key.to_lowercase().as_str() {
                "width" => width = side()?,
                "height" => height = side()?,
                "type" if !value.trim().eq_ignore_ascii_case("octile") => {
                    return Err(
                        error!("only maps of type octile can be read").at_line(number, line)
                    );
                }
                _ => {}
            }
        }
        if width == 0 || height == 0 {
            return Err(error!(
                "a MovingAI map begins with the lines `type octile`, `height N`, `width N` and `map`"
            ));
        }
        Grid::check_size(width, height)?;
        let rows: Vec<(usize, &str)> = lines.take(height + 1).collect();
        if let Some(&(number, line)) = rows.iter().find(|row| !row.1.is_ascii()) {
            return Err(
                error!("a map's cells are ASCII characters, such as . and @").at_line(number, line)
            );
        }
        if let Some(&(number, line)) = rows.iter().find(|row| row.1.len() != width) {
            return Err(error!("this row has {} cells, and the header says {width}", line.len())
                .at_line(number, line));
        }
        if rows.len() != height {
            return Err(error!(
                "the map has {} rows than the {height} in its header",
                if rows.len() < height { "fewer" } else { "more" }
            ));
        }
        notes.extend(unknown_symbols(&rows));
        let grid = Grid::with_terrain(width as i32, height as i32, |cell: Cell| {
            let symbol = rows[height - 1 - cell.y as usize].1.as_bytes()[cell.x as usize];
            terrain(symbol).unwrap_or(Terrain::Wall)
        });
        let first = |wanted| grid.cells().find(|&cell| grid.terrain(cell) == wanted);
        let start = first(Terrain::Floor)
            .or_else(|| first(Terrain::Water))
            .ok_or_else(|| error!("the map has no open cell"))?;
        let reach = grid.distances_from([grid.index(start)]);
        let goal = reach
            .iter()
            .rposition(|&distance| distance != crate::grid::UNREACHABLE)
            .map_or(start, |index| grid.cell(index));
        Ok(Self::with_dots(Arc::new(grid), start, vec![goal], Format::MovingAi))
    }
}

/// `None` for a character that no map format defines.
fn terrain(symbol: u8) -> Option<Terrain> {
    match symbol {
        // The League of Robot Runners adds E, for an open cell where tasks appear.
        b'.' | b'G' | b'S' | b'E' => Some(Terrain::Floor),
        b'W' => Some(Terrain::Water),
        b'@' | b'O' | b'T' => Some(Terrain::Wall),
        _ => None,
    }
}

/// A note for each unknown character, at its first place.
fn unknown_symbols(rows: &[(usize, &str)]) -> Vec<String> {
    let mut seen = Vec::new();
    let mut notes = Vec::new();
    for &(number, line) in rows {
        for (column, symbol) in (1..).zip(line.bytes()) {
            if terrain(symbol).is_none() && seen.len() < MAX_NOTES && !seen.contains(&symbol) {
                seen.push(symbol);
                let symbol = char::from(symbol);
                notes.push(format!(
                    "line {number}, column {column}: {symbol:?} is not a MovingAI terrain, and counts as wall"
                ));
            }
        }
    }
    notes
}
