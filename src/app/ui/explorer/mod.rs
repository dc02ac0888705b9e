//! The one tree view: any textbook search, browsed and replayed step by step.

mod panel;

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use bevy::prelude::*;
pub use panel::{ExplorerPanel, ShownTree};

use super::dialogs::dialog_is_open;
use super::view::View;
use crate::app::jobs::{Job, Jobs, fresh_id};
use crate::app::messages::{Animating, Notify, Opened, Transport};
use crate::app::playback::frame_seconds;
use crate::app::stepper::Stepper;
use crate::app::{Phase, Scene};
use crate::drawing::tree::{Detail, layout};
use crate::game_search::{GameSearch, RecordedTree};
use crate::jobs::{ExpandNode, RecordTree};
use crate::launch::Opening;
use crate::search::{Event, NodeId};

/// Past this, the recording starts afresh, so that browsing holds bounded memory.
const MOST_NODES: usize = 400_000;

pub fn plugin(app: &mut App) {
    app.init_resource::<Explorers>()
        .add_message::<Action>()
        .add_systems(Update, (open, obey, pause.run_if(dialog_is_open)).chain().in_set(Phase::Act))
        .add_systems(Update, advance.in_set(Phase::Render));
}

/// What the user asks of the current scene's tree.
#[derive(Message, Clone, Copy)]
enum Action {
    Transport(Transport),
    OpenOrClose(NodeId),
    RecordAgain,
}

/// The tree view of each scene that has one open.
#[derive(Resource, Default)]
pub struct Explorers {
    by_scene: HashMap<Scene, Explorer>,
    /// The step that a link asks for, until its scene's search has been recorded.
    linked_step: Option<(Scene, usize)>,
}

impl Explorers {
    /// Makes a scene's view show a search. Another `subject` is another tree. Another `version` of
    /// the same one keeps its place on the screen.
    pub fn want(
        &mut self,
        scene: Scene,
        subject: impl Hash,
        version: u64,
        search: impl FnOnce() -> GameSearch,
    ) {
        let subject = self.by_scene.hasher().hash_one(subject);
        match self.by_scene.get_mut(&scene).filter(|explorer| explorer.subject == subject) {
            Some(explorer) if explorer.version == version => {}
            Some(explorer) => {
                explorer.version = version;
                explorer.search = search();
                explorer.work = Work::Due;
            }
            None => {
                self.by_scene.insert(scene, Explorer::new(subject, version, search()));
            }
        }
    }

    /// The step that a scene's view stands at, if it has one.
    pub fn step(&self, scene: Scene) -> Option<usize> {
        let explorer = self.by_scene.get(&scene)?;
        explorer.recorded().map(|_| explorer.stepper.position())
    }

    pub fn close(&mut self, scene: Scene) {
        self.by_scene.remove(&scene);
    }
}

struct Explorer {
    subject: u64,
    version: u64,
    search: GameSearch,
    work: Work,
    /// It stays on the screen until the next one is ready.
    tree: Option<crate::Result<Arc<RecordedTree>>>,
    /// The nodes whose children are in view.
    open: HashSet<NodeId>,
    /// Changes with `tree` and `open`.
    shape_id: u64,
    stepper: Stepper,
    /// The node to bring into view.
    focus: Option<NodeId>,
    layout: layout::Layout,
    view: View,
    /// How it was last shown.
    detail: Option<Detail>,
}

enum Work {
    None,
    /// The whole search is yet to be recorded.
    Due,
    Recording(Option<Job<Arc<RecordedTree>>>),
    Expanding(NodeId, Option<Job<Arc<RecordedTree>>>),
}

impl Explorer {
    fn new(subject: u64, version: u64, search: GameSearch) -> Self {
        Self {
            subject,
            version,
            search,
            work: Work::Due,
            tree: None,
            open: HashSet::new(),
            shape_id: fresh_id(),
            stepper: Stepper::new(0),
            focus: None,
            layout: default(),
            view: View::at_most(130.0),
            detail: None,
        }
    }

    fn recorded(&self) -> Option<&Arc<RecordedTree>> {
        self.tree.as_ref()?.as_ref().ok()
    }

    /// The node that the current step is about.
    fn active_node(&self) -> Option<NodeId> {
        let step = self.recorded()?.steps[self.stepper.position()];
        Some(if let Event::Update(child) = step.event { child } else { step.node })
    }

    fn record_again(&mut self) {
        self.tree = None;
        self.work = Work::Due;
    }

