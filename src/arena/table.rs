//! An arena's results as text.

use serde::{Deserialize, Serialize};

use super::Row;
use super::row::is_pacmans_forfeit;
use crate::pacman::{Ending, Played, Setup};
use crate::support::text::{plural, table};

/// Every row of an arena.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Results {
    /// By level, then ghost, then agent.
    pub rows: Vec<Row>,
    pub(super) agents: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Pacman,
    Ghosts,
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
        let wins = self.win_rate();
        let score = self.score();
        let (time, nodes) = Played::cost_per_move(&self.games);
        let share = format!("{:.1}%", 100.0 * wins.value);
        let mean = format!("{:.1}", score.value);
        let [wins, score] = match self.counted().len() {
            0 => ["-".to_owned(), "-".to_owned()],
            1 if self.repeats_one_game() => [share, format!("{mean} (same every game)")],
            1 => [share, format!("{mean} (one game)")],
            _ => [
                format!("{share} ({:.0}-{:.0})", 100.0 * wins.low, 100.0 * wins.high),
                format!("{mean} ± {:.1}", score.margin()),
            ],
        };
        [
            self.setup.level.name.clone(),
            self.setup.ghosts.to_string(),
            self.setup.pacman.to_string(),
            wins,
            score,
            self.count(Ending::Unfinished).to_string(),
            format!("{time:.3}"),
            crate::support::text::count(nodes.round() as u64),
        ]
    }

    fn forfeits_of(&self, side: Side) -> Option<String> {
        let Setup { pacman, ghosts, level, .. } = &self.setup;
        let level = &level.name;
        let games =
            self.games.iter().filter(|game| is_pacmans_forfeit(game) == (side == Side::Pacman));
        let mut failures = games.filter_map(|game| game.forfeit.as_ref());
        let first = failures.next()?;
        let games = plural(1 + failures.count(), "game");
        Some(match side {
            Side::Pacman => format!(
                "{pacman} forfeited {games} against {ghosts} on {level}; the first: {first}"
            ),
            Side::Ghosts => format!(
                "{ghosts} forfeited {games} against {pacman} on {level}, which the figures leave out; the first: {first}"
            ),
        })
    }
}

impl Results {
    /// One message for each row in which Pacman forfeited, and one for each in which a ghost did.
    pub fn forfeits(&self) -> impl Iterator<Item = String> {
        let sides = [Side::Pacman, Side::Ghosts];
        self.rows.iter().flat_map(move |row| sides.map(|side| row.forfeits_of(side))).flatten()
    }

    /// What the `±` of a lead in these comparisons means, if it differs from that of a score.
    pub(crate) fn correction(&self, comparisons: &[String]) -> Option<String> {
        let pairs = self.pairs();
        let is_widened = pairs > 1 && comparisons.iter().any(|sentence| sentence.contains('±'));
        is_widened.then(|| {
            format!("The ± of a lead is widened to allow for comparing {pairs} pairs of agents.")
        })
    }

    /// An aligned table, with the comparisons below it.
    pub fn to_text(&self) -> String {
        let rows =
            [Row::HEADINGS.map(str::to_owned)].into_iter().chain(self.rows.iter().map(Row::cells));
        let rows: Vec<Vec<String>> = rows.map(Vec::from).collect();
        let comparisons = self.comparisons();
        let correction = self.correction(&comparisons);
        [table(&rows), String::new()]
            .into_iter()
            .chain(comparisons)
            .chain(correction)
            .collect::<Vec<_>>()
            .join("\n")
            .trim_end()
            .to_owned()
    }
}
