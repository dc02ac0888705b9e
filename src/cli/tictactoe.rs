//! `plyground tictactoe`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use serde_json::json;

use super::common::{self, Outcome, say, say_json, warn};
use super::flags::{self, Force, Format, Programs, Sharing, Threads};
use super::pictures::SearchPictures;
use super::{interrupt, status};
use crate::drawing::picture;
use crate::game_search::GameSearch;
use crate::launch::{Launch, Opening};
use crate::link::{Subject, TicTacToeGame};
use crate::support::error::error;
use crate::support::text::{count, duration};
use crate::tictactoe::{Board, Method, Solver, Worth};
use crate::{Named, Result};

#[derive(Args)]
#[command(mut_arg("link", |link| link.conflicts_with_all(["picture", "trace"])))]
pub struct Arguments {
    /// Columns x rows, up to 15x15 [default: 3x3, or the size of --board]
    #[arg(long, value_name = "CxR", value_parser = flags::size)]
    size: Option<(usize, usize)>,
    /// How many marks in a row win
    #[arg(long, value_name = "K", default_value_t = 3)]
    in_a_row: usize,
    /// The position, row by row, such as X.O/.X./...
    #[arg(long, allow_hyphen_values = true)]
    board: Option<String>,
    /// minimax, alphabeta or tuned [default: tuned, or alphabeta with --textbook]
    #[arg(long, value_name = "A")]
    algorithm: Option<String>,
    /// Search as the textbooks do: a game is worth 1, 0 or -1, and alpha-beta cuts on equal values
    #[arg(long)]
    textbook: bool,
    /// How many single moves to look ahead [default: to the end]
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Milliseconds after which the best estimate is the answer [default: 30000, or 1000 in the window]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    time: Option<u32>,
    /// Play in the window against your own tictactoe.py
    #[arg(long, value_name = "FILE.py", conflicts_with_all = ["quiet", "json", "size", "in_a_row", "link", "picture", "trace"])]
    agents: Option<PathBuf>,
    #[command(flatten)]
    sharing: Sharing,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    programs: Programs,
    #[command(flatten)]
    pictures: SearchPictures,
    /// Draw the search tree, and not the position
    #[arg(long, requires = "picture")]
    tree: bool,
}

impl Arguments {
    fn method(&self) -> Result<Method> {
        match self.algorithm.as_deref().map(Method::from_name).transpose()? {
            Some(Method::Tuned) if self.textbook => {
                Err(error!("--textbook goes with minimax or alphabeta, and not with tuned"))
            }
            Some(method) => Ok(method),
            None if self.textbook => Ok(Method::AlphaBeta),
            None => Ok(Method::Tuned),
        }
    }

    fn board(&self) -> Result<Board> {
        let (columns, rows) = self.size.unwrap_or((3, 3));
        let Some(text) = &self.board else { return Board::new(columns, rows, self.in_a_row) };
        let board = Board::parse_sized(text, self.in_a_row, Some((columns, rows)))?;
        match board.size() {
            (found_columns, found_rows) if self.size.is_some_and(|size| size != board.size()) => {
                Err(error!(
                    "--board is {found_columns}x{found_rows}, and --size says {columns}x{rows}"
                ))
            }
            _ => Ok(board),
        }
    }
}

pub fn run(arguments: Arguments) -> Outcome {
    let board = arguments.board()?;
    arguments.pictures.check_beside_board(&arguments.force, arguments.tree, None)?;
    let wants_window = arguments.format.wants_window() && !arguments.pictures.are_wanted();
    let usual_time = if wants_window || arguments.sharing.link.is_some() {
        Solver::playing().time
    } else {
        Solver::default().time
    };
    let time = arguments.time.map_or(usual_time, |time| Duration::from_millis(time.into()));
    let solver = Solver {
        method: arguments.method()?,
        depth: flags::check_depth(arguments.depth)?,
        time: time.min(arguments.programs.timeout.unwrap_or(time)),
        threads: arguments.threads.threads.map_or_else(crate::cores, usize::from),
        every_choice: false,
        textbook: arguments.textbook,
    };
    if let Some(base) = &arguments.sharing.link {
        return common::say_link(
            Subject::TicTacToe(TicTacToeGame::new(board, solver).into()),
            base,
        );
    }
    if wants_window || arguments.agents.is_some() {
        let file = arguments
            .agents
            .as_ref()
            .map(|file| arguments.programs.runner().python_file(file))
            .transpose()?;
        let launch = Launch::new(Opening::TicTacToe(board, solver, file));
        return common::open_window(Launch { runner: arguments.programs.runner(), ..launch });
    }
    let (pictures, force) = (&arguments.pictures, &arguments.force);
    if !arguments.tree {
        pictures.save(force, "Tic-tac-toe", picture::Subject::TicTacToe(board.clone().into()))?;
    }
    let name = arguments.tree.then_some("tic-tac-toe");
    pictures.show_tree(force, name, GameSearch::of_board(&board, solver), &interrupt::limits())?;
    status::show_search(1);
    let solved = solver.solve(&board, &interrupt::limits())?;
    if interrupt::has_come() {
        let depth = solved.decision.plies;
        warn(format!("Interrupted. This is the deepest search that finished, of depth {depth}."));
    }
    let worth = solved.worth();
    let nodes = solved.nodes();
    let exact = !matches!(worth, Worth::Estimate(_));
    if arguments.format.json {
        return say_json(json!({
            "player": board.player(),
            "winner": board.winner(),
            "terminal": board.terminal(),
            "value": if exact { json!(solved.value() as i32) } else { json!(solved.value()) },
            "exact": exact,
            "move": solved.decision.action.map(|square| [square.row(), square.column()]),
            "nodes": nodes,
            "seconds": solved.seconds,
            "plies": solved.decision.plies,
            "reason": solved.reason(),
        }));
    }
    say(board.to_string().replace('/', "\n"))?;
    say(format!("Value: {worth}{}", if exact { "" } else { " for X (an estimate)" }))?;
    if let Some(square) = solved.decision.action {
        say(format!("Move for {}: {square}\nWhy: {}", board.player(), solved.reason()))?;
    }
    say(format!("Nodes: {} in {}", count(nodes), duration(solved.seconds)))
}