    fn open_or_close(&mut self, node: NodeId, jobs: &Jobs) {
        let tree = self.recorded().filter(|tree| node < tree.recording.nodes.len());
        let (Some(tree), Work::None) = (tree.cloned(), &self.work) else { return };
        if !tree.recording.nodes[node].is_folded() {
            if node != 0 && !self.open.remove(&node) {
                self.open.insert(node);
            }
            self.focus = Some(node);
            self.shape_id = fresh_id();
        } else if tree.recording.nodes.len() < MOST_NODES {
            let request = ExpandNode { tree, node };
            self.work = Work::Expanding(node, Some(jobs.start(request)));
        } else {
            self.record_again();
        }
    }

    fn collect(&mut self, jobs: &mut Jobs, commands: &mut Commands) {
        match &mut self.work {
            Work::None => {}
            Work::Due => {
                self.work = Work::Recording(Some(jobs.start(RecordTree(self.search.clone()))))
            }
            Work::Recording(job) => {
                if let Some(result) = jobs.poll(job) {
                    self.work = Work::None;
                    self.show_recording(result);
                }
            }
            &mut Work::Expanding(node, ref mut job) => {
                let Some(result) = jobs.poll(job) else { return };
                self.work = Work::None;
                match result {
                    Ok(tree) => self.show_expansion(node, tree),
                    Err(error) => commands.report_unless_cancelled(&error),
                }
            }
        }
    }

    fn show_recording(&mut self, result: crate::Result<Arc<RecordedTree>>) {
        if let Ok(tree) = &result {
            self.stepper = Stepper::new(tree.steps.len() - 1);
            self.open = layout::first_opened(&tree.recording);
        }
        self.tree = Some(result);
        self.shape_id = fresh_id();
    }

    /// The expansion adds steps, so the current one gets another number.
    fn show_expansion(&mut self, node: NodeId, tree: Arc<RecordedTree>) {
        let earlier = self.recorded().filter(|_| !self.stepper.is_at_end());
        let step = earlier.map(|earlier| earlier.steps[self.stepper.position()]);
        self.stepper = Stepper::new(tree.steps.len() - 1);
        if let Some(step) = step {
            let same =
                tree.steps.iter().position(|new| (new.node, new.event) == (step.node, step.event));
            self.stepper.seek(same.unwrap_or(0));
        }
        self.open.insert(node);
        self.focus = Some(node);
        self.tree = Some(Ok(tree));
        self.shape_id = fresh_id();
    }
}

fn open(mut opened: MessageReader<Opened>, mut explorers: ResMut<Explorers>) {
    for Opened { scene, opening, .. } in opened.read() {
        explorers.linked_step = None;
        if let Opening::Link(link) = opening {
            explorers.close(*scene);
            explorers.linked_step = link.step.map(|step| (*scene, step));
        }
    }
}

fn obey(
    mut actions: MessageReader<Action>,
    mut explorers: ResMut<Explorers>,
    scene: Res<State<Scene>>,
    jobs: Res<Jobs>,
) {
    for &action in actions.read() {
        let Some(explorer) = explorers.by_scene.get_mut(scene.get()) else { continue };
        match action {
            Action::Transport(command) => {
                explorer.stepper.obey(command);
                explorer.focus = explorer.active_node();
            }
            Action::OpenOrClose(node) => explorer.open_or_close(node, &jobs),
            Action::RecordAgain => explorer.record_again(),
        }
    }
}

fn pause(mut explorers: ResMut<Explorers>) {
    for explorer in explorers.by_scene.values_mut() {
        explorer.stepper.playing = false;
    }
}

fn advance(
    mut commands: Commands,
    mut explorers: ResMut<Explorers>,
    mut jobs: ResMut<Jobs>,
    scene: Res<State<Scene>>,
    time: Res<Time>,
) {
    let Explorers { by_scene, linked_step } = &mut *explorers;
    let Some(explorer) = by_scene.get_mut(scene.get()) else { return };
    explorer.collect(&mut jobs, &mut commands);
    let is_ready = |linked: &mut (Scene, usize)| linked.0 == **scene && explorer.tree.is_some();
    if let Some((_, step)) = linked_step.take_if(is_ready) {
        explorer.stepper.seek(step);
        explorer.focus = explorer.active_node();
    }
    if explorer.stepper.advance(frame_seconds(&time)) {
        explorer.focus = explorer.active_node();
        commands.write_message(Animating);
    }
}
