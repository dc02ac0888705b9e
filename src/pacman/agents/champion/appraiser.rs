//! The champion's evaluation: an estimate of the score at the end of the game.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::atlas::{Atlas, Place};
use super::hunt;
use super::route::Route;
use super::tactics::{Style, Tactics};
use crate::grid::Direction;
use crate::pacman::guide::{all_moves, position_key};
use crate::pacman::{END_POINTS, FOOD_POINTS, GHOST_POINTS, GhostModel, State};
use crate::search::{Candidate, Game, Guide, OpponentModel, Outcome, Term};
use crate::seed::Rng;

/// After this many moves without eating, a death weighs half as much. Without that, a dot that
/// is never quite safe would be left for ever.
const PATIENCE: f64 = 250.0;

#[derive(Clone)]
pub(super) struct Appraiser {
    atlas: Arc<Atlas>,
    route: Route,
    style: Style,
    model: GhostModel,
    /// What an uneaten capsule is worth at this move. A hunt must promise more.
    capsule_worth: f64,
    /// The same before any waiting, and the number of capsules left when that was worked out.
    fresh_worth: Option<(f64, u32)>,
    /// The walk's length at the last move, and the moves since the last capsule that did not shorten it.
    waiting: (i32, u32),
    /// What had been eaten at the last move, and for how many moves that has not changed.
    idle: (u64, u32),
    caution: f64,
    /// The depth of the current pass.
    root_plies: u32,
    /// Capsules that Pacman cannot reach are worth nothing.
    stranded_capsules: u32,
    walks: FxHashMap<(Place, u64), i32>,
    escapes: FxHashMap<(Place, (Place, Direction)), u64>,
    scratch: Vec<Place>,
}

impl Appraiser {
    pub fn new(route: Route, atlas: Arc<Atlas>, tactics: Tactics, model: GhostModel) -> Self {
        let style = tactics.style(model == GhostModel::Directional);
        let (walks, escapes, scratch) = Default::default();
        Self {
            atlas,
            route,
            style,
            model,
            capsule_worth: 0.0,
            fresh_worth: None,
            waiting: (0, 0),
            idle: (0, 0),
            caution: 1.0,
            root_plies: 0,
            stranded_capsules: 0,
            walks,
            escapes,
            scratch,
        }
    }

    /// Gets ready to search from `root`. Call it once per move.
    pub fn prepare(&mut self, root: &State, rng: &mut Rng) {
        self.route.update(root, rng);
        self.walks.clear();
        self.root_plies = 0;
        let grid = root.grid();
        let prey = root
            .ghosts()
            .iter()
            .filter(|&&ghost| self.atlas.place_of(grid, ghost).is_some())
            .count();
        if self.fresh_worth.is_none_or(|(_, capsules)| capsules != root.capsules_left()) {
            let capsules: Vec<Place> =
                root.capsules().filter_map(|cell| self.atlas.place(grid.index(cell))).collect();
            let worth = match self.model {
                GhostModel::Random => {
                    hunt::worth_waiting_for(&self.atlas, &self.style, &capsules, prey, rng)
                }
                GhostModel::Directional => {
                    prey as f64 * (f64::from(GHOST_POINTS) - self.style.slack * prey as f64)
                }
            };
            (self.fresh_worth, self.waiting.1) = (Some((worth, root.capsules_left())), 0);
        }
        let (moves, hunting) =
            (self.route.moves(), root.ghosts().iter().any(|ghost| ghost.scared > 0));
        self.waiting = (moves, self.waiting.1 + u32::from(moves >= self.waiting.0 && !hunting));
        let lost = self.style.impatience * prey as f64 * f64::from(self.waiting.1);
        self.capsule_worth = self.fresh_worth.map_or(0.0, |(worth, _)| (worth - lost).max(0.0));

        self.idle =
            (root.eaten_key(), if self.idle.0 == root.eaten_key() { self.idle.1 + 1 } else { 0 });
        let weariness = f64::from(self.idle.1) / PATIENCE;
        self.caution = 1.0 / (1.0 + weariness * weariness * weariness * weariness);
        self.stranded_capsules =
            root.capsules().filter(|&cell| self.atlas.place(grid.index(cell)).is_none()).count()
                as u32;
    }

    /// Fewer nodes where a long route makes each of them dear.
    pub fn scale_budget(&self, nodes: u64) -> u64 {
        nodes * 300 / (300 + self.route.len() as u64)
    }

    #[inline]
    pub fn terms(&mut self, state: &State) -> [Term; 6] {
        let term = |name, amount, weight| Term { name, amount, weight };
        let (mut food, mut walk, mut capsules, mut hunt, mut risk) = (0.0, 0.0, 0.0, 0.0, 0.0);
        if let Some(pacman) =
            self.atlas.place(state.pacman_index()).filter(|_| state.outcome() != Some(Outcome::Win))
        {
            food = f64::from(state.food_left() as i32 * FOOD_POINTS + END_POINTS);
            capsules = f64::from(state.capsules_left() - self.stranded_capsules);
            (hunt, walk) = self.hunt(state, pacman);
            risk = if state.outcome().is_some() { 1.0 } else { self.risk(state, pacman) };
        }
        let at_stake = food
            + capsules * self.capsule_worth
            + hunt * f64::from(GHOST_POINTS)
            + f64::from(END_POINTS)
            + self.style.dread;
        // A lost game's score has paid for the death already, and `at_stake` counts it again.
        let refund = if state.outcome() == Some(Outcome::Loss) { END_POINTS } else { 0 };
        [
            term("score", f64::from(state.score() + refund), 1.0),
            term("food_and_win", food, 1.0),
            term("moves_to_finish", walk, -1.0),
            term("capsules_saved", capsules, self.capsule_worth),
            term("ghosts_to_catch", hunt, GHOST_POINTS.into()),
            term("risk_of_death", risk, -at_stake * self.caution),
        ]
    }

