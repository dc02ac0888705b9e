//! The `score` and `better` evaluations.

use super::distances::LocalDistances;
use super::nearest::Nearest;
use super::{Actor, FEATURES, SCARED_MOVES, Spot, State, Weights};
use crate::grid::Grid;
use crate::search::{Evaluation, Game, Limits, Outcome, Term};

/// An active ghost further away than this is no danger.
const DANGER_RADIUS: u8 = 3;
/// The danger of an adjacent ghost that Pacman can still flee. One that he cannot flee counts 1.
const ESCAPABLE_DANGER: f64 = 0.01;

/// The places in [`FEATURES`] of those that depend on where the ghosts are.
const DANGER: usize = 5;
const SCARED_IN_REACH: usize = 6;

type Amounts = [f64; FEATURES.len()];

/// Values states by their score, or by a weighted sum of [`FEATURES`].
///
/// It remembers distances, so one evaluator serves one layout.
#[derive(Clone)]
pub struct Evaluator {
    weights: Option<Weights>,
    food: Nearest,
    capsules: Nearest,
    local_distances: LocalDistances,
}

impl Evaluator {
    /// `better` with these weights, or `score` without any.
    pub fn new(weights: Option<Weights>) -> Self {
        let food = Nearest::new(|layout| &layout.food);
        let capsules = Nearest::new(|layout| &layout.capsules);
        Self { weights, food, capsules, local_distances: LocalDistances::default() }
    }

    /// Call this before each search, with its root.
    pub fn prepare(&mut self, root: &State) {
        self.prepare_within(root, &Limits::default());
    }

    /// The same for a search with a deadline. On a very large board, a distant dot or capsule is then
    /// taken to be nearer than it is, until there has been time to find it.
    pub(super) fn prepare_within(&mut self, root: &State, limits: &Limits) {
        self.food.prepare(root, limits);
        self.capsules.prepare(root, limits);
    }

    /// Whether it looks at nothing but the score.
    pub fn is_score(&self) -> bool {
        self.weights.is_none()
    }

    /// The evaluation split into its named parts.
    pub fn terms(&mut self, state: &State) -> Vec<Term> {
        let Some(weights) = self.weights else {
            return vec![Term {
                name: FEATURES[0].name,
                amount: state.score().into(),
                weight: 1.0,
            }];
        };
        let weighted = self.measure(state).into_iter().zip(weights.0);
        FEATURES
            .iter()
            .zip(weighted)
            .map(|(feature, (amount, weight))| Term { name: feature.name, amount, weight })
            .collect()
    }

    /// The maze distance from Pacman to the nearest dot.
    pub(super) fn nearest_food(&mut self, state: &State) -> Option<u32> {
        self.food.exact_distance(state)
    }

    fn measure(&mut self, state: &State) -> Amounts {
        let mut amounts = self.measure_board(state, !state.ghosts().is_empty());
        if state.outcome() != Some(Outcome::Win) {
            for (agent, &ghost) in (1..).zip(state.ghosts()) {
                let moves_first = (1..=agent).contains(&state.turn());
                let [danger, in_reach] =
                    self.measure_ghost(state.grid(), state.pacman().at, ghost, moves_first);
                amounts[DANGER] += danger;
                amounts[SCARED_IN_REACH] += in_reach;
            }
        }
        amounts
    }

    /// All but what depends on where the ghosts are.
    fn measure_board(&mut self, state: &State, has_ghosts: bool) -> Amounts {
        let score = state.score().into();
        if state.outcome() == Some(Outcome::Win) {
            return [score, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
        }
        let log_distance = |distance: Option<u32>| {
            distance.map_or(0.0, |distance| libm::log(f64::from(distance + 1)))
        };
        let capsules = if has_ghosts { state.capsules_left() } else { 0 };
        let nearest_capsule = if capsules > 0 { self.capsules.distance(state) } else { None };
        [
            score,
            log_distance(self.food.distance(state)),
            state.food_left().into(),
            log_distance(nearest_capsule),
            capsules.into(),
            0.0,
            0.0,
        ]
    }

    /// What one ghost adds to `danger` and to `scared_in_reach`.
    #[inline]
    pub(super) fn measure_ghost(
        &mut self,
        grid: &Grid,
        pacman: Spot,
        ghost: Actor,
        moves_first: bool,
    ) -> [f64; 2] {
        // A ghost with one scared move left is active by the end of that move.
        let is_scared = ghost.scared > 1;
        let within = if is_scared { ghost.scared } else { DANGER_RADIUS };
        match self.local_distances.distance(grid, pacman, ghost.at, within) {
            None => [0.0; 2],
            Some(distance) if is_scared => [0.0, 1.0 - distance / f64::from(SCARED_MOVES)],
            Some(distance) if distance < 1.0 || (moves_first && distance < 2.0) => [1.0, 0.0],
            Some(distance) => [ESCAPABLE_DANGER / (distance * distance), 0.0],
        }
    }

    /// The value without `danger` and `scared_in_reach`.
    #[inline]
    pub(super) fn board_value(&mut self, state: &State, has_ghosts: bool) -> f64 {
        if self.is_score() {
            return state.score().into();
        }
        let amounts = self.measure_board(state, has_ghosts);
        self.weigh(amounts)
    }

    /// The weights of `score`, `danger` and `scared_in_reach`.
    pub(super) fn score_and_ghost_weights(&self) -> [f64; 3] {
        let pick = |Weights(weights)| [0, DANGER, SCARED_IN_REACH].map(|feature| weights[feature]);
        self.weights.map_or([1.0, 0.0, 0.0], pick)
    }

    #[inline(never)]
    fn weighted_sum(&mut self, state: &State) -> f64 {
        let amounts = self.measure(state);
        self.weigh(amounts)
    }

    fn weigh(&self, amounts: Amounts) -> f64 {
        self.weights
            .iter()
            .flat_map(|weights| weights.0.iter().zip(amounts))
            .map(|(weight, amount)| weight * amount)
            .sum()
    }
}

impl Evaluation<State> for &mut Evaluator {
    #[inline]
    fn evaluate(&mut self, state: &State) -> f64 {
        Evaluator::evaluate(self, state)
    }
}

impl Evaluation<State> for Evaluator {
    #[inline]
    fn evaluate(&mut self, state: &State) -> f64 {
        if self.is_score() { state.score().into() } else { self.weighted_sum(state) }
    }
}
