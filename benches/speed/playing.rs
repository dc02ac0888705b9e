//! How strongly the AI plays, over many games.

use std::ffi::OsStr;
use std::process::Command;
use std::time::Duration;

use plyground::search::Limits;
use plyground::tictactoe::{Board, Claim, Mark, Solver, Square};
use plyground::{Error, seed};
use rand::seq::IteratorRandom;
use rayon::prelude::*;

use crate::Outcome;

const OPENINGS: u64 = 10;
/// Nothing was fitted or tuned on this seed.
const SEED: u64 = 270_109;

/// Five in a row on 15x15, against the program in `PLYGROUND_OPPONENT`, such as an earlier release, or
/// else against the full search alone. Each opening is played with both marks.
pub fn threats() -> Outcome {
    let games = (0..2 * OPENINGS).into_par_iter();
    let results: Vec<(i32, usize)> = games
        .map(|game| five_in_a_row(game / 2, [Mark::X, Mark::O][game as usize % 2]))
        .collect::<plyground::Result<_>>()?;
    let count = |utility: i32| results.iter().filter(|result| result.0 == utility).count();
    let mut lengths: Vec<usize> = results.iter().map(|result| result.1).collect();
    lengths.sort_unstable();
    println!(
        "threat search: {} wins, {} draws and {} losses; per game, the moves of the longest win it announced: {lengths:?}",
        count(1),
        count(0),
        count(-1)
    );
    Ok(())
}

/// The utility for the player with threat search, and the longest forced win that it found.
fn five_in_a_row(opening: u64, ours: Mark) -> plyground::Result<(i32, usize)> {
    let mut board = Board::new(15, 15, 5)?;
    let centre = (0..49).map(|place| Square::new(4 + place / 7, 4 + place % 7));
    for square in centre.sample(&mut seed::rng(&[SEED, opening]), 4) {
        board = board.result(square)?;
    }
    let solver = Solver { time: Duration::from_secs(1), ..Solver::default() };
    let mut longest = 0;
    while !board.terminal() {
        let square = if board.player() == ours {
            let solved = solver.solve(&board, &Limits::default())?;
            if let Claim::WinsByThreats { moves } = solved.claim() {
                longest = longest.max(moves);
            }
            solved.decision.action
        } else {
            opponents_move(&board, solver)?
        };
        board = board.result(square.ok_or_else(|| Error::new("a player has no move"))?)?;
    }
    Ok((board.utility() * if ours == Mark::X { 1 } else { -1 }, longest))
}

fn opponents_move(board: &Board, solver: Solver) -> plyground::Result<Option<Square>> {
    let Some(program) = std::env::var_os("PLYGROUND_OPPONENT") else {
        let full_search = Solver { depth: Some(u32::MAX), ..solver };
        return Ok(full_search.solve(board, &Limits::default())?.decision.action);
    };
    let time = solver.time.as_millis();
    let line = format!("tictactoe --board {board} --in-a-row 5 --time {time} --threads 1 --json");
    let answer = json_of(&program, &line).map_err(|cause| Error::new(cause.to_string()))?;
    let square: Option<(usize, usize)> = serde_json::from_value(answer["move"].clone()).ok();
    Ok(square.map(|(row, column)| Square::new(row, column)))
}

pub fn champion() -> Outcome {
    for setting in [
        "smallClassic -k 1",
        "smallClassic",
        "mediumClassic",
        "contestClassic -g Directional",
        "originalClassic",
    ] {
        let line = format!("pacman -l {setting} -p Champion -n 200 --seed 90210 --json");
        let run = json_of(env!("CARGO_BIN_EXE_plyground").as_ref(), &line)?;
        let games = run["games"].as_array().ok_or("there are no games")?;
        let wins = games.iter().filter(|game| game["outcome"] == "win").count();
        let points: f64 = games.iter().filter_map(|game| game["score"].as_f64()).sum();
        let count = games.len();
        println!("{setting}: {wins} wins of {count}, averaging {:.1}", points / count as f64);
    }
    Ok(())
}

/// What a command prints, or else its complaint.
fn json_of(program: &OsStr, line: &str) -> Outcome<serde_json::Value> {
    let output = Command::new(program).args(line.split(' ')).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(serde_json::from_slice(&output.stdout)?)
}
