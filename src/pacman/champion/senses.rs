//! What the champion's network is told about a position. Nothing here names a cell or a layout.

use std::sync::Arc;

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::atlas::{Atlas, FAR, Lie, Place, near};
use super::escape::{Escapes, GOALS, Hazards};
use super::hunt::{Drifts, Hunt, Prey, QUARRY, in_time};
use super::larder::Larder;
use super::route::Route;
use crate::pacman::{Actor, GhostModel, MAX_GHOSTS, SCARED_MOVES, State};
use crate::search::Limits;
use crate::seed::Rng;

pub(super) const INPUTS: usize = 128;
/// A ghost counts as a threat when its timer is down to this.
const WAKING: u8 = 3;

/// The numbers that describe a position, mostly between 0 and 1.
pub(super) type Inputs = [f32; INPUTS];

#[derive(Clone, Copy)]
struct Seen {
    ghost: Actor,
    place: Place,
    distance: u16,
}

/// Describes positions just after a move of Pacman's, in one game.
#[derive(Clone)]
pub(super) struct Senses {
    pub atlas: Arc<Atlas>,
    pub route: Route,
    escapes: Escapes,
    drifts: Drifts,
    board: [f32; 4],
    /// Per place, what its capsule is worth.
    worths: Vec<f32>,
    larders: FxHashMap<(Place, u64), Larder>,
    scratch: Vec<Place>,
}

impl Senses {
    pub fn new(atlas: Atlas, state: &State, model: GhostModel) -> Self {
        let atlas = Arc::new(atlas);
        Self {
            route: Route::new(atlas.clone(), state),
            escapes: Escapes::new(&atlas, model),
            drifts: Drifts::new(&atlas),
            board: board(&atlas, state),
            worths: vec![0.0; atlas.len()],
            larders: FxHashMap::default(),
            scratch: Vec::new(),
            atlas,
        }
    }

    /// Moves the route on to `root`, with `effort` steps of annealing for each of its stops.
    /// Returns its length.
    pub fn follow(&mut self, root: &State, effort: usize, rng: &mut Rng, limits: &Limits) -> i32 {
        self.larders.clear();
        self.route.update(root, effort, rng, limits)
    }

    pub fn set_worths(&mut self, worths: impl Iterator<Item = (Place, f32)>) {
        worths.for_each(|(place, worth)| self.worths[usize::from(place)] = worth);
        self.larders.clear();
    }

    /// What the capsule that began on a place is worth, or 0.
    pub fn worth(&self, place: Place) -> f32 {
        self.worths[usize::from(place)]
    }

    #[inline]
    pub fn larder(&mut self, from: Place, state: &State) -> Larder {
        *self.larders.entry((from, state.eaten_key())).or_insert_with(|| {
            let route = self.route.moves_from(from, state, &mut self.scratch);
            Larder::new(&self.atlas, state, from, &self.scratch, route, &self.worths)
        })
    }

    pub fn inputs(&mut self, state: &State, pacman: Place, larder: &Larder) -> Inputs {
        let see = |&ghost: &Actor| {
            let place = self.atlas.place_of(ghost)?;
            Some(Seen { ghost, place, distance: self.atlas.distance(pacman, place) })
        };
        let mut ghosts: ArrayVec<Seen, MAX_GHOSTS> =
            state.ghosts().iter().filter_map(see).collect();
        ghosts.sort_unstable_by_key(|seen| (seen.distance, seen.ghost.bits()));
        for seen in &ghosts {
            self.drifts.learn(&self.atlas, seen.place, seen.ghost.heading);
        }
        let lie = self.atlas.lie(pacman);
        let mut inputs = ArrayVec::<f32, INPUTS>::new();
        inputs.extend(self.board);
        inputs.extend(larder.inputs);
        inputs.extend([
            f32::from(lie.exits) / 4.0,
            near(lie.to_junction, 2.0),
            1.0 - near(lie.dead_end, 2.0),
            near(lie.to_home, 3.0),
        ]);
        let (threats, hazards) = self.threats(state, pacman, &ghosts);
        inputs.extend(threats.into_iter().flatten());
        inputs.extend(self.ways_out(state, pacman, &hazards));
        inputs.extend(self.hunt(state, pacman, &ghosts, larder));
        for capsule in larder.nearest_capsules {
            inputs.extend(capsule.map_or([0.0; 19], |at| self.prospect(pacman, at, &ghosts)));
        }
        inputs.into_inner().expect("the parts have fixed sizes that add up to INPUTS")
    }

