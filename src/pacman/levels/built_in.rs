//! The levels that ship inside the program.

use crate::pacman::{Layout, Level};

/// A level that ships inside the program.
#[derive(Debug)]
pub struct BuiltIn {
    /// What `-l` calls it.
    pub name: &'static str,
    /// What it is good for.
    pub purpose: &'static str,
    text: &'static str,
    /// The course's layouts that teach the same thing.
    stands_in_for: &'static str,
}

macro_rules! built_in {
    ($name:literal, $purpose:literal, $stands_in_for:literal) => {
        BuiltIn {
            name: $name,
            purpose: $purpose,
            text: include_str!(concat!("../../../levels/", $name, ".lay")),
            stands_in_for: $stands_in_for,
        }
    };
}

/// Every built-in level. The first is the default.
pub static BUILT_IN: [BuiltIn; 12] = [
    built_in!(
        "courtyard",
        "A medium maze with two ghosts: the everyday game",
        "mediumClassic trickyClassic"
    ),
    built_in!("pocket", "A small maze, where deep searches are still quick", "smallClassic"),
    built_in!(
        "boulevard",
        "An arcade-sized maze with four ghosts: a test of endurance",
        "originalClassic"
    ),
    built_in!(
        "meadow",
        "An open field: the first test of a reflex agent",
        "openClassic openSearch testClassic"
    ),
    built_in!(
        "pharmacy",
        "Rich in capsules: the points are in hunting ghosts",
        "capsuleClassic powerClassic contestClassic"
    ),
    built_in!(
        "duel",
        "Minimax at depth 4 sees certain death, and still often wins",
        "minimaxClassic"
    ),
    built_in!(
        "pincer",
        "At depth 3 alpha-beta gives up, and expectimax escapes half the time",
        "trappedClassic"
    ),
    built_in!(
        "horizon",
        "One far dot: a shallow search on the score cannot see it, and dithers",
        ""
    ),
    built_in!(
        "labyrinth",
        "One dot and no ghosts, for comparing path searches",
        "tinyMaze smallMaze mediumMaze bigMaze openMaze testMaze contoursMaze mediumDottedMaze mediumScaryMaze"
    ),
    built_in!(
        "compass",
        "A dot in each corner, for the corners problem",
        "tinyCorners mediumCorners bigCorners"
    ),
    built_in!(
        "crumbs",
        "Scattered dots, where going to the closest is not the shortest way",
        "testSearch tinySearch smallSearch mediumSearch bigSearch trickySearch greedySearch oddSearch boxSearch \
         tinySafeSearch smallSafeSearch mediumSafeSearch bigSafeSearch"
    ),
    built_in!(
        "ambush",
        "Hope pays against a random ghost, and caution against one that searches",
        ""
    ),
];

impl BuiltIn {
    /// The level, ready to play.
    pub fn level(&self) -> Level {
        Level::new(
            self.name,
            Layout::parse(self.text).expect("the tests load every built-in level"),
        )
    }

    /// The level that teaches the same thing as one of the course's layouts, which we cannot ship.
    pub fn standing_in_for(name: &str) -> Option<&'static Self> {
        let name = name.strip_suffix(".lay").unwrap_or(name);
        BUILT_IN.iter().find(|level| {
            level.stands_in_for.split_whitespace().any(|stock| stock.eq_ignore_ascii_case(name))
        })
    }
}
