//! The path scene's interface.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Ui};

use super::lanes::BoardView;
use super::{Action, Mode, Situation, build, drag, panel, practice, student};
use crate::app::jobs::is_cancellation;
use crate::app::render::board::VisibleGrid;
use crate::app::ui::timeline::{Mark, Timeline};
use crate::app::ui::view::{LeftButton, Viewport};
use crate::app::ui::{Screen, diagram, panels, room, widgets};
use crate::drawing::diagram::Diagram;
use crate::drawing::graph::GraphDrawing;
use crate::drawing::maze::MazeDrawing;
use crate::drawing::race::{self, Marks, Moment, Numbers};
use crate::maze::Heuristic;
use crate::puzzle::{Lane, Puzzle, narration};

pub(super) fn show(
    mut commands: Commands,
    mut screen: Screen,
    mut board: ResMut<BoardView>,
    situation: Situation,
) -> Result {
    let commands = &mut commands;
    let mode = situation.searches.mode;
    let mut root = screen.root()?;
    panels::side(&mut root, |ui| panel::show(ui, &situation, commands));
    header(&mut root, &situation, board.drag.is_some(), commands);
    match mode {
        Mode::Watch => timeline(&mut root, &situation, commands),
        Mode::Build => build::toolbar(&mut root, &situation, commands),
        Mode::Practice => {}
    }
    if !situation.builds_graph() {
        let caption = caption(&root, &situation);
        panels::caption(&mut root, &caption);
    }
    let lanes = situation.race().map_or(&[][..], |race| &race.lanes);
    let marks = if mode == Mode::Build { Marks::None } else { Marks::of(lanes) };
    diagram::legend(&mut root, &race::legend(situation.puzzle(), marks));
    screen.leave_to_board(&root);

    let area = board
        .view
        .show(&mut root, if mode == Mode::Practice { LeftButton::Pans } else { LeftButton::Edits });
    if let (Mode::Build, Puzzle::Graph(graph)) = (mode, situation.puzzle()) {
        build::on_board(&area, graph, &situation.searches.builder, commands);
    }
    for (number, (offset, lane)) in board.lanes(&situation).enumerate() {
        let viewport = area.viewport.shifted(offset);
        let mut picture = draw_lane(viewport, number, lane, &situation);
        if let Some((lane, bounds)) = lane.zip(board.lane) {
            let best_cost = situation.race().and_then(|race| race.best_cost);
            race::write_heading(
                &mut picture,
                viewport,
                bounds,
                narration::standing(lane, situation.step(), best_cost),
            );
        }
        diagram::paint(&area.painter, picture);
        student::mark_difference(&area.painter, viewport, number, &situation);
    }
    if mode == Mode::Practice {
        practice::on_board(&area, &situation, commands);
    }
    board.drag = (mode != Mode::Practice)
        .then(|| drag::follow(&area, &board, &situation, commands))
        .flatten();
    Ok(())
}

fn header(root: &mut Ui, situation: &Situation, is_dragging: bool, commands: &mut Commands) {
    let current = situation.searches.mode;
    let subtitle = match (current, situation.puzzle()) {
        _ if situation.stack.is_unsaved() => "unsaved",
        (Mode::Watch, Puzzle::Maze(_)) => "Drag the start or the goal, or draw walls",
        (Mode::Watch, Puzzle::Graph(_)) => "Drag the states about",
        _ => "",
    };
    let modes = [
        (
            Mode::Practice,
            "Practice",
            "Pick the state that is expanded next, and have it checked",
            Key::P,
        ),
        (Mode::Build, "Build", "Draw states and edges, or paint costly ground", Key::E),
    ];
    panels::header(root, &situation.stack.origin().name, subtitle, |ui| {
        for (mode, text, tip, key) in modes {
            if widgets::toggle(ui, current == mode, text, tip, Some(key)) {
                commands.write_message(Action::Toggle(mode));
            }
        }
        if current == Mode::Practice {
            practice::header_buttons(ui, commands);
        }
        if current != Mode::Practice || !room::is_narrow(ui.ctx()) {
            widgets::undo_buttons(ui, &situation.stack, commands);
        }
        if situation.searches.race.is_slow() && !is_dragging {
            widgets::cancellable(ui, "Searching", commands);
        }
    });
}

fn timeline(root: &mut Ui, situation: &Situation, commands: &mut Commands) {
    let difference = situation.student().and_then(|student| student.difference.as_ref());
    let marks = Vec::from_iter(difference.map(|difference| Mark::difference(difference.step)));
    let timeline = Timeline { marks: &marks, ..Timeline::of_steps(&situation.searches.stepper) };
    if let Some(command) = timeline.show(root) {
        commands.write_message(Action::Transport(command));
    }
}

fn caption(ui: &Ui, situation: &Situation) -> String {
    let Some(race) = situation.race() else {
        return match situation.searches.race.latest_result() {
            Some(Err(error)) if is_cancellation(error) => panels::stopped(ui.ctx()).to_owned(),
            Some(Err(error)) => error.to_string().lines().next().unwrap_or_default().to_owned(),
            _ => String::new(),
        };
    };
    let (lane, step, puzzle) = (&race.lanes[0], situation.step(), situation.puzzle());
    match &race.student {
        Some(student) => student::sentence(student, lane, step, puzzle),
        None if situation.searches.mode == Mode::Practice => practice::caption(ui, lane, situation),
        None => narration::sentence(lane, step, puzzle),
    }
}

fn draw_lane(
    viewport: Viewport,
    number: usize,
    lane: Option<&Lane>,
    situation: &Situation,
) -> Diagram {
    let (searches, puzzle) = (&situation.searches, situation.puzzle());
    let numbers = match searches.mode {
        Mode::Watch => Numbers::Costs,
        Mode::Practice => Numbers::Terms,
        Mode::Build => Numbers::None,
    };
    let search = lane.map(|lane| Moment { lane, step: situation.step(), numbers });
    let mut diagram = Diagram::default();
    match puzzle {
        Puzzle::Maze(maze) => {
            let visible = VisibleGrid::new(viewport, maze.grid.width(), maze.grid.height());
            let drawing = MazeDrawing { grid: &maze.grid, viewport, search };
            drawing.draw(&mut diagram, visible.cells());
            // What is wrong with a student's heuristic is not wrong with the reference's.
            if number == 0 || !searches.has_own_heuristic() {
                drawing.mark_violations(&mut diagram, situation.violations());
            }
        }
        Puzzle::Graph(graph) => {
            let is_used = lane.is_none_or(|lane| lane.has_estimates) || searches.checks_heuristic;
            let weight = match searches.mode {
                Mode::Build => Some(1.0),
                _ => (is_used && puzzle.heuristic(&searches.query) == Heuristic::Table)
                    .then_some(searches.query.weight),
            };
            GraphDrawing { graph, viewport, search, weight, violations: situation.violations() }
                .draw(&mut diagram);
        }
    }
    diagram
}
