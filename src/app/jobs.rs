//! Background work that can be cancelled, and whose stale results are never seen.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use bevy::tasks::{AsyncComputeTaskPool, TaskPoolBuilder};
use bevy::winit::{EventLoopProxy, WinitUserEvent};

use crate::Result;
use crate::search::{Cancel, Limits, STACK_BYTES};

/// More than there are kinds of job, so that a long one never keeps a move waiting.
const THREADS: usize = 16;

/// Wakes a sleeping window when a job ends.
pub static ALARM: OnceLock<EventLoopProxy<WinitUserEvent>> = OnceLock::new();

static ENDED: AtomicBool = AtomicBool::new(false);
static RUNNING: AtomicU64 = AtomicU64::new(0);

fn wake() {
    ALARM.get().map(|alarm| alarm.send_event(WinitUserEvent::WakeUp));
}

/// Asks for a frame in a quarter of a second. egui's own way asks for one at once, and the frames
/// would take the cores from the search that is being waited for.
pub fn wake_soon() {
    static ASKED: AtomicBool = AtomicBool::new(false);
    if !ASKED.swap(true, Relaxed) {
        let nap = async {
            std::thread::sleep(Duration::from_millis(250));
            ASKED.store(false, Relaxed);
            wake();
        };
        AsyncComputeTaskPool::get().spawn(nap).detach();
    }
}

/// How many jobs are at work, cancelled ones that have yet to stop included.
pub fn running() -> u64 {
    RUNNING.load(Relaxed)
}

/// Whether a job has ended since this was last asked.
pub fn any_ended() -> bool {
    ENDED.swap(false, Relaxed)
}

pub fn start_pool() {
    AsyncComputeTaskPool::get_or_init(|| {
        TaskPoolBuilder::new()
            .num_threads(THREADS)
            .stack_size(STACK_BYTES)
            .thread_name("job".to_owned())
            .build()
    });
}

/// Work on another thread. Dropping it cancels the work.
pub struct Job<T> {
    result: Arc<Mutex<Option<Result<T>>>>,
    cancel: Cancel,
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(work: impl FnOnce(&Limits) -> Result<T> + Send + 'static) -> Self {
        let (limits, result) = (Limits::default(), Arc::new(Mutex::new(None)));
        let job = Self { result: result.clone(), cancel: limits.cancel.clone() };
        // The result is stored before the alarm rings, which a task's own handle could not promise.
        let task = async move {
            if limits.cancel.is_cancelled() {
                return;
            }
            RUNNING.fetch_add(1, Relaxed);
            let outcome = work(&limits);
            RUNNING.fetch_sub(1, Relaxed);
            if let Ok(mut result) = result.lock() {
                *result = Some(outcome);
            }
            ENDED.store(true, Relaxed);
            wake();
        };
        AsyncComputeTaskPool::get().spawn(task).detach();
        job
    }

    /// The result, once.
    pub fn poll(&self) -> Option<Result<T>> {
        self.result.lock().ok()?.take()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

/// The result of a job that has ended, which also clears the job away.
pub fn finished<T: Send + 'static>(job: &mut Option<Job<T>>) -> Option<Result<T>> {
    job.as_ref()?.poll().inspect(|_| *job = None)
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

impl<K: PartialEq, T: Send + 'static> Derived<K, T> {
    /// Makes sure that the value for `key` is there or on its way. Returns whether it just arrived.
    pub fn want<W>(&mut self, key: K, prepare: impl FnOnce() -> W) -> bool
    where
        W: FnOnce(&Limits) -> Result<T> + Send + 'static,
    {
        if self.key.as_ref() != Some(&key) {
            (self.key, self.job) = (Some(key), Some(Job::spawn(prepare())));
        }
        finished(&mut self.job).map(|result| self.result = Some(result)).is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// The value for `key`, if it has arrived.
    pub fn get(&self, key: &K) -> Option<&T> {
        self.latest().filter(|_| self.key.as_ref() == Some(key) && !self.is_busy())
    }

    /// The last value to arrive, to show while the next is on its way.
    pub fn latest(&self) -> Option<&T> {
        self.result.as_ref()?.as_ref().ok()
    }

    pub fn error(&self) -> Option<&crate::Error> {
        self.result.as_ref().filter(|_| !self.is_busy())?.as_ref().err()
    }

    /// Stops the work, and does not start it again until the key changes.
    pub fn cancel(&mut self) {
        if self.job.take().is_some() {
            self.result = Some(Err(crate::search::Stopped::Cancelled.into()));
        }
    }

    /// Stops the work, and starts it again when it is next wanted.
    pub fn suspend(&mut self) {
        if self.job.take().is_some() {
            (self.key, self.result) = (None, None);
        }
    }
}

/// A number that was never given out before, to tell one version of something from all others.
pub fn fresh_version() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Relaxed)
}

/// How far a job has come.
#[derive(Clone, Default)]
pub struct Counter(Arc<AtomicU64>);

impl Counter {
    pub fn tick(&self) {
        self.0.fetch_add(1, Relaxed);
    }

    pub fn share_of(&self, total: u64) -> f32 {
        self.0.load(Relaxed) as f32 / total.max(1) as f32
    }
}
