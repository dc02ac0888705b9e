//! The network's features of the dots and capsules that are left.

use super::distance_table::{DistanceTable, FAR, Place, closeness};
use crate::pacman::State;

/// The dots and capsules that are left, relative to one place.
#[derive(Clone, Copy)]
pub(super) struct FoodFeatures {
    /// The moves it takes to eat it all.
    pub route: i32,
    /// The capsules' value, in catches.
    pub capsule_total: f32,
    pub nearest_capsules: [Option<Place>; 2],
    pub inputs: [f32; 17],
}

impl FoodFeatures {
    /// `stops` are the dots and capsules that are left.
    pub fn new(
        table: &DistanceTable,
        state: &State,
        from: Place,
        stops: &[Place],
        route: i32,
        capsule_values: &[f32],
    ) -> Self {
        let mut capsule_total = 0.0;
        let mut dots = 0;
        let mut nearest = FAR;
        let mut farthest = 0;
        let mut junction_distance = 0;
        let mut dead_end_depth = 0;
        let mut capsules = 0;
        let mut mean_distance = 0.0;
        let mut nearest_capsules = [(u16::MAX, None); 2];
        let distances = table.row(from);
        for &stop in stops {
            let distance = distances[usize::from(stop)];
            let topology = table.topology(stop);
            if state.has_capsule(table.cell(stop)) {
                capsules += 1;
                mean_distance += topology.mean_distance;
                capsule_total += capsule_values[usize::from(stop)];
                nearest_capsules[1] = nearest_capsules[1].min((distance, Some(stop)));
                nearest_capsules.sort_unstable();
            } else {
                dots += 1;
                nearest = nearest.min(distance);
                farthest = farthest.max(distance);
                junction_distance += topology.to_junction.min(6);
                dead_end_depth += topology.dead_end.min(6);
            }
        }
        let dots_by_capsule = nearest_capsules[0].1.and_then(|capsule| {
            let dots = stops.iter().filter(|&&stop| state.has_food(table.cell(stop)));
            dots.map(|&dot| table.distance(capsule, dot)).min()
        });
        let moves = route as u16;
        let inputs = [
            closeness(dots, 2.0),
            closeness(dots, 20.0),
            f32::from(dots.min(400)) / 150.0,
            closeness(moves, 8.0),
            f32::from(moves.min(500)) / 150.0,
            f32::from(moves.saturating_sub(dots + capsules).min(150)) / 40.0,
            closeness(nearest, 2.0),
            f32::from(nearest.min(40)) / 20.0,
            f32::from(farthest.min(60)) / 30.0,
            1.0 - closeness(junction_distance, 20.0),
            1.0 - closeness(dead_end_depth, 6.0),
            f32::from(capsules.min(12)) / 3.0,
            f32::from(capsules > 0),
            f32::from(capsules > 1),
            f32::from(capsules > 2),
            mean_distance.min(300.0) / 60.0,
            dots_by_capsule.map_or(0.0, |distance| f32::from(distance.min(40)) / 20.0),
        ];
        Self { route, capsule_total, nearest_capsules: nearest_capsules.map(|(_, at)| at), inputs }
    }
}
