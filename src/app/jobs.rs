//! How systems start [jobs](crate::jobs) and collect their replies.

use std::collections::VecDeque;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bevy::prelude::*;

use super::Phase;
use super::messages::{CancelJobs, Notice, Tone};
use crate::jobs::{JobKind, Reply, Worker};
use crate::platform::jobs::{Outcome, Panic, Pool, Task};
use crate::platform::programs::Output;
use crate::platform::wake;
use crate::search::Stopped;
use crate::support::error::{error, excerpt};
use crate::{Error, Result};

/// A job that is shorter than this is not mentioned, and so Esc is not meant for it.
const NOTICEABLE: Duration = Duration::from_millis(250);
const PRINTED_LINES: usize = 200;

pub fn plugin(app: &mut App) {
    let printed = Printed::default();
    let pool = Pool::new(Worker::new(printed.output()));
    let jobs = Jobs { pool, now: Duration::ZERO, cancelling: false, panics: Vec::new() };
    app.insert_resource(jobs).insert_resource(printed).add_systems(
        Update,
        (begin_frame.before(Phase::Route), report_panics.after(Phase::Render)),
    );
}

#[derive(Resource)]
pub struct Jobs {
    pool: Pool<Worker>,
    now: Duration,
    /// In this frame, every job that is polled is cancelled.
    cancelling: bool,
    panics: Vec<Error>,
}

fn begin_frame(
    mut jobs: ResMut<Jobs>,
    time: Res<Time<Real>>,
    mut cancel: MessageReader<CancelJobs>,
) {
    jobs.now = time.elapsed();
    jobs.cancelling = cancel.read().count() > 0;
}

fn report_panics(mut jobs: ResMut<Jobs>, mut notices: MessageWriter<Notice>) {
    notices.write_batch(
        jobs.panics.drain(..).map(|error| Notice::Show(Tone::Error, error.to_string())),
    );
}

/// A request that is being served, whose reply is a `T`. Dropping it cancels the work.
pub struct Job<T> {
    task: Task<Reply>,
    output_of: fn(Reply) -> Option<T>,
    started: Duration,
    /// As of the last poll.
    age: Duration,
}

impl<T> Job<T> {
    pub fn steps_done(&self) -> u64 {
        self.task.steps_done()
    }

    /// For how long the user has been waiting, once that is long enough to mention.
    pub fn noticeable_wait(&self) -> Option<Duration> {
        Some(self.age).filter(|&age| age >= NOTICEABLE)
    }

    /// Blocks until it has ended.
    #[cfg(not(target_family = "wasm"))]
    pub fn wait(self) {
        self.task.wait();
    }
}

impl Jobs {
    pub fn start<W: JobKind>(&self, work: W) -> Job<W::Output> {
        Job {
            task: self.pool.start(work.into_request()),
            output_of: W::output_of,
            started: self.now,
            age: Duration::ZERO,
        }
    }

    /// The result of a job that has ended, which also clears the job away. A job that is polled is
    /// one that the user waits for, so Esc cancels it.
    pub fn poll<T>(&mut self, slot: &mut Option<Job<T>>) -> Option<Result<T>> {
        self.poll_to_end(slot).or_else(|| {
            slot.take_if(|job| self.cancels(job)).map(|_| Err(Stopped::Cancelled.into()))
        })
    }

    /// The same for a job that leaves something behind. Only its own result says whether Esc came in time.
    pub fn poll_to_end<T>(&mut self, slot: &mut Option<Job<T>>) -> Option<Result<T>> {
        if let Some(result) = self.poll_uncancellable(slot) {
            return Some(result);
        }
        let job = slot.as_mut()?;
        job.age = self.now - job.started;
        if self.cancels(job) {
            job.task.cancel();
        }
        wake::soon();
        None
    }

    fn cancels<T>(&self, job: &Job<T>) -> bool {
        self.cancelling && job.noticeable_wait().is_some()
    }

    /// The same for a job that the user knows nothing of, and cannot cancel.
    pub fn poll_uncancellable<T>(&mut self, slot: &mut Option<Job<T>>) -> Option<Result<T>> {
        let outcome = slot.as_mut()?.task.poll()?;
        let output_of = slot.take()?.output_of;
        let reply = self.reply_in(outcome);
        Some(
            reply.and_then(|reply| {
                output_of(reply).ok_or_else(|| error!("a job gave another's reply"))
            }),
        )
    }

