//! Which moves the champion searches.

use rustc_hash::FxHashMap;

use super::appraiser::{Appraiser, Effort};
use crate::grid::Direction;
use crate::pacman::State;
use crate::pacman::agents::reason::at_end_of;
use crate::pacman::guide::{all_moves, position_key};
use crate::search::{Candidate, Game, Guide, Limits, OpponentModel};
use crate::seed::Rng;

/// How near a ghost must be for all its moves to be searched as dangers.
const THREAT_REACH: f64 = 8.0;

/// Guides the search of one move.
#[derive(Clone)]
pub(super) struct ChampionGuide {
    pub appraiser: Appraiser,

    /// The values of this move's leaves, since most are reached in several ways.
    leaves: FxHashMap<u64, f64>,
    /// Per direction, the route's length after that move from the root.
    routes: [i32; 5],
}

impl ChampionGuide {
    pub fn new(appraiser: Appraiser) -> Self {
        Self { appraiser, leaves: FxHashMap::default(), routes: [0; 5] }
    }

    /// Gets ready to search from `root`. Call it once per move.
    pub fn prepare(&mut self, root: &mut State, effort: Effort, rng: &mut Rng, limits: &Limits) {
        self.appraiser.prepare(root, effort, rng, limits);
        self.leaves.clear();
        let senses = &mut self.appraiser.senses;
        for action in root.actions() {
            self.routes[action as usize] = at_end_of(&[action], root, |next| {
                senses.larder(senses.atlas.place_of(next.pacman()).unwrap_or_default(), next).route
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
            .or_insert_with(|| self.appraiser.evaluate(state))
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

    /// A distant ghost is taken to make its likeliest move. That is not exact, and it buys depth.
    #[inline]
    fn candidates(&mut self, state: &State, _: u32, moves: &mut Vec<Candidate<Direction>>) {
        let (actions, atlas, model) =
            (state.actions(), &self.appraiser.senses.atlas, self.appraiser.model);
        if state.turn() == 0 {
            // The first of equal moves is taken. Were that Stop, a step due some time within the
            // horizon would be put off for ever.
            let first = moves.len();
            all_moves(state, model, moves);
            return moves[first..].sort_by_key(|&(action, _)| self.routes[action as usize]);
        } else if actions.len() == 1 {
            return all_moves(state, model, moves);
        }
        let places = atlas.place_of(state.pacman()).zip(atlas.place_of(state.mover()));
        let distance = places.map(|(pacman, ghost)| f64::from(atlas.distance(pacman, ghost)));
        // During a hunt, a ghost that cannot be caught matters only as a threat.
        let (hunting, timer) =
            (state.ghosts().iter().any(|ghost| ghost.scared > 0), state.mover().scared);
        let reach = match hunting {
            true => THREAT_REACH.max(1.5 * f64::from(timer)),
            false => self.appraiser.temper.attention,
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
