//! F3 adds the frame rate and other figures to the window's title, where a person or a test can read them.

use std::time::Duration;

use bevy::prelude::*;
use web_time::Instant;

use super::jobs::Jobs;

pub fn plugin(app: &mut App) {
    app.init_resource::<Diagnostics>().add_systems(First, begin_frame).add_systems(Last, end_frame);
}

#[derive(Resource, Default)]
pub struct Diagnostics {
    /// What to add to the title. Empty while they are off.
    pub text: String,
    measurement: Option<Measurement>,
}

/// The frames since F3 was pressed.
struct Measurement {
    since: Instant,
    frame_began: Instant,
    frames: u32,
    /// The time spent on them before they went to the renderer, in all and at worst.
    work: Duration,
    worst: Duration,
}

fn begin_frame(mut diagnostics: ResMut<Diagnostics>) {
    diagnostics
        .measurement
        .iter_mut()
        .for_each(|measurement| measurement.frame_began = Instant::now());
}

fn end_frame(
    mut diagnostics: ResMut<Diagnostics>,
    keys: Res<ButtonInput<KeyCode>>,
    jobs: Res<Jobs>,
    entities: Query<()>,
    meshes: Res<Assets<Mesh>>,
    images: Res<Assets<Image>>,
) {
    if keys.just_pressed(KeyCode::F3) {
        let (now, zero) = (Instant::now(), Duration::ZERO);
        let measurement =
            Measurement { since: now, frame_began: now, frames: 0, work: zero, worst: zero };
        *diagnostics = Diagnostics {
            measurement: diagnostics.measurement.is_none().then_some(measurement),
            ..default()
        };
    }
    let Some(measurement) = &mut diagnostics.measurement else { return };
    let work = measurement.frame_began.elapsed();
    measurement.frames += 1;
    measurement.work += work;
    measurement.worst = measurement.worst.max(work);
    diagnostics.text = format!(
        " [{:.0} frames/s, {:.1} ms/frame, {:.0} ms/worst, {} entities, {} assets, {} jobs]",
        f64::from(measurement.frames) / measurement.since.elapsed().as_secs_f64().max(0.1),
        (measurement.work / measurement.frames).as_secs_f64() * 1e3,
        measurement.worst.as_secs_f64() * 1e3,
        entities.count(),
        meshes.len() + images.len(),
        jobs.running(),
    );
}
