//! The features that the champion's network takes as inputs. None names a cell or a layout.

use std::sync::Arc;

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::distance_table::{DistanceTable, FAR, Place, Topology, closeness};
use super::escape::{Escapes, GOALS, Hazards};
use super::food_features::FoodFeatures;
use super::hunt::{Hunt, RandomWalks, TRACKED_GHOSTS, Target, catch_chance};
use super::route::Route;
use crate::pacman::{Actor, GhostModel, MAX_GHOSTS, SCARED_MOVES, State};
use crate::search::Limits;
use crate::seed::Rng;

pub(super) const INPUTS: usize = 128;
/// A ghost counts as a threat when its timer is down to this.
const THREAT_TIMER: u8 = 3;

/// The numbers that describe a position, mostly between 0 and 1.
pub(super) type Inputs = [f32; INPUTS];

#[derive(Clone, Copy)]
struct LocatedGhost {
    ghost: Actor,
    place: Place,
    distance: u16,
}

/// Computes the features of positions just after a move of Pacman's, in one game.
#[derive(Clone)]
pub(super) struct FeatureExtractor {
    pub table: Arc<DistanceTable>,
    pub route: Route,
    escapes: Escapes,
    walks: RandomWalks,
    board: [f32; 4],
    /// Per place, its capsule's value.
    capsule_values: Vec<f32>,
    food_cache: FxHashMap<(Place, u64), FoodFeatures>,
    scratch: Vec<Place>,
}

impl FeatureExtractor {
    pub fn new(table: DistanceTable, state: &State, model: GhostModel) -> Self {
        let table = Arc::new(table);
        Self {
            route: Route::new(table.clone(), state),
            escapes: Escapes::new(&table, model),
            walks: RandomWalks::new(&table),
            board: board_features(&table, state),
            capsule_values: vec![0.0; table.len()],
            food_cache: FxHashMap::default(),
            scratch: Vec::new(),
            table,
        }
    }

    /// Moves the route on to `root`, with `effort` steps of annealing for each of its stops.
    /// Returns its length.
    pub fn update_route(
        &mut self,
        root: &State,
        effort: usize,
        rng: &mut Rng,
        limits: &Limits,
    ) -> i32 {
        self.food_cache.clear();
        self.route.update(root, effort, rng, limits)
    }

    pub fn set_capsule_values(&mut self, capsule_values: impl Iterator<Item = (Place, f32)>) {
        capsule_values.for_each(|(place, value)| self.capsule_values[usize::from(place)] = value);
        self.food_cache.clear();
    }

    /// The value of the capsule that began on a place, or 0.
    pub fn capsule_value(&self, place: Place) -> f32 {
        self.capsule_values[usize::from(place)]
    }

    #[inline]
    pub fn food_features(&mut self, from: Place, state: &State) -> FoodFeatures {
        *self.food_cache.entry((from, state.eaten_key())).or_insert_with(|| {
            let route = self.route.moves_from(from, state, &mut self.scratch);
            FoodFeatures::new(&self.table, state, from, &self.scratch, route, &self.capsule_values)
        })
    }

    pub fn inputs(&mut self, state: &State, pacman: Place, food: &FoodFeatures) -> Inputs {
        let locate = |&ghost: &Actor| {
            let place = self.table.place_of(ghost)?;
            Some(LocatedGhost { ghost, place, distance: self.table.distance(pacman, place) })
        };
        let mut ghosts: ArrayVec<LocatedGhost, MAX_GHOSTS> =
            state.ghosts().iter().filter_map(locate).collect();
        ghosts.sort_unstable_by_key(|located| (located.distance, located.ghost.bits()));
        for located in &ghosts {
            self.walks.compute(&self.table, located.place, located.ghost.heading);
        }
        let topology = self.table.topology(pacman);
        let mut inputs = ArrayVec::<f32, INPUTS>::new();
        inputs.extend(self.board);
        inputs.extend(food.inputs);
        inputs.extend([
            f32::from(topology.exits) / 4.0,
            closeness(topology.to_junction, 2.0),
            1.0 - closeness(topology.dead_end, 2.0),
            closeness(topology.to_home, 3.0),
        ]);
        let (threats, hazards) = self.threat_features(state, pacman, &ghosts);
        inputs.extend(threats.into_iter().flatten());
        inputs.extend(self.escape_features(state, pacman, &hazards));
        inputs.extend(self.hunt_features(state, pacman, &ghosts, food));
        for capsule in food.nearest_capsules {
            inputs
                .extend(capsule.map_or([0.0; 19], |at| self.capsule_features(pacman, at, &ghosts)));
        }
        inputs.into_inner().expect("the parts have fixed sizes that add up to INPUTS")
    }

