//! How a search is told to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A flag that stops a search from another thread. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Asks every holder to stop.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether anyone has asked to stop.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Stopped {
    #[error("the search was cancelled")]
    Cancelled,
    #[error("the search used up its budget of nodes")]
    OutOfNodes,
    #[error("the search ran out of time")]
    OutOfTime,
    #[error(
        "the search would outgrow its memory budget of {0} MiB; try A* with a stronger heuristic or a smaller problem"
    )]
    OutOfMemory(usize),
}

impl From<Stopped> for crate::Error {
    fn from(stopped: Stopped) -> Self {
        Self::new(stopped.to_string())
    }
}

/// When a search must stop. The default only bounds memory, at 2 GiB.
#[derive(Clone, Debug)]
pub struct Limits {
    /// The most nodes to generate, give or take a few hundred.
    pub nodes: u64,
    /// The moment to give up.
    pub deadline: Option<Instant>,
    /// The most memory to hold.
    pub mebibytes: usize,
    /// Stops the search on request.
    pub cancel: Cancel,
}

impl Default for Limits {
    fn default() -> Self {
        Self { nodes: u64::MAX, deadline: None, mebibytes: 2048, cancel: Cancel::default() }
    }
}

impl Limits {
    /// These limits, with at most `nodes` nodes.
    pub fn with_nodes(&self, nodes: u64) -> Self {
        Self { nodes: nodes.min(self.nodes), ..self.clone() }
    }

    /// These limits, with at most `time` from now.
    pub fn with_time(&self, time: Duration) -> Self {
        let deadline = Instant::now().checked_add(time).into_iter().chain(self.deadline).min();
        Self { deadline, ..self.clone() }
    }

    /// Whether a search that has generated `nodes` nodes may go on.
    pub fn check(&self, nodes: u64) -> Result<(), Stopped> {
        if self.cancel.is_cancelled() {
            Err(Stopped::Cancelled)
        } else if nodes >= self.nodes {
            Err(Stopped::OutOfNodes)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stopped::OutOfTime)
        } else {
            Ok(())
        }
    }

    /// Whether a search may hold `bytes`.
    pub fn check_memory(&self, bytes: usize) -> Result<(), Stopped> {
        if bytes >> 20 >= self.mebibytes {
            Err(Stopped::OutOfMemory(self.mebibytes))
        } else {
            Ok(())
        }
    }
}

/// Counts nodes, and looks at the limits only every few hundred.
pub(super) struct Meter<'a> {
    limits: &'a Limits,
    pub nodes: u64,
    next_look: u64,
    pub stopped: Option<Stopped>,
}

impl<'a> Meter<'a> {
    const INTERVAL: u64 = 512;

    pub fn new(limits: &'a Limits) -> Self {
        Self { limits, nodes: 0, next_look: Self::INTERVAL.min(limits.nodes), stopped: None }
    }

    #[inline]
    pub fn must_stop(&mut self) -> bool {
        self.nodes >= self.next_look && self.look()
    }

    #[cold]
    fn look(&mut self) -> bool {
        self.stopped = self.stopped.or_else(|| self.limits.check(self.nodes).err());
        if self.stopped.is_none() {
            self.next_look = (self.nodes + Self::INTERVAL).min(self.limits.nodes);
        }
        self.stopped.is_some()
    }
}
