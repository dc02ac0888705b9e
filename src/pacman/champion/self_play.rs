//! The games that the champion plays in order to learn.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::capsule_value;
use super::evaluator::{ChampionEvaluator, Estimate, PlanningEffort};
use super::route::Route;
use crate::Result;
use crate::grid::Direction;
use crate::pacman::{END_POINTS, FOOD_POINTS, SCARED_MOVES, State};
use crate::search::{Algorithm, Game, Limits, Outcome, Textbook, sample};
use crate::seed::Rng;

const MAX_MOVES: usize = 2000;
/// How often a move is picked at random, among those that lose less than `MAX_EXPLORATION_LOSS`
/// points.
const EXPLORATION_RATE: f64 = 0.03;
const MAX_EXPLORATION_LOSS: f64 = 150.0;

/// How a move was picked.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Policy {
    Greedy,
    Exploring,
}

/// A position just after a move of Pacman's.
pub(super) struct Step {
    pub estimate: Estimate,
    /// The points from catching ghosts so far, plus a constant.
    pub catch_points: i32,
    /// The value of the capsule that the move ate, if it ate one.
    pub capsule_value_eaten: Option<f32>,
    pub policy: Policy,
}

/// A level, with its distance table, caches and route.
pub(super) struct TrainingLevel {
    pub evaluator: ChampionEvaluator,
    start: (State, Route),
    /// A random position of the last game in which a capsule was left.
    midgame: (State, Route),
}

impl TrainingLevel {
    pub fn new(start: State, mut evaluator: ChampionEvaluator, rng: &mut Rng) -> Self {
        evaluator.features.update_route(&start, 0, rng, &Limits::default());
        let start = (start, evaluator.features.route.clone());
        Self { evaluator, midgame: start.clone(), start }
    }

    /// A whole game, looking `rounds` rounds past each move, and its last position.
    pub fn game(&mut self, rounds: u32, rng: &mut Rng) -> Result<(Vec<Step>, State)> {
        let mut state = self.resume(self.start.clone());
        let mut steps = Vec::new();
        while state.outcome().is_none() && steps.len() < MAX_MOVES {
            if state.capsules_left() > 0 && rng.random_range(0..=steps.len()) == 0 {
                self.midgame = (state.clone(), self.evaluator.features.route.clone());
            }
            self.round(&mut state, rounds, &mut steps, rng)?;
        }
        Ok((steps, state))
    }

    /// A hunt with the ghosts placed at random. Whole games hold only the hunts that the champion
    /// chooses, and the network must learn the value of poor ones too.
    pub fn sample_hunt(&mut self, rounds: u32, rng: &mut Rng) -> Result<Vec<Step>> {
        let root = self.resume(self.midgame.clone());
        let table = self.evaluator.features.table.clone();
        let capsules = root.capsules().filter_map(|cell| table.place(table.grid.index(cell)));
        let Some(capsule) = capsules.choose(rng) else { return Ok(Vec::new()) };
        let mut state = capsule_value::random_hunt(&table, &root, capsule, rng);
        let mut steps = Vec::new();
        self.evaluator.prepare(
            &state,
            PlanningEffort { route: 6, hunts: 0 },
            rng,
            &Limits::default(),
        );
        self.finish_round(&mut state, None, Policy::Greedy, &mut steps, rng);
        while state.outcome().is_none()
            && steps.last().is_some_and(|step| step.estimate.scared_ghosts > 0.0)
            && steps.len() <= 2 * usize::from(SCARED_MOVES)
        {
            self.round(&mut state, rounds, &mut steps, rng)?;
        }
        Ok(steps)
    }

    fn resume(&mut self, (state, route): (State, Route)) -> State {
        self.evaluator.restart();
        self.evaluator.features.route = route;
        state
    }

    fn round(
        &mut self,
        state: &mut State,
        rounds: u32,
        steps: &mut Vec<Step>,
        rng: &mut Rng,
    ) -> Result<()> {
        let effort =
            PlanningEffort { route: if steps.len() % 16 == 15 { 6 } else { 0 }, hunts: 120 };
        self.evaluator.prepare(state, effort, rng, &Limits::default());
        let (action, policy) = self.choose(state, rounds, rng)?;
        let capsules = state.capsules_left();
        let features = &self.evaluator.features;
        state.apply(action);
        let place =
            features.table.place_of(state.pacman()).filter(|_| state.capsules_left() < capsules);
        self.finish_round(
            state,
            place.map(|place| features.capsule_value(place)),
            policy,
            steps,
            rng,
        );
        Ok(())
    }

    /// Records Pacman's move and lets the ghosts reply. If they catch him, that is recorded too.
    fn finish_round(
        &mut self,
        state: &mut State,
        mut capsule_value_eaten: Option<f32>,
        policy: Policy,
        steps: &mut Vec<Step>,
        rng: &mut Rng,
    ) {
        let moves = steps.len() as i32;
        let model = self.evaluator.model;
        let mut record = |state: &State| {
            let win = if state.outcome() == Some(Outcome::Win) { END_POINTS } else { 0 };
            let catch_points = state.score() + moves + FOOD_POINTS * state.food_left() as i32 - win;
            steps.push(Step {
                estimate: self.evaluator.estimate(state),
                catch_points,
                capsule_value_eaten: capsule_value_eaten.take(),
                policy,
            });
        };
        record(state);
        while state.turn() > 0
            && let Some(action) = sample(state, &model, rng)
        {
            state.apply(action);
            if state.outcome().is_some() {
                record(state);
            }
        }
    }

    /// Pacman's move, and how it was picked.
    fn choose(
        &mut self,
        state: &mut State,
        rounds: u32,
        rng: &mut Rng,
    ) -> Result<(Direction, Policy)> {
        let model = self.evaluator.model;
        let plies = rounds * state.agents() + 1;
        let evaluation = |state: &State| self.evaluator.evaluate(state);
        let mut search = Textbook { algorithm: Algorithm::Expectimax, plies, evaluation, model };
        let mut decision = search.decide(state, &Limits::default())?;
        let best = decision.action.unwrap_or_default();
        decision.choices.retain(|choice| choice.value > decision.value - MAX_EXPLORATION_LOSS);
        let random_choice =
            rng.random_bool(EXPLORATION_RATE).then(|| decision.choices.choose(rng)).flatten();
        let action = random_choice.map_or(best, |choice| choice.action);
        Ok((action, if action == best { Policy::Greedy } else { Policy::Exploring }))
    }
}
