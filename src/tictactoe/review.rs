//! Reviewing a game of tic-tac-toe. A move is marked only for what the search has proved.

use std::ops::Range;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Board, Solved, Solver, Square, Worth};
use crate::Result;
use crate::review::{FatalMove, Judgement, Review, Reviewable, Severity};
use crate::search::Limits;
use crate::support::text::plural;

/// For each position.
const NODES: u64 = 1_000_000;
const UNSOLVED: &str =
    "This board is too large to solve, so only the forced wins that the search finds are marked.";

/// A game of tic-tac-toe that has been played.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    /// The first position.
    pub start: Board,
    /// The moves from there.
    pub moves: Vec<Square>,
}

impl Reviewable for Record {
    type Action = Square;
    const MOVES_PER_PART: usize = 4;

    fn length(&self) -> usize {
        self.moves.len()
    }

    fn judge(&self, moves: Range<usize>, limits: &Limits) -> Result<Review<Square>> {
        let mut review = Review::default();
        let mut before = solve(&self.position(moves.start)?, limits)?;
        for number in moves {
            let played = self.moves[number];
            let after = solve(&before.board.result(played)?, limits)?;
            if let Worth::Estimate(_) = before.worth() {
                review.note(UNSOLVED.to_owned());
            }
            review.moves.push(judge(number, played, &before, &after, limits)?);
            before = after;
        }
        Ok(review)
    }

    fn judge_ending(&self, limits: &Limits) -> Result<Review<Square>> {
        Ok(Review { fatal_move: self.fatal_move(limits)?, ..Review::default() })
    }
}

impl Record {
    fn position(&self, number: usize) -> Result<Board> {
        self.moves[..number].iter().try_fold(self.start.clone(), |board, &to| board.result(to))
    }

    fn fatal_move(&self, limits: &Limits) -> Result<Option<FatalMove<Square>>> {
        let Some(winner) = self.position(self.length())?.winner() else { return Ok(None) };
        // The winner made the last move, so the loser made every second one before it.
        for number in (0..self.length().saturating_sub(1)).rev().step_by(2) {
            let played = self.moves[number];
            let before = solve(&self.position(number)?, limits)?;
            let after = solve(&before.board.result(played)?, limits)?;
            if !matches!(after.worth(), Worth::Win(mark, _) if mark == winner) {
                break;
            }
            if let (Some(Severity::Blunder), why) = compare(played, &before, &after, limits)? {
                let escape = before.decision.action.unwrap_or(played);
                let comment = format!("The fatal move: {why}");
                return Ok(Some(FatalMove { number, played, escape, comment }));
            }
        }
        Ok(None)
    }
}

fn solve(board: &Board, limits: &Limits) -> Result<Solved> {
    // Nodes end the search, and not time, so that it repeats.
    // A depth leaves out threat search, whose wins may not be the fastest and so cannot be compared.
    let solver = Solver { time: Duration::MAX, depth: Some(u32::MAX), ..Solver::default() };
    let solved = solver.solve(board, &limits.with_nodes(NODES))?;
    limits.check(0)?;
    Ok(solved)
}

fn judge(
    number: usize,
    played: Square,
    before: &Solved,
    after: &Solved,
    limits: &Limits,
) -> Result<Judgement<Square>> {
    let mover = before.board.player();
    let (severity, why) = compare(played, before, after, limits)?;
    let points = |solved: &Solved| match solved.worth() {
        Worth::Win(winner, _) | Worth::EventualWin(winner) => f64::from(winner == mover),
        Worth::Draw | Worth::Estimate(_) => 0.5,
    };
    let loss = severity.map_or(0.0, |_| points(before) - points(after));
    Ok(Judgement {
        number,
        player: mover as usize,
        played,
        best: before.decision.action.filter(|_| severity.is_some()).unwrap_or(played),
        losses: vec![(played, loss)],
        severity,
        bad_luck: None,
        accuracy: match severity {
            None => 1.0,
            Some(Severity::Inaccuracy) => 0.7,
            Some(Severity::Mistake) => 0.25,
            Some(Severity::Blunder) => 0.1,
        },
        comment: severity.map_or(why.clone(), |severity| format!("{severity}: {why}")),
    })
}

/// How bad a move is and why, from the searches before and after it.
fn compare(
    played: Square,
    before: &Solved,
    after: &Solved,
    limits: &Limits,
) -> Result<(Option<Severity>, String)> {
    let (mover, rival) = (before.board.player(), before.board.player().other());
    let best = before.decision.action.unwrap_or(played);
    let wins = |moves: usize| match moves {
        1 => "wins at once".to_owned(),
        moves => format!("forces a win in {moves} moves"),
    };
    let lets_win = |moves| format!("{played} lets {rival} win in {}", plural(moves, "move"));
    let (severity, why) = match (before.worth(), after.worth()) {
        (Worth::Win(winner, soonest), Worth::Win(still, moves)) if winner == still => {
            if winner == rival {
                (None, format!("{mover} loses to best play by now, whatever the move."))
            } else if moves + 1 > soonest {
                let why = format!("{played} still wins, but later. {best} {}.", wins(soonest));
                (Some(Severity::Inaccuracy), why)
            } else {
                (None, format!("{played} {}.", wins(moves + 1)))
            }
        }
        (Worth::Win(winner, soonest), Worth::Win(_, moves)) if winner == mover => {
            (Some(Severity::Blunder), format!("{}. {best} {}.", lets_win(moves), wins(soonest)))
        }
        (Worth::Win(winner, soonest), Worth::Draw) if winner == mover => {
            let why = format!("{played} lets {rival} draw. {best} {}.", wins(soonest));
            (Some(Severity::Mistake), why)
        }
        (Worth::Win(winner, soonest), Worth::Estimate(_))
            if winner == mover && after.decision.plies as usize >= 2 * (soonest - 1) =>
        {
            (
                Some(Severity::Mistake),
                format!("{played} passes up {best}, which {}.", wins(soonest)),
            )
        }
        (Worth::Draw, Worth::Win(_, moves)) => {
            (Some(Severity::Blunder), format!("{}. {best} keeps the draw.", lets_win(moves)))
        }
        (Worth::Estimate(_), Worth::Win(winner, moves)) if winner == rival => {
            let other = solve(&before.board.result(best)?, limits)?;
            let is_lost = matches!(other.worth(), Worth::Win(winner, _) if winner == rival);
            if is_lost || other.decision.plies as usize + 1 < 2 * moves {
                (None, format!("{}, and no better move was found.", lets_win(moves)))
            } else {
                let why = format!("{}, which {best} prevents.", lets_win(moves));
                (Some(Severity::Blunder), why)
            }
        }
        (_, Worth::Draw) => (None, format!("{played} keeps the draw.")),
        _ => (None, format!("The search proves nothing against {played}.")),
    };
    Ok((severity, why))
}
