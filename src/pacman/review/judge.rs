//! Judging one move by the points that it is expected to lose.

use serde::{Deserialize, Serialize};

use super::cause::{Cause, Comparison, Prospect};
use super::{survival, wording};
use crate::grid::Direction;
use crate::pacman::agents::reason::at_end_of;
use crate::pacman::champion::Expectation;
use crate::pacman::{END_POINTS, GhostSpec, State, Verdict};
use crate::platform::clock;
use crate::review::{Judgement, Severity};
use crate::search::{Choice, Decision, Game, Limits, Role, TIE};
use crate::{Result, seed};

/// The least expected loss, in points, of each kind of bad move. A ghost is worth 200.
const SEVERITIES: [(Severity, f64); 3] =
    [(Severity::Blunder, 300.0), (Severity::Mistake, 100.0), (Severity::Inaccuracy, 30.0)];
/// The least that the ghosts' reply must cost to be called bad luck.
const BAD_LUCK: f64 = 200.0;
/// The loss that halves a move's accuracy is this share of the worst move's, within these bounds.
/// So a wasted move counts for much where little else is at stake.
const HALVING_SHARE: f64 = 0.25;
const HALVING_LOSS: (f64, f64) = (0.5, 5.0);
/// A search of fewer whole rounds than this is called rough.
const LEAST_ROUNDS: u32 = 2;
/// A danger within this many moves is searched exactly, to be named.
const DANGER_ROUNDS: u32 = 6;

/// What to play now, for a person.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hint {
    /// Its reason is in plain words, and its search has the raw values.
    pub verdict: Verdict,
    /// The points that each move is expected to lose against the best.
    pub losses: Vec<(Direction, f64)>,
}

/// It follows one game forwards.
pub(crate) struct Judge {
    expectation: Expectation,
    ghosts: GhostSpec,
    was_shallow: bool,
}

impl Judge {
    pub fn new(state: &State, ghosts: &GhostSpec) -> Self {
        Self {
            expectation: Expectation::new(state, ghosts.model()),
            ghosts: ghosts.clone(),
            was_shallow: false,
        }
    }

    /// What has limited its judgements so far.
    pub(super) fn caveats(&self) -> impl Iterator<Item = String> {
        let is_short = matches!(self.expectation, Expectation::ShortRange(_));
        let caveats = [
            is_short.then(|| wording::short_range(Expectation::SHORT_RANGE_ROUNDS)),
            self.was_shallow.then(|| wording::SHALLOW.to_owned()),
            (!self.ghosts.are_built_in()).then(|| wording::UNKNOWN_GHOSTS.to_owned()),
        ];
        caveats.into_iter().flatten()
    }

    /// Judges Pacman's move in `round`, which is legal in `state`.
    pub(super) fn judge(
        &mut self,
        number: usize,
        mut state: State,
        round: &[Direction],
        limits: &Limits,
    ) -> Result<Judgement<Direction>> {
        let played = round[0];
        let search = self.search(number, &mut state, limits)?;
        let shortfall = |choice: &Choice<Direction>| search.value - choice.value;
        let choice = search.choices.iter().find(|choice| choice.action == played);
        let loss = choice.map_or(0.0, shortfall).max(0.0);
        let best = search.action.filter(|_| loss > TIE).unwrap_or(played);
        let severity = SEVERITIES.iter().find(|(_, least)| loss >= *least).map(|found| found.0);
        let cause = severity.map(|_| self.compare(&mut state, &search, played, limits));
        let cause = cause.transpose()?.map(|mut comparison| comparison.cause());
        let losses = losses(&search);
        let (severity, accuracy, comment) = match severity.zip(cause) {
            None => (None, accuracy(loss, &losses), wording::fair_move(loss, played, best)),
            // What he eats on the way to a certain death is beside the point.
            Some((_, cause @ Cause::NoEscape { .. })) => {
                (None, 1.0, wording::hint(best, played, &cause))
            }
            Some((severity, cause)) => {
                let comment = wording::mistake(severity, loss, played, best, &cause);
                (Some(severity), accuracy(loss, &losses), comment)
            }
        };
        let luck = self.luck(state, round, search.value - loss, search.plies, limits)?;
        let bad_luck = Some(-luck).filter(|&cost| cost >= BAD_LUCK);
        Ok(Judgement {
            number,
            player: 0,
            played,
            best,
            losses,
            severity,
            bad_luck,
            accuracy,
            comment: comment + &bad_luck.map_or(String::new(), wording::bad_luck),
        })
    }

