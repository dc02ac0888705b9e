//! The games that the champion plays in order to learn.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::appraiser::{Appraisal, Appraiser, Effort};
use super::route::Route;
use super::worth;
use crate::Result;
use crate::grid::Direction;
use crate::pacman::{END_POINTS, FOOD_POINTS, SCARED_MOVES, State};
use crate::search::{Algorithm, Game, Limits, Outcome, Textbook, sample};
use crate::seed::Rng;

const MOST_MOVES: usize = 2000;
/// How often a move is picked at random, among those that cost less than `TOLERABLE` points.
const CURIOSITY: f64 = 0.03;
const TOLERABLE: f64 = 150.0;

/// A position just after a move of Pacman's.
pub(super) struct Step {
    pub appraisal: Appraisal,
    /// The points from catching ghosts so far, give or take a constant.
    pub bounty: i32,
    /// The worth of the capsule that the move ate, if it ate one.
    pub spent: Option<f32>,
    /// Whether the move was made out of curiosity.
    pub explored: bool,
}

/// A level, with all that has been worked out about it.
pub(super) struct Yard {
    pub appraiser: Appraiser,
    start: (State, Route),
    /// A moment of the last game, with a capsule left.
    midgame: (State, Route),
}

impl Yard {
    pub fn new(start: State, mut appraiser: Appraiser, rng: &mut Rng) -> Self {
        appraiser.senses.follow(&start, 0, rng, &Limits::default());
        let start = (start, appraiser.senses.route.clone());
        Self { appraiser, midgame: start.clone(), start }
    }

    /// A whole game, looking `rounds` rounds past each move, and its last position.
    pub fn game(&mut self, rounds: u32, rng: &mut Rng) -> Result<(Vec<Step>, State)> {
        let (mut state, mut steps) = (self.resume(self.start.clone()), Vec::new());
        while state.outcome().is_none() && steps.len() < MOST_MOVES {
            if state.capsules_left() > 0 && rng.random_range(0..=steps.len()) == 0 {
                self.midgame = (state.clone(), self.appraiser.senses.route.clone());
            }
            self.round(&mut state, rounds, &mut steps, rng)?;
        }
        Ok((steps, state))
    }

    /// A hunt from ghosts scattered at random. Games alone would teach only the chances that the
    /// champion likes, and it must know the others to turn them down.
    pub fn drill(&mut self, rounds: u32, rng: &mut Rng) -> Result<Vec<Step>> {
        let (root, atlas) =
            (self.resume(self.midgame.clone()), self.appraiser.senses.atlas.clone());
        let capsules = root.capsules().filter_map(|cell| atlas.place(atlas.grid.index(cell)));
        let Some(capsule) = capsules.choose(rng) else { return Ok(Vec::new()) };
        let (mut state, mut steps) = (worth::chance_hunt(&atlas, &root, capsule, rng), Vec::new());
        self.appraiser.prepare(&state, Effort { route: 6, hunts: 0 }, rng, &Limits::default());
        self.finish_round(&mut state, None, false, &mut steps, rng);
        while state.outcome().is_none()
            && steps.last().is_some_and(|step| step.appraisal.prey > 0.0)
            && steps.len() <= 2 * usize::from(SCARED_MOVES)
        {
            self.round(&mut state, rounds, &mut steps, rng)?;
        }
        Ok(steps)
    }

    fn resume(&mut self, (state, route): (State, Route)) -> State {
        self.appraiser.restart();
        self.appraiser.senses.route = route;
        state
    }

    fn round(
        &mut self,
        state: &mut State,
        rounds: u32,
        steps: &mut Vec<Step>,
        rng: &mut Rng,
    ) -> Result<()> {
        let effort = Effort { route: if steps.len() % 16 == 15 { 6 } else { 0 }, hunts: 120 };
        self.appraiser.prepare(state, effort, rng, &Limits::default());
        let (action, explored) = self.choose(state, rounds, rng)?;
        let (capsules, senses) = (state.capsules_left(), &self.appraiser.senses);
        state.apply(action);
        let place =
            senses.atlas.place_of(state.pacman()).filter(|_| state.capsules_left() < capsules);
        self.finish_round(state, place.map(|place| senses.worth(place)), explored, steps, rng);
        Ok(())
    }

    /// Notes Pacman's move and lets the ghosts reply. A death at their hands is noted too.
    fn finish_round(
        &mut self,
        state: &mut State,
        mut spent: Option<f32>,
        explored: bool,
        steps: &mut Vec<Step>,
        rng: &mut Rng,
    ) {
        let (moves, model) = (steps.len() as i32, self.appraiser.model);
        let mut note = |state: &State| {
            let win = if state.outcome() == Some(Outcome::Win) { END_POINTS } else { 0 };
            let bounty = state.score() + moves + FOOD_POINTS * state.food_left() as i32 - win;
            steps.push(Step {
                appraisal: self.appraiser.appraise(state),
                bounty,
                spent: spent.take(),
                explored,
            });
        };
        note(state);
        while state.turn() > 0
            && let Some(action) = sample(state, &model, rng)
        {
            state.apply(action);
            if state.outcome().is_some() {
                note(state);
            }
        }
    }

    /// Pacman's move, and whether it was made out of curiosity.
    fn choose(
        &mut self,
        state: &mut State,
        rounds: u32,
        rng: &mut Rng,
    ) -> Result<(Direction, bool)> {
        let (model, plies) = (self.appraiser.model, rounds * state.agents() + 1);
        let evaluation = |state: &State| self.appraiser.evaluate(state);
        let mut search = Textbook { algorithm: Algorithm::Expectimax, plies, evaluation, model };
        let mut decision = search.decide(state, &Limits::default())?;
        let best = decision.action.unwrap_or_default();
        decision.choices.retain(|choice| choice.value > decision.value - TOLERABLE);
        let curious = rng.random_bool(CURIOSITY).then(|| decision.choices.choose(rng)).flatten();
        let action = curious.map_or(best, |choice| choice.action);
        Ok((action, action != best))
    }
}
