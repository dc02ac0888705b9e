//! Classic experiments, each set up by one click.

use std::path::Path;

use bevy::prelude::Resource;

use crate::arena::Preset;
use crate::launch::{Opening, Run};
use crate::pacman::{AgentSpec, Level, Setup};
use crate::search::Strategy::{self, AStar, BreadthFirst, DepthFirst, Greedy};
use crate::tictactoe::{Board, Solver};
use crate::{Document, Result};

/// It stays up until something else is opened, or the scene changes.
#[derive(Resource, Default)]
pub struct CurrentLesson(pub Option<&'static Lesson>);

pub struct Lesson {
    /// Links name a lesson by this, so it never changes.
    pub id: &'static str,
    pub title: &'static str,
    pub look_for: &'static str,
    pub set_up: fn() -> Result<Opening>,
}

impl Lesson {
    pub fn with_id(id: &str) -> Option<&'static Self> {
        LESSONS.iter().find(|lesson| lesson.id == id)
    }
}

fn game(level: &str, agent: &str, arguments: &str) -> Result<Opening> {
    Ok(Opening::Pacman(Box::new(Run::paused(
        Setup::new(Level::find(level)?, AgentSpec::parse(agent, arguments)?),
        0,
    ))))
}

fn sample(name: &str) -> Result<Opening> {
    Ok(Opening::Document(Document::open(Path::new(name))?, name.into()))
}

fn race(name: &str, strategies: [Strategy; 2]) -> Result<Opening> {
    Ok(Opening::Race(Document::open(Path::new(name))?, name.to_owned(), strategies.to_vec()))
}

pub static LESSONS: [Lesson; 10] = [
    Lesson {
        id: "trap",
        title: "Why does Pacman run into the ghost?",
        look_for: "Alpha-beta expects perfect ghosts, sees that every move loses, and dies at once to save points. \
                   The table of other searches shows that expectimax takes the gamble instead.",
        set_up: || game("pincer", "AlphaBeta", "depth=3"),
    },
    Lesson {
        id: "horizon",
        title: "Why does Pacman sit still?",
        look_for: "The only dot lies beyond the search's horizon, so every move has the same value. \
                   Switch the evaluation to better, and watch the tie break.",
        set_up: || game("horizon", "Minimax", "depth=2"),
    },
    Lesson {
        id: "certain-death",
        title: "Certain death that rarely comes",
        look_for: "At depth 4, minimax proves that perfect ghosts would win. These ghosts are random, so try a few seeds and see him win anyway.",
        set_up: || game("duel", "Minimax", "depth=4"),
    },
    Lesson {
        id: "alpha-beta",
        title: "What alpha-beta skips",
        look_for: "Step through the search with ⏵ or the . key, and watch α and β. A branch is cut once its value can no longer change the choice above it.",
        set_up: || sample("deep-cut"),
    },
    Lesson {
        id: "fastest-win",
        title: "The fastest win",
        look_for: "Several moves win for X here, and a search that only counts wins may skip the one that ends the game. \
                   Turn on Values to see how soon each square wins.",
        set_up: || Ok(Opening::TicTacToe(Board::parse("XO./.XO/...", 3)?, Solver::playing(), None)),
    },
    Lesson {
        id: "bfs-astar",
        title: "BFS against A*",
        look_for: "Both find a shortest path. BFS spreads evenly in all directions, while the heuristic pulls A* towards the goal.",
        set_up: || race("open-hall", [BreadthFirst, AStar]),
    },
    Lesson {
        id: "greedy",
        title: "Where greedy goes wrong",
        look_for: "Greedy search always takes the cell that looks closest, and so follows the winding corridor. A* also counts the steps already taken.",
        set_up: || race("greedy-trap", [Greedy, AStar]),
    },
    Lesson {
        id: "dfs",
        title: "Where DFS goes wrong",
        look_for: "The goal is four steps from the start. DFS follows the newest corridor to its end, and arrives the long way round.",
        set_up: || race("dfs-detour", [DepthFirst, BreadthFirst]),
    },
    Lesson {
        id: "consistency",
        title: "Admissible is not consistent",
        look_for: "This heuristic never overestimates, yet it drops too fast along one edge. Turn reopening off, and A* misses the best path.",
        set_up: || sample("inconsistent"),
    },
    Lesson {
        id: "beliefs",
        title: "What a wrong belief costs",
        look_for: "Expectimax believes in random ghosts, and alpha-beta in perfect ones. Each does better against the ghost that it believes in.",
        set_up: || Ok(Opening::Arena(Preset::Beliefs.plan()?)),
    },
];
