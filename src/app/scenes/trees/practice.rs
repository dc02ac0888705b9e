//! Practice: fields for the values, alphas and betas, scissors for the cuts, and their marks.

use bevy_egui::egui::{self, Key, Pos2, Rect, Sense, TextEdit, Ui, UiBuilder, Vec2, vec2};

use crate::app::ui::explorer::ShownTree;
use crate::app::ui::{diagram, field, labels, theme, widgets};
use crate::drawing::diagram::{Diagram, pen};
use crate::drawing::palette;
use crate::drawing::tree::{Detail, ShownNode};
use crate::game_search::RecordedTree;
use crate::practice::tree::{Answers, Blank, Verdict, blanks, task};
use crate::support::text::plural;

/// How many mistakes the side panel explains.
const MOST_LISTED: usize = 8;

#[derive(Default)]
pub struct Practice {
    answers: Answers,
    /// From Check until the next change.
    verdicts: Option<Vec<Verdict>>,
    shows_solution: bool,
}

impl Practice {
    pub fn detail(&self) -> Detail {
        if self.shows_solution { Detail::Key } else { Detail::Practice }
    }

    pub fn is_begun(&self) -> bool {
        !self.answers.cuts.is_empty() || self.answers.typed.values().any(|typed| !typed.is_empty())
    }

    fn mistakes(&self) -> impl Iterator<Item = &String> {
        self.verdicts.iter().flatten().filter_map(|verdict| verdict.mistake.as_ref())
    }

    pub fn caption(&self, tree: &RecordedTree) -> String {
        match self.mistakes().next() {
            _ if !tree.is_whole => {
                format!("Practice needs a tree of at most {} nodes.", RecordedTree::MOST_WHOLE)
            }
            _ if self.shows_solution => {
                "This is the solution. Your own answers are kept.".to_owned()
            }
            Some(first) => {
                format!("{} marked ✖. {first}", plural(self.mistakes().count(), "answer"))
            }
            None if self.verdicts.is_some() => "All correct.".to_owned(),
            None => task(tree, "Type", "pick the scissors on"),
        }
    }

    pub fn header_buttons(&mut self, ui: &mut Ui, tree: &RecordedTree) {
        if widgets::toggle(
            ui,
            self.shows_solution,
            "Solution",
            "Show the right answers, or yours again",
            Some(Key::S),
        ) {
            self.shows_solution = !self.shows_solution;
        }
        if widgets::button(ui, "Check", "Mark what is wrong, and say why", Some(Key::C)) {
            self.verdicts = Some(self.answers.check(tree));
            self.shows_solution = false;
        }
    }

    pub fn controls(&mut self, ui: &mut Ui) {
        widgets::section(ui, "Practice");
        widgets::note(
            ui,
            "Nodes below a cut need no answer. An α or a β that you leave empty is infinite.",
        );
        if widgets::button(ui, "Clear", "Start again", None) {
            *self = Self::default();
        }
        for mistake in self.mistakes().take(MOST_LISTED) {
            ui.horizontal_top(|ui| {
                ui.colored_label(theme::colour(palette::BAD), "•");
                ui.add(egui::Label::new(mistake).wrap());
            });
        }
    }

    pub fn overlay(&mut self, ui: &mut Ui, shown: &ShownTree) {
        let tree = &shown.tree;
        if self.shows_solution || !tree.is_whole {
            return;
        }
        for node in &shown.nodes {
            if tree.prunes() && node.id != 0 {
                self.ask_for_cut(ui, node);
            }
            blanks(tree, node.id).iter().for_each(|&blank| self.ask_for_number(ui, node, blank));
        }
        for verdict in self.verdicts.iter().flatten() {
            let node = shown.nodes.iter().find(|node| node.id == verdict.node);
            node.inspect(|node| mark(ui, rect_of(node, verdict.blank), verdict));
        }
    }

