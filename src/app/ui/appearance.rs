//! The light theme and larger text, for presenting.
//!
//! Panels are drawn in the dark theme's colours, which are exchanged here on the way to the screen.

use bevy::prelude::*;
use bevy_egui::egui::ecolor::{gamma_u8_from_linear_f32, linear_f32_from_gamma_u8};
use bevy_egui::egui::epaint::{FontColorTransferFunction, Primitive};
use bevy_egui::egui::{Color32, Context};
use bevy_egui::{EguiContexts, EguiPostUpdateSet, EguiPrimaryContextPass, EguiRenderOutput};

use crate::app::Layer;
use crate::app::settings::Settings;
use crate::drawing::Colour;
use crate::drawing::palette::Theme;

const ENLARGEMENT: f32 = 1.3;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, (size_text, weigh_text).in_set(Layer::Overlay))
        .add_systems(PostUpdate, recolour.after(EguiPostUpdateSet::ProcessOutput));
}

/// On a phone, larger text would leave no room for the controls.
pub fn has_room_for_larger_text(context: &Context) -> bool {
    (context.viewport_rect().size() * context.zoom_factor()).min_elem() >= 520.0
}

fn size_text(
    mut contexts: EguiContexts,
    settings: Res<Settings>,
    mut is_enlarged: Local<bool>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let is_wanted = settings.large_text && has_room_for_larger_text(context);
    // The first frames set the size that suits the screen.
    if context.cumulative_frame_nr() > 1 && *is_enlarged != is_wanted {
        *is_enlarged = is_wanted;
        context.set_zoom_factor(
            context.zoom_factor() * if is_wanted { ENLARGEMENT } else { 1.0 / ENLARGEMENT },
        );
    }
    Ok(())
}

/// Dark letters on a light ground need less ink to look as heavy.
fn weigh_text(
    mut contexts: EguiContexts,
    settings: Res<Settings>,
    mut shown: Local<Theme>,
) -> Result {
    if std::mem::replace(&mut *shown, settings.theme) != settings.theme {
        let transfer = match settings.theme {
            Theme::Dark => FontColorTransferFunction::DARK_MODE_DEFAULT,
            Theme::Light => FontColorTransferFunction::Gamma(0.8),
        };
        contexts
            .ctx_mut()?
            .all_styles_mut(|style| style.visuals.text_options.color_transfer_function = transfer);
    }
    Ok(())
}

fn recolour(settings: Res<Settings>, mut outputs: Query<&mut EguiRenderOutput>) {
    if settings.theme == Theme::Dark {
        return;
    }
    let mut themed = settings.theme.applier();
    for mut output in &mut outputs {
        for job in &mut output.paint_jobs {
            let Primitive::Mesh(mesh) = &mut job.primitive else { continue };
            for vertex in
                mesh.vertices.iter_mut().filter(|vertex| vertex.color != Color32::TRANSPARENT)
            {
                vertex.color = premultiplied(themed(vertex.color.to_srgba_unmultiplied()));
            }
        }
    }
}

/// In linear light, where the screen blends. Done egui's way, a faded pale colour would turn grey.
fn premultiplied([red, green, blue, alpha]: Colour) -> Color32 {
    let fade =
        |part| gamma_u8_from_linear_f32(linear_f32_from_gamma_u8(part) * f32::from(alpha) / 255.0);
    if alpha == u8::MAX {
        return Color32::from_rgb(red, green, blue);
    }
    Color32::from_rgba_premultiplied(fade(red), fade(green), fade(blue), alpha)
}
