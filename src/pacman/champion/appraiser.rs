//! The champion's evaluation: the score that a plan for the rest of the game promises, less the
//! shortfall that its network expects.

use std::sync::Arc;

use super::atlas::{Atlas, Place};
use super::network::Network;
use super::senses::{Inputs, Senses};
use super::shortfall::Shortfall;
use super::tactics::{Tactics, Temper};
use super::worth;
use crate::pacman::{END_POINTS, FOOD_POINTS, GHOST_POINTS, GhostModel, State};
use crate::search::{Game, Limits, Outcome, Term};
use crate::seed::Rng;

/// Pacman tires unless the route gets a move shorter in so many moves.
const SLOWEST_PACE: i32 = 3;

/// The fewest imagined hunts that a capsule is valued by.
const FEWEST_HUNTS: usize = 8;

/// How much work goes into a plan.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// Annealing steps for each stop of the route.
    pub route: usize,
    /// Imagined hunts, shared among the capsules.
    pub hunts: usize,
}

/// A position as the champion sees it.
pub(super) struct Appraisal {
    /// The length of the route over the dots and capsules.
    pub route: f32,
    /// How many ghosts are scared.
    pub prey: f32,
    /// What the capsules that are left are worth, in catches.
    pub stock: f32,
    pub shortfall: Shortfall,
    /// What the network was told, unless the shortfall is certain.
    pub inputs: Option<Inputs>,
}

/// Values the positions just after a move of Pacman's.
#[derive(Clone)]
pub(super) struct Appraiser {
    pub senses: Senses,
    pub network: Arc<Network>,
    pub temper: Temper,
    pub model: GhostModel,
    /// How many ghosts Pacman can meet.
    ghosts: f32,
    /// Each capsule that is left, and its worth before any waiting. Empty at the start of a game.
    fresh_worths: Vec<(Place, f32)>,
    /// The route's length at the last move.
    last_route: i32,
    /// The moves since the last capsule that did not shorten it.
    waited: f32,
    /// How many moves he has fallen behind the slowest pace, since the last capsule.
    behind: i32,
    /// Falls from 1 to 0 as he falls behind, and takes hopes and fears down with it. Without that,
    /// dots that are never quite safe would be left for ever.
    patience: f64,
}

impl Appraiser {
    pub fn new(
        atlas: Atlas,
        state: &State,
        model: GhostModel,
        network: Arc<Network>,
        tactics: Tactics,
    ) -> Self {
        let senses = Senses::new(atlas, state, model);
        let ghosts = senses.atlas.ghosts(state).count();
        Self {
            senses,
            network,
            temper: tactics.against(model),
            model,
            ghosts: ghosts as f32,
            fresh_worths: Vec::new(),
            last_route: 0,
            waited: 0.0,
            behind: 0,
            patience: 1.0,
        }
    }

    /// Forgets the game so far.
    pub fn restart(&mut self) {
        (self.fresh_worths, self.last_route, self.waited, self.behind) = Default::default();
    }

    /// Gets ready to search from `root`. Call it once per move. What `limits` leave no time for is done
    /// at later moves.
    pub fn prepare(&mut self, root: &State, effort: Effort, rng: &mut Rng, limits: &Limits) {
        let route = self.senses.follow(root, effort.route, rng, &limits.with_share_of_time(0.5));
        let atlas = &self.senses.atlas;
        let capsules = self.fresh_worths.len();
        self.fresh_worths.retain(|&(place, _)| root.has_capsule(atlas.cell(place)));
        if self.fresh_worths.len() < capsules {
            (self.waited, self.behind) = (0.0, 0);
        }
        self.value_capsules(root, effort.hunts, rng, limits);
        let hunting = root.ghosts().iter().any(|ghost| ghost.scared > 0);
        if !hunting && self.last_route > 0 {
            self.behind = (self.behind + 1 + SLOWEST_PACE * (route - self.last_route)).max(0);
        }
        self.waited += f32::from(route >= self.last_route && !hunting);
        self.last_route = route;
        let stale = self.temper.impatience * self.waited / GHOST_POINTS as f32;
        self.senses.set_worths(
            self.fresh_worths.iter().map(|&(place, worth)| (place, (worth - stale).max(0.0))),
        );

        let weariness = f64::from(self.behind) / self.temper.patience;
        self.patience = 1.0 / (1.0 + weariness * weariness * weariness * weariness);
    }

