//! Fits the champion's network by self-play, with TD(λ).

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::adam::Adam;
use super::appraiser::{Appraisal, Appraiser, Effort};
use super::network::{Network, OUTPUTS};
use super::route::Route;
use super::senses::Inputs;
use super::shortfall::Shortfall;
use super::tactics::Tactics;
use crate::Result;
use crate::error::error;
use crate::grid::Direction;
use crate::pacman::{END_POINTS, FOOD_POINTS, GHOST_POINTS, GhostModel, State};
use crate::search::{Algorithm, Game, Limits, Outcome, Textbook, sample};
use crate::seed::{self, Rng};

/// How many recent positions the lessons are drawn from.
const MEMORY: usize = 200_000;
const BATCH: usize = 128;
/// How much of a target comes from what happened, and not from the next prediction.
const LAMBDA: f32 = 0.8;
const MOST_MOVES: usize = 2000;
/// How often a move is picked at random, among those that cost less than `TOLERABLE` points.
const CURIOSITY: f64 = 0.03;
const TOLERABLE: f64 = 150.0;

/// Against wanderers, what lies beyond a hunt fades by this much a move. Sums over a whole game are
/// too rough to tell one step from another, and Pacman would drift about on their errors.
const FADING: f32 = 0.06;

type Outputs = [f32; OUTPUTS];

/// Teaches ChampionAgent's network by letting it play. `examples/fit_champion.rs` shows how.
pub struct ChampionTrainer {
    model: GhostModel,
    network: Arc<Network>,
    optimiser: Adam,
    boards: Vec<Board>,
    memory: Vec<(Inputs, Outputs)>,
    positions: usize,
    rng: Rng,
}

/// A level, with all that has been worked out about it.
struct Board {
    start: State,
    route: Route,
    appraiser: Appraiser,
}

/// A position just after a move of Pacman's.
struct Step {
    appraisal: Appraisal,
    /// The points from catching ghosts so far, give or take a constant.
    bounty: i32,
    /// The worth of the capsule that the move ate, if it ate one.
    spent: Option<f32>,
    explored: bool,
}

impl ChampionTrainer {
    /// A network that knows nothing yet, or one that [`Self::weights`] gave.
    pub fn new(model: GhostModel, weights: Option<&[u8]>, seed: u64) -> Result<Self> {
        let mut rng = seed::rng(&[seed]);
        let network =
            Arc::new(weights.map_or_else(|| Ok(Network::random(&mut rng)), Network::from_bytes)?);
        let (boards, memory, optimiser) = (Vec::new(), Vec::new(), Adam::new());
        Ok(Self { model, network, optimiser, boards, memory, positions: 0, rng })
    }

    /// Adds a level to practise on, and returns its number.
    pub fn add(&mut self, start: State) -> Result<usize> {
        let mut appraiser =
            Appraiser::new(&start, self.model, self.network.clone(), Tactics::default())
                .ok_or_else(|| error!("the level is too large for the champion's network"))?;
        appraiser.senses.follow(&start, 0, &mut self.rng);
        self.boards.push(Board { start, route: appraiser.senses.route.clone(), appraiser });
        Ok(self.boards.len() - 1)
    }

    /// Plays a game on a level, looking `rounds` rounds past each move, and learns from it.
    /// `rate` is the learning rate. Returns the final position.
    pub fn practise(&mut self, level: usize, rounds: u32, rate: f32) -> Result<State> {
        let (steps, end) = self.play(level, rounds)?;
        let before = self.positions;
        self.remember(steps);
        // Positions that took longer to come by are gone over more often.
        let batches = (self.positions / BATCH - before / BATCH) * (2 + 2 * rounds as usize);
        (0..batches).for_each(|_| self.learn(rate));
        Ok(end)
    }

    /// How many positions it has played through.
    pub fn positions(&self) -> usize {
        self.positions
    }

    /// The network, as the files in `assets/champion` hold it.
    pub fn weights(&self) -> Vec<u8> {
        Network::clone(&self.network).into_bytes()
    }

