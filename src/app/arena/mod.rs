//! The arena scene: a plan of games, run in the background.

mod chart;

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::desk::{Desk, Opened, Request};
use super::jobs::{Counter, Job, finished};
use super::{Layer, Phase, Scene, widgets};
use crate::arena::{Plan, Preset, Results};
use crate::error::error;
use crate::external::Program;
use crate::launch::Opening;
use crate::names::name_and_arguments;
use crate::pacman::{AgentKind, AgentSpec, BUILT_IN, GhostKind, GhostSpec, MAX_GHOSTS};
use crate::{Document, Named, files};

pub fn plugin(app: &mut App) {
    app.init_resource::<Arena>()
        .add_systems(
            Update,
            (open, advance.run_if(in_state(Scene::Arena))).chain().in_set(Phase::Advance),
        )
        .add_systems(
            EguiPrimaryContextPass,
            show.in_set(Layer::Scene).run_if(in_state(Scene::Arena)),
        );
}

#[derive(Resource)]
struct Arena {
    plan: Plan,
    /// The agent being typed in.
    typed: String,
    running: Option<Job<Results>>,
    /// The games played so far, and how many there will be.
    progress: (Counter, u64),
    results: Option<chart::Chart>,
}

impl Default for Arena {
    fn default() -> Self {
        let plan = Preset::Trap.plan().expect("the tests run every preset");
        Self {
            plan,
            typed: "Champion".to_owned(),
            running: None,
            progress: default(),
            results: None,
        }
    }
}

impl Arena {
    fn run(&mut self) {
        let (plan, done) = (self.plan.clone(), Counter::default());
        self.progress = (done.clone(), plan.total_games());
        // A pool of its own keeps a long run from holding up other scenes' work.
        self.running = Some(Job::spawn(move |limits| {
            crate::on_threads(None, || plan.run(limits, || done.tick()))?
        }));
    }
}

fn open(mut arena: ResMut<Arena>, mut opened: MessageReader<Opened>) {
    for opened in opened.read().filter(|opened| opened.scene == Scene::Arena) {
        match opened.opening.clone() {
            Opening::Arena(plan) => {
                arena.plan = plan;
                arena.run();
            }
            Opening::Document(Document::Level(level), _) => arena.plan.levels.push(level),
            _ => {}
        }
    }
}

fn advance(mut arena: ResMut<Arena>, mut desk: ResMut<Desk>) {
    if let Some(results) = finished(&mut arena.running).and_then(|results| desk.report(results)) {
        results.forfeits().for_each(|message| desk.warn(message));
        arena.results = Some(chart::Chart::new(results));
    }
    desk.title = format!("Arena{}", if arena.running.is_some() { ": running" } else { "" });
}

fn show(mut contexts: EguiContexts, mut arena: ResMut<Arena>, mut desk: ResMut<Desk>) -> Result {
    let arena = &mut *arena;
    let mut root = desk.root(contexts.ctx_mut()?);
    widgets::side(&mut root, |ui| panel(ui, arena, &mut desk));
    widgets::header(
        &mut root,
        "Arena",
        &crate::words::plural(arena.plan.total_games() as usize, "game"),
        |ui| {
            if arena.running.is_some() {
                arena.running.take_if(|_| widgets::cancellable(ui, "Playing"));
                ui.add(
                    egui::ProgressBar::new(arena.progress.0.share_of(arena.progress.1))
                        .desired_width(160.0)
                        .show_percentage(),
                );
                return;
            }
            if widgets::button(ui, "▶ Run", "Play all the games", Some(Key::Space)) {
                arena.run();
            }
            let Some(results) = arena.results.as_ref().map(|chart| &chart.results) else { return };
            for ending in ["json", "csv"] {
                if widgets::button(
                    ui,
                    &format!("{}…", ending.to_uppercase()),
                    "Save the results",
                    None,
                ) {
                    let text = if ending == "csv" {
                        results.to_csv()
                    } else {
                        results.to_json().to_string()
                    };
                    desk.save_as(format!("arena.{ending}"), move |path, _| {
                        files::save(path, text.as_bytes())
                    });
                }
            }
        },
    );
    desk.stage = root.available_rect_before_wrap();
    egui::CentralPanel::default().frame(egui::Frame::new().inner_margin(16)).show(
        &mut root,
        |ui| match &arena.results {
            Some(chart) => chart.show(ui, &mut desk),
            None => drop(ui.centered_and_justified(|ui| {
                ui.label("Pick an experiment or some agents on the right, and press Run.")
            })),
        },
    );
    Ok(())
}

