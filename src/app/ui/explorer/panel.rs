//! Showing the current scene's tree: its picture, its transport bar and its pseudocode.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Key, RichText, Ui};

use super::{Action, Explorer, Explorers};
use crate::app::Scene;
use crate::app::messages::Notify;
use crate::app::ui::timeline::Timeline;
use crate::app::ui::view::{BoardArea, LeftButton};
use crate::app::ui::{diagram, panels, picture_dialog, theme, thumbnail, touch, widgets};
use crate::drawing::diagram::Diagram;
use crate::drawing::picture::{Picture, Stage, Subject};
use crate::drawing::tree::layout::{self, LayoutKey, Spacing};
use crate::drawing::tree::{self, Detail, ShownNode, TreeDrawing};
use crate::game_search::{GameSearch, RecordedTree};
use crate::jobs::Export;
use crate::pacman;
use crate::search::NodeId;
use crate::support::text::count;
use crate::tictactoe::Board;

/// A tree as it stands on the screen, for a scene that lays its own controls over it.
pub struct ShownTree {
    pub tree: Arc<RecordedTree>,
    pub nodes: Vec<ShownNode>,
    pub area: BoardArea,
    /// The node that the pointer is on.
    pub hovered: Option<NodeId>,
}

/// It changes only where the user is looking. All else goes by message.
#[derive(SystemParam)]
pub struct ExplorerPanel<'w> {
    explorers: ResMut<'w, Explorers>,
    scene: Res<'w, State<Scene>>,
}

impl ExplorerPanel<'_> {
    fn explorer(&self) -> Option<&Explorer> {
        self.explorers.by_scene.get(self.scene.get())
    }

    /// It may be that of an earlier version, until the next one is ready.
    pub fn recorded(&self) -> Option<&Arc<RecordedTree>> {
        self.explorer()?.recorded()
    }

    pub fn is_at_end(&self) -> bool {
        self.explorer()
            .is_some_and(|explorer| explorer.recorded().is_some() && explorer.stepper.is_at_end())
    }

    /// The current step's pseudocode, for the side panel.
    pub fn describe(&self, ui: &mut Ui) {
        let Some((explorer, tree)) = self.explorer().zip(self.recorded()) else { return };
        widgets::section(ui, &format!("{}, step by step", tree.recording.algorithm.label()));
        let (code, lit) = tree.recording.pseudocode(&tree.steps[explorer.stepper.position()]);
        widgets::code(ui, &code, lit);
        let click = touch::wording(ui.ctx(), "Click", "Tap");
        let nodes = count(tree.recording.nodes[0].below + tree.search.root_nodes());
        let total =
            if self.is_at_end() { format!("{nodes} nodes generated. ") } else { String::new() };
        widgets::note(ui, format!("{total}{click} a node to open or close it."));
    }

    pub fn describe_with_exports(&self, ui: &mut Ui, name: &str, commands: &mut Commands) {
        self.describe(ui);
        if self.recorded().is_some() {
            ui.horizontal(|ui| self.export_buttons(ui, name, Detail::Steps, commands));
        }
    }

    /// The buttons that save the tree as a picture, and for Graphviz.
    pub fn export_buttons(&self, ui: &mut Ui, name: &str, detail: Detail, commands: &mut Commands) {
        let Some((explorer, tree)) = self.explorer().zip(self.recorded()) else { return };
        picture_dialog::button(ui, commands, || {
            let subject = Subject::Tree { tree: tree.clone(), open: explorer.open.clone() };
            let stage = match detail {
                Detail::Steps => Stage::Step(explorer.stepper.position()),
                Detail::Key => Stage::Key,
                _ => Stage::Worksheet,
            };
            Picture { stage, ..Picture::new(name, subject) }
        });
        if widgets::button(ui, "DOT…", "Save the top of this tree for Graphviz", None) {
            commands.save_as("search.dot".to_owned(), Export::Dot(tree.search.clone()));
        }
    }

    /// Fills the rest of `root`.
    pub fn show(
        &mut self,
        root: &mut Ui,
        detail: Detail,
        commands: &mut Commands,
    ) -> Option<ShownTree> {
        self.explorers.by_scene.get_mut(self.scene.get())?.show(root, detail, commands)
    }
}

impl Explorer {
    fn show(
        &mut self,
        root: &mut Ui,
        detail: Detail,
        commands: &mut Commands,
    ) -> Option<ShownTree> {
        let Some(tree) = self.recorded().cloned() else {
            self.show_progress(root, commands);
            return None;
        };
        let is_stepping = detail == Detail::Steps;
        let step = if is_stepping { self.stepper.position() } else { tree.last_step() };
        if is_stepping {
            if let Some(command) = Timeline::of_steps(&self.stepper).show(root) {
                commands.write_message(Action::Transport(command));
            }
            panels::caption(root, &tree.sentence(step));
        }
        diagram::legend(root, &tree::legend(&tree, detail));
        // An exercise must not leave out a branch, and nor may the builder.
        if !is_stepping && tree.is_whole && self.open.len() < tree.spans.len() {
            self.open = layout::all_opened(&tree.recording);
            self.shape_id = crate::app::jobs::fresh_id();
        }

        let active = self.active_node().filter(|_| step < tree.last_step());
        let revealed = active.and_then(|node| tree.recording.nodes[node].parent);
        let spacing = Spacing::Fill { room: root.available_size(), drop: detail.drop(&tree) };
        let key = LayoutKey { shape_id: self.shape_id, revealed, spacing };
        self.layout.update(key, &tree.recording, &self.open);
        self.view.bounds = self.layout.bounds();
        // On a phone the fields of a whole tree would be too small to tap.
        if self.view.viewport().rect.is_positive() && self.detail.replace(detail) != Some(detail) {
            self.view.fit();
            if detail == Detail::Practice {
                self.view.follow(self.layout.bounds().left_center().into(), 24.0);
            }
        }
        let focus = self.focus.take();
        if let Some(place) = focus.and_then(|node| self.layout.place_of(node)) {
            self.view.follow(place.at, 20.0);
        }

        let area = self.view.show(root, LeftButton::Pans);
        let mut picture = Diagram::default();
        let drawing = TreeDrawing { tree: &tree, step, detail, viewport: area.viewport };
        let nodes = drawing.draw(&mut picture, self.layout.places());
        diagram::paint(&area.painter, picture);
        let hovered = self.hovered_node(&area);
        if let Some(node) = hovered.filter(|_| is_stepping) {
            tooltip(root, &tree, node, step);
            if area.is_clicked() {
                commands.write_message(Action::OpenOrClose(node));
            }
        }
        Some(ShownTree { tree, nodes, area, hovered })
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
fn tooltip(root: &Ui, tree: &RecordedTree, node: NodeId, step: usize) {
    let anchor = egui::PopupAnchor::Pointer;
    let tooltip =
        egui::Tooltip::always_open(root.ctx().clone(), root.layer_id(), "node".into(), anchor);
    tooltip.gap(16.0).show(|ui| {
        ui.set_max_width(260.0);
        ui.label(RichText::new(tree.summary(node, step)).color(theme::TEXT));
        let path = tree.recording.path(node);
        let mut frame = || ui.allocate_exact_size(egui::vec2(260.0, 170.0), egui::Sense::hover()).0;
        match &tree.search {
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
