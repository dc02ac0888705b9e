//! One level's mean scores with their intervals: against depth where that varies, and else in rows.

use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Ui, pos2, vec2};

use super::report::Summary;
use crate::app::ui::axis::{self, Axis};
use crate::app::ui::{labels, room, theme};
use crate::drawing::palette;

/// With the colours, they tell the curves apart.
const MARKERS: [&str; 5] = ["●", "■", "▲", "◆", "▼"];
/// The room for the numbers and the name of an axis.
const AXIS_ROOM: f32 = 38.0;
const ROW_HEIGHT: f32 = 34.0;

/// One search against one kind of ghost, at several depths.
struct Curve<'a> {
    name: String,
    points: Vec<(u32, &'a Summary)>,
}

/// `room` is the height that the results have on the screen.
pub fn show(ui: &mut Ui, summaries: &[Summary], room: f32) {
    let scored: Vec<&Summary> =
        summaries.iter().filter(|row| row.score.value.is_finite()).collect();
    let ends = scored.iter().flat_map(|row| [row.score.low, row.score.value, row.score.high]);
    let Some(scores) = Axis::over(ends).map(Axis::padded) else { return };
    let curves = curves(&scored);
    if !curves.is_empty() {
        against_depth(ui, &curves, scores, (0.4 * room).max(200.0));
    }
    if curves.iter().map(|curve| curve.points.len()).sum::<usize>() < scored.len() {
        in_rows(ui, &scored, scores);
    }
}

fn curves<'a>(summaries: &[&'a Summary]) -> Vec<Curve<'a>> {
    let mut curves: Vec<Curve> = Vec::new();
    for &summary in summaries {
        let Some((family, depth)) = &summary.family else { continue };
        let name = format!("{family} against {}", summary.ghosts.to_lowercase());
        match curves.iter_mut().find(|curve| curve.name == name) {
            Some(curve) => curve.points.push((*depth, summary)),
            None => curves.push(Curve { name, points: vec![(*depth, summary)] }),
        }
    }
    curves.iter_mut().for_each(|curve| curve.points.sort_by_key(|point| point.0));
    curves.retain(|curve| curve.points[0].0 < curve.points[curve.points.len() - 1].0);
    curves
}

fn canvas(ui: &mut Ui, height: f32) -> (Rect, Painter) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    ui.painter().rect_filled(rect, 8.0, theme::PANEL);
    (rect, ui.painter_at(rect))
}

fn write(painter: &Painter, at: Pos2, align: Align2, text: impl ToString) {
    painter.text(at, align, text, FontId::proportional(12.0), theme::MUTED);
}

/// A mean, on the line of its interval if it has one.
fn mean(
    painter: &Painter,
    summary: &Summary,
    marker: &str,
    colour: Color32,
    place: impl Fn(f64) -> Pos2,
) {
    let score = summary.score;
    if score.margin().is_finite() {
        let [low, high] = [score.low, score.high].map(&place);
        let cap = 4.0 * (high - low).normalized().rot90();
        for line in [[low, high], [low - cap, low + cap], [high - cap, high + cap]] {
            painter.line_segment(line, (1.5, colour));
        }
    }
    labels::label(painter, place(score.value), marker, 13.0, colour);
}

