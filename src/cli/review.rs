//! `plyground review`

use std::fmt::Display;
use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::common::{self, Outcome, say, say_json};
use super::flags::Threads;
use super::{interrupt, status};
use crate::link::{Link, Subject};
use crate::pacman::{Ending, Replay};
use crate::review::{Judgement, Review, Reviewable, Severity};
use crate::support::error::error;
use crate::support::text::{list, plural};
use crate::tictactoe::{Mark, Record, Square};

#[derive(Args)]
pub struct Arguments {
    /// A replay file, or a link to a game of Pacman or tic-tac-toe
    #[arg(value_name = "REPLAY|LINK")]
    game: PathBuf,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    /// It prints text anyway, but other commands take this flag
    #[arg(short, long, hide = true)]
    quiet: bool,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(arguments: Arguments) -> Outcome {
    let Some(link) = common::link_in(&arguments.game) else {
        return pacman(&Replay::read(&arguments.game)?, &arguments);
    };
    match Link::parse(link)?.subject {
        Subject::Pacman(game) => pacman(&game.replay, &arguments),
        Subject::TicTacToe(game) => {
            tictactoe(&Record { start: game.start, moves: game.moves }, &arguments)
        }
        _ => Err(error!("this link holds no game of Pacman or tic-tac-toe").into()),
    }
}

fn review<G: Reviewable>(game: &G, arguments: &Arguments) -> Outcome<Review<G::Action>> {
    status::show_steps(game.parts() as u64, "parts of the game");
    let review = common::on_threads(arguments.threads.threads, || {
        Ok(game.review(&interrupt::limits(), status::step)?)
    })?;
    common::warn_if_interrupted(review.moves.len(), game.length() as u64, "moves");
    common::note_all(&review.caveats);
    Ok(review)
}

fn pacman(replay: &Replay, arguments: &Arguments) -> Outcome {
    let review = review(replay, arguments)?;
    let end = replay.end()?;
    let ending = Ending::of(&end);
    if arguments.json {
        let mut document = document(&review, json!(accuracy(&review, 0)), |step| json!(step));
        document["outcome"] = json!(ending);
        document["score"] = json!(end.score());
        return say_json(document);
    }
    let result = match ending {
        Ending::Win => "Won",
        Ending::Loss => "Lost",
        Ending::Unfinished => "Unfinished",
    };
    let moves = plural(replay.length(), "move");
    say(format!("{result} after {moves}, with a score of {}.", end.score()))?;
    say(format!("Accuracy: {}", summary(&review, 0)))?;
    review.slips().iter().try_for_each(say)?;
    say_comments(&review)
}

fn tictactoe(record: &Record, arguments: &Arguments) -> Outcome {
    let review = review(record, arguments)?;
    if arguments.json {
        let accuracies = json!({"X": accuracy(&review, 0), "O": accuracy(&review, 1)});
        let square = |square: &Square| json!([square.row(), square.column()]);
        return say_json(document(&review, accuracies, square));
    }
    for mark in [Mark::X, Mark::O] {
        say(format!("Accuracy of {mark}: {}", summary(&review, mark as usize)))?;
    }
    say_comments(&review)
}

fn accuracy<A>(review: &Review<A>, player: usize) -> Option<f64> {
    review.accuracy(player).map(|accuracy| (10.0 * accuracy).round() / 10.0)
}

fn summary<A>(review: &Review<A>, player: usize) -> String {
    let Some(accuracy) = review.accuracy(player) else { return "no move to judge".to_owned() };
    let counts = Severity::ALL.map(|severity| severity.count(review.count(player, severity)));
    format!("{accuracy:.0} of 100, with {}.", list(counts))
}

fn say_comments<A: Display>(review: &Review<A>) -> Outcome {
    let is_notable =
        |judged: &&Judgement<A>| judged.severity.is_some() || judged.bad_luck.is_some();
    for judged in review.moves.iter().filter(is_notable) {
        say(format!("Move {}. {}", judged.number + 1, judged.comment))?;
    }
    match &review.fatal_move {
        Some(fatal) => say(format!("Move {}. {}", fatal.number + 1, fatal.comment)),
        None => Ok(()),
    }
}

fn document<A: PartialEq>(
    review: &Review<A>,
    accuracy: Value,
    name: impl Fn(&A) -> Value,
) -> Value {
    let rounded = |points: f64| (10.0 * points).round() / 10.0;
    let mistake = |judged: &Judgement<A>| {
        json!({
            "move": judged.number + 1,
            "kind": judged.severity,
            "played": name(&judged.played),
            "better": name(&judged.best),
            "points_lost": rounded(judged.loss()),
            "reason": judged.comment,
        })
    };
    let bad_luck = |judged: &Judgement<A>| {
        Some(json!({"move": judged.number + 1, "points_lost": rounded(judged.bad_luck?)}))
    };
    let fatal = review.fatal_move.as_ref();
    json!({
        "accuracy": accuracy,
        "mistakes": review.mistakes().map(mistake).collect::<Value>(),
        "bad_luck": review.moves.iter().filter_map(bad_luck).collect::<Value>(),
        "fatal_move": fatal.map(|fatal| fatal.number + 1),
        "escape": fatal.map(|fatal| json!({"move": name(&fatal.escape), "reason": fatal.comment})),
        "moves": review.moves.len(),
    })
}
