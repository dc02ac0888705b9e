//! Checking the functions of a `tictactoe.py` on every position, as strictly as CS50's own checks do.

use crate::Result;
use crate::grade::finding::{Finding, describe_failure};
use crate::grade::report::Report;
use crate::platform::programs::Program;
use crate::search::Limits;
use crate::student::{Definition, TicTacToeFile};
use crate::support::error::excerpt;
use crate::support::text::list;
use crate::tictactoe::{Board, Mark, Solver, Square};

pub const FUNCTIONS: [&str; 8] =
    ["initial_state", "player", "actions", "result", "winner", "terminal", "utility", "minimax"];
/// Python reads a negative index from the other end, so `result` must refuse one itself.
const OFF_THE_BOARD: [[i32; 2]; 4] = [[3, 1], [1, 3], [-1, 2], [2, -1]];

/// What a function did wrong on one board.
struct Fault {
    sentence: String,
    line: Option<u32>,
    /// Whether it gives wrong answers to the file's other functions too. A list for a set does not.
    can_spread: bool,
}

impl Fault {
    fn new(sentence: String) -> Self {
        Self { sentence, line: None, can_spread: true }
    }

    fn of_form(sentence: String) -> Self {
        Self { can_spread: false, ..Self::new(sentence) }
    }
}

struct Checker<'a> {
    file: TicTacToeFile,
    limits: &'a Limits,
}

/// The outer error means that the file is gone.
type Checked<T = ()> = Result<Result<T, Fault>>;

/// One report for each function. `done` is called after every position of every function. If `limits`
/// stop it, the functions that were checked in full are returned.
pub fn grade(program: &Program, limits: &Limits, done: impl Fn()) -> Result<Vec<Report>> {
    let mut checker = Checker { file: TicTacToeFile::for_checking(program.clone()), limits };
    let boards = Board::default().reachable();
    let mut checked = Vec::new();
    for name in FUNCTIONS {
        // A file that cannot be loaded is one error, and not eight.
        let definition = match checker.file.definition(name, limits) {
            Err(_) if limits.check(0).is_err() => break,
            definition => definition?,
        };
        let check = |board: &Board| {
            let checked =
                checker.check(name, board).unwrap_or_else(|lost| Err(Fault::new(lost.to_string())));
            checked.err().map(|fault| (board.clone(), fault))
        };
        let failure = boards.iter().inspect(|_| done()).find_map(check);
        if limits.check(0).is_ok() {
            checked.push(Function { name, definition, failure });
        }
    }
    Ok(checked.iter().map(|function| function.report(&checked, program)).collect())
}

/// How one function did.
struct Function {
    name: &'static str,
    definition: Definition,
    /// The board with the fewest marks on which it is wrong.
    failure: Option<(Board, Fault)>,
}

impl Function {
    fn may_spoil(&self, other: &Self) -> bool {
        let can_spread = self.failure.as_ref().is_some_and(|(_, fault)| fault.can_spread);
        can_spread && other.definition.uses(self.name) && !self.definition.uses(other.name)
    }

    /// One cause is reported once: not again for each function that calls the wrong one.
    fn report(&self, all: &[Self], program: &Program) -> Report {
        let passed = Report::of_check(self.name, None);
        let Some((board, fault)) = &self.failure else { return passed };
        let is_first_cause =
            |one: &&Self| one.may_spoil(self) && !all.iter().any(|other| other.may_spoil(one));
        let causes: Vec<&str> = all.iter().filter(is_first_cause).map(|cause| cause.name).collect();
        if !causes.is_empty() {
            let note =
                format!("It is wrong too, but it relies on {}. Mend that first.", list(causes));
            return Report { points: 0.0, notes: vec![note], ..passed };
        }
        let rows = board.to_string().replace('/', "\n    ");
        let input = (self.name != FUNCTIONS[0]).then(|| format!("On this board:\n    {rows}"));
        let finding = Finding {
            input: input.unwrap_or_default(),
            difference: format!("Your {} {}", self.name, fault.sentence),
            line: fault.line.or(self.definition.line),
            ..Finding::default()
        };
        let report = Report::of_check(self.name, Some(finding.in_program(program)));
        Report { board: Some(board.to_string()), ..report }
    }
}

