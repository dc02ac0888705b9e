//! Practice: the user picks the state that is expanded next, and is told why a wrong one is not.

use bevy::prelude::Commands;
use bevy_egui::egui::{Key, Ui};

use super::edit::Exercise;
use super::{Action, Searches, Situation, build};
use crate::app::messages::Transport;
use crate::app::ui::view::BoardArea;
use crate::app::ui::{labels, theme, touch, widgets};
use crate::drawing::{centre, palette};
use crate::practice::path;
use crate::puzzle::{Lane, Puzzle, narration};
use crate::support::text::plural;

#[derive(Default)]
pub struct Practice {
    /// What was said of the last guess.
    feedback: String,
    /// The place of that guess, if it was wrong.
    wrong: Option<u32>,
    mistakes: usize,
    /// How many steps the user asked to be shown.
    shown: usize,
}

pub(super) fn guess(searches: &mut Searches, exercise: &Exercise, place: Option<u32>) {
    let Searches { race, stepper, practice, raced_puzzle, .. } = searches;
    let step = stepper.position();
    let race = race.latest().filter(|_| *raced_puzzle == exercise.puzzle_id);
    let Some(lane) = race.map(|race| &race.lanes[0]).filter(|lane| !lane.is_finished(step)) else {
        return;
    };
    if let Some(mistake) =
        place.and_then(|place| path::mistake(lane, step, place, &exercise.puzzle))
    {
        practice.mistakes += usize::from(practice.wrong != place);
        practice.feedback = format!("No. {mistake}");
        practice.wrong = place;
        return;
    }
    let name = exercise.puzzle.place_name(lane.taken(step + 1).place);
    let verdict = if place.is_some() { "Yes:" } else { "It is" };
    practice.feedback =
        format!("{verdict} {name}, {}. Which is next?", narration::choice(lane, step + 1));
    practice.shown += usize::from(place.is_none());
    practice.wrong = None;
    stepper.seek(step + 1);
}

pub(super) fn caption(ui: &Ui, lane: &Lane, situation: &Situation) -> String {
    let practice = &situation.searches.practice;
    if lane.is_finished(situation.step()) {
        let ending = narration::sentence(lane, situation.step(), situation.puzzle());
        let record = match (practice.mistakes, practice.shown) {
            (0, 0) => "You made no mistake.".to_owned(),
            (mistakes, 0) => format!("You made {}.", plural(mistakes, "mistake")),
            (mistakes, shown) => format!(
                "You made {}, and were shown {}.",
                plural(mistakes, "mistake"),
                plural(shown, "step")
            ),
        };
        format!("{ending} {record}")
    } else if practice.feedback.is_empty() {
        let click = touch::wording(ui.ctx(), "Click", "Tap");
        let order = path::successor_order(situation.puzzle(), &situation.searches.query);
        format!("Which state does {} expand next? {click} it. {order}", lane.name)
    } else {
        practice.feedback.clone()
    }
}

pub(super) fn header_buttons(ui: &mut Ui, commands: &mut Commands) {
    if widgets::button(ui, "Show me", "Take the next step, and say why", Some(Key::S)) {
        commands.write_message(Action::Guess(None));
    }
    if widgets::button(ui, "Restart", "Start this exercise again", Some(Key::R)) {
        commands.write_message(Action::Transport(Transport::Restart));
    }
}

/// Marks the last wrong guess, and takes a click for the next.
pub(super) fn on_board(area: &BoardArea, situation: &Situation, commands: &mut Commands) {
    let viewport = area.viewport;
    let point_of = |place: u32| match situation.puzzle() {
        Puzzle::Maze(maze) => Some(centre(maze.grid.cell(place as usize))),
        Puzzle::Graph(graph) => graph.positions.get(place as usize).copied(),
    };
    if let Some(at) =
        situation.searches.practice.wrong.and_then(point_of).map(|point| viewport.place(point))
    {
        let (radius, colour) = ((0.56 * viewport.scale).max(7.0), theme::colour(palette::BAD));
        area.painter.circle_stroke(at, radius, (3.0, colour));
        labels::tag(
            &area.painter,
            at + bevy_egui::egui::vec2(0.8, -0.8) * radius,
            "✖",
            14.0,
            colour,
        );
    }
    let Some(pointer) = area.pointer().filter(|_| area.is_clicked()) else { return };
    let place = match situation.puzzle() {
        Puzzle::Graph(graph) => build::state_at(graph, viewport, pointer),
        Puzzle::Maze(maze) => Some(viewport.cell(pointer))
            .filter(|&cell| maze.grid.is_open(cell))
            .map(|cell| maze.grid.index(cell) as u32),
    };
    place.map(|place| commands.write_message(Action::Guess(Some(place))));
}