    /// Ghosts that give chase come by themselves, so the plan is to catch them all. Of wanderers
    /// it expects the least that is worth waiting for.
    fn value_capsules(&mut self, root: &State, hunts: usize, rng: &mut Rng, limits: &Limits) {
        let atlas = self.senses.atlas.clone();
        let capsules: Vec<Place> =
            root.capsules().filter_map(|cell| atlas.place(atlas.grid.index(cell))).collect();
        let is_simple =
            self.model == GhostModel::Directional || self.ghosts == 0.0 || root.food_left() == 0;
        // They are valued in order, so those that an earlier move had no time for come last.
        for &capsule in capsules.iter().skip(self.fresh_worths.len()) {
            if is_simple {
                self.fresh_worths.push((capsule, self.ghosts));
                continue;
            }
            let mut gains = Vec::new();
            while gains.len() < hunts / capsules.len() + FEWEST_HUNTS {
                if limits.check(0).is_err() {
                    break;
                }
                let hunt = worth::chance_hunt(&atlas, root, capsule, rng);
                let Shortfall { missed_catches, detour, .. } = self.appraise(&hunt).shortfall;
                gains.push((self.ghosts - missed_catches) * GHOST_POINTS as f32 - detour);
            }
            if gains.len() < FEWEST_HUNTS {
                return;
            }
            let cost = self.temper.wait * atlas.lie(capsule).remoteness;
            let worth = worth::reservation(&mut gains, cost) / GHOST_POINTS as f32;
            self.fresh_worths.push((capsule, worth));
        }
    }

    #[inline]
    pub fn appraise(&mut self, state: &State) -> Appraisal {
        let pacman = self.senses.atlas.place_of(state.pacman()).unwrap_or_default();
        let larder = self.senses.larder(pacman, state);
        let prey = self.senses.atlas.ghosts(state).filter(|ghost| ghost.scared > 0).count() as f32;
        let (route, stock) = (larder.route as f32, larder.stock);
        let all_missed = Shortfall { missed_catches: prey + stock, ..Shortfall::default() };
        let mut inputs = None;
        let shortfall = match state.outcome() {
            Some(Outcome::Win) => Shortfall { detour: -route, ..all_missed },
            Some(_) => Shortfall { death: 1.0, lost_dots: state.food_left() as f32, ..all_missed },
            None if self.ghosts == 0.0 => all_missed,
            None => {
                let inputs = inputs.insert(self.senses.inputs(state, pacman, &larder));
                Shortfall::from_outputs(self.network.predict(inputs))
            }
        };
        Appraisal { route, prey, stock, shortfall, inputs }
    }

    /// The expected final score, in parts.
    #[inline]
    pub fn terms(&self, state: &State, appraisal: &Appraisal) -> [Term; 7] {
        let Appraisal { route, prey, stock, shortfall, .. } = *appraisal;
        let term = |name, amount: f32, weight| Term { name, amount: amount.into(), weight };
        let [food, ghost, end] = [FOOD_POINTS, GHOST_POINTS, END_POINTS].map(f64::from);
        // The score has paid for a death already, and `risk_of_death` counts it again.
        let refund = if state.outcome() == Some(Outcome::Loss) { END_POINTS } else { 0 };
        let win = if state.outcome() == Some(Outcome::Win) { 0 } else { END_POINTS };
        // A death that the search has seen fades later than one that the network only fears.
        let patience = if refund > 0 { self.patience.sqrt() } else { self.patience };
        let catches = prey + stock + shortfall.windfall - shortfall.missed_catches;
        [
            term("score", (state.score() + refund) as f32, 1.0),
            term("food_and_win", (state.food_left() as i32 * FOOD_POINTS + win) as f32, 1.0),
            term("moves_to_finish", route, -self.temper.haste),
            term("moves_off_route", shortfall.detour, -self.patience),
            term("ghosts_to_catch", catches, ghost * self.patience),
            term("dots_at_risk", shortfall.lost_dots, -food * patience),
            term("risk_of_death", shortfall.death, -(2.0 * end + self.temper.dread) * patience),
        ]
    }

    #[inline]
    pub fn evaluate(&mut self, state: &State) -> f64 {
        let appraisal = self.appraise(state);
        self.terms(state, &appraisal).iter().map(Term::points).sum()
    }
}
