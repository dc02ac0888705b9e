//! Judging the moves of a game, and giving hints.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Work, Worker};
use crate::Result;
use crate::pacman::{GhostSpec, Hint, Judge, Replay, State};
use crate::platform::jobs::{Context, Data};
use crate::review::{Review, Reviewable};
use crate::tictactoe::Record;

#[derive(Serialize, Deserialize)]
pub struct ReviewPart<G> {
    pub game: Arc<G>,
    pub part: usize,
}

pub type ReviewReplay = ReviewPart<Replay>;
pub type ReviewRecord = ReviewPart<Record>;

impl<G: Reviewable<Action: Data + Sync> + Data> Work for ReviewPart<G> {
    type Output = Review<G::Action>;

    fn run(self, _: &Worker, context: &Context) -> Result<Self::Output> {
        self.game.review_part(self.part, &context.limits)
    }
}

#[derive(Serialize, Deserialize)]
pub struct AskHint {
    /// Tells this game from all others.
    pub game: u64,
    pub ghosts: GhostSpec,
    pub number: usize,
    pub state: State,
}

/// It keeps its route, so that one hint does not turn Pacman back from the last.
pub(super) struct Adviser {
    judge: Judge,
    last: AskHint,
}

impl Adviser {
    /// A route does not take back a dot that it has dropped.
    fn can_serve(&self, request: &AskHint) -> bool {
        (self.last.game, &self.last.ghosts) == (request.game, &request.ghosts)
            && request.state.edible().is_subset(self.last.state.edible())
    }
}

impl Work for AskHint {
    type Output = Hint;
    const CACHE: Option<&str> = Some("hint");

    fn run(mut self, worker: &Worker, context: &Context) -> Result<Hint> {
        let mut cache = worker.adviser.lock();
        // It may have been dropped while it waited for an earlier job.
        context.limits.check(0)?;
        let mut judge = match cache.take().filter(|adviser| adviser.can_serve(&self)) {
            Some(adviser) => adviser.judge,
            None => Judge::new(&self.state, &self.ghosts),
        };
        let hint = judge.hint(self.number, &mut self.state, &context.limits);
        *cache = Some(Adviser { judge, last: self });
        hint
    }
}
