//! The arena scene: a plan of games, run in the background.

mod report;
mod panel;
mod run;
mod ui;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use report::Report;
use run::Run;

use crate::Document;
use crate::app::jobs::Jobs;
use crate::app::messages::{Notify, Opened};
use crate::app::ui::Title;
use crate::app::{Layer, Phase, Programs, Scene, links};
use crate::arena::{Plan, Preset};
use crate::launch::Opening;
use crate::link::{Link, Subject};
use crate::pacman::{AgentKind, AgentSpec, GhostSpec, Level};
use crate::support::error::error;
use crate::support::names::name_and_arguments;

pub fn plugin(app: &mut App) {
    let plan = Preset::Trap.plan().expect("the tests run every preset");
    links::add_source(app, Scene::Arena, link);
    let shown = || in_state(Scene::Arena);
    app.insert_resource(Arena { plan, run: None, report: None })
        .insert_resource(TypedAgent("Champion".to_owned()))
        .add_message::<Action>()
        .add_systems(Update, (open, obey).chain().in_set(Phase::Act))
        .add_systems(Update, collect_results.in_set(Phase::React).run_if(shown()))
        .add_systems(EguiPrimaryContextPass, ui::show.in_set(Layer::Scene).run_if(shown()));
}

#[derive(Message)]
enum Action {
    Run,
    /// As it was typed.
    AddAgent(String),
    AddGhosts(GhostSpec),
    AddLevel(Level),
    RemoveAgent(usize),
    RemoveGhosts(usize),
    RemoveLevel(usize),
    SetNumbers {
        games: u64,
        ghost_count: usize,
        seed: u64,
    },
}

#[derive(Resource)]
struct Arena {
    plan: Plan,
    run: Option<Run>,
    report: Option<Report>,
}

#[derive(Resource)]
struct TypedAgent(String);

impl Arena {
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
                arena.plan = plan.clone();
                arena.run(&jobs, &programs);
            }
            Opening::Document(Document::Level(level), _) => arena.plan.levels.push(level.clone()),
            _ => {}
        }
    }
}

fn link(arena: Res<Arena>) -> crate::Result<Link> {
    Ok(Link::new(Subject::Arena(arena.plan.clone())))
}

fn obey(
    mut commands: Commands,
    mut arena: ResMut<Arena>,
    mut actions: ResMut<Messages<Action>>,
    jobs: Res<Jobs>,
    programs: Res<Programs>,
) {
    for action in actions.drain() {
        let plan = &mut arena.plan;
        match action {
            Action::Run => arena.run(&jobs, &programs),
            Action::AddAgent(typed) => {
                plan.agents.extend(commands.report(read_agent(&typed, &programs)))
            }
            Action::AddGhosts(ghosts) => plan.ghosts.push(ghosts),
            Action::AddLevel(level) => plan.levels.push(level),
            Action::RemoveAgent(index) => remove(&mut plan.agents, index),
            Action::RemoveGhosts(index) => remove(&mut plan.ghosts, index),
            Action::RemoveLevel(index) => remove(&mut plan.levels, index),
            Action::SetNumbers { games, ghost_count, seed } => {
                *plan = Plan { games, ghost_count, seed, ..plan.clone() };
            }
        }
    }
}

/// Another plan may have been opened since the click.
fn remove<T>(entries: &mut Vec<T>, index: usize) {
    if index < entries.len() {
        entries.remove(index);
    }
}

fn read_agent(typed: &str, programs: &Programs) -> crate::Result<AgentSpec> {
    let (name, arguments) = name_and_arguments(typed.trim());
    let agent = AgentSpec::named(name, arguments, programs)?;
    if agent.kind == AgentKind::Keyboard {
        return Err(error!("KeyboardAgent cannot enter the arena"));
    }
    Ok(agent)
}

fn collect_results(
    mut commands: Commands,
    mut arena: ResMut<Arena>,
    mut jobs: ResMut<Jobs>,
    mut title: ResMut<Title>,
) {
    let ending = arena.run.as_mut().and_then(|run| run.poll(&mut jobs));
    arena.run.take_if(|_| ending.is_some());
    match ending {
        Some(Ok(results)) => {
            results.forfeits().for_each(|message| commands.warn(message));
            arena.report = Some(Report::new(results));
        }
        Some(Err(error)) => commands.report_unless_cancelled(&error),
        None => {}
    }
    title.0 = format!("Arena{}", if arena.run.is_some() { ": running" } else { "" });
}
