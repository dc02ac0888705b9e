//! Claims in words. Nothing here looks at a game, so a sentence says no more than its claim.

use super::{Claim, Ghosts, TieBreak};
use crate::grid::Direction;
use crate::search::Bound;
use crate::support::text::{self, either, list, number, percent, plural};

/// The reason for `action`: one short sentence for each claim.
pub fn reason(action: Direction, claims: &[Claim]) -> String {
    let values: Vec<f64> = claims.iter().flat_map(values_in).collect();
    let show = text::apart(&values);
    let sentences: Vec<String> =
        claims.iter().map(|claim| sentence(action, claim, &show)).collect();
    sentences.join(" ")
}

/// The values that must not round to the same number.
fn values_in(claim: &Claim) -> Vec<f64> {
    match *claim {
        Claim::Best { value } | Claim::Tie { value, .. } | Claim::RunnerUp { value, .. } => {
            vec![value]
        }
        Claim::MostTried { average, higher: Some((_, higher)) } => vec![average, higher],
        _ => Vec::new(),
    }
}

fn sentence(action: Direction, claim: &Claim, show: &impl Fn(f64) -> String) -> String {
    let moves_of = |count: &u32| plural(*count as usize, "move");
    match claim {
        Claim::OnlyMove => "Pacman is walled in, so Stop is his only move.".to_owned(),
        Claim::Best { value } => format!("{action} has the best value ({}).", show(*value)),
        Claim::Tie { moves, value, broken_by } => {
            let taken = match broken_by {
                TieBreak::First => format!("the first, {action}, is taken"),
                TieBreak::ShortestRoute => format!("{action} keeps closest to his route"),
            };
            format!("{} tie at {}; {taken}.", list(moves), show(*value))
        }
        Claim::Unbeaten { value } => {
            format!("No move is worth more than {action} ({}).", number(*value))
        }
        Claim::RunnerUp { moves, value, is_worst } => {
            let verb = if moves.len() == 1 { "is" } else { "are" };
            let place = if *is_worst { "worst" } else { "next" };
            format!("{} {verb} {place}, at {}.", list(moves), show(*value))
        }
        Claim::DotBeyondHorizon { distance, horizon } => format!(
            "The nearest dot is {} away, beyond the horizon of {}.",
            moves_of(distance),
            moves_of(horizon)
        ),
        Claim::EatingCanWait => "Eating now or later scores the same at the horizon.".to_owned(),
        Claim::DyingSoonerIsCheaper => {
            "Dying at once saves the point that each move costs.".to_owned()
        }
        Claim::EveryMoveLoses { against, within } => {
            let premise = match against {
                Ghosts::Perfect => "Against ghosts that play perfectly",
                Ghosts::Any => "Whatever the ghosts do",
            };
            format!("{premise}, every move loses within {}.", moves_of(within))
        }
        Claim::SomeMovesLose { moves, against: Ghosts::Any, within, .. } => {
            format!("After {}, death within {} is certain.", either(moves), moves_of(within))
        }
        Claim::SomeMovesLose { moves, others, against: Ghosts::Perfect, within } => {
            match others[..] {
                _ if moves.contains(&action) => format!(
                    "Perfect ghosts then catch him within {}, which {} would avoid.",
                    moves_of(within),
                    either(others)
                ),
                [only] if moves.len() > 1 => {
                    format!("Only {only} is sure to survive for {}.", moves_of(within))
                }
                _ => format!(
                    "After {}, a ghost can catch him within {}.",
                    either(moves),
                    moves_of(within)
                ),
            }
        }
        Claim::ChanceOfDying { probability, bound, within } => {
            chance_of_dying(*probability, *bound, &moves_of(within))
        }
        Claim::ForcedWin { within: 1 } => "It wins the game.".to_owned(),
        Claim::ForcedWin { within } => format!("It forces a win within {}.", moves_of(within)),
        Claim::WinsOnLine => "On the expected line he wins.".to_owned(),
        Claim::Eats { dots, capsules, ghosts } => {
            let eaten = [(dots, "dot"), (capsules, "capsule"), (ghosts, "ghost")];
            let eaten = eaten.into_iter().filter(|(count, _)| **count > 0);
            let eaten = list(eaten.map(|(&count, noun)| plural(count as usize, noun)));
            format!("On the expected line he eats {eaten}.")
        }
        Claim::MostTried { average, higher } => {
            let contrast = match higher {
                Some((other, value)) => format!("; those of {other} average {}", show(*value)),
                None => ", and no other move's do better".to_owned(),
            };
            format!(
                "No move was tried more often than {action}. Its random play-outs average {}{contrast}.",
                show(*average)
            )
        }
        Claim::BestStep => {
            format!("No step scores more than {action}; ties are broken at random.")
        }
        Claim::SavesCapsule { eaten_by } => {
            format!("For now he saves the capsule that {eaten_by} would eat.")
        }
    }
}

fn chance_of_dying(probability: f64, bound: Bound, moves: &str) -> String {
    // A lower bound is rounded down, so that it stays one.
    let (at_least, chance) = match bound {
        Bound::Exact => ("", percent(probability)),
        _ => ("at least ", percent((100.0 * probability + 1e-9).floor() / 100.0)),
    };
    if chance == "100%" {
        return format!("The search expects him to die within {moves}.");
    }
    let starts_with_vowel =
        ["8", "11", "18", "under", "over"].iter().any(|start| chance.starts_with(start));
    let article = if starts_with_vowel { "an" } else { "a" };
    format!("It is a gamble, with {at_least}{article} {chance} chance of dying within {moves}.")
}
