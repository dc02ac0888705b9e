//! A run of games without a window: played on all threads, and printed in order as they end.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use crate::Result;
use crate::cli::common::{self, Failure, Outcome, say_meanwhile, warn};
use crate::cli::{interrupt, status};
use crate::output::Outputs;
use crate::pacman::{CutShort, Played, Replay, Setup};
use crate::search::{Limits, Monitor};
use crate::support::text::{count, plural};

/// Games that are quicker than this are submitted together, since printing one costs more than
/// playing it.
const BATCH_TIME: Duration = Duration::from_micros(500);
/// How often a pause between two boards checks for Ctrl-C.
const PAUSE_STEP: Duration = Duration::from_millis(50);

pub struct Games<'a> {
    pub setup: &'a Setup,
    pub numbers: Range<u64>,
    pub outputs: &'a Outputs,
    /// Whether each game's result is printed.
    pub announces: bool,
    /// The pause after each round, if the board is printed.
    pub frame_time: Option<Duration>,
}

struct Finished {
    played: Played,
    /// What its agent announced.
    lines: Vec<String>,
    /// Kept only for a series of recordings.
    replay: Option<Replay>,
}

/// The games that one thread has ended and not yet submitted.
struct Batch {
    games: Vec<Finished>,
    outcome: Outcome,
    started: Instant,
}

/// The games that have been submitted.
struct Log {
    /// Those that wait for an earlier one.
    waiting: BTreeMap<u64, Finished>,
    next: u64,
    reported: Vec<Played>,
    /// The first failure to save or to print. It stops the run.
    outcome: Outcome,
}

