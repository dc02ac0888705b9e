//! The moves of a game in which the attacker must threaten at every move.
//!
//! The words are those of five in a row. A four lacks one mark, so it must be blocked at once. A three
//! threatens a move that makes two fours.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use crate::tictactoe::{Board, Mark, Square};

pub(super) enum Situation {
    /// The attacker wins with so many more moves.
    Won(u32),
    /// The attack is over, or is too slow.
    Failed,
    /// The moves to search, each with a guess at how many replies it leaves.
    Open(Vec<(Square, u32)>),
}

/// The usual number of defences to a three.
const DEFENCES: u32 = 3;

/// Where the attack stands, if the attacker may make `moves_left` more moves. The attacker's moves are
/// only some, and the defender's are all that could help, so a win in this game is a real one.
pub(super) fn situation(board: &Board, attacker: Mark, moves_left: u32) -> Situation {
    let mover = board.player();
    let is_attacker = mover == attacker;
    if board.winning_square(mover).is_some() {
        return if is_attacker && moves_left >= 1 { Situation::Won(1) } else { Situation::Failed };
    } else if board.terminal() || moves_left < 1 + u32::from(is_attacker) {
        return Situation::Failed;
    }
    let moves = match board.winning_square(mover.other()) {
        Some(block) => vec![(block, 1)],
        None if is_attacker => attacks(board, moves_left),
        None => match defences(board, attacker) {
            Some(defences) if moves_left >= 2 && defences.is_empty() => return Situation::Won(2),
            Some(defences) if moves_left >= 2 => defences,
            _ => Vec::new(),
        },
    };
    if moves.is_empty() { Situation::Failed } else { Situation::Open(moves) }
}

/// The empty squares of each line that is open to `mark`, and lacks `N` marks.
fn gaps<const N: usize>(board: &Board, mark: Mark) -> impl Iterator<Item = ArrayVec<Square, N>> {
    let mut wanted = [0; 2];
    wanted[mark as usize] = board.in_a_row().checked_sub(N).map_or(u8::MAX, |marks| marks as u8);
    let lines = board.counts.iter().zip(&board.shape.lines);
    lines.filter(move |(counts, _)| **counts == wanted).map(|(_, line)| {
        line.iter().copied().filter(|&square| board.empty.contains(square)).collect()
    })
}

/// The fours and the likely threes, those on the most lines first.
fn attacks(board: &Board, moves_left: u32) -> Vec<(Square, u32)> {
    // Per square, the lines through it that lack two marks, and three.
    let mut lines = [[0_u8; 2]; 256];
    gaps::<2>(board, board.player()).flatten().for_each(|square| lines[square.index()][0] += 1);
    if moves_left >= 3 {
        gaps::<3>(board, board.player()).flatten().for_each(|square| lines[square.index()][1] += 1);
    }
    let attack = |square: Square| match lines[square.index()] {
        [fours, _] if fours >= 1 => Some((square, 1)),
        [_, threes] if threes >= 2 => Some((square, DEFENCES)),
        _ => None,
    };
    let mut attacks: Vec<_> = board.actions().filter_map(attack).collect();
    attacks.sort_by_key(|(square, _)| Reverse(lines[square.index()]));
    attacks
}

/// The moves that stop every double four, and the defender's own fours, which put it off. `None` if
/// no double four is threatened.
fn defences(board: &Board, attacker: Mark) -> Option<Vec<(Square, u32)>> {
    // A move that makes a four, and the square that would complete it.
    let mut fours: Vec<[Square; 2]> =
        gaps::<2>(board, attacker).flat_map(|gap| [[gap[0], gap[1]], [gap[1], gap[0]]]).collect();
    fours.sort_unstable();
    fours.dedup();
    let blocks = |fours: &[[Square; 2]]| match fours {
        [[square, first], [_, second]] => vec![*square, *first, *second],
        _ => vec![fours[0][0]],
    };
    let doubles = fours.chunk_by(|a, b| a[0] == b[0]).filter(|fours| fours.len() >= 2);
    let mut moves = doubles.map(blocks).reduce(|mut common, blocks| {
        common.retain(|square| blocks.contains(square));
        common
    })?;
    for square in gaps::<2>(board, attacker.other()).flatten() {
        if !moves.contains(&square) {
            moves.push(square);
        }
    }
    Some(moves.into_iter().map(|square| (square, 1)).collect())
}
