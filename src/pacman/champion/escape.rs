//! The chance that Pacman survives a dash to each of the cells nearest him.
//!
//! Once his path is fixed the ghosts move independently, so each ghost's hazard is worked out
//! alone, kept, and added to the others'.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::atlas::{Atlas, Place};
use super::cloud::Cloud;
use crate::grid::Direction;
use crate::grid::flood::Flood;
use crate::pacman::{Actor, GhostModel};

/// How many cells a dash can end on.
pub(super) const GOALS: usize = 64;
/// A hazard is -ln(the chance of surviving), in these steps.
const HAZARD_STEPS: f32 = 64.0;
/// Bounds the table at about 70 MB.
const MOST_KNOWN: usize = 800_000;

/// One hazard per goal.
pub(super) type Hazards = [u8; GOALS];

/// The end of a dash along a shortest path.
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
    known: FxHashMap<(Place, Place, Direction), Hazards>,
    survival: [f32; 256],
}

impl Escapes {
    pub fn new(atlas: &Atlas, model: GhostModel) -> Self {
        let mut flood = Flood::default();
        Self {
            model,
            goals: (0..atlas.len()).map(|from| goals(atlas, &mut flood, from as Place)).collect(),
            known: FxHashMap::default(),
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
    pub fn hazards(&mut self, atlas: &Atlas, pacman: Place, ghost: (Place, Direction)) -> &Hazards {
        let goals = &self.goals[usize::from(pacman)];
        if atlas.distance(pacman, ghost.0) > 2 * u16::from(goals[goals.len() - 1].steps) + 1 {
            return &[0; GOALS];
        }
        if self.known.len() >= MOST_KNOWN {
            self.known.clear();
        }
        self.known
            .entry((pacman, ghost.0, ghost.1))
            .or_insert_with(|| hazards(atlas, self.model, goals, ghost))
    }
}

fn goals(atlas: &Atlas, flood: &mut Flood, from: Place) -> Vec<Goal> {
    let mut goals: Vec<Goal> = Vec::with_capacity(GOALS);
    flood.spread(&atlas.grid, [atlas.cell(from)], |reached| {
        let place = atlas.place(reached.cell as usize).unwrap_or(from);
        let parent = goals.iter().position(|goal| atlas.distance(goal.place, place) == 1);
        let (steps, parent) = (reached.distance as u8, parent.unwrap_or(0) as u8);
        goals.push(Goal { cell: reached.cell, place, steps, parent });
        if goals.len() < GOALS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    goals
}

#[cold]
fn hazards(atlas: &Atlas, model: GhostModel, goals: &[Goal], ghost: (Place, Direction)) -> Hazards {
    let start = (Cloud::of(Actor { at: atlas.spot(ghost.0), heading: ghost.1, scared: 0 }), 0.0);
    // Per goal: the ghost when Pacman has got there alive, and the chance that he has not.
    let mut dashes: Vec<(Cloud, f32)> = Vec::with_capacity(goals.len());
    let mut hazards = [0; GOALS];
    // Per goal, how many more steps the longest dash through it takes.
    let mut ahead = [0; GOALS];
    for (index, goal) in goals.iter().enumerate().skip(1).rev() {
        let parent = usize::from(goal.parent);
        ahead[parent] = u16::max(ahead[parent], ahead[index] + 1);
    }
    for ((goal, hazard), ahead) in goals.iter().zip(&mut hazards).zip(ahead) {
        let pacman = atlas.spot(goal.place);
        let (mut cloud, mut caught) =
            dashes.get(usize::from(goal.parent)).unwrap_or(&start).clone();
        caught += cloud.take(pacman);
        let in_reach = |place| atlas.distance(goal.place, place) <= 2 * ahead + 1;
        cloud.0.retain(|&(ghost, _)| atlas.place_of(ghost).is_some_and(in_reach));
        cloud = cloud.moved(&atlas.grid, model, pacman);
        caught += cloud.take(pacman);
        *hazard = (-libm::logf((1.0 - caught).max(0.0)) * HAZARD_STEPS).ceil() as u8;
        dashes.push((cloud, caught));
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
    fn hazards_agree_with_playing_every_dash_out() {
        let text = Level::find("pocket").unwrap().layout.text().replace('o', ".");
        for &(_, model) in GhostModel::NAMES {
            let mut state = State::new(crate::pacman::Layout::parse(&text).unwrap().into(), 1);
            let (atlas, mut rng) = (Atlas::new(&state).unwrap(), crate::seed::rng(&[1]));
            let (mut escapes, mut dangers) = (Escapes::new(&atlas, model), 0);
            state.apply(Direction::Stop);
            for _ in 0..20 {
                let [pacman, ghost] =
                    [state.pacman(), state.mover()].map(|actor| atlas.place_of(actor).unwrap());
                let hazards = *escapes.hazards(&atlas, pacman, (ghost, state.mover().heading));
                let (goals, mut dashes) = (escapes.goals(pacman), vec![Vec::new()]);
                for (goal, hazard) in goals.iter().zip(hazards).skip(1) {
                    let from = goals[usize::from(goal.parent)].cell as usize;
                    let step = atlas
                        .grid
                        .moves(from)
                        .find(|&step| atlas.grid.neighbour(from, step) == goal.cell as usize);
                    let dash =
                        [dashes[usize::from(goal.parent)].clone(), vec![step.unwrap()]].concat();
                    let exact = survival(&mut state, model, &dash);
                    assert!(
                        (exact - f64::from(escapes.survival(hazard))).abs() < 0.035,
                        "{dash:?}"
                    );
                    dangers += u32::from(exact < 0.9);
                    dashes.push(dash);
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
