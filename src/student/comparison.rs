//! A student's path search beside ours on any puzzle, and the first expansion at which they differ.

use serde::{Deserialize, Serialize};

use super::problem_walk::pose;
use super::{Cause, Failure, PathFile, PathRun, StateForm};
use crate::Result;
use crate::maze::{Heuristic, Task};
use crate::platform::programs::Program;
use crate::puzzle::{Answer, Puzzle, Query, Trace, TraceNode, Unfolded};
use crate::search::{Limits, PathOptions, Strategy};
use crate::support::error::error;
use crate::support::text::{count, number, plural};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PathComparison {
    /// What the student's function did. Its frontier is every state that it was shown and has not expanded.
    pub theirs: Answer,
    pub reference: Answer,
    pub difference: Option<Difference>,
    /// How the student's search ended, as a sentence.
    pub ending: String,
}

/// The first expansion on which two searches differ.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Difference {
    /// Counted from 1.
    pub step: usize,
    /// The place that each expands, unless it has ended.
    pub theirs: Option<u32>,
    pub reference: Option<u32>,
    pub sentence: String,
}

impl PathComparison {
    pub const NO_DIFFERENCE: &str = "No expansion of yours differs from the reference's.";

    /// Runs the query's algorithm in `search.py`. The corners and food problems, and their heuristics,
    /// are those of the `searchAgents.py` beside it.
    pub fn of(file: &Program, puzzle: &Puzzle, query: &Query, limits: &Limits) -> Result<Self> {
        let strategy = query.options.strategy;
        let function = PathFile::function(strategy)?;
        let options = PathOptions::new(strategy);
        let query = Query { options, ..*query };
        let has_own_problem = query.task != Task::Position;
        let is_estimated = strategy.is_informed() && !has_own_problem;
        let heuristic = if is_estimated { query.heuristic } else { Some(Heuristic::Null) };
        let states = puzzle.unfold(&Query { heuristic, ..query }, limits)?;
        let mut file = PathFile::new(super::project_file(file, super::SEARCH)?);
        let run = match puzzle {
            _ if has_own_problem => {
                file.search(pose(puzzle, &query)?, &states.graph, strategy, limits)
            }
            Puzzle::Graph(_) => file.search_graph(&states.graph, StateForm::Name, strategy, limits),
            Puzzle::Maze(maze) => {
                let cells = states.places.iter().map(|&place| maze.grid.cell(place as usize));
                let pairs: Vec<[i32; 2]> = cells.map(|cell| [cell.x, cell.y]).collect();
                file.search_graph(&states.graph, StateForm::Pair(&pairs), strategy, limits)
            }
        }?;
        if let Some(failure) = run.failure.as_ref().filter(|_| run.expansions.is_empty()) {
            return Err(error!("your {function} {}", describe(failure)));
        }
        let reference = puzzle.trace(&query, limits)?;
        let theirs = replay(&run, &states, strategy);
        let mut difference = first_difference(&run, &theirs, &reference, puzzle);
        let has_own_heuristic =
            has_own_problem && strategy.is_informed() && query.heuristic != Some(Heuristic::Null);
        match &mut difference {
            Some(difference) if has_own_heuristic => {
                difference.sentence +=
                    " Each uses its own heuristic, so that need not be a mistake.";
            }
            Some(Difference { theirs: Some(_), reference: Some(_), sentence, .. }) => {
                *sentence +=
                    " Right searches can differ in order; plyground grade tells if yours is one.";
            }
            _ => {}
        }
        let ending = ending(function, &run, &theirs);
        Ok(Self { theirs, reference, difference, ending })
    }
}

fn expanded_places(answer: &Answer) -> impl Iterator<Item = u32> {
    let taken = answer.trace.taken.iter().take(answer.expanded as usize);
    taken.map(|&node| answer.trace.nodes[node as usize].place)
}

