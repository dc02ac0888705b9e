//! A review on the screen, the same for both games: its summary, its buttons and its marks.

use bevy_egui::egui::{self, Align2, FontId, Key, Rect, RichText, Sense, Ui, vec2};

use super::timeline::Mark;
use super::{room, theme, touch, widgets};
use crate::app::history::{History, Playable};
use crate::app::review::{Command, Reviewer, Session};
use crate::drawing::palette;
use crate::review::{Judgement, Review, Reviewable, Severity};
use crate::support::text::{count, plural};

/// Of more marks than this, the list has the worst.
const MOST_LISTED: usize = 200;

/// What a mark on the timeline stands for, from the least to the most important.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    BadLuck,
    Bad(Severity),
    Fatal,
}

impl Kind {
    fn at(self, position: usize) -> Mark {
        let (sign, colour) = match self {
            Self::BadLuck => ("◆", palette::VIOLET),
            Self::Bad(Severity::Inaccuracy) => ("?!", palette::FOOD),
            Self::Bad(Severity::Mistake) => ("?", palette::ORANGE),
            Self::Bad(Severity::Blunder) => ("??", palette::BAD),
            Self::Fatal => ("☠", palette::WHITE),
        };
        Mark { position, sign, colour }
    }

    fn name(self) -> String {
        match self {
            Self::BadLuck => "Bad luck".to_owned(),
            Self::Bad(severity) => severity.to_string(),
            Self::Fatal => "The fatal move".to_owned(),
        }
    }
}

/// Every move that is marked, the most important first.
fn marked<A>(review: &Review<A>) -> Vec<(Kind, usize)> {
    let kinds = |judged: &Judgement<A>| {
        let (luck, number) = (judged.bad_luck.map(|_| Kind::BadLuck), judged.number);
        [judged.severity.map(Kind::Bad), luck].into_iter().flatten().map(move |kind| (kind, number))
    };
    let fatal = review.fatal_move.iter().map(|fatal| (Kind::Fatal, fatal.number));
    let mut marked: Vec<_> = review.moves.iter().flat_map(kinds).chain(fatal).collect();
    marked.sort_by_key(|&(kind, _)| std::cmp::Reverse(kind));
    marked
}

pub fn marks<A>(review: &Review<A>) -> Vec<Mark> {
    marked(review).into_iter().map(|(kind, number)| kind.at(number)).collect()
}

/// A better move than the one made after `number` others, and the word for it.
pub fn better_move<A: Copy>(review: &Review<A>, number: usize) -> Option<(A, &'static str)> {
    let fatal = review.fatal_move.as_ref().filter(|fatal| fatal.number == number);
    let judged = review.of_move(number).filter(|judged| judged.severity.is_some());
    fatal.map(|fatal| (fatal.escape, "safer")).or(judged.map(|judged| (judged.best, "best")))
}

/// The sentence on the move that is made after `number` others.
pub fn caption<G: Playable>(
    context: &egui::Context,
    session: &Session<G>,
    number: usize,
) -> String {
    let Session { review, game, .. } = session;
    let fatal = review.fatal_move.as_ref().filter(|fatal| fatal.number == number);
    let comment = fatal.map(|fatal| &fatal.comment);
    if let Some(comment) = comment.or(review.of_move(number).map(|judged| &judged.comment)) {
        return format!("Move {}. {comment}", count(number as u64 + 1));
    }
    let text = match (&review.fatal_move, review.mistakes().next()) {
        _ if number < game.length() => "This move is still to be judged.",
        (Some(_), _) => touch::wording(
            context,
            "Press X to see the fatal move, or J for the next mistake.",
            "Tap Fatal to see the last chance to escape, or Next for a mistake.",
        ),
        (None, Some(_)) => {
            touch::wording(context, "Press J to see each mistake.", "Tap Next to see each mistake.")
        }
        (None, None) if session.is_finished() => "The review finds no mistake in this game.",
        (None, None) => "Marks appear on the timeline as the moves are judged.",
    };
    text.to_owned()
}

/// The button that opens a review and, after a retry, the one that goes back to it.
pub fn opening_buttons<G: Playable>(
    ui: &mut Ui,
    reviewer: &Reviewer<G>,
    history: &History<G>,
) -> Option<Command> {
    if reviewer.is_retrying() {
        let text = room::wording(ui.ctx(), "Back to the review", "Back");
        let tip = "Leave this try, and bring the reviewed game back";
        let goes_back = widgets::button(ui, text, tip, Some(Key::B)).then_some(Command::Return);
        return goes_back.or(super::keys::pressed(ui.ctx(), Key::Y).then_some(Command::Toggle));
    }
    let button = |ui: &mut Ui| widgets::button(ui, "Review", "Judge every move", Some(Key::Y));
    ui.add_enabled_ui(history.length() > 0, button).inner.then_some(Command::Toggle)
}

