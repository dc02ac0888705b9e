//! The transport bar and its timeline, for games and searches alike.

use std::ops::RangeInclusive;

use bevy_egui::egui::{
    Align2, Color32, FontId, Key, Sense, Ui, pos2, vec2, {self},
};

use crate::app::ui::{theme, widgets};
use crate::drawing::palette;
use crate::support::text::count;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    PlayOrPause,
    Forward,
    Seek(usize),
    Restart,
}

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
    /// Positions per second, and its range.
    pub speed: (&'a mut f32, RangeInclusive<f32>),
    pub series: &'a [Series<'a>],
    /// Positions to flag.
    pub marks: &'a [usize],
}

impl Timeline<'_> {
    /// Adds the bar below the board.
    pub fn show(self, root: &mut Ui) -> Option<Command> {
        let height = if self.series.is_empty() { 74.0 } else { 98.0 };
        egui::Panel::bottom("transport")
            .resizable(false)
            .exact_size(height)
            .frame(theme::panel())
            .show(root, |ui| {
                let scrubbed = self.track(ui, height - 52.0).map(Command::Seek);
                ui.horizontal(|ui| self.buttons(ui)).inner.or(scrubbed)
            })
            .inner
    }

    fn buttons(self, ui: &mut Ui) -> Option<Command> {
        let buttons = [
            ("⟲", "Restart", Key::R, Command::Restart),
            ("⏮", "Go to the start", Key::Home, Command::Seek(0)),
            ("⏴", "Step back", Key::Comma, Command::Seek(self.position.saturating_sub(1))),
            (
                if self.playing { "⏸ Pause" } else { "▶ Play  " },
                "Play or pause",
                Key::Space,
                Command::PlayOrPause,
            ),
            ("⏵", "Step forward", Key::Period, Command::Forward),
            ("⏭", "Go to the end", Key::End, Command::Seek(self.length)),
        ];
        let given = buttons.map(|(text, tip, key, command)| {
            widgets::button(ui, text, tip, Some(key)).then_some(command)
        });
        widgets::note(
            ui,
            format!(
                "{} {} of {}",
                self.unit,
                count(self.position as u64),
                count(self.length as u64)
            ),
        );
        widgets::at_right(ui, |ui| {
            ui.spacing_mut().slider_width = (ui.available_width() - 50.0).clamp(30.0, 140.0);
            let tip = format!("Speed: {:.0} {}s a second", self.speed.0, self.unit);
            let slider = egui::Slider::new(self.speed.0, self.speed.1)
                .logarithmic(true)
                .show_value(false)
                .clamping(egui::SliderClamping::Edits);
            ui.add(slider).on_hover_text(tip).surrender_focus();
            widgets::note(ui, "speed");
        });
        given.into_iter().flatten().next()
    }

    /// Returns the position that the user dragged to.
    fn track(&self, ui: &mut Ui, height: f32) -> Option<usize> {
        let (whole, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK | Sense::DRAG);
        let (painter, rect) = (ui.painter(), whole.shrink2(vec2(6.0, 4.0)));
        let x = |position: usize| {
            rect.left() + rect.width() * position as f32 / self.length.max(1) as f32
        };
        painter.rect_filled(whole, 6.0, theme::colour(palette::GROUND));
        painter.rect_filled(whole.with_max_x(x(self.position)), 6.0, theme::RAISED);

        let sampled: Vec<usize> = (0..=self.length).step_by(1 + self.length / 500).collect();
        let span = |series: &[Series]| {
            let values = series
                .iter()
                .flat_map(|series| sampled.iter().filter_map(|&at| (series.value)(at)));
            values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| {
                (low.min(value), high.max(value))
            })
        };
        // Series share a scale unless they lie so far apart that both would be flat lines.
        let shared = span(self.series);
        let widest =
            self.series.chunks(1).map(span).map(|(low, high)| high - low).fold(0.0, f64::max);
        let shares = shared.1 - shared.0 <= 3.0 * widest;
        let mut legend = rect.left_top() + vec2(6.0, 0.0);
        for (series, (colour, dashed)) in
            self.series.iter().zip([(palette::PACMAN, false), (palette::CYAN, true)])
        {
            let (low, high) = if shares { shared } else { span(std::slice::from_ref(series)) };
            let (low, high) = if high > low { (low, high) } else { (low - 1.0, high + 1.0) };
            let point = |&position: &usize| {
                Some(pos2(
                    x(position),
                    rect.bottom()
                        - rect.height() * (((series.value)(position)? - low) / (high - low)) as f32,
                ))
            };
            let (points, stroke): (Vec<_>, _) = (
                sampled.iter().filter_map(point).collect(),
                egui::Stroke::new(1.5, theme::colour(colour)),
            );
            if points.is_empty() {
                continue;
            } else if dashed {
                painter.extend(egui::Shape::dashed_line(&points, stroke, 4.0, 3.0))
            } else {
                painter.line(points, stroke);
            }
            let name = format!("{} {}", if dashed { "- -" } else { "—" }, series.name);
            legend.x = painter
                .text(
                    legend,
                    Align2::LEFT_TOP,
                    name,
                    FontId::proportional(11.0),
                    theme::colour(colour),
                )
                .right()
                + 10.0;
        }
        for &mark in self.marks {
            painter.text(
                pos2(x(mark), whole.bottom()),
                Align2::CENTER_BOTTOM,
                "▲",
                FontId::monospace(12.0),
                theme::colour(palette::BAD),
            );
        }
        painter.vline(x(self.position), whole.y_range(), (2.0, Color32::WHITE));
        let pointer = response
            .on_hover_text("Drag to go to any moment (, and . step)")
            .interact_pointer_pos()?;
        Some(
            (((pointer.x - rect.left()) / rect.width()).clamp(0.0, 1.0) * self.length as f32)
                .round() as usize,
        )
    }
}

/// Plays a recorded search.
pub struct Stepper {
    position: f64,
    length: usize,
    pub playing: bool,
    speed: f32,
}

impl Stepper {
    /// Paused at the end.
    pub fn new(length: usize) -> Self {
        Self {
            position: length as f64,
            length,
            playing: false,
            speed: (length as f32 / 8.0).clamp(1.5, 200_000.0),
        }
    }

    pub fn position(&self) -> usize {
        self.position as usize
    }

    pub fn is_at_end(&self) -> bool {
        self.position() >= self.length
    }

    pub fn seek(&mut self, position: usize) {
        (self.position, self.playing) = (position.min(self.length) as f64, false);
    }

    pub fn replay(&mut self) {
        (self.position, self.playing) = (0.0, true);
    }

    /// Returns whether it is moving.
    pub fn advance(&mut self, seconds: f32) -> bool {
        if self.playing {
            self.position =
                (self.position + f64::from(seconds.min(0.1) * self.speed)).min(self.length as f64);
            self.playing = !self.is_at_end();
        }
        self.playing
    }

    pub fn show(&mut self, root: &mut Ui) {
        let (position, length) = (self.position(), self.length);
        let speed = (&mut self.speed, 0.5..=(length as f32).max(30.0));
        match (Timeline {
            position,
            length,
            playing: self.playing,
            unit: "step",
            speed,
            series: &[],
            marks: &[],
        })
        .show(root)
        {
            Some(Command::PlayOrPause) if !self.is_at_end() => self.playing ^= true,
            Some(Command::PlayOrPause | Command::Restart) => self.replay(),
            Some(Command::Forward) => self.seek(if self.is_at_end() { 0 } else { position + 1 }),
            Some(Command::Seek(position)) => self.seek(position),
            None => {}
        }
    }
}
