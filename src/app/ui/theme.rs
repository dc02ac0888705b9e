//! Colours, fonts and spacing.

use bevy::prelude::Result;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{
    self, Color32, CornerRadius, FontFamily, FontId, Frame, Stroke, TextStyle, vec2,
};

use crate::app::host;
use crate::drawing::{Colour, palette};

pub const SIDEBAR: Color32 = opaque(palette::SIDEBAR);
pub const PANEL: Color32 = opaque(palette::PANEL);
pub const RAISED: Color32 = opaque(palette::RAISED);
pub const HOVERED: Color32 = opaque(palette::HOVERED);
pub const SELECTED: Color32 = opaque(palette::SELECTED);
pub const TEXT: Color32 = opaque(palette::TEXT);
pub const MUTED: Color32 = opaque(palette::MUTED);
pub const FAINT: Color32 = opaque(palette::FAINT);

const fn opaque([red, green, blue, _]: Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn colour([red, green, blue, alpha]: Colour) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

pub fn panel() -> Frame {
    Frame::new().fill(PANEL).inner_margin(egui::Margin::symmetric(14, 10))
}

pub fn card() -> Frame {
    Frame::new().fill(RAISED).corner_radius(8).inner_margin(10)
}

pub fn install(mut contexts: EguiContexts) -> Result {
    let context = contexts.ctx_mut()?;
    let mut fonts = host::fonts::built_in();
    // The text font lacks arrows and some mathematical signs, which the code font has.
    fonts.families.entry(FontFamily::Proportional).or_default().push("Hack".to_owned());
    context.set_fonts(fonts);

    // Nothing answers a long press, and slow frames can make a tap look like one.
    context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        for (text, size) in [
            (TextStyle::Body, 14.0),
            (TextStyle::Button, 14.0),
            (TextStyle::Small, 12.0),
            (TextStyle::Heading, 20.0),
        ] {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(12.5));
        style.spacing.item_spacing = vec2(7.0, 6.0);
        style.spacing.button_padding = vec2(8.0, 4.0);
        style.spacing.interact_size.y = 24.0;
        style.spacing.combo_height = 520.0;
        style.spacing.window_margin = egui::Margin::same(14);
        style.spacing.menu_margin = egui::Margin::same(10);
        style.interaction.selectable_labels = false;

        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = PANEL;
        visuals.extreme_bg_color = colour(palette::GROUND);
        visuals.faint_bg_color = SIDEBAR;
        visuals.window_stroke = Stroke::new(1.0, HOVERED);
        visuals.window_corner_radius = CornerRadius::same(10);
        visuals.selection.bg_fill = SELECTED;
        visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        visuals.weak_text_color = Some(MUTED);
        visuals.slider_trailing_fill = true;
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        let fills = [
            (&mut widgets.noninteractive, PANEL),
            (&mut widgets.inactive, colour(palette::CONTROL)),
            (&mut widgets.hovered, HOVERED),
            (&mut widgets.active, SELECTED),
            (&mut widgets.open, HOVERED),
        ];
        for (widget, fill) in fills {
            widget.bg_fill = fill;
            widget.weak_bg_fill = fill;
            widget.fg_stroke.color = TEXT;
            widget.corner_radius = CornerRadius::same(6);
            widget.bg_stroke.color = RAISED;
        }
    });
    Ok(())
}
