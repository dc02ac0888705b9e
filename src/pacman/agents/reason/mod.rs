//! Why a search chose its move: first as claims, and only then in words.
//!
//! A claim uses exact values, never the bounds that pruning leaves. What the agent's own search
//! does not decide is searched here, outside its node count. What is still unknown is not claimed.

mod claim;
mod line;
mod sentence;

pub use claim::{Claim, Ghosts, TieBreak};
pub(crate) use line::{at_end_of, eaten_along};
pub(crate) use sentence::reason;

use crate::grid::Direction;
use crate::pacman::outcomes::{self, Aim, chances};
use crate::pacman::{END_POINTS, ExactGuide, GhostModel, State};
use crate::search::{Bound, Choice, Decision, Game, Limits, Outcome, TIE, Tuned};

/// Each extra search may have this many nodes, and so many for each node of the agent's own.
const MIN_NODES: u64 = 1 << 17;
const NODES_PER_NODE: u64 = 8;
/// A lower bound on the risk is not reported below this.
const LEAST_RISK: f64 = 0.01;

type Search = Decision<Direction>;

fn extra_limits(search: &Search, limits: &Limits) -> Limits {
    limits.with_nodes(MIN_NODES + NODES_PER_NODE * search.generated)
}

/// The same decision with an exact value for every move, if `limits` allow it.
pub(crate) fn without_bounds(
    state: &State,
    search: &Search,
    guide: &mut ExactGuide,
    limits: &Limits,
) -> Search {
    if search.is_exact() {
        return search.clone();
    }
    let tuned = Tuned { stride: state.agents(), ..Tuned::new(search.plies) };
    let exact = outcomes::every_value(state, guide, tuned, &extra_limits(search, limits));
    Search { choices: exact.unwrap_or_else(|| search.choices.clone()), ..search.clone() }
}

/// The claim of a Monte Carlo search, whose values are averages.
pub(crate) fn most_tried(search: &Search) -> Claim {
    let highest = search.choices.iter().max_by(|a, b| a.value.total_cmp(&b.value));
    let higher = highest.filter(|choice| choice.value > search.value + TIE);
    Claim::MostTried {
        average: search.value,
        higher: higher.map(|choice| (choice.action, choice.value)),
    }
}

/// The claim that `action` passes by a capsule which another move would eat.
pub(crate) fn saves_capsule(state: &mut State, action: Direction) -> Option<Claim> {
    let capsules = state.capsules_left();
    let mut moves = state.actions();
    let mut eats_one =
        |&step: &Direction| at_end_of(&[step], state, State::capsules_left) < capsules;
    if eats_one(&action) {
        return None;
    }
    moves.find(eats_one).map(|eaten_by| Claim::SavesCapsule { eaten_by })
}

/// A finished search, and its agent's assumptions.
pub(crate) struct Evidence<'a> {
    pub state: &'a mut State,
    pub search: &'a Search,
    /// How the agent believes that ghosts move, if it averages over them.
    pub model: Option<GhostModel>,
    pub tie_break: TieBreak,
    /// Whether leaves are valued by the score alone.
    pub is_score: bool,
    /// The maze distance to the nearest dot, which matters only then.
    pub nearest_dot: Option<u32>,
}

