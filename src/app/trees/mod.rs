//! The game-tree scene: a tree from a file or by chance, with editable leaves and a practice mode.

mod practice;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Ui, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use practice::Practice;

use super::desk::{Desk, Opened, Request};
use super::explorer::{Explorer, Shown};
use super::inspector::Comparison;
use super::jobs::Derived;
use super::{Layer, Phase, Scene, inspector, theme, widgets};
use crate::art::palette;
use crate::launch::Opening;
use crate::lecture::{Answer, Position, Sprout, Tree};
use crate::search::{Algorithm, Decision, Limits, MAX_DEPTH, Role};
use crate::{Document, files, seed};

pub fn plugin(app: &mut App) {
    let shown = || in_state(Scene::Trees);
    app.init_resource::<Trees>()
        .add_systems(Update, (open, advance.run_if(shown())).chain().in_set(Phase::Advance))
        .add_systems(EguiPrimaryContextPass, show.in_set(Layer::Scene).run_if(shown()));
}

#[derive(Resource)]
struct Trees {
    name: String,
    tree: Arc<Tree>,
    /// Counts the changes to `tree`.
    revision: u64,
    explorer: Explorer<Position>,
    answer: Derived<u64, (Decision<u32>, Answer)>,
    comparison: Derived<u64, Comparison<u32>>,
    practice: Option<Practice>,
    /// The leaf whose value is being edited.
    edited: Option<usize>,
    /// The levels and the branching of a random tree.
    shape: (u32, u32),
}

fn explorer(tree: &Arc<Tree>) -> Explorer<Position> {
    let names = tree.clone();
    Explorer::new(Position::root(tree.clone()), tree.textbook(), true, move |branch: u32| {
        names.branches[branch as usize].action.clone()
    })
}

fn random_tree(levels: u32, branching: u32, algorithm: Algorithm) -> Tree {
    let sprout = Sprout::random(
        levels,
        &(branching.min(2)..=branching),
        20,
        &mut seed::rng(&[seed::fresh()]),
    );
    sprout.to_tree(algorithm, 2, levels.div_ceil(2))
}

impl Default for Trees {
    fn default() -> Self {
        let (name, tree) = samples().next().unwrap_or_else(|| {
            ("random".to_owned(), random_tree(2, 3, Algorithm::AlphaBeta).into())
        });
        Self {
            name,
            explorer: explorer(&tree),
            tree,
            revision: 0,
            answer: default(),
            comparison: default(),
            practice: None,
            edited: None,
            shape: (3, 3),
        }
    }
}

fn samples() -> impl Iterator<Item = (String, Arc<Tree>)> {
    Document::samples().filter_map(|(name, document)| {
        if let Document::Tree(tree) = document { Some((name, tree)) } else { None }
    })
}

impl Trees {
    fn replace(&mut self, name: String, tree: Arc<Tree>) {
        (self.name, self.explorer, self.tree, self.edited) = (name, explorer(&tree), tree, None);
        (self.answer, self.comparison) = default();
        self.practice = self.practice.take().map(|_| Practice::default());
    }

    /// Changes values or settings. The tree keeps its shape, and so its place on the screen.
    fn edit(&mut self, change: impl FnOnce(&mut Tree)) {
        let tree = Arc::make_mut(&mut self.tree);
        change(tree);
        tree.submitted = None;
        self.revision += 1;
        let earlier = std::mem::replace(&mut self.explorer, explorer(&self.tree));
        self.explorer.succeed(earlier);
    }

    /// The state that a shown node stands for.
    fn state(&self, node: &Shown<u32>) -> usize {
        node.action.map_or(0, |branch| self.tree.branches[branch as usize].to as usize)
    }
}

fn open(mut scene: ResMut<Trees>, mut opened: MessageReader<Opened>) {
    for opened in opened.read() {
        if let Opening::Document(Document::Tree(tree), path) = &opened.opening {
            let name = Some(files::stem(path))
                .filter(|name| !name.is_empty())
                .unwrap_or("tree".to_owned());
            scene.practice = None;
            scene.replace(name, tree.clone());
        }
    }
}