    fn ask_for_cut(&mut self, ui: &mut Ui, node: &ShownNode) {
        let rect = rect_of(node, None);
        let response = ui.interact(rect, ui.id().with(("cut", node.id)), Sense::CLICK);
        let is_marked = self.answers.cuts.contains(&node.id);
        let colour = match is_marked {
            true => palette::BAD,
            false if response.hovered() => palette::TEXT,
            false => palette::FAINT,
        };
        let mut icon = Diagram::default();
        let outline = pen(if is_marked { 2.0 } else { 1.0 }, colour);
        icon.circle(rect.center(), rect.width() / 2.0, palette::GROUND, outline);
        icon.scissors(rect.center(), 0.66 * rect.width(), colour);
        diagram::paint(ui.painter(), icon);
        if response.on_hover_text("Mark this branch as cut, or take the mark off").clicked() {
            self.verdicts = None;
            if !self.answers.cuts.remove(&node.id) {
                self.answers.cuts.insert(node.id);
            }
        }
    }

    fn ask_for_number(&mut self, ui: &mut Ui, node: &ShownNode, blank: Blank) {
        let rect = rect_of(node, Some(blank));
        let (letter, hint, tip) = match blank {
            Blank::Value => ("", "", "The value that this node returns"),
            Blank::Alpha => ("α", "-∞", "The α that this node is handed"),
            Blank::Beta => ("β", "+∞", "The β that this node is handed"),
        };
        let size = 0.66 * rect.height();
        if !letter.is_empty() {
            labels::tag(
                ui.painter(),
                rect.left_center() - vec2(0.6 * size, 0.0),
                letter,
                size,
                theme::colour(palette::GOOD),
            );
        }
        let text = self.answers.typed.entry((node.id, blank)).or_default();
        let hint = egui::RichText::new(hint).size(size.round().clamp(8.0, 40.0));
        let entry = TextEdit::singleline(text)
            .id(egui::Id::new((node.id, blank)))
            .hint_text(hint)
            .char_limit(12);
        let mut place = ui.new_child(UiBuilder::new().max_rect(rect));
        if place.add(field::filling(entry, rect, size)).on_hover_text(tip).changed() {
            self.verdicts = None;
        }
    }
}

/// Where a blank lies or, for `None`, the scissors above the node.
fn rect_of(node: &ShownNode, blank: Option<Blank>) -> Rect {
    let at = |x: f32, y: f32| -> Pos2 { node.at + vec2(x, y) * node.size };
    let (centre, size) = match blank {
        None => (node.cut_at, Vec2::splat(0.42)),
        Some(Blank::Value) => (at(0.0, 0.0), vec2(0.54, 0.36)),
        Some(Blank::Alpha) => (at(-0.34, 0.84), vec2(0.54, 0.36)),
        Some(Blank::Beta) => (at(0.58, 0.84), vec2(0.54, 0.36)),
    };
    Rect::from_center_size(centre, size * node.size)
}

fn mark(ui: &Ui, rect: Rect, verdict: &Verdict) {
    let (sign, colour) =
        if verdict.mistake.is_some() { ("✖", palette::BAD) } else { ("✔", palette::GOOD) };
    let colour = theme::colour(colour);
    if verdict.blank.is_some() {
        ui.painter().rect_stroke(rect, 4.0, (1.5, colour), egui::StrokeKind::Outside);
    }
    let size = 0.55 * rect.height().max(18.0);
    let place =
        Rect::from_center_size(rect.right_top() + vec2(0.2, -0.3) * size, Vec2::splat(1.3 * size));
    ui.painter().circle_filled(place.center(), 0.6 * size, theme::colour(palette::GROUND));
    labels::label(ui.painter(), place.center(), sign, size, colour);
    if let Some(mistake) = &verdict.mistake {
        let id = ui.id().with(("why", verdict.node, verdict.blank));
        ui.interact(place, id, Sense::hover()).on_hover_text(mistake);
    }
}
