//! A clock that stands still while the process is suspended, so that Ctrl-Z uses up nobody's time.
//!
//! SIGSTOP cannot be caught, so a heartbeat thread notices a suspension as a gap between its beats.
//! The clock never runs far past the last beat, which hides the gap even from a thread that wakes first.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread::{self, Thread};
use std::time::Duration;

use web_time::Instant;

const BEAT: Duration = Duration::from_millis(10);
/// The most of a gap between two beats that counts as running time.
const LONGEST_GAP: Duration = Duration::from_millis(50);
/// After this many beats without a reader the thread sleeps, so that an idle window costs nothing.
const IDLE_BEATS: u32 = 100;

/// When the heartbeat began, and its thread.
static HEARTBEAT: OnceLock<(Instant, Thread)> = OnceLock::new();
/// The nanoseconds spent suspended, and the most running time that may be shown before the next beat.
static SUSPENDED: AtomicU64 = AtomicU64::new(0);
static CEILING: AtomicU64 = AtomicU64::new(u64::MAX);
static WAS_READ: AtomicBool = AtomicBool::new(false);

/// The current time. Until [`discount_suspensions`] is called, it is the system's.
pub(crate) fn now() -> Instant {
    let Some((start, heartbeat)) = HEARTBEAT.get() else { return Instant::now() };
    if !WAS_READ.load(SeqCst) {
        WAS_READ.store(true, SeqCst);
        heartbeat.unpark();
    }
    *start + Duration::from_nanos(read(*start).running)
}

/// The running time since a reading of [`now`].
pub(crate) fn since(earlier: Instant) -> Duration {
    now().saturating_duration_since(earlier)
}

/// Starts the heartbeat. That is for a program to do, and not for a library.
pub(crate) fn discount_suspensions() {
    HEARTBEAT.get_or_init(|| {
        let start = Instant::now();
        (start, thread::spawn(move || beat(start)).thread().clone())
    });
}

/// Nanoseconds since the start.
struct Reading {
    real: u64,
    running: u64,
}

fn read(start: Instant) -> Reading {
    // In this order, a suspension between any two lines still meets the old ceiling.
    let ceiling = CEILING.load(SeqCst);
    let suspended = SUSPENDED.load(SeqCst);
    let real = start.elapsed().as_nanos() as u64;
    Reading { real, running: real.saturating_sub(suspended).min(ceiling) }
}

fn beat(start: Instant) {
    let mut idle = IDLE_BEATS;
    loop {
        let Reading { real, running } = read(start);
        SUSPENDED.store(real - running, SeqCst);
        idle = if WAS_READ.swap(false, SeqCst) { 0 } else { idle + 1 };
        if idle < IDLE_BEATS {
            CEILING.store(running + LONGEST_GAP.as_nanos() as u64, SeqCst);
            thread::sleep(BEAT);
        } else {
            CEILING.store(u64::MAX, SeqCst);
            thread::park();
        }
    }
}
