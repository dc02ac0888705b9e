//! The settings and the inspector for path search.

use std::path::PathBuf;

use bevy_egui::egui::{
    RichText, Ui, {self},
};

use super::Paths;
use crate::app::Scene;
use crate::app::desk::{Desk, Request};
use crate::app::ui::{inspector, widgets};
use crate::drawing::Picture;
use crate::launch::Opening;
use crate::output::{Destination, Kind};
use crate::pacman::{BUILT_IN, BuiltIn};
use crate::puzzle::{Located, Puzzle};
use crate::search::{Strategy, Violation};
use crate::support::text::{count, duration, number};
use crate::{Document, Named};

const MOST_LANES: usize = 4;
const LISTED: usize = 10;

impl Paths {
    /// What the checker found, while it is switched on.
    pub(super) fn violations(&self) -> &[Violation<Located>] {
        self.report
            .get(&(self.revision, self.query))
            .filter(|_| self.checking)
            .map_or(&[], |report| &report.violations)
    }
}

pub fn show(ui: &mut Ui, scene: &mut Paths, desk: &mut Desk) {
    widgets::tabs(ui, &mut scene.inspecting);
    if scene.inspecting {
        return inspect(ui, scene);
    }
    source(ui, scene, desk);
    algorithms(ui, scene);
    heuristic(ui, scene);
    widgets::section(ui, "Switches");
    let options = &mut scene.query.options;
    widgets::choice(
        ui,
        "Convention",
        "Whose successor order and way of counting to follow",
        &mut options.convention,
    );
    widgets::choice(ui, "Ties", "Which of two equal priorities leaves first", &mut options.ties);
    ui.horizontal(|ui| {
        widgets::check(
            ui,
            &mut options.early_goal,
            "Early goal test",
            "DFS, BFS and greedy test a node when it is generated",
        );
        widgets::check(
            ui,
            &mut options.reopen,
            "Reopen",
            "A* expands a state again when it finds a cheaper way to it",
        );
    });
}

fn source(ui: &mut Ui, scene: &mut Paths, desk: &mut Desk) {
    widgets::row(ui, "Sample", |ui| {
        widgets::list(
            ui,
            "sample",
            &scene.name,
            "The mazes and graphs that come with Plyground",
            |ui| {
                let levels = BUILT_IN
                    .iter()
                    .map(BuiltIn::level)
                    .filter(|level| level.layout.ghosts().len() == 0)
                    .map(|level| (level.name.clone(), Document::Level(level)));
                for (name, document) in Document::samples()
                    .filter(|(_, document)| matches!(document, Document::Puzzle(..)))
                    .chain(levels)
                {
                    if ui.selectable_label(scene.name == name, &name).clicked() {
                        desk.requests.push(Request::Show(
                            Opening::Document(document, PathBuf::from(name)),
                            Some(Scene::Paths),
                        ));
                    }
                }
            },
        );
    });
    ui.horizontal(|ui| {
        if widgets::button(ui, "Open…", "Open a maze, layout, graph or map (Ctrl+O)", None) {
            desk.requests.push(Request::AskForFile);
        }
        if let Puzzle::Maze(maze) = &*scene.puzzle
            && widgets::button(ui, "PNG…", "Save the first search's result as a picture", None)
        {
            let (puzzle, maze, mut query) = (scene.puzzle.clone(), maze.clone(), scene.query);
            query.options.strategy = scene.strategies[0];
            desk.save_as(format!("{}.png", scene.name), move |path, limits| {
                let picture = Picture::of_path(&maze, query.task, &puzzle.trace(&query, limits)?);
                Destination::confirmed(path, Kind::Png).save(&picture.to_png()?)
            });
        }
    });
    if let Puzzle::Maze(_) = *scene.puzzle {
        widgets::choice(
            ui,
            "Problem",
            "Reach the goal, the four corners, or every dot",
            &mut scene.query.task,
        );
        widgets::choice(
            ui,
            "Step cost",
            "east and west are the course's two cost functions",
            &mut scene.query.step_cost,
        );
    }
}