    /// The nearest dangerous ghosts, and the hazards from all of them together.
    #[inline]
    fn threat_features(
        &mut self,
        state: &State,
        pacman: Place,
        ghosts: &[LocatedGhost],
    ) -> ([[f32; 7]; TRACKED_GHOSTS], Hazards) {
        let mut inputs = [[0.0; 7]; TRACKED_GHOSTS];
        let mut total = [0_u8; GOALS];
        let mut nearest = None;
        for (rank, located) in
            ghosts.iter().filter(|located| located.ghost.scared <= THREAT_TIMER).enumerate()
        {
            let LocatedGhost { ghost, place, distance } = *located;
            let hazards = self.escapes.hazards(&self.table, pacman, (place, ghost.heading));
            total = std::array::from_fn(|goal| total[goal].saturating_add(hazards[goal]));
            let (Some(inputs), Some(walk)) =
                (inputs.get_mut(rank), self.walks.get(place, ghost.heading))
            else {
                continue;
            };
            let nearest: LocatedGhost = *nearest.get_or_insert(*located);
            let apart = self.table.distance(place, nearest.place);
            *inputs = [
                closeness(distance, 2.0),
                closeness(distance, 10.0),
                ((f32::from(distance.min(60)) - walk.expected_distance(pacman, 4.0)) / 4.0)
                    .clamp(-1.0, 1.0),
                closeness(ghost.at.halves_to(state.pacman().at) as u16, 8.0),
                f32::from(hazards.iter().map(|&hazard| u16::from(hazard)).sum::<u16>()) / 8000.0,
                closeness(apart, 3.0),
                f32::from(apart) / f32::from(distance + nearest.distance + 1),
            ];
        }
        (inputs, total)
    }

    /// How safely Pacman can get away, and get to something to eat.
    #[inline]
    fn escape_features(&self, state: &State, pacman: Place, hazards: &Hazards) -> [f32; 14] {
        let goals = self.escapes.goals(pacman);
        let farthest = goals[goals.len() - 1].steps;
        // The best chance of making so many steps, without running into a dead end.
        let step_counts = [2, 4, 6, 9, 13].map(|steps: u8| steps.min(farthest.max(1) - 1));
        let mut best = [0.0_f32; 5];
        let mut survivable = 0.0;
        let mut junctions = 0.0;
        let mut dots = 0.0;
        let mut junction = 0.0_f32;
        let mut dot = 0.0_f32;
        let mut capsule = 0.0_f32;
        let mut capsule_soon = 0.0_f32;
        for (goal, &hazard) in goals.iter().zip(hazards) {
            let topology = self.table.topology(goal.place);
            let chance = self.escapes.survival(hazard);
            let soon = chance * closeness(goal.steps.into(), 4.0);
            survivable += chance;
            if topology.dead_end == 0 {
                for (best, step_count) in best.iter_mut().zip(step_counts) {
                    *best = best.max(if goal.steps >= step_count { chance } else { 0.0 });
                }
                if topology.exits > 2 {
                    junctions += chance;
                    junction = junction.max(soon);
                }
            }
            if state.has_food(goal.cell as usize) {
                dots += chance;
                dot = dot.max(soon);
            } else if state.has_capsule(goal.cell as usize) {
                let chance = self.escapes.survival(hazards[usize::from(goal.parent)]);
                capsule = capsule.max(chance);
                capsule_soon = capsule_soon.max(chance * closeness(goal.steps.into(), 4.0));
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
            1.0 - survivable / goals.len() as f32,
            3.0 / (3.0 + junctions),
            junction,
            dots / (dots + 5.0),
            dots / state.food_left().max(1) as f32,
            dot,
            capsule,
            capsule_soon,
        ]
    }

    #[inline]
    fn target(&self, located: &LocatedGhost, moves: f32) -> Option<Target<'_>> {
        let behind = if located.ghost.at.is_between_cells() { 0.5 } else { 0.0 };
        Some(Target {
            walk: self.walks.get(located.place, located.ghost.heading)?,
            head_start: moves - moves.min(located.ghost.scared.into()) / 2.0 - behind,
        })
    }

