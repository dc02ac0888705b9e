//! The window in a browser: a canvas that fills the page.

mod file_dialog;
pub mod fonts;

use bevy::app::PanicHandlerPlugin;
use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::egui::os::OperatingSystem;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
pub use file_dialog::FileDialog;

use super::messages::{Animating, Notify, OpenLink, OpenPath, Opened, ToggleFullScreen, Tone};
use super::ui::{keys, touch};
use super::{Layer, Phase, assemble, sound, window};
use crate::launch::{Launch, Opening};
use crate::link::Link;
use crate::platform::browser::page::{self, Event};
use crate::search::Cancel;

/// Where settings and unsaved work are kept in the browser's storage.
const FOLDER: &str = "config";
/// By this frame the shaders have been compiled, and the first scene is on the canvas.
const FIRST_WHOLE_FRAME: u32 = 4;

/// Returns at once. The browser then calls for each frame.
pub fn run() {
    tracing_wasm::set_as_global_default();
    tracing_log::LogTracer::init().expect("nothing else sets a logger");
    let canvas =
        Window { canvas: Some("canvas".to_owned()), fit_canvas_to_parent: true, ..default() };
    let engine = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(canvas), ..default() })
        .disable::<PanicHandlerPlugin>();
    let mut app = App::new();
    assemble(&mut app, engine, launch(), Some(FOLDER.into()), Cancel::default());
    app.add_plugins((window::plugin, sound::output)).run();
}

/// As on the command line, a link leaves its scene's unsaved work for a later visit.
fn launch() -> Launch {
    let usual = Launch::new(Opening::Usual);
    match page::link().map(|address| Link::parse(&address)) {
        Some(Ok(link)) => Launch::new(Opening::Link(link)),
        Some(Err(fault)) => Launch { notices: vec![fault.to_string()], ..usual },
        None => usual,
    }
}

pub fn plugin(app: &mut App) {
    let has_drawn = |frames: Res<FrameCount>| frames.0 == FIRST_WHOLE_FRAME;
    app.add_systems(Startup, page::listen)
        .add_systems(Update, page::toggle_full_screen.run_if(on_message::<ToggleFullScreen>))
        .add_systems(Update, (take_events.before(Phase::Route), forget_link.in_set(Phase::React)))
        .add_systems(EguiPrimaryContextPass, describe_device.run_if(run_once).after(Layer::Sidebar))
        .add_systems(EguiPrimaryContextPass, show_keyboard.after(Layer::Overlay))
        .add_systems(Last, (show_title, page::show_canvas.run_if(has_drawn), report_exit));
}

/// The page is its own site.
pub fn hand_over(link: Link, commands: &mut Commands) {
    if let Some(address) = commands.report(link.to_address(&page::address())) {
        page::copy_link(&address);
    }
}

/// A system that gives the text which was pasted outside any field.
pub fn pasted(mut contexts: EguiContexts) -> Option<String> {
    keys::pasted(contexts.ctx_mut().ok()?)
}

/// bevy_egui decides as the finger lifts. That is too soon after a quick tap, or in a panel that scrolls.
fn show_keyboard(mut contexts: EguiContexts, mut was_typing: Local<bool>) -> Result {
    let context = contexts.ctx_mut()?;
    let is_typing = context.text_edit_focused() && touch::is_used(context);
    if !std::mem::replace(&mut *was_typing, is_typing) && is_typing {
        page::show_keyboard();
    }
    Ok(())
}

fn describe_device(mut contexts: EguiContexts) -> Result {
    let context = contexts.ctx_mut()?;
    context.set_os(OperatingSystem::from_user_agent(&page::user_agent()));
    if page::is_touch_screen() {
        touch::prefer(context);
    }
    Ok(())
}

fn take_events(mut commands: Commands) {
    while let Some(event) = page::next_event() {
        commands.write_message(Animating);
        match event {
            Event::File(path) => _ = commands.write_message(OpenPath(path.into())),
            Event::Link(address) => _ = commands.write_message(OpenLink(address)),
            Event::Success(text) => commands.announce(Tone::Success, text),
            Event::Warning(text) => commands.warn(text),
            Event::Input => {}
        }
    }
}

/// A reload should not go back to a link once something else has been opened.
fn forget_link(mut opened: MessageReader<Opened>) {
    if opened.read().any(|opened| !matches!(opened.opening, Opening::Link(_) | Opening::Usual)) {
        page::forget_link();
    }
}

/// winit gives the title to the canvas, and not to the page.
fn show_title(window: Single<&Window, (With<PrimaryWindow>, Changed<Window>)>) {
    page::set_title(&window.title);
}

/// A page has no way to quit, so this is Bevy giving up.
fn report_exit(mut exits: MessageReader<AppExit>) {
    assert!(exits.read().next().is_none(), "drawing stopped after a graphics error");
}
