//! Fits ChampionAgent's tactics by simultaneous perturbation (SPSA).
//!
//!     cargo run --release --no-default-features --example fit_champion -- STEPS [LAYOUT...]
//!
//! Each step nudges every number up or down at random, plays the same games with the nudge and with
//! its opposite, and moves towards whichever scored more. Half the games are on freshly generated
//! levels, and the rest on the built-in mazes and any layouts named.

use plyground::pacman::{
    AgentKind, AgentSpec, GhostKind, GhostSpec, Level, Setup, Style, TACTICS, Tactics, generate,
};
use plyground::search::Limits;
use plyground::{Result, seed};
use rand::RngExt;
use rayon::prelude::*;

const GAMES_PER_STEP: u64 = 8;
const NODES: u64 = 40_000;
/// A nudge multiplies or divides a number by e to this power.
const NUDGE: f64 = 0.35;
const LEARNING_RATE: f64 = 0.05;
/// Far from the seeds that anyone measures with.
const FIRST_SEED: u64 = 1 << 40;

fn setup(seed: u64, levels: &[Level]) -> Result<Setup> {
    let mut rng = seed::rng(&[seed]);
    let level = if rng.random() {
        levels[rng.random_range(0..levels.len())].clone()
    } else {
        let (width, height, ghosts) =
            (rng.random_range(17..28), rng.random_range(9..18), rng.random_range(1..=4));
        Level::new("generated", generate(Style::Arcade, width, height, ghosts, seed)?.to_layout()?)
    };
    let ghosts = GhostSpec::new(if rng.random_bool(0.4) {
        GhostKind::Directional
    } else {
        GhostKind::Random
    });
    let champion = AgentSpec { nodes: Some(NODES), ..AgentSpec::new(AgentKind::Champion) };
    Ok(Setup { ghosts, seed, max_moves: Some(2000), ..Setup::new(level, champion) })
}

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let steps: u64 = arguments.next().and_then(|steps| steps.parse().ok()).unwrap_or(200);
    let names = ["pocket", "courtyard", "pharmacy"].map(String::from).into_iter().chain(arguments);
    let levels = names.map(|name| Level::find(&name)).collect::<Result<Vec<_>>>()?;
    let mut tactics = Tactics::default();
    for step in 0..steps {
        let mut rng = seed::rng(&[step]);
        let signs = tactics.0.map(|_| if rng.random() { 1.0 } else { -1.0 });
        let nudged = |by: f64| {
            Tactics(std::array::from_fn(|place| tactics.0[place] * (by * signs[place]).exp()))
        };
        let advantage = |game: u64| -> Result<f64> {
            let mut setup = setup(FIRST_SEED + step * GAMES_PER_STEP + game, &levels)?;
            let mut score = |by: f64| {
                setup.pacman.tactics = nudged(by);
                setup
                    .play(setup.players(0), &Limits::default(), |_, _| {})
                    .map(|played| f64::from(played.score))
            };
            // Squashed, so that one unlucky death does not outweigh many small gains.
            Ok(((score(NUDGE)? - score(-NUDGE)?) / 300.0).asinh())
        };
        let total: f64 = (0..GAMES_PER_STEP).into_par_iter().map(advantage).sum::<Result<f64>>()?;
        tactics = nudged(LEARNING_RATE * total / GAMES_PER_STEP as f64);
        let settings = TACTICS
            .iter()
            .zip(tactics.0)
            .map(|(tactic, value)| format!("{}={value:.3}", tactic.name));
        println!("{step}: {}", settings.collect::<Vec<_>>().join(","));
    }
    Ok(())
}