fn advance(mut scene: ResMut<Trees>, mut desk: ResMut<Desk>, time: Res<Time>) {
    let (revision, tree, again) = (scene.revision, scene.tree.clone(), scene.tree.clone());
    scene.answer.want(revision, || move |limits: &Limits| tree.search(limits));
    scene.comparison.want(revision, || {
        move |limits: &Limits| {
            Comparison::run(again.textbook(), &mut Position::root(again.clone()), limits)
        }
    });
    scene.explorer.blind = scene.practice.is_some();
    desk.animating |= scene.explorer.advance(time.delta_secs());
    desk.title = format!("Game tree: {}", scene.name);
}

fn show(mut contexts: EguiContexts, mut scene: ResMut<Trees>, mut desk: ResMut<Desk>) -> Result {
    let scene = &mut *scene;
    let mut root = desk.root(contexts.ctx_mut()?);
    widgets::side(&mut root, |ui| panel(ui, scene, &mut desk));
    let mut practising = scene.practice.is_some();
    widgets::header(&mut root, &scene.name, scene.tree.algorithm.label(), |ui| {
        widgets::toggle(
            ui,
            &mut practising,
            "Practice",
            "Work the search out yourself, and have it checked",
            Some(Key::P),
        );
    });
    scene.practice = practising.then(|| scene.practice.take().unwrap_or_default());
    if let Some(practice) = &scene.practice {
        widgets::caption(&mut root, &practice.caption(scene.tree.algorithm));
    }
    desk.stage = root.available_rect_before_wrap();
    let shown = scene.explorer.show(&mut root, None);
    let mut overlay = root.new_child(egui::UiBuilder::new().max_rect(desk.stage));
    overlay.set_clip_rect(root.available_rect_before_wrap());
    match &mut scene.practice {
        Some(practice) => practice.overlay(&mut overlay, &shown, scene.tree.algorithm),
        None => annotate(&mut overlay, scene, &shown),
    }
    Ok(())
}

/// Lets leaves be edited in place, and marks where a student's agent went another way.
fn annotate(ui: &mut Ui, scene: &mut Trees, shown: &[Shown<u32>]) {
    for node in shown {
        let state = scene.state(node);
        let name = &scene.tree.nodes[state].name;
        if let Some(submitted) = &scene.tree.submitted {
            let chose = node.level == 1
                && node.action.map(|branch| &scene.tree.branches[branch as usize].action)
                    == submitted.action.as_ref();
            let fault = match (submitted.generated.contains(name), node.value.is_some()) {
                (true, false) => Some("yours generated this"),
                (false, true) => Some("yours missed this"),
                _ => None,
            };
            let remarks = fault
                .map(|fault| (fault, palette::BAD))
                .into_iter()
                .chain(chose.then_some(("your move", palette::ORANGE)));
            for (line, (remark, colour)) in remarks.enumerate() {
                ui.painter().circle_stroke(node.at, 0.62 * node.size, (2.0, theme::ink(colour)));
                widgets::tag(
                    ui.painter(),
                    node.at + vec2(0.0, 0.85 * node.size + 16.0 * line as f32),
                    remark,
                    12.0,
                    theme::ink(colour),
                );
            }
        } else if node.size >= 30.0 && node.role == Role::Leaf {
            widgets::label(
                ui.painter(),
                node.at + vec2(0.0, 0.46 * node.size),
                name,
                11.0,
                theme::MUTED,
            );
        }
        if node.role != Role::Leaf {
            continue;
        }
        let rect = egui::Rect::from_center_size(node.at, vec2(0.84, 0.56) * node.size);
        if scene.edited != Some(state) {
            if ui
                .input(|input| input.pointer.hover_pos())
                .is_some_and(|pointer| rect.contains(pointer))
                && !ui.input(|input| input.pointer.any_down())
                && !ui.ctx().text_edit_focused()
            {
                scene.edited = Some(state);
            }
            continue;
        }
        let mut value = scene.tree.nodes[state].value.unwrap_or_default();
        let field = egui::DragValue::new(&mut value)
            .speed(0.1)
            .max_decimals(2)
            .range(-1e9..=1e9)
            .clamp_existing_to_range(false);
        let response = ui
            .scope_builder(egui::UiBuilder::new().id_salt(("leaf", state)), |ui| {
                ui.put(rect, field)
            })
            .inner;
        if response.changed() {
            scene.edit(|tree| {
                tree.nodes[state].value =
                    Some(if response.dragged() { value.round() } else { value })
            });
        }
        response.on_hover_text("Drag, or click and type, to change this leaf");
    }
}