    fn play(&mut self, level: usize, rounds: u32) -> Result<(Vec<Step>, State)> {
        let Board { start, route, appraiser } = &mut self.boards[level];
        (appraiser.network, appraiser.senses.route) = (self.network.clone(), route.clone());
        appraiser.restart();
        let (mut state, mut steps, rng) = (start.clone(), Vec::new(), &mut self.rng);
        while state.outcome().is_none() && steps.len() < MOST_MOVES {
            let effort = Effort { route: if steps.len() % 16 == 15 { 6 } else { 0 }, hunts: 120 };
            appraiser.prepare(&state, effort, rng);
            let (action, explored) = choose(appraiser, &mut state, self.model, rounds, rng)?;
            let capsules = state.capsules_left();
            state.apply(action);
            let place = appraiser.senses.atlas.place_of(state.pacman());
            let mut spent = place
                .filter(|_| state.capsules_left() < capsules)
                .map(|place| appraiser.senses.worth(place));
            let moves = steps.len() as i32 + 1;
            let mut record = |state: &State| {
                let end = match state.outcome() {
                    Some(Outcome::Win) => END_POINTS,
                    _ => 0,
                };
                let bounty = state.score() + moves + FOOD_POINTS * state.food_left() as i32 - end;
                steps.push(Step {
                    appraisal: appraiser.appraise(state),
                    bounty,
                    spent: spent.take(),
                    explored,
                });
            };
            record(&state);
            while state.turn() > 0
                && let Some(action) = sample(&state, &self.model, rng)
            {
                state.apply(action);
                if state.outcome().is_some() {
                    record(&state);
                }
            }
        }
        Ok((steps, state))
    }

    /// Works back from the end of a game, and stores what each position should have predicted.
    fn remember(&mut self, mut steps: Vec<Step>) {
        let Some(mut next) = steps.pop() else { return };
        let mut target = next.appraisal.shortfall;
        while let Some(step) = steps.pop() {
            let (now, then) = (&step.appraisal, &next.appraisal);
            let wandering = self.model == GhostModel::Random;
            // A windfall is judged by the hunt's prospects, since its luck would often make one negative.
            let lambda = if wandering && next.spent.is_some() { 0.0 } else { LAMBDA };
            target = then.shortfall.towards(target, lambda);
            if wandering && then.prey == 0.0 && then.inputs.is_some() {
                target = target.towards(Shortfall::default(), FADING);
            }
            let caught = ((next.bounty - step.bounty).max(0) / GHOST_POINTS) as f32;
            target.missed_catches += now.prey - then.prey - caught + next.spent.unwrap_or(0.0);
            if next.spent.is_some() && target.missed_catches < 0.0 {
                target.windfall -= std::mem::take(&mut target.missed_catches);
            }
            target.detour += 1.0 + then.route - now.route;
            match now.inputs {
                // What follows a random move says nothing about the position before it.
                _ if next.explored => target = now.shortfall,
                Some(inputs) => {
                    self.store((inputs, target.outputs().map(|amount| amount.max(0.0))))
                }
                None => {}
            }
            next = step;
        }
    }

    fn store(&mut self, lesson: (Inputs, Outputs)) {
        match self.memory.get_mut(self.positions % MEMORY) {
            Some(oldest) => *oldest = lesson,
            None => self.memory.push(lesson),
        }
        self.positions += 1;
    }

    fn learn(&mut self, rate: f32) {
        let mut gradient = Network::zero();
        for _ in 0..BATCH {
            let (inputs, target) = &self.memory[self.rng.random_range(0..self.memory.len())];
            // Errors count in proportion, or the easy levels' few points would be drowned.
            let errors = |predicted: Outputs| {
                let scale = 0.5 + predicted.iter().sum::<f32>();
                std::array::from_fn(|kind| (predicted[kind] - target[kind]) / scale)
            };
            self.network.backpropagate(inputs, errors, &mut gradient);
        }
        self.optimiser.step(Arc::make_mut(&mut self.network), gradient, rate);
    }
}

/// Pacman's move, and whether it was made out of curiosity.
fn choose(
    appraiser: &mut Appraiser,
    state: &mut State,
    model: GhostModel,
    rounds: u32,
    rng: &mut Rng,
) -> Result<(Direction, bool)> {
    let evaluation = |state: &State| appraiser.evaluate(state);
    let plies = rounds * state.agents() + 1;
    let mut search = Textbook { algorithm: Algorithm::Expectimax, plies, evaluation, model };
    let mut decision = search.decide(state, &Limits::default())?;
    let best = decision.action.unwrap_or_default();
    decision.choices.retain(|choice| choice.value > decision.value - TOLERABLE);
    let curious = rng.random_bool(CURIOSITY).then(|| decision.choices.choose(rng)).flatten();
    let action = curious.map_or(best, |choice| choice.action);
    Ok((action, action != best))
}
