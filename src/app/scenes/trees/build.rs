//! Building a tree: the controls for the selected node, and a field on each leaf.

use bevy::prelude::Commands;
use bevy_egui::egui::{Id, Key, Rect, Ui, vec2};

use super::Action;
use crate::app::ui::explorer::ShownTree;
use crate::app::ui::field::{self, Field};
use crate::app::ui::{panels, room, theme, touch, widgets};
use crate::drawing::tree::layout::LABELS_FROM;
use crate::drawing::{faded, palette};
use crate::game_search::{GameSearch, RecordedTree};
use crate::lecture::{Tree, TreeEdit};
use crate::search::{NodeId, Role};
use crate::support::text::odds;

const KINDS: [(Role, &str, &str, &str); 3] = [
    (Role::Max, "▲ Max", "▲", "It takes the largest value"),
    (Role::Min, "▼ Min", "▼", "It takes the smallest value"),
    (Role::Chance, "● Chance", "●", "It takes the average, by its moves' probabilities"),
];

/// The name of the node that is selected once the selected one has been edited.
pub fn selected_after(tree: &Tree, node: usize, edit: &TreeEdit) -> String {
    let leads_here =
        |&parent: &usize| tree.branches_of(parent).iter().any(|branch| branch.to as usize == node);
    match edit {
        TreeEdit::Rename(name) => name.split_whitespace().collect::<Vec<_>>().join(" "),
        TreeEdit::Remove => {
            tree.nodes[(0..tree.nodes.len()).find(leads_here).unwrap_or(0)].name.clone()
        }
        _ => tree.nodes[node].name.clone(),
    }
}

/// The node that the controls are about.
#[derive(Default)]
pub struct Selection {
    /// It outlasts an edit, which may give the node another place in the recording.
    pub name: String,
    /// That place. It stands in while the recording does not have a new name yet.
    id: NodeId,
}

impl Selection {
    fn set(&mut self, tree: &RecordedTree, id: NodeId) {
        *self = Self { name: tree.name(id), id };
    }

    fn find(&mut self, tree: &RecordedTree) -> NodeId {
        let known = Some(self.id).filter(|&id| id < tree.spans.len());
        let has_name = |&id: &NodeId| tree.state(id).is_some_and(|state| state.name == self.name);
        self.id =
            known.into_iter().chain(0..tree.spans.len()).find(has_name).or(known).unwrap_or(0);
        self.id
    }
}

/// A state may be shared, and an edit is about the first move that leads to it.
fn is_first_way(tree: &RecordedTree, id: NodeId) -> bool {
    let (GameSearch::Tree(edited), Some(branch)) =
        (&tree.search, tree.recording.nodes[id].arrival.action)
    else {
        return false;
    };
    let to = edited.branches[branch as usize].to;
    edited.branches.iter().position(|other| other.to == to) == Some(branch as usize)
}

fn send(commands: &mut Commands, node: &str, edit: Option<TreeEdit>) {
    edit.map(|edit| {
        commands.write_message(Action::Edit { node: node.to_owned(), edit, gesture: None })
    });
}

pub fn toolbar(
    root: &mut Ui,
    tree: Option<&RecordedTree>,
    selected: &mut Selection,
    commands: &mut Commands,
) {
    let advice = touch::wording(
        root.ctx(),
        "Click a node to select it. Click a leaf and type its value; Tab goes to the next leaf.",
        "Tap a node to select it, or a leaf to type its value.",
    );
    panels::toolbar(root, 2, advice, |ui| {
        let Some(tree) = tree else { return };
        let id = selected.find(tree);
        let shape = ui.horizontal(|ui| shape_buttons(ui, tree, id)).inner;
        let labels = ui.horizontal(|ui| fields(ui, tree, id, commands)).inner;
        send(commands, &tree.name(id), labels.or(shape));
    });
}

