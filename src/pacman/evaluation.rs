//! The `score` and `better` evaluations.

use super::distances::LocalDistances;
use super::nearest::Nearest;
use super::{FEATURES, SCARED_MOVES, State, Weights};
use crate::search::{Evaluation, Game, Limits, Outcome, Term};

/// An active ghost further away than this is no danger.
const DANGER_RADIUS: u8 = 3;
/// The danger of an adjacent ghost that Pacman can still flee. One that he cannot flee counts 1.
const ESCAPABLE_DANGER: f64 = 0.01;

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

    fn measure(&mut self, state: &State) -> [f64; FEATURES.len()] {
        let score = state.score().into();
        if state.outcome() == Some(Outcome::Win) {
            return [score, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
        }
        let log_distance = |distance: Option<u32>| {
            distance.map_or(0.0, |distance| libm::log(f64::from(distance + 1)))
        };
        let capsules = if state.ghosts().is_empty() { 0 } else { state.capsules_left() };
        let nearest_capsule = if capsules > 0 { self.capsules.distance(state) } else { None };
        let mut danger = 0.0;
        let mut scared_in_reach = 0.0;
        for (agent, ghost) in (1..).zip(state.ghosts()) {
            // A ghost with one scared move left is active by the end of that move.
            if ghost.scared > 1 {
                let distance = self.local_distances.distance(state, ghost.at, ghost.scared);
                scared_in_reach +=
                    distance.map_or(0.0, |distance| 1.0 - distance / f64::from(SCARED_MOVES));
            } else if let Some(distance) =
                self.local_distances.distance(state, ghost.at, DANGER_RADIUS)
            {
                let moves_first = (1..=agent).contains(&state.turn());
                let can_catch = distance < 1.0 || (moves_first && distance < 2.0);
                danger += if can_catch { 1.0 } else { ESCAPABLE_DANGER / (distance * distance) };
            }
        }
        let nearest_food = log_distance(self.food.distance(state));
        [
            score,
            nearest_food,
            state.food_left().into(),
            log_distance(nearest_capsule),
            capsules.into(),
            danger,
            scared_in_reach,
        ]
    }

    #[inline(never)]
    fn weighted_sum(&mut self, state: &State) -> f64 {
        let amounts = self.measure(state);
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
