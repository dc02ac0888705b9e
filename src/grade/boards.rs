//! Diagnosing a student's `searchAgents.py`: its corners problem, its heuristics and its closest dot.

use rand::RngExt;
use rand::seq::SliceRandom;
use serde::Deserialize;
use serde_json::json;

use super::finding::{Example, Finding, Mistake, describe_failure, mistakes};
use super::trials::shrink;
use crate::grid::{Cell, Grid, Terrain, UNREACHABLE};
use crate::maze::{Format, Heuristic, Maze, Task};
use crate::platform::programs::Program;
use crate::puzzle::{Puzzle, Query};
use crate::search::{Limits, Violation};
use crate::student::{Failure, Mismatch, ProblemFile, Returned, Walked};
use crate::support::text::{number, plural};
use crate::{Named, Result, seed};

const BOARDS: u64 = 36;
const MOST_DOTS: usize = 4;

mistakes! {
    OVERESTIMATE: "an inadmissible heuristic",
        "A heuristic must never be above the true cost. A sum of distances counts shared steps twice, and a greedy tour need not be the shortest.";
    NOT_ZERO_AT_GOAL: "the heuristic is not 0 at a goal",
        "Return 0 when nothing is left to visit.";
    INCONSISTENT: "an inconsistent heuristic",
        "One step may lower the estimate by at most 1. It often drops further when the nearest target changes, or when one is reached.";
    NEGATIVE: "a negative heuristic",
        "No estimate may be below 0.";
    TRIVIAL: "the heuristic is 0 everywhere",
        "The tests ask for more than 0 at the start. The distance to the farthest target is a safe first step.";
    GOAL_TOO_EARLY: "a goal before every target is reached",
        "Keep what has been visited in the state itself, as a value that is never changed, and not in the problem or in a shared list.";
    GOAL_MISSED: "the goal is not recognised",
        "Note a target as visited in the successor that stands on it.";
    WRONG_SUCCESSORS: "wrong successors",
        "A state has one successor for each neighbouring cell that is not a wall, and each costs 1.";
    NOT_THE_CLOSEST: "the path is not the shortest to a dot",
        "Solve AnyFoodSearchProblem with breadth-first search, where any cell with a dot is a goal.";
}

/// Seeded boards, the smallest first.
fn sample(task: Task) -> Vec<Maze> {
    let board = |number: u64| {
        let rng = &mut seed::rng(&[number]);
        let width = 5 + (number / 6) as i32;
        let height = rng.random_range(4..=width.min(8));
        let is_inside =
            |cell: Cell| (1..width - 1).contains(&cell.x) && (1..height - 1).contains(&cell.y);
        let is_corner =
            |cell: Cell| [1, width - 2].contains(&cell.x) && [1, height - 2].contains(&cell.y);
        let room = Grid::new(width, height, is_inside);
        let mut free: Vec<Cell> =
            room.cells().filter(|&cell| is_inside(cell) && !is_corner(cell)).collect();
        free.shuffle(rng);
        let walls = free.split_off(free.len() - free.len() * (number as usize % 3) / 6);
        let grid = Grid::new(width, height, |cell| is_inside(cell) && !walls.contains(&cell));
        let start = free.swap_remove(0);
        free.extend(room.cells().filter(|&cell| is_corner(cell)));
        free.shuffle(rng);
        free.truncate(if task == Task::Corners { 0 } else { rng.random_range(2..=MOST_DOTS) });
        Maze::with_dots(grid.into(), start, free, Format::Layout)
    };
    let is_solvable = |maze: &Maze| {
        let reach = maze.grid.distances_from([maze.grid.index(maze.start)]);
        maze.targets(task).iter().all(|&cell| reach[maze.grid.index(cell)] != UNREACHABLE)
    };
    (0..BOARDS).map(board).filter(is_solvable).collect()
}

/// The boards with a dot fewer, or an inner wall fewer.
fn simpler(maze: &Maze) -> Vec<Maze> {
    let grid = &maze.grid;
    let without_dot = |&dot: &Cell| {
        let dots = maze.dots.iter().copied().filter(|&other| other != dot).collect();
        Maze { dots, ..maze.clone() }
    };
    let is_inner_wall = |cell: &Cell| {
        !grid.is_open(*cell)
            && (1..grid.width() - 1).contains(&cell.x)
            && (1..grid.height() - 1).contains(&cell.y)
    };
    let without_wall = |wall: Cell| {
        let terrain = |cell| if cell == wall { Terrain::Floor } else { grid.terrain(cell) };
        Maze {
            grid: Grid::with_terrain(grid.width(), grid.height(), terrain).into(),
            ..maze.clone()
        }
    };
    let fewer_dots = maze.dots.iter().filter(|_| maze.dots.len() > 1).map(without_dot);
    fewer_dots.chain(grid.cells().filter(is_inner_wall).map(without_wall)).collect()
}

/// The finding on the first board that has one, once that board is as simple as it can be.
fn first_finding(
    task: Task,
    mut examine: impl FnMut(&Maze) -> Result<Option<Finding>>,
) -> Result<Option<Finding>> {
    for maze in sample(task) {
        let Some(finding) = examine(&maze)? else { continue };
        let (maze, finding) = if finding.never_ends {
            (maze, finding)
        } else {
            shrink((maze, finding), simpler, examine)?
        };
        let rows: String =
            maze.to_text(task, &[]).lines().map(|row| format!("\n    {row}")).collect();
        let input = format!("On this board, where (1, 1) is the lowest cell on the left:{rows}");
        return Ok(Some(Finding { input, ..finding }));
    }
    Ok(None)
}

