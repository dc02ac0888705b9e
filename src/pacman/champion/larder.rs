//! What is left to eat, summed up for the network.

use super::atlas::{Atlas, FAR, Place, near};
use crate::pacman::State;

/// What is left to eat, as seen from one place.
#[derive(Clone, Copy)]
pub(super) struct Larder {
    /// The moves it takes to eat it all.
    pub route: i32,
    /// What the capsules are worth, in catches.
    pub stock: f32,
    pub nearest_capsules: [Option<Place>; 2],
    pub inputs: [f32; 17],
}

impl Larder {
    /// `stops` are the dots and capsules that are left.
    pub fn new(
        atlas: &Atlas,
        state: &State,
        from: Place,
        stops: &[Place],
        route: i32,
        worths: &[f32],
    ) -> Self {
        let mut stock = 0.0;
        let (mut dots, mut nearest, mut farthest, mut exposed, mut cornered) = (0, FAR, 0, 0, 0);
        let (mut capsules, mut remoteness, mut nearest_capsules) = (0, 0.0, [(u16::MAX, None); 2]);
        let distances = atlas.row(from);
        for &stop in stops {
            let (distance, lie) = (distances[usize::from(stop)], atlas.lie(stop));
            if state.has_capsule(atlas.cell(stop)) {
                (capsules, remoteness) = (capsules + 1, remoteness + lie.remoteness);
                stock += worths[usize::from(stop)];
                nearest_capsules[1] = nearest_capsules[1].min((distance, Some(stop)));
                nearest_capsules.sort_unstable();
            } else {
                (dots, nearest, farthest) =
                    (dots + 1, nearest.min(distance), farthest.max(distance));
                (exposed, cornered) =
                    (exposed + lie.to_junction.min(6), cornered + lie.dead_end.min(6));
            }
        }
        let dots_by_capsule = nearest_capsules[0].1.and_then(|capsule| {
            let dots = stops.iter().filter(|&&stop| state.has_food(atlas.cell(stop)));
            dots.map(|&dot| atlas.distance(capsule, dot)).min()
        });
        let moves = route as u16;
        let inputs = [
            near(dots, 2.0),
            near(dots, 20.0),
            f32::from(dots.min(400)) / 150.0,
            near(moves, 8.0),
            f32::from(moves.min(500)) / 150.0,
            f32::from(moves.saturating_sub(dots + capsules).min(150)) / 40.0,
            near(nearest, 2.0),
            f32::from(nearest.min(40)) / 20.0,
            f32::from(farthest.min(60)) / 30.0,
            1.0 - near(exposed, 20.0),
            1.0 - near(cornered, 6.0),
            f32::from(capsules.min(12)) / 3.0,
            f32::from(capsules > 0),
            f32::from(capsules > 1),
            f32::from(capsules > 2),
            remoteness.min(300.0) / 60.0,
            dots_by_capsule.map_or(0.0, |distance| f32::from(distance.min(40)) / 20.0),
        ];
        Self { route, stock, nearest_capsules: nearest_capsules.map(|(_, at)| at), inputs }
    }
}
