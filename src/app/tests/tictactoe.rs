use std::time::Duration;

use super::Tester;
use crate::app::history::History;
use crate::app::render::Figure;
use crate::app::scenes::tictactoe::marks::{PlacedMark, WinningLine};
use crate::drawing::tictactoe::centre;
use crate::launch::Opening;
use crate::tictactoe::{Board, Mark, Method, Solver, Square};

fn open(board: Board, solver: Solver) -> Tester {
    Tester::new(Opening::TicTacToe(board, solver, None))
}

fn board(window: &Tester) -> &Board {
    window.resource::<History<Board>>().position()
}

pub fn click_square(window: &mut Tester, row: usize, column: usize) {
    window.drag_on_board(&[centre(board(window), Square::new(row, column))]);
}

/// The entities, written as `--board` takes them.
pub fn marks(window: &mut Tester) -> String {
    let mut rows = [['.'; 3]; 3];
    for (square, mark) in window.each(|&PlacedMark(square, mark), _| (square, mark)) {
        let entry = &mut rows[square.row()][square.column()];
        assert_eq!(*entry, '.', "two marks on one square");
        *entry = if mark == Mark::X { 'X' } else { 'O' };
    }
    rows.map(String::from_iter).join("/")
}

#[test]
fn clicks_and_the_ais_replies_become_entities() {
    let mut window = open(Board::default(), Solver::default());
    window.expect_row(&["Minimax", "hidden", "0", "549,946"]);
    click_square(&mut window, 0, 0);
    assert_eq!(marks(&mut window), "X../.../...");
    click_square(&mut window, 2, 2);
    window.until_title("X to move, move 2");
    assert_eq!(marks(&mut window), "X../.O./...", "a click in the AI's turn does nothing");
    click_square(&mut window, 1, 1);
    click_square(&mut window, 0, 1);
    window.until_title("X to move, move 4");
    window.expect("(0, 2) blocks a line that X would complete next");
    click_square(&mut window, 2, 2);
    window.until_title("O wins, move 6");
    window.seconds(1.0);
    assert_eq!(marks(&mut window), "XXO/.O./O.X");
    let lines = window.each(|_: &WinningLine, entity| *entity.get::<Figure>().unwrap());
    assert_eq!(lines, [Figure::WinningLine { reach: [-2, -2], drawn: 1.0.into() }]);

    window.keys(", , ,");
    assert_eq!((marks(&mut window).as_str(), window.count::<WinningLine>()), ("XX./.O./...", 0));
    window.keys("End 5 2");
    assert_eq!((marks(&mut window).as_str(), window.count::<WinningLine>()), ("XXO/.O./O.X", 1));
    window.keys("ctrl+z");
    assert_eq!(marks(&mut window), "XXO/.O./...");
    window.expect("move 4 of 4");
}

#[test]
fn the_keyboard_plays_and_a_move_in_the_past_branches() {
    let mut window = open(Board::default(), Solver::default());
    window.keys("Up Up Left Enter");
    window.until_title("move 2");
    assert_eq!(marks(&mut window), "X../.O./...");
    window.keys("Home Down Right Enter");
    window.expect("move 1 of 1");
    assert_eq!(marks(&mut window), ".../.X./...");
}

#[test]
fn two_ais_draw() {
    let mut window = open(Board::default(), Solver::default());
    window.click_at(window.places_of("AI")[0]);
    window.until_title("Draw, move 9");
    window.keys("r Space .");
    window.seconds(2.0);
    window.expect("move 2 of 2");
}

#[test]
fn a_hint_lasts_one_move_and_the_tree_counts_as_the_course_does() {
    let mut window = open(Board::parse("XX./OO./...", 3).unwrap(), Solver::default());
    window.expect_no("wins at once");
    window.keys("h");
    window.expect("(0, 2) completes a line and wins at once.");
    window.choose("Algorithm", "Minimax");
    window.keys("t");
    window.expect("157 nodes generated");
    window.keys("t");
    click_square(&mut window, 1, 2);
    window.until_title("move 2");
    window.expect_no("best play");
}

#[test]
fn the_board_can_change_its_shape() {
    let mut window = open(Board::default(), Solver { depth: Some(2), ..Solver::default() });
    window.set_number("Columns", "5");
    window.set_number("In a row", "4");
    assert_eq!((board(&window).size(), board(&window).in_a_row()), ((5, 3), 4));
    window.keys("i v");
    window.expect("estimate for X");
    window.expect("ESTIMATE AT THE LINE'S END");
}

#[test]
fn a_forced_win_that_was_announced_is_not_taken_back_for_lack_of_time() {
    let mut position = Board::new(15, 15, 5).unwrap();
    for (row, column) in [(7, 5), (0, 0), (7, 6), (0, 14), (7, 7), (14, 0)] {
        position = position.result(Square::new(row, column)).unwrap();
    }
    let mut window = open(position, Solver { depth: Some(4), ..Solver::default() });
    window.keys("h");
    window.expect("best play: X wins in 2");

    // This search cannot see three moves ahead in its time.
    window.choose("Algorithm", "Minimax");
    window.set_number("Time (ms)", "10");
    let solver = Solver {
        method: Method::Minimax,
        time: Duration::from_millis(10),
        depth: Some(4),
        ..Solver::default()
    };
    let alone = solver.solve(board(&window), &Default::default()).unwrap();
    assert!(alone.reason().contains("cannot force a win"));
    window.expect("best play: X wins in 2");

    let best = window.resource::<History<Board>>().note(0).unwrap().decision.action.unwrap();
    click_square(&mut window, best.row(), best.column());
    window.until_title("move 2");
    window.settle();
    window.expect("X needs 1 move");
}

#[test]
fn the_textbook_switch_gives_the_books_count() {
    let mut window = open(Board::default(), Solver::playing());
    window.expect("125,500");
    window.click("As in the textbooks");
    window.expect_row(&["0", "18,297"]);
    window.choose("Algorithm", "Tuned alpha-beta");
    window.expect("125,500");
}
