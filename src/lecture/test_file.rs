//! Reading a `.test` file as what its `class` says.

use std::sync::Arc;

use super::tree_file::{ALGORITHM_KEYS, MOVES_KEYS};
use super::{Fields, Graph, Tree};
use crate::grid::Cell;
use crate::maze::{Heuristic, Maze, StepCost, Task};
use crate::pacman::Layout;
use crate::puzzle::{Puzzle, Query};
use crate::search::Strategy;
use crate::support::error::error;
use crate::{Document, Named, Result};

/// The fields that change an answer.
const KEYS: &[&str] = &[
    "class",
    "alg",
    "algorithm",
    "depth",
    "num_agents",
    "start_state",
    "successors",
    "children",
    "evaluation",
    "win_states",
    "lose_states",
    "max_nodes",
    "min_nodes",
    "chance_nodes",
    "graph",
    "heuristic",
    "positions",
    "terrain",
    "layout",
    "searchProblemClass",
    "costFn",
];

/// The kinds of test in the course's first two projects, and our own maze.
#[derive(Clone, Copy, PartialEq)]
enum Class {
    GameTree,
    Graph,
    Search,
    CornersProblem,
    CornersHeuristic,
    FoodHeuristic,
    ClosestDot,
    WholeGame,
    Terrain,
}

impl Named for Class {
    const KIND: &'static str = "class";
    const NAMES: &'static [(&'static str, Self)] = &[
        ("GraphGameTreeTest", Self::GameTree),
        ("GraphSearchTest", Self::Graph),
        ("PacmanSearchTest", Self::Search),
        ("CornerProblemTest", Self::CornersProblem),
        ("CornerHeuristicSanity", Self::CornersHeuristic),
        ("CornerHeuristicPacman", Self::CornersHeuristic),
        ("HeuristicTest", Self::FoodHeuristic),
        ("HeuristicGrade", Self::FoodHeuristic),
        ("ClosestDotTest", Self::ClosestDot),
        ("PacmanGameTreeTest", Self::WholeGame),
        ("EvalAgentTest", Self::WholeGame),
        ("TerrainMaze", Self::Terrain),
    ];
}

/// Reads the text of a `.test` file, and adds what is doubtful in it to `notes`.
pub(crate) fn read_test(text: &str, notes: &mut Vec<String>) -> Result<Document> {
    let fields = &Fields::parse(text)?;
    fields.check_spelling(KEYS)?;
    fields.check_once(MOVES_KEYS)?;
    fields.check_once(ALGORITHM_KEYS)?;
    let stated: Option<Class> = fields.named("class")?;
    let (task, strategy) = match stated.map_or_else(|| implied_class(fields), Ok)? {
        Class::GameTree => return Ok(Document::Tree(Arc::new(Tree::read(fields, notes)?))),
        Class::Graph => return posed(fields, Puzzle::Graph(Graph::read(fields, notes)?)),
        Class::Terrain => return posed(fields, Puzzle::Maze(Maze::from_terrain_fields(fields)?)),
        Class::WholeGame => {
            let problem = error!("this test plays whole games; `plyground grade` runs it");
            return Err(fields.locate("class", problem));
        }
        Class::Search => (Task::Position, Strategy::AStar),
        Class::CornersProblem => (Task::Corners, Strategy::BreadthFirst),
        Class::CornersHeuristic => (Task::Corners, Strategy::AStar),
        Class::FoodHeuristic => (Task::Food, Strategy::AStar),
        Class::ClosestDot => (Task::ClosestDot, Strategy::BreadthFirst),
    };
    let layout = layout_in(fields)?;
    notes.extend(layout.reading_notes().iter().map(|note| format!("in the layout field, {note}")));
    let mut maze = layout.to_maze();
    let task = fields.named("searchProblemClass")?.unwrap_or(task);
    let mut heuristic = fields.named("heuristic")?;
    if stated == Some(Class::Search) {
        let corner = Cell::new(1, 1);
        if task == Task::Position && maze.goal != corner {
            notes.push(format!("a PacmanSearchTest goes to {corner}, wherever its dot is"));
            maze.goal = corner;
        }
        // The course's A* has no heuristic unless the test names one.
        if fields.named(algorithm_key(fields))? == Some(Strategy::AStar) {
            heuristic = heuristic.or(Some(Heuristic::Null));
        }
    }
    let puzzle = Puzzle::Maze(maze);
    let query = Query {
        task,
        heuristic,
        step_cost: step_cost(fields)?,
        ..query(fields, &puzzle, strategy)?
    };
    Ok(Document::Puzzle(puzzle, query))
}

fn posed(fields: &Fields, puzzle: Puzzle) -> Result<Document> {
    let query = query(fields, &puzzle, Strategy::AStar)?;
    Ok(Document::Puzzle(puzzle, query))
}

/// The board in a test's `layout` field.
pub(crate) fn layout_in(fields: &Fields) -> Result<Layout> {
    Layout::parse(fields.require("layout")?).map_err(|cause| error!("in the layout field, {cause}"))
}

/// A typed file may leave the class out.
fn implied_class(fields: &Fields) -> Result<Class> {
    let signs = [
        (fields.key_in_use(MOVES_KEYS), Class::GameTree),
        ("graph", Class::Graph),
        ("layout", Class::Search),
        ("terrain", Class::Terrain),
    ];
    let mut found = signs.into_iter().filter(|(key, _)| fields.get(key).is_some());
    match (found.next(), found.next()) {
        (Some((_, class)), None) => Ok(class),
        (Some((one, _)), Some((other, _))) => {
            Err(error!("it has both {one} and {other}, and no class to say which is meant"))
        }
        (None, _) => Err(error!("it holds no game tree (successors), graph, layout or terrain")),
    }
}

fn algorithm_key(fields: &Fields) -> &'static str {
    fields.key_in_use(ALGORITHM_KEYS)
}

fn query(fields: &Fields, puzzle: &Puzzle, usual: Strategy) -> Result<Query> {
    let mut query = puzzle.usual_query();
    query.options.strategy = fields.named(algorithm_key(fields))?.unwrap_or(usual);
    Ok(query)
}

/// The field is a Python expression: it is matched against the known ones, never evaluated.
fn step_cost(fields: &Fields) -> Result<StepCost> {
    match fields.words("costFn").collect::<String>().as_str() {
        "" | "None" => Ok(StepCost::Unit),
        "lambdapos:.5**pos[0]" | "lambdapos:0.5**pos[0]" => Ok(StepCost::East),
        "lambdapos:2**pos[0]" => Ok(StepCost::West),
        _ => Err(fields.locate(
            "costFn",
            error!("costFn must be `lambda pos: .5 ** pos[0]` or `lambda pos: 2 ** pos[0]`"),
        )),
    }
}
