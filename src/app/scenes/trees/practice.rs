//! Practice: the user fills in the values and marks the cuts, and is told which are wrong.

use std::collections::{HashMap, HashSet};

use bevy_egui::egui::{self, Key, Rect, Ui, vec2};

use crate::app::ui::explorer::ShownNode;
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
            None if algorithm.prunes() => "Type the value that each node returns, pick ✂ on every branch that is cut, and press Check.".to_owned(),
            None => "Type the value of each node, and press Check.".to_owned(),
        }
    }

    pub fn check_button(&mut self, ui: &mut Ui) {
        if widgets::button(ui, "Check", "Mark what is wrong", Some(Key::C)) {
            self.wrong = Some(0);
        }
    }

    pub fn controls(&mut self, ui: &mut Ui) {
        widgets::section(ui, "Practice");
        if widgets::button(ui, "Clear", "Start again", None) {
            *self = Self::default();
        }
        widgets::note(
            ui,
            "▲ takes the largest value, ▼ the smallest and ● the average. Nodes below a cut need no value.",
        );
    }

    pub fn overlay(&mut self, ui: &mut Ui, shown: &[ShownNode], algorithm: Algorithm) {
        let mut checks = Vec::new();
        for node in shown {
            if algorithm.prunes() && node.action.is_some() {
                checks.extend(self.ask_for_cut(ui, node));
            }
            if node.role != Role::Leaf {
                checks.extend(self.ask_for_value(ui, node));
            }
        }
        let Some(wrong) = &mut self.wrong else { return };
        *wrong = checks.iter().filter(|check| !check.is_right).count();
        for Check { at, is_right } in checks {
            let (sign, colour) =
                if is_right { ("✔", palette::GOOD) } else { ("✖", palette::BAD) };
            labels::tag(ui.painter(), at, sign, 14.0, theme::colour(colour));
        }
    }

    fn ask_for_cut(&mut self, ui: &mut Ui, node: &ShownNode) -> Option<Check> {
        let at = node.parent_at.lerp(node.at, 0.62);
        let is_marked = self.cuts.contains(&node.action);
        let button =
            egui::Button::new(egui::RichText::new("✂").size(12.0)).small().selected(is_marked);
        let response = ui.put(Rect::from_center_size(at, vec2(20.0, 18.0)), button);
        if response.on_hover_text("Mark this branch as cut").clicked() {
            self.wrong = None;
            if !self.cuts.remove(&node.action) {
                self.cuts.insert(node.action);
            }
        }
        // Below a cut it does not matter whether further branches are marked.
        let matters = node.is_cut || (is_marked && node.value.is_some());
        matters.then_some(Check { at: at + vec2(24.0, 0.0), is_right: is_marked == node.is_cut })
    }

    fn ask_for_value(&mut self, ui: &mut Ui, node: &ShownNode) -> Option<Check> {
        let text = self.values.entry(node.action).or_default();
        let field = egui::TextEdit::singleline(text)
            .id_salt(node.action)
            .horizontal_align(egui::Align::Center)
            .background_color(theme::HOVERED)
            .char_limit(10)
            .margin(1.0);
        let size = vec2((0.55 * node.size).max(26.0), 18.0);
        if ui.put(Rect::from_center_size(node.at, size), field).changed() {
            self.wrong = None;
        }
        let value = node.value?;
        let typed =
            text.trim().trim_start_matches(['≤', '≥', '<', '>', '=', ' ']).replace(',', ".");
        let is_right = typed.parse::<f64>().is_ok_and(|typed| (typed - value).abs() <= TOLERANCE);
        Some(Check { at: node.at + vec2(0.5 * node.size + 12.0, 0.0), is_right })
    }
}

/// Whether an answer is right, and where to say so.
struct Check {
    at: egui::Pos2,
    is_right: bool,
}
