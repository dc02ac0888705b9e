//! The one tree view: any textbook search, browsed and replayed step by step.

mod drawing;
mod layout;
mod tree;

use std::collections::HashSet;
use std::sync::Arc;

use bevy_egui::egui::{
    Painter, Pos2, Rect, RichText, Ui, {self},
};
use tree::{Recorder, Tree};

use crate::Error;
use crate::app::desk::Desk;
use crate::app::jobs::{Job, finished};
use crate::app::ui::timeline::Stepper;
use crate::app::ui::view::View;
use crate::app::ui::{theme, widgets};
use crate::output::{Destination, Kind};
use crate::search::{
    Evaluation, Event, Game, NodeId, OpponentModel, Recording, Role, Textbook, Window,
};
use crate::support::text::count;

/// How many nodes each click on a folded node adds.
const BRANCH_NODES: usize = 4_000;
/// Past this, the recording starts afresh, so that browsing holds bounded memory.
const MOST_NODES: usize = 400_000;

/// A node as it stands on the screen, for a scene that lays its own controls over the tree.
pub struct Shown<A> {
    pub at: Pos2,
    /// The move that leads to it.
    pub action: Option<A>,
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

pub struct Explorer<G: Game> {
    root: G,
    recorder: Recorder<G::Action>,
    name: Arc<dyn Fn(G::Action) -> String + Send + Sync>,
    shows_cut_branches: bool,
    tree: Option<Tree<G::Action>>,
    job: Option<Job<Tree<G::Action>>>,
    failure: Option<Error>,
    /// The nodes whose children are in view.
    open: HashSet<NodeId>,
    /// The node to keep in view at the next frame.
    focus: Option<NodeId>,
    stepper: Stepper,
    view: View,
    /// Shows only the tree and its leaves, for practice.
    pub blind: bool,
    /// Whether the game's course counts the root as a node.
    counts_root: bool,
}

impl<G> Explorer<G>
where
    G: Game<Action: Send + Sync> + Clone + Send + Sync + 'static,
{
    pub fn new<E, M>(
        root: G,
        search: Textbook<E, M>,
        shows_cut_branches: bool,
        name: impl Fn(G::Action) -> String + Send + Sync + 'static,
    ) -> Self
    where
        E: Evaluation<G> + Clone + Send + Sync + 'static,
        M: OpponentModel<G> + Clone + Send + Sync + 'static,
    {
        let start = root.clone();
        let recorder: Recorder<G::Action> = Arc::new(move |path, window, cap, limits| {
            let mut search = Textbook { plies: search.plies - path.len() as u32, ..search.clone() };
            Ok(search.record(&mut after(&start, path), window, cap, limits)?)
        });
        let (name, stepper, view) = (Arc::new(name), Stepper::new(0), View::at_most(70.0));
        let mut explorer = Self {
            root,
            recorder,
            name,
            shows_cut_branches,
            tree: None,
            job: None,
            failure: None,
            open: HashSet::new(),
            focus: None,
            stepper,
            view,
            blind: false,
            counts_root: false,
        };
        explorer.record_afresh();
        explorer
    }

    pub fn counting_root(self) -> Self {
        Self { counts_root: true, ..self }
    }

    fn record_afresh(&mut self) {
        let (recorder, shows_cut_branches) = (self.recorder.clone(), self.shows_cut_branches);
        self.open.clear();
        self.job =
            Some(Job::spawn(move |limits| Tree::record(&recorder, shows_cut_branches, limits)));
    }

    /// Keeps the picture of `earlier` on the screen until this one is ready.
    pub fn succeed(&mut self, earlier: Self) {
        (self.tree, self.view, self.stepper) = (earlier.tree, earlier.view, earlier.stepper);
    }

    /// Returns whether it is moving.
    pub fn advance(&mut self, seconds: f32) -> bool {
        match finished(&mut self.job) {
            Some(Ok(tree)) => {
                let step = self
                    .tree
                    .as_ref()
                    .filter(|_| !self.stepper.is_at_end() && !self.open.is_empty())
                    .map(|old| old.steps[self.stepper.position()]);
                self.stepper = Stepper::new(tree.steps.len() - 1);
                if let Some(step) = step {
                    self.stepper.seek(
                        tree.steps
                            .iter()
                            .position(|new| (new.node, new.event) == (step.node, step.event))
                            .unwrap_or(0),
                    );
                }
                if self.open.is_empty() {
                    self.open = layout::first_opened(&tree.recording);
                }
                self.tree = Some(tree);
            }
            Some(Err(failure)) => self.failure = Some(failure),
            None => {}
        }
        self.stepper.advance(seconds)
    }

    fn toggle(&mut self, node: NodeId) {
        let Some(tree) = self.tree.as_ref().filter(|_| self.job.is_none()) else { return };
        self.focus = Some(node);
        if !tree.recording.nodes[node].is_folded() {
            if node != 0 && !self.open.remove(&node) {
                self.open.insert(node);
            }
            return;
        }
        // The search repeats exactly, so a folded branch is simply searched again.
        let (recorder, path) = (self.recorder.clone(), tree.recording.path(node));
        let kept = (tree.recording.nodes.len() < MOST_NODES)
            .then(|| (tree.recording.clone(), tree.unsearched.clone()));
        let Some((mut recording, unsearched)) = kept else {
            (self.tree, self.focus) = (None, None);
            return self.record_afresh();
        };
        self.open.insert(node);
        self.job = Some(Job::spawn(move |limits| {
            recording.graft(
                node,
                recorder(&path, recording.nodes[node].arrival.window, BRANCH_NODES, limits)?,
            );
            Ok(Tree::new(recording, unsearched))
        }));
    }

    /// The current step's pseudocode, for the side panel.
    pub fn describe(&self, ui: &mut Ui, desk: &mut Desk) {
        let Some(tree) = self.tree.as_ref().filter(|_| !self.blind) else { return };
        widgets::section(ui, &format!("{}, step by step", tree.recording.algorithm.label()));
        let (code, lit) = tree.recording.pseudocode(&tree.steps[self.stepper.position()]);
        widgets::code(ui, &code, lit);
        widgets::note(
            ui,
            format!(
                "▲ max   ▼ min   ● chance   ■ leaf\n{} nodes generated. Click a node to open or close it.",
                count(tree.recording.nodes[0].below + u64::from(self.counts_root))
            ),
        );
        if widgets::button(ui, "Export DOT…", "Save the top of this tree for Graphviz", None) {
            let (recorder, name) = (self.recorder.clone(), self.name.clone());
            desk.save_as("search.dot".to_owned(), move |path, limits| {
                let recording =
                    recorder(&[], Window::FULL, Recording::<G::Action>::DRAWABLE, limits)?;
                Destination::confirmed(path, Kind::Dot)
                    .save(recording.to_dot(|action| name(action)).as_bytes())
            });
        }
    }

    /// Fills the rest of `root`. `preview` draws the position under the pointer, in a game that has a board.
    pub fn show(
        &mut self,
        root: &mut Ui,
        preview: Option<fn(&Painter, Rect, &G)>,
    ) -> Vec<Shown<G::Action>> {
        let Some(tree) = &self.tree else {
            root.centered_and_justified(|ui| match &self.failure {
                Some(failure) => widgets::problem(ui, failure),
                None => widgets::busy(ui, "Recording the search"),
            });
            return Vec::new();
        };
        let before = self.stepper.position();
        if !self.blind {
            self.stepper.show(root);
            widgets::caption(
                root,
                &tree
                    .recording
                    .sentence(&tree.steps[self.stepper.position()], |action| (self.name)(action)),
            );
        }
        let now = if self.blind { tree.steps.len() - 1 } else { self.stepper.position() };
        let active = if let Event::Update(child) = tree.steps[now].event {
            child
        } else {
            tree.steps[now].node
        };
        let mut open = if self.open.is_empty() {
            layout::first_opened(&tree.recording)
        } else {
            self.open.clone()
        };
        if !self.stepper.is_at_end() {
            open.extend(tree.recording.ancestry(active).skip(1));
        }
        let places = layout::arrange(&tree.recording, &open, root.available_size());
        self.view.bounds = layout::bounds(&places);
        let focus = self
            .focus
            .take()
            .or((self.stepper.playing || before != self.stepper.position()).then_some(active));
        if let Some(place) = focus.and_then(|focus| places.iter().find(|place| place.node == focus))
        {
            self.view.follow(place.at, 20.0);
        }
        let area = self.view.show(root, true);
        let picture = drawing::Picture {
            tree,
            now,
            blind: self.blind,
            viewport: area.viewport,
            name: &*self.name,
        };
        let shown = picture.paint(&area.painter, &places, &open);

        let reach = (0.45 * area.viewport.scale).max(6.0);
        let hovered = area.response.hover_pos().and_then(|pointer| {
            places.iter().find(|place| area.viewport.place(place.at).distance(pointer) < reach)
        });
        let Some(node) = hovered.map(|place| place.node).filter(|_| !self.blind) else {
            return shown;
        };
        let clicked = area.response.clicked();
        egui::Tooltip::always_open(
            root.ctx().clone(),
            root.layer_id(),
            "node".into(),
            egui::PopupAnchor::Pointer,
        )
        .gap(16.0)
        .show(|ui| {
            ui.set_max_width(260.0);
            ui.label(RichText::new(picture.summary(node)).color(theme::TEXT));
            if let Some(preview) = preview {
                let (rect, _) =
                    ui.allocate_exact_size(egui::vec2(260.0, 170.0), egui::Sense::hover());
                preview(ui.painter(), rect, &after(&self.root, &tree.recording.path(node)));
            }
        });
        if clicked {
            self.toggle(node);
        }
        shown
    }
}

fn after<G: Game + Clone>(root: &G, path: &[G::Action]) -> G {
    let mut game = root.clone();
    for &action in path {
        game.apply(action);
    }
    game
}
