//! The tuned search on a large board, with the proofs that reach further than it does.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::threats::{self, ForcedWin};
use super::{Board, LineGuide, Mark, Solver, Square, draw, selective};
use crate::search::{Choice, Decision, Guide, Limits, Stopped, Tuned};

/// With no more empty squares than this, the tuned search soon reaches the end by itself.
const SMALL_BOARD: usize = 25;
/// The shares of the time that is left for proving a draw, and then for finding a win by threats.
const DRAW_SHARE: f64 = 0.6;
const ATTACK_SHARE: f64 = 0.25;
/// The share that the full search leaves for the selective one and for checking the move.
const LATER_SHARE: f64 = 0.85;
const MOST_LATER_TIME: Duration = Duration::from_secs(2);
/// The shares of what is left then for the selective search, and for one move's check.
const SELECTIVE_SHARE: f64 = 0.5;
const CHECK_SHARE: f64 = 0.3;
/// No search for threats takes more nodes than this, which is about a second.
const MOST_THREAT_NODES: u64 = 500_000;
/// This many moves that seem safe are compared, by a selective search of this many plies after each.
const COMPARED_DEFENCES: usize = 5;
const DEFENCE_PLIES: u32 = 5;

/// How the searches beyond the full one changed a decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ByThreats {
    /// The move wins by force. Another may win sooner.
    Wins,
    /// A search of only the most promising moves chose it, and no win by threats was found against it.
    Selects {
        /// How many single moves ahead that search looked.
        plies: u32,
    },
    /// The move with the best estimate was passed over, since it loses by force.
    Avoids {
        /// That move.
        square: Square,
        /// The most moves that the opponent would then need.
        moves: usize,
    },
    /// Every move that was checked loses by force. This one makes that win the hardest to find.
    Resists,
}

type Finding = (Decision<Square>, Option<ByThreats>);

/// Runs `search`. A solver that is given a depth looks for no threats beyond it.
pub(super) fn decide(
    solver: &Solver,
    search: Tuned,
    board: &Board,
    limits: &Limits,
) -> Result<Finding, Stopped> {
    let is_large = board.empty_squares() > SMALL_BOARD && !board.terminal();
    let mut nodes = 0;
    let draw = (is_large && search.plies as usize >= board.empty_squares())
        .then(|| draw::prove(board, search.every_choice, &mut nodes, &share(limits, DRAW_SHARE)));
    let (mut decision, by_threats) = match draw.flatten() {
        Some(draw) => (draw, None),
        None if is_large && solver.depth.is_none() => {
            with_threats(search, board, solver.time, &mut nodes, limits)?
        }
        None => (search.decide(board, &mut LineGuide, limits)?, None),
    };
    decision.generated += nodes;
    Ok((decision, by_threats))
}

fn share(limits: &Limits, share: f64) -> Limits {
    limits.with_share_of_time(share).with_nodes((limits.nodes as f64 * share) as u64)
}

fn with_threats(
    search: Tuned,
    board: &Board,
    time: Duration,
    nodes: &mut u64,
    limits: &Limits,
) -> Result<Finding, Stopped> {
    let attack = share(limits, ATTACK_SHARE).with_nodes(MOST_THREAT_NODES);
    let win = threats::short_win(board, nodes, &attack);
    let reserve = LATER_SHARE.min(MOST_LATER_TIME.div_duration_f64(time));
    let mut decision =
        search.decide(board, &mut LineGuide, &limits.with_share_of_time(1.0 - reserve))?;
    let is_exact =
        LineGuide.is_decisive(decision.value) || decision.plies as usize >= board.empty_squares();
    let Some(mut square) = decision.action.filter(|_| !is_exact) else {
        return Ok((decision, None));
    };
    if let Some(win) = win {
        let value = value_of_win(board, board.player(), 2 * win.moves - 1);
        adopt(&mut decision, win.line, value);
        return Ok((decision, Some(ByThreats::Wins)));
    }
    let mut by_threats = None;
    let deeper = selective::decide(search, board, &share(limits, SELECTIVE_SHARE));
    *nodes += deeper.as_ref().map_or(0, |deeper| deeper.generated);
    if let Some(deeper) =
        deeper.filter(|deeper| deeper.plies > decision.plies && !deeper.line.is_empty())
    {
        square = deeper.line[0];
        by_threats = Some(ByThreats::Selects { plies: deeper.plies });
        adopt(&mut decision, deeper.line, deeper.value);
    }
    if let Check::Refuted(refutation) = check(board, square, nodes, limits) {
        by_threats = Some(defend(&mut decision, board, refutation, nodes, limits));
    }
    Ok((decision, by_threats))
}

