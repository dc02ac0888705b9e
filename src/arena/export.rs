//! An arena's results as JSON and CSV, which have the same fields.

use serde_json::{Value, json};

use super::{Estimate, Results, Row};
use crate::output::csv;
use crate::pacman::{Ending, Played};

/// A row, with the figures that several columns share.
struct Summary<'a> {
    row: &'a Row,
    win_rate: Estimate,
    score: Estimate,
    milliseconds_per_move: f64,
    nodes_per_move: f64,
}

type Column = (&'static str, fn(&Summary) -> Value);

const COLUMNS: [Column; 17] = [
    ("level", |summary| json!(summary.row.setup.level.name)),
    ("ghosts", |summary| json!(summary.row.setup.ghosts.to_string())),
    ("agent", |summary| json!(summary.row.setup.pacman.to_string())),
    ("seed", |summary| json!(summary.row.setup.seed)),
    ("played", |summary| json!(summary.row.games.len())),
    ("wins", |summary| json!(summary.row.count(Ending::Win))),
    ("unfinished", |summary| json!(summary.row.count(Ending::Unfinished))),
    ("forfeits", |summary| json!(summary.row.games.iter().flat_map(|game| &game.forfeit).count())),
    ("win_rate", |summary| json!(summary.win_rate.value)),
    ("win_rate_low", |summary| json!(summary.win_rate.low)),
    ("win_rate_high", |summary| json!(summary.win_rate.high)),
    ("average_score", |summary| json!(summary.score.value)),
    ("average_score_low", |summary| json!(summary.score.low)),
    ("average_score_high", |summary| json!(summary.score.high)),
    ("think_ms_per_move", |summary| json!(summary.milliseconds_per_move)),
    ("nodes_per_move", |summary| json!(summary.nodes_per_move)),
    ("counted", |summary| json!(summary.row.counted().len())),
];

impl Row {
    /// Each column's name and value.
    fn fields(&self) -> [(&'static str, Value); COLUMNS.len()] {
        let (milliseconds_per_move, nodes_per_move) = Played::cost_per_move(&self.games);
        let summary = Summary {
            row: self,
            win_rate: self.win_rate(),
            score: self.score(),
            milliseconds_per_move,
            nodes_per_move,
        };
        COLUMNS.map(|(name, value)| (name, value(&summary)))
    }
}

impl Results {
    /// The document of `arena --json`.
    pub fn to_json(&self) -> Value {
        let with_games = |row: &Row| {
            let mut object: Value = row.fields().into_iter().collect();
            object["games"] = row.games.iter().map(Played::to_json).collect();
            object
        };
        let results: Value = self.rows.iter().map(with_games).collect();
        json!({"results": results, "comparisons": self.comparisons()})
    }

    /// Whether a line is the header of [`Self::to_csv`], with no column that someone has added.
    pub(crate) fn is_csv_header(line: &str) -> bool {
        let is_ours = |heading: &str| COLUMNS.iter().any(|&(name, _)| name == heading);
        line.starts_with("level,ghosts,agent,") && line.split(',').all(is_ours)
    }

    /// One line per row, with the fields of the JSON form.
    pub fn to_csv(&self) -> String {
        if self.rows.is_empty() {
            return String::new();
        }
        let values = |row: &Row| row.fields().map(|(_, value)| value).into();
        csv::table(&COLUMNS.map(|(name, _)| name), self.rows.iter().map(values))
    }
}
