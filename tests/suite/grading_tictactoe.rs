//! Grading a CS50 file, played by functions that share no code with the grader's.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::relay::run_with;
use crate::support::{folder_with, list, text};

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Squares([Option<char>; 9]);

impl Squares {
    fn player(self) -> char {
        ['X', 'O'][self.0.iter().flatten().count() % 2]
    }

    fn actions(self) -> impl DoubleEndedIterator<Item = usize> {
        (0..9).filter(move |&square| self.0[square].is_none())
    }

    fn result(mut self, square: usize) -> Self {
        self.0[square] = Some(self.player());
        self
    }

    fn winner(self) -> Option<char> {
        let lines = LINES.map(|line| line.map(|square| self.0[square]));
        lines.into_iter().find_map(|[a, b, c]| a.filter(|_| a == b && b == c))
    }

    fn terminal(self) -> bool {
        self.winner().is_some() || self.actions().next().is_none()
    }

    fn utility(self) -> i32 {
        self.winner().map_or(0, |mark| if mark == 'X' { 1 } else { -1 })
    }

    /// The value and the last of the best moves, which need not be the fastest win.
    fn minimax(self, known: &mut HashMap<Self, i32>) -> (i32, Option<usize>) {
        if self.terminal() {
            return (self.utility(), None);
        }
        let valued = self.actions().map(|square| {
            let next = self.result(square);
            let value = known.get(&next).copied().unwrap_or_else(|| next.minimax(known).0);
            known.insert(next, value);
            (value, Some(square))
        });
        valued.max_by_key(|&(value, _)| if self.player() == 'X' { value } else { -value }).unwrap()
    }
}

fn right_result(function: &str, call: &Value, known: &mut HashMap<Squares, i32>) -> Value {
    let marks = call[0].as_str().unwrap_or(".........").chars().filter(|&mark| mark != '/');
    let marks: Vec<_> = marks.map(|mark| (mark != '.').then_some(mark)).collect();
    let board = Squares(marks.try_into().unwrap());
    let pair = |square: usize| format!("{:?}", (square / 3, square % 3));
    let mark = |mark: Option<char>| mark.map_or("None".to_owned(), |mark| format!("{mark:?}"));
    let rows = |board: Squares| {
        let rows: Vec<String> = board.0.map(mark).chunks(3).map(|row| row.join(", ")).collect();
        format!("[[{}]]", rows.join("], ["))
    };
    let value = match function {
        "initial_state" => rows(board),
        "player" => mark(Some(board.player())),
        "actions" => format!("{{{}}}", board.actions().map(pair).collect::<Vec<_>>().join(", ")),
        "result" => {
            let action = format!("({}, {})", call[1][0], call[1][1]);
            match board.actions().find(|&square| pair(square) == action) {
                Some(square) => rows(board.result(square)),
                None => return raising("ValueError: not a move"),
            }
        }
        "winner" => mark(board.winner()),
        "terminal" => u8::from(board.terminal()).to_string(),
        "utility" => board.utility().to_string(),
        _ => board.minimax(known).1.map_or("None".to_owned(), pair),
    };
    returning(&value)
}

fn returning(value: &str) -> Value {
    json!({"value": value, "has_changed_board": false})
}

fn raising(text: &str) -> Value {
    json!({"value": "None", "has_changed_board": false, "failure": {"cause": "raised", "text": text}})
}

/// Grades a file that is right, except where `wrong` gives a result for a function and a board.
fn grade(flags: &str, wrong: fn(&str, &str) -> Option<Value>) -> (i32, String, String) {
    let folder = folder_with(&[("tictactoe.py", "")]);
    run_with(folder.path(), &format!("grade --agents tictactoe.py {flags}"), move |_, _| {
        let mut known = HashMap::new();
        Box::new(move |question| {
            if question["type"] == "uses" {
                let uses =
                    if question["function"] == "utility" { vec!["winner"] } else { Vec::new() };
                return json!({"result": {"uses": uses}});
            }
            let function = text(&question["function"]);
            let answer = |call: &Value| {
                let result = wrong(function, call[0].as_str().unwrap_or(""));
                result.unwrap_or_else(|| right_result(function, call, &mut known))
            };
            json!({"result": list(&question["calls"]).iter().map(answer).collect::<Value>()})
        })
    })
}

#[test]
fn a_right_file_passes_on_every_position() {
    let (code, output, _) = grade("", |_, _| None);
    assert_eq!(output.matches(": right\n").count(), 8, "{output}");
    assert!(code == 0 && output.ends_with("Total: 8/8\n"), "{output}");
}

#[test]
fn each_wrong_function_is_shown_on_the_simplest_board() {
    fn wrong(function: &str, board: &str) -> Option<Value> {
        Some(match function {
            "initial_state" => returning("[]"),
            "player" => returning("'X'"),
            "actions" => json!({"value": "[]", "has_changed_board": true}),
            "result" if board == ".../.../..." => return None,
            "result" => returning("[]"),
            "winner" => returning("None"),
            "terminal" => raising("NameError: full"),
            "utility" => returning("0"),
            _ if board == "X../.../..." => returning("(0, 1)"),
            _ => return None,
        })
    }
    let (code, output, errors) = grade("--json", wrong);
    let report: Value = serde_json::from_str(&output).expect(&errors);
    let expected = [
        ("initial_state", 0, "returns [] instead of [[None, None, None], "),
        ("player", 1, "returns 'X' instead of 'O'"),
        ("actions", 0, "changes the board"),
        ("result", 1, "accepts (0, 0), which is taken"),
        ("winner", 5, "returns None instead of 'X'"),
        ("terminal", 0, "NameError: full"),
        ("minimax", 1, "chooses (0, 1) (X wins in 3), but (1, 1) is better (draw)"),
    ];
    let (explained, relying): (Vec<&Value>, Vec<&Value>) =
        list(&report["questions"]).iter().partition(|found| found["detail"].is_string());
    assert_eq!((code, explained.len()), (1, expected.len()));
    for (found, (name, marks, detail)) in explained.into_iter().zip(expected) {
        assert!(found["name"] == name && found["points"] == 0, "{found}");
        assert_eq!(text(&found["board"]).matches(['X', 'O']).count(), marks, "{found}");
        assert!(text(&found["detail"]).contains(detail), "{found}");
    }
    assert_eq!(
        relying[0]["notes"],
        json!(["It is wrong too, but it relies on winner. Mend that first."])
    );
    let (_, output, _) = grade("", wrong);
    assert!(
        output.contains("player: wrong\n  On this board:\n      X..\n      ...\n      ...\n"),
        "{output}"
    );
}
