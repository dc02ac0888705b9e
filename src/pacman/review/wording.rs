//! Hints and a review's comments, in a player's words. Nothing here looks at a game.

use super::cause::Cause;
use super::fatal::{Against, Odds};
use super::surroundings::{Sighting, Threat};
use crate::grid::Direction;
use crate::review::Severity;
use crate::search::TIE;
use crate::support::text::{capitalised, percent, plural};

/// In the ghosts' order of play, as the palette paints them.
pub(super) const COLOURS: [&str; 6] = ["red", "cyan", "pink", "orange", "green", "violet"];

pub(super) const UNKNOWN_GHOSTS: &str =
    "A person or a program moved a ghost. The review takes all ghosts to head mostly for Pacman.";

pub(super) const SHALLOW: &str = "With so many ghosts, the search sometimes looks less than two moves ahead, so its losses are rough.";

pub(super) fn short_range(moves: u32) -> String {
    format!(
        "This board is too large for the champion, so a move is judged only by the points of the \
         next {moves} moves at most."
    )
}

pub(super) fn hint(best: Direction, other: Direction, cause: &Cause) -> String {
    let order = match (best, cause) {
        _ if best == other => return "Pacman is walled in, so he can only wait.".to_owned(),
        (_, Cause::NoEscape { .. }) => return format!("{}.", capitalised(&clause(other, cause))),
        (Direction::Stop, _) => "Wait".to_owned(),
        (step, _) => format!("Go {}", name(step)),
    };
    format!("{order}: {}.", clause(other, cause))
}

pub(super) fn mistake(
    severity: Severity,
    loss: f64,
    played: Direction,
    best: Direction,
    cause: &Cause,
) -> String {
    format!(
        "{severity}: {} loses about {}. {} was better: {}.",
        name(played),
        points(loss),
        capitalised(&name(best)),
        clause(played, cause)
    )
}

pub(super) fn fair_move(loss: f64, played: Direction, best: Direction) -> String {
    let played = capitalised(&name(played));
    if loss < 0.5 {
        return format!("{played} is as good as any move here.");
    }
    format!("{played} is fine, and about {} short of {}.", points(loss), name(best))
}

pub(super) fn bad_luck(cost: f64) -> String {
    format!(" Then bad luck: the ghosts' random reply cost about {}.", points(cost))
}

pub(super) fn gave_up(moves: u32) -> String {
    let moves = plural(moves as usize, "move");
    format!("The search for a fatal move could look only {moves} back, and found none there.")
}

pub(super) fn fatal_move(odds: &Odds, threat: Option<Threat>) -> String {
    let Odds { escape: (escape, best_chance), played: (played, chance), within, against } = *odds;
    let (escape, moves) = (capitalised(&name(escape)), plural(within as usize, "move"));
    let why = match threat {
        Some(threat) => format!(": {}", clause(played, &Cause::Threat(threat))),
        None => format!(" was {}", name(played)),
    };
    let fate = match against {
        Against::ShortSightedGhosts => {
            return format!(
                "The fatal move{why}. {escape} left more hope that the ghosts would miss the catch."
            );
        }
        Against::PerfectGhosts => "After it the ghosts could force a catch.".to_owned(),
        Against::Chance if chance <= TIE => "After it there was no escape.".to_owned(),
        Against::Chance => {
            format!("It was a gamble, which fails {} of the time.", percent(1.0 - chance))
        }
    };
    let way_out = if best_chance >= 1.0 - TIE {
        format!("was safe for at least {moves}")
    } else {
        format!("survives the next {moves} {} of the time", percent(best_chance))
    };
    format!("The fatal move{why}. {fate} {escape} {way_out}.")
}

/// What speaks for the better move, which is "it", or against the `other`.
fn clause(other: Direction, cause: &Cause) -> String {
    let other = name(other);
    match *cause {
        Cause::NoEscape { within } => {
            format!(
                "the ghosts catch Pacman within {}, wherever he goes",
                plural(within as usize, "move")
            )
        }
        Cause::Threat(Threat::DeadEnd { behind }) => {
            format!("{other} is a dead end, and {} is {} behind", ghost(behind), away(behind))
        }
        Cause::Threat(Threat::Ahead { ahead, behind }) => {
            let behind = behind.map_or(String::new(), |behind| {
                format!(", with {} {} behind", ghost(behind), away(behind))
            });
            format!("{other} leads towards {}, {} away{behind}", ghost(ahead), away(ahead))
        }
        Cause::Threat(Threat::Near(near)) => {
            format!("{other} is risky with {} {} away", ghost(near), away(near))
        }
        Cause::Risk { chance, within } if chance >= 1.0 - TIE => {
            format!("after {other}, the ghosts can catch Pacman within {within} moves")
        }
        Cause::Risk { chance, within } => {
            format!("{other} is caught within {within} moves {} of the time", percent(chance))
        }
        Cause::Wins => "it eats the last dot, and wins".to_owned(),
        Cause::EndsEarly => format!("{other} ends the game while there are ghosts to catch"),
        Cause::SavesCapsule => format!("{other} eats a capsule that is worth more later"),
        Cause::Chases { steps } => format!("a scared ghost is {} that way", count_steps(steps)),
        Cause::Capsule { steps } => format!("a capsule is {} that way", count_steps(steps)),
        Cause::LooksSafer => format!("it looks safer than {other}"),
        Cause::BetterHunt => format!("it promises to catch more ghosts than {other}"),
        Cause::ShorterRoute => format!("it leaves a shorter route over the dots than {other}"),
        Cause::Dot { steps } => format!("the nearest dot is {} that way", count_steps(steps)),
        Cause::Value => "no move is expected to score more".to_owned(),
    }
}

fn name(action: Direction) -> String {
    match action {
        Direction::Stop => "waiting".to_owned(),
        step => step.to_string().to_lowercase(),
    }
}

fn ghost(sighting: Sighting) -> String {
    sighting.ghost.map_or("a ghost".to_owned(), |index| format!("the {} ghost", COLOURS[index]))
}

fn away(sighting: Sighting) -> String {
    count_steps(sighting.steps)
}

fn count_steps(steps: u32) -> String {
    plural(steps as usize, "step")
}

/// An estimate of many points is good to the nearest ten at best.
fn points(amount: f64) -> String {
    let unit = if amount < 100.0 { 1.0 } else { 10.0 };
    plural(((amount / unit).round() * unit) as usize, "point")
}