/// The scene's header while the review is open. `players` has a name for each, or one empty one.
pub fn header<G: Playable>(
    root: &mut Ui,
    session: &Session<G>,
    players: &[&str],
) -> Option<Command> {
    let review = &session.review;
    let accuracy = |(player, name): (usize, &&str)| {
        Some(format!("{name} {:.0}", review.accuracy(player)?).trim().to_owned())
    };
    let title = match session.is_finished() {
        true => {
            let accuracies: Vec<String> = players.iter().enumerate().filter_map(accuracy).collect();
            format!("Accuracy {}", accuracies.join(", "))
        }
        false => format!("Reviewing: {:.0}%", 100.0 * session.progress()),
    };
    let short = |usual, short| room::wording(root.ctx(), usual, short);
    let buttons = [
        ("✖", "Close the review", Key::Y, Command::Toggle, true),
        ("Try again", "Play on from here yourself", Key::C, Command::TryAgain, true),
        (
            short("Fatal move", "Fatal"),
            "Go to the last move that had a way out",
            Key::X,
            Command::FatalMove,
            review.fatal_move.is_some(),
        ),
        (
            short("Next mistake", "Next"),
            "Go to the next marked move",
            Key::J,
            Command::NextMistake,
            review.mistakes().next().is_some(),
        ),
    ];
    let mut asked = None;
    super::panels::header(root, &title, "", |ui| {
        for (text, tip, key, command, is_possible) in buttons {
            if ui.add_enabled_ui(is_possible, |ui| widgets::button(ui, text, tip, Some(key))).inner
            {
                asked = Some(command);
            }
        }
    });
    asked
}

/// The side panel. `detail` is what the list says of a bad move, after its number.
pub fn panel<G: Playable>(
    ui: &mut Ui,
    session: &Session<G>,
    players: &[&str],
    cursor: usize,
    detail: impl Fn(&Judgement<G::Action>) -> String,
) -> Option<Command> {
    let review = &session.review;
    ui.heading("Game review");
    if !session.is_finished() {
        let judged = format!(
            "{} of {}",
            count(review.moves.len() as u64),
            plural(session.game.length(), "move")
        );
        ui.add(egui::ProgressBar::new(session.progress()).text(judged));
    }
    for (player, name) in players.iter().enumerate() {
        summary(ui, session, player, name);
    }
    review.slips().iter().chain(&review.caveats).for_each(|text| widgets::note(ui, text));

    let mut listed = marked(review);
    let left_out = listed.split_off(listed.len().min(MOST_LISTED)).len();
    listed.sort_by_key(|&(_, number)| number);
    widgets::section(ui, "Marked moves");
    if listed.is_empty() && session.is_finished() {
        widgets::note(ui, "There are none.");
    }
    let mut asked = None;
    ui.spacing_mut().item_spacing.y = 2.0;
    for (kind, number) in listed {
        let judged = review.of_move(number).filter(|_| matches!(kind, Kind::Bad(_)));
        if row(ui, kind, number, &judged.map_or(String::new(), &detail), number == cursor) {
            asked = Some(Command::GoTo(number));
        }
    }
    if left_out > 0 {
        widgets::note(ui, format!("and {} milder ones", count(left_out as u64)));
    }
    asked
}

fn summary<G: Playable>(ui: &mut Ui, session: &Session<G>, player: usize, name: &str) {
    let review = &session.review;
    let Some(accuracy) = review.accuracy(player) else { return };
    theme::card().show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal(|ui| {
            let figure = RichText::new(format!("{accuracy:.0}")).size(34.0);
            ui.label(figure.color(theme::colour(palette::PACMAN))).on_hover_text(
                "100 means that every move was the best. Small losses and large ones both lower it",
            );
            let whose = if name.is_empty() { String::new() } else { format!(" for {name}") };
            let so_far = if session.is_finished() { "" } else { ", so far" };
            ui.label(format!("accuracy{whose}, out of 100{so_far}"));
        });
        let counts = Severity::ALL.map(|severity| severity.count(review.count(player, severity)));
        widgets::note(ui, counts.join(", "));
    });
}

/// Returns whether it was clicked.
fn row(ui: &mut Ui, kind: Kind, number: usize, detail: &str, is_current: bool) -> bool {
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    let painter = ui.painter();
    if is_current || response.hovered() {
        painter.rect_filled(rect, 5.0, if is_current { theme::SELECTED } else { theme::HOVERED });
    }
    let plate = Rect::from_center_size(rect.left_center() + vec2(15.0, 0.0), vec2(21.0, 18.0));
    kind.at(number).draw(painter, plate);
    let font = FontId::proportional(13.0);
    let text = format!("{}. {}", count(number as u64 + 1), kind.name());
    painter.text(
        rect.left_center() + vec2(32.0, 0.0),
        Align2::LEFT_CENTER,
        text,
        font.clone(),
        theme::TEXT,
    );
    painter.text(
        rect.right_center() - vec2(6.0, 0.0),
        Align2::RIGHT_CENTER,
        detail,
        font,
        theme::TEXT,
    );
    response.on_hover_text("Go to this move").clicked()
}
