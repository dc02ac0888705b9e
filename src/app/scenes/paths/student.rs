//! A student's search beside the reference: its controls, its sentences, and the first difference.

use bevy::prelude::Commands;
use bevy_egui::egui::{Key, Painter, Ui, vec2};

use super::{Action, Situation};
use crate::app::messages::{ShowDialog, Transport};
use crate::app::ui::view::Viewport;
use crate::app::ui::{labels, theme, widgets};
use crate::drawing::{centre, palette};
use crate::jobs::StudentResult;
use crate::platform::IN_BROWSER;
use crate::puzzle::Lane;
use crate::puzzle::Puzzle;
use crate::student::PathComparison;

pub(super) fn controls(ui: &mut Ui, situation: &Situation, commands: &mut Commands) {
    let Some((_, file)) = &situation.searches.file else {
        let tip = "Runs the file that you pick, beside the reference";
        if IN_BROWSER {
            widgets::note(ui, "Your search.py needs the desktop app.");
        } else if widgets::button(ui, "Compare your search.py…", tip, None) {
            commands.write_message(ShowDialog::RunPython);
        }
        return;
    };
    let name = file.file().and_then(|file| file.file_name()).unwrap_or_default();
    widgets::section(ui, &format!("Your {}", name.display()));
    ui.horizontal(|ui| {
        if widgets::button(ui, "Run again", "Run the file as it now is", Some(Key::N)) {
            commands.write_message(Action::RunFileAgain);
        }
        if widgets::button(ui, "Remove", "Go back to the built-in searches", None) {
            commands.write_message(Action::RemoveFile);
        }
    });
    // The caption has room for only the first line of a traceback.
    if let Some(error) =
        situation.searches.race.error().filter(|error| error.to_string().contains('\n'))
    {
        widgets::problem(ui, error);
    }
    if let Some(difference) = situation.student().and_then(|student| student.difference.as_ref())
        && widgets::button(
            ui,
            "Go to the first difference",
            "The step at which the two part",
            Some(Key::D),
        )
    {
        commands.write_message(Action::Transport(Transport::Seek(difference.step)));
    }
}

/// We cannot see why the student's search takes a state, so this says only what it does.
pub(super) fn sentence(
    student: &StudentResult,
    lane: &Lane,
    step: usize,
    puzzle: &Puzzle,
) -> String {
    let place = lane.current(step).map(|node| lane.answer.trace.nodes[node as usize].place);
    match (&student.difference, place) {
        (Some(difference), _) if difference.step == step => difference.sentence.clone(),
        (None, _) if lane.is_finished(step) => {
            format!("{} {}", student.ending, PathComparison::NO_DIFFERENCE)
        }
        _ if lane.is_finished(step) => student.ending.clone(),
        (_, None) => "Both searches begin at the start.".to_owned(),
        (Some(difference), Some(place)) if difference.step < step => {
            format!("Yours expands {}.", puzzle.place_name(place))
        }
        (_, Some(place)) => format!("Both expand {}.", puzzle.place_name(place)),
    }
}

/// Rings the state that lane number `lane` expands at the first difference, from that step on.
pub(super) fn mark_difference(
    painter: &Painter,
    viewport: Viewport,
    lane: usize,
    situation: &Situation,
) {
    let difference = situation.student().and_then(|student| student.difference.as_ref());
    let Some(difference) = difference.filter(|difference| difference.step <= situation.step())
    else {
        return;
    };
    let Some(place) = (if lane == 0 { difference.theirs } else { difference.reference }) else {
        return;
    };
    let (point, label_below) = match situation.puzzle() {
        Puzzle::Maze(maze) => (Some(centre(maze.grid.cell(place as usize))), 0.62),
        Puzzle::Graph(graph) => (graph.positions.get(place as usize).copied(), 0.9),
    };
    let Some(at) = point.map(|point| viewport.place(point)) else { return };
    let colour = theme::colour(palette::ORANGE);
    painter.circle_stroke(at, (0.6 * viewport.scale).max(7.0), (3.0, colour));
    let below = (label_below * viewport.scale).max(7.0) + 12.0;
    labels::tag(painter, at + vec2(0.0, below), "first difference", 13.0, colour);
}