fn panel(ui: &mut Ui, scene: &mut Trees, desk: &mut Desk) {
    widgets::section(ui, "Tree");
    widgets::row(ui, "Sample", |ui| {
        widgets::list(
            ui,
            "sample",
            &scene.name.clone(),
            "The trees that come with Plyground",
            |ui| {
                for (name, tree) in samples() {
                    if ui.selectable_label(scene.name == name, &name).clicked() {
                        desk.requests.push(Request::Show(
                            Opening::Document(Document::Tree(tree), name.into()),
                            None,
                        ));
                    }
                }
            },
        );
    });
    widgets::row(ui, "Random", |ui| {
        widgets::number(ui, "Levels", &mut scene.shape.0, 1..=8);
        ui.label("×");
        widgets::number(ui, "The most moves per node", &mut scene.shape.1, 1..=5);
        if widgets::button(ui, "New", "Make a random tree", Some(Key::N)) {
            scene.replace(
                "random".to_owned(),
                random_tree(scene.shape.0, scene.shape.1, scene.tree.algorithm).into(),
            );
        }
    });
    ui.horizontal(|ui| {
        if widgets::button(ui, "Open…", "Open one of the course's .test files (Ctrl+O)", None) {
            desk.requests.push(Request::AskForFile);
        }
        if widgets::command_button(ui, "Save…", "Save this tree as a .test file", Key::S) {
            let text = scene.tree.to_text();
            desk.save_as(format!("{}.test", scene.name), move |path, _| {
                files::save(path, text.as_bytes())
            });
        }
    });
    search_settings(ui, scene);
    if let Some(failure) = scene.answer.error() {
        widgets::problem(ui, failure);
    }
    if let Some(practice) = &mut scene.practice {
        return practice.controls(ui);
    }
    scene.explorer.describe(ui, desk);
    let name = |branch: u32| scene.tree.branches[branch as usize].action.clone();
    if let Some((decision, _)) = scene.answer.latest() {
        inspector::choices(ui, decision, 1.0, name, |choice| choice.bound.show(choice.value));
    }
    Comparison::show(scene.comparison.latest(), ui, "Each search here", 1, name);
}

fn search_settings(ui: &mut Ui, scene: &mut Trees) {
    widgets::section(ui, "Search");
    let before = (scene.tree.algorithm, scene.tree.depth);
    let (mut ties, mut depth) = (before.0 == Algorithm::AlphaBetaPruningTies, before.1);
    let mut algorithm = if ties { Algorithm::AlphaBeta } else { before.0 };
    widgets::choice(ui, "Agent", "The search to run", &mut algorithm);
    widgets::row(ui, "Depth", |ui| {
        widgets::number(ui, "How many rounds to search", &mut depth, 1..=MAX_DEPTH);
        if algorithm.prunes() {
            ui.checkbox(&mut ties, "Prune on ties")
                .on_hover_text("Cut on ≥ and ≤, as Russell and Norvig do");
        }
    });
    let algorithm =
        if algorithm.prunes() && ties { Algorithm::AlphaBetaPruningTies } else { algorithm };
    if (algorithm, depth) != before {
        scene.edit(|tree| (tree.algorithm, tree.depth) = (algorithm, depth));
    }
}
