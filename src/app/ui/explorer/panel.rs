//! Showing the current scene's tree: its picture, its transport bar and its pseudocode.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Pos2, RichText, Ui};

use super::drawing::Picture;
use super::{Action, Explorer, Explorers};
use crate::app::Scene;
use crate::app::messages::Notify;
use crate::app::ui::timeline::Timeline;
use crate::app::ui::view::{BoardArea, LeftButton};
use crate::app::ui::{panels, theme, thumbnail, touch, widgets};
use crate::drawing::tree_layout::LayoutKey;
use crate::game_search::GameSearch;
use crate::jobs::Export;
use crate::pacman;
use crate::search::{NodeId, Role};
use crate::support::text::count;
use crate::tictactoe::Board;

/// How much of a search is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Everything,
    /// Only the tree and its leaves, for practice.
    Blank,
}

/// A node as it stands on the screen, for a scene that lays its own controls over the tree.
pub struct ShownNode {
    pub at: Pos2,
    /// The move that leads to it.
    pub action: Option<u32>,
    pub parent_at: Pos2,
    /// The width of a node, in points.
    pub size: f32,
    pub level: u32,
    pub role: Role,
    /// What the search returned for it, or `None` if it never got there.
    pub value: Option<f64>,
    /// Whether it is the top of a cut branch.
    pub is_cut: bool,
}

/// It changes only where the user is looking. All else goes by message.
#[derive(SystemParam)]
pub struct ExplorerPanel<'w> {
    explorers: ResMut<'w, Explorers>,
    scene: Res<'w, State<Scene>>,
}

impl ExplorerPanel<'_> {
    /// The current step's pseudocode, for the side panel.
    pub fn describe(&self, ui: &mut Ui, commands: &mut Commands) {
        let Some(explorer) = self.explorers.by_scene.get(self.scene.get()) else { return };
        let Some(tree) = explorer.recorded() else { return };
        widgets::section(ui, &format!("{}, step by step", tree.recording.algorithm.label()));
        let (code, lit) = tree.recording.pseudocode(&tree.steps[explorer.stepper.position()]);
        widgets::code(ui, &code, lit);
        let nodes = count(tree.recording.nodes[0].below + explorer.search.root_nodes());
        let legend = "▲ max   ▼ min   ● chance   ■ leaf";
        let click = touch::wording(ui.ctx(), "Click", "Tap");
        widgets::note(
            ui,
            format!("{legend}\n{nodes} nodes generated. {click} a node to open or close it."),
        );
        if widgets::button(ui, "Export DOT…", "Save the top of this tree for Graphviz", None) {
            commands.save_as("search.dot".to_owned(), Export::Dot(explorer.search.clone()));
        }
    }

    /// Fills the rest of `root`.
    pub fn show(
        &mut self,
        root: &mut Ui,
        detail: Detail,
        commands: &mut Commands,
    ) -> Vec<ShownNode> {
        let explorer = self.explorers.by_scene.get_mut(self.scene.get());
        explorer.map_or(Vec::new(), |explorer| explorer.show(root, detail, commands))
    }
}

impl Explorer {
    fn show(&mut self, root: &mut Ui, detail: Detail, commands: &mut Commands) -> Vec<ShownNode> {
        let Some(tree) = self.recorded().cloned() else {
            self.show_progress(root, commands);
            return Vec::new();
        };
        let mut now = tree.steps.len() - 1;
        if detail == Detail::Everything {
            now = self.stepper.position();
            if let Some(command) = Timeline::of_steps(&self.stepper).show(root) {
                commands.write_message(Action::Transport(command));
            }
            let name = |number| self.search.move_name(number);
            panels::caption(root, &tree.recording.sentence(&tree.steps[now], name));
        }

        let active = self.active_node().filter(|_| now + 1 < tree.steps.len());
        let revealed = active.and_then(|node| tree.recording.nodes[node].parent);
        let key = LayoutKey { shape_id: self.shape_id, revealed, room: root.available_size() };
        self.layout.update(key, &tree.recording, &self.open);
        self.view.bounds = self.layout.bounds();
        let focus = self.focus.take();
        if let Some(place) = focus.and_then(|node| self.layout.place_of(node)) {
            self.view.follow(place.at, 20.0);
        }

        let area = self.view.show(root, LeftButton::Pans);
        let picture =
            Picture { tree: &tree, search: &self.search, now, detail, viewport: area.viewport };
        let shown = picture.paint(&area.painter, self.layout.places());
        if let Some(node) = self.hovered_node(&area).filter(|_| detail == Detail::Everything) {
            tooltip(root, &picture, node);
            if area.is_clicked() {
                commands.write_message(Action::OpenOrClose(node));
            }
        }
        shown
    }

    fn show_progress(&self, root: &mut Ui, commands: &mut Commands) {
        root.vertical_centered(|ui| {
            ui.add_space(0.45 * ui.available_height());
            widgets::awaited(ui, "Recording the search", self.tree.as_ref());
            if self.tree.is_some()
                && widgets::button(ui, "Try again", "Record the search", Some(Key::Space))
            {
                commands.write_message(Action::RecordAgain);
            }
        });
    }

    fn hovered_node(&self, area: &BoardArea) -> Option<NodeId> {
        let pointer = area.pointer()?;
        let least_reach = if touch::is_used(&area.response.ctx) { 16.0 } else { 6.0 };
        let reach = (0.45 * area.viewport.scale).max(least_reach);
        let places = self.layout.places().iter();
        let distances =
            places.map(|place| (place.node, area.viewport.place(place.at).distance(pointer)));
        let nearest = distances.min_by(|one, other| one.1.total_cmp(&other.1))?;
        (nearest.1 < reach).then_some(nearest.0)
    }
}

/// A node in words and, in a game that has a board, its position.
fn tooltip(root: &Ui, picture: &Picture, node: NodeId) {
    let anchor = egui::PopupAnchor::Pointer;
    let tooltip =
        egui::Tooltip::always_open(root.ctx().clone(), root.layer_id(), "node".into(), anchor);
    tooltip.gap(16.0).show(|ui| {
        ui.set_max_width(260.0);
        ui.label(RichText::new(picture.summary(node)).color(theme::TEXT));
        let path = picture.tree.recording.path(node);
        let mut frame = || ui.allocate_exact_size(egui::vec2(260.0, 170.0), egui::Sense::hover()).0;
        match picture.search {
            GameSearch::Pacman { state, .. } => {
                let rect = frame();
                thumbnail::pacman(
                    ui.painter(),
                    rect,
                    &GameSearch::after(pacman::State::clone(state), &path),
                );
            }
            GameSearch::TicTacToe { board, .. } => {
                let rect = frame();
                thumbnail::tictactoe(
                    ui.painter(),
                    rect,
                    &GameSearch::after(Board::clone(board), &path),
                );
            }
            GameSearch::Tree(_) => {}
        }
    });
}
