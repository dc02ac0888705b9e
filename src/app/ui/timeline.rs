//! The transport bar and its timeline, for games and searches alike.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, Align2, Color32, FontId, Key, Painter, Rect, Sense, Ui, pos2, vec2};

use super::{room, theme, widgets};
use crate::app::history::{History, Playable};
use crate::app::messages::Transport;
use crate::app::playback::Playback;
use crate::app::stepper::Stepper;
use crate::drawing::palette;
use crate::support::text::count;

/// About how many points of a series are plotted.
const SAMPLES: usize = 500;

/// A quantity plotted over the timeline. Its value at a position may be missing.
pub struct Series<'a> {
    pub name: &'a str,
    pub value: &'a dyn Fn(usize) -> Option<f64>,
}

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
    /// Positions to flag.
    pub marks: &'a [usize],
}

impl Timeline<'_> {
    pub fn of_steps(stepper: &Stepper) -> Self {
        Self {
            position: stepper.position(),
            length: stepper.length(),
            playing: stepper.playing,
            unit: "step",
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
        let (is_narrow, is_short) = (room::is_narrow(root.ctx()), room::is_short(root.ctx()));
        let track = if self.series.is_empty() || is_short { 22.0 } else { 46.0 };
        let margin = if room::is_compact(root.ctx()) { 5 } else { 10 };
        let rows = if is_narrow { 2.0 } else { 1.0 };
        let row = root.spacing().interact_size.y + root.spacing().item_spacing.y;
        let height = track + rows * row + 2.0 * f32::from(margin) + 2.0;
        let panel = egui::Panel::bottom("transport").resizable(false).exact_size(height);
        let contents = |ui: &mut Ui| {
            let dragged_to = self.track(ui, track).map(Transport::Seek);
            let asked = if is_narrow {
                let speed = ui.horizontal(|ui| self.position_and_speed(ui)).inner;
                ui.horizontal(|ui| self.buttons(ui)).inner.or(speed)
            } else {
                ui.horizontal(|ui| self.buttons(ui).or(self.position_and_speed(ui))).inner
            };
            asked.or(dragged_to)
        };
        let frame = theme::panel().inner_margin(egui::Margin::symmetric(14, margin));
        panel.frame(frame).show(root, contents).inner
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

    fn x_of(&self, position: usize, plot: Rect) -> f32 {
        plot.left() + plot.width() * position as f32 / self.length.max(1) as f32
    }

    /// Returns the position that the user dragged to.
    fn track(&self, ui: &mut Ui, height: f32) -> Option<usize> {
        let size = vec2(ui.available_width(), height);
        let (whole, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        let painter = ui.painter();
        let plot = whole.shrink2(vec2(6.0, 4.0));
        let cursor = self.x_of(self.position, plot);
        painter.rect_filled(whole, 6.0, theme::colour(palette::GROUND));
        painter.rect_filled(whole.with_max_x(cursor), 6.0, theme::RAISED);
        self.plot_series(painter, plot);
        for &mark in self.marks {
            let at = pos2(self.x_of(mark, plot), whole.bottom());
            let red = theme::colour(palette::BAD);
            painter.text(at, Align2::CENTER_BOTTOM, "▲", FontId::monospace(12.0), red);
        }
        painter.vline(cursor, whole.y_range(), (2.0, Color32::WHITE));

        let response = response.on_hover_text("Drag to go to any moment (, and . step)");
        let share = (response.interact_pointer_pos()?.x - plot.left()) / plot.width();
        Some((f64::from(share.clamp(0.0, 1.0)) * self.length as f64).round() as usize)
    }

    /// The first series is a solid line, and the second a dashed one.
    fn plot_series(&self, painter: &Painter, plot: Rect) {
        let sampled = (0..=self.length).step_by(1 + self.length / SAMPLES);
        let span = |series: &[Series]| {
            let values = series.iter().flat_map(|series| sampled.clone().filter_map(series.value));
            values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| {
                (low.min(value), high.max(value))
            })
        };
        // Series share a scale unless they lie so far apart that both would be flat lines.
        let shared = span(self.series);
        let widest =
            self.series.chunks(1).map(span).map(|(low, high)| high - low).fold(0.0, f64::max);
        let shares_scale = shared.1 - shared.0 <= 3.0 * widest;

        let mut legend = plot.left_top() + vec2(6.0, 0.0);
        for (index, series) in self.series.iter().enumerate() {
            let (low, high) =
                if shares_scale { shared } else { span(std::slice::from_ref(series)) };
            let (low, high) = if high > low { (low, high) } else { (low - 1.0, high + 1.0) };
            let point = |position: usize| {
                let share = ((series.value)(position)? - low) / (high - low);
                Some(pos2(self.x_of(position, plot), plot.bottom() - plot.height() * share as f32))
            };
            let points: Vec<_> = sampled.clone().filter_map(point).collect();
            if points.is_empty() {
                continue;
            }
            let colour = theme::colour(if index == 0 { palette::PACMAN } else { palette::CYAN });
            let stroke = egui::Stroke::new(1.5, colour);
            let name = if index == 0 {
                painter.line(points, stroke);
                format!("— {}", series.name)
            } else {
                painter.extend(egui::Shape::dashed_line(&points, stroke, 4.0, 3.0));
                format!("- - {}", series.name)
            };
            let font = FontId::proportional(11.0);
            legend.x = painter.text(legend, Align2::LEFT_TOP, name, font, colour).right() + 10.0;
        }
    }
}
