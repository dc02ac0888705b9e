//! The final score that the champion's search expects after each move, without the caution and the
//! haste that it plays by. Reviews and hints rest on this.

use std::sync::Arc;

use super::distance_table::DistanceTable;
use super::evaluator::ChampionEvaluator;
use super::guide::ChampionGuide;
use super::{EFFORT, FALLBACK_NODES, Tactics, deepening, fitted_network, usual_nodes};
use crate::Result;
use crate::grid::Direction;
use crate::pacman::{Evaluator, ExactGuide, GhostModel, State, Weights};
use crate::search::{Decision, Limits, Term, Tuned};
use crate::seed::Rng;

/// The score, and a slight pull towards the nearest dot.
const SHORT_RANGE_WEIGHTS: Weights = Weights([1.0, -1.0, 0.0, 0.0, 0.0, 0.0, 0.0]);

/// It follows one game forwards, since it keeps its route from move to move.
pub(in crate::pacman) enum Expectation {
    WholeGame(Box<Guided>),
    /// On a board that is too large for the champion, only the points within the horizon count.
    ShortRange(Box<ExactGuide>),
}

/// Keeps the guide's type inside the champion.
pub(in crate::pacman) struct Guided(ChampionGuide);

impl Expectation {
    pub const SHORT_RANGE_ROUNDS: u32 = 6;

    pub fn new(state: &State, model: GhostModel) -> Self {
        let Some(table) = DistanceTable::new(state) else {
            let evaluator = Evaluator::new(Some(SHORT_RANGE_WEIGHTS));
            return Self::ShortRange(ExactGuide { evaluator, model: Some(model) }.into());
        };
        let network = Arc::new(fitted_network(model));
        let mut evaluator =
            ChampionEvaluator::new(table, state, model, network, Tactics::default());
        evaluator.parameters = evaluator.parameters.at_face_value();
        Self::WholeGame(Guided(ChampionGuide::new(evaluator)).into())
    }

    /// Values every move of Pacman's.
    pub fn search(
        &mut self,
        state: &mut State,
        rng: &mut Rng,
        limits: &Limits,
    ) -> Result<Decision<Direction>> {
        let (search, nodes) = match self {
            Self::WholeGame(guide) => {
                guide.0.prepare(state, EFFORT, rng, limits);
                (deepening(state), usual_nodes(&guide.0))
            }
            Self::ShortRange(guide) => {
                guide.evaluator.prepare_within(state, limits);
                let plies = Self::SHORT_RANGE_ROUNDS * state.agents();
                (Tuned { plies, ..deepening(state) }, FALLBACK_NODES)
            }
        };
        self.run(search, state, &limits.with_nodes(nodes), limits)
    }

    /// Searches a position that lies within the last search, to the same horizon, with its line.
    pub fn follow_up(
        &mut self,
        state: &State,
        plies: u32,
        limits: &Limits,
    ) -> Result<Decision<Direction>> {
        self.run(Tuned { explain: true, ..Tuned::new(plies) }, state, limits, limits)
    }

    /// The value alone of such a position.
    pub fn value(&mut self, state: &State, plies: u32, limits: &Limits) -> Result<f64> {
        Ok(self.run(Tuned::new(plies), state, limits, limits)?.value)
    }

    /// The chance of dying before the game ends, from such a position with this `value`: it is what
    /// the value falls by when a death costs one point more.
    pub fn risk(&mut self, state: &State, plies: u32, value: f64, limits: &Limits) -> Result<f64> {
        let Self::WholeGame(guide) = self else { return Ok(0.0) };
        guide.0.set_death_penalty(1.0);
        let lower = Tuned::new(plies).decide(state, &mut guide.0, limits);
        guide.0.set_death_penalty(0.0);
        Ok(value - lower?.value)
    }

    fn run(
        &mut self,
        search: Tuned,
        state: &State,
        budget: &Limits,
        limits: &Limits,
    ) -> Result<Decision<Direction>> {
        let decision = match self {
            Self::WholeGame(guide) => search.decide(state, &mut guide.0, budget),
            Self::ShortRange(guide) => search.decide(state, guide.as_mut(), budget),
        }?;
        // An interrupted search is shallower, and would judge differently.
        limits.check(0)?;
        Ok(decision)
    }

    /// The parts of a leaf's value.
    pub fn terms(&mut self, leaf: &State) -> Vec<Term> {
        match self {
            Self::WholeGame(guide) => {
                let estimate = guide.0.evaluator.estimate(leaf);
                guide.0.evaluator.terms(leaf, &estimate).to_vec()
            }
            Self::ShortRange(guide) => guide.evaluator.terms(leaf),
        }
    }
}
