//! The campaign: levels that grow harder, and the stars that a score earns on each.

use crate::pacman::{AgentKind, AgentSpec, GhostKind, GhostSpec, Layout, Level, Setup};

/// How many rounds the campaign's minimax ghosts look ahead.
const MINIMAX_DEPTH: u32 = 4;
/// The third star takes this share of the champion's score, in percent.
const CHAMPION_SHARE: i32 = 97;

/// One level of the campaign.
#[derive(Debug)]
pub struct Stage {
    /// What `-l` calls its level.
    pub name: &'static str,
    /// What it asks of the player.
    pub purpose: &'static str,
    /// The mean score of the games that expectimax wins here. docs/playing.md has the command.
    pub expectimax: i32,
    /// The same for the champion.
    pub champion: i32,
    ghosts: GhostKind,
    text: &'static str,
}

macro_rules! stage {
    ($name:literal, $ghosts:ident, $expectimax:literal, $champion:literal, $purpose:literal) => {
        Stage {
            name: $name,
            purpose: $purpose,
            expectimax: $expectimax,
            champion: $champion,
            ghosts: GhostKind::$ghosts,
            text: include_str!(concat!("../../../levels/campaign/", $name, ".lay")),
        }
    };
}

/// The stages, in order.
pub static CAMPAIGN: &[Stage] = &[
    stage!("porch", Random, 1136, 1217, "Learn to steer. A capsule lets you eat the ghost"),
    stage!(
        "cloister",
        Directional,
        1335,
        1472,
        "This ghost comes after you, so lure it to a capsule"
    ),
    stage!("garden", Random, 1620, 1775, "Two wanderers: catch both with each capsule"),
    stage!("market", Random, 2122, 2293, "Three wanderers, and only two capsules"),
    stage!("orchard", Directional, 1815, 1984, "Two chasers, who can close both ends of a lane"),
    stage!("harbour", Random, 2423, 2725, "Four wanderers, and dead ends to be caught in"),
    stage!("foundry", Directional, 2096, 2891, "Long halls with few side doors"),
    stage!("station", Directional, 2783, 3643, "Three chasers, and capsules to save for them"),
    stage!("catacombs", Directional, 3115, 3841, "Four chasers in winding passages"),
    stage!("ramparts", Minimax, 2737, 3481, "These ghosts search ahead, as minimax does"),
    stage!("watchtower", Minimax, 1678, 1832, "A small maze, with nowhere to hide"),
    stage!("citadel", Minimax, 3061, 4047, "Four ghosts that hunt as one"),
];

impl Stage {
    /// Its board.
    pub fn level(&self) -> Level {
        Level::new(self.name, Layout::parse(self.text).expect("the tests load every stage"))
    }

    /// The game, for a person.
    pub fn setup(&self) -> Setup {
        let mut ghosts = GhostSpec::new(self.ghosts);
        if self.ghosts == GhostKind::Minimax {
            ghosts.depth = MINIMAX_DEPTH;
        }
        Setup { ghosts, ..Setup::new(self.level(), AgentSpec::new(AgentKind::Keyboard)) }
    }

    /// The scores for the second and the third star.
    pub fn targets(&self) -> [i32; 2] {
        [self.expectimax, self.champion * CHAMPION_SHARE / 100]
    }

    /// The stars for a game that was won with this score.
    pub fn stars(&self, score: i32) -> u8 {
        1 + self.targets().iter().filter(|&&target| score >= target).count() as u8
    }
}
