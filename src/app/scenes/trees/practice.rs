//! Practice: the user fills in the values and marks the cuts, and is told which are wrong.

use std::collections::{HashMap, HashSet};

use bevy_egui::egui::{
    Key, Rect, Ui, vec2, {self},
};

use crate::app::ui::explorer::Shown;
use crate::app::ui::{labels, theme, widgets};
use crate::drawing::palette;
use crate::search::{Algorithm, Role};
use crate::support::text::plural;

/// A typed average counts if it is right to two decimals.
const TOLERANCE: f64 = 0.0051;

/// Nodes are known by the move that leads to them.
#[derive(Default)]
pub struct Practice {
    values: HashMap<Option<u32>, String>,
    cuts: HashSet<Option<u32>>,
    /// How many answers were wrong, while the marks are shown.
    wrong: Option<usize>,
}

impl Practice {
    pub fn caption(&self, algorithm: Algorithm) -> String {
        match self.wrong {
            Some(0) => "All correct.".to_owned(),
            Some(wrong) => format!("{} marked ✖.", plural(wrong, "answer")),
            None if algorithm.prunes() => "Type the value that each node returns, click ✂ on every branch that is cut, and press Check.".to_owned(),
            None => "Type the value of each node, and press Check.".to_owned(),
        }
    }

    pub fn controls(&mut self, ui: &mut Ui) {
        widgets::section(ui, "Practice");
        ui.horizontal(|ui| {
            if widgets::button(ui, "Check", "Mark what is wrong", Some(Key::C)) {
                self.wrong = Some(0);
            }
            if widgets::button(ui, "Clear", "Start again", None) {
                *self = Self::default();
            }
        });
        widgets::note(
            ui,
            "▲ takes the largest value, ▼ the smallest and ● the average. Nodes below a cut need no value.",
        );
    }

    pub fn overlay(&mut self, ui: &mut Ui, shown: &[Shown<u32>], algorithm: Algorithm) {
        let mut verdicts = Vec::new();
        let mut changed = false;
        for node in shown {
            if algorithm.prunes() && node.action.is_some() {
                let (at, mut cut) =
                    (node.parent_at.lerp(node.at, 0.62), self.cuts.contains(&node.action));
                let button =
                    egui::Button::new(egui::RichText::new("✂").size(12.0)).small().selected(cut);
                if ui
                    .put(Rect::from_center_size(at, vec2(20.0, 18.0)), button)
                    .on_hover_text("Mark this branch as cut")
                    .clicked()
                {
                    (cut, changed) = (!cut, true);
                    if cut {
                        self.cuts.insert(node.action)
                    } else {
                        self.cuts.remove(&node.action)
                    };
                }
                // Below a cut it does not matter whether further branches are marked.
                if node.is_cut || (cut && node.value.is_some()) {
                    verdicts.push((at + vec2(24.0, 0.0), cut == node.is_cut));
                }
            }
            if node.role != Role::Leaf {
                let text = self.values.entry(node.action).or_default();
                let field = egui::TextEdit::singleline(text)
                    .id_salt(node.action)
                    .horizontal_align(egui::Align::Center)
                    .background_color(theme::HOVERED)
                    .char_limit(10)
                    .margin(1.0);
                changed |= ui
                    .put(
                        Rect::from_center_size(node.at, vec2((0.55 * node.size).max(26.0), 18.0)),
                        field,
                    )
                    .changed();
                let typed = text
                    .trim()
                    .trim_start_matches(['≤', '≥', '<', '>', '=', ' '])
                    .replace(',', ".")
                    .parse::<f64>()
                    .ok();
                let right =
                    |value: f64| typed.is_some_and(|typed| (typed - value).abs() <= TOLERANCE);
                verdicts.extend(
                    node.value
                        .map(|value| (node.at + vec2(0.5 * node.size + 12.0, 0.0), right(value))),
                );
            }
        }
        self.wrong = self
            .wrong
            .filter(|_| !changed)
            .map(|_| verdicts.iter().filter(|(_, right)| !right).count());
        for (at, right) in verdicts.into_iter().filter(|_| self.wrong.is_some()) {
            labels::tag(
                ui.painter(),
                at,
                if right { "✔" } else { "✖" },
                14.0,
                theme::colour(if right { palette::GOOD } else { palette::BAD }),
            );
        }
    }
}
