//! Which moves the champion searches.

use rustc_hash::FxHashMap;

use super::evaluator::{ChampionEvaluator, PlanningEffort};
use crate::grid::Direction;
use crate::pacman::State;
use crate::pacman::agents::reason::at_end_of;
use crate::pacman::guide::{all_moves, position_key};
use crate::search::{Candidate, Game, Guide, Limits, OpponentModel};
use crate::seed::Rng;

/// During a hunt, every move of a ghost within this distance is searched.
const THREAT_REACH: f64 = 8.0;

/// Guides the search of one move.
#[derive(Clone)]
pub(super) struct ChampionGuide {
    pub evaluator: ChampionEvaluator,

    /// The values of this move's leaves, since most are reached in several ways.
    leaves: FxHashMap<u64, f64>,
    /// Per direction, the route's length after that move from the root.
    routes: [i32; 5],
}

impl ChampionGuide {
    pub fn new(evaluator: ChampionEvaluator) -> Self {
        Self { evaluator, leaves: FxHashMap::default(), routes: [0; 5] }
    }

    /// Changes the evaluation in the middle of a move.
    pub fn set_death_penalty(&mut self, points: f64) {
        self.evaluator.parameters.death_penalty = points;
        self.leaves.clear();
    }

    /// Gets ready to search from `root`. Call it once per move.
    pub fn prepare(
        &mut self,
        root: &mut State,
        effort: PlanningEffort,
        rng: &mut Rng,
        limits: &Limits,
    ) {
        self.evaluator.prepare(root, effort, rng, limits);
        self.leaves.clear();
        let features = &mut self.evaluator.features;
        for action in root.actions() {
            self.routes[action as usize] = at_end_of(&[action], root, |next| {
                features
                    .food_features(features.table.place_of(next.pacman()).unwrap_or_default(), next)
                    .route
            });
        }
    }
}

impl Guide<State> for ChampionGuide {
    #[inline]
    fn evaluate(&mut self, state: &State) -> f64 {
        if self.leaves.len() >= 1 << 20 {
            self.leaves.clear();
        }
        *self
            .leaves
            .entry(position_key(state, |_| false))
            .or_insert_with(|| self.evaluator.evaluate(state))
    }

    fn opponents_are_random(&self) -> bool {
        true
    }

    #[inline]
    fn key(&self, state: &State, _: u32) -> Option<u64> {
        match state.turn() {
            0 => Some(position_key(state, |_| false)),
            1 => Some(!position_key(state, |_| false)),
            _ => None,
        }
    }

    /// Forward pruning: a distant ghost is assumed to make its likeliest move, so the search goes
    /// deeper.
    #[inline]
    fn candidates(&mut self, state: &State, _: u32, moves: &mut Vec<Candidate<Direction>>) {
        let actions = state.actions();
        let table = &self.evaluator.features.table;
        let model = self.evaluator.model;
        if state.turn() == 0 {
            // The first of equal moves is taken, so moves along the route come first. If Stop did,
            // a step that can wait until the horizon would be put off for ever.
            let first = moves.len();
            all_moves(state, model, moves);
            return moves[first..].sort_by_key(|&(action, _)| self.routes[action as usize]);
        } else if actions.len() == 1 {
            return all_moves(state, model, moves);
        }
        let places = table.place_of(state.pacman()).zip(table.place_of(state.mover()));
        let distance = places.map(|(pacman, ghost)| f64::from(table.distance(pacman, ghost)));
        // During a hunt, a ghost that cannot be caught matters only as a threat.
        let hunting = state.ghosts().iter().any(|ghost| ghost.scared > 0);
        let timer = state.mover().scared;
        let reach = match hunting {
            true => THREAT_REACH.max(1.5 * f64::from(timer)),
            false => self.evaluator.parameters.search_radius,
        };
        if distance.is_some_and(|distance| distance <= reach) {
            return all_moves(state, model, moves);
        }
        let odds =
            |step| (model.probability(state, step, actions.len()), step == state.mover().heading);
        let likeliest =
            actions.reduce(|best, step| if odds(step) > odds(best) { step } else { best });
        moves.extend(likeliest.map(|step| (step, 1.0)));
    }
}
