//! The transport bar and its timeline, for games and searches alike.

mod track;

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, Key, Ui, vec2};
pub use track::{Mark, Series};

use super::{keys, room, theme, widgets};
use crate::app::history::{History, Playable};
use crate::app::messages::Transport;
use crate::app::playback::Playback;
use crate::app::stepper::Stepper;
use crate::support::text::count;

const SEARCH_UNIT: &str = "step";
/// A clicker plays a search of more steps than this, and does not step through it.
const MOST_CLICKS: usize = 60;

pub struct Timeline<'a> {
    pub position: usize,
    pub length: usize,
    pub playing: bool,
    /// What one position is called.
    pub unit: &'a str,
    /// Positions per second.
    pub speed: f32,
    pub speed_range: RangeInclusive<f32>,
    pub series: &'a [Series<'a>],
    /// Where their signs would overlap, the earlier in this list is written.
    pub marks: &'a [Mark],
}

impl Timeline<'_> {
    pub fn of_steps(stepper: &Stepper) -> Self {
        Self {
            position: stepper.position(),
            length: stepper.length(),
            playing: stepper.playing,
            unit: SEARCH_UNIT,
            speed: stepper.speed,
            speed_range: 0.5..=(stepper.length() as f32).max(30.0),
            series: &[],
            marks: &[],
        }
    }

    pub fn of_game<G: Playable>(
        history: &History<G>,
        playback: &Playback<G>,
        speed_range: RangeInclusive<f32>,
    ) -> Self {
        Self {
            position: history.cursor(),
            length: history.length(),
            playing: playback.is_playing(),
            unit: "move",
            speed: playback.speed,
            speed_range,
            series: &[],
            marks: &[],
        }
    }

    /// Adds the bar below the board, and returns what the user asks for.
    pub fn show(&self, root: &mut Ui) -> Option<Transport> {
        let is_narrow = room::is_narrow(root.ctx());
        let track = self.track_height(root.ctx());
        let margin = if room::is_compact(root.ctx()) { 5 } else { 10 };
        let rows = if is_narrow { 2.0 } else { 1.0 };
        let row = root.spacing().interact_size.y + root.spacing().item_spacing.y;
        let height = track + rows * row + 2.0 * f32::from(margin) + 2.0;
        let panel = egui::Panel::bottom("transport").resizable(false).exact_size(height);
        let contents = |ui: &mut Ui| {
            let dragged_to = self.track(ui).map(Transport::Seek);
            let asked = if is_narrow {
                let speed = ui.horizontal(|ui| self.position_and_speed(ui)).inner;
                ui.horizontal(|ui| self.buttons(ui)).inner.or(speed)
            } else {
                ui.horizontal(|ui| self.buttons(ui).or(self.position_and_speed(ui))).inner
            };
            asked.or(dragged_to).or_else(|| self.clicker(ui.ctx()))
        };
        let frame = theme::panel().inner_margin(egui::Margin::symmetric(14, margin));
        panel.frame(frame).show(root, contents).inner
    }

    /// A presenter's clicker sends Page Down and Page Up. A search keeps those that it has a use for,
    /// and the rest turn a lesson's pages. A game may never end, so it keeps none.
    fn clicker(&self, context: &egui::Context) -> Option<Transport> {
        let back = Transport::Seek(self.position.saturating_sub(1));
        if self.unit != SEARCH_UNIT {
            let forward = keys::pressed(context, Key::PageDown).then_some(Transport::Forward);
            return forward.or(keys::pressed(context, Key::PageUp).then_some(back));
        }
        let takes = |key| keys::pressed_with(context, egui::Modifiers::NONE, key);
        let is_long = self.length > MOST_CLICKS;
        if self.position < self.length && takes(Key::PageDown) {
            Some(match (is_long, self.playing) {
                (false, _) => Transport::Forward,
                (true, false) => Transport::PlayOrPause,
                (true, true) => Transport::Seek(self.length),
            })
        } else if self.position > 0 && takes(Key::PageUp) {
            Some(if is_long { Transport::Seek(0) } else { back })
        } else {
            None
        }
    }

    fn buttons(&self, ui: &mut Ui) -> Option<Transport> {
        let play = if self.playing { "⏸ Pause" } else { "▶ Play  " };
        let buttons = [
            ("⟲", "Restart", Key::R, Transport::Restart),
            ("⏮", "Go to the start", Key::Home, Transport::Seek(0)),
            ("⏴", "Step back", Key::Comma, Transport::Seek(self.position.saturating_sub(1))),
            (play, "Play or pause", Key::Space, Transport::PlayOrPause),
            ("⏵", "Step forward", Key::Period, Transport::Forward),
            ("⏭", "Go to the end", Key::End, Transport::Seek(self.length)),
        ];
        // On a row of their own they share its width, and Play has two shares.
        let share = (ui.available_width() - 5.0 * ui.spacing().item_spacing.x) / 7.0;
        let pressed = buttons.map(|(text, tip, key, command)| {
            let button = |ui: &mut Ui| widgets::button(ui, text, tip, Some(key)).then_some(command);
            if !room::is_narrow(ui.ctx()) {
                return button(ui);
            }
            let width = if key == Key::Space { 2.0 * share } else { share };
            let filled = egui::Layout::centered_and_justified(egui::Direction::LeftToRight);
            ui.allocate_ui_with_layout(vec2(width, ui.spacing().interact_size.y), filled, button)
                .inner
        });
        pressed.into_iter().flatten().next()
    }

    fn position_and_speed(&self, ui: &mut Ui) -> Option<Transport> {
        let [position, length] = [self.position, self.length].map(|number| count(number as u64));
        widgets::note(ui, format!("{} {position} of {length}", self.unit));
        widgets::at_right(ui, |ui| self.speed_slider(ui))
    }

    fn speed_slider(&self, ui: &mut Ui) -> Option<Transport> {
        ui.spacing_mut().slider_width = (ui.available_width() - 50.0).clamp(30.0, 140.0);
        let mut speed = self.speed;
        let slider = egui::Slider::new(&mut speed, self.speed_range.clone())
            .logarithmic(true)
            .show_value(false)
            .clamping(egui::SliderClamping::Edits);
        let tip = format!("Speed: {:.0} {}s a second", self.speed, self.unit);
        ui.add(slider).on_hover_text(tip).surrender_focus();
        widgets::note(ui, "speed");
        (speed != self.speed).then_some(Transport::SetSpeed(speed))
    }
}