/// Replaces a move that loses to threats.
fn defend(
    decision: &mut Decision<Square>,
    board: &Board,
    refuted: Refutation,
    nodes: &mut u64,
    limits: &Limits,
) -> ByThreats {
    let estimate = decision.value;
    let mut adopt_lost = |Refutation { square, moves, .. }| {
        adopt(decision, vec![square], value_of_win(board, board.player().other(), 2 * moves));
    };
    adopt_lost(refuted);
    let (safe, hardest) = defences(board, refuted, nodes, limits);
    if let Some((line, value)) = best_estimated(board, safe, nodes, limits) {
        adopt(decision, line, value);
        return ByThreats::Avoids { square: refuted.square, moves: refuted.moves as usize };
    }
    adopt_lost(hardest);
    // The move is lost, but the position may not be: some moves were not checked.
    decision.value = estimate;
    ByThreats::Resists
}

fn value_of_win(board: &Board, winner: Mark, plies: u32) -> f64 {
    let worth = (1.0 + board.empty_squares() as f64 - f64::from(plies)).max(1.0);
    if winner == Mark::X { worth } else { -worth }
}

/// Makes the first move of `line` the chosen one.
fn adopt(decision: &mut Decision<Square>, line: Vec<Square>, value: f64) {
    decision.choices.retain(|choice| choice.action != line[0]);
    decision.choices.insert(0, Choice::exact(line[0], value));
    decision.action = Some(line[0]);
    decision.value = value;
    decision.line = line;
}

/// A move that loses to threats.
#[derive(Clone, Copy)]
struct Refutation {
    square: Square,
    /// The most moves that the opponent then needs.
    moves: u32,
    /// How many nodes it took to find that.
    effort: u64,
}

/// What threat search makes of a move, for the opponent.
enum Check {
    Refuted(Refutation),
    Safe,
    /// It ran out of time or nodes.
    Unsettled,
}

fn check(board: &Board, square: Square, nodes: &mut u64, limits: &Limits) -> Check {
    let limits = share(limits, CHECK_SHARE).with_nodes(MOST_THREAT_NODES);
    let mut effort = 0;
    let win = threats::any_win(&board.after(square), &mut effort, &limits);
    *nodes += effort;
    match win {
        Some(ForcedWin { moves, .. }) => Check::Refuted(Refutation { square, moves, effort }),
        None if limits.check(effort).is_ok() => Check::Safe,
        None => Check::Unsettled,
    }
}

/// Other moves against which no win by threats is found, and the move that took the most effort to refute.
fn defences(
    board: &Board,
    refuted: Refutation,
    nodes: &mut u64,
    limits: &Limits,
) -> (Vec<Square>, Refutation) {
    // The last of the time would be too little to find any refutation.
    let checking = limits.with_share_of_time(0.8);
    let (mut safe, mut unsettled) = (Vec::new(), Vec::new());
    let mut hardest = refuted;
    for square in board.promising_moves().filter(|&square| square != refuted.square) {
        if safe.len() + unsettled.len() == COMPARED_DEFENCES || checking.check(0).is_err() {
            break;
        }
        match check(board, square, nodes, limits) {
            Check::Refuted(other) if other.effort > hardest.effort => hardest = other,
            Check::Refuted(_) => {}
            Check::Safe => safe.push(square),
            Check::Unsettled => unsettled.push(square),
        }
    }
    (if safe.is_empty() { unsettled } else { safe }, hardest)
}

/// The line and the estimate of the best of some moves.
fn best_estimated(
    board: &Board,
    moves: Vec<Square>,
    nodes: &mut u64,
    limits: &Limits,
) -> Option<(Vec<Square>, f64)> {
    let sign = if board.player() == Mark::X { 1.0 } else { -1.0 };
    let search = Tuned::new(DEFENCE_PLIES);
    let valued = moves.into_iter().filter_map(|square| {
        let reply = selective::decide(search, &board.after(square), limits)?;
        *nodes += reply.generated;
        Some(([square].into_iter().chain(reply.action).collect(), reply.value))
    });
    valued.reduce(|best, next| if sign * next.1 > sign * best.1 { next } else { best })
}
