//! Ctrl-C and its kin. The first stops the work so that what is finished can be kept, and a second quits.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::status;
use crate::platform::{programs, saving};
use crate::search::{Cancel, Limits};

/// `timeout` and some shells send one signal twice. Within this time it counts once.
const REPEAT_TIME: Duration = Duration::from_millis(250);
/// How long a run may take to stop when nobody is there to press Ctrl-C again. Its output may be blocked.
const GRACE_TIME: Duration = Duration::from_secs(5);
/// The number of SIGINT.
const CTRL_C: u8 = 2;

struct State {
    /// The work that has something to keep.
    work: Option<Cancel>,
    /// The exit code that the first signal calls for, and when it came.
    first: Option<(u8, Instant)>,
}

static STATE: Mutex<State> = Mutex::new(State { work: None, first: None });

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Limits for work whose finished part is worth keeping. From now on the first signal interrupts
/// them, and does not end the process.
pub fn limits() -> Limits {
    let cancel = state().work.get_or_insert_default().clone();
    Limits { cancel, ..status::limits() }
}

/// The code to exit with, if a signal has come.
pub fn exit_code() -> Option<u8> {
    state().first.map(|(code, _)| code)
}

pub fn has_come() -> bool {
    exit_code().is_some()
}

fn handle(signal: u8) {
    // The shells' convention.
    let code = 128 + signal;
    let mut state = state();
    match (&state.work, state.first) {
        (Some(work), None) => {
            // Work that stops and asks for the exit code waits for `state`, and so finds `first` set.
            work.interrupt();
            crate::platform::wake::now();
            status::stopping();
            state.first = Some((code, Instant::now()));
            if signal != CTRL_C {
                std::thread::spawn(move || {
                    std::thread::sleep(GRACE_TIME);
                    quit(code)
                });
            }
        }
        (Some(_), Some((_, first))) if first.elapsed() < REPEAT_TIME => {}
        _ => quit(code),
    }
}

fn quit(code: u8) -> ! {
    status::erase();
    // Agents' programs have process groups of their own, so the signal has not reached them.
    programs::stop_all();
    saving::exit_between_saves(code.into())
}

#[cfg(unix)]
pub fn listen() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let hang_up = (!may_be_ignored(SIGHUP)).then_some(SIGHUP);
    let wanted = [SIGINT, SIGTERM].into_iter().chain(hang_up);
    // Without a handler, a signal still ends the process.
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) {
        std::thread::spawn(move || signals.forever().for_each(|signal| handle(signal as u8)));
    }
}

/// A handler would undo what `nohup` has set. Only Linux tells that without `unsafe`, so elsewhere
/// the signal is left alone.
#[cfg(unix)]
fn may_be_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    mask.is_none_or(|mask| mask >> (signal - 1) & 1 == 1)
}

#[cfg(not(unix))]
pub fn listen() {
    // Without a handler, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(|| handle(CTRL_C));
}
