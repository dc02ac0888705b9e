//! The path scene's interface.

use bevy::prelude::*;
use bevy_egui::egui::{self, pos2};

use super::lanes::BoardView;
use super::{Action, Situation, drag, graph, grid, panel, student};
use crate::app::jobs::is_cancellation;
use crate::app::ui::timeline::{Mark, Timeline};
use crate::app::ui::view::{LeftButton, Viewport};
use crate::app::ui::{Screen, labels, panels, theme, widgets};
use crate::drawing::palette;
use crate::puzzle::Lane;
use crate::puzzle::Puzzle;
use crate::puzzle::narration;

pub(super) fn show(
    mut commands: Commands,
    mut screen: Screen,
    mut board: ResMut<BoardView>,
    situation: Situation,
) -> Result {
    let commands = &mut commands;
    let mut root = screen.root()?;
    panels::side(&mut root, |ui| panel::show(ui, &situation, commands));
    let advice = match situation.puzzle() {
        Puzzle::Maze(_) => "Drag the start or the goal, or draw walls",
        Puzzle::Graph(_) => "Drag the states about",
    };
    panels::header(&mut root, &situation.stack.origin().name, advice, |ui| {
        widgets::undo_buttons(ui, &situation.stack, commands);
        if situation.searches.race.is_slow() && board.drag.is_none() {
            widgets::cancellable(ui, "Searching", commands);
        }
    });
    let difference = situation.student().and_then(|student| student.difference.as_ref());
    let marks = Vec::from_iter(difference.map(|difference| Mark::difference(difference.step)));
    let timeline = Timeline { marks: &marks, ..Timeline::of_steps(&situation.searches.stepper) };
    if let Some(command) = timeline.show(&mut root) {
        commands.write_message(Action::Transport(command));
    }
    let caption = caption(root.ctx(), &situation);
    panels::caption(&mut root, &caption);
    screen.leave_to_board(&root);

    let area = board.view.show(&mut root, LeftButton::Edits);
    for (number, (offset, lane)) in board.lanes(&situation).enumerate() {
        let viewport = area.viewport.shifted(offset);
        match situation.puzzle() {
            Puzzle::Maze(maze) => {
                lane.inspect(|lane| {
                    grid::annotate(&area.painter, viewport, maze, lane, &situation)
                });
                // What is wrong with a student's heuristic is not wrong with the reference's.
                if number == 0 || !situation.searches.has_own_heuristic() {
                    grid::mark_violations(&area.painter, viewport, maze, situation.violations());
                }
            }
            Puzzle::Graph(graph) => graph::paint(&area.painter, viewport, graph, lane, &situation),
        }
        student::mark_difference(&area.painter, viewport, number, &situation);
        if let Some((lane, bounds)) = lane.zip(board.lane) {
            standing(&area.painter, viewport, bounds, lane, &situation);
        }
    }
    board.drag = drag::follow(&area, &board, &situation, commands);
    Ok(())
}

fn caption(context: &egui::Context, situation: &Situation) -> String {
    match situation.searches.race.latest_result() {
        Some(Ok(race)) => {
            let (lane, step, puzzle) = (&race.lanes[0], situation.step(), situation.puzzle());
            match &race.student {
                Some(student) => student::sentence(student, lane, step, puzzle),
                None => narration::sentence(lane, step, puzzle),
            }
        }
        Some(Err(error)) if is_cancellation(error) => panels::stopped(context).to_owned(),
        Some(Err(error)) => error.to_string().lines().next().unwrap_or_default().to_owned(),
        None => String::new(),
    }
}

/// The line above a lane.
fn standing(
    painter: &egui::Painter,
    viewport: Viewport,
    bounds: egui::Rect,
    lane: &Lane,
    situation: &Situation,
) {
    let best_cost = situation.searches.race.latest().and_then(|race| race.best_cost);
    let (text, is_suboptimal) = narration::standing(lane, situation.step(), best_cost);
    let at = viewport.place([bounds.center().x, bounds.max.y - 0.03 * bounds.size().max_elem()]);
    let at = pos2(at.x, at.y.max(viewport.rect.top() + 12.0));
    let size = (viewport.scale * bounds.width() / 30.0).clamp(10.0, 15.0);
    let colour = if is_suboptimal { theme::colour(palette::ORANGE) } else { theme::TEXT };
    labels::tag(painter, at, text, size, colour);
}
