//! Messages that float above a scene.

use std::path::Path;
use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{
    Align2, Key, RichText, {self},
};

use crate::app::desk::{Desk, Tone};
use crate::app::ui::{theme, widgets};
use crate::drawing::palette;

/// How long good news stays up.
const BRIEFLY: Duration = Duration::from_secs(4);

/// `saving` are the files that are being written.
pub fn show(context: &egui::Context, desk: &mut Desk, saving: &[&Path]) {
    desk.banners.retain(|banner| banner.tone != Tone::Success || banner.since.elapsed() < BRIEFLY);
    if widgets::pressed(context, Key::Escape) {
        desk.banners.clear();
    }
    if desk.banners.is_empty() && saving.is_empty() {
        return;
    }
    let width = (desk.area.width() - 48.0).clamp(200.0, 760.0);
    let area = egui::Area::new("banners".into())
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(desk.area.center_top() + egui::vec2(0.0, 6.0));
    area.show(context, |ui| {
        ui.set_width(width);
        desk.banners.retain(|banner| {
            let (word, colour) = match banner.tone {
                Tone::Success => ("Done", palette::GOOD),
                Tone::Warning => ("Note", palette::ORANGE),
                Tone::Error => ("Error", palette::BAD),
            };
            if banner.tone == Tone::Success {
                crate::app::jobs::wake_soon();
            }
            let card = theme::card().stroke((1.0, theme::colour(colour))).show(ui, |ui| {
                let closed = ui.horizontal(|ui| {
                    ui.label(RichText::new(word).color(theme::colour(colour)));
                    widgets::at_right(ui, |ui| {
                        ui.small_button("✖").on_hover_text("Dismiss (Esc)").clicked()
                    })
                });
                let (first, rest) = banner.text.split_once('\n').unwrap_or((&banner.text, ""));
                ui.label(first);
                if !rest.is_empty() {
                    egui::ScrollArea::vertical()
                        .id_salt(&banner.text)
                        .max_height(180.0)
                        .show(ui, |ui| ui.monospace(rest));
                }
                closed.inner
            });
            !card.inner
        });
        for path in saving {
            theme::card().show(ui, |ui| widgets::busy(ui, &format!("Saving {}", path.display())));
        }
    });
}