fn algorithms(ui: &mut Ui, scene: &mut Paths) {
    widgets::section(ui, "Algorithms (up to four race)");
    ui.horizontal(|ui| {
        for (&(_, strategy), text) in
            Strategy::NAMES.iter().zip(["DFS", "BFS", "UCS", "Greedy", "A*"])
        {
            let mut racing = scene.strategies.contains(&strategy);
            if !widgets::toggle(
                ui,
                &mut racing,
                text,
                "Add this search to the race, or take it out",
                None,
            ) {
                continue;
            }
            if racing {
                scene.strategies.push(strategy);
                scene.strategies.drain(..scene.strategies.len().saturating_sub(MOST_LANES));
            } else if scene.strategies.len() > 1 {
                scene.strategies.retain(|&other| other != strategy);
            }
            scene.replays = true;
        }
    });
}

fn heuristic(ui: &mut Ui, scene: &mut Paths) {
    widgets::section(ui, "Heuristic");
    let usual = scene.puzzle.heuristic(&scene.query);
    let mut chosen = usual;
    widgets::choice_among(
        ui,
        "Estimate",
        "The estimate h for greedy and A*",
        &mut chosen,
        scene.puzzle.heuristics().iter().copied(),
    );
    scene.query.heuristic = if chosen == usual { scene.query.heuristic } else { Some(chosen) };
    widgets::slider(
        ui,
        "Weight",
        "Multiplies h; above 1 it can overestimate",
        &mut scene.query.weight,
        0.0..=5.0,
    );
    if let Puzzle::Graph(graph) = &*scene.puzzle.clone() {
        ui.horizontal_wrapped(|ui| {
            for (state, name) in graph.names.iter().enumerate().take(40) {
                let mut estimate = graph.estimates[state];
                let field = egui::DragValue::new(&mut estimate)
                    .prefix(format!("{name} "))
                    .speed(0.1)
                    .range(0.0..=1e9)
                    .clamp_existing_to_range(false);
                if ui.add(field).on_hover_text("Drag to change this state's estimate").changed()
                    && let Puzzle::Graph(graph) = scene.edit()
                {
                    graph.estimates[state] = estimate;
                }
            }
        });
    }
    widgets::check(
        ui,
        &mut scene.checking,
        "Check it on every state",
        "Tests whether the heuristic is admissible and consistent",
    );
    match (scene.checking, scene.report.error(), scene.report.get(&(scene.revision, scene.query))) {
        (false, ..) => {}
        (_, Some(failure), _) => widgets::problem(ui, failure),
        (.., None) => widgets::busy(ui, "Checking"),
        (.., Some(report)) => {
            ui.label(format!(
                "{} It is {}.",
                if report.consistent { "✔" } else { "⚠" },
                report.verdict()
            ));
            let examples =
                report.violations.iter().take(1).chain(report.violations.iter().skip(1).last());
            examples.for_each(|violation| {
                widgets::note(ui, violation.sentence(|state| state.name.clone()))
            });
        }
    }
}

fn inspect(ui: &mut Ui, scene: &Paths) {
    let Some(lane) = scene.race.latest().and_then(|race| race.lanes.first()) else { return };
    let step = scene.stepper.position();
    widgets::section(ui, &format!("{}, step by step", lane.options.strategy.label()));
    let (code, lit) = lane.pseudocode(step);
    widgets::code(ui, &code, lit);
    widgets::note(
        ui,
        format!(
            "The whole search took {}. Zoom in for g, h and f on the cells.",
            duration(lane.answer.seconds)
        ),
    );
    let (waiting, first) = lane.frontier(step, LISTED);
    widgets::section(ui, &format!("Frontier: {}, next first", count(waiting as u64)));
    let row = |node: &crate::puzzle::TraceNode| {
        [
            scene.puzzle.place_name(node.place),
            number(node.cost),
            number(node.estimate),
            number(node.cost + node.estimate),
        ]
        .map(RichText::new)
    };
    inspector::table(ui, ["state", "g", "h", "f"], first.into_iter().map(row));
}