impl Games<'_> {
    /// Plays on the current thread pool. The games that ended are returned even after a failure.
    pub fn play(&self) -> (Vec<Played>, Outcome) {
        let limits = interrupt::limits();
        self.show_progress();
        let log = Mutex::new(Log {
            waiting: BTreeMap::new(),
            next: self.numbers.start,
            reported: Vec::new(),
            outcome: Ok(()),
        });
        let submit = |batch: Batch| {
            let mut log = log.lock().unwrap_or_else(PoisonError::into_inner);
            log.note(batch.outcome);
            log.waiting
                .extend(batch.games.into_iter().map(|finished| (finished.played.game, finished)));
            let in_order: Vec<Finished> = std::iter::from_fn(|| log.take_next()).collect();
            self.report(in_order, &mut log);
            if log.outcome.is_err() {
                limits.cancel.cancel();
            }
        };
        let play = |mut batch: Batch, game: u64| {
            let (finished, outcome) = self.play_one(game, &limits);
            batch.games.extend(finished);
            batch.outcome = outcome;
            if batch.outcome.is_ok()
                && self.frame_time.is_none()
                && batch.started.elapsed() < BATCH_TIME
            {
                return batch;
            }
            submit(batch);
            Batch::new()
        };
        let games = self.numbers.clone().take_while(|_| limits.check(0).is_ok());
        if self.frame_time.is_some() || self.total() == 1 || self.setup.has_learner() {
            submit(games.fold(Batch::new(), play));
        } else {
            games.par_bridge().fold(Batch::new, play).for_each(submit);
        }

        let mut log = log.into_inner().unwrap_or_else(PoisonError::into_inner);
        let after_a_gap = std::mem::take(&mut log.waiting).into_values().collect();
        self.report(after_a_gap, &mut log);
        if self.total() > 1 || log.reported.is_empty() {
            common::warn_if_interrupted(log.reported.len(), self.total(), "games");
        }
        (log.reported, log.outcome)
    }

    fn total(&self) -> u64 {
        self.numbers.end - self.numbers.start
    }

    /// A closed pipe, as after `head`, ends the run unless there are files to write.
    fn print(&self, text: String) -> Outcome {
        match say_meanwhile(text) {
            Err(Failure::ClosedPipe) if !self.outputs.is_empty() => Ok(()),
            outcome => outcome,
        }
    }

    fn show_progress(&self) {
        if self.total() > 1 {
            return status::show_steps(self.total(), "games");
        }
        status::show(|monitor| match monitor.nodes() {
            0 => format!("Playing move {}", count(monitor.moves() + 1)),
            nodes => format!(
                "Playing move {}, {} nodes so far",
                count(monitor.moves() + 1),
                count(nodes)
            ),
        });
    }

    /// Plays a game and saves its named files.
    fn play_one(&self, game: u64, limits: &Limits) -> (Option<Finished>, Outcome) {
        let mut players = self.setup.players(game);
        players.threads = if self.total() == 1 { rayon::current_num_threads() } else { 1 };
        let mut moves = Vec::new();
        let mut lines = Vec::new();
        let mut drawn = Ok(());
        let played = self.setup.play(players, limits, |round, state| {
            lines.extend(round.verdict.announcement.clone());
            if !self.outputs.is_empty() {
                moves.extend(&round.moves);
            }
            if let Some(time) = self.frame_time {
                drawn = self.print(state.to_text()).inspect_err(|_| limits.cancel.cancel());
                pause(time, limits);
            }
        });
        if let Some(failure) = played.as_ref().err().filter(|failure| failure.is_fatal()) {
            return (None, Err(failure.clone().into()));
        }
        // Half a game would skew a run's averages. A run's only game is kept as far as it got.
        let is_kept = |played: &Played| {
            played.cut_short != Some(CutShort::Interrupted)
                || (self.total() == 1 && played.moves > 0)
        };
        let Some(played) = played.ok().filter(is_kept) else { return (None, drawn) };
        let replay =
            (!self.outputs.is_empty()).then(|| Replay { setup: self.setup.clone(), game, moves });
        let saved = replay.as_ref().map_or(Ok(()), |replay| self.save_named(replay));
        status::step();
        let replay = replay.filter(|_| self.outputs.series.is_some());
        (Some(Finished { played, lines, replay }), saved.and(drawn))
    }

    /// A first Ctrl-C lets this finish, since the game is there to be kept.
    fn save_named(&self, replay: &Replay) -> Outcome {
        let mut limits = Limits::default();
        if self.total() == 1 {
            limits.monitor = Monitor::counting();
            let monitor = limits.monitor.clone();
            status::show(move |_| describe_saving(&monitor));
        }
        report_saved(self.outputs.save_named(replay, &limits))
    }

    fn report(&self, games: Vec<Finished>, log: &mut Log) {
        let mut text = Vec::new();
        for Finished { played, lines, replay } in games {
            log.note(report_saved(replay.and_then(|replay| self.outputs.save_in_series(&replay))));
            if let Some(failure) = &played.forfeit {
                warn(format!("Game {} is forfeit: {failure}", played.game + 1));
            }
            if self.announces {
                text.extend(lines.into_iter().chain([played.announcement()]));
            }
            log.reported.push(played);
        }
        if !text.is_empty() {
            log.note(self.print(text.join("\n")));
        }
    }
}

impl Batch {
    fn new() -> Self {
        Self { games: Vec::new(), outcome: Ok(()), started: Instant::now() }
    }
}

impl Log {
    fn take_next(&mut self) -> Option<Finished> {
        self.waiting.remove(&self.next).inspect(|_| self.next += 1)
    }

    fn note(&mut self, outcome: Outcome) {
        if self.outcome.is_ok() {
            self.outcome = outcome;
        }
    }
}

fn pause(time: Duration, limits: &Limits) {
    let started = Instant::now();
    while started.elapsed() < time && limits.check(0).is_ok() {
        std::thread::sleep(time.saturating_sub(started.elapsed()).min(PAUSE_STEP));
    }
}

pub fn describe_saving(monitor: &Monitor) -> String {
    match monitor.moves() {
        0 => "Saving".to_owned(),
        moves => format!("Saving: {} drawn", plural(moves as usize, "move")),
    }
}

/// Names each file that was saved, and returns the first failure.
pub fn report_saved(results: impl IntoIterator<Item = Result<PathBuf>>) -> Outcome {
    let mut outcome = Ok(());
    for saved in results {
        match saved {
            Ok(path) => warn(format!("Saved {}", path.display())),
            Err(error) => outcome = outcome.and(Err(Failure::Input(error))),
        }
    }
    outcome
}
