//! The card that a game ends on: its result, its stars, and what to do next.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Key, RichText, Sense, Ui, vec2};

use super::campaign::{STAGES, Standing};
use super::effects::GameOver;
use super::game::Situation;
use super::{Action, Options};
use crate::app::messages::ShowDialog;
use crate::app::review::Command;
use crate::app::ui::view::BoardArea;
use crate::app::ui::{axis, keys, room, stars, theme, widgets};
use crate::drawing::palette;
use crate::pacman::Ending;

/// It comes up this many seconds after the end, when the eye has left Pacman.
const DELAY: f32 = 0.7;
const WIDTH: f32 = 290.0;
/// On a board that is higher than this, the card grows with it.
const USUAL_BOARD_HEIGHT: f32 = 500.0;

/// A card that was closed comes back with the next ending.
pub(super) fn reset(mut options: ResMut<Options>, game_over: Query<(), With<GameOver>>) {
    options.hides_card &= !game_over.is_empty();
}

pub fn show(
    area: &BoardArea,
    game_over: &GameOver,
    situation: &Situation,
    commands: &mut Commands,
) {
    if game_over.seconds < DELAY {
        return;
    }
    // It leaves the place where the game ended in view.
    let board = area.viewport.rect.shrink(8.0);
    let pacman = area.viewport.place(situation.history.position().pacman().at.xy());
    let side = if pacman.y < board.center().y { Align2::CENTER_BOTTOM } else { Align2::CENTER_TOP };
    let card = egui::Area::new("end card".into()).pivot(side).fixed_pos(side.pos_in_rect(&board));
    card.order(egui::Order::Background).show(&area.response.ctx, |ui| {
        let (verdict, colour) = match game_over.ending {
            Ending::Win => ("Victory", palette::GOOD),
            Ending::Loss => ("Caught", palette::BAD),
            _ if situation.game.is_hopeless(&situation.history) => {
                ("Cannot be won", palette::ORANGE)
            }
            Ending::Unfinished => ("Out of moves", palette::ORANGE),
        };
        let colour = theme::colour(colour);
        theme::card().fill(theme::PANEL).stroke((1.5, colour)).corner_radius(12).show(ui, |ui| {
            let scale =
                (board.height() / USUAL_BOARD_HEIGHT).min(0.5 * board.width() / WIDTH).max(1.0);
            ui.set_width(scale * WIDTH);
            ui.style_mut().override_font_id = Some(FontId::proportional((14.0 * scale).round()));
            let score = axis::whole(situation.history.position().score().into());
            ui.vertical_centered(|ui| {
                ui.label(
                    RichText::new(format!("{verdict}: {score} points"))
                        .size((22.0 * scale).round())
                        .color(colour),
                );
                standing(ui, situation, scale);
            });
            buttons(ui, game_over.ending, situation, scale, commands);
        });
    });
}

fn standing(ui: &mut Ui, situation: &Situation, scale: f32) {
    let note = |ui: &mut Ui, text: &str| {
        ui.label(RichText::new(text).size((12.5 * scale).floor()).color(theme::MUTED));
    };
    let (earlier_best, earned) = match situation.game.standing {
        Standing::Recorded { earlier_best, stars } => (earlier_best, stars),
        Standing::Practice => {
            return note(ui, "A game with help, or with a move taken back, sets no best score.");
        }
        Standing::Watched | Standing::Counts => return,
    };
    let points = |score: i32| axis::whole(score.into());
    if let Some(ready) = situation.game.stage() {
        let size = if room::is_short(ui.ctx()) { 22.0 } else { 38.0 * scale };
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), size), Sense::hover());
        stars::paint(ui.painter(), rect.center(), size, earned);
        let [second, third] = ready.stage.targets().map(points);
        note(
            ui,
            &match earned {
                0 => "Eat every dot for the first star.".to_owned(),
                1 => format!("Match expectimax's {second} for the second star."),
                2 => format!(
                    "The champion scores {}. The third star is at {third}.",
                    points(ready.stage.champion)
                ),
                _ => format!("The champion scores {} here.", points(ready.stage.champion)),
            },
        );
    }
    match earlier_best {
        Some(best) if best >= situation.history.position().score() => {
            note(ui, &format!("Your best is {}.", points(best)));
        }
        Some(best) => _ = ui.label(format!("A new best! It was {}.", points(best))),
        None => {}
    }
}

/// Enter takes the one that is lit.
fn buttons(
    ui: &mut Ui,
    ending: Ending,
    situation: &Situation,
    scale: f32,
    commands: &mut Commands,
) {
    let stage = situation.game.stage().filter(|_| situation.game.person_is_pacman());
    let goes_on = ending == Ending::Win && stage.is_some();
    let next = stage.and_then(|ready| STAGES.get(ready.index + 1));
    let next_tip = match (stage, next) {
        (_, Some(next)) => format!("Play level {}", next.title()),
        (Some(_), None) => "See the whole campaign".to_owned(),
        (None, None) => "Choose another level".to_owned(),
    };
    let size = scale * vec2((WIDTH - 34.0) / 3.0 - ui.spacing().item_spacing.x, 34.0);
    let button = |ui: &mut Ui, text: &str, tip: &str, is_lit: bool| {
        let button = egui::Button::new(text).selected(is_lit).sense(Sense::CLICK);
        let tip = if is_lit { format!("{tip} (Enter)") } else { tip.to_owned() };
        ui.add_sized(size, button).on_hover_text(tip).clicked()
            || (is_lit && keys::pressed(ui.ctx(), Key::Enter))
    };
    ui.horizontal(|ui| {
        if button(ui, "Next", &next_tip, goes_on) {
            match (stage, next) {
                (_, Some(next)) => _ = commands.write_message(Action::PlayStage(next.index)),
                (Some(_), None) => _ = commands.write_message(Action::ToggleMenu),
                (None, None) => _ = commands.write_message(ShowDialog::Levels),
            }
        }
        if button(ui, "Again", "Play again, with a fresh seed (N)", !goes_on) {
            commands.write_message(Action::Again);
        }
        if button(ui, "Review", "Judge every move of this game (Y)", false) {
            commands.write_message(Action::Review(Command::Toggle));
        }
        if widgets::button(ui, "✖", "Close this card", Some(Key::Escape)) {
            commands.write_message(Action::HideCard);
        }
    });
}