    /// Advises on the move that is made after `number` others.
    pub fn hint(&mut self, number: usize, state: &mut State, limits: &Limits) -> Result<Hint> {
        let started = clock::now();
        let search = self.search(number, state, limits)?;
        let seconds = clock::since(started).as_secs_f64();
        let best = search.action.unwrap_or_default();
        let losses = losses(&search);
        // The step that would cost most says most about why the best is best.
        let others = losses.iter().filter(|&&(action, _)| action != best);
        let worst = others.max_by(|a, b| {
            (a.0 != Direction::Stop).cmp(&(b.0 != Direction::Stop)).then(a.1.total_cmp(&b.1))
        });
        let other = worst.map_or(best, |worst| worst.0);
        let mut comparison = self.compare(state, &search, other, limits)?;
        let reason = wording::hint(best, other, &comparison.cause());
        let Prospect { line, terms, .. } = comparison.better;
        let search = Decision { line, ..search };
        Ok(Hint {
            verdict: Verdict { reason, terms, seconds, ..Verdict::searched(search) },
            losses,
        })
    }

    /// Every move's value.
    pub(super) fn search(
        &mut self,
        number: usize,
        state: &mut State,
        limits: &Limits,
    ) -> Result<Decision<Direction>> {
        let search = self.expectation.search(state, &mut seed::rng(&[number as u64]), limits)?;
        let Decision { mut choices, generated, plies, .. } = search;
        self.was_shallow |= plies < LEAST_ROUNDS * state.agents();
        // The search takes all ghosts to move by chance, which minimax ghosts do not.
        let lost = survival::seen_to_lose(state, &self.ghosts, limits);
        for choice in choices.iter_mut().filter(|choice| lost.contains(&choice.action)) {
            choice.value = choice.value.min(f64::from(state.score() - 1 - END_POINTS));
        }
        limits.check(0)?;
        let mut search = Decision::among(Role::Max, choices, generated, plies);
        search.choices.sort_by_key(|choice| choice.action as u8);
        Ok(search)
    }

    /// What the search expects after a move.
    fn prospect(
        &mut self,
        state: &mut State,
        first: Direction,
        plies: u32,
        limits: &Limits,
    ) -> Result<Prospect> {
        let (expectation, plies) = (&mut self.expectation, plies.saturating_sub(1));
        let rest = at_end_of(&[first], state, |next| expectation.follow_up(next, plies, limits))?;
        let value = rest.value;
        let risk = at_end_of(&[first], state, |next| expectation.risk(next, plies, value, limits))?;
        let line: Vec<Direction> = [first].into_iter().chain(rest.line).collect();
        let terms = at_end_of(&line, state, |end| expectation.terms(end));
        Ok(Prospect { value, risk, line, terms })
    }

    /// Compares the search's move with `other`.
    fn compare<'a>(
        &mut self,
        state: &'a mut State,
        search: &Decision<Direction>,
        other: Direction,
        limits: &Limits,
    ) -> Result<Comparison<'a>> {
        let better =
            self.prospect(state, search.action.unwrap_or_default(), search.plies, limits)?;
        let other = self.prospect(state, other, search.plies, limits)?;
        let model = survival::feared_model(&self.ghosts);
        let survival = survival::within(state, model, DANGER_ROUNDS, limits).unwrap_or_default();
        let doomed_within = survival::doomed_within(state, &self.ghosts, limits);
        limits.check(0)?;
        Ok(Comparison { state, better, other, survival, within: DANGER_ROUNDS, doomed_within })
    }

    /// How many points better than `expected` the ghosts' reply left things. Both values have the
    /// same horizon, so a danger that only comes into view is not put down to luck.
    fn luck(
        &mut self,
        mut state: State,
        round: &[Direction],
        expected: f64,
        plies: u32,
        limits: &Limits,
    ) -> Result<f64> {
        let mut had_choice = false;
        for &action in round {
            had_choice |= state.turn() > 0 && state.actions().len() > 1;
            state.apply(action);
        }
        let is_chance = self.ghosts.are_built_in() && !survival::are_searching(&self.ghosts);
        match plies.checked_sub(round.len() as u32) {
            Some(left) if is_chance && had_choice => {
                Ok(self.expectation.value(&state, left, limits)? - expected)
            }
            _ => Ok(0.0),
        }
    }
}

fn accuracy(loss: f64, losses: &[(Direction, f64)]) -> f64 {
    let worst = losses.iter().map(|loss| loss.1).fold(0.0, f64::max);
    1.0 / (1.0 + loss / (HALVING_SHARE * worst).clamp(HALVING_LOSS.0, HALVING_LOSS.1))
}

fn losses(search: &Decision<Direction>) -> Vec<(Direction, f64)> {
    let loss = |choice: &Choice<Direction>| (choice.action, (search.value - choice.value).max(0.0));
    search.choices.iter().map(loss).collect()
}
