//! The parts of the inspector, the same for every game.

use bevy_egui::egui::{self, Align2, FontId, RichText, Sense, Ui, vec2};

use super::{theme, widgets};
use crate::Result;
use crate::drawing::palette;
use crate::jobs::{Comparison, Finding};
use crate::search::{Algorithm, Bound, Choice, Decision, Term};
use crate::support::text::{count, duration, number, percent, plural};

/// The most moves listed.
const LISTED: usize = 9;

/// All moves in their own order or, of very many, the chosen one and then the best.
fn listed<A: Copy + PartialEq>(decision: &Decision<A>, sign: f64) -> Vec<&Choice<A>> {
    if decision.choices.len() <= LISTED {
        return decision.choices.iter().collect();
    }
    let rank = |choice: &Choice<A>| (Some(choice.action) == decision.action, sign * choice.value);
    let mut best: Vec<&Choice<A>> = Vec::new();
    for choice in &decision.choices {
        if best.get(LISTED - 1).is_none_or(|last| rank(choice) > rank(last)) {
            best.insert(best.partition_point(|kept| rank(kept) >= rank(choice)), choice);
            best.truncate(LISTED);
        }
    }
    best
}

/// Each move with a bar for its value. `sign` is -1 where the player to move minimises.
pub fn choices<A: Copy + PartialEq>(
    ui: &mut Ui,
    decision: &Decision<A>,
    sign: f64,
    name: impl Fn(A) -> String,
    show: impl Fn(&Choice<A>) -> String,
) {
    widgets::section(ui, "What each move is worth");
    let listed = listed(decision, sign);
    let values = || listed.iter().map(|choice| sign * choice.value);
    let low = values().fold(f64::INFINITY, f64::min);
    let high = values().fold(f64::NEG_INFINITY, f64::max);
    for choice in &listed {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::hover());
        let chosen = Some(choice.action) == decision.action;
        let share = if high - low < 1e-9 {
            1.0
        } else {
            0.2 + 0.8 * (sign * choice.value - low) / (high - low)
        };
        let painter = ui.painter();
        painter.rect_filled(rect, 5.0, theme::SIDEBAR);
        painter.rect_filled(
            rect.with_max_x(rect.left() + rect.width() * share as f32),
            5.0,
            if chosen { theme::SELECTED } else { theme::RAISED },
        );
        let write = |x: f32, align, text: String, size, colour| {
            painter.text(
                egui::pos2(x, rect.center().y),
                align,
                text,
                FontId::proportional(size),
                colour,
            )
        };
        write(rect.left() + 8.0, Align2::LEFT_CENTER, name(choice.action), 14.0, theme::TEXT);
        write(rect.right() - 8.0, Align2::RIGHT_CENTER, show(choice), 14.0, theme::TEXT);
        let status = if chosen {
            "chosen"
        } else if decision.is_best(choice) {
            "tie"
        } else if choice.bound != Bound::Exact {
            "pruned"
        } else {
            ""
        };
        let risk = choice
            .outlook
            .as_ref()
            // A pruned move's line is only the one that ruled it out.
            .filter(|outlook| outlook.loss > 0.0 && sign > 0.0 && choice.bound == Bound::Exact)
            .map(|outlook| format!("{} loss", percent(outlook.loss)));
        let remarks: Vec<String> =
            (!status.is_empty()).then(|| status.to_owned()).into_iter().chain(risk).collect();
        write(
            rect.left() + 70.0,
            Align2::LEFT_CENTER,
            remarks.join(", "),
            12.0,
            if chosen { theme::TEXT } else { theme::MUTED },
        );
        if choice.bound != Bound::Exact {
            response.on_hover_text(
                "The search stopped once this move could not be the best, so only a bound is known",
            );
        }
    }
    if decision.choices.len() > LISTED {
        widgets::note(ui, format!("and {} more", count((decision.choices.len() - LISTED) as u64)));
    }
}

pub fn cost(nodes: u64, seconds: f64) -> String {
    format!("{} in {}", plural(nodes as usize, "node"), duration(seconds))
}

pub fn table(ui: &mut Ui, headings: [&str; 4], rows: impl Iterator<Item = [RichText; 4]>) {
    egui::Grid::new(headings).striped(true).min_row_height(18.0).spacing([12.0, 3.0]).show(
        ui,
        |ui| {
            for cells in [headings.map(|heading| RichText::new(heading).color(theme::MUTED))]
                .into_iter()
                .chain(rows)
            {
                cells.into_iter().for_each(|cell| drop(ui.label(cell.size(12.5))));
                ui.end_row();
            }
        },
    );
}

pub fn terms(ui: &mut Ui, title: &str, terms: &[Term]) {
    widgets::section(ui, title);
    let row = |term: &Term| {
        [
            term.name.replace('_', " "),
            number(term.amount),
            number(term.weight),
            number(term.points()),
        ]
        .map(RichText::new)
    };
    let total = [
        "total".to_owned(),
        String::new(),
        String::new(),
        number(terms.iter().map(Term::points).sum()),
    ];
    table(
        ui,
        ["feature", "amount", "weight", "points"],
        terms
            .iter()
            .map(row)
            .chain([total.map(|cell| RichText::new(cell).color(theme::colour(palette::PACMAN)))]),
    );
}

/// What each textbook algorithm does in one position. `name` takes a move's number.
pub fn comparison(
    ui: &mut Ui,
    title: &str,
    result: Option<&Result<Comparison>>,
    name: impl Fn(u32) -> String,
) {
    widgets::section(ui, title);
    let Some(Comparison(rows)) = widgets::awaited(ui, "Searching", result) else { return };
    let row = |(algorithm, finding): &(Algorithm, Option<Finding>)| {
        let [action, value, nodes] = match finding {
            Some(Finding { action, value, nodes }) => {
                [action.map_or("none".to_owned(), &name), number(*value), count(*nodes)]
            }
            None => ["?".into(), "?".into(), format!("> {}", count(Comparison::MOST_NODES))],
        };
        [algorithm.label().to_owned(), action, value, nodes].map(RichText::new)
    };
    table(ui, ["search", "move", "value", "nodes"], rows.iter().map(row));
    if let [(_, Some(minimax)), _, (_, Some(expectimax))] = rows.as_slice()
        && minimax.action != expectimax.action
    {
        let why = "Expectimax differs because it averages over the opponents' moves, where the \
                   other two assume the worst of them.";
        widgets::note(ui, why);
    }
}
