//! The game-tree scene: a tree from a file or by chance, with editable leaves and a practice mode.

mod panel;
mod practice;
mod ui;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use practice::Practice;

use crate::app::jobs::{Derived, Jobs};
use crate::app::messages::{EndLesson, Opened};
use crate::app::ui::Title;
use crate::app::ui::explorer::Explorers;
use crate::app::undo::{self, Editable, Gesture, Origin, UndoStack};
use crate::app::{Layer, Phase, Scene, links};
use crate::game_search::GameSearch;
use crate::jobs::{Compare, Comparison, SearchTree};
use crate::launch::Opening;
use crate::lecture::{Tree, UnnamedTree};
use crate::link::{Link, Subject};
use crate::platform::files;
use crate::search::{Algorithm, Decision};
use crate::unsaved::Content;
use crate::{Document, seed};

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
    MakeRandom(RandomShape),
    SetLeaf { node: usize, value: f64, gesture: Gesture },
    SetSearch { algorithm: Algorithm, depth: u32, gesture: Gesture },
    TogglePractice,
}

#[derive(Clone, Copy)]
struct RandomShape {
    levels: u32,
    /// The most moves per node.
    branching: u32,
}

impl Default for RandomShape {
    fn default() -> Self {
        Self { levels: 3, branching: 3 }
    }
}

/// What the user has typed or pointed at, which changes no tree.
#[derive(Resource, Default)]
struct Form {
    random: RandomShape,
    practice: Option<Practice>,
    /// The leaf that shows a number field.
    edited_leaf: Option<usize>,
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

fn random_tree(RandomShape { levels, branching }: RandomShape, algorithm: Algorithm) -> Tree {
    let mut rng = seed::rng(&[seed::fresh()]);
    let unnamed = UnnamedTree::random(levels, &(branching.min(2)..=branching), 20, &mut rng);
    unnamed.to_tree(algorithm, 2, levels.div_ceil(2))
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
            form.practice = practice.then(Practice::default);
        }
        let Opening::Document(Document::Tree(tree), path) = &opened.opening else { continue };
        let name = Some(files::stem(path)).filter(|name| !name.is_empty());
        let origin = Origin::named(name.as_deref().unwrap_or("tree"));
        trees.open(Origin { watched: opened.file.clone(), ..origin }, tree.clone(), &mut commands);
        form.practice = None;
    }
}

fn link(trees: Res<Trees>, form: Res<Form>, explorers: Res<Explorers>) -> crate::Result<Link> {
    let subject = Subject::Tree {
        name: trees.origin().name.clone(),
        tree: trees.content().clone(),
        practice: form.practice.is_some(),
    };
    Ok(Link { step: explorers.step(Scene::Trees), ..Link::new(subject) })
}

fn obey(
    mut commands: Commands,
    mut trees: ResMut<Trees>,
    mut form: ResMut<Form>,
    mut actions: MessageReader<Action>,
) {
    // A student's answer was for the tree as it stood.
    let copy = |trees: &Trees| Tree { submitted: None, ..Tree::clone(trees.content()) };
    for action in actions.read() {
        match *action {
            Action::MakeRandom(shape) => {
                let tree = random_tree(shape, trees.content().algorithm);
                trees.open(Origin::named("random"), tree.into(), &mut commands);
                commands.write_message(EndLesson);
            }
            Action::SetLeaf { node, value, gesture } => {
                let mut tree = copy(&trees);
                // Another tree may have been opened since.
                if let Some(leaf) = tree.nodes.get_mut(node) {
                    leaf.value = Some(value);
                    trees.edit(tree.into(), gesture);
                }
            }
            Action::SetSearch { algorithm, depth, gesture } => {
                let tree = Tree { algorithm, depth, ..copy(&trees) };
                trees.adjust(tree.into(), gesture);
            }
            Action::TogglePractice => {
                form.practice = form.practice.is_none().then(Practice::default)
            }
        }
    }
}

/// Forgets what belongs to an earlier tree, however this one came.
fn reset_form(
    trees: Res<Trees>,
    mut form: ResMut<Form>,
    mut findings: ResMut<Findings>,
    mut known: Local<u64>,
) {
    if std::mem::replace(&mut *known, trees.origin().id) != trees.origin().id {
        form.practice = form.practice.is_some().then(Practice::default);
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