    /// The hunt that is under way.
    #[inline]
    fn hunt_features(
        &mut self,
        state: &State,
        pacman: Place,
        ghosts: &[LocatedGhost],
        food: &FoodFeatures,
    ) -> [f32; 23] {
        let mut inputs = [0.0; 23];
        let scared = || ghosts.iter().filter(|located| located.ghost.scared > 0);
        let Some(&nearest) = scared().next() else { return inputs };
        let timer = f32::from(nearest.ghost.scared);
        let targets: ArrayVec<Target, TRACKED_GHOSTS> =
            scared().filter_map(|located| self.target(located, 0.0)).take(TRACKED_GHOSTS).collect();
        let catches =
            Hunt::best(pacman, &targets, timer).map(|hunt| hunt.catches).unwrap_or_default();
        let first_chase = targets[0].chase(pacman, 0.0);
        drop(targets);
        for (inputs, &(time, _)) in inputs.chunks_mut(3).zip(&catches) {
            let late = ((time - timer) / 30.0).clamp(-1.0, 1.0);
            inputs.copy_from_slice(&[1.0 - catch_chance(time, timer), late, time.min(60.0) / 30.0]);
        }
        let last = catches.iter().rfind(|(time, _)| *time <= timer);
        let detour = last.map_or(0.0, |&(time, place)| {
            time + (self.food_features(place, state).route - food.route) as f32
        });
        let between = nearest.ghost.at.halves_to(state.pacman().at);
        inputs[3 * TRACKED_GHOSTS..].copy_from_slice(&[
            1.0,
            scared().count().min(2 * TRACKED_GHOSTS) as f32 / 2.0,
            timer / f32::from(SCARED_MOVES),
            4.0 / (4.0 + timer),
            closeness(nearest.distance, 3.0),
            closeness(between as u16, 3.0),
            first_chase.min(60.0) / 20.0,
            f32::from(nearest.ghost.at.is_between_cells()),
            closeness(self.table.topology(nearest.place).to_home, 3.0),
            closeness(self.table.topology(nearest.place).to_junction, 1.0),
            (detour / 20.0).clamp(-1.0, 4.0),
        ]);
        inputs
    }

    /// The hunt that a capsule would start, if Pacman went straight for it.
    #[inline]
    fn capsule_features(
        &self,
        pacman: Place,
        capsule: Place,
        ghosts: &[LocatedGhost],
    ) -> [f32; 19] {
        let mut inputs = [0.0; 19];
        let distance = self.table.distance(pacman, capsule);
        let targets: ArrayVec<Target, TRACKED_GHOSTS> = ghosts
            .iter()
            .filter_map(|located| self.target(located, distance.into()))
            .take(TRACKED_GHOSTS)
            .collect();
        let hunt = Hunt::new(capsule, &targets, None);
        // Where the ghosts will be if he waits a little longer.
        let mut later: ArrayVec<f32, TRACKED_GHOSTS> = targets
            .iter()
            .map(|target| target.walk.expected_distance(capsule, target.head_start + 12.0))
            .collect();
        later.sort_unstable_by(f32::total_cmp);
        let mut surplus = -self.capsule_value(capsule);
        for ((inputs, (time, _)), later) in inputs.chunks_mut(3).zip(hunt.catches).zip(later) {
            let caught = catch_chance(time, SCARED_MOVES.into());
            surplus += caught;
            inputs.copy_from_slice(&[1.0 - caught, time.min(90.0) / 40.0, later / 25.0]);
        }
        let dangerous = ghosts.iter().filter(|located| located.ghost.scared <= THREAT_TIMER);
        let nearest_danger =
            dangerous.map(|located| self.table.distance(located.place, capsule)).min();
        let topology = self.table.topology(capsule);
        inputs[3 * TRACKED_GHOSTS..].copy_from_slice(&[
            closeness(distance, 2.0),
            f32::from(distance.min(40)) / 20.0,
            ((f32::from(nearest_danger.unwrap_or(FAR)) - f32::from(distance)) / 6.0)
                .clamp(-1.0, 1.0),
            topology.mean_distance.min(50.0) / 20.0,
            closeness(topology.to_home, 5.0),
            1.0 - closeness(topology.dead_end, 2.0),
            surplus.clamp(-2.0, 2.0),
        ]);
        inputs
    }
}

fn board_features(table: &DistanceTable, state: &State) -> [f32; 4] {
    let mean = |measure: fn(&Topology) -> f32| {
        table.topologies().iter().map(measure).sum::<f32>() / table.len() as f32
    };
    [
        table.ghosts(state).count().min(6) as f32 / 3.0,
        mean(|topology| topology.mean_distance).min(40.0) / 15.0,
        mean(|topology| f32::from(topology.exits > 2)).sqrt(),
        mean(|topology| f32::from(topology.dead_end > 0)).sqrt(),
    ]
}
