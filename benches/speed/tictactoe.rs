//! Solving the larger boards of tic-tac-toe.

use plyground::search::Limits;
use plyground::tictactoe::{Board, Solver};

use crate::{Outcome, timed};

pub fn draws() -> Outcome {
    for (columns, rows) in [(6, 6), (7, 6), (7, 7)] {
        let board = Board::new(columns, rows, 5)?;
        let (solved, seconds) = timed(|| Solver::default().solve(&board, &Limits::default()));
        let solved = solved?;
        println!(
            "tic-tac-toe {columns}x{rows}, five in a row: {} in {seconds:.3} s and {} nodes",
            solved.worth(),
            solved.nodes()
        );
    }
    Ok(())
}