fn shape_buttons(ui: &mut Ui, tree: &RecordedTree, id: NodeId) -> Option<TreeEdit> {
    let adds = widgets::button(ui, "Add child", "Add a leaf below the selected node", Some(Key::A));
    let remove = |ui: &mut Ui| {
        widgets::button(ui, "Remove", "Take it away, with all below it", Some(Key::Delete))
    };
    let removes = ui.add_enabled_ui(id != 0, remove).inner;
    let mut edit = adds.then_some(TreeEdit::AddChild).or(removes.then_some(TreeEdit::Remove));
    ui.separator();
    ui.add_enabled_ui(tree.role(id) != Some(Role::Leaf), |ui| {
        for (role, text, sign, tip) in KINDS {
            let text = if room::is_narrow(ui.ctx()) { sign } else { text };
            if widgets::toggle(ui, tree.role(id) == Some(role), text, tip, None) {
                edit = Some(TreeEdit::SetRole(role));
            }
        }
    });
    edit
}

fn fields(
    ui: &mut Ui,
    tree: &RecordedTree,
    id: NodeId,
    commands: &mut Commands,
) -> Option<TreeEdit> {
    let (name, node) = (tree.name(id), &tree.recording.nodes[id]);
    let is_narrow = room::is_narrow(ui.ctx());
    let width = if is_narrow { 46.0 } else { 90.0 };
    let mut field = |label: &str, is_enabled: bool, value: &str, tip: &str| {
        let show = |ui: &mut Ui| {
            ui.label(label);
            let value = if is_enabled { value } else { "" };
            Field { id: Id::new((tip, id)), value, tip }.show(ui, width)
        };
        ui.add_enabled_ui(is_enabled, show).inner
    };
    let renamed = field("Name", true, &name, "What the node is called").map(TreeEdit::Rename);
    let action = tree.move_to(id).unwrap_or_default();
    let moved = field("Move", is_first_way(tree, id), &action, "What the move to it is called")
        .map(TreeEdit::RenameMove);
    let is_by_chance = is_first_way(tree, id)
        && node.parent.is_some_and(|parent| tree.role(parent) == Some(Role::Chance));
    let tip = "How likely the chance node above is to come here. Its other moves make up the rest";
    let typed = field(
        if is_narrow { "Prob." } else { "Probability" },
        is_by_chance,
        &odds(node.arrival.probability),
        tip,
    );
    renamed.or(moved).or(field::number(typed, commands).map(TreeEdit::SetProbability))
}

/// The leaves' fields are made from left to right, which is the order of Tab.
pub fn overlay(
    ui: &mut Ui,
    shown: &ShownTree,
    latest: &Tree,
    selected: &mut Selection,
    commands: &mut Commands,
) {
    let tree = &shown.tree;
    if let Some(id) = shown.hovered.filter(|_| shown.area.is_clicked()) {
        selected.set(tree, id);
    }
    let marked = selected.find(tree);
    for node in &shown.nodes {
        if node.id == marked {
            let glow = theme::colour(faded(palette::WALL_EDGE, 0.2));
            ui.painter().circle_filled(node.at, 0.7 * node.size, glow);
        }
        if tree.role(node.id) != Some(Role::Leaf) || node.size < 0.7 * LABELS_FROM {
            continue;
        }
        let name = tree.name(node.id);
        // The recording lags an edit by a moment, and the tree itself does not.
        let latest = tree.is_whole.then(|| latest.nodes[latest.find(&name)?].value).flatten();
        let value = latest.or(tree.value(node.id)).unwrap_or_default().to_string();
        let field = Field {
            id: Id::new(("leaf", &name, node.id)),
            value: &value,
            tip: "Type this leaf's value. Tab goes to the next",
        };
        let typed = field.show_at(ui, Rect::from_center_size(node.at, vec2(0.78, 0.5) * node.size));
        let edit = field::number(typed, commands).map(TreeEdit::SetValue);
        send(commands, &name, edit);
        if ui.memory(|memory| memory.has_focus(field.id)) {
            selected.set(tree, node.id);
        }
    }
}