    /// The nearest dangerous ghosts, and the hazards from all of them together.
    #[inline]
    fn threats(
        &mut self,
        state: &State,
        pacman: Place,
        ghosts: &[Seen],
    ) -> ([[f32; 7]; QUARRY], Hazards) {
        let (mut inputs, mut total) = ([[0.0; 7]; QUARRY], [0_u8; GOALS]);
        let mut nearest = None;
        for (rank, seen) in ghosts.iter().filter(|seen| seen.ghost.scared <= WAKING).enumerate() {
            let Seen { ghost, place, distance } = *seen;
            let hazards = self.escapes.hazards(&self.atlas, pacman, (place, ghost.heading));
            total = std::array::from_fn(|goal| total[goal].saturating_add(hazards[goal]));
            let (Some(inputs), Some(drift)) =
                (inputs.get_mut(rank), self.drifts.get(place, ghost.heading))
            else {
                continue;
            };
            let nearest: Seen = *nearest.get_or_insert(*seen);
            let apart = self.atlas.distance(place, nearest.place);
            *inputs = [
                near(distance, 2.0),
                near(distance, 10.0),
                ((f32::from(distance.min(60)) - drift.gap(pacman, 4.0)) / 4.0).clamp(-1.0, 1.0),
                near(ghost.at.halves_to(state.pacman().at) as u16, 8.0),
                f32::from(hazards.iter().map(|&hazard| u16::from(hazard)).sum::<u16>()) / 8000.0,
                near(apart, 3.0),
                f32::from(apart) / f32::from(distance + nearest.distance + 1),
            ];
        }
        (inputs, total)
    }

    /// How safely Pacman can get away, and get to something to eat.
    #[inline]
    fn ways_out(&self, state: &State, pacman: Place, hazards: &Hazards) -> [f32; 14] {
        let goals = self.escapes.goals(pacman);
        let farthest = goals[goals.len() - 1].steps;
        // The best chance of making so many steps, without running into a dead end.
        let (marks, mut best) =
            ([2, 4, 6, 9, 13].map(|steps: u8| steps.min(farthest.max(1) - 1)), [0.0_f32; 5]);
        let (mut room, mut junctions, mut dots) = (0.0, 0.0, 0.0);
        let (mut junction, mut dot, mut capsule, mut rescue) = (0.0_f32, 0.0_f32, 0.0_f32, 0.0_f32);
        for (goal, &hazard) in goals.iter().zip(hazards) {
            let (lie, chance) = (self.atlas.lie(goal.place), self.escapes.survival(hazard));
            let soon = chance * near(goal.steps.into(), 4.0);
            room += chance;
            if lie.dead_end == 0 {
                for (best, mark) in best.iter_mut().zip(marks) {
                    *best = best.max(if goal.steps >= mark { chance } else { 0.0 });
                }
                if lie.exits > 2 {
                    (junctions, junction) = (junctions + chance, junction.max(soon));
                }
            }
            if state.has_food(goal.cell as usize) {
                (dots, dot) = (dots + chance, dot.max(soon));
            } else if state.has_capsule(goal.cell as usize) {
                let chance = self.escapes.survival(hazards[usize::from(goal.parent)]);
                (capsule, rescue) =
                    (capsule.max(chance), rescue.max(chance * near(goal.steps.into(), 4.0)));
            }
        }
        let [two, four, six, nine, most] = best.map(|chance| (1.0 - chance).sqrt());
        [
            1.0 - self.escapes.survival(hazards[0]),
            two,
            four,
            six,
            nine,
            most,
            1.0 - room / goals.len() as f32,
            3.0 / (3.0 + junctions),
            junction,
            dots / (dots + 5.0),
            dots / state.food_left().max(1) as f32,
            dot,
            capsule,
            rescue,
        ]
    }

