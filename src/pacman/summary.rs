//! Results in the course's own words, which people parse.

// An empty `sum` of floats is negative zero, so these fold from a plain one.
use std::ops::Add;

use super::{CutShort, Ending, Played};

impl Played {
    /// The line that the course prints when a game ends.
    pub fn announcement(&self) -> String {
        let event = match self.ending {
            Ending::Win => "Pacman emerges victorious!",
            Ending::Loss if self.forfeit.is_some() => "Pacman forfeits!",
            Ending::Loss => "Pacman died!",
            Ending::Unfinished if self.forfeit.is_some() => {
                "A ghost forfeits, so the game is unfinished."
            }
            Ending::Unfinished => match self.cut_short {
                Some(CutShort::CannotBeWon) => "The game cannot be won, so it is left unfinished.",
                Some(CutShort::Interrupted) => "The game was interrupted.",
                None => "The game is unfinished.",
            },
        };
        format!("{event} Score: {}", self.score)
    }

    /// The mean score of some games.
    pub fn average_score(games: &[Self]) -> f64 {
        games.iter().map(|game| f64::from(game.score)).fold(0.0, Add::add)
            / games.len().max(1) as f64
    }

    /// How many of some games were won.
    pub fn wins(games: &[Self]) -> usize {
        games.iter().filter(|game| game.ending == Ending::Win).count()
    }

    /// Pacman's mean milliseconds and nodes per move over some games.
    pub fn cost_per_move(games: &[Self]) -> (f64, f64) {
        let moves = games.iter().map(|game| f64::from(game.moves)).sum::<f64>().max(1.0);
        let total = |part: fn(&Self) -> f64| games.iter().map(part).fold(0.0, Add::add) / moves;
        (total(|game| game.seconds * 1e3), total(|game| game.nodes as f64))
    }

    /// The four lines that the course prints after a run.
    pub fn summary(games: &[Self]) -> String {
        let each =
            |show: fn(&Self) -> String| games.iter().map(show).collect::<Vec<_>>().join(", ");
        let wins = Self::wins(games);
        let count = games.len();
        format!(
            "Average Score: {:?}\nScores:        {}\nWin Rate:      {wins}/{count} ({:.2})\nRecord:        {}",
            Self::average_score(games),
            each(|game| format!("{}.0", game.score)),
            wins as f64 / count as f64,
            each(|game| format!("{:?}", game.ending)),
        )
    }
}
