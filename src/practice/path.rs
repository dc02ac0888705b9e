//! Practice on a path search: which state is expanded next?

use crate::Named;
use crate::lecture::alphabetical;
use crate::maze::{Heuristic, StepCost};
use crate::puzzle::{Lane, Puzzle, Query, Status, TraceNode};
use crate::search::{Convention, Strategy, Ties};
use crate::support::text::precise;

/// What a worksheet asks, with all that the picture does not show.
pub fn task(puzzle: &Puzzle, query: &Query, lanes: &[Lane]) -> String {
    let mut sentences = vec!["Number the states in the order that they leave the frontier, and draw the path that is found.".to_owned()];
    let is_informed = lanes.iter().any(|lane| lane.has_estimates);
    let heuristic = puzzle.heuristic(query);
    if is_informed && heuristic != Heuristic::Table {
        let weight = if query.weight == 1.0 {
            String::new()
        } else {
            format!(", times {}", precise(query.weight))
        };
        sentences.push(format!("h is the {} heuristic{weight}.", heuristic.name()));
    }
    if query.task.is_tour() {
        sentences.push("The path must visit every goal.".to_owned());
    }
    match query.step_cost {
        StepCost::Unit => {}
        StepCost::East => sentences.push(
            "A step's cost is multiplied by 0.5^x, where x is the column that it enters, from 0."
                .to_owned(),
        ),
        StepCost::West => sentences.push(
            "A step's cost is multiplied by 2^x, where x is the column that it enters, from 0."
                .to_owned(),
        ),
    }
    sentences.push(successor_order(puzzle, query));
    sentences.join(" ")
}

pub fn successor_order(puzzle: &Puzzle, query: &Query) -> String {
    let order = match (puzzle, query.options.convention) {
        (Puzzle::Graph(graph), _) if graph.is_alphabetical() => "alphabetical order".to_owned(),
        (Puzzle::Graph(graph), _) => {
            let of_state = |state: u32| {
                let next: Vec<&str> = graph
                    .edges_from(state)
                    .iter()
                    .map(|edge| &*graph.names[edge.to as usize])
                    .collect();
                (!next.is_sorted_by_key(|name| alphabetical(name)))
                    .then(|| format!("from {} as {}", graph.names[state as usize], next.join(", ")))
            };
            let others: Vec<String> =
                (0..graph.names.len() as u32).filter_map(of_state).take(9).collect();
            match others.len() {
                ..9 => format!("alphabetical order, but {}", others.join("; ")),
                _ => "the order of the graph's file".to_owned(),
            }
        }
        (Puzzle::Maze(maze), _) if maze.format == crate::maze::Format::MovingAi => {
            return "Moves go eight ways, and cut no corner.".to_owned();
        }
        (Puzzle::Maze(_), Convention::Berkeley) => "the order up, down, right, left".to_owned(),
        (Puzzle::Maze(_), Convention::Cs50) => "the order up, down, left, right".to_owned(),
    };
    format!("Successors join the frontier in {order}.")
}

/// How a search chooses its next node.
pub fn rule(lane: &Lane) -> String {
    let ties = match lane.options.ties {
        Ties::Oldest => "of equals, the oldest",
        Ties::Deepest => "of equals, the one with the larger g",
    };
    let choice = match lane.options.strategy {
        Strategy::DepthFirst => "the newest node".to_owned(),
        Strategy::BreadthFirst => "the oldest node".to_owned(),
        Strategy::UniformCost => "the lowest g; of equals, the oldest".to_owned(),
        Strategy::Greedy => format!("the lowest h; {ties}"),
        Strategy::AStar => format!("the lowest f = g + h; {ties}"),
        Strategy::IterativeDeepening => {
            "the newest node within its depth limit, and starts over with a higher one".to_owned()
        }
        Strategy::Bidirectional => {
            "a whole layer of the smaller side, oldest first; of equal sides, the start's"
                .to_owned()
        }
        Strategy::DynamicProgramming => "the board's edges one by one".to_owned(),
    };
    let options = lane.options;
    let again = match options.strategy {
        _ if options.pushes_again() => " A state that waits on the frontier is added again.",
        _ if options.reopens() => " It expands a state again if it finds a cheaper way there.",
        Strategy::DepthFirst => " It adds no state twice.",
        Strategy::AStar => " It expands no state twice.",
        _ => "",
    };
    let is_early = options.tests_goal_early() && options.strategy.is_best_first();
    let ending = if is_early { " It ends once it generates a goal." } else { "" };
    format!("{} takes {choice}.{again}{ending}", lane.name)
}