    #[inline]
    fn prey(&self, seen: &Seen, moves: f32) -> Option<Prey<'_>> {
        let behind = if seen.ghost.at.is_between_cells() { 0.5 } else { 0.0 };
        Some(Prey {
            drift: self.drifts.get(seen.place, seen.ghost.heading)?,
            lead: moves - moves.min(seen.ghost.scared.into()) / 2.0 - behind,
        })
    }

    /// The hunt that is under way.
    #[inline]
    fn hunt(
        &mut self,
        state: &State,
        pacman: Place,
        ghosts: &[Seen],
        larder: &Larder,
    ) -> [f32; 23] {
        let mut inputs = [0.0; 23];
        let scared = || ghosts.iter().filter(|seen| seen.ghost.scared > 0);
        let Some(&nearest) = scared().next() else { return inputs };
        let timer = f32::from(nearest.ghost.scared);
        let prey: ArrayVec<Prey, QUARRY> =
            scared().filter_map(|seen| self.prey(seen, 0.0)).take(QUARRY).collect();
        let catches = Hunt::best(pacman, &prey, timer).map(|hunt| hunt.catches).unwrap_or_default();
        let first_chase = prey[0].chase(pacman, 0.0);
        drop(prey);
        for (inputs, &(clock, _)) in inputs.chunks_mut(3).zip(&catches) {
            let late = ((clock - timer) / 30.0).clamp(-1.0, 1.0);
            inputs.copy_from_slice(&[1.0 - in_time(clock, timer), late, clock.min(60.0) / 30.0]);
        }
        let last = catches.iter().rfind(|(clock, _)| *clock <= timer);
        let detour = last.map_or(0.0, |&(clock, place)| {
            clock + (self.larder(place, state).route - larder.route) as f32
        });
        let between = nearest.ghost.at.halves_to(state.pacman().at);
        inputs[3 * QUARRY..].copy_from_slice(&[
            1.0,
            scared().count().min(2 * QUARRY) as f32 / 2.0,
            timer / f32::from(SCARED_MOVES),
            4.0 / (4.0 + timer),
            near(nearest.distance, 3.0),
            near(between as u16, 3.0),
            first_chase.min(60.0) / 20.0,
            f32::from(nearest.ghost.at.is_between_cells()),
            near(self.atlas.lie(nearest.place).to_home, 3.0),
            near(self.atlas.lie(nearest.place).to_junction, 1.0),
            (detour / 20.0).clamp(-1.0, 4.0),
        ]);
        inputs
    }

    /// The hunt that a capsule would start, if Pacman went straight for it.
    #[inline]
    fn prospect(&self, pacman: Place, capsule: Place, ghosts: &[Seen]) -> [f32; 19] {
        let (mut inputs, distance) = ([0.0; 19], self.atlas.distance(pacman, capsule));
        let prey: ArrayVec<Prey, QUARRY> = ghosts
            .iter()
            .filter_map(|seen| self.prey(seen, distance.into()))
            .take(QUARRY)
            .collect();
        let hunt = Hunt::new(capsule, &prey, None);
        // Where the ghosts will be if he waits a little longer.
        let mut later: ArrayVec<f32, QUARRY> =
            prey.iter().map(|prey| prey.drift.gap(capsule, prey.lead + 12.0)).collect();
        later.sort_unstable_by(f32::total_cmp);
        let mut surplus = -self.worth(capsule);
        for ((inputs, (clock, _)), later) in inputs.chunks_mut(3).zip(hunt.catches).zip(later) {
            let caught = in_time(clock, SCARED_MOVES.into());
            surplus += caught;
            inputs.copy_from_slice(&[1.0 - caught, clock.min(90.0) / 40.0, later / 25.0]);
        }
        let guards = ghosts.iter().filter(|seen| seen.ghost.scared <= WAKING);
        let guard = guards.map(|seen| self.atlas.distance(seen.place, capsule)).min();
        let lie = self.atlas.lie(capsule);
        inputs[3 * QUARRY..].copy_from_slice(&[
            near(distance, 2.0),
            f32::from(distance.min(40)) / 20.0,
            ((f32::from(guard.unwrap_or(FAR)) - f32::from(distance)) / 6.0).clamp(-1.0, 1.0),
            lie.remoteness.min(50.0) / 20.0,
            near(lie.to_home, 5.0),
            1.0 - near(lie.dead_end, 2.0),
            surplus.clamp(-2.0, 2.0),
        ]);
        inputs
    }
}

fn board(atlas: &Atlas, state: &State) -> [f32; 4] {
    let mean = |measure: fn(&Lie) -> f32| {
        atlas.lies().iter().map(measure).sum::<f32>() / atlas.len() as f32
    };
    [
        atlas.ghosts(state).count().min(6) as f32 / 3.0,
        mean(|lie| lie.remoteness).min(40.0) / 15.0,
        mean(|lie| f32::from(lie.exits > 2)).sqrt(),
        mean(|lie| f32::from(lie.dead_end > 0)).sqrt(),
    ]
}
