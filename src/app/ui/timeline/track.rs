//! The timeline's track: its curves with their scales, its marks and its cursor.

use bevy_egui::egui::{
    self, Align2, Color32, Context, FontId, Painter, Rangef, Rect, Sense, Ui, pos2, vec2,
};

use super::Timeline;
use crate::app::ui::axis::{self, Axis};
use crate::app::ui::{room, theme, touch};
use crate::drawing::{Colour, palette};
use crate::support::text::number;

/// About how many points of a series are plotted.
const SAMPLES: usize = 500;
/// The height of the legend above the plot, and of the numbers below it.
const TEXT_ROW: f32 = 14.0;
/// The room for a scale beside the plot.
const GUTTER: f32 = 42.0;
const POINTS_PER_TICK: f32 = 70.0;

/// A quantity plotted over the timeline. Its value at a position may be missing.
pub struct Series<'a> {
    pub name: &'a str,
    pub value: &'a dyn Fn(usize) -> Option<f64>,
}

/// A position that is flagged.
#[derive(Clone, Copy)]
pub struct Mark {
    pub position: usize,
    pub sign: &'static str,
    pub colour: Colour,
}

impl Mark {
    /// Where two ways of doing something part.
    pub fn difference(position: usize) -> Self {
        Self { position, sign: "▲", colour: palette::BAD }
    }
}

/// A series that has values, with the scale that it is drawn on.
struct Curve<'a> {
    series: &'a Series<'a>,
    axis: Axis,
    /// The first series is a solid line, and the second a dashed one.
    is_first: bool,
    has_right_scale: bool,
}

fn font() -> FontId {
    FontId::proportional(11.0)
}

