//! The champion's evaluation: the final score if a plan for the rest of the game works, corrected
//! by the residual that the network predicts.

use std::sync::Arc;

use super::capsule_value;
use super::distance_table::{DistanceTable, Place};
use super::features::{FeatureExtractor, Inputs};
use super::network::Network;
use super::residual::Residual;
use super::tactics::{Parameters, Tactics};
use crate::pacman::{END_POINTS, FOOD_POINTS, GHOST_POINTS, GhostModel, State};
use crate::search::{Game, Limits, Outcome, Term};
use crate::seed::Rng;

/// Pacman counts as stalling unless the route gets one move shorter in this many moves.
const MOVES_PER_PROGRESS: i32 = 3;

/// The fewest simulated hunts from which a capsule's value is estimated.
const MIN_HUNTS: usize = 8;

/// How much work goes into a plan.
#[derive(Clone, Copy)]
pub(super) struct PlanningEffort {
    /// Annealing steps for each stop of the route.
    pub route: usize,
    /// Simulated hunts, shared among the capsules.
    pub hunts: usize,
}

/// What the plan and the network predict for a position.
pub(super) struct Estimate {
    /// The length of the route over the dots and capsules.
    pub route: f32,
    /// How many ghosts are scared.
    pub scared_ghosts: f32,
    /// The value of the capsules that are left, in catches.
    pub capsule_total: f32,
    pub residual: Residual,
    /// The network's inputs, unless the residual is known without it.
    pub inputs: Option<Inputs>,
}

/// Values the positions just after a move of Pacman's.
#[derive(Clone)]
pub(super) struct ChampionEvaluator {
    pub features: FeatureExtractor,
    pub network: Arc<Network>,
    pub parameters: Parameters,
    pub model: GhostModel,
    /// How many ghosts Pacman can meet.
    ghosts: f32,
    /// Each capsule that is left, and its value before any waiting. Empty at the start of a game.
    initial_values: Vec<(Place, f32)>,
    /// The route's length at the last move.
    last_route: i32,
    /// The moves since the last capsule that did not shorten it.
    waited: f32,
    /// How many moves Pacman is behind `MOVES_PER_PROGRESS`, since the last capsule.
    behind: i32,
    /// Scales predicted gains and risks, and falls from 1 to 0 as Pacman stalls. Without it, he
    /// would never go for dots that always carry some risk.
    discount: f64,
}

impl ChampionEvaluator {
    pub fn new(
        table: DistanceTable,
        state: &State,
        model: GhostModel,
        network: Arc<Network>,
        tactics: Tactics,
    ) -> Self {
        let features = FeatureExtractor::new(table, state, model);
        let ghosts = features.table.ghosts(state).count();
        Self {
            features,
            network,
            parameters: tactics.against(model),
            model,
            ghosts: ghosts as f32,
            initial_values: Vec::new(),
            last_route: 0,
            waited: 0.0,
            behind: 0,
            discount: 1.0,
        }
    }

    /// Forgets the game so far.
    pub fn restart(&mut self) {
        self.initial_values.clear();
        self.last_route = 0;
        self.waited = 0.0;
        self.behind = 0;
    }

    /// Gets ready to search from `root`. Call it once per move. What `limits` leave no time for is done
    /// at later moves.
    pub fn prepare(
        &mut self,
        root: &State,
        effort: PlanningEffort,
        rng: &mut Rng,
        limits: &Limits,
    ) {
        let route =
            self.features.update_route(root, effort.route, rng, &limits.with_share_of_time(0.5));
        let table = &self.features.table;
        let capsules = self.initial_values.len();
        self.initial_values.retain(|&(place, _)| root.has_capsule(table.cell(place)));
        if self.initial_values.len() < capsules {
            self.waited = 0.0;
            self.behind = 0;
        }
        self.value_capsules(root, effort.hunts, rng, limits);
        let hunting = root.ghosts().iter().any(|ghost| ghost.scared > 0);
        if !hunting && self.last_route > 0 {
            self.behind = (self.behind + 1 + MOVES_PER_PROGRESS * (route - self.last_route)).max(0);
        }
        self.waited += f32::from(route >= self.last_route && !hunting);
        self.last_route = route;
        let waiting_loss = self.parameters.waiting_cost * self.waited / GHOST_POINTS as f32;
        self.features.set_capsule_values(
            self.initial_values
                .iter()
                .map(|&(place, value)| (place, (value - waiting_loss).max(0.0))),
        );

        let stall = f64::from(self.behind) / self.parameters.stall_limit;
        self.discount = 1.0 / (1.0 + stall * stall * stall * stall);
    }

