//! `--trace`: a search as a table, with a row for each step.

use crate::Result;
use crate::game_search::RecordedTree;
use crate::puzzle::{Lane, Puzzle, TraceNode};
use crate::search::{Event, Role, Step, Strategy};
use crate::support::error::error;
use crate::support::text::{count, odds, precise, table};

const MOST_STEPS: usize = 5000;
/// How many nodes of a frontier a row lists.
const MOST_LISTED: usize = 12;

fn too_long() -> crate::Error {
    error!("--trace prints at most {} steps, and this search has more", count(MOST_STEPS as u64))
}

pub fn of_tree(tree: &RecordedTree) -> Result<String> {
    if tree.steps.len() > MOST_STEPS || tree.recording.nodes.iter().any(|node| node.is_folded()) {
        return Err(too_long());
    }
    let row = |(index, step): (usize, &Step)| {
        let role = tree.recording.nodes[step.node].arrival.role;
        let has_window = matches!(role, Role::Max | Role::Min);
        let bounds = [step.window.alpha, step.window.beta]
            .map(|bound| if has_window { precise(bound) } else { String::new() });
        let mut row = vec![
            index.to_string(),
            tree.name(step.node),
            format!("{role:?}").to_lowercase(),
            precise(step.value),
        ];
        row.extend(bounds.into_iter().filter(|_| tree.prunes()));
        row.push(event(tree, step));
        row
    };
    let headings = ["step", "node", "kind", "v", "alpha", "beta", "what happens"];
    let headings = headings
        .into_iter()
        .filter(|heading| tree.prunes() || !["alpha", "beta"].contains(heading));
    let rows = [headings.map(str::to_owned).collect()]
        .into_iter()
        .chain(tree.steps.iter().enumerate().map(row));
    Ok(table(&rows.collect::<Vec<_>>()))
}

fn event(tree: &RecordedTree, step: &Step) -> String {
    let nodes = &tree.recording.nodes;
    let role = nodes[step.node].arrival.role;
    match step.event {
        Event::Enter if role == Role::Leaf => "is evaluated".to_owned(),
        Event::Enter => "is entered".to_owned(),
        Event::Update(child) => {
            let chance = (role == Role::Chance)
                .then(|| format!(", with probability {}", odds(nodes[child].arrival.probability)));
            let value = precise(tree.value(child).unwrap_or_default());
            format!("gets {value} from {}{}", tree.name(child), chance.unwrap_or_default())
        }
        Event::Cut => {
            let cut = nodes[step.node].children.iter().filter(|&&child| tree.is_cut(child));
            let names = crate::support::text::list(cut.map(|&child| tree.name(child)));
            format!("returns, and cuts {names}, since {}", tree.recording.cut_test(step.node))
        }
        Event::Return => "returns".to_owned(),
    }
}

pub fn of_path(lane: &Lane, puzzle: &Puzzle) -> Result<String> {
    if lane.is_walk() {
        return Err(error!("--trace shows a frontier, and dynamic programming keeps none"));
    } else if lane.steps() > MOST_STEPS {
        return Err(too_long());
    }
    let strategy = lane.options.strategy;
    let (sorted_by, is_sorted) = match strategy {
        Strategy::UniformCost => (" (g)", true),
        Strategy::Greedy => (" (h)", true),
        Strategy::AStar => (" (f)", true),
        _ => ("", false),
    };
    let waiting = |node: &TraceNode| match is_sorted {
        true => format!(
            "{} {}",
            puzzle.place_name(node.place),
            precise(strategy.priority(node.cost, node.estimate))
        ),
        false => puzzle.place_name(node.place),
    };
    let frontier = |step: usize| {
        let (size, first) = lane.frontier(step, MOST_LISTED);
        let rest = (size > first.len())
            .then(|| format!("and {} more", count((size - first.len()) as u64)));
        first.into_iter().map(waiting).chain(rest).collect::<Vec<_>>().join("; ")
    };
    let columns = if lane.has_estimates { 3 } else { 1 };
    let row =
        |step: String, state: String, numbers: [String; 3], limit: String, frontier: String| {
            let limit = (strategy == Strategy::IterativeDeepening).then_some(limit);
            [step, state]
                .into_iter()
                .chain(numbers.into_iter().take(columns))
                .chain(limit)
                .chain([frontier])
                .collect()
        };
    let order = if lane.has_ordered_frontier() { ", next first" } else { "" };
    let heading = format!("frontier afterwards{order}{sorted_by}");
    let mut rows: Vec<Vec<String>> = vec![
        row(
            "step".into(),
            "takes".into(),
            ["g", "h", "f"].map(String::from),
            "limit".into(),
            heading,
        ),
        row("0".into(), String::new(), Default::default(), "0".into(), frontier(0)),
    ];
    for step in 1..=lane.steps() {
        let node = lane.taken(step);
        let numbers = [node.cost, node.estimate, node.cost + node.estimate].map(precise);
        let limit = lane.answer.trace.limit(step).unwrap_or(0).to_string();
        rows.push(row(
            step.to_string(),
            puzzle.place_name(node.place),
            numbers,
            limit,
            frontier(step),
        ));
    }
    Ok(table(&rows))
}
