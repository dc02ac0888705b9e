//! One agent's games, and which of them count as evidence.

use serde::{Deserialize, Serialize};

use super::Estimate;
use crate::pacman::{END_POINTS, Ending, Played, Setup};

/// One agent's games against one kind of ghost on one level.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    /// Plays any of the games again.
    pub setup: Setup,
    /// The results, in the order of the games' numbers. One that Pacman forfeited has a score below
    /// that of any game which an agent played out on this level against these ghosts.
    pub games: Vec<Played>,
}

impl Row {
    /// How many games ended this way.
    pub fn count(&self, ending: Ending) -> usize {
        self.games.iter().filter(|game| game.ending == ending).count()
    }

    /// The games that say something about Pacman. One that a ghost forfeited does not.
    pub(super) fn valid_games(&self) -> impl Iterator<Item = &Played> + Clone {
        self.games.iter().filter(|game| game.forfeit.is_none() || is_pacmans_forfeit(game))
    }

    /// Whether several games were played, and the seed made no difference to any of them.
    pub fn repeats_one_game(&self) -> bool {
        let mut results = self.valid_games().map(|game| (game.score, game.ending, game.moves));
        let first = results.next();
        results.clone().next().is_some() && results.all(|result| Some(result) == first)
    }

    /// The games that the estimates rest on. Repeats of one game count as one.
    pub fn counted(&self) -> Vec<&Played> {
        self.valid_games().take(if self.repeats_one_game() { 1 } else { usize::MAX }).collect()
    }

    /// The share of games won.
    pub fn win_rate(&self) -> Estimate {
        let games = self.counted();
        Estimate::proportion(
            games.iter().filter(|game| game.ending == Ending::Win).count(),
            games.len(),
        )
    }

    /// The mean score.
    pub fn score(&self) -> Estimate {
        Estimate::mean(self.counted().iter().map(|game| game.score.into()))
    }
}

pub(super) fn is_pacmans_forfeit(game: &Played) -> bool {
    game.forfeit.is_some() && game.ending == Ending::Loss
}

/// Makes sure that among rivals a forfeit never helps. It costs what a death does, and since dying
/// takes moves, it also scores below every game that was played out.
pub(super) fn score_forfeits(rivals: &mut [Row]) {
    let played_out = rivals.iter().flat_map(|row| &row.games).filter(|game| game.forfeit.is_none());
    let ceiling = played_out.map(|game| game.score - 1).min().unwrap_or(i32::MAX);
    for game in rivals.iter_mut().flat_map(|row| &mut row.games) {
        if is_pacmans_forfeit(game) {
            game.score = (game.score - END_POINTS).min(ceiling);
        }
    }
}
