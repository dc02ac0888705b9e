//! A seeded match: who plays, and whole games.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{
    Agent, AgentSpec, CutShort, Ending, GhostSpec, Layout, Level, Played, Players, Round, State,
};
use crate::search::{Game, Limits};
use crate::{Error, Result};

/// A game that cannot be won gets this many moves, so that there is something to see.
const MIN_MOVES: u32 = 100;
/// And at most this many for each cell in reach: twice what a walk over all of them takes.
const MOVES_PER_CELL: u32 = 4;

/// Everything that decides how a run of games goes.
#[derive(Clone, Debug, Serialize, Deserialize)]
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
    /// The time for one move, past which a built-in agent or ghost forfeits. A program has its own.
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

    /// How many ghosts play. The level may have fewer than were asked for.
    pub(crate) fn ghosts_in_play(&self) -> usize {
        self.ghost_count.min(self.level.layout.ghosts().len())
    }

    /// Whether a user's program plays Pacman or the ghosts.
    pub(crate) fn has_program(&self) -> bool {
        self.pacman.program.is_some() || self.ghosts.program.is_some()
    }

    /// Whether one agent plays all the games, which must then be played in order.
    pub(crate) fn has_learner(&self) -> bool {
        self.pacman.program.as_ref().is_some_and(|program| program.shared_process.is_some())
    }

    /// How many moves Pacman gets.
    pub fn move_limit(&self) -> u32 {
        self.max_moves.unwrap_or_else(|| default_move_limit(&self.level.layout))
    }

    /// Fresh players for game number `game`.
    pub fn players(&self, game: u64) -> Players {
        self.players_with(self.pacman.build(&self.ghosts), game)
    }

    /// The same, with an agent of your own as Pacman.
    pub fn players_with(&self, pacman: Box<dyn Agent>, game: u64) -> Players {
        Players::new(self, pacman, game)
    }

    /// Whether a game should end because it cannot be won, and Pacman has eaten every dot that he can
    /// reach, or has had the time to. A set number of moves is played out, and so is a planned path.
    pub(crate) fn is_hopeless(&self, state: &State, moves: u32) -> bool {
        let Some(board) = self.level.layout.unwinnable() else { return false };
        let is_done = state.food_left() == board.stranded_dots
            || moves >= MOVES_PER_CELL * board.cells_in_reach;
        is_done && moves >= MIN_MOVES && self.max_moves.is_none() && !self.pacman.kind.plans()
    }

    /// Plays a game to its end, and shows `watch` each round and the state after it. An agent that
    /// fails forfeits, and an interruption cuts the game short. It fails at one of the other
    /// `limits`, and if a Python class's engine has other rules than ours.
    pub fn play(
        &self,
        mut players: Players,
        limits: &Limits,
        mut watch: impl FnMut(&Round, &State),
    ) -> Result<Played> {
        let mut state = self.start();
        let mut played = Played { game: players.game(), ..Played::default() };
        let limit = self.move_limit();
        while state.outcome().is_none() && played.moves < limit {
            if self.is_hopeless(&state, played.moves) {
                played.cut_short = Some(CutShort::CannotBeWon);
                break;
            }
            let round = players.round(&mut state, played.moves, limits);
            // An interrupted search may give another move than the seed would, so that move is left
            // out.
            if limits.cancel.is_interrupted() {
                return Ok(Played { cut_short: Some(CutShort::Interrupted), ..played });
            }
            limits.check(0)?;
            played.score = state.score();
            let round = match round {
                Ok(round) => round,
                Err(failure) if state.turn() == 0 => return forfeit(played, Ending::Loss, failure),
                Err(failure) => return forfeit(played, Ending::Unfinished, failure),
            };
            played.moves += 1;
            played.seconds += round.verdict.seconds;
            played.nodes += round
                .verdict
                .search
                .as_ref()
                .map_or(round.verdict.expanded, |search| search.generated);
            limits.monitor.add_move();
            watch(&round, &state);
        }
        match players.finish(&state, limits) {
            Err(failure) if limits.check(0).is_ok() => forfeit(played, Ending::Unfinished, failure),
            _ => Ok(Played { ending: Ending::of(&state), ..played }),
        }
    }
}

fn forfeit(played: Played, ending: Ending, failure: Error) -> Result<Played> {
    if failure.is_fatal() {
        return Err(failure);
    }
    Ok(Played { ending, forfeit: Some(failure), ..played })
}

fn default_move_limit(layout: &Layout) -> u32 {
    let open = layout.grid().cells().filter(|&cell| layout.grid().is_open(cell)).count();
    (20 * open as u32).max(10_000)
}
