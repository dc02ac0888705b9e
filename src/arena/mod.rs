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

impl Plan {
    /// One setup per row, with the agents of a level and ghost side by side.
    fn setups(&self) -> Vec<Setup> {
        let mut setups = Vec::new();
        for level in &self.levels {
            for ghosts in &self.ghosts {
                setups.extend(self.agents.iter().map(|agent| Setup {
                    ghosts: ghosts.clone(),
                    ghost_count: self.ghost_count,
                    seed: self.seed,
                    max_moves: self.max_moves,
                    ..Setup::new(level.clone(), agent.clone())
                }));
            }
        }
        setups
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
        if !(1..=MAX_GAMES).contains(&self.total_games()) {
            return Err(error!(
                "an arena plays from 1 to {MAX_GAMES} games in all, not {}",
                self.total_games()
            ));
        }
        let setups: Vec<Setup> =
            self.setups().into_iter().map(|setup| Setup { move_time, ..setup }).collect();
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
            .take_while(|_| !limits.cancel.is_interrupted())
            .par_bridge()
            .try_for_each(play)?;
        let row = |(setup, games): (Setup, Mutex<Vec<Played>>)| {
            let mut games = games.into_inner().unwrap_or_else(PoisonError::into_inner);
            games.sort_unstable_by_key(|played| played.game);
            Row { setup, games }
        };
        let mut rows: Vec<Row> = setups.into_iter().zip(games).map(row).collect();
        rows.chunks_mut(self.agents.len()).for_each(row::score_forfeits);
        Ok(Results { rows, agents: self.agents.len() })
    }
}
