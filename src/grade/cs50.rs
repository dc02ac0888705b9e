//! CS50's tic-tac-toe assignment: playing against a student's file, and checking its seven functions.

use serde_json::{Value, json};

use crate::platform::programs::{Connection, Program};
use crate::search::Limits;
use crate::support::error::{error, excerpt};
use crate::tictactoe::{Board, Mark, Solver, Square};
use crate::{Error, Result};

/// A running `tictactoe.py`.
pub struct TicTacToeFile {
    program: Program,
    connection: Option<Connection>,
}

/// How one function did on every position.
#[derive(Clone, Debug)]
pub struct FunctionReport {
    /// The function's name.
    pub name: &'static str,
    /// The board with the fewest marks on which it is wrong, and what it did there.
    pub failure: Option<(Board, Error)>,
}

impl TicTacToeFile {
    /// The functions that the assignment asks for.
    pub const FUNCTIONS: [&str; 7] =
        ["player", "actions", "result", "winner", "terminal", "utility", "minimax"];

    /// A file that is started at the first question.
    pub fn new(program: Program) -> Self {
        Self { program, connection: None }
    }

    /// What a function returns or, as the inner error, what it raised.
    fn call(
        &mut self,
        function: &str,
        board: &Board,
        action: Option<Square>,
        limits: &Limits,
    ) -> Result<Result<Value>> {
        let mut connection = self
            .connection
            .take()
            .map_or_else(|| self.program.start(json!({"game": "tictactoe"}), &limits.cancel), Ok)?;
        let mut question =
            json!({"type": "call", "function": function, "board": board.to_string()});
        if let Some(square) = action {
            question["action"] = coordinates(square);
        }
        let mut result = connection.ask(&question, &limits.cancel)?["result"].take();
        self.connection = Some(connection);
        if result["changed"] == true {
            return Err(error!("it changed the board that it was given; work on a deep copy"));
        }
        Ok(match result["raised"].as_str() {
            Some(traceback) => Err(Error::new(traceback.trim_end())),
            None => Ok(result["value"].take()),
        })
    }

    /// The file's `minimax` move, which must be legal.
    pub fn choose(&mut self, board: &Board, limits: &Limits) -> Result<Square> {
        let answer = self.call("minimax", board, None, limits)??;
        let square = board.actions().find(|&square| coordinates(square) == answer);
        square.ok_or_else(|| {
            error!("minimax returned {}, which is not a legal move", excerpt(&answer.to_string()))
        })
    }

    /// Checks each function on all 5,478 positions. `done` is called after every position of every function.
    /// If `limits` stop it, the functions that were checked in full are returned.
    pub fn grade(&mut self, limits: &Limits, done: impl Fn()) -> Result<Vec<FunctionReport>> {
        let boards = Board::default().reachable();
        // A file that cannot even be loaded is one error, not seven.
        self.connection = Some(self.program.start(json!({"game": "tictactoe"}), &limits.cancel)?);
        let check = |name| {
            let failure = boards.iter().inspect(|_| done()).find_map(|board| {
                let checked = limits.check(0).map_err(Error::from);
                Some((board.clone(), checked.and_then(|()| self.check(name, board, limits)).err()?))
            });
            limits.check(0).is_ok().then_some(FunctionReport { name, failure })
        };
        Ok(Self::FUNCTIONS.into_iter().map_while(check).collect())
    }

    /// The assignment leaves `player` and `actions` open on a finished board, and `utility` on any other.
    fn check(&mut self, function: &str, board: &Board, limits: &Limits) -> Result<()> {
        let expected = match (function, board.terminal()) {
            ("player" | "actions" | "result", true) | ("utility", false) => return Ok(()),
            ("player", _) => json!(board.player()),
            ("actions", _) => board.actions().map(coordinates).collect(),
            ("result", _) => return self.check_result(board, limits),
            ("winner", _) => json!(board.winner()),
            ("terminal", over) => json!(over),
            ("utility", _) => json!(board.utility()),
            (_, true) => Value::Null,
            (_, false) => return self.check_minimax(board, limits),
        };
        let mut answer = self.call(function, board, None, limits)??;
        if let Value::Array(actions) = &mut answer {
            actions.sort_by_key(Value::to_string);
        }
        compare(&answer, &expected)
    }

    fn check_result(&mut self, board: &Board, limits: &Limits) -> Result<()> {
        for square in board.squares() {
            match (self.call("result", board, Some(square), limits)?, board.result(square)) {
                (Ok(_), Err(_)) => {
                    return Err(error!(
                        "it accepted {square}, which is taken; it must raise an exception"
                    ));
                }
                (Err(_), Err(_)) => {}
                (answer, Ok(next)) => {
                    let rows: Vec<Vec<Option<Mark>>> = (0..3)
                        .map(|row| {
                            (0..3).map(|column| next.mark(Square::new(row, column))).collect()
                        })
                        .collect();
                    answer
                        .and_then(|answer| compare(&answer, &json!(rows)))
                        .map_err(|fault| error!("for the move {square}, {fault}"))?;
                }
            }
        }
        Ok(())
    }

    fn check_minimax(&mut self, board: &Board, limits: &Limits) -> Result<()> {
        let square = self.choose(board, limits)?;
        let best = Solver::default().solve(board, limits)?;
        let after = Solver::default().solve(&board.result(square)?, limits)?;
        if after.value() == best.value() {
            return Ok(());
        }
        let better = best.decision.action.unwrap_or(square);
        Err(error!(
            "it chose {square} ({}), but {better} is better ({})",
            after.worth(),
            best.worth()
        ))
    }
}

fn coordinates(square: Square) -> Value {
    json!([square.row(), square.column()])
}

fn compare(answer: &Value, expected: &Value) -> Result<()> {
    if answer == expected || answer.as_f64().is_some_and(|number| Some(number) == expected.as_f64())
    {
        return Ok(());
    }
    let python = |value: &Value| {
        excerpt(
            &value
                .to_string()
                .replace("null", "None")
                .replace("true", "True")
                .replace("false", "False"),
        )
    };
    Err(error!("it returned {} instead of {}", python(answer), python(expected)))
}
