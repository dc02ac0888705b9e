//! Serving requests in the background. On the desktop each is a Bevy task, and nothing is serialised.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};

use bevy::tasks::{AsyncComputeTaskPool, TaskPoolBuilder};

use crate::platform::jobs::{Context, Data, Outcome, Panic, Service};
use crate::platform::wake;
use crate::search::{Cancel, STACK_BYTES};

/// More than there are kinds of job, so that a long one never keeps a move waiting.
const THREADS: usize = 16;

/// Into how many jobs to split work that should use every core. Here one job has threads of its own.
pub fn parallel_jobs() -> usize {
    1
}

/// A request that is being served. Dropping it cancels the work.
pub struct Task<Reply> {
    outcome: Mutex<Receiver<Outcome<Reply>>>,
    cancel: Cancel,
    steps_done: Arc<AtomicU64>,
}

impl<Reply> Task<Reply> {
    /// The outcome, once.
    pub fn poll(&mut self) -> Option<Outcome<Reply>> {
        self.outcome.get_mut().ok()?.try_recv().ok()
    }

    /// Blocks until the job has ended.
    pub fn wait(mut self) -> Option<Outcome<Reply>> {
        self.outcome.get_mut().ok()?.recv().ok()
    }

    /// Asks the job to stop. It still has an outcome, and may even have finished its work.
    pub fn cancel(&self) {
        self.cancel.cancel();
    }

    pub fn steps_done(&self) -> u64 {
        self.steps_done.load(Relaxed)
    }
}

impl<Reply> Drop for Task<Reply> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

/// The threads that one service works on.
pub struct Pool<S>(Arc<Shared<S>>);

struct Shared<S> {
    service: S,
    running: AtomicU64,
    any_ended: AtomicBool,
}

impl<S: Service> Pool<S> {
    /// Call it before Bevy starts its own threads, whose stacks are too small for a deep search.
    pub fn new(service: S) -> Self {
        AsyncComputeTaskPool::get_or_init(|| {
            let threads = TaskPoolBuilder::new().num_threads(THREADS).stack_size(STACK_BYTES);
            threads.thread_name("job".to_owned()).build()
        });
        Self(Arc::new(Shared { service, running: 0.into(), any_ended: false.into() }))
    }

    pub fn start(&self, request: S::Request) -> Task<S::Reply> {
        let steps_done = Arc::new(AtomicU64::new(0));
        let counter = steps_done.clone();
        let context = Context::new(move || {
            counter.fetch_add(1, Relaxed);
        });
        let (sender, receiver) = mpsc::channel();
        let task = Task {
            outcome: Mutex::new(receiver),
            cancel: context.limits.cancel.clone(),
            steps_done,
        };
        let shared = self.0.clone();
        shared.running.fetch_add(1, SeqCst);
        let work = async move {
            let serve = || {
                context.limits.check(0)?;
                deliver(shared.service.serve(deliver(request), &context))
            };
            // Nobody listens if the task was dropped.
            let _ = sender.send(panic::catch_unwind(AssertUnwindSafe(serve)).map_err(describe));
            shared.any_ended.store(true, SeqCst);
            shared.running.fetch_sub(1, SeqCst);
            wake::now();
        };
        AsyncComputeTaskPool::get().spawn(work).detach();
        task
    }

    /// How many jobs are at work, cancelled ones that have yet to stop included.
    pub fn running(&self) -> u64 {
        self.0.running.load(SeqCst)
    }

    /// Whether a job has ended since this was last asked.
    pub fn any_ended(&self) -> bool {
        self.0.any_ended.swap(false, SeqCst)
    }
}

fn describe(payload: Box<dyn Any + Send>) -> Panic {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    Panic(text.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default().to_owned())
}

#[cfg(not(test))]
fn deliver<T: Data>(data: T) -> T {
    data
}

/// In tests every request and reply goes through bytes, as it would to another process.
#[cfg(test)]
fn deliver<T: Data>(data: T) -> T {
    postcard::from_bytes(&postcard::to_vec(&data).unwrap()).unwrap()
}