    fn reply_in(&mut self, outcome: Outcome<Reply>) -> Result<Reply> {
        outcome.unwrap_or_else(|Panic(message)| {
            let error = error!("This work failed through a fault in Plyground itself.\n{message}");
            self.panics.push(error.clone());
            Err(error)
        })
    }

    /// How many jobs are at work, cancelled ones that have yet to stop included.
    pub fn running(&self) -> u64 {
        self.pool.running()
    }

    /// Whether a job has ended since this was last asked.
    pub fn any_ended(&self) -> bool {
        self.pool.any_ended()
    }
}

pub fn is_cancellation(error: &Error) -> bool {
    *error == Stopped::Cancelled.into()
}

/// A value that is worked out in the background, again whenever its key changes.
pub struct Derived<K, T> {
    key: Option<K>,
    job: Option<Job<T>>,
    result: Option<Result<T>>,
}

impl<K, T> Default for Derived<K, T> {
    fn default() -> Self {
        Self { key: None, job: None, result: None }
    }
}

impl<K: PartialEq, T> Derived<K, T> {
    /// Makes sure that the value for `key` is there or on its way. Returns whether its job just ended.
    pub fn want<W>(&mut self, jobs: &mut Jobs, key: K, request: impl FnOnce() -> W) -> bool
    where
        W: JobKind<Output = T>,
    {
        if self.key.as_ref() != Some(&key) {
            self.key = Some(key);
            self.job = Some(jobs.start(request()));
        }
        let Some(result) = jobs.poll(&mut self.job) else { return false };
        self.result = Some(result);
        true
    }

    /// The same for work that cannot be stopped: a job that is running ends before the next starts.
    pub fn want_in_turn<W>(&mut self, jobs: &mut Jobs, key: K, request: impl FnOnce() -> W)
    where
        W: JobKind<Output = T>,
    {
        if let Some(result) = jobs.poll_uncancellable(&mut self.job) {
            self.result = Some(result);
        }
        if !self.is_busy() && self.key.as_ref() != Some(&key) {
            self.key = Some(key);
            self.job = Some(jobs.start(request()));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Whether its job has run for long enough to mention.
    pub fn is_slow(&self) -> bool {
        self.job.as_ref().and_then(Job::noticeable_wait).is_some()
    }

    /// The value or the failure for `key`, if it has arrived.
    pub fn result(&self, key: &K) -> Option<&Result<T>> {
        self.latest_result().filter(|_| !self.is_busy() && self.key.as_ref() == Some(key))
    }

    pub fn get(&self, key: &K) -> Option<&T> {
        self.result(key)?.as_ref().ok()
    }

    /// The last value to arrive, to show while the next is on its way, or the failure that stands.
    pub fn latest_result(&self) -> Option<&Result<T>> {
        self.result.as_ref().filter(|result| result.is_ok() || !self.is_busy())
    }

    pub fn latest(&self) -> Option<&T> {
        self.latest_result()?.as_ref().ok()
    }

    pub fn error(&self) -> Option<&Error> {
        self.latest_result()?.as_ref().err()
    }

    /// Stops the work, or forgets that it failed. It starts again when it is next wanted.
    pub fn suspend(&mut self) {
        if self.is_busy() || self.error().is_some() {
            *self = Self::default();
        }
    }
}

/// The last lines that the program playing Pacman or a ghost has printed.
#[derive(Resource, Clone, Default)]
pub struct Printed(Arc<Mutex<VecDeque<String>>>);

impl Printed {
    pub fn lines(&self) -> MutexGuard<'_, VecDeque<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn output(&self) -> Output {
        let printed = self.clone();
        let terminal = Output::default();
        Output(Arc::new(move |line| {
            terminal.0(line);
            let mut lines = printed.lines();
            lines.push_back(excerpt(line));
            if lines.len() > PRINTED_LINES {
                lines.pop_front();
            }
        }))
    }
}

/// A number that was never given out before, to tell one version of something from all others.
pub fn fresh_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Relaxed)
}
