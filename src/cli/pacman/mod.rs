//! `plyground pacman`

mod games;
mod training;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use games::Games;
use serde_json::{Value, json};

use super::common::{self, Failure, Outcome, say, say_json};
use super::flags::{self, Force, Format, Programs, Sharing, Threads};
use super::pictures::Pictures;
use super::status;
use crate::arena::MAX_GAMES;
use crate::launch::{Launch, Opening, Run};
use crate::link::{PacmanGame, Subject};
use crate::output::{self, Kind, Outputs, Series};
use crate::pacman::{AgentKind, BuiltIn, Ending, GhostSpec, Level, Played, Replay, Setup};
use crate::platform::programs::Program;
use crate::support::error::error;
use crate::{Document, Result, seed};

/// The seed of `-f`.
const FIXED_SEED: u64 = 188;
/// A link holds one game, and making it plays and saves nothing.
const NOT_WITH_LINK: [&str; 6] =
    ["games", "training", "record_actions", "record", "gif", "picture"];

#[derive(Args)]
#[command(mut_arg("link", |link| link.conflicts_with_all(NOT_WITH_LINK)))]
pub struct Arguments {
    /// A layout file, or the name of one in layouts/ or of a built-in level
    #[arg(short, long, value_name = "LAYOUT")]
    layout: Option<String>,
    /// Who plays Pacman: an agent's name, FILE.py:Class or "cmd:PROGRAM ARGS" [default: the keyboard]
    #[arg(short, long, value_name = "AGENT")]
    pacman: Option<String>,
    /// The agent's arguments, such as depth=3,evalFn=better
    #[arg(short = 'a', long = "agentArgs", value_name = "ARGS")]
    agent_args: Vec<String>,
    /// RandomGhost, DirectionalGhost, MinimaxGhost, or a program as for -p
    #[arg(short, long, value_name = "GHOST", default_value = "RandomGhost")]
    ghosts: String,
    /// The ghosts' arguments, such as depth=3
    #[arg(long = "ghostArgs", value_name = "ARGS", default_value = "", hide_default_value = true)]
    ghost_args: String,
    /// The most ghosts to use
    #[arg(short = 'k', long = "numghosts", value_name = "N", default_value_t = 4)]
    ghost_count: usize,
    /// How many games to play
    #[arg(short = 'n', long = "numGames", value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,
    /// How many of those games are for training, and left out of the output
    #[arg(short = 'x', long = "numTraining", value_name = "N", default_value_t = 0)]
    training: u64,
    #[command(flatten)]
    format: Format,
    /// Print the board after every round instead of opening the window
    #[arg(short = 't', long = "textGraphics")]
    text_graphics: bool,
    /// Scale the window
    #[arg(short, long, default_value_t = 1.0)]
    zoom: f32,
    /// Seconds per round; below 0, each round waits for a key
    #[arg(long = "frameTime", value_name = "SECONDS", allow_negative_numbers = true)]
    frame_time: Option<f64>,
    /// Always play the same games
    #[arg(short = 'f', long = "fixRandomSeed")]
    fixed_seed: bool,
    /// Play the games of this seed [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// End a game as unfinished after this many moves [default: 10000, or 20 per open cell if more]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000_000))]
    max_moves: Option<u32>,
    /// Hold built-in agents to the default --timeout too
    #[arg(short = 'c', long = "catchExceptions")]
    catch_exceptions: bool,
    /// Save each game to a new file, recorded-game-N.json
    #[arg(short = 'r', long = "recordActions")]
    record_actions: bool,
    /// Save the game as a replay; several games are numbered
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Save the game as an animated GIF
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Show a recorded game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["layout", "pacman", "games"])]
    replay: Option<PathBuf>,
    #[command(flatten)]
    sharing: Sharing,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    programs: Programs,
    #[command(flatten)]
    pictures: Pictures,
}

impl Arguments {
    fn wants_window(&self) -> bool {
        self.format.wants_window() && !self.text_graphics && self.sharing.link.is_none()
    }

    /// Where the games go, once it is known that they can be saved there.
    fn outputs(&self, games: Range<u64>) -> Result<Outputs> {
        let named = [(&self.record, Kind::Replay), (&self.gif, Kind::Gif)];
        let outputs = Outputs {
            named: named
                .iter()
                .filter_map(|(path, kind)| self.force.destination(path, *kind))
                .chain(self.pictures.destinations(&self.force))
                .collect(),
            step: self.pictures.step,
            theme: self.pictures.theme(),
            series: (self.record_actions && self.record.is_none())
                .then(|| Series::new("recorded-game")),
            numbered: self.games > 1,
        };
        if let (Some(input), Some(record)) = (&self.replay, &self.record)
            && output::is_same_file(input, record)
            && !self.force.force
        {
            return Err(output::refusal(record, "is the replay that is being read"));
        }
        outputs.check(games).map(|()| outputs)
    }

    /// Only the window may put a built-in level in the place of a course layout, since it can say so.
    fn level(&self, notices: &mut Vec<String>) -> Result<Level> {
        let Some(name) = &self.layout else { return Ok(Level::default()) };
        match BuiltIn::standing_in_for(name)
            .filter(|_| self.wants_window() && Level::locate(name).is_none())
        {
            Some(level) => {
                notices.push(format!("{name} is one of the course's layouts and is not on disk. This is {}, which teaches the same thing.", level.name));
                Ok(level.level())
            }
            None => Level::find(name),
        }
    }