/// A list whose entries can be removed.
fn entries<T>(ui: &mut Ui, entries: &mut Vec<T>, name: impl Fn(&T) -> String) {
    entries.retain(|entry| {
        let add = |ui: &mut Ui| {
            let removed = ui.small_button("✖").on_hover_text("Remove").clicked();
            ui.add(egui::Label::new(name(entry)).truncate());
            removed
        };
        !ui.horizontal(add).inner
    });
}

fn typed_agent(text: &str, desk: &Desk) -> crate::Result<AgentSpec> {
    let (name, arguments) = name_and_arguments(text.trim());
    let agent = match Program::parse(name)? {
        Some(mut program) => {
            (program.python, program.timeout) = desk.python.clone();
            AgentSpec::for_program(program.with_arguments(arguments))
        }
        None => AgentSpec::parse(name, arguments)?,
    };
    if agent.kind == AgentKind::Keyboard {
        Err(error!("KeyboardAgent cannot enter the arena"))
    } else {
        Ok(agent)
    }
}

fn panel(ui: &mut Ui, arena: &mut Arena, desk: &mut Desk) {
    widgets::section(ui, "Experiments");
    ui.horizontal(|ui| {
        for &(name, preset) in Preset::NAMES {
            if widgets::button(ui, name, preset.question(), None)
                && let Some(plan) = desk.report(preset.plan())
            {
                desk.open(Opening::Arena(plan));
            }
        }
    });
    let plan = &mut arena.plan;
    widgets::section(ui, "Agents");
    entries(ui, &mut plan.agents, ToString::to_string);
    ui.horizontal(|ui| {
        let field = egui::TextEdit::singleline(&mut arena.typed)
            .desired_width(ui.available_width() - 64.0)
            .margin(4.0);
        let field = ui.add(field).on_hover_text(
            "Such as Reflex, Expectimax depth=3,evalFn=better, or multiAgents.py:MinimaxAgent",
        );
        if widgets::button(ui, "Add", "Add this agent", None)
            || (field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)))
        {
            let agent = typed_agent(&arena.typed, desk);
            plan.agents.extend(desk.report(agent));
        }
    });
    widgets::section(ui, "Ghosts");
    entries(ui, &mut plan.ghosts, ToString::to_string);
    widgets::list(ui, "ghosts", "Add…", "Add a kind of ghost", |ui| {
        plan.ghosts.extend(
            GhostKind::NAMES
                .iter()
                .filter(|(name, _)| ui.selectable_label(false, *name).clicked())
                .map(|&(_, kind)| GhostSpec::new(kind)),
        );
    });
    widgets::section(ui, "Levels");
    entries(ui, &mut plan.levels, |level| level.name.clone());
    widgets::list(ui, "levels", "Add…", "Add a level", |ui| {
        plan.levels.extend(
            BUILT_IN
                .iter()
                .filter(|level| {
                    ui.selectable_label(false, level.name).on_hover_text(level.purpose).clicked()
                })
                .map(|level| level.level()),
        );
        if ui.selectable_label(false, "A file…").clicked() {
            desk.requests.push(Request::AskForFile);
        }
    });
    ui.add_space(6.0);
    widgets::row(ui, "Games", |ui| {
        widgets::number(ui, "Games per agent, ghost and level", &mut plan.games, 1..=100_000)
    });
    widgets::row(ui, "Most ghosts", |ui| {
        widgets::number(
            ui,
            "How many of a level's ghosts play",
            &mut plan.ghost_count,
            0..=MAX_GHOSTS,
        )
    });
    widgets::row(ui, "Seed", |ui| {
        widgets::number(
            ui,
            "Every agent plays the games of this seed",
            &mut plan.seed,
            0..=u64::from(u32::MAX),
        )
    });
}
