//! What the players and their settings are called on the screen, and what each does.

use crate::Named;
use crate::pacman::{AgentKind, AgentSpec, EvalFn, GhostKind, GhostModel, GhostSpec};
use crate::search::{Algorithm, Strategy};
use crate::support::names::pairs;
use crate::tictactoe::Method;

/// A choice that a list shows in plain words.
pub trait Described: Named {
    /// Its title, and a line on what it does.
    fn description(self) -> (&'static str, &'static str);

    fn title(self) -> &'static str {
        self.description().0
    }
}

impl Described for AgentKind {
    fn description(self) -> (&'static str, &'static str) {
        match self {
            Self::Keyboard => ("You", "Steer Pacman yourself"),
            Self::Reflex => ("Reflex", "Looks one step ahead"),
            Self::Minimax => Algorithm::Minimax.description(),
            Self::AlphaBeta => Algorithm::AlphaBeta.description(),
            Self::Expectimax => Algorithm::Expectimax.description(),
            Self::Mcts => ("Monte Carlo", "Tries moves out in random games"),
            Self::Champion => ("Champion", "The strongest: plans the whole game"),
            Self::Greedy => ("Greedy", "Takes the step that scores most now"),
            Self::LeftTurn => ("Left turn", "Turns left wherever it can"),
            Self::Random => ("Random", "Picks any legal move"),
            Self::GoWest => ("Go west", "Walks west until it meets a wall"),
            Self::Search => ("Path search", "Plans one path, and ignores ghosts"),
            Self::AStarCorners => ("A* to the corners", "The shortest path to all four corners"),
            Self::AStarFoodSearch => ("A* over every dot", "The shortest path that eats them all"),
            Self::ClosestDotSearch => ("Closest dot", "Always walks to the nearest dot"),
            Self::StayEastSearch => ("Stay east", "A path on which the east is cheap"),
            Self::StayWestSearch => ("Stay west", "A path on which the west is cheap"),
        }
    }
}

impl Described for Algorithm {
    fn description(self) -> (&'static str, &'static str) {
        let about = match self {
            Self::Minimax => "Expects the opponent's best reply",
            Self::AlphaBeta | Self::AlphaBetaPruningTies => "Minimax's moves, with less work",
            Self::Expectimax => "Averages over the opponent's moves",
        };
        (self.label(), about)
    }
}

impl Described for Method {
    fn description(self) -> (&'static str, &'static str) {
        match self {
            Self::Minimax => Algorithm::Minimax.description(),
            Self::AlphaBeta => Algorithm::AlphaBeta.description(),
            Self::Tuned => ("Tuned alpha-beta", "The same values, far sooner"),
        }
    }
}

impl Described for Strategy {
    fn description(self) -> (&'static str, &'static str) {
        let about = match self {
            Self::DepthFirst => "Follows the newest path first",
            Self::BreadthFirst => "Finds the fewest steps",
            Self::UniformCost => "Finds the cheapest path",
            Self::Greedy => "Follows the heuristic alone",
            Self::AStar => "Adds the heuristic to the cost so far",
            Self::IterativeDeepening => "Searches depth first, one step deeper each time",
            Self::Bidirectional => "Searches from the start and the goal until they meet",
            Self::DynamicProgramming => "Proves the shortest walk over the corners or every dot",
        };
        (self.label(), about)
    }
}

impl Described for GhostKind {
    fn description(self) -> (&'static str, &'static str) {
        match self {
            Self::Random => ("Random ghosts", "Take any turn at a junction"),
            Self::Directional => ("Chasing ghosts", "Mostly head straight for Pacman"),
            Self::Minimax => ("Minimax ghosts", "Search ahead, and hunt as a team"),
        }
    }
}

impl Described for GhostModel {
    fn description(self) -> (&'static str, &'static str) {
        match self {
            Self::Random => GhostKind::Random.description(),
            Self::Directional => GhostKind::Directional.description(),
        }
    }
}

impl Described for EvalFn {
    fn description(self) -> (&'static str, &'static str) {
        match self {
            Self::Score => ("Score", "Counts only the points so far"),
            Self::Better => ("Better", "Also weighs dots, capsules and ghosts"),
        }
    }
}

/// "Expectimax, depth 3, better".
pub fn agent(agent: &AgentSpec) -> String {
    match &agent.program {
        Some(program) => program.to_string(),
        None => with_arguments(agent.kind.title(), &agent.arguments()),
    }
}

pub fn ghosts(ghosts: &GhostSpec) -> String {
    match &ghosts.program {
        Some(program) => program.to_string(),
        None => with_arguments(ghosts.kind.title(), &ghosts.arguments()),
    }
}

fn with_arguments(title: &str, arguments: &str) -> String {
    let in_words = |pair: (&str, &str)| match pair {
        ("evalFn" | "fn", value) => value.to_owned(),
        ("pruneTies", "true") => "prunes ties".to_owned(),
        ("time", value) => format!("{value} ms"),
        (_, "DirectionalGhost") => "expects a chase".to_owned(),
        (name, "true") => name.to_owned(),
        (name, value) => format!("{name} {value}"),
    };
    let parts: Vec<String> =
        [title.to_owned()].into_iter().chain(pairs(arguments).map(in_words)).collect();
    parts.join(", ")
}
