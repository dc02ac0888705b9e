//! Whether one agent's lead over another is more than noise.

use std::collections::HashMap;

use super::row::is_pacmans_forfeit;
use super::statistics::ERROR_RATE;
use super::{Estimate, Results, Row};
use crate::support::text::{apart, plural};

/// What the games of two agents show.
enum Finding {
    NoCommonGame,
    Tie,
    /// A lead in games that are all the same.
    OneGame {
        lead: f64,
    },
    /// So few games differ that even if all favoured one agent, it could be luck.
    TooFewGames {
        lead: f64,
    },
    Lead(Estimate),
}

/// Whether the seed made a difference to either agent's games.
#[derive(PartialEq)]
enum Games {
    Varied,
    Repeated,
}

impl Results {
    /// How many pairs of agents there are to compare. The leader is picked after the games, so any
    /// pair could have been among those that are reported.
    pub(super) fn pairs(&self) -> usize {
        self.rows.len() * (self.agents - 1) / 2
    }

    /// For each level and ghost: whether the best agent's lead over each other one is more than
    /// noise. Games with the same seed are compared in pairs. The chance that any of the sentences
    /// takes noise for a lead is at most 5%, by Bonferroni's correction.
    pub fn comparisons(&self) -> Vec<String> {
        let error_rate = ERROR_RATE / self.pairs().max(1) as f64;
        let mut sentences = Vec::new();
        for rivals in self.rows.chunks(self.agents).filter(|rivals| rivals.len() > 1) {
            let setup = &rivals[0].setup;
            let place = match setup.ghosts_in_play() {
                0 => format!("On {} without ghosts", setup.level.name),
                _ => format!("On {} against {}", setup.level.name, setup.ghosts),
            };
            let (played, absent): (Vec<&Row>, Vec<&Row>) =
                rivals.iter().partition(|row| row.games.iter().any(|game| game.forfeit.is_none()));
            let means = played.iter().map(|&row| (row.score().value, row));
            if let Some((_, best)) = means.max_by(|a, b| a.0.total_cmp(&b.0)) {
                let others = played.iter().filter(|&&other| !std::ptr::eq(other, best));
                sentences.extend(
                    others.map(|other| format!("{place}, {}.", compare(best, other, error_rate))),
                );
            }
            sentences.extend(absent.iter().map(|row| {
                format!(
                    "{place}, {} played no game to its end, so it is not compared.",
                    row.setup.pacman
                )
            }));
        }
        sentences
    }
}

fn compare(one: &Row, other: &Row, error_rate: f64) -> String {
    let scores: HashMap<u64, i32> =
        other.valid_games().map(|game| (game.game, game.score)).collect();
    let mut leads: Vec<f64> = one
        .valid_games()
        .filter_map(|game| Some(f64::from(game.score) - f64::from(*scores.get(&game.game)?)))
        .collect();
    // If only some games are common to both, the agent with the better mean may trail in those.
    let mut leader = &one.setup.pacman;
    let mut rival = &other.setup.pacman;
    if leads.iter().sum::<f64>() < 0.0 {
        std::mem::swap(&mut leader, &mut rival);
        leads.iter_mut().for_each(|lead| *lead = -*lead);
    }
    let is_repeated = one.repeats_one_game() && other.repeats_one_game();
    let games = if is_repeated { Games::Repeated } else { Games::Varied };
    let forfeits =
        one.games.iter().chain(&other.games).filter(|game| is_pacmans_forfeit(game)).count();
    let forfeits = match forfeits {
        0 => String::new(),
        _ => format!(", with {} scored below the worst game", plural(forfeits, "forfeit")),
    };
    let leads_by = |lead: &str| {
        let unit = if lead == "1" { "point" } else { "points" };
        format!("{leader} leads {rival} by {lead} {unit}{forfeits}")
    };
    match find(&leads, games, error_rate) {
        Finding::NoCommonGame => format!("{leader} and {rival} have no game in common to compare"),
        Finding::Tie if is_repeated => {
            format!("{rival} and {leader} tie in one game, which every seed repeats")
        }
        Finding::Tie => format!("{rival} and {leader} tie{forfeits}: within the noise"),
        Finding::OneGame { lead } => {
            format!("{} in one game, which every seed repeats", leads_by(&points(lead)))
        }
        Finding::TooFewGames { lead } => {
            format!("{}: too few games to tell", leads_by(&points(lead)))
        }
        Finding::Lead(lead) => {
            let verdict = if lead.low > 0.0 { "more than noise" } else { "within the noise" };
            let [value, margin] = [lead.value, lead.margin()].map(points);
            format!("{}: {verdict}", leads_by(&format!("{value} ± {margin}")))
        }
    }
}

fn find(leads: &[f64], games: Games, error_rate: f64) -> Finding {
    let lead = Estimate::mean_at(error_rate, leads.iter().copied());
    // The t interval is too narrow when a few games happen to agree. So a lead also needs enough
    // games for a sign test to be significant.
    let differing = leads.iter().filter(|&&lead| lead != 0.0).count();
    let least_p_value = 2.0 * 0.5_f64.powi(differing.min(1000) as i32);
    if leads.is_empty() {
        Finding::NoCommonGame
    } else if lead.value == 0.0 {
        Finding::Tie
    } else if games == Games::Repeated {
        Finding::OneGame { lead: lead.value }
    } else if leads.len() == 1 || (lead.low > 0.0 && least_p_value > error_rate) {
        Finding::TooFewGames { lead: lead.value }
    } else {
        Finding::Lead(lead)
    }
}

/// Whole points, or with decimals where there are few.
fn points(amount: f64) -> String {
    apart(&[0.0, amount])(if amount < 10.0 { amount } else { amount.round() })
}
