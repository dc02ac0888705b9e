//! Finding a move in tic-tac-toe, by our search or by a student's file.

use serde::{Deserialize, Serialize};

use super::{Work, Worker};
use crate::Result;
use crate::platform::jobs::Context;
use crate::platform::programs::Program;
use crate::student::TicTacToeFile;
use crate::tictactoe::{Board, Solved, Solver, Square};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Solve {
    pub board: Board,
    pub solver: Solver,
}

impl Work for Solve {
    type Output = Solved;

    fn run(self, _: &Worker, context: &Context) -> Result<Solved> {
        self.solver.solve(&self.board, &context.limits)
    }
}

/// Asks a `tictactoe.py` for its move.
#[derive(Serialize, Deserialize)]
pub struct AskFile {
    /// Changes whenever the user picks a file, so that an edited one is started again.
    pub id: u64,
    pub program: Program,
    pub board: Board,
}

pub(super) struct RunningFile {
    id: u64,
    file: TicTacToeFile,
}

impl Work for AskFile {
    type Output = Square;

    fn run(self, worker: &Worker, context: &Context) -> Result<Square> {
        let mut cache = worker.tictactoe_file.lock();
        let start = || RunningFile { id: self.id, file: TicTacToeFile::for_playing(self.program) };
        let mut running =
            cache.take().filter(|running| running.id == self.id).unwrap_or_else(start);
        let square = running.file.choose(&self.board, &context.limits)?;
        *cache = Some(running);
        Ok(square)
    }
}