fn pose(maze: &Maze, task: Task, heuristic: Option<Heuristic>) -> (Puzzle, Query) {
    let puzzle = Puzzle::Maze(maze.clone());
    let query = Query { task, heuristic, ..puzzle.usual_query() };
    (puzzle, query)
}

pub(super) fn diagnose_corners_problem(file: &Program, limits: &Limits) -> Result<Option<Finding>> {
    let mut file = ProblemFile::new(file.clone()).for_tiny_inputs();
    first_finding(Task::Corners, |maze| {
        let (puzzle, query) = pose(maze, Task::Corners, Some(Heuristic::Null));
        Ok(wrong_problem(&file.walk(&puzzle, &query, limits)?))
    })
}

pub(super) fn diagnose_heuristic(
    file: &Program,
    task: Task,
    limits: &Limits,
) -> Result<Option<Finding>> {
    let mut file = ProblemFile::new(file.clone()).for_tiny_inputs();
    let mut is_trivial = true;
    let mut line = None;
    let finding = first_finding(task, |maze| {
        let (puzzle, query) = pose(maze, task, None);
        let walked = file.walk(&puzzle, &query, limits)?;
        is_trivial &= walked.estimates.iter().all(|&estimate| estimate == 0.0);
        line = walked.lines.heuristic;
        wrong_problem(&walked).map_or_else(
            || wrong_estimate(&walked, maze, task, limits),
            |finding| Ok(Some(finding)),
        )
    })?;
    let difference = "Your heuristic returns 0 on every state that was tried.".to_owned();
    let trivial = Finding { mistake: Some(TRIVIAL), difference, line, ..Finding::default() };
    Ok(finding.or(is_trivial.then_some(trivial)))
}

fn wrong_problem(walked: &Walked) -> Option<Finding> {
    let (state, mismatch) = walked.mismatch.as_ref()?;
    let always_fails = *state == 0;
    let state = &walked.states.graph.names[*state as usize];
    let (mistake, line) = match mismatch {
        Mismatch::GoalTooEarly => (GOAL_TOO_EARLY, walked.lines.goal),
        Mismatch::GoalMissed => (GOAL_MISSED, walked.lines.goal),
        Mismatch::Moves { .. } | Mismatch::Cost(_) => (WRONG_SUCCESSORS, walked.lines.successors),
        Mismatch::Failed(failure) => {
            return Some(Finding {
                always_fails,
                line: failure.line.or(walked.lines.heuristic),
                ..failed(&format!("At {state}, your code"), failure)
            });
        }
    };
    Some(Finding {
        mistake: Some(mistake),
        difference: mismatch.sentence(state),
        line,
        ..Finding::default()
    })
}

fn failed(subject: &str, failure: &Failure) -> Finding {
    Finding {
        mistake: Mistake::behind(failure),
        difference: format!("{subject} {}", describe_failure(failure)),
        line: failure.line,
        never_ends: failure.never_ends(),
        ..Finding::default()
    }
}

fn wrong_estimate(
    walked: &Walked,
    maze: &Maze,
    task: Task,
    limits: &Limits,
) -> Result<Option<Finding>> {
    let negative = walked
        .estimates
        .iter()
        .zip(&walked.states.graph.names)
        .find(|(estimate, _)| **estimate < 0.0);
    let report = walked.report(limits)?;
    let (mistake, difference) = match (negative, report.violations.first()) {
        (Some((&estimate, state)), _) => {
            (NEGATIVE, format!("At {state}, h = {}.", number(estimate)))
        }
        (None, Some(violation)) => {
            let mistake = match violation {
                Violation::Overestimate { true_cost: 0.0, .. } => NOT_ZERO_AT_GOAL,
                Violation::Overestimate { .. } => OVERESTIMATE,
                Violation::Inconsistent { .. } => INCONSISTENT,
            };
            (mistake, violation.sentence(|state| state.name.clone()))
        }
        (None, None) => return Ok(None),
    };
    let test = format!(
        "class: \"HeuristicTest\"\nsearchProblemClass: \"{}\"\n\nlayout: \"\"\"\n{}\"\"\"\n",
        task.name(),
        maze.to_text(task, &[])
    );
    Ok(Some(Finding {
        mistake: Some(mistake),
        difference,
        line: walked.lines.heuristic,
        example: negative.is_none().then_some(Example::Board(test)),
        ..Finding::default()
    }))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ClosestDot {
    returned: Returned,
    actions: Option<Vec<String>>,
    line: Option<u32>,
    failure: Option<Failure>,
}

pub(super) fn diagnose_closest_dot(file: &Program, limits: &Limits) -> Result<Option<Finding>> {
    const FUNCTION: &str = "Your findPathToClosestDot";
    let mut file = ProblemFile::new(file.clone()).for_tiny_inputs();
    first_finding(Task::ClosestDot, |maze| {
        let layout = maze.to_text(Task::ClosestDot, &[]);
        let question = json!({"type": "closest", "layout": layout.lines().collect::<Vec<_>>()});
        let ClosestDot { returned, actions, line, failure } =
            file.session.ask(&question, limits)?;
        if let Some(failure) = failure {
            return Ok(Some(failed(FUNCTION, &failure)));
        }
        let (puzzle, query) = pose(maze, Task::ClosestDot, Some(Heuristic::Null));
        let best = puzzle.solve(&query, limits)?;
        let graph = puzzle.unfold(&query, limits)?.graph;
        let is_right = actions.and_then(|actions| graph.cost_of(&actions)) == best.cost;
        let distance = plural(best.actions.len(), "move");
        let difference =
            format!("{FUNCTION} returns {returned}, and the closest dot is {distance} away.");
        Ok((!is_right).then(|| Finding {
            mistake: Some(NOT_THE_CLOSEST),
            difference,
            line,
            ..Finding::default()
        }))
    })
}
