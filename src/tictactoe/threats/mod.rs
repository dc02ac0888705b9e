//! Finding forced wins far beyond the full search's depth: depth-first proof-number search over threats.

mod forcing;

use forcing::{Situation, situation};
use rustc_hash::FxHashMap;

use super::{Board, Mark, Square};
use crate::search::meter::Meter;
use crate::search::{Game, Limits};

const INFINITE: u32 = u32::MAX / 2;
/// No longer win is looked for.
const MOST_MOVES: u32 = 30;

/// A win that no defence can stop.
pub(super) struct ForcedWin {
    /// The most moves of the winner's that it takes.
    pub moves: u32,
    /// Both players' moves against the longest defence, until the rest is plain.
    pub line: Vec<Square>,
}

/// A win for the player to move, if one is found within the limits. `nodes` counts the work.
pub(super) fn any_win(board: &Board, nodes: &mut u64, limits: &Limits) -> Option<ForcedWin> {
    win_within(board, MOST_MOVES, nodes, limits)
}

/// The same, made as short as the limits allow.
pub(super) fn short_win(board: &Board, nodes: &mut u64, limits: &Limits) -> Option<ForcedWin> {
    let last_node = nodes.saturating_add(limits.nodes);
    let first = any_win(board, nodes, limits);
    let shorter = |win: &ForcedWin| {
        let limits = limits.with_nodes(last_node.saturating_sub(*nodes));
        win_within(board, win.moves - 1, nodes, &limits)
    };
    std::iter::successors(first, shorter).last()
}

fn win_within(board: &Board, moves: u32, nodes: &mut u64, limits: &Limits) -> Option<ForcedWin> {
    let mut search = Search {
        board: board.clone(),
        attacker: board.player(),
        table: FxHashMap::default(),
        meter: Meter::new(limits),
    };
    let root = search.explore(moves, INFINITE, INFINITE);
    *nodes += search.meter.nodes;
    (root.to_succeed == 0).then(|| ForcedWin { moves: root.moves, line: search.line() })
}

/// A position's proof and disproof numbers, as the player to move sees them.
#[derive(Clone, Copy)]
struct Numbers {
    /// How many leaves must yet go his way for him to succeed.
    to_succeed: u32,
    /// And how many against him for him to fail.
    to_fail: u32,
    /// Once the attacker is shown to win: in how many moves, and by which move from here.
    moves: u32,
    best: Option<Square>,
}

impl Numbers {
    fn guess(to_fail: u32) -> Self {
        Self { to_succeed: 1, to_fail, moves: 0, best: None }
    }

    fn settled(succeeds: bool) -> Self {
        let (to_succeed, to_fail) = if succeeds { (0, INFINITE) } else { (INFINITE, 0) };
        Self { to_succeed, to_fail, moves: 0, best: None }
    }
}

struct Search<'a> {
    board: Board,
    attacker: Mark,
    table: FxHashMap<u64, Numbers>,
    meter: Meter<'a>,
}

impl Search<'_> {
    /// Searches until the position is settled, or one of its numbers reaches its threshold.
    fn explore(&mut self, moves_left: u32, most_to_succeed: u32, most_to_fail: u32) -> Numbers {
        self.meter.nodes += 1;
        let is_attacker = self.board.player() == self.attacker;
        let numbers = match situation(&self.board, self.attacker, moves_left) {
            Situation::Failed => Numbers::settled(!is_attacker),
            Situation::Won(moves) => {
                let best = self.board.winning_square(self.attacker);
                Numbers { moves, best, ..Numbers::settled(is_attacker) }
            }
            Situation::Open(moves) => loop {
                let children: Vec<Numbers> =
                    moves.iter().map(|&option| self.child(option)).collect();
                let numbers = self.combine(&moves, &children);
                if numbers.to_succeed >= most_to_succeed
                    || numbers.to_fail >= most_to_fail
                    || self.meter.must_stop()
                {
                    break numbers;
                }
                let by_ease = |place: &usize| children[*place].to_fail;
                let best = (0..moves.len()).min_by_key(by_ease).unwrap_or(0);
                let others = (0..moves.len()).filter(|&place| place != best);
                let second = others.map(|place| by_ease(&place)).min().unwrap_or(INFINITE);
                let undo = self.board.apply(moves[best].0);
                self.explore(
                    moves_left - u32::from(is_attacker),
                    most_to_fail - (numbers.to_fail - children[best].to_succeed),
                    // The margin over the second best saves switching back and forth.
                    most_to_succeed.min(second + second / 4 + 1),
                );
                self.board.undo(undo);
            },
        };
        self.table.insert(self.board.keys[0], numbers);
        numbers
    }

    fn child(&self, (square, replies): (Square, u32)) -> Numbers {
        let step = self.board.shape.keys[square.index()][self.board.player() as usize][0];
        self.table.get(&(self.board.keys[0] ^ step)).copied().unwrap_or(Numbers::guess(replies))
    }

    fn combine(&self, moves: &[(Square, u32)], children: &[Numbers]) -> Numbers {
        let to_succeed = children.iter().map(|child| child.to_fail).min().unwrap_or(INFINITE);
        let sum = |sum: u32, child: &Numbers| (sum + child.to_succeed).min(INFINITE - 1);
        let to_fail = if to_succeed == 0 { INFINITE } else { children.iter().fold(0, sum) };
        let options = moves.iter().zip(children);
        let length = |(_, child): &(_, &Numbers)| child.moves;
        let (best, own_move) = match self.board.player() == self.attacker {
            true => (options.filter(|(_, child)| child.to_fail == 0).min_by_key(length), 1),
            false => (options.max_by_key(length), 0),
        };
        // After a three, any move that was not searched loses in two.
        let least = if self.board.winning_square(self.attacker).is_some() { 1 } else { 2 };
        let moves = best.map_or(0, |(_, child)| least.max(child.moves + own_move));
        Numbers { to_succeed, to_fail, moves, best: best.map(|(&(square, _), _)| square) }
    }

    fn line(&mut self) -> Vec<Square> {
        std::iter::from_fn(|| {
            let square = self.table.get(&self.board.keys[0])?.best?;
            self.board.apply(square);
            Some(square)
        })
        .collect()
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IteratorRandom;

    use super::*;
    use crate::tictactoe::{Solver, Worth};

    #[test]
    fn the_full_search_confirms_every_win() {
        let limits = Limits::default();
        let mut rng = crate::seed::rng(&[3]);
        let mut long_wins = 0;
        for trial in 0..600 {
            let mut board = Board::new(5, 5, 4).unwrap();
            for _ in 0..5 + trial % 7 {
                board.actions().choose(&mut rng).map(|square| board.apply(square));
            }
            let Some(win) = any_win(&board, &mut 0, &limits) else { continue };
            let next = board.result(win.line[0]).unwrap();
            let worth = Solver::default().solve(&next, &limits).unwrap().worth();
            let Worth::Win(winner, moves) = worth else { panic!("{board} is {worth}") };
            assert!(winner == board.player() && moves < win.moves as usize, "{board}");
            assert!(short_win(&board, &mut 0, &limits).unwrap().moves <= win.moves);
            long_wins += u32::from(moves >= 3);
        }
        assert!(long_wins > 20, "{long_wins}");
    }
}
