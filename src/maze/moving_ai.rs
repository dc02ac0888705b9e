//! The MovingAI benchmark formats: `.map` and `.scen`.

use std::path::Path;
use std::sync::Arc;

use super::{Format, Maze};
use crate::error::error;
use crate::grid::{Cell, Grid};
use crate::{Result, files};

impl Maze {
    /// Reads a MovingAI map. A map names no ends, so they are the first and last open cell that connect.
    pub fn parse_map(text: &str) -> Result<Self> {
        let mut lines = files::lines(text)
            .map(|(number, line)| (number, line.trim()))
            .filter(|row| !row.1.is_empty());
        let (mut width, mut height) = (0, 0);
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
        let is_open = |cell: Cell| {
            matches!(
                rows[height - 1 - cell.y as usize].1.as_bytes()[cell.x as usize],
                b'.' | b'G' | b'S'
            )
        };
        let grid = Grid::new(width as i32, height as i32, is_open);
        let start = grid
            .cells()
            .find(|&cell| grid.is_open(cell))
            .ok_or_else(|| error!("the map has no open cell"))?;
        let reach = grid.distances_from([grid.index(start)]);
        let goal = reach
            .iter()
            .rposition(|&distance| distance != crate::grid::UNREACHABLE)
            .map_or(start, |index| grid.cell(index));
        Ok(Self::with_dots(Arc::new(grid), start, vec![goal], Format::MovingAi))
    }
}

/// One line of a scenario.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Trip {
    pub start: Cell,
    pub goal: Cell,
    /// The optimal cost that the file records.
    pub recorded_cost: f64,
}

/// Many searches on one map.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    /// The searches, in the file's order.
    pub trips: Vec<Trip>,
}

impl Scenario {
    /// Reads a scenario file for a map.
    pub fn read(path: &Path, grid: &Grid) -> Result<Self> {
        files::read_with(path, |text| Self::parse(text, grid))
    }

    /// Reads a scenario. Its coordinates are column then row, from the top left.
    pub fn parse(text: &str, grid: &Grid) -> Result<Self> {
        let rows = files::lines(text).filter(|row| {
            !row.1.trim().is_empty() && !row.1.trim().to_lowercase().starts_with("version")
        });
        let trips = rows
            .map(|(number, line)| trip(line, grid).map_err(|error| error.at_line(number, line)));
        Ok(Self { trips: trips.collect::<Result<_>>()? })
    }
}

/// A map's name may hold spaces, so the fields are counted from the end.
fn trip(line: &str, grid: &Grid) -> Result<Trip> {
    let fields: Vec<f64> =
        line.split_whitespace().rev().take(7).map_while(|field| field.parse().ok()).collect();
    let [recorded_cost, goal_row, goal_column, start_row, start_column, height, width] = fields[..]
    else {
        return Err(error!(
            "expected: bucket, map, width, height, start column and row, goal column and row, cost"
        ));
    };
    if (width, height) != (grid.width().into(), grid.height().into()) {
        return Err(error!(
            "this is for a map of {width} x {height}, and the map is {} x {}",
            grid.width(),
            grid.height()
        ));
    }
    let cell = |column: f64, row: f64| {
        let cell = Cell::new(column as i32, (height - 1.0 - row) as i32);
        let is_open = column.fract() == 0.0 && row.fract() == 0.0 && grid.is_open(cell);
        is_open
            .then_some(cell)
            .ok_or_else(|| error!("column {column}, row {row} is not an open cell of the map"))
    };
    Ok(Trip {
        start: cell(start_column, start_row)?,
        goal: cell(goal_column, goal_row)?,
        recorded_cost,
    })
}
