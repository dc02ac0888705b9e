//! The line of progress on standard error. It shows only on a terminal, and only once a run is slow.

use std::io::{self, IsTerminal};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use console::Term;
use indicatif::HumanDuration;

use crate::search::{Limits, Monitor};
use crate::support::error::printable;
use crate::support::text::count;

const DELAY: Duration = Duration::from_millis(600);
const REFRESH: Duration = Duration::from_millis(100);
/// Columns left free for the `^C` that a terminal echoes. On a full line it would wrap, and the line stay.
const MARGIN: usize = 5;
/// With fewer steps done, a guess at the time left is not worth showing.
const STEPS_TO_GUESS: u64 = 10;

type Describe = Box<dyn Fn(&Monitor) -> String + Send>;

/// What is going on, or `None` once the line is gone for good. Whoever prints holds the lock.
static STAGE: Mutex<Option<Describe>> = Mutex::new(None);
static MONITOR: LazyLock<Monitor> =
    LazyLock::new(|| if is_wanted() { Monitor::counting() } else { Monitor::default() });
static STEPS: AtomicU64 = AtomicU64::new(0);
static IS_DRAWN: AtomicBool = AtomicBool::new(false);
static IS_STOPPING: AtomicBool = AtomicBool::new(false);

fn stage() -> MutexGuard<'static, Option<Describe>> {
    STAGE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn is_wanted() -> bool {
    io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Starts the line. Until a command says more, it is reading its input.
pub fn start() {
    if !is_wanted() {
        return;
    }
    *stage() = Some(Box::new(|_| "Reading".to_owned()));
    let started = Instant::now();
    thread::spawn(move || {
        thread::sleep(DELAY);
        while draw(started.elapsed()) {
            thread::sleep(REFRESH);
        }
    });
}

/// Draws the line, and says whether there still is one.
fn draw(elapsed: Duration) -> bool {
    let stage = stage();
    let Some(describe) = &*stage else { return false };
    let stopping = if IS_STOPPING.load(Relaxed) { "Stopping (Ctrl-C again quits). " } else { "" };
    let text = format!("[{} s] {stopping}{}", elapsed.as_secs(), printable(&describe(&MONITOR)));
    let terminal = Term::buffered_stderr();
    let text =
        console::truncate_str(&text, usize::from(terminal.size().1).saturating_sub(MARGIN), "…");
    IS_DRAWN.store(true, Relaxed);
    terminal
        .clear_line()
        .and_then(|()| terminal.write_str(&text))
        .and_then(|()| terminal.flush())
        .is_ok()
}

/// Limits whose work the line can count.
pub fn limits() -> Limits {
    Limits { monitor: MONITOR.clone(), ..Limits::default() }
}

/// Begins the next part of the work.
pub fn show(describe: impl Fn(&Monitor) -> String + Send + 'static) {
    if let Some(stage) = &mut *stage() {
        *stage = Box::new(describe);
    }
}

pub fn show_text(text: &'static str) {
    show(move |_| text.to_owned());
}

/// Begins a search that has no depth to show.
pub fn show_nodes() {
    show(|monitor| format!("Searching: {} nodes", count(monitor.nodes())));
}

/// Begins a game search, whose depth is counted in rounds of `round` single moves.
pub fn show_search(round: u32) {
    show(move |monitor| {
        let depth = match monitor.plies() {
            0 => String::new(),
            plies => format!(" to depth {}", plies.div_ceil(round)),
        };
        format!("Searching{depth}: {} nodes", count(monitor.nodes()))
    });
}

/// Begins `total` steps of work, such as games. Call [`step`] after each.
pub fn show_steps(total: u64, steps: &'static str) {
    STEPS.store(0, Relaxed);
    let started = Instant::now();
    show(move |monitor| {
        let done = STEPS.load(Relaxed);
        let mut parts = vec![format!("{} of {} {steps}", count(done), count(total))];
        if (STEPS_TO_GUESS..total).contains(&done) {
            let left = started.elapsed().mul_f64((total - done) as f64 / done as f64);
            parts.push(format!("about {} left", HumanDuration(left)));
        }
        for (amount, noun) in [(monitor.moves(), "moves"), (monitor.nodes(), "nodes")] {
            parts.extend((amount > 0).then(|| format!("{} {noun}", count(amount))));
        }
        parts.join(", ")
    });
}

pub fn step() {
    STEPS.fetch_add(1, Relaxed);
}

/// Shows that Ctrl-C was received.
pub fn stopping() {
    IS_STOPPING.store(true, Relaxed);
}

/// Takes the line away so that `print` has the screen. It comes back at the next refresh.
pub fn around<T>(print: impl FnOnce() -> T) -> T {
    let _stage = stage();
    erase();
    print()
}

/// Takes the line away for good.
pub fn finish() {
    let mut stage = stage();
    *stage = None;
    erase();
}

/// Clears the line. It takes no lock, so it works even while a print is blocked by a full pipe.
pub fn erase() {
    if IS_DRAWN.swap(false, Relaxed) {
        let _ = Term::stderr().clear_line();
    }
}
