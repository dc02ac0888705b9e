//! Judging one move by the points that it is expected to lose.

use serde::{Deserialize, Serialize};

use super::cause::{Cause, Comparison, Prospect};
use super::wording;
use crate::grid::Direction;
use crate::pacman::agents::reason::at_end_of;
use crate::pacman::champion::Expectation;
use crate::pacman::outcomes::{Aim, chances};
use crate::pacman::{END_POINTS, GhostKind, GhostModel, GhostSpec, State, Verdict};
use crate::platform::clock;
use crate::review::{Judgement, Severity};
use crate::search::{Choice, Decision, Game, Limits, Role, TIE};
use crate::{Result, seed};

/// The least expected loss, in points, of each kind of bad move. A ghost is worth 200.
const SEVERITIES: [(Severity, f64); 3] =
    [(Severity::Blunder, 300.0), (Severity::Mistake, 100.0), (Severity::Inaccuracy, 30.0)];
/// The least that the ghosts' reply must cost to be called bad luck.
const BAD_LUCK: f64 = 200.0;
/// A move that loses this many points has an accuracy of one half.
const HALF_ACCURACY_LOSS: f64 = 3.0;
/// For each search for survival.
const SURVIVAL_NODES: u64 = 1 << 17;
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
}

impl Judge {
    pub fn new(state: &State, ghosts: &GhostSpec) -> Self {
        Self { expectation: Expectation::new(state, ghosts.model()), ghosts: ghosts.clone() }
    }

    pub(super) fn caveat(&self) -> Option<String> {
        if let Expectation::ShortRange(_) = self.expectation {
            return Some(wording::short_range(Expectation::SHORT_RANGE_ROUNDS));
        }
        (!self.ghosts.are_built_in()).then(|| wording::UNKNOWN_GHOSTS.to_owned())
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
        let (severity, comment) = match severity {
            None => (None, wording::fair_move(loss, played, best)),
            Some(severity) => match self.compare(&mut state, &search, played, limits)?.cause() {
                // What he eats on the way to a certain death is beside the point.
                cause @ Cause::NoEscape { .. } => (None, wording::hint(best, played, &cause)),
                cause => (Some(severity), wording::mistake(severity, loss, played, best, &cause)),
            },
        };
        let luck = self.luck(state, round, search.value - loss, search.plies, limits)?;
        let bad_luck = Some(-luck).filter(|&cost| cost >= BAD_LUCK);
        Ok(Judgement {
            number,
            player: 0,
            played,
            best,
            losses: losses(&search),
            severity,
            bad_luck,
            accuracy: 1.0 / (1.0 + loss / HALF_ACCURACY_LOSS),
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

    fn search(
        &mut self,
        number: usize,
        state: &mut State,
        limits: &Limits,
    ) -> Result<Decision<Direction>> {
        let search = self.expectation.search(state, &mut seed::rng(&[number as u64]), limits)?;
        let Decision { mut choices, generated, plies, .. } = search;
        // The search takes all ghosts to move by chance, but these take a catch that they see.
        if survival_model(&self.ghosts).is_none() && self.ghosts.time.is_none() {
            let caught = f64::from(state.score() - 1 - END_POINTS);
            let survival = self.survival(state, self.ghosts.depth, limits)?;
            for choice in &mut choices {
                if survival.iter().any(|end| end.action == choice.action && end.value == 0.0) {
                    choice.value = choice.value.min(caught);
                }
            }
        }
        let mut search = Decision::among(Role::Max, choices, generated, plies);
        search.choices.sort_by_key(|choice| choice.action as u8);
        Ok(search)
    }

    /// Each move's chance to survive so many `rounds`. It is empty if that takes too long to find.
    fn survival(
        &self,
        state: &State,
        rounds: u32,
        limits: &Limits,
    ) -> Result<Vec<Choice<Direction>>> {
        let model = survival_model(&self.ghosts);
        let found = chances(state, Aim::Survive, model, rounds, &limits.with_nodes(SURVIVAL_NODES));
        limits.check(0)?;
        Ok(found.unwrap_or_default())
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
        let survival = self.survival(state, DANGER_ROUNDS, limits)?;
        Ok(Comparison { state, better, other, survival, within: DANGER_ROUNDS })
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
        let is_chance = self.ghosts.are_built_in() && self.ghosts.kind != GhostKind::Minimax;
        match plies.checked_sub(round.len() as u32) {
            Some(left) if is_chance && had_choice => {
                Ok(self.expectation.value(&state, left, limits)? - expected)
            }
            _ => Ok(0.0),
        }
    }
}

/// How ghosts move in a search for survival. `None` is perfectly.
pub(super) fn survival_model(ghosts: &GhostSpec) -> Option<GhostModel> {
    (ghosts.kind != GhostKind::Minimax || !ghosts.are_built_in()).then(|| ghosts.model())
}

fn losses(search: &Decision<Direction>) -> Vec<(Direction, f64)> {
    let loss = |choice: &Choice<Direction>| (choice.action, (search.value - choice.value).max(0.0));
    search.choices.iter().map(loss).collect()
}
