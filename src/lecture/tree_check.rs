//! Catching the typos in a tree that would change its value.
//!
//! The course's own trees hold unused names that do no harm, so those get a note and not an error.

use rustc_hash::FxHashSet;

use super::fields::Names;
use super::tree_file::MOVES_KEYS;
use super::{Branch, Fields, Tree, odds};
use crate::Result;
use crate::support::error::error;
use crate::support::text::short_list;

const FOURTH_COLUMN: &str = "A move's probability goes in a fourth column";

/// A name that reads as a number strictly between 0 and 1.
fn probability(word: &str) -> Option<f64> {
    odds::probability(word).ok().filter(|&share| 0.0 < share && share < 1.0)
}

/// Refuses moves that are named by odds which add up to 1. Other such numbers get a note.
pub(super) fn check_odds(tree: &Tree, fields: &Fields) -> Result<Option<String>> {
    let mut note = None;
    for (state, node) in tree.nodes.iter().enumerate() {
        let moves = tree.branches_of(state);
        let is_odd = |branch: &&Branch| {
            branch.probability.is_none() && probability(&branch.action).is_some()
        };
        let Some(odd) = moves.iter().find(is_odd) else {
            continue;
        };
        let problem = format!(
            "{} looks like a probability, and is taken as the name of a move. {FOURTH_COLUMN}",
            odd.action
        );
        let total: f64 = moves.iter().filter_map(|branch| probability(&branch.action)).sum();
        if (total - 1.0).abs() < 0.05 {
            let is_its_row = |words: &[&str]| words[0] == node.name && words[1] == odd.action;
            return Err(fields.locate_row(
                fields.key_in_use(MOVES_KEYS),
                is_its_row,
                error!("{problem}"),
            ));
        }
        note.get_or_insert(problem);
    }
    Ok(note)
}

/// Reports the names that the tree never reaches or never defines. `undefined` are those that only
/// have an evaluation.
pub(super) fn check_names<'a>(
    tree: &Tree,
    names: &Names,
    mut undefined: Vec<&'a str>,
    fields: &'a Fields,
    notes: &mut Vec<String>,
) -> Result<()> {
    let is_named =
        !tree.branches_of(0).is_empty() || tree.branches.iter().any(|branch| branch.to == 0);
    if !is_named && !tree.branches.is_empty() {
        let start = names.list[0];
        let hint = names.hint(names.list[0], 1..tree.nodes.len());
        return Err(fields.locate("start_state", error!("no move names {start}{hint}")));
    }
    let mut is_reached = vec![false; tree.nodes.len()];
    mark_below(tree, 0, &mut is_reached);
    let reached = || (0..tree.nodes.len()).filter(|&state| is_reached[state]);
    notes.extend(check_unreached(tree, names, fields, &is_reached)?);

    let lacks_value =
        |&state: &usize| tree.branches_of(state).is_empty() && tree.nodes[state].value.is_none();
    if let Some(&name) = undefined.first()
        && reached().any(|state| lacks_value(&state))
    {
        let problem =
            error!("no move names {name}{}", names.hint(name, reached().filter(lacks_value)));
        return Err(fields.locate_row("evaluation", |words| words[0] == name, problem));
    }
    let endings = fields.names("win_states").chain(fields.names("lose_states"));
    undefined.extend(endings.filter(|name| names.known(name).is_none()));
    if let Some(first) = undefined.first() {
        let hint = names.hint_if_misspelt(first, reached());
        notes.push(format!(
            "no move names {}, which the search never meets{hint}",
            short_list(&undefined)
        ));
    }
    notes.extend((0..tree.nodes.len()).find_map(|state| repeated_move(tree, state)));
    Ok(())
}

/// The course keeps only the last of a state's moves with the same name.
fn repeated_move(tree: &Tree, state: usize) -> Option<String> {
    let mut seen = FxHashSet::default();
    let repeated = tree.branches_of(state).iter().find(|branch| !seen.insert(&branch.action))?;
    Some(format!(
        "{} has several moves named {}; all are searched here, while the course keeps the last",
        tree.nodes[state].name, repeated.action
    ))
}

/// Refuses an unreachable branch that has values. Any other unreachable branch gives a note.
fn check_unreached(
    tree: &Tree,
    names: &Names,
    fields: &Fields,
    is_reached: &[bool],
) -> Result<Option<String>> {
    let mut has_parent = vec![false; tree.nodes.len()];
    for branch in &tree.branches {
        has_parent[branch.to as usize] = true;
    }
    let orphans: Vec<usize> = (1..tree.nodes.len()).filter(|&state| !has_parent[state]).collect();
    let reached = || (0..is_reached.len()).filter(|&state| is_reached[state]);
    // A start in the middle of a larger tree leaves the rest out on purpose.
    if !has_parent[0] {
        let mut is_seen = vec![false; tree.nodes.len()];
        for &orphan in &orphans {
            let below = mark_below(tree, orphan, &mut is_seen);
            if below.into_iter().any(|state| tree.nodes[state].value.is_some()) {
                let name = names.list[orphan];
                let problem = error!("{name} is never reached{}", names.hint(name, reached()));
                let key = fields.key_in_use(MOVES_KEYS);
                return Err(fields.locate_row(key, |words| words[0] == name, problem));
            }
        }
    }
    let listed: Vec<&str> = orphans.iter().map(|&orphan| names.list[orphan]).collect();
    Ok(listed.first().map(|first| {
        let hint = names.hint_if_misspelt(first, reached());
        format!("no move leads to {}, which the search never meets{hint}", short_list(&listed))
    }))
}

/// Marks a state and all below it, and returns those that were not marked before.
fn mark_below(tree: &Tree, top: usize, is_marked: &mut [bool]) -> Vec<usize> {
    let mut marked = Vec::new();
    let mut waiting = vec![top];
    while let Some(state) = waiting.pop() {
        if !std::mem::replace(&mut is_marked[state], true) {
            marked.push(state);
            waiting.extend(tree.branches_of(state).iter().map(|branch| branch.to as usize));
        }
    }
    marked
}
