//! Calling the functions of a `tictactoe.py` written for CS50 AI.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Failure, Session};
use crate::Result;
use crate::platform::programs::{Program, Purpose};
use crate::search::Limits;
use crate::support::error::{error, excerpt};
use crate::tictactoe::{Board, Square};

pub struct TicTacToeFile {
    session: Session,
    /// Whether boards are made of the file's `X`, `O` and `EMPTY`. CS50's checks use their own.
    has_own_marks: bool,
}

/// What a function is given.
#[derive(Clone, Copy)]
pub struct Arguments<'a> {
    pub board: Option<&'a Board>,
    /// A row and a column.
    pub action: Option<[i32; 2]>,
}

/// What one call did.
#[derive(Deserialize)]
pub struct Call {
    /// What it returned, as Python would write it, with a set in order.
    pub value: String,
    pub failure: Option<Failure>,
    pub has_changed_board: bool,
}

/// Where a function is defined, and the names that it uses, itself or through others.
#[derive(Deserialize)]
pub struct Definition {
    pub line: Option<u32>,
    uses: Vec<String>,
}

impl Definition {
    pub fn uses(&self, name: &str) -> bool {
        self.uses.iter().any(|used| used == name)
    }
}

impl TicTacToeFile {
    pub fn for_playing(program: Program) -> Self {
        Self { session: Session::new(program, Purpose::TicTacToe), has_own_marks: true }
    }

    pub fn for_checking(program: Program) -> Self {
        Self { has_own_marks: false, ..Self::for_playing(program) }
    }

    /// Calls a function once for each set of arguments.
    pub fn call(
        &mut self,
        function: &str,
        calls: &[Arguments],
        limits: &Limits,
    ) -> Result<Vec<Call>> {
        let describe = |call: &Arguments| json!([call.board.map(Board::to_string), call.action]);
        let calls: Value = calls.iter().map(describe).collect();
        let question = json!({
            "type": "call", "function": function, "has_own_marks": self.has_own_marks, "calls": calls,
        });
        self.session.ask(&question, limits)
    }

    pub fn definition(&mut self, function: &str, limits: &Limits) -> Result<Definition> {
        self.session.ask(&json!({"type": "uses", "function": function}), limits)
    }

    /// The file's `minimax` move, which must be legal. A list will do for a tuple.
    pub fn choose(&mut self, board: &Board, limits: &Limits) -> Result<Square> {
        let call =
            self.call("minimax", &[Arguments { board: Some(board), action: None }], limits)?.pop();
        let call = call.ok_or_else(|| error!("minimax gave no answer"))?;
        if let Some(failure) = call.failure {
            return Err(error!("minimax failed:\n{}", failure.text));
        } else if call.has_changed_board {
            return Err(error!(
                "minimax, or a function that it calls, changed the board that it was given; result must work on a deep copy"
            ));
        }
        let pair = call.value.replace('[', "(").replace(']', ")");
        board.actions().find(|square| square.to_string() == pair).ok_or_else(|| {
            error!("minimax returned {}, which is not a legal move", excerpt(&call.value))
        })
    }
}