impl Timeline<'_> {
    fn has_chart(&self, context: &Context) -> bool {
        !self.series.is_empty() && !room::is_short(context)
    }

    pub(super) fn track_height(&self, context: &Context) -> f32 {
        match (self.has_chart(context), context.viewport_rect().height() >= 900.0) {
            (false, _) => 22.0,
            (true, false) => 36.0 + 2.0 * TEXT_ROW,
            (true, true) => 64.0 + 2.0 * TEXT_ROW,
        }
    }

    fn x_of(&self, position: usize, plot: Rect) -> f32 {
        plot.left() + plot.width() * position as f32 / self.length.max(1) as f32
    }

    fn position_at(&self, x: f32, plot: Rect) -> usize {
        let share = ((x - plot.left()) / plot.width()).clamp(0.0, 1.0);
        (f64::from(share) * self.length as f64).round() as usize
    }

    /// Returns the position that the user dragged to.
    pub(super) fn track(&self, ui: &mut Ui) -> Option<usize> {
        let size = vec2(ui.available_width(), self.track_height(ui.ctx()));
        let (whole, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        let painter = ui.painter();
        let has_chart = self.has_chart(ui.ctx());
        let curves = if has_chart { self.curves() } else { Vec::new() };
        let mut band = whole;
        if has_chart {
            band = band.shrink2(vec2(0.0, TEXT_ROW));
            band.min.x += GUTTER;
            band.max.x -=
                if curves.iter().any(|curve| curve.has_right_scale) { GUTTER } else { 0.0 };
        }
        let plot = band.shrink2(vec2(9.0, 3.0));
        let cursor = self.x_of(self.position, plot);
        painter.rect_filled(band, 6.0, theme::colour(palette::GROUND));
        painter.rect_filled(band.with_max_x(cursor), 6.0, theme::RAISED);
        curves.iter().for_each(|curve| self.draw_curve(painter, curve, plot));
        painter.vline(cursor, band.y_range(), (2.0, Color32::WHITE));
        self.draw_marks(painter, plot);

        // A tooltip here would cover the sentence above, so the advice has a place of its own.
        let advice = touch::wording(ui.ctx(), "Drag to any moment (, and . step)", "");
        if has_chart {
            self.draw_ticks(painter, plot, whole.bottom());
            let legend_end = draw_legend(painter, &curves, pos2(band.left(), whole.top()));
            if response.hovered() && whole.right() - legend_end > 190.0 {
                painter.text(whole.right_top(), Align2::RIGHT_TOP, advice, font(), theme::MUTED);
            }
        } else if response.hovered() {
            painter.text(plot.center(), Align2::CENTER_CENTER, advice, font(), theme::MUTED);
        }
        Some(self.position_at(response.interact_pointer_pos()?.x, plot))
    }

    fn sampled(&self) -> impl Iterator<Item = usize> {
        (0..self.length).step_by(1 + self.length / SAMPLES).chain([self.length])
    }

    /// Series share a scale unless they lie so far apart that both would be flat lines.
    fn curves(&self) -> Vec<Curve<'_>> {
        let curve = |index: usize| {
            let series = &self.series[index];
            let axis = Axis::over(self.sampled().filter_map(series.value))?;
            Some(Curve { series, axis, is_first: index == 0, has_right_scale: false })
        };
        let mut curves: Vec<Curve> = (0..self.series.len()).filter_map(curve).collect();
        if let [first, second] = &mut curves[..] {
            let shared = Axis {
                low: first.axis.low.min(second.axis.low),
                high: first.axis.high.max(second.axis.high),
            };
            if shared.length() <= 3.0 * first.axis.length().max(second.axis.length()) {
                first.axis = shared;
                second.axis = shared;
            } else {
                second.has_right_scale = true;
            }
        }
        curves
    }

    fn draw_curve(&self, painter: &Painter, curve: &Curve, plot: Rect) {
        let point = |position: usize| {
            let share = curve.axis.share((curve.series.value)(position)?);
            Some(pos2(self.x_of(position, plot), plot.bottom() - plot.height() * share))
        };
        let points: Vec<_> = self.sampled().filter_map(point).collect();
        let stroke = egui::Stroke::new(1.5, curve.colour());
        if curve.is_first {
            painter.line(points, stroke);
        } else {
            painter.extend(egui::Shape::dashed_line(&points, stroke, 4.0, 3.0));
        }
        let (x, side) = match (curve.is_first, curve.has_right_scale) {
            (true, _) => (plot.left() - 13.0, egui::Align::Max),
            (false, true) => (plot.right() + 13.0, egui::Align::Min),
            (false, false) => return,
        };
        let ends = [(curve.axis.high, plot.top() + 3.0), (curve.axis.low, plot.bottom() - 3.0)];
        for (value, y) in ends {
            let align = Align2([side, egui::Align::Center]);
            painter.text(pos2(x, y), align, short(value), font(), curve.colour());
        }
    }

    fn draw_ticks(&self, painter: &Painter, plot: Rect, bottom: f32) {
        let positions = Axis { low: 0.0, high: self.length as f64 };
        for tick in positions.ticks((plot.width() / POINTS_PER_TICK) as usize) {
            let at = pos2(self.x_of(tick as usize, plot), bottom);
            painter.text(at, Align2::CENTER_BOTTOM, short(tick), font(), theme::MUTED);
        }
    }

    /// Each gets a stripe, and its sign if there is room.
    fn draw_marks(&self, painter: &Painter, plot: Rect) {
        for mark in self.marks.iter().rev() {
            let stroke = (1.5, theme::colour(mark.colour).gamma_multiply(0.7));
            painter.vline(self.x_of(mark.position, plot), plot.y_range(), stroke);
        }
        let mut taken: Vec<Rangef> = Vec::new();
        for mark in self.marks {
            let x = self.x_of(mark.position, plot);
            let plate = Rect::from_center_size(pos2(x, plot.bottom() - 5.0), vec2(17.0, 15.0));
            if taken.iter().all(|other| !other.intersects(plate.x_range())) {
                mark.draw(painter, plate);
                taken.push(plate.x_range());
            }
        }
    }
}

impl Mark {
    /// Its sign on a plate of its colour.
    pub fn draw(&self, painter: &Painter, plate: Rect) {
        painter.rect_filled(plate, 4.0, theme::colour(self.colour));
        let (font, ink) = (FontId::monospace(0.8 * plate.height()), theme::colour(palette::GROUND));
        painter.text(plate.center(), Align2::CENTER_CENTER, self.sign, font, ink);
    }
}

impl Curve<'_> {
    fn colour(&self) -> Color32 {
        theme::colour(if self.is_first { palette::PACMAN } else { palette::CYAN })
    }
}

/// Returns where it ends.
fn draw_legend(painter: &Painter, curves: &[Curve], mut at: egui::Pos2) -> f32 {
    for curve in curves {
        let line = if curve.is_first { "—" } else { "- -" };
        let scale = if curve.has_right_scale { " (right scale)" } else { "" };
        let text = format!("{line} {}{scale}", curve.series.name);
        at.x = painter.text(at, Align2::LEFT_TOP, text, font(), curve.colour()).right() + 12.0;
    }
    at.x
}

/// A value in at most six letters.
fn short(value: f64) -> String {
    match value.abs() {
        ..10.0 => number(value),
        ..10_000.0 => axis::whole(value),
        ..1e6 => format!("{}k", axis::whole(value / 1e3)),
        ..1e9 => format!("{}M", number(value / 1e6)),
        _ => format!("{value:.0e}"),
    }
}
