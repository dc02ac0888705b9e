//! The arena scene: a plan of games, run in the background.

mod charts;
mod games;
mod pair;
mod panel;
mod report;
mod run;
mod table;
mod ui;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use pair::{Pair, Pick};
use report::Report;
use run::Run;

use crate::app::jobs::Jobs;
use crate::app::messages::{Notify, Opened, Transport};
use crate::app::python::PythonFile;
use crate::app::ui::Title;
use crate::app::{Layer, Phase, Programs, Scene, links};
use crate::arena::{Plan, Preset};
use crate::launch::Opening;
use crate::link::{Link, Subject};
use crate::pacman::{AgentKind, AgentSpec, GhostKind, GhostSpec, Level};
use crate::{Document, Named};

pub fn plugin(app: &mut App) {
    let plan = Preset::Trap.plan().expect("the tests run every preset");
    links::add_source(app, Scene::Arena, link);
    let shown = || in_state(Scene::Arena);
    let react = (collect_results, pair::play, pair::draw, set_title);
    app.insert_resource(Arena::new(plan))
        .add_message::<Action>()
        .add_systems(Update, (open, read_file, obey).chain().in_set(Phase::Act))
        .add_systems(Update, react.chain().in_set(Phase::React).run_if(shown()))
        .add_systems(EguiPrimaryContextPass, ui::show.in_set(Layer::Scene).run_if(shown()))
        .init_resource::<pair::PairView>();
}

#[derive(Message)]
enum Action {
    Run,
    AddAgent,
    AddGhosts,
    AddLevel(Level),
    SetAgent(usize, Box<AgentSpec>),
    SetGhosts(usize, Box<GhostSpec>),
    /// Show the controls of this entry, or hide them.
    Edit(Entry),
    Remove(Entry),
    RemoveLevel(usize),
    SetNumbers {
        games: u64,
        ghost_count: usize,
        seed: u64,
    },
    ToggleSentences,
    /// Show two games side by side, or go back to the results.
    Pair(Option<Pick>),
    Transport(Transport),
}

/// An agent or a kind of ghost, by its place in the plan.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Entry {
    Agent(usize),
    Ghosts(usize),
}

#[derive(Resource)]
struct Arena {
    plan: Plan,
    edited: Option<Entry>,
    python: PythonFile,
    run: Option<Run>,
    report: Option<Report>,
    shows_sentences: bool,
    pair: Option<Pair>,
}

impl Arena {
    fn new(plan: Plan) -> Self {
        Self {
            plan,
            edited: None,
            python: default(),
            run: None,
            report: None,
            shows_sentences: false,
            pair: None,
        }
    }

    fn run(&mut self, jobs: &Jobs, programs: &Programs) {
        self.run = Some(Run::start(self.plan.clone(), programs.timeout, jobs));
    }
}

fn open(
    mut arena: ResMut<Arena>,
    mut opened: MessageReader<Opened>,
    jobs: Res<Jobs>,
    programs: Res<Programs>,
) {
    for opened in opened.read().filter(|opened| opened.scene == Scene::Arena) {
        match &opened.opening {
            Opening::Arena(plan) | Opening::Link(Link { subject: Subject::Arena(plan), .. }) => {
                *arena = Arena::new(plan.clone());
                // A lesson starts at step 0, and does not give its result away.
                if !matches!(&opened.opening, Opening::Link(Link { step: Some(0), .. })) {
                    arena.run(&jobs, &programs);
                }
            }
            Opening::Document(Document::Level(level), _) => arena.plan.levels.push(level.clone()),
            _ => arena.python.pick(opened),
        }
    }
}

/// A Python file that is picked takes the place of the agent that is being edited.
fn read_file(mut commands: Commands, mut arena: ResMut<Arena>, mut jobs: ResMut<Jobs>) {
    let Arena { plan, python, edited: Some(Entry::Agent(index)), .. } = &mut *arena else { return };
    if let Some(agent) = plan.agents.get_mut(*index)
        && let Some(picked) = python.read(agent, &mut jobs, &mut commands)
    {
        *agent = picked;
    }
}

fn link(arena: Res<Arena>) -> crate::Result<Link> {
    Ok(Link::new(Subject::Arena(arena.plan.clone())))
}

fn obey(
    mut arena: ResMut<Arena>,
    mut actions: ResMut<Messages<Action>>,
    jobs: Res<Jobs>,
    programs: Res<Programs>,
) {
    for action in actions.drain() {
        let Arena { plan, edited, pair, .. } = &mut *arena;
        match action {
            Action::Run => arena.run(&jobs, &programs),
            Action::AddAgent => {
                *edited = Some(Entry::Agent(plan.agents.len()));
                plan.agents.push(AgentSpec::new(AgentKind::Reflex));
            }
            Action::AddGhosts => {
                *edited = Some(Entry::Ghosts(plan.ghosts.len()));
                plan.ghosts.push(GhostSpec::new(unused_ghosts(plan)));
            }
            Action::AddLevel(level) => plan.levels.push(level),
            Action::SetAgent(index, agent) => replace(&mut plan.agents, index, *agent),
            Action::SetGhosts(index, ghosts) => replace(&mut plan.ghosts, index, *ghosts),
            Action::Edit(entry) => *edited = Some(entry).filter(|&entry| *edited != Some(entry)),
            Action::Remove(entry) => {
                *edited = None;
                match entry {
                    Entry::Agent(index) => remove(&mut plan.agents, index),
                    Entry::Ghosts(index) => remove(&mut plan.ghosts, index),
                }
            }
            Action::RemoveLevel(index) => remove(&mut plan.levels, index),
            Action::SetNumbers { games, ghost_count, seed } => {
                *plan = Plan { games, ghost_count, seed, ..plan.clone() };
            }
            Action::ToggleSentences => arena.shows_sentences = !arena.shows_sentences,
            Action::Pair(pick) => {
                *pair = pick.and_then(|pick| Pair::start(pick, plan, programs.timeout, &jobs));
            }
            Action::Transport(command) => {
                pair.iter_mut().for_each(|pair| pair.stepper.obey(command))
            }
        }
    }
}

fn unused_ghosts(plan: &Plan) -> GhostKind {
    let mut kinds = GhostKind::NAMES.iter().map(|named| named.1);
    kinds
        .find(|&kind| plan.ghosts.iter().all(|ghosts| ghosts.kind != kind))
        .unwrap_or(GhostKind::Minimax)
}

fn replace<T>(entries: &mut [T], index: usize, new: T) {
    if let Some(entry) = entries.get_mut(index) {
        *entry = new;
    }
}

/// Another plan may have been opened since the click.
fn remove<T>(entries: &mut Vec<T>, index: usize) {
    if index < entries.len() {
        entries.remove(index);
    }
}

fn collect_results(mut commands: Commands, mut arena: ResMut<Arena>, mut jobs: ResMut<Jobs>) {
    let Some(ending) = arena.run.as_mut().and_then(|run| run.poll(&mut jobs)) else { return };
    match (ending, arena.run.take()) {
        (Ok(results), Some(run)) => {
            results.forfeits().for_each(|message| commands.warn(message));
            arena.report = Some(Report::new(results, &run.plan));
        }
        (ending, _) => {
            ending.err().iter().for_each(|error| commands.report_unless_cancelled(error))
        }
    }
}

fn set_title(arena: Res<Arena>, mut title: ResMut<Title>) {
    title.0 = match (&arena.pair, &arena.run) {
        (Some(pair), _) => format!("Arena: side by side, move {}", pair.stepper.position()),
        (None, Some(_)) => "Arena: running".to_owned(),
        (None, None) => "Arena".to_owned(),
    };
}
