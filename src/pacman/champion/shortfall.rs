//! The ways in which the rest of a game can differ from the plan.

use super::network::OUTPUTS;

/// What the network predicts, and what it is taught.
#[derive(Clone, Copy, Default)]
pub(super) struct Shortfall {
    pub death: f32,
    pub missed_catches: f32,
    pub lost_dots: f32,
    /// Moves beyond the route's.
    pub detour: f32,
    /// Catches beyond what a capsule was taken to be worth.
    pub windfall: f32,
}

impl Shortfall {
    /// What an output of 1 stands for, so that all are of a size.
    const UNITS: [f32; OUTPUTS] = [0.25, 1.0, 10.0, 40.0, 0.5];
    /// The route is not always the shortest, so a detour can be a little below 0.
    const SHORT_CUT: f32 = 3.0;

    pub fn from_outputs(outputs: [f32; OUTPUTS]) -> Self {
        let [death, missed_catches, lost_dots, detour, windfall] =
            std::array::from_fn(|kind| outputs[kind] * Self::UNITS[kind]);
        Self { death, missed_catches, lost_dots, detour: detour - Self::SHORT_CUT, windfall }
    }

    pub fn outputs(self) -> [f32; OUTPUTS] {
        let detour = self.detour + Self::SHORT_CUT;
        let amounts = [self.death, self.missed_catches, self.lost_dots, detour, self.windfall];
        std::array::from_fn(|kind| amounts[kind] / Self::UNITS[kind])
    }

    /// A share of the way from this to another.
    pub fn towards(self, other: Self, share: f32) -> Self {
        let (from, to) = (self.outputs(), other.outputs());
        Self::from_outputs(std::array::from_fn(|kind| from[kind] + share * (to[kind] - from[kind])))
    }
}
