//! The chance that Pacman survives the shortest path to each of the cells nearest him.
//!
//! Given his path, the ghosts move independently. So each ghost's cumulative hazard is computed
//! alone and cached, and the hazards are added.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::distance_table::{DistanceTable, Place};
use super::ghost_belief::GhostBelief;
use crate::grid::Direction;
use crate::grid::flood::Flood;
use crate::pacman::{Actor, GhostModel};

/// How many of the nearest cells are considered.
pub(super) const GOALS: usize = 64;
/// A hazard is -ln(the chance of surviving), in fixed point with this scale.
const HAZARD_STEPS: f32 = 64.0;
/// Bounds the cache at about 70 MB.
const MAX_CACHED: usize = 800_000;

/// One hazard per goal.
pub(super) type Hazards = [u8; GOALS];

/// The end of an escape path.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub cell: u32,
    pub place: Place,
    pub steps: u8,
    /// The goal one step before it.
    pub parent: u8,
}

#[derive(Clone)]
pub(super) struct Escapes {
    model: GhostModel,
    /// Per place, nearest first. The first is the place itself.
    goals: Vec<Vec<Goal>>,
    cache: FxHashMap<(Place, Place, Direction), Hazards>,
    survival: [f32; 256],
}

impl Escapes {
    pub fn new(table: &DistanceTable, model: GhostModel) -> Self {
        let mut flood = Flood::default();
        Self {
            model,
            goals: (0..table.len()).map(|from| goals(table, &mut flood, from as Place)).collect(),
            cache: FxHashMap::default(),
            survival: std::array::from_fn(|hazard| libm::expf(-(hazard as f32) / HAZARD_STEPS)),
        }
    }

    #[inline]
    pub fn goals(&self, pacman: Place) -> &[Goal] {
        &self.goals[usize::from(pacman)]
    }

    /// The chance of surviving a hazard.
    #[inline]
    pub fn survival(&self, hazard: u8) -> f32 {
        self.survival[usize::from(hazard)]
    }

    /// The hazards from a ghost that moves next.
    #[inline]
    pub fn hazards(
        &mut self,
        table: &DistanceTable,
        pacman: Place,
        ghost: (Place, Direction),
    ) -> &Hazards {
        let goals = &self.goals[usize::from(pacman)];
        if table.distance(pacman, ghost.0) > 2 * u16::from(goals[goals.len() - 1].steps) + 1 {
            return &[0; GOALS];
        }
        if self.cache.len() >= MAX_CACHED {
            self.cache.clear();
        }
        self.cache
            .entry((pacman, ghost.0, ghost.1))
            .or_insert_with(|| hazards(table, self.model, goals, ghost))
    }
}

fn goals(table: &DistanceTable, flood: &mut Flood, from: Place) -> Vec<Goal> {
    let mut goals: Vec<Goal> = Vec::with_capacity(GOALS);
    flood.search(&table.grid, [table.cell(from)], |reached| {
        let place = table.place(reached.cell as usize).unwrap_or(from);
        let parent = goals.iter().position(|goal| table.distance(goal.place, place) == 1);
        let steps = reached.distance as u8;
        let parent = parent.unwrap_or(0) as u8;
        goals.push(Goal { cell: reached.cell, place, steps, parent });
        if goals.len() < GOALS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    goals
}

#[cold]
fn hazards(
    table: &DistanceTable,
    model: GhostModel,
    goals: &[Goal],
    ghost: (Place, Direction),
) -> Hazards {
    let start =
        (GhostBelief::of(Actor { at: table.spot(ghost.0), heading: ghost.1, scared: 0 }), 0.0);
    // Per goal: the belief about the ghost if Pacman gets there alive, and the chance that he does
    // not.
    let mut paths: Vec<(GhostBelief, f32)> = Vec::with_capacity(goals.len());
    let mut hazards = [0; GOALS];
    // Per goal, how many more steps the longest path through it takes.
    let mut ahead = [0; GOALS];
    for (index, goal) in goals.iter().enumerate().skip(1).rev() {
        let parent = usize::from(goal.parent);
        ahead[parent] = u16::max(ahead[parent], ahead[index] + 1);
    }
    for ((goal, hazard), ahead) in goals.iter().zip(&mut hazards).zip(ahead) {
        let pacman = table.spot(goal.place);
        let (mut belief, mut caught) =
            paths.get(usize::from(goal.parent)).unwrap_or(&start).clone();
        caught += belief.take(pacman);
        let in_reach = |place| table.distance(goal.place, place) <= 2 * ahead + 1;
        belief.0.retain(|&(ghost, _)| table.place_of(ghost).is_some_and(in_reach));
        belief = belief.moved(&table.grid, model, pacman);
        caught += belief.take(pacman);
        *hazard = (-libm::logf((1.0 - caught).max(0.0)) * HAZARD_STEPS).ceil() as u8;
        paths.push((belief, caught));
    }
    hazards
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Named;
    use crate::pacman::{Level, State};
    use crate::search::{Game, OpponentModel, Outcome};

    /// The chance of surviving the steps, by trying every move of the ghost under the real rules.
    fn survival(state: &mut State, model: GhostModel, steps: &[Direction]) -> f64 {
        let (actions, steps) = match (state.outcome(), state.turn(), steps) {
            (Some(Outcome::Loss), ..) => return 0.0,
            (_, 0, []) => return 1.0,
            (_, 0, [step, rest @ ..]) => (vec![(*step, 1.0)], rest),
            _ => {
                let odds =
                    |action| (action, model.probability(state, action, state.actions().len()));
                (state.actions().map(odds).collect(), steps)
            }
        };
        let outcome = |(action, odds): (Direction, f64)| {
            let undo = state.apply(action);
            let survival = survival(state, model, steps);
            state.undo(undo);
            odds * survival
        };
        actions.into_iter().map(outcome).sum()
    }

    #[test]
    fn hazards_agree_with_playing_every_path_out() {
        let text = Level::find("pocket").unwrap().layout.text().replace('o', ".");
        for &(_, model) in GhostModel::NAMES {
            let mut state = State::new(crate::pacman::Layout::parse(&text).unwrap().into(), 1);
            let table = DistanceTable::new(&state).unwrap();
            let mut rng = crate::seed::rng(&[1]);
            let mut escapes = Escapes::new(&table, model);
            let mut dangers = 0;
            state.apply(Direction::Stop);
            for _ in 0..20 {
                let [pacman, ghost] =
                    [state.pacman(), state.mover()].map(|actor| table.place_of(actor).unwrap());
                let hazards = *escapes.hazards(&table, pacman, (ghost, state.mover().heading));
                let goals = escapes.goals(pacman);
                let mut paths = vec![Vec::new()];
                for (goal, hazard) in goals.iter().zip(hazards).skip(1) {
                    let from = goals[usize::from(goal.parent)].cell as usize;
                    let step = table
                        .grid
                        .moves(from)
                        .find(|&step| table.grid.neighbour(from, step) == goal.cell as usize);
                    let path =
                        [paths[usize::from(goal.parent)].clone(), vec![step.unwrap()]].concat();
                    let exact = survival(&mut state, model, &path);
                    assert!(
                        (exact - f64::from(escapes.survival(hazard))).abs() < 0.035,
                        "{path:?}"
                    );
                    dangers += u32::from(exact < 0.9);
                    paths.push(path);
                }
                state.apply(crate::search::sample(&state, &GhostModel::Random, &mut rng).unwrap());
                if state.outcome().is_some() {
                    break;
                }
                state.apply(Direction::Stop);
            }
            assert!(dangers > 20);
        }
    }
}
