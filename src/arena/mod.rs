//! Agents against ghosts on levels, many games each, with the statistics to compare them.

mod comparison;
mod export;
mod presets;
mod row;
mod statistics;
mod table;

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

pub use presets::Preset;
use rayon::prelude::*;
pub use row::Row;
use serde::{Deserialize, Serialize};
pub use statistics::Estimate;
pub use table::Results;

use crate::Result;
use crate::pacman::{AgentSpec, CutShort, GhostSpec, Level, Played, Setup};
use crate::search::Limits;
use crate::support::error::error;

/// The most games in one run.
pub const MAX_GAMES: u64 = 10_000_000;

/// What to play. Every agent meets the same seeds.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Plan {
    pub agents: Vec<AgentSpec>,
    pub ghosts: Vec<GhostSpec>,
    pub levels: Vec<Level>,
    pub ghost_count: usize,
    /// Games per agent, ghost and level.
    pub games: u64,
    pub seed: u64,
    pub max_moves: Option<u32>,
}

/// One of `of` parts of a plan, for workers that share no memory. It has some games of every row.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Share {
    pub number: usize,
    pub of: usize,
}

impl Share {
    const ALL: Self = Self { number: 0, of: 1 };

    fn has(self, game: u64, row: usize) -> bool {
        (game as usize + row) % self.of == self.number
    }
}

pub(crate) type GamesByRow = Vec<Vec<Played>>;

impl Plan {
    /// One setup per row, with the agents of a level and ghost side by side.
    fn setups(&self, move_time: Option<Duration>) -> Vec<Setup> {
        let mut setups = Vec::new();
        for level in &self.levels {
            for ghosts in &self.ghosts {
                let setup = |agent| self.setup(level, ghosts, agent, move_time);
                setups.extend(self.agents.iter().map(setup));
            }
        }
        setups
    }

    pub(crate) fn setup(
        &self,
        level: &Level,
        ghosts: &GhostSpec,
        agent: &AgentSpec,
        move_time: Option<Duration>,
    ) -> Setup {
        Setup {
            ghosts: ghosts.clone(),
            ghost_count: self.ghost_count,
            seed: self.seed,
            max_moves: self.max_moves,
            move_time,
            ..Setup::new(level.clone(), agent.clone())
        }
    }

    /// How many games it plays in all.
    pub fn total_games(&self) -> u64 {
        self.games
            .saturating_mul((self.agents.len() * self.ghosts.len() * self.levels.len()) as u64)
    }

    /// Plays every game on the current thread pool, and calls `done` after each. An
    /// [interruption](crate::search::Cancel::interrupt) leaves the games that have ended.
    pub fn run(&self, limits: &Limits, done: impl Fn() + Sync) -> Result<Results> {
        self.run_timed(None, limits, done)
    }

    /// The same, where a built-in agent or ghost forfeits if a move takes longer than `move_time`.
    pub fn run_timed(
        &self,
        move_time: Option<Duration>,
        limits: &Limits,
        done: impl Fn() + Sync,
    ) -> Result<Results> {
        let games = self.play_share(Share::ALL, move_time, limits, done)?;
        Ok(self.results(move_time, vec![games]))
    }

    pub(crate) fn play_share(
        &self,
        share: Share,
        move_time: Option<Duration>,
        limits: &Limits,
        done: impl Fn() + Sync,
    ) -> Result<GamesByRow> {
        if !(1..=MAX_GAMES).contains(&self.total_games()) {
            return Err(error!(
                "an arena plays from 1 to {MAX_GAMES} games in all, not {}",
                self.total_games()
            ));
        }
        let setups = self.setups(move_time);
        let games: Vec<Mutex<Vec<Played>>> = setups.iter().map(|_| Mutex::default()).collect();
        let play = |(game, row): (u64, usize)| -> Result<()> {
            let played = setups[row].play(setups[row].players(game), limits, |_, _| {})?;
            if played.cut_short != Some(CutShort::Interrupted) {
                games[row].lock().unwrap_or_else(PoisonError::into_inner).push(played);
                done();
            }
            Ok(())
        };
        // Every row plays a seed before any plays the next, so an interruption leaves them comparable.
        (0..self.games)
            .flat_map(|game| (0..setups.len()).map(move |row| (game, row)))
            .filter(|&(game, row)| share.has(game, row))
            .take_while(|_| !limits.cancel.is_interrupted())
            .par_bridge()
            .try_for_each(play)?;
        Ok(games
            .into_iter()
            .map(|row| row.into_inner().unwrap_or_else(PoisonError::into_inner))
            .collect())
    }

    /// Puts the shares' games together.
    pub(crate) fn results(&self, move_time: Option<Duration>, shares: Vec<GamesByRow>) -> Results {
        let setups = self.setups(move_time).into_iter();
        let mut rows: Vec<Row> = setups.map(|setup| Row { setup, games: Vec::new() }).collect();
        for share in shares {
            rows.iter_mut().zip(share).for_each(|(row, games)| row.games.extend(games));
        }
        rows.iter_mut().for_each(|row| row.games.sort_unstable_by_key(|played| played.game));
        rows.chunks_mut(self.agents.len()).for_each(row::score_forfeits);
        Results { rows, agents: self.agents.len() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_shares_gives_the_same_games() {
        let plan = Plan { games: 7, ..Preset::Trap.plan().unwrap() };
        let limits = Limits::default();
        let games = |results: Results| -> Vec<_> {
            let games = results.rows.into_iter().flat_map(|row| row.games);
            games.map(|played| (played.game, played.score, played.moves)).collect()
        };
        let whole = games(plan.run(&limits, || {}).unwrap());
        assert_eq!(whole.len(), 14);
        for of in [2, 3, 16] {
            let play =
                |number| plan.play_share(Share { number, of }, None, &limits, || {}).unwrap();
            assert_eq!(games(plan.results(None, (0..of).map(play).collect())), whole);
        }
    }
}
