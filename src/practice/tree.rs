//! Practice on a game tree: its values, its alphas and betas, and its cuts.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use crate::game_search::RecordedTree;
use crate::search::{Algorithm, NodeId, Role};
use crate::support::text::{list, odds, precise, typed_number};

/// A typed average counts if it is right to two decimals, and a small one to two digits.
const TOLERANCE: f64 = 0.0051;

/// A number to be written at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Blank {
    Value,
    /// As the node is handed them. Left empty, they are infinite.
    Alpha,
    Beta,
}

#[derive(Default)]
pub struct Answers {
    pub typed: HashMap<(NodeId, Blank), String>,
    /// The nodes whose edge from above is marked as cut.
    pub cuts: HashSet<NodeId>,
}

pub struct Verdict {
    pub node: NodeId,
    /// `None` is about the edge above the node.
    pub blank: Option<Blank>,
    /// Why the answer is wrong, if it is.
    pub mistake: Option<String>,
}

/// What to do, in the verbs that suit paper or the screen.
pub fn task(tree: &RecordedTree, write: &str, mark: &str) -> String {
    let test = match tree.recording.algorithm {
        Algorithm::AlphaBeta => "v > β or v < α",
        Algorithm::AlphaBetaPruningTies => "v ≥ β or v ≤ α",
        Algorithm::Minimax | Algorithm::Expectimax => {
            return format!("{write} the value of each node.");
        }
    };
    format!(
        "Search from left to right. {write} the α and β that each node is handed and the value v that it returns, \
         and {mark} every branch that is cut. A node stops early when {test}."
    )
}

/// The blanks of a node. Those below a cut have them too, or they would give it away.
pub fn blanks(tree: &RecordedTree, node: NodeId) -> &'static [Blank] {
    match tree.role(node) {
        None | Some(Role::Leaf) => &[],
        Some(Role::Max | Role::Min) if tree.prunes() => &[Blank::Alpha, Blank::Beta, Blank::Value],
        Some(_) => &[Blank::Value],
    }
}

/// A value may be written as the bound that it is, such as `≤ 2`.
fn read(typed: &str) -> Option<f64> {
    typed_number(typed.trim_start_matches(['≤', '≥', '<', '>', '=', ' ']))
}

fn agree(typed: f64, right: f64) -> bool {
    typed == right || (typed - right).abs() <= TOLERANCE.min(0.05 * right.abs()).max(1e-9)
}

impl Answers {
    /// In the order in which the search settles them, so that the first mistake is the one to mend.
    pub fn check(&self, tree: &RecordedTree) -> Vec<Verdict> {
        let mut verdicts: Vec<(usize, Verdict)> = Vec::new();
        for (node, recorded) in tree.recording.nodes.iter().enumerate() {
            let Some((entered, left)) = tree.spans[node] else {
                // Below a cut it does not matter what is written or marked.
                if let Some((_, cut_at)) = recorded.parent.and_then(|parent| tree.spans[parent]) {
                    let mistake = (!self.cuts.contains(&node)).then(|| missed_cut(tree, node));
                    verdicts.push((cut_at, Verdict { node, blank: None, mistake }));
                }
                continue;
            };
            if self.cuts.contains(&node) {
                verdicts.push((
                    entered,
                    Verdict { node, blank: None, mistake: Some(false_cut(tree, node)) },
                ));
            }
            for &blank in blanks(tree, node) {
                let step = if blank == Blank::Value { left } else { entered };
                let mistake = self.mistake(tree, node, blank);
                verdicts.push((step, Verdict { node, blank: Some(blank), mistake }));
            }
        }
        // A recording numbers siblings from right to left.
        verdicts
            .sort_by_key(|(step, verdict)| (*step, verdict.blank.is_some(), Reverse(verdict.node)));
        verdicts.into_iter().map(|(_, verdict)| verdict).collect()
    }

    fn mistake(&self, tree: &RecordedTree, node: NodeId, blank: Blank) -> Option<String> {
        let recorded = &tree.recording.nodes[node];
        let typed = self.typed.get(&(node, blank)).map_or("", |typed| typed.trim());
        let (right, if_empty) = match blank {
            Blank::Value => (recorded.value?, None),
            Blank::Alpha => (recorded.arrival.window.alpha, Some(f64::NEG_INFINITY)),
            Blank::Beta => (recorded.arrival.window.beta, Some(f64::INFINITY)),
        };
        match if typed.is_empty() { if_empty } else { read(typed) } {
            Some(answer) if agree(answer, right) => None,
            None if typed.is_empty() => Some(format!("{} has no value yet.", tree.name(node))),
            None => Some(format!("\"{typed}\" at {} is not a number.", tree.name(node))),
            Some(answer) if blank == Blank::Value => Some(wrong_value(tree, node, answer)),
            Some(_) => Some(wrong_bound(tree, node, blank)),
        }
    }
}

