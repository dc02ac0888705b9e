//! Fits the champion's network by self-play, with TD(λ).

use std::sync::Arc;

use rand::RngExt;

use super::adam::Adam;
use super::appraiser::Appraiser;
use super::atlas::Atlas;
use super::network::{Network, OUTPUTS};
use super::self_play::{Step, Yard};
use super::senses::Inputs;
use super::shortfall::Shortfall;
use super::tactics::Tactics;
use crate::Result;
use crate::pacman::{GHOST_POINTS, GhostModel, State};
use crate::seed::{
    Rng, {self},
};
use crate::support::error::error;

/// How many recent positions the lessons are drawn from.
const MEMORY: usize = 200_000;
const BATCH: usize = 128;
/// How much of a target comes from what happened, and not from the next prediction.
const LAMBDA: f32 = 0.7;
/// A game against wanderers is followed by one drilled hunt for so many of its moves.
const MOVES_PER_DRILL: usize = 20;

/// Against wanderers, what lies beyond a hunt fades by this much a move. Sums over a whole game are
/// too rough to tell one step from another, and Pacman would drift about on their errors.
const FADING: f32 = 0.06;

type Outputs = [f32; OUTPUTS];

/// Teaches ChampionAgent's network by letting it play. `examples/fit_champion.rs` shows how.
pub struct ChampionTrainer {
    model: GhostModel,
    network: Arc<Network>,
    optimiser: Adam,
    yards: Vec<Yard>,
    memory: Vec<(Inputs, Outputs)>,
    positions: usize,
    rng: Rng,
}

impl ChampionTrainer {
    /// A network that knows nothing yet, or one that [`Self::weights`] gave.
    pub fn new(model: GhostModel, weights: Option<&[u8]>, seed: u64) -> Result<Self> {
        let mut rng = seed::rng(&[seed]);
        let network =
            Arc::new(weights.map_or_else(|| Ok(Network::random(&mut rng)), Network::from_bytes)?);
        let (yards, memory, optimiser) = (Vec::new(), Vec::new(), Adam::new());
        Ok(Self { model, network, optimiser, yards, memory, positions: 0, rng })
    }

    /// Adds a level to practise on, and returns its number.
    pub fn add(&mut self, start: State) -> Result<usize> {
        let atlas = Atlas::new(&start)
            .ok_or_else(|| error!("the level is too large for the champion's network"))?;
        let appraiser =
            Appraiser::new(atlas, &start, self.model, self.network.clone(), Tactics::default());
        self.yards.push(Yard::new(start, appraiser, &mut self.rng));
        Ok(self.yards.len() - 1)
    }

    /// Plays a game on a level, looking `rounds` rounds past each move, and learns from it.
    /// `rate` is the learning rate. Returns the final position.
    pub fn practise(&mut self, level: usize, rounds: u32, rate: f32) -> Result<State> {
        let yard = self.yards.get_mut(level).ok_or_else(|| error!("there is no level {level}"))?;
        yard.appraiser.network = self.network.clone();
        let (steps, end) = yard.game(rounds, &mut self.rng)?;
        let drills =
            if self.model == GhostModel::Random { steps.len() / MOVES_PER_DRILL } else { 0 };
        let drills: Vec<_> =
            (0..drills).map(|_| yard.drill(rounds, &mut self.rng)).collect::<Result<_>>()?;
        let before = self.positions;
        [steps].into_iter().chain(drills).for_each(|steps| self.remember(steps));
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
