//! The size and the icon of a desktop's window.

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{
    Monitor, PrimaryMonitor, PrimaryWindow, WindowCreated, WindowMode, WindowResolution,
};
use bevy::winit::{DisplayHandleWrapper, WINIT_WINDOWS};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use wgpu::rwh::{HasDisplayHandle, RawDisplayHandle};

use crate::app::settings::Settings;
use crate::drawing::Frame;

/// The room that the sidebar and the side panel need, in points. A new window has at least this.
const SMALLEST: Vec2 = Vec2::new(1024.0, 640.0);
/// The user can make it as small as this, where the side panel is a drawer.
const SMALLEST_COMPACT: Vec2 = Vec2::new(400.0, 400.0);
const LARGEST: Vec2 = Vec2::new(7680.0, 4320.0);
/// How much of the screen a new window may take. The rest is for its frame and the desktop's bars.
const SCREEN_SHARE: Vec2 = Vec2::new(0.98, 0.88);

/// What the remembered size is multiplied by, for `-z` and on a small screen.
#[derive(Resource)]
pub struct Zoom(pub f32);

/// egui's zoom, until the user changes it.
#[derive(Resource)]
struct FirstTextSize(f32);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, open_window)
        .add_systems(Update, set_icon)
        .add_systems(EguiPrimaryContextPass, set_text_size.run_if(run_once))
        .add_systems(PostUpdate, remember_size);
}

/// A window's size in points, and the pixels per point.
#[derive(Debug, PartialEq)]
pub struct Fit {
    pub size: Vec2,
    pub scale: f32,
}

impl Fit {
    /// As much of `wanted` as a screen of so many pixels has room for. If not even the panels fit
    /// at the desktop's scale, everything is drawn smaller.
    pub fn new(wanted: Vec2, screen: Vec2, desktop_scale: f32) -> Self {
        let room = screen * SCREEN_SHARE;
        let scale = desktop_scale.min((room / SMALLEST).min_element().max(1.0));
        Self { size: wanted.min(room / scale).clamp(SMALLEST, LARGEST).floor(), scale }
    }
}

fn open_window(
    mut commands: Commands,
    settings: Res<Settings>,
    mut zoom: ResMut<Zoom>,
    monitors: Query<(&Monitor, Has<PrimaryMonitor>)>,
    display: Res<DisplayHandleWrapper>,
) {
    let monitor = monitors.iter().max_by_key(|&(_, is_primary)| is_primary).map(|found| found.0);
    // Wayland rounds a monitor's scale up, and keeps a new window within the screen by itself.
    let handle = display.display_handle().map(|handle| handle.as_raw());
    let monitor = monitor.filter(|_| !matches!(handle, Ok(RawDisplayHandle::Wayland(_))));
    let screen = monitor.map_or(Vec2::INFINITY, |monitor| monitor.physical_size().as_vec2());
    let desktop_scale = monitor.map_or(1.0, |monitor| monitor.scale_factor as f32);
    let fit = Fit::new(UVec2::from(settings.window).as_vec2() * zoom.0, screen, desktop_scale);

    // Bevy cannot override the scale of a window that it has yet to make, so egui shrinks its points.
    let shrink = fit.scale / desktop_scale;
    zoom.0 *= shrink;
    commands.insert_resource(FirstTextSize(shrink));
    let resolution = WindowResolution::from((fit.size * shrink).as_uvec2());
    let smallest = SMALLEST_COMPACT * shrink;
    let resize_constraints =
        WindowResizeConstraints { min_width: smallest.x, min_height: smallest.y, ..default() };
    let title = "Plyground".to_owned();
    // Wayland groups windows by this name.
    let name = Some("plyground".to_owned());
    commands.spawn((
        PrimaryWindow,
        Window { title, name, resolution, resize_constraints, ..default() },
    ));
}

fn set_text_size(mut contexts: EguiContexts, size: Res<FirstTextSize>) -> Result {
    contexts.ctx_mut()?.set_zoom_factor(size.0);
    Ok(())
}

fn set_icon(mut created: MessageReader<WindowCreated>, _main_thread: NonSendMarker) {
    const SIDE: u32 = 64;
    for created in created.read() {
        let icon = Frame::icon(SIDE)
            .and_then(|icon| winit::window::Icon::from_rgba(icon.rgba(), SIDE, SIDE).ok());
        WINIT_WINDOWS.with_borrow(|windows| {
            windows.get_window(created.window).map(|window| window.set_window_icon(icon))
        });
    }
}

pub fn toggle_full_screen(mut window: Single<&mut Window, With<PrimaryWindow>>) {
    window.mode = match window.mode {
        WindowMode::Windowed => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
        _ => WindowMode::Windowed,
    };
}

fn remember_size(
    mut settings: ResMut<Settings>,
    zoom: Res<Zoom>,
    window: Single<&Window, With<PrimaryWindow>>,
) {
    if window.mode == WindowMode::Windowed {
        settings.window = (window.size() / zoom.0).round().as_uvec2().into();
    }
}
