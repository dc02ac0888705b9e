//! The residual: how the rest of a game differs from the plan.

use super::network::OUTPUTS;

/// The network's prediction, or its training target.
#[derive(Clone, Copy, Default)]
pub(super) struct Residual {
    pub death: f32,
    pub missed_catches: f32,
    pub lost_dots: f32,
    /// Moves beyond the route's.
    pub detour: f32,
    /// Catches beyond a capsule's estimated value.
    pub extra_catches: f32,
}

impl Residual {
    /// What an output of 1 stands for, so that all outputs have a similar scale.
    const UNITS: [f32; OUTPUTS] = [0.25, 1.0, 10.0, 40.0, 0.5];
    /// The route is not always the shortest, so a detour can be a little below 0.
    const SHORT_CUT: f32 = 3.0;

    pub fn from_outputs(outputs: [f32; OUTPUTS]) -> Self {
        let [death, missed_catches, lost_dots, detour, extra_catches] =
            std::array::from_fn(|kind| outputs[kind] * Self::UNITS[kind]);
        Self { death, missed_catches, lost_dots, detour: detour - Self::SHORT_CUT, extra_catches }
    }

    pub fn outputs(self) -> [f32; OUTPUTS] {
        let detour = self.detour + Self::SHORT_CUT;
        let amounts = [self.death, self.missed_catches, self.lost_dots, detour, self.extra_catches];
        std::array::from_fn(|kind| amounts[kind] / Self::UNITS[kind])
    }

    /// Linear interpolation from this to `other`.
    pub fn lerp(self, other: Self, share: f32) -> Self {
        let from = self.outputs();
        let to = other.outputs();
        Self::from_outputs(std::array::from_fn(|kind| from[kind] + share * (to[kind] - from[kind])))
    }
}