    #[inline]
    fn walk_from(&mut self, from: Place, state: &State) -> f64 {
        walk(&mut self.walks, &self.route, &mut self.scratch, from, state)
    }

    /// Chases the scared ghosts, nearest first: the expected catches, and the moves to the game's end.
    #[inline]
    fn hunt(&mut self, state: &State, pacman: Place) -> (f64, f64) {
        let grid = state.grid();
        let mut prey = hunt::Prey::new();
        for ghost in state.ghosts().iter().filter(|ghost| ghost.scared > 1) {
            let ends = [ghost.at.cell(), ghost.at.rounded().cell()]
                .map(|cell| self.atlas.place(grid.index(cell)));
            if let [Some(one), Some(other)] = ends {
                prey.push((one, other, ghost.scared.into()));
            }
        }
        if prey.is_empty() {
            return (0.0, self.walk_from(pacman, state));
        }
        let (walks, route, scratch) = (&mut self.walks, &self.route, &mut self.scratch);
        hunt::estimate(&self.atlas, &self.style, pacman, &mut prey, |from| {
            walk(walks, route, scratch, from, state)
        })
    }

    /// The chance of a death just past the horizon, from having no way out.
    #[inline]
    fn risk(&mut self, state: &State, pacman: Place) -> f64 {
        let mut ways_out = u64::MAX;
        let mut nearest = u16::MAX;
        for ghost in state.ghosts().iter().filter(|ghost| ghost.scared < 4) {
            let Some(place) = self.atlas.place_of(state.grid(), *ghost) else { continue };
            let distance = self.atlas.distance(pacman, place);
            if distance <= 2 * self.style.escape {
                let ghost = (place, ghost.heading);
                ways_out &= *self.escapes.entry((pacman, ghost)).or_insert_with(|| {
                    self.atlas.escapes(state.grid(), pacman, ghost, self.style.escape)
                });
                nearest = nearest.min(distance);
            }
        }
        if ways_out & ways_out.wrapping_sub(1) != 0 {
            return 0.0;
        }
        let rescues = |cell| {
            self.atlas
                .place(state.grid().index(cell))
                .is_some_and(|place| 2 * self.atlas.distance(pacman, place) <= nearest + 1)
        };
        if state.capsules_left() > 0 && state.capsules().any(rescues) {
            0.0
        } else {
            (self.style.cornered * if ways_out == 0 { 1.0 } else { self.style.narrow }).min(1.0)
        }
    }
}

/// Drops all but the likeliest of the moves from `first` on, which then share all the probability.
fn keep_likeliest(moves: &mut Vec<Candidate<Direction>>, first: usize) {
    let highest = moves[first..].iter().map(|candidate| candidate.1).fold(0.0, f64::max);
    moves.extract_if(first.., |candidate| candidate.1 < highest).for_each(drop);
    let share = 1.0 / (moves.len() - first) as f64;
    moves[first..].iter_mut().for_each(|candidate| candidate.1 = share);
}

/// The moves to finish from a place, remembered for as long as the route stands.
#[inline]
fn walk(
    known: &mut FxHashMap<(Place, u64), i32>,
    route: &Route,
    scratch: &mut Vec<Place>,
    from: Place,
    state: &State,
) -> f64 {
    f64::from(
        *known
            .entry((from, state.eaten_key()))
            .or_insert_with(|| route.moves_from(from, state, scratch)),
    )
}

impl Guide<State> for Appraiser {
    #[inline]
    fn evaluate(&mut self, state: &State) -> f64 {
        self.terms(state).iter().map(Term::points).sum()
    }

    fn opponents_are_random(&self) -> bool {
        true
    }

    #[inline]
    fn key(&self, state: &State, _: u32) -> Option<u64> {
        (state.turn() == 0).then(|| position_key(state, |_| false))
    }

    /// A distant ghost is taken to make its likeliest move. That is not exact, and it buys depth.
    #[inline]
    fn candidates(&mut self, state: &State, plies: u32, moves: &mut Vec<Candidate<Direction>>) {
        let actions = state.actions();
        if state.turn() > 0 && actions.len() > 1 && state.ghosts().len() > 1 {
            let places = self
                .atlas
                .place(state.pacman_index())
                .zip(self.atlas.place_of(state.grid(), state.mover()));
            let reach = self.style.attention.min(f64::from(2 * plies.div_ceil(state.agents()) + 2));
            if places
                .is_none_or(|(pacman, ghost)| f64::from(self.atlas.distance(pacman, ghost)) > reach)
            {
                let odds = |step| {
                    (
                        self.model.probability(state, step, actions.len()),
                        step == state.mover().heading,
                    )
                };
                let likeliest =
                    actions.reduce(|best, step| if odds(step) > odds(best) { step } else { best });
                return moves.extend(likeliest.map(|step| (step, 1.0)));
            }
        }
        let first = moves.len();
        all_moves(state, self.model, moves);
        self.root_plies = self.root_plies.max(plies);
        let is_late =
            f64::from(self.root_plies - plies) >= self.style.surprise * f64::from(state.agents());
        if is_late && self.model == GhostModel::Directional && state.turn() > 0 {
            keep_likeliest(moves, first);
        }
    }
}
