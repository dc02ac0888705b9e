//! The review of the game on the board: its jobs, and moving between its marks. Both games use it.

use std::sync::Arc;

use bevy::prelude::*;

use super::history::{History, Playable};
use super::jobs::{Job, Jobs};
use super::messages::{CancelJobs, Notify};
use super::playback::GameControl;
use crate::platform::jobs::parallel_jobs;
use crate::review::{Review, Reviewable};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Toggle,
    NextMistake,
    FatalMove,
    GoTo(usize),
    /// Forget the later moves for now, and let a person play on from here.
    TryAgain,
    /// Bring the reviewed game back.
    Return,
}

#[derive(Resource)]
pub struct Reviewer<G: Playable> {
    session: Option<Session<G>>,
    mode: Mode,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Closed,
    Open,
    /// The game has gone another way from this position, and the reviewed one is kept to return to.
    Retrying {
        from: usize,
    },
}

/// One game, and what is known of it so far.
pub struct Session<G: Playable> {
    pub game: Arc<G::Record>,
    pub review: Review<G::Action>,
    /// A copy, with what the agents said, to return to after a try.
    history: History<G>,
    /// Where the cursor was in the last frame in which the board held this game.
    cursor: usize,
    jobs: Vec<Option<Job<Review<G::Action>>>>,
    parts_started: usize,
    parts_done: usize,
}

impl<G: Playable> Default for Reviewer<G> {
    fn default() -> Self {
        Self { session: None, mode: Mode::Closed }
    }
}

impl<G: Playable> Reviewer<G> {
    pub fn open(&self) -> Option<&Session<G>> {
        self.session.as_ref().filter(|_| self.mode == Mode::Open)
    }

    pub fn is_retrying(&self) -> bool {
        matches!(self.mode, Mode::Retrying { .. })
    }
}

impl<G: Playable> Session<G> {
    fn new(history: &History<G>, game: G::Record) -> Self {
        let at_once = parallel_jobs().max(crate::cores());
        Self {
            game: game.into(),
            review: Review::default(),
            history: history.clone(),
            cursor: history.cursor(),
            jobs: (0..at_once).map(|_| None).collect(),
            parts_started: 0,
            parts_done: 0,
        }
    }

    fn is_of(&self, history: &History<G>) -> bool {
        (self.history.revision(), self.game.length()) == (history.revision(), history.length())
    }

    pub fn is_finished(&self) -> bool {
        self.parts_done == self.game.parts()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.parts_done as f32 / self.game.parts() as f32
    }

    /// After the last comes the first.
    fn next_mistake(&self, after: usize) -> Option<usize> {
        let numbers = || self.review.mistakes().map(|judged| judged.number);
        numbers().find(|&number| number > after).or_else(|| numbers().next())
    }

    /// Takes in the parts that have ended, and starts more.
    fn work(&mut self, jobs: &mut Jobs) -> crate::Result<()> {
        for job in &mut self.jobs {
            if let Some(part) = jobs.poll_uncancellable(job) {
                self.review.add(part?);
                self.parts_done += 1;
            }
            if job.is_none() && self.parts_started < self.game.parts() {
                *job = Some(G::review_part(jobs, self.game.clone(), self.parts_started));
                self.parts_started += 1;
            }
        }
        Ok(())
    }
}

impl<G: Playable> GameControl<'_, G> {
    /// Does what is the same in both games. `record` gives the game on the board.
    pub fn review(&mut self, command: Command, record: impl FnOnce(&History<G>) -> G::Record) {
        let cursor = self.history.cursor();
        let open = self.reviewer.open();
        let fatal = open.and_then(|session| Some(session.review.fatal_move.as_ref()?.number));
        let target = match command {
            Command::Toggle => return self.toggle_review(record),
            Command::Return => return self.return_to_review(),
            Command::NextMistake => open.and_then(|session| session.next_mistake(cursor)),
            Command::FatalMove => fatal,
            Command::GoTo(number) => Some(number),
            // There is nothing to try after the last move of a finished game.
            Command::TryAgain if self.history.position().outcome().is_some() => {
                fatal.or(cursor.checked_sub(1))
            }
            Command::TryAgain => Some(cursor),
        };
        if let Some(number) = target {
            self.seek(number);
        }
        if let (Command::TryAgain, Some(session)) = (command, &mut self.reviewer.session) {
            session.cursor = self.history.cursor();
        }
    }

    fn toggle_review(&mut self, record: impl FnOnce(&History<G>) -> G::Record) {
        let reviewer = &mut *self.reviewer;
        if reviewer.mode == Mode::Open {
            reviewer.mode = Mode::Closed;
        } else if self.history.length() > 0 {
            reviewer.session.take_if(|session| !session.is_of(&self.history));
            reviewer
                .session
                .get_or_insert_with(|| Session::new(&self.history, record(&self.history)));
            reviewer.mode = Mode::Open;
            self.playback.set_playing(false);
        }
    }

    fn return_to_review(&mut self) {
        let Mode::Retrying { from } = self.reviewer.mode else { return };
        let Some(session) = self.reviewer.session.take() else { return };
        self.start(session.history.clone());
        self.seek(from);
        *self.reviewer = Reviewer { session: Some(session), mode: Mode::Open };
    }
}

pub fn advance<G: Playable>(
    mut commands: Commands,
    mut reviewer: ResMut<Reviewer<G>>,
    mut jobs: ResMut<Jobs>,
    mut cancel: MessageReader<CancelJobs>,
    history: Res<History<G>>,
) {
    let is_cancelled = cancel.read().count() > 0;
    let Reviewer { session: Some(session), mode: mode @ Mode::Open } = &mut *reviewer else {
        return;
    };
    if session.history.revision() != history.revision() && session.cursor < session.game.length() {
        *mode = Mode::Retrying { from: session.cursor };
    } else if !session.is_of(&history) || (is_cancelled && !session.is_finished()) {
        *mode = Mode::Closed;
    } else {
        session.cursor = history.cursor();
        if commands.report(session.work(&mut jobs)).is_none() {
            *reviewer = default();
        }
    }
}
