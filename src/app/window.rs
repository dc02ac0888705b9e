//! The window itself: its icon, title and settings, and letting it sleep when idle.

use std::time::Duration;

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, RequestRedraw, WindowCreated, WindowEvent};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WINIT_WINDOWS, WinitSettings};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

use crate::app::desk::Desk;
use crate::app::diagnostics::Diagnostics;
use crate::app::jobs::{
    ALARM, {self},
};
use crate::app::settings::Settings;
use crate::drawing::Picture;

/// A change can take this many frames to reach the screen, so the window sleeps only after them.
const SETTLING_FRAMES: u32 = 4;
/// Until the graphics pipelines are compiled, frames come out empty.
const STARTUP_FRAMES: u32 = 60;

pub fn plugin(app: &mut App) {
    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(60));
    app.insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep })
        .add_systems(Startup, |proxy: Res<EventLoopProxyWrapper>| {
            drop(ALARM.set((**proxy).clone()))
        })
        .add_systems(Update, set_icon)
        .add_systems(
            PreUpdate,
            (drop_repeated_modifiers, restore_brief_control)
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        )
        // Bevy passes a window's changes on in `Last`, and can lose any that are made after that.
        .add_systems(PostUpdate, mirror_window)
        .add_systems(Last, (remember, pace));
}

fn set_icon(mut created: MessageReader<WindowCreated>, _main_thread: NonSendMarker) {
    const SIDE: u32 = 64;
    for created in created.read() {
        let icon = Picture::icon(SIDE)
            .and_then(|icon| winit::window::Icon::from_rgba(icon.rgba(), SIDE, SIDE).ok());
        WINIT_WINDOWS.with_borrow(|windows| {
            windows.get_window(created.window).map(|window| window.set_window_icon(icon))
        });
    }
}

fn mirror_window(
    mut desk: ResMut<Desk>,
    diagnostics: Res<Diagnostics>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    let title =
        format!("Plyground - {}{}", desk.title.replace(char::is_control, " "), diagnostics.text);
    if window.title != title {
        window.title = title;
    }
    desk.settings.window = [window.width(), window.height()].map(|side| (side / desk.zoom) as u32);
}

fn remember(
    mut desk: ResMut<Desk>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut stored: Local<Option<Settings>>,
) {
    let stored = stored.get_or_insert_with(|| desk.settings.clone());
    // The window's size alone is not worth a write, or resizing would make one in every frame.
    stored.window = desk.settings.window;
    if *stored != desk.settings && !mouse.pressed(MouseButton::Left) {
        *stored = desk.settings.clone();
        desk.report(stored.save());
    }
}

/// bevy_egui reports the modifier keys in every frame, and egui asks for another frame after any event.
fn drop_repeated_modifiers(mut input: Single<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    input.events.retain(|event| match *event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *held, now) != now,
        _ => true,
    });
}

/// bevy_egui gives every key the modifiers of the frame's end, so a quick Ctrl+S would be a plain S.
fn restore_brief_control(mut input: Single<&mut EguiInput>, keys: Res<ButtonInput<KeyCode>>) {
    if keys.any_just_released([KeyCode::ControlLeft, KeyCode::ControlRight]) {
        input.events.retain(|event| !matches!(event, egui::Event::Text(_)));
        for event in &mut input.events {
            if let egui::Event::Key { pressed: true, modifiers, .. } = event {
                *modifiers |= egui::Modifiers::CTRL | egui::Modifiers::COMMAND;
            }
        }
    }
}

fn pace(
    mut desk: ResMut<Desk>,
    mut input: MessageReader<WindowEvent>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut frames: Local<(u32, u32)>,
) {
    let (total, awake) = &mut *frames;
    *total = total.saturating_add(1);
    let causes = [
        std::mem::take(&mut desk.animating),
        input.read().count() > 0,
        jobs::any_ended(),
        !desk.requests.is_empty(),
        *total < STARTUP_FRAMES,
    ];
    *awake = if causes.contains(&true) { SETTLING_FRAMES } else { awake.saturating_sub(1) };
    if *awake > 0 {
        redraw.write(RequestRedraw);
    }
}
