//! The settings and the inspector for path search.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Key, RichText, Ui};

use super::edit::Edit;
use super::{Action, Mode, Situation, student};
use crate::Document;
use crate::app::Scene;
use crate::app::messages::{Open, ShowDialog};
use crate::app::ui::panels::{self, Tab};
use crate::app::ui::{inspector, picture_dialog, widgets};
use crate::drawing::picture::{Picture, Race, Stage, Subject};
use crate::jobs::{CheckedHeuristic, Export};
use crate::lecture::{Graph, GraphEdit};
use crate::maze::Maze;
use crate::pacman::{BUILT_IN, BuiltIn};
use crate::puzzle::narration;
use crate::puzzle::{Puzzle, Query, TraceNode};
use crate::search::{PathOptions, Strategy};
use crate::student::PathFile;
use crate::support::text::{count, duration, number};

/// How many nodes of the frontier are listed.
const LISTED: usize = 10;
/// How many of a graph's estimates can be edited.
const MOST_ESTIMATES: usize = 40;

pub(super) fn show(ui: &mut Ui, situation: &Situation, commands: &mut Commands) {
    let searches = &situation.searches;
    if let Some(tab) = panels::tabs(ui, searches.tab) {
        commands.write_message(Action::ShowTab(tab));
    }
    if searches.tab == Tab::Inspector && searches.mode == Mode::Practice {
        return widgets::note(
            ui,
            "The inspector would give the answer away. Leave Practice to see it.",
        );
    } else if searches.tab == Tab::Inspector {
        return inspect(ui, situation);
    }
    let mut query = searches.query;
    source(ui, situation, commands);
    if let Puzzle::Maze(_) = situation.puzzle() {
        let tip = "Reach the goal, the four corners, or every dot";
        widgets::choice(ui, "Problem", tip, &mut query.task);
        let tip = "east and west are the course's two cost functions";
        widgets::choice(ui, "Step cost", tip, &mut query.step_cost);
    }
    algorithms(ui, situation, commands);
    if searches.mode != Mode::Practice {
        student::controls(ui, situation, commands);
    }
    heuristic(ui, situation.puzzle(), &mut query);
    if searches.has_own_heuristic() {
        widgets::note(
            ui,
            "That is for the reference. Your A* uses your own heuristic unless this is null, and the check tests yours.",
        );
    }
    if let Puzzle::Graph(graph) = situation.puzzle() {
        estimates(ui, graph, commands);
    }
    heuristic_check(ui, situation, commands);
    if searches.file.is_none() {
        switches(ui, &mut query.options, searches.mode);
    }
    if query != searches.query {
        commands.write_message(Action::SetQuery(query));
    }
}

/// The built-in mazes and graphs, and the levels without ghosts.
fn samples() -> impl Iterator<Item = (String, Document)> {
    let puzzles =
        Document::samples().filter(|(_, document)| matches!(document, Document::Puzzle(..)));
    let levels =
        BUILT_IN.iter().map(BuiltIn::level).filter(|level| level.layout.ghosts().len() == 0);
    puzzles.chain(levels.map(|level| (level.name.clone(), Document::Level(level))))
}

fn source(ui: &mut Ui, situation: &Situation, commands: &mut Commands) {
    let current = &situation.stack.origin().name;
    widgets::row(ui, "Sample", |ui| {
        widgets::list(
            ui,
            "sample",
            current,
            "The mazes and graphs that come with Plyground",
            |ui| {
                for (name, document) in samples() {
                    if ui.selectable_label(name == *current, &name).clicked() {
                        commands.write_message(Open::document(document, &name, Scene::Paths));
                    }
                }
            },
        );
    });
    widgets::row(ui, "New", |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if widgets::button(ui, "Graph", "Build a graph from a start and a goal", None) {
            commands.write_message(Action::MakeBlank(Puzzle::Graph(Graph::blank())));
        }
        if widgets::button(ui, "Grid", "Paint walls and costly ground in an empty room", None) {
            commands.write_message(Action::MakeBlank(Puzzle::Maze(Maze::blank())));
        }
        // Beside a student's file, N runs that again.
        let key = situation.searches.file.is_none().then_some(Key::N);
        if widgets::button(ui, "Exercise", "Make up a graph to practise on", key) {
            commands.write_message(Action::MakeExercise(crate::seed::fresh()));
        }
    });
    if let Some(old) = current.strip_prefix("exercise-").and_then(|seed| seed.parse().ok()) {
        let mut seed = old;
        widgets::row(ui, "Seed", |ui| {
            widgets::seed(ui, "The same seed gives the same graph", &mut seed)
        });
        if seed != old {
            commands.write_message(Action::MakeExercise(seed));
        }
    }
    ui.horizontal(|ui| {
        widgets::open_button(ui, "Open…", "Open a maze, layout, graph or map", commands);
        save_buttons(ui, situation, commands);
    });
}

fn save_buttons(ui: &mut Ui, situation: &Situation, commands: &mut Commands) {
    let (searches, name) = (&situation.searches, &situation.stack.origin().name);
    let puzzle = situation.exercise().puzzle.clone();
    if widgets::command_button(ui, "Save…", "Save this maze or graph", Key::S) {
        let is_plain = matches!(&*puzzle, Puzzle::Maze(maze) if maze.to_cs50_text().is_some());
        commands.write_message(ShowDialog::SaveAs {
            name: format!("{name}.{}", if is_plain { "txt" } else { "test" }),
            export: Export::Puzzle(puzzle.clone(), searches.strategies[0]),
            version: Some(situation.stack.version()),
        });
    }
    let Some(race) = situation.race() else { return };
    picture_dialog::button(ui, commands, || {
        let race = Race {
            puzzle,
            query: searches.query,
            lanes: race.lanes.clone(),
            best_cost: race.best_cost,
        };
        let stage = if searches.mode == Mode::Watch {
            Stage::Step(situation.step())
        } else {
            Stage::Worksheet
        };
        Picture { stage, ..Picture::new(name, Subject::Race(race)) }
    });
}

