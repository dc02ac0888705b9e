//! Agents against ghosts on levels, many games each, with the statistics to compare them.

mod presets;
mod statistics;
mod table;

pub use presets::Preset;
use rayon::prelude::*;
pub use statistics::Estimate;
pub use table::Results;

use crate::Result;
use crate::error::error;
use crate::pacman::{AgentSpec, Ending, GhostSpec, Level, Played, Setup};
use crate::search::Limits;

/// The most games in one run.
pub const MAX_GAMES: u64 = 10_000_000;

/// What to play. Every agent meets the same seeds.
#[derive(Clone, Debug)]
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

/// One agent's games against one kind of ghost on one level.
#[derive(Clone, Debug)]
pub struct Row {
    /// Plays any of the games again.
    pub setup: Setup,
    /// The results, by game number.
    pub games: Vec<Played>,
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

    /// Plays every game on the current thread pool. `done` hears of each.
    pub fn run(&self, limits: &Limits, done: impl Fn() + Sync) -> Result<Results> {
        if !(1..=MAX_GAMES).contains(&self.total_games()) {
            return Err(error!(
                "an arena plays from 1 to {MAX_GAMES} games in all, not {}",
                self.total_games()
            ));
        }
        let row = |setup: Setup| {
            let play = |game: u32| {
                setup.play(setup.players(game.into()), limits, |_, _| {}).inspect(|_| done())
            };
            let games = (0..self.games as u32)
                .into_par_iter()
                .with_max_len(1)
                .map(play)
                .collect::<Result<_>>()?;
            Ok(Row { setup, games })
        };
        Ok(Results {
            rows: self.setups().into_par_iter().map(row).collect::<Result<_>>()?,
            agents: self.agents.len(),
        })
    }
}

impl Row {
    /// How many games ended this way.
    pub fn count(&self, ending: Ending) -> usize {
        self.games.iter().filter(|game| game.ending == ending).count()
    }

    /// The share of games won.
    pub fn win_rate(&self) -> Estimate {
        Estimate::proportion(self.count(Ending::Win), self.games.len())
    }

    /// The mean score.
    pub fn score(&self) -> Estimate {
        Estimate::mean(self.games.iter().map(|game| game.score.into()))
    }
}
