//! A seeded match: who plays, one round at a time, and whole games.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Agent, AgentSpec, GhostSpec, Layout, Level, State, Turn, Verdict};
use crate::grid::Direction;
use crate::search::{Game, Limits, Outcome};
use crate::{Error, Result, seed};

/// Everything that decides how a run of games goes.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The board.
    pub level: Level,
    /// Who plays Pacman.
    pub pacman: AgentSpec,
    /// Who plays the ghosts.
    pub ghosts: GhostSpec,
    /// How many of the layout's ghosts play.
    pub ghost_count: usize,
    /// Game `i` depends on nothing but this and `i`.
    pub seed: u64,
    /// Pacman's moves before a game is called unfinished. The default follows the board's size.
    pub max_moves: Option<u32>,
    /// The time for one move, past which the agent forfeits.
    pub move_time: Option<Duration>,
}

impl Setup {
    /// The course's defaults: up to four random ghosts.
    pub fn new(level: Level, pacman: AgentSpec) -> Self {
        let ghosts = GhostSpec::new(super::GhostKind::Random);
        Self { level, pacman, ghosts, ghost_count: 4, seed: 0, max_moves: None, move_time: None }
    }

    /// The first position.
    pub fn start(&self) -> State {
        State::new(Arc::clone(&self.level.layout), self.ghost_count)
    }

    /// How many moves Pacman gets.
    pub fn move_limit(&self) -> u32 {
        self.max_moves.unwrap_or_else(|| usual_move_limit(&self.level.layout))
    }

    /// Fresh players for game number `game`.
    pub fn players(&self, game: u64) -> Players {
        self.players_with(self.pacman.build(&self.ghosts), game)
    }

    /// The same, with an agent of your own as Pacman.
    pub fn players_with(&self, pacman: Box<dyn Agent>, game: u64) -> Players {
        let ghosts = (0..self.ghost_count.min(self.level.layout.ghosts().len()))
            .map(|ghost| self.ghosts.build(ghost));
        Players {
            agents: [pacman].into_iter().chain(ghosts).collect(),
            seed: [self.seed, game],
            move_time: self.move_time,
            threads: 1,
            explain: false,
            wishes: [None; 2],
        }
    }

    /// Plays a game to its end, and shows `watch` each round and the state after it.
    /// It fails only when cancelled: an agent that fails forfeits.
    pub fn play(
        &self,
        mut players: Players,
        limits: &Limits,
        mut watch: impl FnMut(&Round, &State),
    ) -> Result<Played> {
        let mut state = self.start();
        let mut played = Played::default();
        let limit = self.move_limit();
        while state.outcome().is_none() && played.moves < limit {
            limits.check(0)?;
            match players.round(&mut state, played.moves, limits) {
                Ok(round) => {
                    played.moves += 1;
                    played.seconds += round.verdict.seconds;
                    played.nodes +=
                        round.verdict.search.as_ref().map_or(0, |search| search.generated);
                    watch(&round, &state);
                }
                Err(failure) => {
                    limits.check(0)?;
                    played.ending =
                        if state.turn() == 0 { Ending::Loss } else { Ending::Unfinished };
                    played.forfeit = Some(failure);
                    break;
                }
            }
        }
        played.score = state.score();
        if played.forfeit.is_none() {
            played.ending = Ending::of(&state);
        }
        Ok(played)
    }
}

fn usual_move_limit(layout: &Layout) -> u32 {
    let open = layout.grid().cells().filter(|&cell| layout.grid().is_open(cell)).count();
    (20 * open as u32).max(10_000)
}

/// One move by each agent, or fewer if the game ended.
#[derive(Clone, Debug)]
pub struct Round {
    /// The moves in turn order.
    pub moves: Vec<Direction>,
    /// Pacman's reasons.
    pub verdict: Verdict,
}

/// The agents of one game.
pub struct Players {
    agents: Vec<Box<dyn Agent>>,
    seed: [u64; 2],
    move_time: Option<Duration>,
    /// How many threads one search may use.
    pub threads: usize,
    /// Whether Pacman gives his reasons.
    pub explain: bool,
    /// Where the people steering Pacman and the first ghost want to go.
    pub wishes: [Option<Direction>; 2],
}

impl Players {
    /// Plays round `number` on `state`. On a failure, it is the failing agent's turn in `state`.
    pub fn round(&mut self, state: &mut State, number: u32, limits: &Limits) -> Result<Round> {
        let mut round =
            Round { moves: Vec::with_capacity(self.agents.len()), verdict: Verdict::default() };
        for (index, agent) in self.agents.iter_mut().enumerate() {
            let timed = self.move_time.map(|time| limits.with_time(time));
            let mut turn = Turn {
                // Each move has its own stream, so a game can be picked up from any position.
                rng: seed::rng(&[self.seed[0], self.seed[1], number.into(), index as u64]),
                limits: timed.as_ref().unwrap_or(limits),
                threads: self.threads,
                explain: self.explain && index == 0,
                wish: self.wishes.get(index).copied().flatten(),
            };
            let verdict = if index == 0 {
                agent.decide_timed(state, &mut turn)
            } else {
                agent.decide(state, &mut turn)
            }?;
            state.play(verdict.action)?;
            round.moves.push(verdict.action);
            if index == 0 {
                round.verdict = verdict;
            }
            if state.outcome().is_some() {
                break;
            }
        }
        Ok(round)
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Ending {
    Win,
    Loss,
    #[default]
    Unfinished,
}

impl Ending {
    /// How a game stands.
    pub fn of(state: &State) -> Self {
        match state.outcome() {
            Some(Outcome::Win) => Self::Win,
            Some(_) => Self::Loss,
            None => Self::Unfinished,
        }
    }
}

/// The result of one game.
#[derive(Clone, Debug, Default)]
pub struct Played {
    /// How it ended.
    pub ending: Ending,
    /// The final score.
    pub score: i32,
    /// How many moves Pacman made.
    pub moves: u32,
    /// How long he thought in all.
    pub seconds: f64,
    /// How many states he generated in all.
    pub nodes: u64,
    /// Why an agent could not go on, if one could not.
    pub forfeit: Option<Error>,
}

impl Played {
    /// The game's entry in JSON output.
    pub fn to_json(&self) -> serde_json::Value {
        let mut game =
            serde_json::json!({"score": self.score, "outcome": self.ending, "moves": self.moves});
        if let Some(failure) = &self.forfeit {
            game["forfeit"] = failure.to_string().into();
        }
        game
    }
}
