//! Times the searches, each against its yardstick in the same run. See docs/performance.md.
//!
//! Words after `--` pick the parts to run.

mod degrees;
mod pacman;
mod paths;
#[cfg(feature = "peers")]
mod peers;
mod playing;
mod tictactoe;

use std::alloc::System;
use std::time::Instant;

use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;
type Part = (&'static str, fn() -> Outcome);

const USUAL_PARTS: &[Part] = &[
    ("textbook", pacman::textbook),
    ("expectimax", pacman::expectimax),
    ("arena", pacman::arena),
    ("tours", paths::tours),
    ("picture", paths::picture),
    ("draws", tictactoe::draws),
    ("degrees", degrees::run),
    #[cfg(feature = "peers")]
    ("peers", peers::race),
];
/// These play many games, and run only when they are named.
const LONG_PARTS: &[Part] = &[("threats", playing::threats), ("champion", playing::champion)];

/// The result of `work`, and the shorter of two timings in seconds.
fn timed<T>(mut work: impl FnMut() -> T) -> (T, f64) {
    let started = Instant::now();
    std::hint::black_box(work());
    let first = started.elapsed();
    (work(), first.min(started.elapsed() - first).as_secs_f64())
}

fn main() -> Outcome {
    let names: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if names.is_empty() {
        return USUAL_PARTS.iter().try_for_each(|(_, run)| run());
    }
    names.iter().try_for_each(|name| {
        let part = USUAL_PARTS.iter().chain(LONG_PARTS).find(|(known, _)| known == name);
        part.ok_or(format!("there is no part called {name}"))?.1()
    })
}
