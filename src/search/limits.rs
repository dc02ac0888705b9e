//! How a search is told to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

use super::Monitor;
use crate::platform::{IN_BROWSER, clock};

/// Stops a search from another thread. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    flags: Arc<Flags>,
    /// When this copy, and no other, counts as interrupted.
    timeout: Option<Instant>,
}

#[derive(Debug, Default)]
struct Flags {
    cancelled: AtomicBool,
    interrupted: AtomicBool,
}

impl Cancel {
    /// Asks every holder to stop, and to throw its work away.
    pub fn cancel(&self) {
        self.flags.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether anyone has cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.flags.cancelled.load(Ordering::Relaxed)
    }

    /// Asks every holder to stop as if its time had run out, and so to keep what it has finished.
    pub fn interrupt(&self) {
        self.flags.interrupted.store(true, Ordering::Relaxed);
    }

    /// Whether anyone has interrupted, or a [timeout](Limits::with_timeout) has passed.
    pub fn is_interrupted(&self) -> bool {
        self.flags.interrupted.load(Ordering::Relaxed) || has_passed(self.timeout)
    }
}

fn has_passed(moment: Option<Instant>) -> bool {
    moment.is_some_and(|moment| clock::now() >= moment)
}

/// The earlier of `moment` and `time` from now.
fn at_latest(moment: Option<Instant>, time: Duration) -> Option<Instant> {
    clock::now().checked_add(time).into_iter().chain(moment).min()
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
    #[error("the search would outgrow its memory budget of {0} MiB")]
    OutOfMemory(usize),
}

impl From<Stopped> for crate::Error {
    fn from(stopped: Stopped) -> Self {
        Self::new(stopped.to_string())
    }
}

/// When a search must stop. The default only bounds memory, at 2 GiB, or 512 MiB in a browser.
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
    /// Counts the search's progress.
    pub monitor: Monitor,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            nodes: u64::MAX,
            deadline: None,
            mebibytes: if IN_BROWSER { 512 } else { 2048 },
            cancel: Cancel::default(),
            monitor: Monitor::default(),
        }
    }
}

impl Limits {
    /// Fresh limits under which interrupted work may go on briefly, to have something to show.
    pub(crate) fn last_moment() -> Self {
        Self::default().with_timeout(Duration::from_millis(200))
    }

    /// These limits, with at most `nodes` nodes.
    pub fn with_nodes(&self, nodes: u64) -> Self {
        Self { nodes: nodes.min(self.nodes), ..self.clone() }
    }

    /// These limits, with at most `time` from now.
    pub fn with_time(&self, time: Duration) -> Self {
        Self { deadline: at_latest(self.deadline, time), ..self.clone() }
    }

    /// These limits, interrupted `time` from now. A search plans around [`with_time`](Self::with_time),
    /// while one that ends before its timeout is the same as without it.
    pub fn with_timeout(&self, time: Duration) -> Self {
        let cancel =
            Cancel { timeout: at_latest(self.cancel.timeout, time), ..self.cancel.clone() };
        Self { cancel, ..self.clone() }
    }

    /// These limits, with this share of the time that is left before the deadline.
    pub(crate) fn with_share_of_time(&self, share: f64) -> Self {
        let left = self.deadline.map(|deadline| deadline.saturating_duration_since(clock::now()));
        left.map_or_else(|| self.clone(), |left| self.with_time(left.mul_f64(share)))
    }

    /// Limits for explaining a search that ran under these for `searched`. Where time ended that
    /// search, the explanation gets a little more.
    pub(crate) fn for_explaining(&self, searched: Duration) -> Self {
        if self.cancel.is_interrupted() {
            return Self::last_moment();
        }
        let limits = Self { cancel: self.cancel.clone(), ..Self::default() };
        match self.deadline {
            Some(deadline) => {
                let left = deadline.saturating_duration_since(clock::now());
                limits.with_timeout(left.max(searched / 16))
            }
            None => limits,
        }
    }

    /// Whether a search that has generated `nodes` nodes may go on.
    pub fn check(&self, nodes: u64) -> Result<(), Stopped> {
        if self.cancel.is_cancelled() {
            Err(Stopped::Cancelled)
        } else if nodes >= self.nodes {
            Err(Stopped::OutOfNodes)
        } else if self.cancel.is_interrupted() || has_passed(self.deadline) {
            Err(Stopped::OutOfTime)
        } else {
            Ok(())
        }
    }

    pub(super) fn is_timed(&self) -> bool {
        self.deadline.is_some() || self.cancel.timeout.is_some()
    }

    /// Adds advice to an error, if it is that of outgrowing these limits' memory.
    pub(crate) fn advise(&self, error: crate::Error, advice: &str) -> crate::Error {
        let is_out_of_memory = error == Stopped::OutOfMemory(self.mebibytes).into();
        if is_out_of_memory { crate::Error::new(format!("{error}; {advice}")) } else { error }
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
