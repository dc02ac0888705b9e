//! Playing an arena's games.

use serde::{Deserialize, Serialize};

use super::{Work, Worker};
use crate::Result;
use crate::arena::{GamesByRow, Plan, Share};
use crate::grid::Direction;
use crate::pacman::{Played, Setup};
use crate::platform::jobs::Context;

/// Plays a share of an arena's games. Each game is one step of progress.
#[derive(Serialize, Deserialize)]
pub struct RunArena {
    pub plan: Plan,
    pub share: Share,
    pub move_time: Option<std::time::Duration>,
}

impl Work for RunArena {
    type Output = GamesByRow;

    fn run(self, _: &Worker, context: &Context) -> Result<GamesByRow> {
        let Self { plan, share, move_time } = self;
        let play = || plan.play_share(share, move_time, &context.limits, || context.step_done());
        // A pool of its own keeps a long run from holding up other scenes' work.
        crate::on_threads(None, play)?
    }
}

/// Plays one game to its end, with Pacman's reasons.
#[derive(Serialize, Deserialize)]
pub struct PlayGame {
    pub setup: Setup,
    pub game: u64,
}

#[derive(Serialize, Deserialize)]
pub struct ExplainedGame {
    /// Every agent's, in turn order.
    pub moves: Vec<Direction>,
    /// One for each move of Pacman's.
    pub reasons: Vec<String>,
    pub played: Played,
}

impl Work for PlayGame {
    type Output = ExplainedGame;

    fn run(self, _: &Worker, context: &Context) -> Result<ExplainedGame> {
        let mut players = self.setup.players(self.game);
        players.explain = true;
        let (mut moves, mut reasons) = (Vec::new(), Vec::new());
        let played = self.setup.play(players, &context.limits, |round, _| {
            moves.extend(&round.moves);
            reasons.push(round.verdict.reason.clone());
        })?;
        Ok(ExplainedGame { moves, reasons, played })
    }
}
