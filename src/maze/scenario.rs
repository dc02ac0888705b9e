//! A MovingAI `.scen` file: many searches on one map, each with its optimal cost.

use std::path::Path;

use crate::Result;
use crate::grid::{Cell, Grid};
use crate::platform::files;
use crate::support::error::error;

/// The programs that wrote the benchmarks rounded the square root of 2, so no cost is closer than this.
const FINEST_PRECISION: f64 = 1e-4;

/// One line of a scenario.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Trip {
    pub start: Cell,
    pub goal: Cell,
    /// The optimal cost that the file records.
    pub recorded_cost: f64,
    /// How far the true cost may lie from that, since the file rounds it.
    pub precision: f64,
}

impl Trip {
    /// Whether a cost that a search found is the recorded one. `None` if the file records none,
    /// which it shows as 0 between different cells.
    pub fn agrees_with(&self, cost: Option<f64>) -> Option<bool> {
        let is_recorded = self.recorded_cost != 0.0 || self.start == self.goal;
        is_recorded
            .then(|| cost.is_some_and(|cost| (cost - self.recorded_cost).abs() <= self.precision))
    }
}

/// Half a unit in the last place of a written number. A whole number is taken to have six
/// significant digits, as C prints them.
fn precision(written: &str) -> f64 {
    let decimals = match written.split_once('.') {
        Some((_, decimals)) => decimals.len() as f64,
        None => 6.0 - written.len().min(6) as f64,
    };
    0.5 * libm::exp10(-decimals) + FINEST_PRECISION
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
        let trips: Vec<Trip> = trips.collect::<Result<_>>()?;
        if trips.is_empty() {
            Err(error!("the scenario lists no search"))
        } else {
            Ok(Self { trips })
        }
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
        precision: precision(line.split_whitespace().last().unwrap_or_default()),
    })
}
