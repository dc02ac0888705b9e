//! A tree, and the point at which a search goes wrong on it, in words.

use super::Run;
use super::departure::{Act, Departure};
use super::sample::Case;
use crate::grade::finding::describe_failure;
use crate::lecture::Tree;
use crate::pacman::agent_name;
use crate::search::{Outcome, Role};
use crate::support::text::{apart, list, number};

pub fn draw(case: &Case, tree: &Tree) -> String {
    let earlier = case.earlier_bonus.map_or(String::new(), |bonus| {
        let way = if bonus > 0.0 { "higher" } else { "lower" };
        format!(", after the same agent has searched one with values {} {way}", bonus.abs())
    });
    let mut lines = vec![format!(
        "On this tree, with {} agents at depth {}{earlier}:",
        tree.agents, tree.depth
    )];
    draw_node(tree, 0, 0, ["    ", "    "], "", &mut lines);
    lines.join("\n")
}

/// `indents` are for the node's own line, and for those below it.
fn draw_node(
    tree: &Tree,
    node: usize,
    level: u32,
    indents: [&str; 2],
    action: &str,
    lines: &mut Vec<String>,
) {
    let name = &tree.nodes[node].name;
    let value = number(tree.nodes[node].value.unwrap_or_default());
    let what = match tree.nodes[node].outcome {
        Some(Outcome::Win) => format!(" = {value}, a win"),
        Some(_) => format!(" = {value}, a loss"),
        None if level == tree.agents * tree.depth => format!(" = {value}, at the depth limit"),
        None => format!(": {} to move", agent_name((level % tree.agents) as usize)),
    };
    let by = if action == super::sample::STOP { " (by Stop)" } else { "" };
    lines.push(format!("{}{name}{by}{what}", indents[0]));
    let branches = tree.branches_of(node);
    for (place, branch) in branches.iter().enumerate() {
        let marks =
            if place + 1 == branches.len() { ["└─ ", "   "] } else { ["├─ ", "│  "] };
        let [own, below] = marks.map(|mark| format!("{}{mark}", indents[1]));
        draw_node(tree, branch.to as usize, level + 1, [&own, &below], &branch.action, lines);
    }
}

pub fn difference(run: &Run, departure: &Departure) -> String {
    let tree = &run.tree;
    let name = |node: usize| &tree.nodes[node].name;
    let here = name(departure.node);
    let turn = agent_name((departure.level % tree.agents) as usize);
    let mover = |agent: u32| {
        if agent < tree.agents {
            agent_name(agent as usize)
        } else {
            "an agent that does not exist".to_owned()
        }
    };
    match departure.act {
        Act::Failed => {
            format!(
                "Your search {}",
                run.record.failure.as_ref().map(describe_failure).unwrap_or_default()
            )
        }
        Act::MovedAs { agent } => {
            format!("At {here} it is {turn}'s turn, and your search moves {}.", mover(agent))
        }
        Act::TookMovesOf { agent } => {
            format!(
                "At {here} it is {turn}'s turn, and your search takes the moves of {}.",
                mover(agent)
            )
        }
        Act::PlayedIllegalMove => {
            format!("At {here}, your search plays a move that {here} does not have.")
        }
        Act::WentDeeper { child } => {
            format!("The reference evaluates {here}, and your search goes on to {}.", name(child))
        }
        Act::StoppedShort => {
            format!("Your search evaluates {here}, and the reference goes on below it.")
        }
        Act::EvaluatedInnerNode => format!("Your search evaluates {here}, which is not a leaf."),
        Act::LeftUnevaluated => {
            format!("The reference evaluates {here}, and your search does not.")
        }
        Act::ReadScore => format!(
            "At {here}, your search reads the score, and the reference calls the evaluation function."
        ),
        Act::Reordered { first, expected } => {
            format!("At {here}, your search takes {} before {}.", name(first), name(expected))
        }
        Act::Skipped { child, searched } => {
            let reason = if tree.algorithm.prunes() && searched > 0 {
                comparison(tree, departure, "is not")
            } else {
                String::new()
            };
            format!(
                "At {here}, the reference goes on to {}, and your search does not.{reason}",
                name(child)
            )
        }
        Act::Unpruned { child, is_searched } => format!(
            "At {here}, the reference prunes {}, and your search {} it.{}",
            name(child),
            if is_searched { "searches" } else { "generates" },
            comparison(tree, departure, "is")
        ),
        Act::Valued { given } => {
            let show = apart(&[given, departure.value()]);
            let given = if given.abs() == f64::MAX { given * f64::INFINITY } else { given };
            let children = list(departure.values.iter().map(|&value| number(value)));
            format!(
                "Your search values {here} at {}, and the reference at {}, from {children}.",
                show(given),
                show(departure.value())
            )
        }
        Act::Chose => choice(run, departure),
    }
}

/// The test that decides on a cut.
fn comparison(tree: &Tree, departure: &Departure, verb: &str) -> String {
    let bound = departure.bounds.against(departure.role);
    let side = if departure.role == Role::Max { "above beta" } else { "below alpha" };
    let source = bound
        .source
        .map_or(String::new(), |(node, _)| format!(", which {} has set", tree.nodes[node].name));
    format!(
        " The value so far, {}, {verb} {side} = {}{source}.",
        number(departure.value()),
        number(bound.value)
    )
}

fn choice(run: &Run, departure: &Departure) -> String {
    let moves = || run.tree.branches_of(0).iter().zip(&departure.values);
    let returned = &run.record.returned;
    let best = moves()
        .find(|(_, value)| **value == departure.value())
        .map_or("", |(branch, _)| &branch.action);
    let chosen = moves().find(|(branch, _)| returned.as_str() == Some(&branch.action));
    let worth = chosen.map_or(String::new(), |(_, &value)| format!(", worth {}", number(value)));
    format!(
        "Your getAction returns {returned}{worth}, and the reference returns {best}, worth {}.",
        number(departure.value())
    )
}
