//! A path search in words, and in pseudocode.

use super::{Answer, Lane, Puzzle};
use crate::search::{PathOptions, Strategy};
use crate::support::text::{count, number, plural};

/// How a lane stands, and whether its path is longer than the best.
pub fn standing(lane: &Lane, step: usize, best_cost: Option<f64>) -> (String, bool) {
    let (name, expanded) = (&lane.name, count(lane.answer.expanded));
    match (lane.is_finished(step), lane.answer.cost) {
        (_, Some(cost)) if lane.is_walk() => {
            let verdict = match lane.answer.lower_bound.filter(|&bound| bound < cost) {
                Some(bound) => format!("and none is below {}", number(bound)),
                None => "proven optimal".to_owned(),
            };
            (format!("{name}: cost {}, {verdict}", number(cost)), false)
        }
        (false, _) => (format!("{name}: {} expanded", count(step as u64)), false),
        (true, None) => (format!("{name}: no path, {expanded} expanded"), false),
        (true, Some(cost)) => {
            let better = best_cost.filter(|&best| cost > best * (1.0 + 1e-9));
            let verdict =
                better.map_or(String::new(), |best| format!(", not optimal ({})", number(best)));
            (
                format!("{name}: cost {}{verdict}, {expanded} expanded", number(cost)),
                better.is_some(),
            )
        }
    }
}

/// What dynamic programming knows of its walk, as a sentence.
pub fn proof(answer: &Answer) -> Option<String> {
    let (cost, bound) = answer.cost.zip(answer.lower_bound)?;
    Some(if bound == cost {
        "It is proven that no walk costs less.".to_owned()
    } else {
        format!(
            "This is the best walk found: a proof would take too much time or memory. No walk costs less than {}.",
            number(bound)
        )
    })
}

fn walk_sentence(lane: &Lane, step: usize, puzzle: &Puzzle) -> String {
    let Some((cost, proof)) = lane.answer.cost.zip(proof(&lane.answer)) else {
        return "A target is out of reach, so no path exists.".to_owned();
    };
    let moves = plural(lane.answer.actions.len(), "move");
    if step <= 1 || lane.is_finished(step) {
        return format!("The walk takes {moves}, at a cost of {}. {proof}", number(cost));
    }
    let place = puzzle.place_name(lane.taken(step).place);
    format!("After {} of its {moves}, the walk is at {place}.", count(step as u64 - 1))
}

pub fn sentence(lane: &Lane, step: usize, puzzle: &Puzzle) -> String {
    if lane.is_walk() {
        return walk_sentence(lane, step, puzzle);
    }
    let (answer, strategy) = (&lane.answer, lane.options.strategy);
    let name = strategy.label();
    match (lane.is_finished(step), answer.cost.zip(answer.places.last())) {
        (true, Some((cost, &goal))) => format!(
            "{name} reaches the goal at {} in {}, at a cost of {}.",
            puzzle.place_name(goal),
            plural(answer.actions.len(), "move"),
            number(cost)
        ),
        (true, None) if strategy == Strategy::IterativeDeepening => {
            format!("{name} reaches nothing new with a higher limit, so no path exists.")
        }
        (true, None) => format!("{name} has emptied its frontier, so no path exists."),
        _ if step == 0 && strategy == Strategy::Bidirectional => {
            "One frontier holds the start, and the other every goal.".to_owned()
        }
        _ if step == 0 => "The frontier holds only the start.".to_owned(),
        _ => format!(
            "{name} takes {}, {}, and adds {} to the frontier.",
            puzzle.place_name(lane.taken(step).place),
            choice(lane, step),
            plural(answer.trace.added_by(step).count(), "successor")
        ),
    }
}

/// Why a step takes its node, as a phrase that follows the node's name.
pub fn choice(lane: &Lane, step: usize) -> String {
    let (trace, node) = (&lane.answer.trace, lane.taken(step));
    let (g, h) = (number(node.cost), number(node.estimate));
    let ancestry = || trace.ancestry(trace.taken[step - 1]);
    let is_goal = lane.is_finished(step) && lane.answer.cost.is_some();
    let is_two_ended = lane.options.strategy == Strategy::Bidirectional;
    match lane.options.strategy {
        _ if is_goal && step > 1 && lane.options.tests_goal_early() && !is_two_ended => {
            "a goal that was just generated".to_owned()
        }
        Strategy::DepthFirst => "the newest node".to_owned(),
        Strategy::BreadthFirst => "the oldest node".to_owned(),
        Strategy::UniformCost => format!("which has the lowest g = {g}"),
        Strategy::Greedy => format!("which has the lowest h = {h}"),
        Strategy::AStar => {
            format!("which has the lowest f = {g} + {h} = {}", number(node.cost + node.estimate))
        }
        Strategy::IterativeDeepening => {
            let (depth, limit) = (ancestry().count() - 1, trace.limit(step).unwrap_or(0));
            format!("the newest node, at depth {depth} with a limit of {limit}")
        }
        Strategy::Bidirectional => {
            let side = if ancestry().last() == Some(0) { "start" } else { "goal" };
            format!("the oldest node on the {side}'s side")
        }
        Strategy::DynamicProgramming => "the next cell of its walk".to_owned(),
    }
}

