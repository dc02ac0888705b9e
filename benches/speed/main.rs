//! Times the searches, each against its yardstick in the same run. See docs/performance.md.

#[cfg(feature = "peers")]
mod peers;

use std::alloc::System;
use std::time::Instant;

use plyground::arena::Preset;
use plyground::degrees::{Cast, Lookup};
use plyground::pacman::{AgentSpec, GhostKind, GhostSpec, Level, State, Turn};
use plyground::search::{Algorithm, Limits, Window};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// The result of `work`, and the shorter of two timings in seconds.
fn timed<T>(mut work: impl FnMut() -> T) -> (T, f64) {
    let started = Instant::now();
    std::hint::black_box(work());
    let first = started.elapsed();
    (work(), first.min(started.elapsed() - first).as_secs_f64())
}

fn pacman() -> Outcome {
    let level = Level::find("smallClassic").or_else(|_| Level::find("pocket"))?;
    let (mut state, limits, agent) =
        (State::new(level.layout, 4), Limits::default(), AgentSpec::parse("Expectimax", "")?);
    let mut textbook_seconds = 0.0;
    for algorithm in [Algorithm::Minimax, Algorithm::AlphaBeta, Algorithm::Expectimax] {
        let (mut search, region) = (agent.textbook(algorithm, 8, &state), Region::new(ALLOCATOR));
        let (decision, seconds) = timed(|| search.decide(&mut state, &limits));
        let (nodes, allocations) = (decision?.generated, region.change().allocations);
        println!(
            "{} {algorithm:?} depth 8: {nodes} successors, {:.1} million a second, {allocations} allocations",
            level.name,
            nodes as f64 / seconds / 1e6
        );
        textbook_seconds = seconds;
    }
    let mut search = agent.textbook(Algorithm::Expectimax, 8, &state);
    let off = timed(|| search.observe(&mut state, Window::FULL, &limits, &mut ())).1;
    let on = timed(|| search.explain(&mut state, &limits)).1;
    println!(
        "observer off: {:.2} times the plain search; explaining: {:.2} times",
        off / textbook_seconds,
        on / textbook_seconds
    );
    let tuned = AgentSpec::parse("Expectimax", "depth=12,tuned=true")?;
    let (verdict, seconds) = timed(|| {
        let mut turn = Turn { threads: 1, explain: false, ..Turn::explained(0, &limits) };
        tuned.build(&GhostSpec::new(GhostKind::Random)).decide(&mut state, &mut turn)
    });
    println!(
        "tuned depth 12, one thread: value {:.4} in {seconds:.3} s; textbook depth 8: {textbook_seconds:.3} s",
        verdict?.search.ok_or("the agent did not search")?.value
    );
    Ok(())
}

fn arena() -> Outcome {
    let plan = Preset::Depth.plan()?;
    let seconds = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .map(|pool| timed(|| pool.install(|| plan.run(&Limits::default(), || {}))).1)
    };
    println!("arena: two threads are {:.2} times as fast as one", seconds(1)? / seconds(2)?);
    Ok(())
}

fn degrees(folder: &std::path::Path) -> Outcome {
    let cast = Cast::read(folder, || {})?;
    let stars = std::fs::read_to_string(folder.join("stars.csv"))?;
    let ids = stars
        .lines()
        .skip(1)
        .step_by(cast.counts()[2] / 400 + 1)
        .filter_map(|line| line.split(',').next());
    let people: Vec<_> = ids
        .filter_map(
            |id| if let Lookup::One(person) = cast.look_up(id)? { Some(person) } else { None },
        )
        .collect();
    let mut seconds = people
        .windows(2)
        .map(|pair| Ok(cast.connect(pair[0], pair[1], true, &Limits::default())?.seconds))
        .collect::<plyground::Result<Vec<f64>>>()?;
    seconds.sort_by(f64::total_cmp);
    println!(
        "degrees: the median of {} queries is {:.3} ms",
        seconds.len(),
        1e3 * seconds[seconds.len() / 2]
    );
    Ok(())
}

fn main() -> Outcome {
    pacman()?;
    arena()?;
    #[cfg(feature = "peers")]
    peers::race()?;
    std::env::var_os("PLYGROUND_DEGREES").map_or(Ok(()), |folder| degrees(folder.as_ref()))
}
