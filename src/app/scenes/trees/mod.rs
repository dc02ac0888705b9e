//! The game-tree scene: a tree to step through, to build, or to practise on.

mod build;
mod panel;
mod practice;
mod ui;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use practice::Practice;

use crate::Document;
use crate::app::jobs::{Derived, Jobs};
use crate::app::messages::{EndLesson, Notify, Opened};
use crate::app::ui::Title;
use crate::app::ui::explorer::Explorers;
use crate::app::undo::{self, Editable, Gesture, Origin, UndoStack};
use crate::app::{Layer, Phase, Scene, links};
use crate::game_search::GameSearch;
use crate::jobs::{Compare, Comparison, SearchTree};
use crate::launch::Opening;
use crate::lecture::{Tree, TreeEdit};
use crate::link::{Link, Subject};
use crate::platform::files;
use crate::search::{Algorithm, Decision};
use crate::unsaved::Content;

/// For how many versions of a tree the answers are kept.
const MOST_KEPT_ANSWERS: usize = 100;

pub fn plugin(app: &mut App) {
    let (name, tree) = samples().next().expect("a sample tree is built in");
    undo::add_editor(app, &name, tree);
    links::add_source(app, Scene::Trees, link);
    let shown = || in_state(Scene::Trees);
    app.init_resource::<Findings>()
        .init_resource::<Form>()
        .add_message::<Action>()
        .add_systems(Update, (open, obey, reset_form).chain().in_set(Phase::Act))
        .add_systems(Update, search.in_set(Phase::React).run_if(shown()))
        .add_systems(EguiPrimaryContextPass, ui::show.in_set(Layer::Scene).run_if(shown()))
        .add_systems(OnExit(Scene::Trees), |mut findings: ResMut<Findings>| {
            findings.decision.suspend();
            findings.comparison.suspend();
        });
}

type Trees = UndoStack<Arc<Tree>>;

impl Editable for Arc<Tree> {
    const SCENE: Scene = Scene::Trees;
    const KIND: &'static str = "tree";

    fn bytes(&self) -> usize {
        // With their names.
        2 * (size_of_val(self.nodes.as_slice()) + size_of_val(self.branches.as_slice()))
    }

    fn to_content(&self) -> Content {
        Content::Tree(self.clone())
    }

    fn from_content(content: Content) -> Option<Self> {
        if let Content::Tree(tree) = content { Some(tree) } else { None }
    }
}