fn wrong_value(tree: &RecordedTree, node: NodeId, answer: f64) -> String {
    let (name, nodes) = (tree.name(node), &tree.recording.nodes);
    let searched = || nodes[node].children.iter().filter(|&&child| tree.is_searched(child));
    let returned: Vec<f64> = searched().filter_map(|&child| nodes[child].value).collect();
    let values = list(returned.iter().map(|&value| precise(value)));
    let is_max = match nodes[node].arrival.role {
        Role::Max => true,
        Role::Min => false,
        _ => {
            let term = |&child: &NodeId| {
                format!(
                    "{} × {}",
                    odds(nodes[child].arrival.probability),
                    precise(tree.value(child).unwrap_or_default())
                )
            };
            let sum = searched().map(term).collect::<Vec<_>>().join(" + ");
            return format!(
                "{name} is a chance node, so it weighs each child by its probability: {sum}."
            );
        }
    };
    let (kind, keeps, other) =
        if is_max { ("max", "largest", "smallest") } else { ("min", "smallest", "largest") };
    let opposite = returned.iter().copied().reduce(if is_max { f64::min } else { f64::max });
    if tree.cuts(node) {
        format!(
            "{name} stops early, and returns the {keeps} value that it has seen by then: {values}. What is cut does not count."
        )
    } else if opposite.is_some_and(|opposite| agree(answer, opposite)) {
        format!(
            "{} is the {other} of {values}, but {name} is a {kind} node and takes the {keeps}.",
            precise(answer)
        )
    } else {
        format!(
            "{name} is a {kind} node, and takes the {keeps} of what its children return: {values}."
        )
    }
}

fn wrong_bound(tree: &RecordedTree, node: NodeId, blank: Blank) -> String {
    let (name, nodes) = (tree.name(node), &tree.recording.nodes);
    let (letter, kind, start) =
        if blank == Blank::Alpha { ("α", "max", "-∞") } else { ("β", "min", "+∞") };
    let handed = |id: NodeId| {
        let window = nodes[id].arrival.window;
        if blank == Blank::Alpha { window.alpha } else { window.beta }
    };
    for above in tree.recording.ancestry(node).skip(1) {
        let source = tree.name(above);
        if nodes[above].arrival.role == Role::Chance {
            return format!(
                "{name} is handed {letter} = {start}: the chance node {source} needs exact values, so it passes no bound on."
            );
        } else if handed(above) != handed(node) {
            return format!(
                "{letter} is the best that a {kind} node above can already get. When the search comes to {name}, {source} has found {}.",
                precise(handed(node))
            );
        }
    }
    format!(
        "When the search comes to {name}, no {kind} node above it has a value yet, so {letter} is still {start}."
    )
}

fn parent_of(tree: &RecordedTree, node: NodeId) -> NodeId {
    tree.recording.nodes[node].parent.unwrap_or(0)
}

fn missed_cut(tree: &RecordedTree, node: NodeId) -> String {
    let parent = parent_of(tree, node);
    let test = tree.recording.cut_test(parent);
    format!(
        "{} has {test} before it comes to {}, so that branch is cut.",
        tree.name(parent),
        tree.name(node)
    )
}