/// What a line of the pseudocode does.
#[derive(Clone, Copy, PartialEq)]
enum Line {
    Start,
    Pop,
    GoalTest,
    Push,
    GiveUp,
    Other,
}

const DEEPENING: &[(Line, &str)] = &[
    (Line::Other, "for limit in 0, 1, 2, ...:"),
    (Line::Start, "  frontier = stack([start])"),
    (Line::Other, "  while frontier is not empty:"),
    (Line::Pop, "    node = pop the newest"),
    (Line::GoalTest, "    if node is a goal: return path"),
    (Line::Other, "    if depth(node) < limit:"),
    (Line::Push, "      push new or shallower ones"),
    (Line::GiveUp, "  if nothing was new: no path"),
];

const TWO_ENDED: &[(Line, &str)] = &[
    (Line::Start, "sides = queue([start]), queue(goals)"),
    (Line::Other, "while neither side is empty:"),
    (Line::Pop, "  for each node of the smaller:"),
    (Line::Other, "    for each neighbour s:"),
    (Line::Push, "      if s is new here: push s"),
    (Line::GoalTest, "      if both have s: return path"),
    (Line::GiveUp, "return no path"),
];

const SWEEP: &[(Line, &str)] = &[
    (Line::Other, "for each edge, across the board:"),
    (Line::Other, "  cross it 0, 1 or 2 times"),
    (Line::Other, "  of the choices that look alike"),
    (Line::Other, "  from ahead, keep the cheapest"),
    (Line::Other, "if they are too many: anneal"),
    (Line::GoalTest, "join the crossings into a walk"),
    (Line::GiveUp, "a target out of reach: no path"),
];

fn owned(lines: &[(Line, &str)]) -> Vec<(Line, String)> {
    lines.iter().map(|&(line, text)| (line, text.to_owned())).collect()
}

fn code(options: PathOptions) -> Vec<(Line, String)> {
    let (structure, pick) = match options.strategy {
        Strategy::DepthFirst => ("stack", "newest"),
        Strategy::BreadthFirst => ("queue", "oldest"),
        Strategy::UniformCost => ("heap", "lowest g"),
        Strategy::Greedy => ("heap", "lowest h"),
        Strategy::AStar => ("heap", "lowest g + h"),
        Strategy::IterativeDeepening => return owned(DEEPENING),
        Strategy::Bidirectional => return owned(TWO_ENDED),
        Strategy::DynamicProgramming => return owned(SWEEP),
    };
    let start = format!("frontier = {structure}([start])");
    let pop = format!("  node = pop the {pick}");
    let pushes_again = options.pushes_again();
    let compares = options.strategy.compares_costs();
    let early = options.tests_goal_early();
    let lines = [
        (true, Line::Start, start.as_str()),
        (true, Line::Other, "while frontier is not empty:"),
        (true, Line::Pop, &pop),
        (pushes_again, Line::Other, "  if node was expanded: skip it"),
        (!early, Line::GoalTest, "  if node is a goal: return path"),
        (true, Line::Other, "  for each successor s:"),
        (early, Line::GoalTest, "    if s is a goal: return path"),
        (compares && !options.reopens(), Line::Other, "    if s was expanded: skip it"),
        (compares, Line::Push, "    if s is new or cheaper: push s"),
        (pushes_again, Line::Push, "    if s was not expanded: push s"),
        (!compares && !pushes_again, Line::Push, "    if s is new: push s"),
        (true, Line::GiveUp, "return no path"),
    ];
    lines.into_iter().filter(|line| line.0).map(|(_, line, text)| (line, text.to_owned())).collect()
}

/// The algorithm's pseudocode, and the index of the line that the step ended on.
pub fn pseudocode(lane: &Lane, step: usize) -> (Vec<String>, usize) {
    let trace = &lane.answer.trace;
    let current = match (step, lane.is_finished(step), lane.answer.cost) {
        (.., Some(_)) if lane.is_walk() => Line::GoalTest,
        (0, ..) if !lane.is_walk() => Line::Start,
        (_, true, Some(_)) => Line::GoalTest,
        (_, true, None) => Line::GiveUp,
        _ if trace.added_by(step).next().is_some() => Line::Push,
        _ => Line::Pop,
    };
    let (lines, texts): (Vec<Line>, Vec<String>) = code(lane.options).into_iter().unzip();
    (texts, lines.iter().position(|&line| line == current).unwrap_or(0))
}
