//! `plyground arena`

use std::path::PathBuf;

use clap::Args;

use super::common::{self, Failure, Outcome, say, say_json, warn};
use super::flags::{self, Force, Format, Programs, Threads};
use super::{interrupt, status};
use crate::arena::{Plan, Preset};
use crate::launch::{Launch, Opening};
use crate::output::Kind;
use crate::pacman::{AgentKind, AgentSpec, GhostKind, GhostSpec, Level};
use crate::support::names::name_and_arguments;
use crate::{Named, Result};

#[derive(Args)]
pub struct Arguments {
    /// A classic experiment: trap, beliefs or depth. Other flags change it [default without -p: trap]
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// An agent, with its arguments after a space, such as "Expectimax depth=3"; repeat for more
    #[arg(short, long, value_name = "AGENT")]
    pacman: Vec<String>,
    /// Arguments for every agent
    #[arg(
        short = 'a',
        long = "agentArgs",
        value_name = "ARGS",
        default_value = "",
        hide_default_value = true
    )]
    agent_args: String,
    /// A kind of ghost, with its arguments after a space; repeat for more [default: RandomGhost]
    #[arg(short, long, value_name = "GHOST")]
    ghosts: Vec<String>,
    /// A layout or level; repeat for more [default: courtyard]
    #[arg(short, long, value_name = "LAYOUT")]
    layout: Vec<String>,
    /// The most ghosts to use
    #[arg(short = 'k', long = "numghosts", value_name = "N", default_value_t = 4)]
    ghost_count: usize,
    /// Games per agent, ghost and level [default: 100, or the preset's]
    #[arg(short = 'n', long = "numGames", value_name = "N")]
    games: Option<u64>,
    /// Every agent plays the games of this seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// End a game as unfinished after this many moves
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000_000))]
    max_moves: Option<u32>,
    /// Save the table as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    programs: Programs,
}

impl Arguments {
    fn plan(&self) -> Result<Plan> {
        let mut plan =
            self.preset.as_deref().map_or(Ok(Preset::Trap), Preset::from_name)?.plan()?;
        if self.preset.is_none() && !self.pacman.is_empty() {
            plan.levels = vec![Level::default()];
            plan.ghosts = vec![GhostSpec::new(GhostKind::Random)];
        }
        if self.pacman.is_empty() {
            let with_arguments = |agent: &AgentSpec| {
                AgentSpec::parse(
                    agent.kind.name(),
                    &format!("{},{}", agent.arguments(), self.agent_args),
                )
            };
            plan.agents = plan.agents.iter().map(with_arguments).collect::<Result<_>>()?;
        }
        let runner = self.programs.runner();
        let agents = self.pacman.iter().map(|text| name_and_arguments(text));
        let agents = agents.map(|(name, own)| {
            super::namesake::agent(name, &format!("{},{own}", self.agent_args), &runner)
        });
        let ghosts = self
            .ghosts
            .iter()
            .map(|text| name_and_arguments(text))
            .map(|(name, own)| GhostSpec::named(name, own, &runner));
        Ok(Plan {
            agents: given_or(agents, plan.agents)?,
            ghosts: given_or(ghosts, plan.ghosts)?,
            levels: given_or(self.layout.iter().map(|name| Level::find(name)), plan.levels)?,
            ghost_count: flags::check_ghost_count(self.ghost_count)?,
            games: self.games.unwrap_or(plan.games),
            seed: self.seed,
            max_moves: self.max_moves,
        })
    }
}

fn given_or<T>(given: impl ExactSizeIterator<Item = Result<T>>, usual: Vec<T>) -> Result<Vec<T>> {
    if given.len() == 0 { Ok(usual) } else { given.collect() }
}

pub fn run(arguments: Arguments) -> Outcome {
    let plan = arguments.plan()?;
    if plan.agents.iter().any(|agent| agent.kind == AgentKind::Keyboard) {
        return Err(Failure::Usage("KeyboardAgent cannot enter the arena".to_owned()));
    }
    if arguments.format.wants_window() && arguments.csv.is_none() {
        let launch = Launch::new(Opening::Arena(plan));
        return common::open_window(Launch { runner: arguments.programs.runner(), ..launch });
    }
    let csv = arguments.force.checked(&arguments.csv, Kind::Table)?;
    plan.levels.iter().for_each(|level| common::note_all(&level.notes()));
    status::show_steps(plan.total_games(), "games");
    let results = common::on_threads(arguments.threads.threads, || {
        Ok(plan.run_timed(arguments.programs.timeout, &interrupt::limits(), status::step)?)
    })?;
    let played = results.rows.iter().map(|row| row.games.len()).sum();
    common::warn_if_interrupted(played, plan.total_games(), "games");
    // An empty table would replace an earlier one with nothing.
    let csv = csv.filter(|_| played > 0);
    // Either may fail, as on a full disk or a closed pipe, and must not cost the other.
    let saved = csv.iter().try_for_each(|csv| csv.save(results.to_csv().as_bytes()));
    results.forfeits().for_each(warn);
    let printed =
        if arguments.format.json { say_json(results.to_json()) } else { say(results.to_text()) };
    saved?;
    printed
}