    /// Directional ghosts come to Pacman, so a capsule is worth catching them all. Against random
    /// ghosts it is worth its reservation value.
    fn value_capsules(&mut self, root: &State, hunts: usize, rng: &mut Rng, limits: &Limits) {
        let table = self.features.table.clone();
        let capsules: Vec<Place> =
            root.capsules().filter_map(|cell| table.place(table.grid.index(cell))).collect();
        let is_simple =
            self.model == GhostModel::Directional || self.ghosts == 0.0 || root.food_left() == 0;
        // They are valued in order, so those that an earlier move had no time for come last.
        for &capsule in capsules.iter().skip(self.initial_values.len()) {
            if is_simple {
                self.initial_values.push((capsule, self.ghosts));
                continue;
            }
            let mut gains = Vec::new();
            while gains.len() < hunts / capsules.len() + MIN_HUNTS {
                if limits.check(0).is_err() {
                    break;
                }
                let hunt = capsule_value::random_hunt(&table, root, capsule, rng);
                let Residual { missed_catches, detour, .. } = self.estimate(&hunt).residual;
                gains.push((self.ghosts - missed_catches) * GHOST_POINTS as f32 - detour);
            }
            if gains.len() < MIN_HUNTS {
                return;
            }
            let cost = self.parameters.mixing_time * table.topology(capsule).mean_distance;
            let value = capsule_value::reservation_value(&mut gains, cost) / GHOST_POINTS as f32;
            self.initial_values.push((capsule, value));
        }
    }

    #[inline]
    pub fn estimate(&mut self, state: &State) -> Estimate {
        let pacman = self.features.table.place_of(state.pacman()).unwrap_or_default();
        let food = self.features.food_features(pacman, state);
        let scared_ghosts =
            self.features.table.ghosts(state).filter(|ghost| ghost.scared > 0).count() as f32;
        let route = food.route as f32;
        let capsule_total = food.capsule_total;
        let all_missed =
            Residual { missed_catches: scared_ghosts + capsule_total, ..Residual::default() };
        let mut inputs = None;
        let residual = match state.outcome() {
            Some(Outcome::Win) => Residual { detour: -route, ..all_missed },
            Some(_) => Residual { death: 1.0, lost_dots: state.food_left() as f32, ..all_missed },
            None if self.ghosts == 0.0 => all_missed,
            None => {
                let inputs = inputs.insert(self.features.inputs(state, pacman, &food));
                Residual::from_outputs(self.network.predict(inputs))
            }
        };
        Estimate { route, scared_ghosts, capsule_total, residual, inputs }
    }

    /// The expected final score, in parts.
    #[inline]
    pub fn terms(&self, state: &State, estimate: &Estimate) -> [Term; 7] {
        let Estimate { route, scared_ghosts, capsule_total, residual, .. } = *estimate;
        let term = |name, amount: f32, weight| Term { name, amount: amount.into(), weight };
        let [food, ghost, end] = [FOOD_POINTS, GHOST_POINTS, END_POINTS].map(f64::from);
        // The score has paid for a death already, and `risk_of_death` counts it again.
        let refund = if state.outcome() == Some(Outcome::Loss) { END_POINTS } else { 0 };
        let win = if state.outcome() == Some(Outcome::Win) { 0 } else { END_POINTS };
        // A death that the search has found is discounted less than one that the network predicts.
        let discount = if refund > 0 { self.discount.sqrt() } else { self.discount };
        let catches =
            scared_ghosts + capsule_total + residual.extra_catches - residual.missed_catches;
        [
            term("score", (state.score() + refund) as f32, 1.0),
            term("food_and_win", (state.food_left() as i32 * FOOD_POINTS + win) as f32, 1.0),
            term("moves_to_finish", route, -self.parameters.move_cost),
            term("moves_off_route", residual.detour, -self.discount),
            term("ghosts_to_catch", catches, ghost * self.discount),
            term("dots_at_risk", residual.lost_dots, -food * discount),
            term(
                "risk_of_death",
                residual.death,
                -(2.0 * end + self.parameters.death_penalty) * discount,
            ),
        ]
    }

    #[inline]
    pub fn evaluate(&mut self, state: &State) -> f64 {
        let estimate = self.estimate(state);
        self.terms(state, &estimate).iter().map(Term::points).sum()
    }
}