impl Evidence<'_> {
    /// The most informative claims, in the order that they are shown.
    pub fn claims(&mut self, limits: &Limits) -> Vec<Claim> {
        let Some(action) = self.search.action else { return Vec::new() };
        if self.state.actions().len() == 1 {
            return vec![Claim::OnlyMove];
        }
        let limits = &extra_limits(self.search, limits);
        let ranking = self.ranking();
        let mut dangers = self.dangers(action, limits);
        if let Some(Claim::EveryMoveLoses { .. }) = dangers.first() {
            dangers.push(ranking);
            dangers.extend(self.dying_sooner());
            return dangers;
        }
        let cause = matches!(ranking, Claim::Tie { .. }).then(|| self.cause_of_tie()).flatten();
        let has_risk = matches!(dangers.first(), Some(Claim::ChanceOfDying { .. }));
        let gain = if cause.is_none() && !has_risk { self.gain(action, limits) } else { None };
        let runner_up = if cause.is_none() && dangers.len() < 2 { self.runner_up() } else { None };
        [ranking].into_iter().chain(cause).chain(gain).chain(dangers).chain(runner_up).collect()
    }

    /// How many moves of Pacman's the search looked at.
    fn horizon(&self) -> u32 {
        self.search.plies.div_ceil(self.state.agents())
    }

    fn ranking(&self) -> Claim {
        let value = self.search.value;
        let moves: Vec<Direction> = self.search.best().map(|choice| choice.action).collect();
        let may_tie = |choice: &Choice<Direction>| {
            choice.bound != Bound::Exact && choice.value >= value - TIE
        };
        if self.search.choices.iter().any(may_tie) {
            Claim::Unbeaten { value }
        } else if moves.len() > 1 {
            Claim::Tie { moves, value, broken_by: self.tie_break }
        } else {
            Claim::Best { value }
        }
    }

    fn runner_up(&self) -> Option<Claim> {
        let value = self.search.runner_up().filter(|_| self.search.is_exact())?.value;
        let others = || self.search.choices.iter().filter(|choice| !self.search.is_best(choice));
        let moves = actions(others().filter(|choice| choice.value >= value - TIE));
        let is_worst = moves.len() == others().count() && self.search.choices.len() > 2;
        Some(Claim::RunnerUp { moves, value, is_worst })
    }

    fn cause_of_tie(&mut self) -> Option<Claim> {
        let horizon = self.horizon();
        let idle_value = f64::from(self.state.score()) - f64::from(horizon);
        if !self.is_score {
            return None;
        } else if let Some(distance) = self.nearest_dot.filter(|&distance| distance > horizon) {
            let is_idle = (self.search.value - idle_value).abs() <= TIE;
            return is_idle.then_some(Claim::DotBeyondHorizon { distance, horizon });
        }
        let food = self.state.food_left();
        let mut eats = |line: &[Direction]| at_end_of(line, self.state, State::food_left) < food;
        let waits = self.search.action == Some(Direction::Stop) && eats(&self.search.line);
        (waits && self.search.best().any(|choice| eats(&[choice.action])))
            .then_some(Claim::EatingCanWait)
    }

    fn gain(&mut self, action: Direction, limits: &Limits) -> Option<Claim> {
        let line = &self.search.line;
        if at_end_of(line, self.state, Game::outcome) != Some(Outcome::Win) {
            return eaten_along(line, self.state);
        }
        let within = (line.len() as u32).div_ceil(self.state.agents());
        let wins = chances(self.state, Aim::Win, None, within, limits).unwrap_or_default();
        let is_forced = wins.iter().any(|choice| choice.action == action && choice.value > 0.0);
        Some(if is_forced { Claim::ForcedWin { within } } else { Claim::WinsOnLine })
    }

    fn dying_sooner(&mut self) -> Option<Claim> {
        let dies_at_once = self.search.line.len() <= self.state.agents() as usize
            && at_end_of(&self.search.line, self.state, Game::outcome) == Some(Outcome::Loss);
        let score = self.state.score();
        let horizon = self.horizon() as i32;
        // Such a value is that of a later death, with nothing eaten on the way.
        let dies_later = |choice: &Choice<Direction>| {
            (2..=horizon).any(|moves| choice.value == f64::from(score - moves - END_POINTS))
        };
        let is_cheaper = self.search.value == f64::from(score - 1 - END_POINTS)
            && self.search.choices.iter().any(dies_later);
        (self.is_score && self.search.is_exact() && dies_at_once && is_cheaper)
            .then_some(Claim::DyingSoonerIsCheaper)
    }

    /// Which moves can lose, or must, and the risk of the one that is taken.
    fn dangers(&self, action: Direction, limits: &Limits) -> Vec<Claim> {
        let within = self.horizon();
        let survival = |model| chances(self.state, Aim::Survive, model, within, limits);
        let Some(against_perfect) = survival(None) else { return Vec::new() };
        let chance_in = |choices: &[Choice<Direction>]| {
            choices.iter().find(|choice| choice.action == action).map_or(1.0, |choice| choice.value)
        };
        let planned = self.search.chosen().and_then(|choice| choice.outlook.as_ref());
        let planned = planned.filter(|_| self.model.is_some()).map(|outlook| outlook.loss);
        let can_lose = losses(&against_perfect, Ghosts::Perfect, within);
        if chance_in(&against_perfect) > 0.0 && planned.is_none_or(|risk| risk <= TIE) {
            return can_lose.into_iter().collect();
        }

        // Every model gives every legal move some chance, so any of them tells what is certain.
        let by_chance = survival(Some(self.model.unwrap_or_default())).unwrap_or_default();
        let must_lose = losses(&by_chance, Ghosts::Any, within);
        let least_risk = 1.0 - chance_in(&by_chance);
        let risk = match planned {
            Some(probability) => Some((probability, Bound::Exact)),
            None if self.model.is_some() && (LEAST_RISK..1.0).contains(&least_risk) => {
                Some((least_risk, Bound::AtLeast))
            }
            None => None,
        };
        match (must_lose, risk) {
            (Some(all @ Claim::EveryMoveLoses { .. }), _) => vec![all],
            (must_lose, Some((probability, bound))) => {
                [Claim::ChanceOfDying { probability, bound, within }]
                    .into_iter()
                    .chain(must_lose)
                    .collect()
            }
            (_, None) => can_lose.into_iter().collect(),
        }
    }
}

fn actions<'a>(choices: impl Iterator<Item = &'a Choice<Direction>>) -> Vec<Direction> {
    choices.map(|choice| choice.action).collect()
}

/// The claim about the moves that leave no chance to survive, if there are any.
fn losses(survival: &[Choice<Direction>], against: Ghosts, within: u32) -> Option<Claim> {
    let moves = actions(survival.iter().filter(|choice| choice.value == 0.0));
    let others = actions(survival.iter().filter(|choice| choice.value > 0.0));
    if moves.is_empty() {
        None
    } else if others.is_empty() {
        Some(Claim::EveryMoveLoses { against, within })
    } else {
        Some(Claim::SomeMovesLose { moves, others, against, within })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pacman::Layout;

    /// Only a search too large for a test leaves bounds that are not settled afterwards.
    #[test]
    fn a_bound_is_never_taken_for_a_value() {
        let mut state = State::new(Layout::parse("%. P .%").unwrap().into(), 0);
        for (bound, claim) in
            [(5.0, Claim::Unbeaten { value: 5.0 }), (4.0, Claim::Best { value: 5.0 })]
        {
            let choices = vec![
                Choice::exact(Direction::West, 5.0),
                Choice::exact(Direction::Stop, 1.0),
                Choice { bound: Bound::AtMost, ..Choice::exact(Direction::East, bound) },
            ];
            let mut evidence = Evidence {
                state: &mut state,
                search: &Decision::among(crate::search::Role::Max, choices, 3, 1),
                model: None,
                tie_break: TieBreak::First,
                is_score: false,
                nearest_dot: None,
            };
            assert_eq!(evidence.claims(&Limits::default()), [claim]);
        }
    }
}
