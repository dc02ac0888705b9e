//! The panels around a scene's board: its header, its caption and its side panel.

use bevy_egui::egui::{self, Align, Context, Key, Layout, RichText, Ui};

use super::keys::pressed;
use super::widgets::{at_right, segments};
use super::{drawer, room, theme, touch};
use crate::drawing::palette;

/// A caption takes the first of these sizes at which it fits.
const CAPTION_SIZES: [f32; 4] = [16.0, 13.5, 12.0, 10.5];

/// The caption of a scene whose search or agent was cancelled or has failed.
pub fn stopped(context: &Context) -> &'static str {
    touch::wording(
        context,
        "Stopped. Press Space to try again, or change the settings.",
        "Stopped. Tap Play to try again, or change the settings.",
    )
}

/// The panel on the right.
pub fn side(root: &mut Ui, add: impl FnOnce(&mut Ui)) {
    let scrolling = |ui: &mut Ui| {
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, add);
    };
    if room::is_compact(root.ctx()) {
        return drawer::show(root, scrolling);
    }
    let width = (root.available_width() * 0.26).clamp(318.0, 400.0);
    let panel = egui::Panel::right("side").resizable(false).exact_size(width);
    panel.frame(theme::panel()).show(root, scrolling);
}

/// The strip above the board: a title on the left, and controls from the right.
pub fn header(root: &mut Ui, title: &str, subtitle: &str, add: impl FnOnce(&mut Ui)) {
    if room::is_narrow(root.ctx()) {
        title_only(root, title, subtitle);
        return strip(root, "controls", add);
    }
    strip(root, "header", |ui| {
        add(ui);
        titles(ui, title, subtitle);
    });
}

/// The header of a scene that has no controls in it.
pub fn title_only(root: &mut Ui, title: &str, subtitle: &str) {
    strip(root, "header", |ui| titles(ui, title, subtitle));
}

/// One row across the top, which is filled from the right.
fn strip(root: &mut Ui, id: &'static str, add: impl FnOnce(&mut Ui)) {
    let is_compact = room::is_compact(root.ctx());
    let height = if is_compact { root.spacing().interact_size.y + 8.0 } else { 48.0 };
    let frame = theme::panel().inner_margin(egui::Margin::symmetric(14, 3));
    let panel = egui::Panel::top(id).resizable(false).exact_size(height).frame(frame);
    panel.show_separator_line(!is_compact).show(root, |ui| at_right(ui, add));
}

fn titles(ui: &mut Ui, title: &str, subtitle: &str) {
    let title = RichText::new(title).heading().color(theme::colour(palette::PACMAN));
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add(egui::Label::new(title).truncate());
        ui.add(egui::Label::new(RichText::new(subtitle).color(theme::MUTED)).truncate());
    });
}

/// The sentence below the board. Its height is fixed, so that the board does not jump.
pub fn caption(root: &mut Ui, text: &str) {
    let height = match (room::is_short(root.ctx()), room::is_narrow(root.ctx())) {
        (true, _) => 40.0,
        (false, true) => 84.0,
        (false, false) => 60.0,
    };
    caption_panel(root, height, |ui| fitted_text(ui, ui.max_rect(), text));
}

pub fn caption_panel(root: &mut Ui, height: f32, add: impl FnOnce(&mut Ui)) {
    let frame = theme::panel().fill(theme::SIDEBAR).inner_margin(egui::Margin::symmetric(18, 2));
    let panel = egui::Panel::bottom("caption").resizable(false).exact_size(height).frame(frame);
    panel.show(root, add);
}

/// Rows of controls below the board, with a line of advice. Its height is fixed, so that the board does not jump.
pub fn toolbar(root: &mut Ui, rows: usize, advice: &str, add: impl FnOnce(&mut Ui)) {
    let row = root.spacing().interact_size.y.max(26.0) + root.spacing().item_spacing.y;
    let text = match (room::is_short(root.ctx()), room::is_narrow(root.ctx())) {
        (true, _) => 0.0,
        (false, true) => 48.0,
        (false, false) => 36.0,
    };
    let panel =
        egui::Panel::bottom("toolbar").resizable(false).exact_size(rows as f32 * row + text + 14.0);
    panel.frame(theme::panel().inner_margin(egui::Margin::symmetric(14, 8))).show(root, |ui| {
        add(ui);
        if text > 0.0 {
            super::widgets::note(ui, advice);
        }
    });
}

/// Centres a text in `room`, as large as fits.
pub fn fitted_text(ui: &Ui, room: egui::Rect, text: &str) {
    let set_in = |size: f32| {
        let font = egui::FontId::proportional(size);
        let job = egui::text::LayoutJob::simple(text.to_owned(), font, theme::TEXT, room.width());
        ui.painter().layout_job(egui::text::LayoutJob { halign: Align::Center, ..job })
    };
    let fitting =
        CAPTION_SIZES.into_iter().map(set_in).find(|set| set.size().y <= room.height() - 4.0);
    let galley = fitting.unwrap_or_else(|| set_in(CAPTION_SIZES[CAPTION_SIZES.len() - 1]));
    let top = room.center() - egui::vec2(0.0, galley.size().y.min(room.height()) / 2.0);
    ui.painter().galley(top, galley, theme::TEXT);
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
