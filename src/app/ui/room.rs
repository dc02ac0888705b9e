//! How much room the window has, which decides how its panels are laid out.

use bevy_egui::egui::Context;

/// The sidebar becomes a bar, and the side panel a drawer.
pub fn is_compact(context: &Context) -> bool {
    let size = context.viewport_rect().size();
    size.x < 960.0 || size.y < 620.0
}

/// A phone held upright: what stands side by side is stacked.
pub fn is_narrow(context: &Context) -> bool {
    context.viewport_rect().width() < 660.0
}

/// A phone held sideways: the strips around the board are lower.
pub fn is_short(context: &Context) -> bool {
    context.viewport_rect().height() < 500.0
}

/// A button's text, or its short form where a header is crowded.
pub fn wording<'a>(context: &Context, usual: &'a str, short: &'a str) -> &'a str {
    let width = context.viewport_rect().width();
    if width < 800.0 || (!is_compact(context) && width < 1200.0) { short } else { usual }
}