    fn launch(&self, opening: Opening, notices: Vec<String>) -> Outcome {
        common::open_window(Launch {
            opening,
            zoom: self.zoom,
            notices,
            runner: self.programs.runner(),
        })
    }
}

pub fn run(arguments: Arguments) -> Outcome {
    if !(0.1..=10.0).contains(&arguments.zoom)
        || arguments.frame_time.is_some_and(|time| time.is_nan() || time > 3600.0)
    {
        return Err(Failure::Usage(
            "--zoom is from 0.1 to 10, and --frameTime at most 3600".to_owned(),
        ));
    }
    if let Some(path) = &arguments.replay {
        return replay(&arguments, path);
    }
    let mut notices = Vec::new();
    let runner = arguments.programs.runner();
    let name = arguments.pacman.as_deref().unwrap_or("Keyboard");
    let pacman = super::namesake::agent(name, &arguments.agent_args.join(","), &runner)?;
    let mut setup = Setup {
        ghosts: GhostSpec::named(&arguments.ghosts, &arguments.ghost_args, &runner)?,
        ghost_count: flags::check_ghost_count(arguments.ghost_count)?,
        seed: arguments
            .seed
            .unwrap_or_else(|| if arguments.fixed_seed { FIXED_SEED } else { seed::fresh() }),
        max_moves: arguments.max_moves,
        move_time: runner.timeout.or(arguments.catch_exceptions.then_some(Program::TIMEOUT)),
        ..Setup::new(arguments.level(&mut notices)?, pacman)
    };
    if let Some(base) = &arguments.sharing.link {
        return say_link(Replay { setup, game: 0, moves: Vec::new() }, base);
    }
    let games = arguments.training.min(arguments.games)..arguments.games;
    let outputs = arguments.outputs(games.clone())?;
    training::train(&mut setup, &games)?;
    if arguments.wants_window() {
        let run = Run { setup, games, frame_time: arguments.frame_time, outputs, unattended: true };
        return arguments.launch(Opening::Pacman(Box::new(run)), notices);
    }
    if setup.pacman.kind == AgentKind::Keyboard {
        return Err(Failure::Usage(
            "without a window nobody can steer; name an agent with -p, such as -p ReflexAgent"
                .to_owned(),
        ));
    }
    common::note_all(&setup.level.notes());
    let draws = arguments.text_graphics && !arguments.format.json;
    let frame_time = Duration::from_secs_f64(arguments.frame_time.unwrap_or(0.0).max(0.0));
    let run = Games {
        setup: &setup,
        numbers: games,
        outputs: &outputs,
        announces: !arguments.format.json,
        frame_time: draws.then_some(frame_time),
    };
    let (played, outcome) = common::on_threads(arguments.threads.threads, || Ok(run.play()))?;
    let reported = report(&arguments, &played, setup.seed);
    outcome.and(reported)
}

fn replay(arguments: &Arguments, path: &Path) -> Outcome {
    let replay = Replay::read(path)?;
    if let Some(base) = &arguments.sharing.link {
        return say_link(replay, base);
    }
    let outputs = arguments.outputs(replay.game..replay.game + 1)?;
    if arguments.wants_window() && outputs.is_empty() {
        return arguments.launch(
            Opening::Document(Document::Replay(Box::new(replay)), path.to_owned()),
            Vec::new(),
        );
    }
    status::show(games::describe_saving);
    games::report_saved(outputs.save_named(&replay, &status::limits()))?;
    games::report_saved(outputs.save_in_series(&replay))?;
    let mut state = replay.setup.start();
    for round in replay.rounds() {
        state.play_all(round.iter().copied())?;
        if arguments.text_graphics && !arguments.format.json {
            say(state.to_text())?;
        }
    }
    let played = Played {
        game: replay.game,
        ending: Ending::of(&state),
        score: state.score(),
        moves: replay.rounds().len() as u32,
        ..Played::default()
    };
    if !arguments.format.json {
        say(played.announcement())?;
    }
    report(arguments, &[played], replay.setup.seed)
}

fn say_link(replay: Replay, base: &str) -> Outcome {
    if replay.setup.has_program() {
        return Err(Failure::Usage(
            "a link never names a program; play the game with --record FILE, and link to that with --replay FILE".to_owned(),
        ));
    }
    common::say_link(Subject::Pacman(PacmanGame::new(replay).into()), base)
}

fn report(arguments: &Arguments, games: &[Played], seed: u64) -> Outcome {
    if arguments.format.json {
        say_json(json!({
            "games": games.iter().map(Played::to_json).collect::<Value>(),
            "wins": Played::wins(games),
            "average_score": Played::average_score(games),
            "think_ms_per_move": Played::cost_per_move(games).0,
            "seed": seed,
        }))?;
    } else if !games.is_empty() {
        say(Played::summary(games))?;
    }
    // An agent that could not make a single move was never a player: that is bad input, not a result.
    if !games.is_empty() && games.iter().all(|game| game.forfeit.is_some() && game.moves == 0) {
        return Err(error!("no game got past its first move").into());
    }
    Ok(())
}
