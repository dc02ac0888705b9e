//! What is picked for two games side by side, their timeline, and both agents' reasons.

use bevy::prelude::Commands;
use bevy_egui::egui::{Key, Ui, vec2};

use super::{Pair, PairView, Pick, Side};
use crate::app::messages::Transport;
use crate::app::scenes::arena::Action;
use crate::app::ui::timeline::{Mark, Series, Timeline};
use crate::app::ui::view::LeftButton;
use crate::app::ui::{axis, labels, names, panels, room, theme, widgets};
use crate::arena::Plan;
use crate::drawing::{Colour, palette};
use crate::pacman::Ending;
use crate::support::text::count;

/// What each side is called, in the colours of its curve on the timeline.
const SIDES: [(&str, Colour); 2] = [("A", palette::PACMAN), ("B", palette::CYAN)];

pub fn panels(root: &mut Ui, pair: &Pair, plan: &Plan, commands: &mut Commands) {
    panels::side(root, |ui| picker(ui, pair, plan, commands));
    header(root, pair, commands);
    timeline(root, pair, commands);
    reasons(root, pair);
}

fn picker(ui: &mut Ui, pair: &Pair, plan: &Plan, commands: &mut Commands) {
    let mut pick: Pick = pair.pick;
    widgets::section(ui, "Side by side");
    let agents: Vec<String> = plan.agents.iter().map(names::agent).collect();
    for (agent, (letter, _)) in pick.agents.iter_mut().zip(SIDES) {
        choice(ui, &format!("Agent {letter}"), agent, &agents);
    }
    choice(ui, "Ghosts", &mut pick.ghosts, &Vec::from_iter(plan.ghosts.iter().map(names::ghosts)));
    let levels = Vec::from_iter(plan.levels.iter().map(|level| level.name.clone()));
    choice(ui, "Level", &mut pick.level, &levels);
    widgets::row(ui, "Game", |ui| {
        let mut number = pick.game + 1;
        widgets::number(ui, "Which of the arena's games", &mut number, 1..=plan.games);
        let goes_on = widgets::button(ui, "Next", "Play the next game", Some(Key::N));
        pick.game = if goes_on { number % plan.games } else { number - 1 };
    });
    widgets::note(
        ui,
        "The ghosts draw the same random numbers in both games, so the games are the same until the agents choose differently.",
    );
    if pair.is_ready() {
        widgets::section(ui, "Results");
        for (side, (letter, colour)) in pair.sides.iter().zip(SIDES) {
            ui.colored_label(theme::colour(colour), format!("{letter}: {}", result(side)));
        }
    }
    if pick != pair.pick {
        commands.write_message(Action::Pair(Some(pick)));
    }
}

fn choice(ui: &mut Ui, label: &str, index: &mut usize, names: &[String]) {
    let current = names.get(*index).map_or("", String::as_str);
    widgets::row(ui, label, |ui| {
        widgets::list(ui, label, current, "One of those in the arena's plan", |ui| {
            for (option, name) in names.iter().enumerate() {
                ui.selectable_value(index, option, name);
            }
        });
    });
}

fn result(side: &Side) -> String {
    let Some(played) = side.game.as_ref().map(|game| &game.played) else { return String::new() };
    let ending = match played.ending {
        _ if played.forfeit.is_some() => "Forfeited",
        Ending::Win => "Won",
        Ending::Loss => "Caught",
        Ending::Unfinished => "Unfinished",
    };
    format!(
        "{ending} at move {}, with {} points.",
        count(played.moves.into()),
        axis::whole(played.score.into())
    )
}

fn header(root: &mut Ui, pair: &Pair, commands: &mut Commands) {
    let title = match pair.parting {
        _ if !pair.is_ready() => "Side by side".to_owned(),
        Some(number) => format!("They part at move {}", count(number as u64 + 1)),
        None => "They play the same game".to_owned(),
    };
    panels::header(root, &title, "", |ui| {
        if widgets::button(ui, "Results", "Go back to the table", Some(Key::S)) {
            commands.write_message(Action::Pair(None));
        }
        let tip = "Go to the first move at which they differ";
        if let Some(number) = pair.parting
            && widgets::button(ui, "First difference", tip, Some(Key::D))
        {
            commands.write_message(Action::Transport(Transport::Seek(number)));
        }
        if !pair.is_ready() {
            widgets::cancellable(ui, "Playing", commands);
        }
    });
}

fn timeline(root: &mut Ui, pair: &Pair, commands: &mut Commands) {
    let [left, right] = pair.sides.each_ref().map(|side| {
        |number| (number <= side.history.length()).then(|| side.history.score(number).into())
    });
    let timeline = Timeline {
        unit: "move",
        speed_range: 1.0..=500.0,
        series: &[
            Series { name: "A's score", value: &left },
            Series { name: "B's score", value: &right },
        ],
        marks: &Vec::from_iter(pair.parting.map(Mark::difference)),
        ..Timeline::of_steps(&pair.stepper)
    };
    if let Some(command) = timeline.show(root) {
        commands.write_message(Action::Transport(command));
    }
}

fn reasons(root: &mut Ui, pair: &Pair) {
    let is_stacked = room::is_narrow(root.ctx());
    let height = match (room::is_short(root.ctx()), is_stacked) {
        (true, _) => 52.0,
        (false, true) => 128.0,
        (false, false) => 96.0,
    };
    panels::caption_panel(root, height, |ui| {
        let room = ui.max_rect();
        let (first, second) = match is_stacked {
            true => room.split_top_bottom_at_fraction(0.5),
            false => room.split_left_right_at_fraction(0.5),
        };
        let between = if is_stacked { second.right_top() } else { second.left_bottom() };
        ui.painter().line_segment([second.left_top(), between], (1.0, theme::RAISED));
        let number = pair.stepper.position();
        for ((side, room), (letter, _)) in pair.sides.iter().zip([first, second]).zip(SIDES) {
            let Some(game) = side.game.as_ref().filter(|_| pair.is_ready()) else { continue };
            let text = match side.played(number).zip(game.reasons.get(number)) {
                Some((action, reason)) => format!("{letter} plays {action}. {reason}"),
                None => format!("{letter}: {}", result(side)),
            };
            panels::fitted_text(
                ui,
                room.shrink2(vec2(if is_stacked { 0.0 } else { 12.0 }, 0.0)),
                &text,
            );
        }
    });
}

/// Writes each agent's name and score above its board and, in a pause, shows its next move.
pub fn boards(root: &mut Ui, pair: &Pair, view: &mut PairView) {
    let area = view.view.show(root, LeftButton::Pans);
    let number = pair.stepper.position();
    for ((side, offset), (letter, colour)) in pair.sides.iter().zip(view.offsets).zip(SIDES) {
        let (viewport, colour) = (area.viewport.shifted(offset), theme::colour(colour));
        let state = side.positions(number)[0];
        let (width, height) = (state.grid().width() as f32, state.grid().height() as f32);
        let heading = format!("{letter}: {}  ·  {}", side.name, axis::whole(state.score().into()));
        let size =
            (1.7 * width * viewport.scale / heading.chars().count() as f32).clamp(10.0, 17.0);
        let top = viewport.place([(width - 1.0) / 2.0, height - 0.5]);
        labels::label(&area.painter, top - vec2(0.0, 11.0), heading, size, colour);
        if let Some(action) = side.played(number).filter(|_| !pair.stepper.playing) {
            let centre = viewport.place(state.pacman().at.xy());
            labels::move_arrow(
                &area.painter,
                centre,
                viewport.scale,
                action,
                colour,
                labels::Line::Solid,
            );
        }
    }
}
