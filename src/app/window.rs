//! What the window does on any platform: it shows a title, and sleeps when idle.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::time::{TimeSystems, TimeUpdateStrategy};
use bevy::window::{PrimaryWindow, RequestRedraw, WindowEvent};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};

use super::diagnostics::Diagnostics;
use super::jobs::Jobs;
use super::messages::Animating;
use super::ui::Title;
use crate::platform::wake;

/// A change can take this many frames to reach the screen, so the window sleeps only after them.
const SETTLING_FRAMES: u32 = 4;
/// Until the graphics pipelines are compiled, frames come out empty.
const STARTUP_FRAMES: u32 = 60;

pub fn plugin(app: &mut App) {
    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(60));
    app.insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep })
        .add_systems(Startup, set_waker)
        .add_systems(First, read_clock.before(TimeSystems))
        // Bevy passes a window's changes on in `Last`, and can lose any that are made after that.
        .add_systems(PostUpdate, show_title)
        .add_systems(Last, stay_awake);
}

fn set_waker(proxy: Res<EventLoopProxyWrapper>) {
    let proxy = (**proxy).clone();
    wake::set_waker(move || {
        // It fails only once the window has closed.
        let _ = proxy.send_event(WinitUserEvent::WakeUp);
    });
}

/// Bevy gives a frame the time at which the one before ended. After a sleep, egui's clock would
/// then jump in the middle of a click.
fn read_clock(mut strategy: ResMut<TimeUpdateStrategy>) {
    *strategy = TimeUpdateStrategy::ManualInstant(Instant::now());
}

fn show_title(
    title: Res<Title>,
    diagnostics: Res<Diagnostics>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    let title =
        format!("Plyground - {}{}", title.0.replace(char::is_control, " "), diagnostics.text);
    if window.title != title {
        window.title = title;
    }
}

#[derive(Default)]
struct Frames {
    so_far: u32,
    until_sleep: u32,
}

fn stay_awake(
    jobs: Res<Jobs>,
    mut animating: MessageReader<Animating>,
    mut input: MessageReader<WindowEvent>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut frames: Local<Frames>,
) {
    frames.so_far = frames.so_far.saturating_add(1);
    let causes = [
        animating.read().count() > 0,
        input.read().count() > 0,
        jobs.any_ended(),
        frames.so_far < STARTUP_FRAMES,
    ];
    frames.until_sleep =
        if causes.contains(&true) { SETTLING_FRAMES } else { frames.until_sleep.saturating_sub(1) };
    if frames.until_sleep > 0 {
        redraw.write(RequestRedraw);
    }
}
