//! Proving the shortest way to eat every dot, and drawing a search of the largest maze.

use std::process::{Command, Stdio};

use plyground::maze::Task;
use plyground::pacman::Level;
use plyground::puzzle::{Puzzle, Query};
use plyground::search::Limits;

use crate::{Outcome, timed};

/// The time includes the trial of A* that comes first by default.
pub fn tours() -> Outcome {
    let names = ["mediumSearch", "bigSearch", "originalClassic", "courtyard"];
    for level in names.into_iter().flat_map(Level::find) {
        let (puzzle, limits) = (Puzzle::Maze(level.layout.to_maze()), Limits::default());
        let (answer, seconds) = timed(|| {
            let mut query = Query { task: Task::Food, ..puzzle.usual_query() };
            query.options.strategy = puzzle.usual_strategy(&query, &limits);
            puzzle.solve(&query, &limits)
        });
        let answer = answer?;
        let (cost, bound) = answer.cost.zip(answer.lower_bound).ok_or("there is no bound")?;
        println!(
            "{}: a walk of {cost} and a lower bound of {bound} in {seconds:.3} s, of which dynamic programming takes {:.3} s",
            level.name, answer.seconds
        );
    }
    Ok(())
}

pub fn picture() -> Outcome {
    let folder = tempfile::tempdir()?;
    let run = |line: &str| -> Outcome {
        let mut command = Command::new(env!("CARGO_BIN_EXE_plyground"));
        command.args(line.split(' ')).current_dir(&folder).stdout(Stdio::null());
        let output = command.output()?;
        if output.status.success() { Ok(()) } else { Err(String::from_utf8(output.stderr)?.into()) }
    };
    run("generate maze --size 4095x4095 --seed 1 -o maze.txt")?;
    let (searched, search) = timed(|| run("path maze.txt -q"));
    let (drawn, picture) = timed(|| run("path maze.txt --png maze.png"));
    searched.and(drawn)?;
    println!(
        "path on a 4095x4095 maze: {search:.2} s; with --png: {picture:.2} s, {:.2} times as long",
        picture / search
    );
    Ok(())
}
