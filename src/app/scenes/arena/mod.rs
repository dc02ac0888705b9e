//! The arena scene: a plan of games, run in the background.

mod chart;
mod panel;

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{
    Key, {self},
};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::Document;
use crate::app::desk::{Desk, Opened};
use crate::app::jobs::{Counter, Job, finished};
use crate::app::ui::widgets;
use crate::app::{Layer, Phase, Scene};
use crate::arena::{Plan, Preset, Results};
use crate::launch::Opening;
use crate::platform::saving;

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
    fn run(&mut self, move_time: Option<Duration>) {
        let (plan, done) = (self.plan.clone(), Counter::default());
        self.progress = (done.clone(), plan.total_games());
        // A pool of its own keeps a long run from holding up other scenes' work.
        self.running = Some(Job::spawn(move |limits| {
            crate::on_threads(None, || plan.run_timed(move_time, limits, || done.tick()))?
        }));
    }
}

fn open(mut arena: ResMut<Arena>, desk: Res<Desk>, mut opened: MessageReader<Opened>) {
    for opened in opened.read().filter(|opened| opened.scene == Scene::Arena) {
        match opened.opening.clone() {
            Opening::Arena(plan) => {
                arena.plan = plan;
                arena.run(desk.runner.timeout);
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
    widgets::side(&mut root, |ui| panel::show(ui, arena, &mut desk));
    widgets::header(
        &mut root,
        "Arena",
        &crate::support::text::plural(arena.plan.total_games() as usize, "game"),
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
                arena.run(desk.runner.timeout);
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
                        saving::save(path, text.as_bytes())
                    });
                }
            }
        },
    );
    desk.area = root.available_rect_before_wrap();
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
