//! The last move at which Pacman could still have escaped.

use super::judge::survival_model;
use super::{surroundings, wording};
use crate::Result;
use crate::grid::Direction;
use crate::pacman::outcomes::{Aim, chances};
use crate::pacman::{Replay, State};
use crate::review::FatalMove;
use crate::search::{Choice, Game, Limits, Outcome, TIE};

/// How many moves back from the death it looks.
const MOST_MOVES_BACK: usize = 30;
/// An escape must outlive the real game by this many moves, or it might only put the end off.
const MARGINS: [u32; 3] = [8, 4, 0];
/// For each position and margin.
const NODES: u64 = 1 << 22;
/// A slimmer chance counts only if no earlier move offered this much.
const FAIR_CHANCE: f64 = 0.5;
/// A move that is safer by less than this is no escape.
const LEAST_GAIN: f64 = 0.01;

/// The chances to survive for `within` moves, after the safest move and after the one played.
pub(super) struct Odds {
    pub escape: (Direction, f64),
    pub played: (Direction, f64),
    pub within: u32,
}

pub(super) fn find(replay: &Replay, limits: &Limits) -> Result<Option<FatalMove<Direction>>> {
    if replay.end()?.outcome() != Some(Outcome::Loss) {
        return Ok(None);
    }
    let length = replay.rounds().len();
    let first = length.saturating_sub(MOST_MOVES_BACK);
    let mut state = replay.position(first)?;
    let mut last_moves = Vec::new();
    for (number, round) in replay.rounds().enumerate().skip(first) {
        last_moves.push((number, state.clone(), round[0]));
        state.play_all(round.iter().copied())?;
    }

    let mut slim_chance = None;
    for (number, state, played) in last_moves.into_iter().rev() {
        let odds = odds(replay, &state, played, (length - number) as u32, limits);
        limits.check(0)?;
        let Some(odds) = odds else { break };
        if odds.escape.1 - odds.played.1 < LEAST_GAIN {
            continue;
        }
        let is_chance = survival_model(&replay.setup.ghosts).is_some();
        let comment = wording::fatal_move(&odds, surroundings::threat(&state, played), is_chance);
        let fatal = FatalMove { number, played, escape: odds.escape.0, comment };
        if odds.escape.1 >= FAIR_CHANCE - TIE {
            return Ok(Some(fatal));
        }
        slim_chance.get_or_insert(fatal);
    }
    Ok(slim_chance)
}

/// `None` if the search cannot see as far as the death, which came `moves_left` moves later.
fn odds(
    replay: &Replay,
    state: &State,
    played: Direction,
    moves_left: u32,
    limits: &Limits,
) -> Option<Odds> {
    let (model, limits) = (survival_model(&replay.setup.ghosts), limits.with_nodes(NODES));
    let (within, survival) = MARGINS.into_iter().find_map(|margin| {
        let within = moves_left + margin;
        Some((within, chances(state, Aim::Survive, model, within, &limits)?))
    })?;
    // Of equally safe moves, a step is better advice than Stop.
    let safer = |best: &&Choice<Direction>, next: &Choice<Direction>| {
        next.value > best.value + TIE
            || (next.value > best.value - TIE && best.action == Direction::Stop)
    };
    let escape =
        survival.iter().reduce(|best, next| if safer(&best, next) { next } else { best })?;
    let played = survival.iter().find(|choice| choice.action == played)?;
    Some(Odds {
        escape: (escape.action, escape.value),
        played: (played.action, played.value),
        within,
    })
}
