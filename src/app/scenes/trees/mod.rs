//! The game-tree scene: a tree from a file or by chance, with editable leaves and a practice mode.

mod panel;
mod practice;
mod ui;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use practice::Practice;

use crate::app::desk::{Desk, Opened};
use crate::app::jobs::Derived;
use crate::app::ui::explorer::{Explorer, Shown};
use crate::app::ui::inspector::Comparison;
use crate::app::{Layer, Phase, Scene};
use crate::launch::Opening;
use crate::lecture::{Answer, Position, Tree, UnnamedTree};
use crate::platform::files;
use crate::search::{Algorithm, Decision, Limits};
use crate::{Document, seed};

pub fn plugin(app: &mut App) {
    let shown = || in_state(Scene::Trees);
    app.init_resource::<Trees>()
        .add_systems(Update, (open, advance.run_if(shown())).chain().in_set(Phase::Advance))
        .add_systems(EguiPrimaryContextPass, ui::show.in_set(Layer::Scene).run_if(shown()));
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
    .counting_root()
}

fn random_tree(levels: u32, branching: u32, algorithm: Algorithm) -> Tree {
    let unnamed = UnnamedTree::random(
        levels,
        &(branching.min(2)..=branching),
        20,
        &mut seed::rng(&[seed::fresh()]),
    );
    unnamed.to_tree(algorithm, 2, levels.div_ceil(2))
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