fn false_cut(tree: &RecordedTree, node: NodeId) -> String {
    let parent = parent_of(tree, node);
    let (name, above) = (tree.name(node), tree.name(parent));
    let before = tree.spans[node].and_then(|(entered, _)| tree.steps.get(entered.checked_sub(1)?));
    let role = tree.role(parent);
    if role == Some(Role::Chance) {
        return format!(
            "{name} is not cut: the chance node {above} needs every child for its average."
        );
    }
    let Some(before) =
        before.filter(|_| tree.recording.nodes[parent].children.first() != Some(&node))
    else {
        return format!(
            "{name} is not cut: it is the first child, and {above} has no value yet to compare."
        );
    };
    let (side, letter, bound) = match role {
        Some(Role::Max) => ("above", "β", before.window.beta),
        _ => ("below", "α", before.window.alpha),
    };
    let (value, shown) = (precise(before.value), precise(bound));
    if before.value == bound {
        format!(
            "{name} is not cut: {above} has {value}, which only equals {letter}, and this search does not cut on ties."
        )
    } else {
        format!(
            "{name} is not cut: {above} has {value} by then, which is not {side} {letter} = {shown}."
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game_search::GameSearch;
    use crate::lecture::Tree;

    fn recorded(tree: Tree) -> RecordedTree {
        RecordedTree::of(GameSearch::Tree(tree.into()), &Default::default()).unwrap()
    }

    fn solution(tree: &RecordedTree) -> Answers {
        let mut answers = Answers::default();
        for (id, node) in tree.recording.nodes.iter().enumerate() {
            let numbers =
                [node.arrival.window.alpha, node.arrival.window.beta, node.value.unwrap_or(99.0)];
            for (blank, value) in [Blank::Alpha, Blank::Beta, Blank::Value].into_iter().zip(numbers)
            {
                answers.typed.insert((id, blank), precise(value));
            }
            answers.cuts.extend(tree.is_cut(id).then_some(id));
        }
        answers
    }

    fn mistakes(answers: &Answers, tree: &RecordedTree) -> Vec<String> {
        answers.check(tree).into_iter().filter_map(|verdict| verdict.mistake).collect()
    }

    #[test]
    fn every_exercise_prunes_and_only_its_solution_passes() {
        for seed in 0..200 {
            let (levels, branching) = (2 + seed as u32 % 3, 2 + seed as u32 % 2);
            let tree = recorded(Tree::exercise(seed, levels, branching, Algorithm::AlphaBeta));
            let mut answers = solution(&tree);
            assert!(tree.is_whole && !answers.cuts.is_empty(), "{seed}");
            assert_eq!(mistakes(&answers, &tree), [""; 0]);
            for Verdict { node, blank, .. } in answers.check(&tree) {
                match blank {
                    Some(blank) => _ = answers.typed.insert((node, blank), "77".to_owned()),
                    None => _ = answers.cuts.remove(&node),
                }
                assert_eq!(mistakes(&answers, &tree).len(), 1);
                answers = solution(&tree);
            }
        }
    }

    #[test]
    fn each_kind_of_mistake_is_explained() {
        let notation = "[[3,12,8],[3,2,4],chance[0.7:[1,2],0.3:10]]";
        let tree = recorded(Tree::from_notation(notation, Algorithm::AlphaBeta).unwrap());
        let id = |name: &str| (0..tree.spans.len()).find(|&id| tree.name(id) == name).unwrap();
        let typing = |name: &str, blank, text: &str| {
            let mut answers = solution(&tree);
            answers.typed.insert((id(name), blank), text.to_owned());
            mistakes(&answers, &tree).concat()
        };
        let marking = |name: &str| {
            let mut answers = solution(&tree);
            answers.cuts = &answers.cuts ^ &HashSet::from([id(name)]);
            mistakes(&answers, &tree).concat()
        };
        for (found, expected) in [
            (
                typing("B", Blank::Value, "12"),
                "12 is the largest of 3, 12 and 8, but B is a min node",
            ),
            (typing("C", Blank::Value, "4"), "C stops early"),
            (typing("D", Blank::Value, "6"), "0.7 × 2 + 0.3 × 10"),
            (typing("C", Blank::Alpha, ""), "comes to C, A has found 3"),
            (typing("B", Blank::Alpha, "3"), "α is still -∞"),
            (typing("K", Blank::Alpha, "3"), "the chance node D needs exact values"),
            (typing("B", Blank::Value, "three"), "is not a number"),
            (marking("J"), "C has 2 < α = 3 before it comes to J"),
            (marking("I"), "only equals α"),
            (marking("F"), "B has 3 by then, which is not below α = -∞"),
            (marking("E"), "it is the first child"),
            (marking("L"), "needs every child"),
        ] {
            assert!(found.contains(expected), "{found:?} lacks {expected:?}");
        }
        for (blank, text) in [
            (Blank::Value, "≤ 2,0"),
            (Blank::Value, "4/2"),
            (Blank::Beta, "Inf"),
            (Blank::Beta, ""),
        ] {
            assert_eq!(typing("C", blank, text), "");
        }
    }
}