fn first_difference(
    run: &PathRun,
    theirs: &Answer,
    reference: &Answer,
    puzzle: &Puzzle,
) -> Option<Difference> {
    let shared = expanded_places(theirs).zip(expanded_places(reference));
    let shared = shared.take_while(|(one, other)| one == other).count();
    let [theirs, reference] = [theirs, reference].map(|answer| expanded_places(answer).nth(shared));
    let was_stopped = run.failure.as_ref().is_some_and(Failure::never_ends);
    theirs.or(reference.filter(|_| !was_stopped))?;
    let act = |place: Option<u32>| {
        place
            .map_or("has ended".to_owned(), |place| format!("expands {}", puzzle.place_name(place)))
    };
    let line = run.expansions.get(shared).and_then(|expansion| expansion.line);
    let sentence = format!(
        "The first difference is at step {}: yours {}{}, and the reference {}.",
        count(shared as u64 + 1),
        act(theirs),
        line.map_or(String::new(), |line| format!(" at line {line}")),
        act(reference)
    );
    Some(Difference { step: shared + 1, theirs, reference, sentence })
}

fn ending(function: &str, run: &PathRun, answer: &Answer) -> String {
    let after = format!("After {}, your {function}", plural(run.expansions.len(), "expansion"));
    match (&run.failure, answer.cost) {
        (Some(failure), _) => format!("{after} {}", describe(failure)),
        (None, Some(cost)) => format!("{after} returns a path that costs {}.", number(cost)),
        (None, None) => format!("{after} returns {}, which is no path to a goal.", run.returned),
    }
}

fn describe(failure: &Failure) -> String {
    let line = failure.line.map_or(String::new(), |line| format!(" at line {line}"));
    match failure.cause {
        Cause::Unwritten => format!("reaches code that is not written yet{line}."),
        Cause::Endless | Cause::Stuck => format!("has not returned, and is stopped{line}."),
        Cause::Raised => format!("fails{line} with {}", failure.exception()),
    }
}

/// The run in the form of one of our own searches.
fn replay(run: &PathRun, Unfolded { graph, places }: &Unfolded, strategy: Strategy) -> Answer {
    let node_at = |state: u32, parent: usize, cost: f64, step: u32| TraceNode {
        place: places[state as usize],
        parent: parent as u32,
        cost,
        estimate: graph.estimates[state as usize],
        joined: step,
        left: u32::MAX,
    };
    let mut trace = Trace { nodes: vec![node_at(0, 0, 0.0, 0)], ..Trace::default() };
    let mut latest: Vec<Option<usize>> = vec![None; places.len()];
    latest[0] = Some(0);
    for (step, expansion) in (1..).zip(&run.expansions) {
        let parent = latest[expansion.state as usize].unwrap_or(0);
        trace.taken.push(parent as u32);
        trace.nodes[parent].left = trace.nodes[parent].left.min(step);
        for edge in graph.edges_from(expansion.state) {
            let cost = trace.nodes[parent].cost + edge.cost;
            if let Some(earlier) = latest[edge.to as usize].map(|node| &mut trace.nodes[node]) {
                let is_better = strategy == Strategy::DepthFirst
                    || (strategy.compares_costs() && cost < earlier.cost);
                if earlier.left <= step || !is_better {
                    continue;
                }
                earlier.left = step;
            }
            latest[edge.to as usize] = Some(trace.nodes.len());
            trace.nodes.push(node_at(edge.to, parent, cost, step));
        }
    }
    let mut answer = Answer { expanded: run.expansions.len() as u64, ..Answer::default() };
    answer.cost = run.actions.as_ref().and_then(|actions| graph.cost_of(actions));
    if let Some(actions) = run.actions.as_ref().filter(|_| answer.cost.is_some()) {
        // The path that it returned is shown, whichever parents it seemed to give the states.
        let step = trace.taken.len() as u32 + 1;
        let mut last = 0;
        for edge in graph.follow(actions) {
            let node = node_at(edge.to, last, trace.nodes[last].cost + edge.cost, step);
            last = trace.nodes.len();
            trace.nodes.push(TraceNode { left: step, ..node });
        }
        trace.taken.push(last as u32);
        answer.places = trace.path_from(last as u32).collect();
        answer.places.reverse();
        answer.actions.clone_from(actions);
    }
    Answer { trace, ..answer }
}
