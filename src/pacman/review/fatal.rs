//! The last move at which Pacman could still have escaped.

use super::survival::{self, Chances, chance_of};
use super::{Judge, surroundings, wording};
use crate::Result;
use crate::grid::Direction;
use crate::pacman::outcomes::{Aim, chances};
use crate::pacman::{GhostSpec, Replay, State};
use crate::review::{FatalMove, Review};
use crate::search::{Game, Limits, Outcome, TIE};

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
    pub against: Against,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Against {
    Chance,
    PerfectGhosts,
    /// Perfect ghosts win by now, and these may not look far enough to see how.
    ShortSightedGhosts,
}

/// A move of the game, and its position.
struct Moment {
    number: usize,
    state: State,
    played: Direction,
    /// Until the death, this one included.
    moves_left: u32,
}

struct Finder<'a> {
    ghosts: &'a GhostSpec,
    limits: &'a Limits,
    /// How many moves it could look back, if a search was too large to go on.
    gave_up_after: Option<u32>,
}

pub(super) fn find(replay: &Replay, limits: &Limits) -> Result<Review<Direction>> {
    let mut review = Review::default();
    if replay.end()?.outcome() != Some(Outcome::Loss) {
        return Ok(review);
    }
    let length = replay.rounds().len();
    let first = length.saturating_sub(MOST_MOVES_BACK);
    let mut state = replay.position(first)?;
    let mut moments = Vec::new();
    for (number, round) in replay.rounds().enumerate().skip(first) {
        let moves_left = (length - number) as u32;
        moments.push(Moment { number, state: state.clone(), played: round[0], moves_left });
        state.play_all(round.iter().copied())?;
    }

    let mut finder = Finder { ghosts: &replay.setup.ghosts, limits, gave_up_after: None };
    let readings: &[Against] = match survival::are_searching(finder.ghosts) {
        true => &[Against::PerfectGhosts, Against::ShortSightedGhosts],
        false => &[Against::Chance],
    };
    for &against in readings {
        if review.fatal_move.is_none() {
            review.fatal_move = finder.last_escape(&moments, against)?;
        }
    }
    if let Some(moves) = finder.gave_up_after.filter(|_| review.fatal_move.is_none()) {
        review.note(wording::gave_up(moves));
    }
    Ok(review)
}

impl Finder<'_> {
    fn last_escape(
        &mut self,
        moments: &[Moment],
        against: Against,
    ) -> Result<Option<FatalMove<Direction>>> {
        let mut found = None;
        for moment in moments.iter().rev() {
            let searched = self.chances(moment, against);
            self.limits.check(0)?;
            let Some((within, chances)) = searched else {
                self.gave_up_after = Some(moment.moves_left - 1);
                break;
            };
            let safest = chances.iter().map(|choice| choice.value).fold(0.0, f64::max);
            let played = chance_of(&chances, moment.played).unwrap_or(0.0);
            if safest - played < LEAST_GAIN
                || survival::doomed_within(&moment.state, self.ghosts, self.limits).is_some()
            {
                continue;
            }
            let is_fair = safest >= FAIR_CHANCE - TIE;
            if is_fair || found.is_none() {
                let escape = (self.best_of_safest(moment, &chances, safest)?, safest);
                let odds = Odds { escape, played: (moment.played, played), within, against };
                let threat = surroundings::threat(&moment.state, moment.played);
                let (number, comment) = (moment.number, wording::fatal_move(&odds, threat));
                found =
                    Some(FatalMove { number, played: moment.played, escape: escape.0, comment });
            }
            if is_fair {
                break;
            }
        }
        self.limits.check(0)?;
        Ok(found)
    }

    /// Each move's chance, with the horizon. `None` if the search cannot see as far as the death.
    fn chances(&self, moment: &Moment, against: Against) -> Option<(u32, Chances)> {
        let model = (against != Against::PerfectGhosts).then(|| self.ghosts.model());
        let limits = self.limits.with_nodes(NODES);
        let (within, mut chances) = MARGINS.into_iter().find_map(|margin| {
            let within = moment.moves_left + margin;
            Some((within, chances(&moment.state, Aim::Survive, model, within, &limits)?))
        })?;
        let lost = survival::seen_to_lose(&moment.state, self.ghosts, self.limits);
        chances
            .iter_mut()
            .filter(|choice| lost.contains(&choice.action))
            .for_each(|choice| choice.value = 0.0);
        Some((within, chances))
    }

    /// Of equally safe moves, the one that the review values most.
    fn best_of_safest(&self, moment: &Moment, chances: &Chances, safest: f64) -> Result<Direction> {
        let mut state = moment.state.clone();
        let search =
            Judge::new(&state, self.ghosts).search(moment.number, &mut state, self.limits)?;
        let is_safest =
            |action| chance_of(chances, action).is_some_and(|chance| chance >= safest - TIE);
        let safe = search.choices.iter().filter(|choice| is_safest(choice.action));
        Ok(safe
            .max_by(|a, b| a.value.total_cmp(&b.value))
            .map_or(moment.played, |best| best.action))
    }
}
