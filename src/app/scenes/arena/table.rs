//! One level's results, as a table of agents by ghosts.

use bevy_egui::egui::{Align, Align2, Color32, FontId, Rect, Sense, Ui, text, vec2};

use super::report::Summary;
use crate::app::ui::{theme, widgets};
use crate::drawing::palette;

const LEAST_COLUMN: f32 = 165.0;
const LEAST_NAME_COLUMN: f32 = 110.0;

/// `summaries` are by ghost, and then by agent.
pub fn show(ui: &mut Ui, summaries: &[Summary], agents: usize) {
    let columns: Vec<&[Summary]> = summaries.chunks(agents).collect();
    let fitting = (((ui.available_width() - LEAST_NAME_COLUMN) / LEAST_COLUMN) as usize).max(1);
    let size = if ui.available_width() > 1100.0 { 18.0 } else { 14.0 };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        // Columns that do not fit go into a further table below.
        for columns in columns.chunks(fitting) {
            let cells = row(ui, 1.6 * size, columns.len(), Color32::TRANSPARENT);
            for (column, &cell) in columns.iter().zip(&cells[1..]) {
                write(ui, cell, &column[0].ghosts, size, theme::MUTED);
            }
            for agent in 0..agents {
                let cells = row(ui, 3.0 * size, columns.len(), theme::PANEL);
                if ui.is_rect_visible(cells[0]) {
                    write(ui, cells[0], &columns[0][agent].agent, size, theme::TEXT);
                    for (column, &cell) in columns.iter().zip(&cells[1..]) {
                        figures(ui, cell, &column[agent], is_best(column, agent), size);
                    }
                }
            }
        }
    });
    let star = if agents > 1 { "★ is the best mean against those ghosts. " } else { "" };
    widgets::note(ui, format!("{star}The ± and the brackets are 95% intervals."));
}

fn is_best(column: &[Summary], agent: usize) -> bool {
    let own = column[agent].score.value;
    column.len() > 1 && own.is_finite() && !column.iter().any(|other| other.score.value > own)
}

/// The cell for a name, and then one for each column.
fn row(ui: &mut Ui, height: f32, columns: usize, fill: Color32) -> Vec<Rect> {
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    ui.painter().rect_filled(whole, 6.0, fill);
    let width = (whole.width() / (columns + 1) as f32).max(LEAST_COLUMN);
    let (name, rest) = whole.split_left_right_at_x(whole.right() - width * columns as f32);
    let cell =
        |column| rest.with_max_x(rest.left() + width).translate(vec2(width * column as f32, 0.0));
    [name].into_iter().chain((0..columns).map(cell)).collect()
}

fn write(ui: &Ui, cell: Rect, words: &str, size: f32, colour: Color32) {
    let font = FontId::proportional(size);
    let mut job = text::LayoutJob::simple(words.to_owned(), font, colour, cell.width() - 14.0);
    job.wrap.max_rows = (cell.height() / (1.2 * size)) as usize;
    let galley = ui.painter().layout_job(job);
    let at = Align2([Align::Min, Align::Center]).anchor_size(cell.left_center(), galley.size());
    ui.painter().galley(at.min + vec2(8.0, 0.0), galley, colour);
}

fn figures(ui: &Ui, cell: Rect, summary: &Summary, is_best: bool, size: f32) {
    let [_, _, _, wins, score, ..] = &summary.cells;
    let (upper, lower) = cell.shrink2(vec2(0.0, 3.0)).split_top_bottom_at_fraction(0.55);
    let (score, colour) = match is_best {
        true => (format!("★ {score}"), theme::colour(palette::PACMAN)),
        false => (score.clone(), theme::TEXT),
    };
    if is_best {
        ui.painter().rect_filled(cell.shrink(1.0), 6.0, theme::RAISED);
    }
    // Words in the place of an interval need the room.
    let scale = if score.contains('(') { 0.9 } else { 1.15 };
    write(ui, upper, &score, (scale * size).round(), colour);
    write(ui, lower, &format!("wins {wins}"), size - 2.0, theme::MUTED);
}