fn against_depth(ui: &mut Ui, curves: &[Curve], scores: Axis, height: f32) {
    let depths = curves.iter().flat_map(|curve| &curve.points).map(|point| f64::from(point.0));
    let Some(depths) = Axis::over(depths).map(Axis::padded) else { return };
    let (whole, painter) = canvas(ui, height);
    let plot = Rect::from_min_max(whole.min + vec2(58.0, 28.0), whole.max - vec2(16.0, AXIS_ROOM));
    let x = |depth: f64| plot.left() + plot.width() * depths.share(depth);
    let y = |score: f64| plot.bottom() - plot.height() * scores.share(score);
    write(
        &painter,
        whole.min + vec2(10.0, 7.0),
        Align2::LEFT_TOP,
        "mean score, with its 95% interval",
    );
    write(&painter, pos2(plot.center().x, whole.bottom() - 4.0), Align2::CENTER_BOTTOM, "depth");
    for score in scores.ticks((plot.height() / 20.0) as usize) {
        painter.hline(plot.x_range(), y(score), (1.0, theme::RAISED));
        write(
            &painter,
            pos2(plot.left() - 6.0, y(score)),
            Align2::RIGHT_CENTER,
            axis::whole(score),
        );
    }
    for depth in depths.ticks((plot.width() / 36.0) as usize) {
        write(&painter, pos2(x(depth), plot.bottom() + 4.0), Align2::CENTER_TOP, depth);
    }
    let look = |index: usize| {
        let colours = [
            palette::PACMAN,
            palette::CYAN,
            palette::VIOLET,
            palette::GOOD,
            palette::BAD,
            palette::ORANGE,
        ];
        (MARKERS[index % MARKERS.len()], theme::colour(colours[index % colours.len()]))
    };
    for (index, curve) in curves.iter().enumerate() {
        let (marker, colour) = look(index);
        // The curves are set a little apart, so that their intervals do not hide each other.
        let shift = (index as f32 - (curves.len() - 1) as f32 / 2.0)
            * (24.0 / curves.len() as f32).min(7.0);
        let place = |depth: u32, score| pos2(x(depth.into()) + shift, y(score));
        let means = curve.points.iter().map(|&(depth, row)| place(depth, row.score.value));
        painter.line(means.collect(), (2.0, colour));
        for &(depth, row) in &curve.points {
            mean(&painter, row, marker, colour, |score| place(depth, score));
        }
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        for (index, curve) in curves.iter().enumerate() {
            let (marker, colour) = look(index);
            ui.label(
                egui::RichText::new(format!("{marker} {}", curve.name)).size(12.5).color(colour),
            );
        }
    });
}

fn in_rows(ui: &mut Ui, summaries: &[&Summary], scores: Axis) {
    let scale = (ui.available_width() / 900.0).clamp(1.0, 1.5);
    let row_height = ROW_HEIGHT * scale;
    let (whole, painter) = canvas(ui, row_height * summaries.len() as f32 + AXIS_ROOM + 8.0);
    let plot = Rect::from_min_max(whole.min + vec2(22.0, 8.0), whole.max - vec2(22.0, AXIS_ROOM));
    let x = |score: f64| plot.left() + plot.width() * scores.share(score);
    let name = "mean score, with its 95% interval";
    write(&painter, pos2(plot.center().x, whole.bottom() - 4.0), Align2::CENTER_BOTTOM, name);
    for score in scores.ticks((plot.width() / 55.0) as usize) {
        painter.vline(x(score), plot.y_range(), (1.0, theme::RAISED));
        write(
            &painter,
            pos2(x(score), plot.bottom() + 3.0),
            Align2::CENTER_TOP,
            axis::whole(score),
        );
    }
    let has_one_ghost = summaries.iter().all(|row| row.ghosts == summaries[0].ghosts);
    let between = if room::is_narrow(ui.ctx()) { " /" } else { " against" };
    for (index, row) in summaries.iter().enumerate() {
        let top = plot.top() + row_height * index as f32;
        if ui.is_rect_visible(Rect::from_x_y_ranges(plot.x_range(), top..=top + row_height)) {
            if index % 2 == 1 {
                let band =
                    Rect::from_x_y_ranges(whole.x_range(), top - 2.0..=top + row_height - 2.0);
                painter.rect_filled(band, 0.0, theme::RAISED.gamma_multiply(0.5));
            }
            let ghosts = if has_one_ghost {
                String::new()
            } else {
                format!("{between} {}", row.ghosts.to_lowercase())
            };
            let font = FontId::proportional((12.5 * scale).round());
            painter.text(
                pos2(whole.left() + 10.0, top),
                Align2::LEFT_TOP,
                format!("{}{ghosts}", row.agent),
                font,
                theme::TEXT,
            );
            mean(&painter, row, MARKERS[0], theme::colour(palette::PACMAN), |score| {
                pos2(x(score), top + 23.0 * scale)
            });
        }
    }
}