impl Checker<'_> {
    /// What a function returns, as Python would write it.
    fn call(
        &mut self,
        function: &str,
        board: Option<&Board>,
        action: Option<[i32; 2]>,
    ) -> Checked<String> {
        let call = self.file.call(function, board, action, self.limits)?;
        Ok(match call.failure {
            Some(failure) => {
                Err(Fault { line: failure.line, ..Fault::new(describe_failure(&failure)) })
            }
            None if call.has_changed_board => Err(Fault::new(
                "changes the board that it was given. Work on a deep copy.".to_owned(),
            )),
            None => Ok(call.value),
        })
    }

    /// The assignment leaves `player` and `actions` open on a finished board, and `utility` on any other.
    fn check(&mut self, function: &str, board: &Board) -> Checked {
        let is_empty = *board == Board::default();
        let expected = match (function, board.terminal()) {
            ("initial_state", _) if is_empty => {
                return Ok(self
                    .call(function, None, None)?
                    .and_then(|given| compare(&given, &rows(board))));
            }
            ("initial_state", _) | ("player" | "actions" | "result", true) | ("utility", false) => {
                return Ok(Ok(()));
            }
            ("player", _) => mark(Some(board.player())),
            ("actions", _) => {
                let squares: Vec<String> =
                    board.actions().map(|square| square.to_string()).collect();
                format!("{{{}}}", squares.join(", "))
            }
            ("result", _) => return self.check_result(board),
            ("winner", _) => mark(board.winner()),
            ("terminal", is_over) => if is_over { "True" } else { "False" }.to_owned(),
            ("utility", _) => board.utility().to_string(),
            (_, true) => "None".to_owned(),
            (_, false) => return self.check_minimax(board),
        };
        Ok(self.call(function, Some(board), None)?.and_then(|given| compare(&given, &expected)))
    }

    fn check_result(&mut self, board: &Board) -> Checked {
        let coordinates = |square: Square| [square.row() as i32, square.column() as i32];
        for square in board.actions() {
            let expected = rows(&board.result(square)?);
            let given = self.call("result", Some(board), Some(coordinates(square)))?;
            if let Err(fault) = given.and_then(|given| compare(&given, &expected)) {
                return Ok(Err(Fault {
                    sentence: format!("for the move {square} {}", fault.sentence),
                    ..fault
                }));
            }
        }
        let taken = board.squares().filter(|&square| board.mark(square).is_some());
        let taken = taken.map(|square| (coordinates(square), "taken"));
        // One board with a free square in each of their places is enough.
        let outside = OFF_THE_BOARD.into_iter().filter(|_| board.actions().count() >= 8);
        for (action @ [row, column], why) in
            taken.chain(outside.map(|action| (action, "off the board")))
        {
            if self.file.call("result", Some(board), Some(action), self.limits)?.failure.is_none() {
                let sentence = format!(
                    "accepts ({row}, {column}), which is {why}. It must raise an exception."
                );
                return Ok(Err(Fault::of_form(sentence)));
            }
        }
        Ok(Ok(()))
    }

    fn check_minimax(&mut self, board: &Board) -> Checked {
        let given = match self.call("minimax", Some(board), None)? {
            Ok(given) => given,
            Err(fault) => return Ok(Err(fault)),
        };
        let Some(square) = board.actions().find(|square| square.to_string() == given) else {
            let sentence = format!(
                "returns {}, which is not a legal move as a tuple (i, j).",
                excerpt(&given)
            );
            return Ok(Err(Fault::new(sentence)));
        };
        let best = Solver::default().solve(board, self.limits)?;
        let after = Solver::default().solve(&board.result(square)?, self.limits)?;
        if after.value() == best.value() {
            return Ok(Ok(()));
        }
        let better = best.decision.action.unwrap_or(square);
        Ok(Err(Fault::new(format!(
            "chooses {square} ({}), but {better} is better ({}).",
            after.worth(),
            best.worth()
        ))))
    }
}

fn mark(mark: Option<Mark>) -> String {
    mark.map_or("None".to_owned(), |mark| format!("'{mark}'"))
}

fn rows(board: &Board) -> String {
    let row = |row| {
        format!(
            "[{}]",
            [0, 1, 2].map(|column| mark(board.mark(Square::new(row, column)))).join(", ")
        )
    };
    format!("[{}]", [0, 1, 2].map(row).join(", "))
}

fn compare(given: &str, expected: &str) -> Result<(), Fault> {
    // In Python, True is 1 and False is 0.
    let as_number = |value: &str| value.replace("True", "1").replace("False", "0");
    let items = |value: &str| {
        let mut items: Vec<char> =
            value.chars().filter(|symbol| !"[](){}".contains(*symbol)).collect();
        items.sort_unstable();
        items
    };
    let brackets =
        |value: &str| value.matches(|symbol| "[](){}".contains(symbol)).collect::<String>();
    if as_number(given) == as_number(expected) {
        Ok(())
    } else if items(given) == items(expected) && brackets(given) != brackets(expected) {
        let form = if expected.starts_with('{') { "a set of tuples" } else { "a list of lists" };
        Err(Fault::of_form(format!(
            "returns {}, and CS50's checks ask for {form}.",
            excerpt(given)
        )))
    } else {
        Err(Fault::new(format!("returns {} instead of {expected}.", excerpt(given))))
    }
}
