//! The tuned search on several threads gives the plain search's values.
//!
//! Threads start only once a pass takes some 130,000 nodes, so these searches are deep. The node
//! count is that of all threads, and one that differs from a single thread's shows that they ran.

use std::time::Duration;

use plyground::search::{Algorithm, Decision, Limits, Textbook};
use plyground::tictactoe::{Board, Method, Solver, Square};

use crate::support::{json, number};

#[test]
fn threads_change_no_value_in_pacman() {
    for setting in [
        "-l pharmacy -p AlphaBeta -a depth=9,evalFn=better",
        // A reward for danger leaves expectimax without upper bounds.
        "-l pharmacy -p Expectimax -a depth=6,evalFn=better,danger=1,ghostModel=Directional",
        "-l meadow -p Expectimax -a depth=6,evalFn=better,danger=1",
    ] {
        let search =
            |flags: &str| json(&format!("analyze {setting} --brief {flags}"))["search"].take();
        let (plain, alone) = (search(""), search("-a tuned=true --threads 1"));
        for threads in [2, 5] {
            let shared = search(&format!("-a tuned=true --threads {threads}"));
            assert_ne!(shared["generated"], alone["generated"], "{setting}: no thread helped");
            assert_eq!(shared["action"], plain["action"], "{setting}");
            assert!((number(&shared["value"]) - number(&plain["value"])).abs() < 1e-6, "{setting}");
        }
    }
}

/// With its bounds, expectimax starts threads only at depths that the plain search cannot reach.
#[test]
fn threads_change_no_value_in_pruned_expectimax() {
    let [alone, shared] = [1, 3].map(|threads| {
        let line = "analyze -l pharmacy -p Expectimax -a depth=11,evalFn=better,tuned=true --brief";
        json(&format!("{line} --threads {threads}"))["search"].take()
    });
    assert_ne!(shared["generated"], alone["generated"], "no thread helped");
    assert_eq!(shared["action"], alone["action"]);
    assert!((number(&shared["value"]) - number(&alone["value"])).abs() < 1e-8);
}

#[test]
fn a_node_budget_gives_the_same_search_on_any_number_of_threads() {
    let [alone, shared] = [1, 4].map(|threads| {
        let line = "analyze -l meadow -p Expectimax -a nodes=900000,evalFn=better --brief";
        let search = json(&format!("{line} --threads {threads}"))["search"].take();
        ["generated", "value", "plies"].map(|field| number(&search[field]))
    });
    assert_eq!(alone, shared);
    assert!((200_000.0..=900_000.0).contains(&alone[0]), "{alone:?}");
}

fn tuned(board: &Board, depth: Option<u32>, threads: usize) -> Decision<Square> {
    let time = Duration::from_secs(86_400);
    let solver = Solver { method: Method::Tuned, depth, time, threads, ..Solver::default() };
    solver.solve(board, &Limits::default()).unwrap().decision
}

#[test]
fn threads_change_no_value_in_tictactoe() {
    let mut board = Board::parse(&format!("X.O.....{}", "/........".repeat(7)), 5).unwrap();
    let mut plain = Textbook::new(Algorithm::AlphaBeta, 5, Board::evaluate);
    let expected = plain.decide(&mut board, &Limits::default()).unwrap().value;
    let alone = tuned(&board, Some(5), 1);
    for threads in [2, 5] {
        let shared = tuned(&board, Some(5), threads);
        assert_ne!(shared.generated, alone.generated, "no thread helped");
        assert!((shared.value - expected).abs() < 1e-8, "{} and {expected}", shared.value);
        assert_eq!(shared.action, alone.action);
    }
}

#[test]
fn threads_find_the_same_fastest_win() {
    let board = Board::parse("O....../...X.../......./.......", 4).unwrap();
    let (alone, shared) = (tuned(&board, None, 1), tuned(&board, None, 3));
    assert_ne!(shared.generated, alone.generated, "no thread helped");
    assert!(alone.value >= 1.0);
    assert_eq!((shared.value, shared.action), (alone.value, alone.action));
}
