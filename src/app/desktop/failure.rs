//! Why the window could not open, in words that say what to do. winit and Bevy only panic.

use std::panic::{self, AssertUnwindSafe};
use std::sync::OnceLock;

use bevy::prelude::AppExit;

use crate::Result;
use crate::support::error::error;

pub const NO_DRIVER: &str = "no graphics driver";

/// The packages of Debian that the window needs, besides a driver.
const X11_PACKAGES: &str = "libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0";
const WAYLAND_PACKAGES: &str = "libwayland-client0 libwayland-egl1 libxkbcommon0";
const DRIVER_PACKAGES: &str = "libegl1 libgl1-mesa-dri";

/// What a panic says when a library is missing, the library, and the packages to install.
const LIBRARIES: [(&str, &str, &str); 9] = [
    ("libX11.so", "libX11", X11_PACKAGES),
    ("libX11-xcb.so", "libX11-xcb", X11_PACKAGES),
    ("libXcursor.so", "libXcursor", X11_PACKAGES),
    ("libXi.so", "libXi", X11_PACKAGES),
    ("libxkbcommon-x11.so", "libxkbcommon-x11", X11_PACKAGES),
    ("NoWaylandLib", "libwayland-client", WAYLAND_PACKAGES),
    ("libwayland-egl.so", "libwayland-egl", WAYLAND_PACKAGES),
    ("libxkbcommon.so", "libxkbcommon", WAYLAND_PACKAGES),
    ("XKBNotFound", "libxkbcommon", WAYLAND_PACKAGES),
];

/// Runs the window. A panic whose cause is known becomes an error, and any other is printed as usual.
pub fn explain_panics(run: impl FnOnce() -> AppExit) -> Result<()> {
    static CAUSE: OnceLock<String> = OnceLock::new();
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| match panic.payload_as_str().and_then(cause_of) {
        Some(cause) => _ = CAUSE.set(cause),
        None => usual_hook(panic),
    }));
    let exit = panic::catch_unwind(AssertUnwindSafe(run));

    let advice = "Add -q to a command for text instead.";
    match (CAUSE.get(), exit) {
        (Some(cause), _) => Err(error!("the window could not open: {cause}\n{advice}")),
        (None, Ok(AppExit::Success)) => Ok(()),
        (None, _) => Err(error!("the window closed after the error above. {advice}")),
    }
}

fn cause_of(panic: &str) -> Option<String> {
    let install = |packages| format!("On Debian or Ubuntu, run:\n  sudo apt install {packages}");
    let no_answer = |variable| {
        let display = std::env::var(variable).unwrap_or_default();
        format!("no display answers at {variable}={display}")
    };
    if let Some((_, library, packages)) = LIBRARIES.iter().find(|known| panic.contains(known.0)) {
        Some(format!("the library {library} is missing. {}", install(*packages)))
    } else if panic.contains(NO_DRIVER) {
        Some(format!(
            "there is no Vulkan or OpenGL driver that works. {}",
            install(DRIVER_PACKAGES)
        ))
    } else if panic.contains("nor DISPLAY is set") {
        Some("there is no display, since neither DISPLAY nor WAYLAND_DISPLAY is set".to_owned())
    } else if panic.contains("XOpenDisplayFailed") {
        Some(no_answer("DISPLAY"))
    } else if panic.contains("NoCompositor") {
        Some(no_answer("WAYLAND_DISPLAY"))
    } else {
        None
    }
}
