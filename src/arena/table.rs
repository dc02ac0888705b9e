//! An arena's results as sentences, text, JSON and CSV.

use serde_json::{Value, json};

use super::{Estimate, Row};
use crate::pacman::{AgentKind, AgentSpec, Ending, Level, Played, Setup};
use crate::words::number;

/// Every row of an arena.
#[derive(Clone, Debug)]
pub struct Results {
    /// By level, then ghost, then agent.
    pub rows: Vec<Row>,
    pub(super) agents: usize,
}

impl Row {
    /// The headings of [`Self::cells`].
    pub const HEADINGS: [&str; 8] = [
        "level",
        "ghosts",
        "agent",
        "wins (95%)",
        "score (95%)",
        "unfinished",
        "ms/move",
        "nodes/move",
    ];

    /// The row as a person reads it.
    pub fn cells(&self) -> [String; 8] {
        let (wins, score, (time, nodes)) =
            (self.win_rate(), self.score(), Played::cost_per_move(&self.games));
        [
            self.setup.level.name.clone(),
            self.setup.ghosts.to_string(),
            self.setup.pacman.to_string(),
            format!(
                "{:.1}% ({:.0}-{:.0})",
                100.0 * wins.value,
                100.0 * wins.low,
                100.0 * wins.high
            ),
            format!("{:.1} ± {:.1}", score.value, score.margin()),
            self.count(Ending::Unfinished).to_string(),
            format!("{time:.3}"),
            crate::words::count(nodes.round() as u64),
        ]
    }

    fn summary(&self) -> Value {
        let (wins, score, (time, nodes)) =
            (self.win_rate(), self.score(), Played::cost_per_move(&self.games));
        json!({
            "level": self.setup.level.name,
            "ghosts": self.setup.ghosts.to_string(),
            "agent": self.setup.pacman.to_string(),
            "seed": self.setup.seed,
            "played": self.games.len(),
            "wins": self.count(Ending::Win),
            "unfinished": self.count(Ending::Unfinished),
            "forfeits": self.games.iter().filter(|game| game.forfeit.is_some()).count(),
            "win_rate": wins.value,
            "win_rate_low": wins.low,
            "win_rate_high": wins.high,
            "average_score": score.value,
            "average_score_low": score.low,
            "average_score_high": score.high,
            "think_ms_per_move": time,
            "nodes_per_move": nodes,
        })
    }
}

impl Results {
    /// For each level and ghost: whether the best agent's lead over each other one is more than
    /// noise. Games with the same seed are compared in pairs.
    pub fn comparisons(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        for group in self.rows.chunks(self.agents) {
            let Some(best) =
                group.iter().max_by(|a, b| a.score().value.total_cmp(&b.score().value))
            else {
                continue;
            };
            for other in group.iter().filter(|other| !std::ptr::eq(*other, best)) {
                let lead = Estimate::mean(
                    best.games.iter().zip(&other.games).map(|(a, b)| f64::from(a.score - b.score)),
                );
                let verdict = if lead.low > 0.0 { "more than noise" } else { "within the noise" };
                if lead.value == 0.0 {
                    let (level, ghosts) = (&best.setup.level.name, &best.setup.ghosts);
                    sentences.push(format!(
                        "On {level} against {ghosts}, {} and {} tie: {verdict}.",
                        other.setup.pacman, best.setup.pacman
                    ));
                    continue;
                }
                sentences.push(format!(
                    "On {} against {}, {} leads {} by {} ± {} points: {verdict}.",
                    best.setup.level.name,
                    best.setup.ghosts,
                    best.setup.pacman,
                    other.setup.pacman,
                    number(lead.value.round()),
                    number(lead.margin().round()),
                ));
            }
        }
        sentences
    }

    /// One message for each row in which an agent forfeited.
    pub fn forfeits(&self) -> impl Iterator<Item = String> {
        self.rows.iter().filter_map(|row| {
            let mut failures = row.games.iter().filter_map(|game| game.forfeit.as_ref());
            let first = failures.next()?;
            Some(format!(
                "{} forfeit in the row of {}; the first: {first}",
                crate::words::plural(1 + failures.count(), "game"),
                row.setup.pacman
            ))
        })
    }

    /// An aligned table, with the comparisons below it.
    pub fn to_text(&self) -> String {
        let lines: Vec<[String; 8]> = [Row::HEADINGS.map(str::to_owned)]
            .into_iter()
            .chain(self.rows.iter().map(Row::cells))
            .collect();
        let width = |column: usize| {
            lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0)
        };
        let widths: Vec<usize> = (0..Row::HEADINGS.len()).map(width).collect();
        let line = |cells: &[String; 8]| {
            cells
                .iter()
                .zip(&widths)
                .map(|(cell, &width)| format!("{cell:width$}  "))
                .collect::<String>()
                .trim_end()
                .to_owned()
        };
        lines
            .iter()
            .map(line)
            .chain([String::new()])
            .chain(self.comparisons())
            .collect::<Vec<_>>()
            .join("\n")
            .trim_end()
            .to_owned()
    }

    /// The document of `arena --json`.
    pub fn to_json(&self) -> Value {
        let with_games = |row: &Row| {
            let mut summary = row.summary();
            summary["games"] = row.games.iter().map(Played::to_json).collect();
            summary
        };
        json!({"results": self.rows.iter().map(with_games).collect::<Value>(), "comparisons": self.comparisons()})
    }

    /// Whether a line is the header of [`Self::to_csv`], with no column that someone has added.
    pub(crate) fn is_csv_header(line: &str) -> bool {
        let setup = Setup::new(Level::default(), AgentSpec::new(AgentKind::Keyboard));
        let ours = Row { setup, games: Vec::new() }.summary();
        line.starts_with("level,ghosts,agent,")
            && line.split(',').all(|column| ours.get(column).is_some())
    }

    /// One line per row, with the fields of the JSON form.
    pub fn to_csv(&self) -> String {
        let summaries: Vec<Value> = self.rows.iter().map(Row::summary).collect();
        let fields = || summaries.iter().filter_map(Value::as_object);
        let header = fields().take(1).map(|row| row.keys().cloned().collect::<Vec<_>>());
        let rows = fields().map(|row| row.values().map(csv_cell).collect());
        header.chain(rows).map(|cells| cells.join(",") + "\n").collect()
    }
}

/// Text is quoted, and an apostrophe keeps a spreadsheet from running it as a formula.
fn csv_cell(value: &Value) -> String {
    match value {
        Value::String(text) => {
            let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
            format!("\"{guard}{}\"", crate::error::printable(text).replace('"', "\"\""))
        }
        Value::Null => String::new(),
        number => number.to_string(),
    }
}
