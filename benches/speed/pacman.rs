//! The game searches on Pacman.

use plyground::arena::Preset;
use plyground::pacman::{AgentSpec, GhostKind, GhostSpec, Level, State, Turn};
use plyground::search::{Algorithm, Limits, Window};
use stats_alloc::Region;

use crate::{ALLOCATOR, Outcome, timed};

pub fn textbook() -> Outcome {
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
    Ok(())
}

/// Deep tuned searches against the textbook's at depth 8, all on one thread.
pub fn expectimax() -> Outcome {
    for (layout, stand_in) in [("smallClassic", "pocket"), ("mediumClassic", "courtyard")] {
        let level = Level::find(layout).or_else(|_| Level::find(stand_in))?;
        let (mut state, limits) = (State::new(level.layout, 4), Limits::default());
        let mut search = |arguments: &str| -> Outcome<(f64, f64)> {
            let spec = AgentSpec::parse("Expectimax", arguments)?;
            let (verdict, seconds) = timed(|| {
                let mut turn = Turn { threads: 1, explain: false, ..Turn::explained(0, &limits) };
                spec.build(&GhostSpec::new(GhostKind::Random)).decide(&mut state, &mut turn)
            });
            Ok((verdict?.search.ok_or("the agent did not search")?.value, seconds))
        };
        let (_, textbook) = search("depth=8")?;
        for evaluation in ["score", "better"] {
            let (value, seconds) = search(&format!("depth=16,tuned=true,evalFn={evaluation}"))?;
            println!(
                "{} depth 16 with {evaluation}: {value:.4} in {seconds:.3} s; textbook depth 8 with score: {textbook:.3} s, {:.1} times as long",
                level.name,
                textbook / seconds
            );
        }
    }
    Ok(())
}

pub fn arena() -> Outcome {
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
