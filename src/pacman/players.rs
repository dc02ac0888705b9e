//! The agents of one game, and one round of their moves.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Agent, Setup, State, Turn, Verdict, agent_name};
use crate::grid::Direction;
use crate::search::{Game, Limits};
use crate::support::error::error;
use crate::{Result, seed};

/// One move by each agent, or fewer if the game ended.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Round {
    /// The moves in turn order.
    pub moves: Vec<Direction>,
    /// Pacman's reasons.
    pub verdict: Verdict,
}

/// The agents of one game.
pub struct Players {
    agents: Vec<Box<dyn Agent>>,
    seed: u64,
    game: u64,
    /// The time for a move of Pacman's, and for one of a ghost's.
    timeouts: [Option<Duration>; 2],
    /// How many threads one search may use.
    pub threads: usize,
    /// Whether Pacman gives his reasons.
    pub explain: bool,
    /// Where the people steering Pacman and the first ghost want to go.
    pub wishes: [Option<Direction>; 2],
}

impl Players {
    pub(super) fn new(setup: &Setup, pacman: Box<dyn Agent>, game: u64) -> Self {
        let ghosts = 0..setup.ghosts_in_play();
        Self {
            agents: [pacman]
                .into_iter()
                .chain(ghosts.map(|ghost| setup.ghosts.build(ghost)))
                .collect(),
            seed: setup.seed,
            game,
            timeouts: [&setup.pacman.program, &setup.ghosts.program]
                .map(|program| setup.move_time.filter(|_| program.is_none())),
            threads: 1,
            explain: false,
            wishes: [None; 2],
        }
    }

    pub(super) fn game(&self) -> u64 {
        self.game
    }

    /// Plays round `number` on `state`. On a failure, it is the failing agent's turn in `state`.
    pub fn round(&mut self, state: &mut State, number: u32, limits: &Limits) -> Result<Round> {
        let verdict = self.decide(state, number, limits)?;
        let mut moves = Vec::with_capacity(self.agents.len());
        let mut action = verdict.action;
        loop {
            state.play(action)?;
            moves.push(action);
            if state.turn() == 0 || state.outcome().is_some() {
                return Ok(Round { moves, verdict });
            }
            action = self.decide(state, number, limits)?.action;
        }
    }

    /// Lets Pacman's agent [recall](Agent::recall) the position at the start of round `number`.
    pub(crate) fn recall(&mut self, state: &mut State, number: u32, limits: &Limits) -> Result<()> {
        let mut turn = Turn { explain: false, ..self.turn(0, number, limits) };
        self.agents[0].recall(state, &mut turn)
    }

    /// Shows every agent how the game has ended.
    pub(crate) fn finish(&mut self, state: &State, limits: &Limits) -> Result<()> {
        self.agents.iter_mut().try_for_each(|agent| agent.finish(state, limits))
    }

    fn turn<'a>(&self, agent: usize, number: u32, limits: &'a Limits) -> Turn<'a> {
        Turn {
            // Each move has its own stream, so a game can be picked up from any position.
            rng: seed::rng(&[self.seed, self.game, number.into(), agent as u64]),
            limits,
            threads: self.threads,
            explain: self.explain && agent == 0,
            wish: self.wishes.get(agent).copied().flatten(),
        }
    }

    /// Asks the agent whose turn it is.
    #[inline]
    pub(crate) fn decide(
        &mut self,
        state: &mut State,
        number: u32,
        limits: &Limits,
    ) -> Result<Verdict> {
        let index = state.turn();
        let timeout = self.timeouts[index.min(1)];
        let timed = timeout.map(|time| limits.with_timeout(time));
        let mut turn = self.turn(index, number, timed.as_ref().unwrap_or(limits));
        let agent = &mut self.agents[index];
        let verdict = if index == 0 {
            agent.decide_timed(state, &mut turn)
        } else {
            agent.decide(state, &mut turn)
        };
        // A search that is interrupted may still have a move, but not the one that it was set to find.
        if let Some(time) = timeout.filter(|_| Verdict::was_hurried(&verdict, turn.limits)) {
            let (who, seconds) = (agent_name(index), time.as_secs_f64());
            return Err(error!("{who} did not move within {seconds} s (--timeout sets that)"));
        }
        verdict
    }
}
