//! Fits the champion's network by self-play, with TD(λ).

use std::sync::Arc;

use rand::RngExt;

use super::adam::Adam;
use super::distance_table::DistanceTable;
use super::evaluator::ChampionEvaluator;
use super::features::Inputs;
use super::network::{Network, OUTPUTS};
use super::residual::Residual;
use super::self_play::{Policy, Step, TrainingLevel};
use super::tactics::Tactics;
use crate::Result;
use crate::pacman::{GHOST_POINTS, GhostModel, State};
use crate::seed::{self, Rng};
use crate::support::error::error;

/// How many recent positions the training examples are drawn from.
const REPLAY_BUFFER_SIZE: usize = 200_000;
const BATCH: usize = 128;
/// How much of a target comes from what happened, and not from the next prediction.
const LAMBDA: f32 = 0.7;
/// A game against random ghosts is followed by one sampled hunt per this many of its moves.
const MOVES_PER_SAMPLED_HUNT: usize = 20;

/// Against random ghosts, targets outside a hunt are discounted by this much per move. Undiscounted
/// sums are too noisy to tell one step from another, and Pacman would follow the noise.
const DISCOUNT_RATE: f32 = 0.06;

type Outputs = [f32; OUTPUTS];

/// Trains ChampionAgent's network by self-play. `examples/fit_champion.rs` shows how.
pub struct ChampionTrainer {
    model: GhostModel,
    network: Arc<Network>,
    optimiser: Adam,
    levels: Vec<TrainingLevel>,
    replay_buffer: Vec<(Inputs, Outputs)>,
    positions: usize,
    rng: Rng,
}

impl ChampionTrainer {
    /// A randomly initialised network, or one that [`Self::weights`] gave.
    pub fn new(model: GhostModel, weights: Option<&[u8]>, seed: u64) -> Result<Self> {
        let mut rng = seed::rng(&[seed]);
        let network =
            Arc::new(weights.map_or_else(|| Ok(Network::random(&mut rng)), Network::from_bytes)?);
        let levels = Vec::new();
        let replay_buffer = Vec::new();
        let optimiser = Adam::new();
        Ok(Self { model, network, optimiser, levels, replay_buffer, positions: 0, rng })
    }

    /// Adds a level to practise on, and returns its number.
    pub fn add(&mut self, start: State) -> Result<usize> {
        let table = DistanceTable::new(&start)
            .ok_or_else(|| error!("the level is too large for the champion's network"))?;
        let evaluator = ChampionEvaluator::new(
            table,
            &start,
            self.model,
            self.network.clone(),
            Tactics::default(),
        );
        self.levels.push(TrainingLevel::new(start, evaluator, &mut self.rng));
        Ok(self.levels.len() - 1)
    }

    /// Plays a game on a level, looking `rounds` rounds past each move, and learns from it.
    /// `rate` is the learning rate. Returns the final position.
    pub fn practise(&mut self, level: usize, rounds: u32, rate: f32) -> Result<State> {
        let training_level =
            self.levels.get_mut(level).ok_or_else(|| error!("there is no level {level}"))?;
        training_level.evaluator.network = self.network.clone();
        let (steps, end) = training_level.game(rounds, &mut self.rng)?;
        let hunts =
            if self.model == GhostModel::Random { steps.len() / MOVES_PER_SAMPLED_HUNT } else { 0 };
        let hunts: Vec<_> = (0..hunts)
            .map(|_| training_level.sample_hunt(rounds, &mut self.rng))
            .collect::<Result<_>>()?;
        let before = self.positions;
        [steps].into_iter().chain(hunts).for_each(|steps| self.store_targets(steps));
        // Positions from a deeper search cost more to generate, so they are trained on more often.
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
    fn store_targets(&mut self, mut steps: Vec<Step>) {
        let Some(mut next) = steps.pop() else { return };
        let mut target = next.estimate.residual;
        while let Some(step) = steps.pop() {
            let now = &step.estimate;
            let then = &next.estimate;
            let ghosts_are_random = self.model == GhostModel::Random;
            // When a capsule is eaten, the target is the next prediction alone. The hunt's random
            // outcome would often make the extra catches negative.
            let lambda =
                if ghosts_are_random && next.capsule_value_eaten.is_some() { 0.0 } else { LAMBDA };
            target = then.residual.lerp(target, lambda);
            if ghosts_are_random && then.scared_ghosts == 0.0 && then.inputs.is_some() {
                target = target.lerp(Residual::default(), DISCOUNT_RATE);
            }
            let caught = ((next.catch_points - step.catch_points).max(0) / GHOST_POINTS) as f32;
            target.missed_catches += now.scared_ghosts - then.scared_ghosts - caught
                + next.capsule_value_eaten.unwrap_or(0.0);
            if next.capsule_value_eaten.is_some() && target.missed_catches < 0.0 {
                target.extra_catches -= std::mem::take(&mut target.missed_catches);
            }
            target.detour += 1.0 + then.route - now.route;
            match now.inputs {
                // What follows a random move says nothing about the position before it.
                _ if next.policy == Policy::Exploring => target = now.residual,
                Some(inputs) => {
                    self.store((inputs, target.outputs().map(|amount| amount.max(0.0))))
                }
                None => {}
            }
            next = step;
        }
    }

    fn store(&mut self, example: (Inputs, Outputs)) {
        match self.replay_buffer.get_mut(self.positions % REPLAY_BUFFER_SIZE) {
            Some(oldest) => *oldest = example,
            None => self.replay_buffer.push(example),
        }
        self.positions += 1;
    }

    fn learn(&mut self, rate: f32) {
        let mut gradient = Network::zero();
        for _ in 0..BATCH {
            let (inputs, target) =
                &self.replay_buffer[self.rng.random_range(0..self.replay_buffer.len())];
            // Errors are relative, or the large ones of hard levels would dominate those of easy
            // levels.
            let errors = |predicted: Outputs| {
                let scale = 0.5 + predicted.iter().sum::<f32>();
                std::array::from_fn(|kind| (predicted[kind] - target[kind]) / scale)
            };
            self.network.backpropagate(inputs, errors, &mut gradient);
        }
        self.optimiser.step(Arc::make_mut(&mut self.network), gradient, rate);
    }
}
