//! The command line. Each command parses, calls the library and prints.

mod analyze;
mod arena;
mod common;
mod degrees;
mod flags;
mod generate;
mod grade;
mod interrupt;
mod levels;
mod namesake;
mod pacman;
mod path;
mod pictures;
mod review;
mod status;
mod tictactoe;
mod trace;
mod tree;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use common::{Failure, Outcome, open_window, say, warn};

use crate::Document;
use crate::launch::{Launch, Opening};
use crate::link::Link;
use crate::platform::{clock, programs};
use crate::search::Stopped;
use crate::support::names;

/// Classical AI search that you can watch: Pacman, tic-tac-toe, game trees and path finding.
///
/// With no arguments, it opens the window on a game that is ready to play.
#[derive(Parser)]
#[command(name = "plyground", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// A layout, replay, tree, graph, maze, map or degrees folder to open in its scene, or a link
    #[arg(value_name = "FILE|LINK")]
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play Pacman, in the place of `python pacman.py`
    Pacman(pacman::Arguments),
    /// Show a Pacman position, and what an agent makes of it
    Analyze(analyze::Arguments),
    /// Judge every move of a recorded game
    Review(review::Arguments),
    /// Search a game tree file
    Tree(tree::Arguments),
    /// Play or solve tic-tac-toe
    Tictactoe(tictactoe::Arguments),
    /// Find a path in a layout, text maze, graph or MovingAI map
    Path(path::Arguments),
    /// Find the shortest chain of films between two people
    Degrees(degrees::Arguments),
    /// Compare agents over many games
    Arena(arena::Arguments),
    /// Grade your project by the course's autograder, and say what is wrong
    Grade(grade::Arguments),
    /// List the built-in levels
    Levels(levels::Arguments),
    /// Write a random level
    Generate(generate::Arguments),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

/// Runs the `plyground` program on the process's arguments.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    interrupt::listen();
    clock::discount_suspensions();
    status::start();
    let outcome = run(arguments);
    status::finish();
    programs::stop_all();
    let code = match outcome {
        Ok(()) | Err(Failure::ClosedPipe) => 0,
        Err(Failure::Reported) => 1,
        // That is how an interrupted search fails, and it would not be true here.
        Err(Failure::Input(error))
            if interrupt::has_come() && error == Stopped::OutOfTime.into() =>
        {
            1
        }
        Err(Failure::Input(error)) => {
            warn(format!("error: {error}"));
            1
        }
        Err(Failure::Usage(message)) => {
            warn(format!("error: {message}"));
            2
        }
    };
    ExitCode::from(interrupt::exit_code().unwrap_or(code))
}

fn run(arguments: Arguments) -> Outcome {
    match arguments.command {
        Some(Command::Pacman(arguments)) => pacman::run(arguments),
        Some(Command::Analyze(arguments)) => analyze::run(arguments),
        Some(Command::Review(arguments)) => review::run(arguments),
        Some(Command::Tree(arguments)) => tree::run(arguments),
        Some(Command::Tictactoe(arguments)) => tictactoe::run(arguments),
        Some(Command::Path(arguments)) => path::run(arguments),
        Some(Command::Degrees(arguments)) => degrees::run(arguments),
        Some(Command::Arena(arguments)) => arena::run(arguments),
        Some(Command::Grade(arguments)) => grade::run(arguments),
        Some(Command::Levels(arguments)) => levels::run(arguments),
        Some(Command::Generate(arguments)) => generate::run(arguments),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "plyground", &mut script);
            say(String::from_utf8_lossy(&script))
        }
        None => arguments.file.map_or_else(|| open_window(Launch::new(Opening::Usual)), open_file),
    }
}

fn open_file(file: PathBuf) -> Outcome {
    if let Some(address) = common::link_in(&file) {
        return open_window(Launch::new(Opening::Link(Link::parse(address)?)));
    }
    let document = common::open_document(&file);
    if document.is_err()
        && !file.exists()
        && file.extension().is_none()
        && file.components().count() == 1
    {
        let commands = Arguments::command();
        let unknown = names::unknown(
            "command or file",
            &file.to_string_lossy(),
            commands.get_subcommands().map(|command| command.get_name()),
        );
        return Err(Failure::Usage(unknown.to_string()));
    }
    let (document, notes) = document?;
    if common::HAS_WINDOW {
        return common::show_document(document, file, notes);
    }
    let command: &[&str] = match document {
        Document::Level(_) => &["analyze", "--layout"],
        Document::Replay(_) => &["pacman", "--replay"],
        Document::Tree(_) => &["tree", "--"],
        Document::Puzzle(..) => &["path", "--"],
        Document::Degrees(_) => &["degrees", "--"],
        Document::Lessons(_) => return common::show_document(document, file, notes),
        Document::Weights(_) => {
            return Err(Failure::Usage("weights go with an agent: -a weights=FILE".to_owned()));
        }
    };
    run(Arguments::parse_from(["plyground"].iter().chain(command).map(PathBuf::from).chain([file])))
}
