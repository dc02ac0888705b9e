//! The panels around a scene's board: its header, its caption and its side panel.

use bevy_egui::egui::{self, Align, Key, Layout, RichText, Ui};

use super::keys::pressed;
use super::theme;
use super::widgets::{at_right, segments};
use crate::drawing::palette;

/// The caption of a scene whose search or agent was cancelled or has failed.
pub const STOPPED: &str = "Stopped. Press Space to try again, or change the settings.";

/// The panel on the right.
pub fn side(root: &mut Ui, add: impl FnOnce(&mut Ui)) {
    let width = (root.available_width() * 0.26).clamp(318.0, 400.0);
    egui::Panel::right("side").resizable(false).exact_size(width).frame(theme::panel()).show(
        root,
        |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, add);
        },
    );
}

/// The strip above the board: a title on the left, and controls from the right.
pub fn header(root: &mut Ui, title: &str, subtitle: &str, add: impl FnOnce(&mut Ui)) {
    egui::Panel::top("header").resizable(false).exact_size(48.0).frame(theme::panel()).show(
        root,
        |ui| {
            at_right(ui, |ui| {
                add(ui);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(
                        egui::Label::new(
                            RichText::new(title).heading().color(theme::colour(palette::PACMAN)),
                        )
                        .truncate(),
                    );
                    ui.add(
                        egui::Label::new(RichText::new(subtitle).color(theme::MUTED)).truncate(),
                    );
                });
            });
        },
    );
}

/// The sentence below the board. Its height is fixed, so that the board does not jump.
pub fn caption(root: &mut Ui, text: &str) {
    let frame = theme::panel().fill(theme::SIDEBAR).inner_margin(egui::Margin::symmetric(18, 2));
    egui::Panel::bottom("caption").resizable(false).exact_size(60.0).frame(frame).show(
        root,
        |ui| {
            let size =
                if text.len() as f32 * 8.2 > 2.0 * ui.available_width() { 13.5 } else { 16.0 };
            let mut job = egui::text::LayoutJob::simple(
                text.to_owned(),
                egui::FontId::proportional(size),
                theme::TEXT,
                ui.available_width(),
            );
            job.halign = Align::Center;
            let galley = ui.painter().layout_job(job);
            ui.painter().galley(
                ui.max_rect().center() - egui::vec2(0.0, galley.size().y / 2.0),
                galley,
                theme::TEXT,
            );
        },
    );
}

/// What a side panel shows.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Settings,
    Inspector,
}

/// Returns the other tab, if the user asks for it.
pub fn tabs(ui: &mut Ui, current: Tab) -> Option<Tab> {
    let mut tab = current;
    if pressed(ui.ctx(), Key::I) {
        tab = if current == Tab::Settings { Tab::Inspector } else { Tab::Settings };
    }
    let tabs = [
        (Tab::Settings, "Settings", "What to run (I)"),
        (Tab::Inspector, "Inspector", "Why it did that (I)"),
    ];
    ui.horizontal(|ui| segments(ui, &mut tab, &tabs));
    (tab != current).then_some(tab)
}
