//! How strongly the AI plays, over many games.

use std::time::Duration;

use plyground::search::Limits;
use plyground::seed;
use plyground::tictactoe::{Board, Claim, Mark, Solver, Square};
use rand::seq::IteratorRandom;
use rayon::prelude::*;

use crate::Outcome;

const OPENINGS: u64 = 10;
/// Nothing was fitted or tuned on this seed.
const SEED: u64 = 70_109;

/// Five in a row on 15x15, against the same search without threats. Each opening is played with both marks.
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
    let with_threats = Solver { time: Duration::from_secs(1), ..Solver::default() };
    let without = Solver { depth: Some(u32::MAX), ..with_threats };
    let mut longest = 0;
    loop {
        let solver = if board.player() == ours { with_threats } else { without };
        let solved = solver.solve(&board, &Limits::default())?;
        if let Claim::WinsByThreats { moves } = solved.claim() {
            longest = longest.max(moves);
        }
        match solved.decision.action {
            Some(square) => board = board.result(square)?,
            None => return Ok((board.utility() * if ours == Mark::X { 1 } else { -1 }, longest)),
        }
    }
}

pub fn champion() -> Outcome {
    for setting in [
        "smallClassic -k 1",
        "smallClassic",
        "mediumClassic",
        "contestClassic -g Directional",
        "originalClassic",
    ] {
        let line = format!("pacman -l {setting} -p Champion -n 200 --seed 90210 -q");
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_plyground"));
        let printed = String::from_utf8(command.args(line.split(' ')).output()?.stdout)?;
        let is_summary = |line: &&str| line.starts_with("Average") || line.starts_with("Win Rate");
        println!("{setting}: {}", Vec::from_iter(printed.lines().filter(is_summary)).join("; "));
    }
    Ok(())
}
