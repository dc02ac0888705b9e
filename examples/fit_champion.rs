//! Fits ChampionAgent's network against one kind of ghost, by self-play on one thread.
//!
//!     cargo run --release --no-default-features --example fit_champion -- \
//!         RandomGhost assets/champion/RandomGhost.f32 --millions 10 smallClassic:1 originalClassic
//!
//! It carries on from the file if there is one. For a new network, first run it with `--rounds 0`,
//! which plays several times faster.

use std::path::PathBuf;

use clap::Parser;
use plyground::pacman::{BUILT_IN, ChampionTrainer, GhostModel, Level, State, Style, generate};
use plyground::search::{Game, Outcome};
use plyground::{Named, seed};
use rand::RngExt;
use rand::seq::IndexedRandom;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const GENERATED_LEVELS: u64 = 36;
/// The share of games on the named layouts. The rest are on generated and built-in levels.
const NAMED_SHARE: f64 = 0.65;
/// The learning rate falls from the first to the last.
const RATES: [f32; 2] = [4e-4, 1e-5];
const REPORTS: usize = 10;

#[derive(Parser)]
struct Arguments {
    /// RandomGhost or DirectionalGhost
    ghost: String,
    /// Where the network is kept
    file: PathBuf,
    /// More layouts to practise on, each perhaps with a number of ghosts: smallClassic:1
    layouts: Vec<String>,
    /// How many million positions to play through
    #[arg(long, default_value_t = 10.0)]
    millions: f32,
    /// How many rounds Pacman looks past each move
    #[arg(long, default_value_t = 1)]
    rounds: u32,
    /// The default is far from the seeds that anyone measures with
    #[arg(long, default_value_t = 1 << 42)]
    seed: u64,
}

fn named_level(name: &str) -> Result<State> {
    let (layout, ghosts) = name.rsplit_once(':').unwrap_or((name, "4"));
    Ok(State::new(Level::find(layout)?.layout, ghosts.parse()?))
}

fn generated_level(seed: u64) -> Result<State> {
    let mut rng = seed::rng(&[seed]);
    let (width, height) = (rng.random_range(15..34), rng.random_range(9..26));
    let ghosts = rng.random_range(1..=4);
    let layout = generate(Style::Arcade, width, height, ghosts, seed)?.to_layout()?;
    Ok(State::new(layout.into(), ghosts))
}

fn main() -> Result<()> {
    let Arguments { ghost, file, layouts, millions, rounds, seed } = Arguments::parse();
    let weights = file.exists().then(|| std::fs::read(&file)).transpose()?;
    let mut trainer =
        ChampionTrainer::new(GhostModel::from_name(&ghost)?, weights.as_deref(), seed)?;
    let mut add = |start: Result<State>| -> Result<usize> { Ok(trainer.add(start?)?) };
    let named: Vec<usize> =
        layouts.iter().map(|name| named_level(name)).map(&mut add).collect::<Result<_>>()?;
    let built_in = BUILT_IN.iter().map(|level| State::new(level.level().layout, 4));
    let others: Vec<usize> = (seed..seed + GENERATED_LEVELS)
        .map(generated_level)
        .chain(built_in.filter(|start| !start.ghosts().is_empty()).map(Ok))
        .map(add)
        .collect::<Result<_>>()?;

    let mut rng = seed::rng(&[seed, 1]);
    for report in 1..=REPORTS {
        let (mut games, mut wins, mut points) = (0, 0, 0);
        while let progress = trainer.positions() as f32 / (millions * 1e6)
            && progress < report as f32 / REPORTS as f32
        {
            let levels =
                if !named.is_empty() && rng.random_bool(NAMED_SHARE) { &named } else { &others };
            let level = *levels.choose(&mut rng).ok_or("there are no levels")?;
            let end =
                trainer.practise(level, rounds, RATES[0] + (RATES[1] - RATES[0]) * progress)?;
            games += 1;
            wins += u32::from(end.outcome() == Some(Outcome::Win));
            points += i64::from(end.score());
        }
        std::fs::write(&file, trainer.weights())?;
        println!(
            "{report} of {REPORTS}: won {wins} of {games}, averaging {}",
            points / i64::max(games, 1)
        );
    }
    Ok(())
}
