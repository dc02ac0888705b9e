//! Tic-tac-toe beyond the full search: draws by pairing, and wins and defences by threats.

use std::time::Duration;

use plyground::search::{Algorithm, Game, Limits, Textbook};
use plyground::tictactoe::{Board, Claim, Mark, Solved, Solver, Square, Worth};

use crate::support::{json, wander};

/// Five in a row, with these crosses and noughts.
fn position(crosses: &[(usize, usize)], noughts: &[(usize, usize)]) -> Board {
    let mut board = Board::new(15, 15, 5).unwrap();
    for turn in 0..crosses.len() + noughts.len() {
        let (row, column) = [crosses, noughts][turn % 2][turn / 2];
        board = board.result(Square::new(row, column)).unwrap();
    }
    board
}

fn solve(board: &Board, nodes: u64) -> Solved {
    let solver = Solver { time: Duration::MAX, ..Solver::default() };
    solver.solve(board, &Limits::default().with_nodes(nodes)).unwrap()
}

#[test]
fn seven_by_six_is_a_draw() {
    let solved = json("tictactoe --size 7x6 --in-a-row 5");
    assert!(solved["exact"] == true && solved["value"] == 0, "{solved}");
}

#[test]
fn no_move_of_a_proven_draw_loses_to_the_plain_search() {
    let mut draws = 0;
    for seed in 0..60 {
        let mut board = Board::new(6, 6, 5).unwrap();
        wander(&mut board, 6 + seed as u32 % 5, seed);
        let solved = solve(&board, 20_000);
        if solved.worth() == Worth::Draw {
            draws += 1;
            let mut plain = Textbook::new(Algorithm::AlphaBeta, 4, Board::evaluate);
            board.apply(solved.decision.action.unwrap());
            assert!(plain.decide(&mut board, &Limits::default()).unwrap().value.abs() < 1.0);
        }
    }
    assert!(draws > 30, "{draws}");
}

#[test]
fn a_win_by_threats_comes_as_soon_as_it_was_announced() {
    let mut board = position(&[(7, 7), (7, 8), (8, 6)], &[(0, 0), (0, 14), (14, 0)]);
    let solved = solve(&board, 60_000);
    let Claim::WinsByThreats { moves } = solved.claim() else { panic!("{}", solved.reason()) };
    assert!(solved.reason().contains(&format!("a win in at most {moves} moves")));
    let marks_before = board.moves_made();
    while let Some(square) = solve(&board, 60_000).decision.action {
        board.apply(square);
    }
    assert_eq!(board.winner(), Some(Mark::X));
    assert!(board.moves_made() - marks_before < 2 * moves);
}

#[test]
fn a_move_that_is_passed_over_does_lose() {
    let mut avoided = 0;
    for seed in 0..12 {
        let mut board = Board::new(9, 9, 5).unwrap();
        wander(&mut board, 6, seed);
        while let solved = solve(&board, 5_000)
            && let Some(square) = solved.decision.action
        {
            if let Claim::AvoidsThreats { refuted, .. } = solved.claim() {
                avoided += 1;
                let punished = solve(&board.result(refuted).unwrap(), 60_000).worth();
                assert!(matches!(punished, Worth::Win(winner, _) if winner != board.player()));
            }
            board.apply(square);
        }
    }
    assert!(avoided > 0);
}

#[test]
fn a_selective_search_claims_no_proof_and_a_refuted_move_shows_as_lost() {
    let (mut selected, mut resisted) = (0, 0);
    for seed in 0..12 {
        let mut board = Board::new(9, 9, 5).unwrap();
        wander(&mut board, 14 + seed as u32, seed);
        while let solved = solve(&board, 5_000)
            && let Some(chosen) = solved.decision.chosen()
        {
            if let Claim::Selected { plies } = solved.claim() {
                selected += 1;
                assert!(plies > solved.decision.plies, "{board}");
                assert!(matches!(solved.worth(), Worth::Estimate(_)), "{board}");
            } else if solved.claim() == Claim::ResistsThreats {
                resisted += 1;
                assert!(solved.describe(chosen).starts_with("loss in"), "{board}");
            }
            board.apply(chosen.action);
        }
    }
    assert!(selected > 0 && resisted > 0, "{selected} and {resisted}");
}