#[derive(Message)]
enum Action {
    MakeExercise(ExerciseShape),
    /// A tree in one line.
    MakeTyped(String),
    MakeBlank,
    /// A node is known by its name, since an edit may give it another number.
    Edit {
        node: String,
        edit: TreeEdit,
        gesture: Gesture,
    },
    SetSearch {
        algorithm: Algorithm,
        depth: u32,
        gesture: Gesture,
    },
    /// Enters a mode, or leaves it.
    Toggle(Mode),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Mode {
    #[default]
    Watch,
    Build,
    Practice,
}

#[derive(Clone, Copy, PartialEq)]
struct ExerciseShape {
    seed: u64,
    levels: u32,
    /// The most moves per node.
    branching: u32,
}

impl Default for ExerciseShape {
    fn default() -> Self {
        Self { seed: 0, levels: 3, branching: 3 }
    }
}

/// What the user has typed or pointed at, which changes no tree.
#[derive(Resource, Default)]
struct Form {
    mode: Mode,
    exercise: ExerciseShape,
    notation: String,
    practice: Practice,
    /// The answers for other versions of the tree, the latest last, which Undo and Redo bring back.
    earlier_practice: Vec<(u64, Practice)>,
    selected: build::Selection,
    /// The name of the leaf that shows a number field outside the builder.
    edited_leaf: Option<String>,
}

/// By the tree's version.
#[derive(Resource, Default)]
struct Findings {
    decision: Derived<u64, Decision<u32>>,
    comparison: Derived<u64, Comparison>,
}

fn samples() -> impl Iterator<Item = (String, Arc<Tree>)> {
    Document::samples().filter_map(|(name, document)| {
        if let Document::Tree(tree) = document { Some((name, tree)) } else { None }
    })
}

fn open(
    mut commands: Commands,
    mut trees: ResMut<Trees>,
    mut form: ResMut<Form>,
    mut opened: MessageReader<Opened>,
) {
    for opened in opened.read() {
        if let Opening::Link(Link { subject: Subject::Tree { name, tree, practice }, .. }) =
            &opened.opening
        {
            trees.open(Origin::named(name), tree.clone(), &mut commands);
            form.mode = if *practice { Mode::Practice } else { Mode::Watch };
        }
        let Opening::Document(Document::Tree(tree), path) = &opened.opening else { continue };
        let name = Some(files::stem(path)).filter(|name| !name.is_empty());
        let origin = Origin::named(name.as_deref().unwrap_or("tree"));
        trees.open(Origin { watched: opened.file.clone(), ..origin }, tree.clone(), &mut commands);
        if !opened.reloaded {
            form.mode = Mode::Watch;
        }
    }
}

fn link(trees: Res<Trees>, form: Res<Form>, explorers: Res<Explorers>) -> crate::Result<Link> {
    let subject = Subject::Tree {
        name: trees.origin().name.clone(),
        tree: trees.content().clone(),
        practice: form.mode == Mode::Practice,
    };
    Ok(Link { step: explorers.step(Scene::Trees), ..Link::new(subject) })
}

fn obey(
    mut commands: Commands,
    mut trees: ResMut<Trees>,
    mut form: ResMut<Form>,
    mut actions: MessageReader<Action>,
) {
    for action in actions.read() {
        let algorithm = trees.content().algorithm;
        match *action {
            Action::MakeExercise(shape @ ExerciseShape { seed, levels, branching }) => {
                let tree = Tree::exercise(seed, levels, branching, algorithm);
                trees.open(Origin::named(&format!("exercise-{seed}")), tree.into(), &mut commands);
                form.exercise = shape;
                commands.write_message(EndLesson);
            }
            Action::MakeTyped(ref notation) => {
                let Some(tree) = commands.report(Tree::from_notation(notation, algorithm)) else {
                    continue;
                };
                trees.create("tree", tree.into(), &mut commands);
                commands.write_message(EndLesson);
            }
            Action::MakeBlank => {
                let tree = Tree::from_notation("[0, 0]", algorithm).expect("it is well formed");
                trees.open(Origin::named("tree"), tree.into(), &mut commands);
                form.mode = Mode::Build;
                commands.write_message(EndLesson);
            }
            Action::Edit { ref node, ref edit, gesture } => {
                // Another tree may have been opened since.
                let Some(index) = trees.content().find(node) else { continue };
                let Some(tree) = commands.report(trees.content().edited(index, edit.clone()))
                else {
                    continue;
                };
                if trees
                    .content()
                    .find(&form.selected.name)
                    .is_none_or(|selected| selected == index)
                {
                    form.selected.name = build::selected_after(trees.content(), index, edit);
                }
                trees.edit(tree.into(), gesture);
            }
            Action::SetSearch { algorithm, depth, gesture } => {
                // A student's answer was for the search as it stood.
                let tree =
                    Tree { algorithm, depth, submitted: None, ..Tree::clone(trees.content()) };
                trees.adjust(tree.into(), gesture);
            }
            Action::Toggle(mode) => form.mode = if form.mode == mode { Mode::Watch } else { mode },
        }
    }
}

/// Forgets what belongs to an earlier tree, however this one came.
fn reset_form(
    trees: Res<Trees>,
    mut form: ResMut<Form>,
    mut findings: ResMut<Findings>,
    mut known: Local<[u64; 2]>,
) {
    let [origin, version] = std::mem::replace(&mut *known, [trees.origin().id, trees.version()]);
    if version != trees.version() {
        let Form { practice, earlier_practice: earlier, .. } = &mut *form;
        let kept = earlier.extract_if(.., |(version, _)| *version == trees.version()).next();
        let left = std::mem::replace(practice, kept.map(|kept| kept.1).unwrap_or_default());
        earlier.extend(left.is_begun().then_some((version, left)));
        earlier.drain(..earlier.len().saturating_sub(MOST_KEPT_ANSWERS));
    }
    if origin != trees.origin().id {
        form.selected = default();
        form.edited_leaf = None;
        *findings = default();
    }
}

fn search(
    trees: Res<Trees>,
    mut findings: ResMut<Findings>,
    mut explorers: ResMut<Explorers>,
    mut jobs: ResMut<Jobs>,
    mut title: ResMut<Title>,
) {
    let search = || GameSearch::Tree(trees.content().clone());
    findings.decision.want(&mut jobs, trees.version(), || SearchTree(trees.content().clone()));
    findings.comparison.want(&mut jobs, trees.version(), || Compare(search()));
    explorers.want(Scene::Trees, trees.origin().id, trees.version(), search);
    title.0 = format!("Game tree: {}", trees.origin().name);
}
