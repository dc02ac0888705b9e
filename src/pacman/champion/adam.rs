//! The Adam optimiser of Kingma and Ba.

use super::network::Network;

/// Running means of each weight's gradient and of its square.
pub(super) struct Adam {
    means: Network,
    squares: Network,
    steps: u32,
}

impl Adam {
    const WARM_UP: f32 = 2000.0;

    pub fn new() -> Self {
        Self { means: Network::zero(), squares: Network::zero(), steps: 0 }
    }

    pub fn step(&mut self, network: &mut Network, mut gradients: Network, rate: f32) {
        self.steps += 1;
        let rate = rate * (self.steps as f32 / Self::WARM_UP).min(1.0);
        let moments = self.means.layers_mut().into_iter().zip(self.squares.layers_mut());
        let layers = network.layers_mut().into_iter().zip(gradients.layers_mut());
        for ((weights, gradients), (means, squares)) in layers.zip(moments) {
            for ((weight, gradient), (mean, square)) in
                weights.iter_mut().zip(gradients).zip(means.iter_mut().zip(squares))
            {
                // The tiny constants keep an unused weight's means from becoming subnormal, which
                // is slow.
                *mean = 0.9 * *mean + 0.1 * *gradient + 1e-20;
                *square = 0.999 * *square + 0.001 * *gradient * *gradient + 1e-12;
                *weight -= rate * *mean / square.sqrt();
            }
        }
    }
}
