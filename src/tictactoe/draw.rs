//! Proving a draw on a board that is too large to search to its end.

use super::maker_breaker::{Bits, FULL, MOST_LINES, MOST_SQUARES, Prover, potential};
use super::{Board, Mark, Square};
use crate::search::{Choice, Decision, Limits, Stopped};

/// No proof is tried against more potential than this. The empty 7x7 board with five in a row has
/// 1.9 times that of a full line, and the 8x8 board, which is out of reach, has 3.
const MOST_POTENTIAL: u32 = FULL * 5 / 2;
/// How many of the most promising moves may fail to hold the draw.
const TRIED_MOVES: usize = 3;

/// A decision for a draw, if the mover is shown not to win and to have a move that does not lose. With
/// `every_choice`, no move may lose. `nodes` counts the work, whatever comes of it.
pub(super) fn prove(
    board: &Board,
    every_choice: bool,
    nodes: &mut u64,
    limits: &Limits,
) -> Option<Decision<Square>> {
    let mut prover = Prover::new(limits);
    let moves = drawing_moves(board, every_choice, &mut prover);
    *nodes += prover.nodes();
    let choices: Vec<_> =
        moves.ok()?.into_iter().map(|square| Choice::exact(square, 0.0)).collect();
    let square = choices.first()?.action;
    let plies = board.empty_squares() as u32;
    Some(Decision {
        action: Some(square),
        value: 0.0,
        choices,
        line: vec![square],
        generated: 0,
        plies,
    })
}

fn drawing_moves(
    board: &Board,
    every_choice: bool,
    prover: &mut Prover,
) -> Result<Vec<Square>, Stopped> {
    if board.empty_squares() > MOST_SQUARES {
        return Ok(Vec::new());
    }
    let squares: Vec<Square> = board.actions().collect();
    let mut is_stopped = |board: &Board| match open_lines(board, board.player(), &squares) {
        lines if lines.len() > MOST_LINES || potential(&lines) > MOST_POTENTIAL => Ok(false),
        lines => prover.stops(&lines, distinct_moves(board, &squares)),
    };
    if !is_stopped(board)? {
        return Ok(Vec::new());
    }
    let mut holds = |square: Square| is_stopped(&board.after(square));
    for best in board.promising_moves().take(TRIED_MOVES) {
        if !holds(best)? {
            continue;
        }
        let mut moves = vec![best];
        for &other in squares.iter().filter(|&&other| every_choice && other != best) {
            if !holds(other)? {
                return Ok(Vec::new());
            }
            moves.push(other);
        }
        return Ok(moves);
    }
    Ok(Vec::new())
}

/// The lines that `mark` could still fill. A square's bit is its place in `squares`.
fn open_lines(board: &Board, mark: Mark, squares: &[Square]) -> Vec<Bits> {
    let lines = board.shape.lines.iter().zip(&board.counts);
    let open = lines.filter(|(_, counts)| counts[mark.other() as usize] == 0);
    let bits = |line: &[Square]| {
        let empty = line.iter().filter(|&&square| board.empty.contains(square));
        empty.filter_map(|square| squares.binary_search(square).ok()).map(|place| 1 << place).sum()
    };
    open.map(|(line, _)| bits(line)).collect()
}

/// One empty square of each set that the position's symmetries make alike.
fn distinct_moves(board: &Board, squares: &[Square]) -> Bits {
    let is_first = |square: Square| {
        let symmetries = (0..8).filter(|&symmetry| board.keys[symmetry] == board.keys[0]);
        symmetries.map(|symmetry| board.shape.image(square, symmetry)).all(|image| image >= square)
    };
    let distinct =
        (0..).zip(squares).filter(|&(_, &square)| board.empty.contains(square) && is_first(square));
    distinct.map(|(place, _)| 1 << place).sum()
}
