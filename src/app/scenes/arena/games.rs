//! Every game of a row, as a mark that can be picked to watch it.

use bevy::prelude::Commands;
use bevy_egui::egui::{Align2, FontId, Rect, Sense, Ui, pos2, vec2};

use super::report::Summary;
use crate::app::messages::Open;
use crate::app::ui::{labels, theme, widgets};
use crate::arena::{Estimate, Row};
use crate::drawing::palette;
use crate::launch::{Opening, Run};
use crate::pacman::Ending;
use crate::seed::mix;

/// The most games plotted per row.
const PLOTTED: usize = 1500;
const STRIP_HEIGHT: f32 = 54.0;

pub const LEGEND: &str = "Each mark is a game, placed by its score: ● won, × lost, ○ unfinished. \
                          Pick one to watch it. The bar is the mean with its 95% interval.";

/// `scores` is the range of the scale.
pub fn show(
    ui: &mut Ui,
    row: &Row,
    summary: &Summary,
    scores: (f32, f32),
    commands: &mut Commands,
) {
    let [level, _, _, _, _, unfinished, time, nodes] = &summary.cells;
    theme::card().fill(theme::PANEL).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 20.0;
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(theme::colour(palette::PACMAN), &summary.agent);
            widgets::note(ui, format!("against {} on {level}", summary.ghosts.to_lowercase()));
        });
        widgets::note(ui, format!("{time} ms and {nodes} nodes a move; {unfinished} unfinished"));
        if let Some(game) = strip(ui, row, &summary.score, scores) {
            let run = Run::paused(row.setup.clone(), game);
            commands.write_message(Open::new(Opening::Pacman(Box::new(run))));
        }
    });
}

/// Returns the game that was clicked.
fn strip(ui: &mut Ui, row: &Row, mean: &Estimate, (low, high): (f32, f32)) -> Option<u64> {
    let (whole, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), STRIP_HEIGHT), Sense::CLICK);
    if !ui.is_rect_visible(whole) {
        return None;
    }
    let painter = ui.painter_at(whole);
    let area = whole.shrink2(vec2(34.0, 6.0));
    let x = |score: f64| {
        area.left() + area.width() * ((score as f32 - low) / (high - low)).clamp(0.0, 1.0)
    };
    painter.rect_filled(whole, 6.0, theme::colour(palette::GROUND));
    for (corner, align, score) in [
        (whole.left_bottom(), Align2::LEFT_BOTTOM, low + 1.0),
        (whole.right_bottom(), Align2::RIGHT_BOTTOM, high - 1.0),
    ] {
        painter.text(corner, align, format!(" {score} "), FontId::proportional(11.0), theme::MUTED);
    }
    if mean.margin().is_finite() {
        let interval = Rect::from_x_y_ranges(x(mean.low)..=x(mean.high), whole.y_range());
        painter.rect_filled(interval, 0.0, theme::HOVERED);
    }
    if mean.value.is_finite() {
        painter.vline(x(mean.value), whole.y_range(), (2.0, theme::TEXT));
    }

    // Games are scattered up and down, so that equal scores can all be seen.
    let spot = |game: usize| {
        pos2(
            x(row.games[game].score.into()),
            area.top() + area.height() * (mix(game as u64) % 1000) as f32 / 1000.0,
        )
    };
    let plotted = 0..row.games.len().min(PLOTTED);
    for game in plotted.clone() {
        match row.games[game].ending {
            Ending::Win => {
                painter.circle_filled(spot(game), 2.5, theme::colour(palette::GOOD));
            }
            Ending::Loss => {
                labels::label(&painter, spot(game), "×", 15.0, theme::colour(palette::BAD))
            }
            Ending::Unfinished => {
                painter.circle_stroke(spot(game), 3.0, (1.0, theme::colour(palette::ORANGE)));
            }
        }
    }
    let pointer = response.hover_pos().or(response.interact_pointer_pos())?;
    let nearest =
        plotted.min_by(|&a, &b| spot(a).distance(pointer).total_cmp(&spot(b).distance(pointer)))?;
    painter.circle_stroke(spot(nearest), 6.0, (1.5, theme::TEXT));
    response
        .on_hover_text_at_pointer(format!(
            "Game {}: {}",
            row.games[nearest].game + 1,
            row.games[nearest].announcement()
        ))
        .clicked()
        .then_some(row.games[nearest].game)
}
