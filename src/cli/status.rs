//! The line of progress on standard error. It shows only on a terminal, and only once a run is slow.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::error::printable;
use crate::search::{Limits, Monitor};
use crate::words::count;

const DELAY: Duration = Duration::from_millis(600);
const REFRESH: Duration = Duration::from_millis(100);

type Describe = Box<dyn Fn(&Monitor) -> String + Send>;

/// What is going on, or `None` once the line is gone for good.
static STAGE: Mutex<Option<Describe>> = Mutex::new(None);
static BAR: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::hidden);
static MONITOR: LazyLock<Monitor> = LazyLock::new(|| {
    if io::stderr().is_terminal() { Monitor::counting() } else { Monitor::default() }
});
static IS_SHOWN: AtomicBool = AtomicBool::new(false);
static IS_STOPPING: AtomicBool = AtomicBool::new(false);

fn stage() -> MutexGuard<'static, Option<Describe>> {
    STAGE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts the line. Until a command says more, it is reading its input.
pub fn start() {
    if !io::stderr().is_terminal() {
        return;
    }
    *stage() = Some(Box::new(|_| String::new()));
    show_text("Reading");
    thread::spawn(|| {
        thread::sleep(DELAY);
        while refresh() {
            thread::sleep(REFRESH);
        }
    });
}

/// Draws the line, and says whether there still is one.
fn refresh() -> bool {
    let stage = stage();
    let Some(describe) = &*stage else { return false };
    if !IS_SHOWN.swap(true, Relaxed) {
        BAR.set_draw_target(ProgressDrawTarget::stderr());
    }
    let stopping = if IS_STOPPING.load(Relaxed) { "Stopping (Ctrl-C again quits). " } else { "" };
    BAR.set_message(format!("{stopping}{}", printable(&describe(&MONITOR))));
    BAR.tick();
    true
}

/// Limits whose work the line can count.
pub fn limits() -> Limits {
    Limits { monitor: MONITOR.clone(), ..Limits::default() }
}

fn begin(template: &str, describe: Describe) {
    if let Some(stage) = &mut *stage() {
        *stage = describe;
        BAR.set_style(
            ProgressStyle::with_template(template).expect("the tests draw both templates"),
        );
    }
}

/// Begins work of unknown length.
pub fn show(describe: impl Fn(&Monitor) -> String + Send + 'static) {
    begin("{spinner} {wide_msg} {elapsed} ", Box::new(describe));
}

pub fn show_text(text: &'static str) {
    show(move |_| text.to_owned());
}

/// Begins a game search, whose depth is counted in rounds of `round` single moves.
pub fn show_search(round: u32) {
    show(move |monitor| match monitor.plies() {
        0 => format!("Searching: {} nodes", count(monitor.nodes())),
        plies => format!(
            "Searching to depth {}: {} nodes",
            plies.div_ceil(round),
            count(monitor.nodes())
        ),
    });
}

/// Begins `total` steps of work, such as games. Call [`step`] after each.
pub fn show_steps(total: u64, steps: &'static str) {
    BAR.set_length(total);
    BAR.set_position(0);
    let describe = move |monitor: &Monitor| {
        let counts = [(monitor.moves(), "moves"), (monitor.nodes(), "nodes")];
        let counts = counts.iter().filter(|(amount, _)| *amount > 0);
        let counts: String =
            counts.map(|(amount, noun)| format!(", {} {noun}", count(*amount))).collect();
        format!("{} of {} {steps}{counts}", count(BAR.position()), count(total))
    };
    begin("{bar:20} {wide_msg} {elapsed} ", Box::new(describe));
}

pub fn step() {
    BAR.inc(1);
}

/// Says that Ctrl-C was heard.
pub fn stopping() {
    IS_STOPPING.store(true, Relaxed);
}

/// Takes the line away while `print` runs.
pub fn around<T>(print: impl FnOnce() -> T) -> T {
    if IS_SHOWN.load(Relaxed) { BAR.suspend(print) } else { print() }
}

/// Takes the line away for good.
pub fn finish() {
    let mut stage = stage();
    if stage.take().is_some() && IS_SHOWN.swap(false, Relaxed) {
        BAR.finish_and_clear();
    }
}

/// The same for a process that exits now. It takes no lock, since a blocked pipe may be holding them.
pub fn erase() {
    if IS_SHOWN.load(Relaxed) {
        let _ = write!(io::stderr(), "\r\x1b[2K");
    }
}