fn algorithms(ui: &mut Ui, situation: &Situation, commands: &mut Commands) {
    let searches = &situation.searches;
    let (title, tip) = match searches.file {
        Some(_) => ("Algorithm", "Run this function of your file"),
        None if searches.mode == Mode::Practice => ("Algorithm", "Practise this search"),
        None => ("Algorithms (up to four race)", "Add this search to the race, or take it out"),
    };
    widgets::section(ui, title);
    ui.horizontal_wrapped(|ui| {
        for strategy in situation.puzzle().strategies(&searches.query) {
            let text = match strategy {
                Strategy::UniformCost => "UCS",
                Strategy::Bidirectional => "Two-ended",
                other => other.label(),
            };
            let is_offered = searches.file.is_none() || PathFile::function(strategy).is_ok();
            if is_offered
                && widgets::toggle(ui, searches.strategies.contains(&strategy), text, tip, None)
            {
                commands.write_message(Action::ToggleStrategy(strategy));
            }
        }
    });
}

fn heuristic(ui: &mut Ui, puzzle: &Puzzle, query: &mut Query) {
    widgets::section(ui, "Heuristic");
    let mut chosen = puzzle.heuristic(query);
    let options = puzzle.heuristics().iter().copied();
    widgets::choice_among(ui, "Estimate", "The estimate h for greedy and A*", &mut chosen, options);
    if chosen != puzzle.heuristic(query) {
        query.heuristic = Some(chosen);
    }
    let tip = "Multiplies h; above 1 it can overestimate";
    widgets::slider(ui, "Weight", tip, &mut query.weight, 0.0..=5.0);
}

fn estimates(ui: &mut Ui, graph: &Graph, commands: &mut Commands) {
    ui.horizontal_wrapped(|ui| {
        for (state, name) in graph.names.iter().enumerate().take(MOST_ESTIMATES) {
            let mut estimate = graph.estimates[state];
            let field = egui::DragValue::new(&mut estimate)
                .prefix(format!("{name} "))
                .speed(0.1)
                .range(0.0..=1e9)
                .clamp_existing_to_range(false);
            if ui.add(field).on_hover_text("Drag to change this state's estimate").changed() {
                commands.write_message(Action::Edit(
                    Edit::Graph(GraphEdit::SetEstimate(state as u32, estimate)),
                    widgets::gesture(ui),
                ));
            }
        }
    });
}

fn heuristic_check(ui: &mut Ui, situation: &Situation, commands: &mut Commands) {
    let was_on = situation.searches.checks_heuristic;
    let mut is_on = was_on;
    let tip = "Tests whether the heuristic is admissible and consistent";
    widgets::check(ui, &mut is_on, "Check it on every state", tip);
    if is_on != was_on {
        commands.write_message(Action::ToggleCheck);
    }
    if was_on
        && let Some(CheckedHeuristic { report, sentence }) =
            widgets::awaited(ui, "Checking", situation.report())
    {
        ui.label(format!("{} {sentence}", if report.consistent { "✔" } else { "⚠" }));
        let mut violations = report.violations.iter();
        for example in [violations.next(), violations.next_back()].into_iter().flatten() {
            widgets::note(ui, example.sentence(|state| state.name.clone()));
        }
    }
}

fn switches(ui: &mut Ui, options: &mut PathOptions, mode: Mode) {
    widgets::section(ui, "Switches");
    let tip = "Whose successor order and way of counting to follow";
    widgets::choice(ui, "Convention", tip, &mut options.convention);
    widgets::choice(ui, "Ties", "Which of two equal priorities leaves first", &mut options.ties);
    ui.horizontal(|ui| {
        let tip = "DFS, BFS and greedy test a node when it is generated";
        ui.add_enabled_ui(mode != Mode::Practice, |ui| {
            widgets::check(ui, &mut options.early_goal, "Early goal test", tip)
        });
        let tip = "A* expands a state again when it finds a cheaper way to it";
        widgets::check(ui, &mut options.reopen, "Reopen", tip);
    });
}

fn inspect(ui: &mut Ui, situation: &Situation) {
    // A student's frontier cannot be seen, so beside one this shows the reference's.
    let shown = usize::from(situation.student().is_some());
    let Some(lane) = situation.race().and_then(|race| race.lanes.get(shown)) else {
        return;
    };
    widgets::section(ui, &format!("{}, step by step", lane.name));
    let (code, lit) = narration::pseudocode(lane, situation.step());
    widgets::code(ui, &code, lit);
    let time = duration(lane.answer.seconds);
    if lane.is_walk() {
        let states = count(lane.answer.expanded);
        let note =
            format!("It took {time} and {states} states. The board shows the finished walk.");
        return widgets::note(ui, note);
    }
    widgets::note(
        ui,
        format!("The whole search took {time}. Zoom in for g, h and f on the cells."),
    );
    let (waiting, first) = lane.frontier(situation.step(), LISTED);
    let order = if lane.has_ordered_frontier() { ", next first" } else { "" };
    widgets::section(ui, &format!("Frontier: {}{order}", count(waiting as u64)));
    let row = |node: &TraceNode| {
        let [g, h, f] = [node.cost, node.estimate, node.cost + node.estimate].map(number);
        [situation.puzzle().place_name(node.place), g, h, f].map(RichText::new)
    };
    inspector::table(ui, ["state", "g", "h", "f"], first.into_iter().map(row));
}
