//! F3 adds the window's vital signs to its title, where a person or a test can read them.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use crate::app::jobs;
use crate::app::opening::Files;

pub fn plugin(app: &mut App) {
    app.init_resource::<Diagnostics>().add_systems(First, begin_frame).add_systems(Last, end_frame);
}

#[derive(Resource, Default)]
pub struct Diagnostics {
    /// What to add to the title. Empty while they are off.
    pub text: String,
    watch: Option<Watch>,
}

/// The frames since F3 was pressed.
struct Watch {
    since: Instant,
    frame_began: Instant,
    frames: u32,
    /// The time spent on them before they went to the renderer, in all and at worst.
    work: Duration,
    worst: Duration,
}

fn begin_frame(mut diagnostics: ResMut<Diagnostics>) {
    diagnostics.watch.iter_mut().for_each(|watch| watch.frame_began = Instant::now());
}

fn end_frame(
    mut diagnostics: ResMut<Diagnostics>,
    keys: Res<ButtonInput<KeyCode>>,
    files: Res<Files>,
    entities: Query<()>,
    meshes: Res<Assets<Mesh>>,
    images: Res<Assets<Image>>,
) {
    if keys.just_pressed(KeyCode::F3) {
        let (now, zero) = (Instant::now(), Duration::ZERO);
        let watch = Watch { since: now, frame_began: now, frames: 0, work: zero, worst: zero };
        *diagnostics =
            Diagnostics { watch: diagnostics.watch.is_none().then_some(watch), ..default() };
    }
    let Some(watch) = &mut diagnostics.watch else { return };
    let work = watch.frame_began.elapsed();
    (watch.frames, watch.work, watch.worst) =
        (watch.frames + 1, watch.work + work, watch.worst.max(work));
    diagnostics.text = format!(
        " [{:.0} frames/s, {:.1} ms/frame, {:.0} ms/worst, {} entities, {} assets, {} jobs]",
        f64::from(watch.frames) / watch.since.elapsed().as_secs_f64().max(0.1),
        (watch.work / watch.frames).as_secs_f64() * 1e3,
        watch.worst.as_secs_f64() * 1e3,
        entities.count(),
        meshes.len() + images.len(),
        jobs::running().saturating_sub(files.watchers()),
    );
}