/// Why `guess` is not the place that the search takes after `step` steps, or `None` if it is.
pub fn mistake(lane: &Lane, step: usize, guess: u32, puzzle: &Puzzle) -> Option<String> {
    let right = lane.taken(step + 1);
    if right.place == guess {
        return None;
    }
    let (name, search) = (puzzle.place_name(guess), &lane.name);
    let trace = &lane.answer.trace;
    if trace.limit(step + 1) != trace.limit(step) {
        return Some(format!(
            "This pass is over, so {search} starts again from the start, with a higher limit."
        ));
    }
    let (_, frontier) = lane.frontier(step, usize::MAX);
    let Some(node) = frontier.into_iter().find(|node| node.place == guess) else {
        return Some(match lane.at(step).status(guess as usize) {
            Status::Explored(taken) => {
                format!("{name} was expanded at step {taken}, and is not on the frontier now.")
            }
            _ => format!("{name} is not on the frontier: the search has not generated it."),
        });
    };
    Some(passed_over(lane, &name, node, right))
}

/// Why a node that is on the frontier has to wait.
fn passed_over(lane: &Lane, name: &str, node: &TraceNode, right: &TraceNode) -> String {
    let (search, strategy) = (&lane.name, lane.options.strategy);
    let priority = |node: &TraceNode| strategy.priority(node.cost, node.estimate);
    let (g, h) = (precise(node.cost), precise(node.estimate));
    let has = match strategy {
        Strategy::DepthFirst | Strategy::IterativeDeepening => {
            return format!(
                "{search} takes the newest node, and another joined the frontier after {name}."
            );
        }
        Strategy::BreadthFirst => {
            return format!(
                "{search} takes the oldest node, and another joined the frontier before {name}."
            );
        }
        Strategy::Bidirectional | Strategy::DynamicProgramming => {
            return format!("{name} has to wait. {}", rule(lane));
        }
        Strategy::UniformCost => format!("g = {g}"),
        Strategy::Greedy => format!("h = {h}"),
        Strategy::AStar => format!("f = {g} + {h} = {}", precise(priority(node))),
    };
    if priority(right) < priority(node) {
        format!("{name} has {has}, and another node on the frontier has less.")
    } else if lane.options.ties == Ties::Deepest && right.cost > node.cost {
        format!("{name} has {has}, but so has another node, and the tie goes to the larger g.")
    } else {
        format!(
            "{name} has {has}, but so has another node, and the tie goes to the one that joined first."
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lecture::Graph;

    #[test]
    fn an_exercise_leaves_a_star_something_to_skip_and_each_reason_is_true() {
        let limits = Default::default();
        for seed in 0..100 {
            let graph = Graph::exercise(seed);
            let states = graph.names.len();
            let puzzle = Puzzle::Graph(graph);
            let query = puzzle.usual_query();
            assert!(puzzle.check(&query, &limits).unwrap().consistent);
            assert!(Lane::of(&puzzle, &query, &limits).unwrap().steps() < states);
            for strategy in puzzle.strategies(&query) {
                let lane = Lane::of(&puzzle, &query.with(strategy), &limits).unwrap();
                for (step, guess) in (0..lane.steps())
                    .flat_map(|step| (0..states as u32).map(move |guess| (step, guess)))
                {
                    let reason = mistake(&lane, step, guess, &puzzle);
                    assert_eq!(reason.is_none(), lane.taken(step + 1).place == guess);
                    let waits = lane.answer.trace.frontier(step).any(|node| node.place == guess);
                    let reason = reason.unwrap_or_default();
                    assert!(!(waits && reason.contains("not on the frontier")), "{reason}");
                    assert!(waits || !reason.contains("another"), "{reason}");
                }
            }
        }
    }
}
