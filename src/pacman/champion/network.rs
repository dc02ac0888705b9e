//! A small neural network that predicts how the rest of a game will differ from the plan.
//!
//! It is written out here because a seed must give the same game on every machine, and linear
//! algebra crates pick their instructions, and so their rounding, by processor.

use rand::RngExt;

use super::features::{INPUTS, Inputs};
use crate::Result;
use crate::seed::Rng;
use crate::support::error::error;

/// One output for each field of `Residual`.
pub(super) const OUTPUTS: usize = 5;
const FIRST: usize = 64;
const SECOND: usize = 32;

/// A row of weights for each input, and then the biases.
#[derive(Clone)]
struct Layer<const IN: usize, const OUT: usize>(Vec<[f32; OUT]>);

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    fn zero() -> Self {
        Self(vec![[0.0; OUT]; IN + 1])
    }

    #[inline]
    fn forward(&self, inputs: &[f32; IN]) -> [f32; OUT] {
        let mut sums = self.0[IN];
        for index in active(inputs) {
            add(&mut sums, &self.0[index], inputs[index]);
        }
        sums
    }

    /// Adds one example's gradient to these weights.
    #[inline]
    fn accumulate(&mut self, inputs: &[f32; IN], errors: &[f32; OUT]) {
        add(&mut self.0[IN], errors, 1.0);
        for index in active(inputs) {
            add(&mut self.0[index], errors, inputs[index]);
        }
    }

    /// Backpropagates `errors` to the ReLU units that feed this layer.
    #[inline]
    fn input_errors(&self, inputs: &[f32; IN], errors: &[f32; OUT]) -> [f32; IN] {
        let mut input_errors = [0.0; IN];
        for index in active(inputs) {
            // Four partial sums, so that it vectorises: the compiler may not reorder one float sum.
            let mut lanes = [0.0; 4];
            for (weights, errors) in self.0[index].chunks(4).zip(errors.chunks(4)) {
                (0..weights.len()).for_each(|lane| lanes[lane] += weights[lane] * errors[lane]);
            }
            input_errors[index] = lanes.iter().sum();
        }
        input_errors
    }
}

/// The indices of the inputs that are not 0, which are about half, listed without a branch.
#[inline]
fn active<const IN: usize>(inputs: &[f32; IN]) -> impl Iterator<Item = usize> {
    let mut indices = [0_u8; IN];
    let mut count = 0;
    for (index, &input) in inputs.iter().enumerate() {
        indices[count % IN] = index as u8;
        count += usize::from(input != 0.0);
    }
    indices.into_iter().take(count).map(usize::from)
}

#[inline]
fn add<const N: usize>(sums: &mut [f32; N], row: &[f32; N], factor: f32) {
    sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += factor * weight);
}

#[inline]
fn relu<const N: usize>(sums: [f32; N]) -> [f32; N] {
    sums.map(|sum| if sum > 0.0 { sum } else { 0.0 })
}

/// The output activation. It is always positive, and keeps its relative precision near 0.
#[inline]
fn softplus(sum: f32) -> f32 {
    sum.max(0.0) + libm::log1pf(libm::expf(-sum.abs()))
}

#[derive(Clone)]
pub(super) struct Network(Layer<INPUTS, FIRST>, Layer<FIRST, SECOND>, Layer<SECOND, OUTPUTS>);

impl Network {
    pub fn zero() -> Self {
        Self(Layer::zero(), Layer::zero(), Layer::zero())
    }

    pub fn random(rng: &mut Rng) -> Self {
        let mut network = Self::zero();
        network.weights_mut().for_each(|weight| *weight = rng.random_range(-0.15..0.15));
        network
    }

    /// Reads the weights as little-endian 32-bit floats.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut network = Self::zero();
        let expected = size_of::<f32>() * network.weights_mut().count();
        if bytes.len() != expected {
            return Err(error!("a network takes {expected} bytes, not {}", bytes.len()));
        }
        for (weight, &bytes) in network.weights_mut().zip(bytes.as_chunks().0) {
            *weight = f32::from_le_bytes(bytes);
        }
        Ok(network)
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        self.weights_mut().flat_map(|weight| weight.to_le_bytes()).collect()
    }

    pub fn layers_mut(&mut self) -> [&mut [f32]; 3] {
        [self.0.0.as_flattened_mut(), self.1.0.as_flattened_mut(), self.2.0.as_flattened_mut()]
    }

    fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.layers_mut().into_iter().flatten()
    }

    #[inline]
    pub fn predict(&self, inputs: &Inputs) -> [f32; OUTPUTS] {
        let first = relu(self.0.forward(inputs));
        self.2.forward(&relu(self.1.forward(&first))).map(softplus)
    }

    /// Adds one example's gradient to `gradient`. `errors` turns the prediction into the
    /// derivatives of the loss with respect to the last layer's sums.
    pub fn backpropagate(
        &self,
        inputs: &Inputs,
        errors: impl FnOnce([f32; OUTPUTS]) -> [f32; OUTPUTS],
        gradient: &mut Self,
    ) {
        let first = relu(self.0.forward(inputs));
        let second = relu(self.1.forward(&first));
        let errors = errors(self.2.forward(&second).map(softplus));
        gradient.2.accumulate(&second, &errors);
        let errors = self.2.input_errors(&second, &errors);
        gradient.1.accumulate(&first, &errors);
        gradient.0.accumulate(inputs, &self.1.input_errors(&first, &errors));
    }
}
