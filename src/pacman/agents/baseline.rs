//! Players that follow a one-line rule.

use rand::seq::IteratorRandom;

use super::{Agent, Claim, Turn, Verdict};
use crate::Result;
use crate::grid::Direction;
use crate::pacman::State;
use crate::search::{Choice, Decision, Game, Role};

/// The first of `preferences` that is legal, or else any legal move.
fn first_legal(state: &State, preferences: impl IntoIterator<Item = Direction>) -> Direction {
    let legal = state.actions();
    preferences.into_iter().chain(legal).find(|&action| legal.contains(action)).unwrap_or_default()
}

/// A person steering Pacman or a ghost. A turn that is not open yet waits for the next opening.
pub(super) struct Keyboard;

impl Agent for Keyboard {
    fn decide(&mut self, state: &mut State, turn: &mut Turn) -> Result<Verdict> {
        let action = first_legal(
            state,
            turn.wish.into_iter().chain([state.mover().heading, Direction::Stop]),
        );
        Ok(Verdict { action, ..Verdict::default() })
    }
}

pub(super) struct Greedy;

impl Agent for Greedy {
    fn decide(&mut self, state: &mut State, turn: &mut Turn) -> Result<Verdict> {
        let steps = state.actions().without(Direction::Stop);
        let score_after = |action| {
            let undo = state.apply(action);
            let choice = Choice::exact(action, state.score().into());
            state.undo(undo);
            choice
        };
        let mut search =
            Decision::among(Role::Max, steps.map(score_after).collect(), steps.len() as u64, 1);
        search.action = search.best().choose(&mut turn.rng).map(|choice| choice.action);
        let claim = if steps.is_empty() { Claim::OnlyMove } else { Claim::BestStep };
        let verdict = Verdict::searched(search);
        Ok(if turn.explain { verdict.because(vec![claim]) } else { verdict })
    }
}

pub(super) struct LeftTurn;

impl Agent for LeftTurn {
    fn decide(&mut self, state: &mut State, turn: &mut Turn) -> Result<Verdict> {
        let ahead = Some(state.pacman().heading)
            .filter(|&heading| heading != Direction::Stop)
            .unwrap_or(Direction::North);
        let action =
            first_legal(state, [ahead.left(), ahead, ahead.left().reverse(), ahead.reverse()]);
        if action == Direction::Stop && turn.explain {
            return Ok(Verdict::default().because(vec![Claim::OnlyMove]));
        }
        Ok(Verdict::plain(
            action,
            "It is the first open way among left, straight on, right and back.",
            turn,
        ))
    }
}

pub(super) struct Random;

impl Agent for Random {
    fn decide(&mut self, state: &mut State, turn: &mut Turn) -> Result<Verdict> {
        let action = state.actions().choose(&mut turn.rng).unwrap_or_default();
        Ok(Verdict::plain(action, "The move was drawn at random from the legal ones.", turn))
    }
}

pub(super) struct GoWest;

impl Agent for GoWest {
    fn decide(&mut self, state: &mut State, turn: &mut Turn) -> Result<Verdict> {
        let action = first_legal(state, [Direction::West, Direction::Stop]);
        Ok(Verdict::plain(action, "It goes west while it can, and then stops.", turn))
    }
}
