//! Checking the functions of a `tictactoe.py` on every position, as strictly as CS50's own checks do.

use crate::Result;
use crate::grade::finding::{Finding, describe_failure};
use crate::grade::report::Report;
use crate::platform::programs::Program;
use crate::search::Limits;
use crate::student::{Arguments, Call, Definition, TicTacToeFile};
use crate::support::error::excerpt;
use crate::support::text::list;
use crate::tictactoe::{Board, Mark, Solver, Square};

pub const FUNCTIONS: [&str; 8] =
    ["initial_state", "player", "actions", "result", "winner", "terminal", "utility", "minimax"];
/// Python reads a negative index from the other end, so `result` must refuse one itself.
const OFF_THE_BOARD: [[i32; 2]; 4] = [[3, 1], [1, 3], [-1, 2], [2, -1]];

/// How many boards go into one question.
const BATCH: usize = 100;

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

/// One report for each function. `done` is called after every position of every function. If `limits`
/// stop it, the functions that were checked in full are returned.
pub fn grade(program: &Program, limits: &Limits, done: impl Fn()) -> Result<Vec<Report>> {
    let mut file = TicTacToeFile::for_checking(program.clone());
    let boards = Board::default().reachable();
    let mut checked = Vec::new();
    for name in FUNCTIONS {
        // A file that cannot be loaded is one error, and not eight.
        let definition = match file.definition(name, limits) {
            Err(_) if limits.check(0).is_err() => break,
            definition => definition?,
        };
        // A plain minimax takes seconds on an early board, and each answer has a time limit.
        let mut batches = boards.chunks(if name == "minimax" { 1 } else { BATCH });
        let failure = batches.find_map(|boards| {
            boards.iter().for_each(|_| done());
            first_fault(&mut file, name, boards, limits)
        });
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

fn first_fault(
    file: &mut TicTacToeFile,
    function: &str,
    boards: &[Board],
    limits: &Limits,
) -> Option<(Board, Fault)> {
    let arguments: Vec<Arguments> =
        boards.iter().flat_map(|board| arguments(function, board)).collect();
    let calls = match (file.call(function, &arguments, limits), boards) {
        (Ok(calls), _) => calls,
        (Err(lost), [board]) => {
            return Some((board.clone(), Fault::new(format!("gives no answer: {lost}"))));
        }
        // It has hung or crashed on one of them.
        (Err(_), _) => {
            return boards.chunks(1).find_map(|board| first_fault(file, function, board, limits));
        }
    };
    arguments.into_iter().zip(calls).find_map(|(arguments, call)| {
        let board = arguments.board.cloned().unwrap_or_default();
        let checked = match arguments.action {
            Some(action) => check_result(&board, action, call),
            None => returned(call).and_then(|given| check(function, &board, &given)),
        };
        checked.err().map(|fault| (board, fault))
    })
}

/// The assignment leaves `player` and `actions` open on a finished board, and `utility` on any other.
fn arguments<'a>(function: &str, board: &'a Board) -> Vec<Arguments<'a>> {
    let alone = Arguments { board: Some(board), action: None };
    match (function, board.terminal()) {
        ("initial_state", _) if *board == Board::default() => {
            vec![Arguments { board: None, ..alone }]
        }
        ("initial_state", _) | ("player" | "actions" | "result", true) | ("utility", false) => {
            Vec::new()
        }
        ("result", _) => {
            // On the empty board, a negative index finds a free square.
            let outside = OFF_THE_BOARD.into_iter().filter(|_| *board == Board::default());
            let actions = board.squares().map(coordinates).chain(outside);
            actions.map(|action| Arguments { action: Some(action), ..alone }).collect()
        }
        _ => vec![alone],
    }
}

fn coordinates(square: Square) -> [i32; 2] {
    [square.row() as i32, square.column() as i32]
}

/// What a call returned, as Python would write it.
fn returned(call: Call) -> Result<String, Fault> {
    match call.failure {
        Some(failure) => {
            Err(Fault { line: failure.line, ..Fault::new(describe_failure(&failure)) })
        }
        None if call.has_changed_board => {
            Err(Fault::new("changes the board that it was given. Work on a deep copy.".to_owned()))
        }
        None => Ok(call.value),
    }
}

fn check(function: &str, board: &Board, given: &str) -> Result<(), Fault> {
    let expected = match function {
        "initial_state" => rows(board),
        "player" => mark(Some(board.player())),
        "actions" => {
            let squares: Vec<String> = board.actions().map(|square| square.to_string()).collect();
            format!("{{{}}}", squares.join(", "))
        }
        "winner" => mark(board.winner()),
        "terminal" => if board.terminal() { "True" } else { "False" }.to_owned(),
        "utility" => board.utility().to_string(),
        _ if board.terminal() => "None".to_owned(),
        _ => return check_minimax(board, given),
    };
    compare(given, &expected)
}

fn check_result(board: &Board, action @ [row, column]: [i32; 2], call: Call) -> Result<(), Fault> {
    let square = board.squares().find(|&square| coordinates(square) == action);
    if let Some(next) = square.and_then(|square| board.result(square).ok()) {
        let checked = returned(call).and_then(|given| compare(&given, &rows(&next)));
        let for_move = |fault: Fault| Fault {
            sentence: format!("for the move ({row}, {column}) {}", fault.sentence),
            ..fault
        };
        return checked.map_err(for_move);
    }
    let why = if square.is_some() { "taken" } else { "off the board" };
    let accepted = Fault::of_form(format!(
        "accepts ({row}, {column}), which is {why}. It must raise an exception."
    ));
    if call.failure.is_some() { Ok(()) } else { Err(accepted) }
}

fn check_minimax(board: &Board, given: &str) -> Result<(), Fault> {
    let square = board.actions().find(|square| square.to_string() == given).ok_or_else(|| {
        Fault::new(format!(
            "returns {}, which is not a legal move as a tuple (i, j).",
            excerpt(given)
        ))
    })?;
    let solve = |board: &Board| Solver::default().solve(board, &Limits::default());
    match (solve(board), board.result(square).and_then(|next| solve(&next))) {
        (Ok(best), Ok(after)) if after.value() != best.value() => {
            let better = best.decision.action.unwrap_or(square);
            Err(Fault::new(format!(
                "chooses {square} ({}), but {better} is better ({}).",
                after.worth(),
                best.worth()
            )))
        }
        _ => Ok(()),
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
