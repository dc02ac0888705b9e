//! Grading a CS50 file, played by functions that share no code with the grader's.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::relay::run_with;
use crate::support::{folder_with, list, number, text};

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

fn right_result(question: &Value, known: &mut HashMap<Squares, i32>) -> Value {
    let marks = text(&question["board"]).chars().filter(|&mark| mark != '/');
    let marks: Vec<_> = marks.map(|mark| (mark != '.').then_some(mark)).collect();
    let board = Squares(marks.try_into().unwrap());
    let pair = |square: usize| [square / 3, square % 3];
    let value = match text(&question["function"]) {
        "player" => json!(board.player()),
        // A Python set has no order.
        "actions" => json!(board.actions().rev().map(pair).collect::<Vec<_>>()),
        "result" => {
            let square = 3.0 * number(&question["action"][0]) + number(&question["action"][1]);
            if board.0[square as usize].is_some() {
                return json!({"raised": "ValueError: taken"});
            }
            json!(board.result(square as usize).0.chunks(3).collect::<Vec<_>>())
        }
        "winner" => json!(board.winner()),
        "terminal" => json!(board.terminal()),
        "utility" => json!(f64::from(board.utility())),
        _ => json!(board.minimax(known).1.map(pair)),
    };
    json!({"value": value})
}

/// Grades a file that is right, except where `wrong` gives a result for a function and a board.
fn grade(flags: &str, wrong: fn(&str, &str) -> Option<Value>) -> (i32, String, String) {
    let folder = folder_with(&[("tictactoe.py", "")]);
    run_with(folder.path(), &format!("grade --agents tictactoe.py {flags}"), move |_, _| {
        let mut known = HashMap::new();
        Box::new(move |question| {
            let result = wrong(text(&question["function"]), text(&question["board"]));
            json!({"result": result.unwrap_or_else(|| right_result(question, &mut known))})
        })
    })
}

#[test]
fn a_right_file_passes_on_every_position() {
    let (code, output, _) = grade("", |_, _| None);
    assert_eq!(output.matches(": right on every position\n").count(), 7, "{output}");
    assert!(code == 0 && output.ends_with("Total: 7/7\n"), "{output}");
}

#[test]
fn each_wrong_function_is_shown_on_the_simplest_board() {
    fn wrong(function: &str, board: &str) -> Option<Value> {
        Some(match function {
            "player" => json!({"value": "X"}),
            "actions" => json!({"value": [], "changed": true}),
            "result" if board == ".../.../..." => return None,
            "result" => json!({"value": []}),
            "winner" => json!({"value": null}),
            "terminal" => json!({"raised": "NameError: full\n"}),
            "utility" => json!({"value": 0}),
            _ if board == "X../.../..." => json!({"value": [0, 1]}),
            _ => return None,
        })
    }
    let (code, output, errors) = grade("--json", wrong);
    let report: Value = serde_json::from_str(&output).expect(&errors);
    let expected = [
        ("player", 1, "it returned \"X\" instead of \"O\""),
        ("actions", 0, "it changed the board"),
        ("result", 1, "it accepted (0, 0), which is taken"),
        ("winner", 5, "it returned None instead of \"X\""),
        ("terminal", 0, "NameError: full"),
        ("utility", 5, "it returned 0 instead of 1"),
        ("minimax", 1, "it chose (0, 1) (X wins in 3), but (1, 1) is better (draw)"),
    ];
    assert_eq!((code, list(&report["questions"]).len()), (1, expected.len()));
    for (found, (name, marks, detail)) in list(&report["questions"]).iter().zip(expected) {
        assert!(found["name"] == name && found["points"] == 0, "{found}");
        assert_eq!(text(&found["board"]).matches(['X', 'O']).count(), marks, "{found}");
        assert!(text(&found["detail"]).starts_with(detail), "{found}");
    }
    let (_, output, _) = grade("", wrong);
    assert!(
        output.starts_with("player: wrong on this board\n    X..\n    ...\n    ...\n"),
        "{output}"
    );
}
