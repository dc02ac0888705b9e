//! Naming the mistake behind a game search's first wrong step.

use super::departure::{Act, Cut, Departure, combine};
use super::mistakes::*;
use super::record::Kind;
use super::sample::{Case, FARTHEST, STOP, leaf, levels};
use super::{Examiner, Run};
use crate::Result;
use crate::grade::finding::{KEPT_BETWEEN_CALLS, Mistake};
use crate::grade::trials::holds_each_time;
use crate::lecture::{Branch, Tree};
use crate::search::{Outcome, Role, TIE};

/// The mistake, if it is a known one, and what else was learnt of it.
pub fn name(
    examiner: &mut Examiner,
    case: &Case,
    run: &Run,
    departure: &Departure,
    others: &[&Run],
) -> Result<(Option<Mistake>, String)> {
    if !run.is_stuck() && examiner.is_right_at_first(case)? {
        return Ok((Some(KEPT_BETWEEN_CALLS), String::new()));
    }
    let is_decision = matches!(
        departure.act,
        Act::Chose | Act::Skipped { .. } | Act::Unpruned { .. } | Act::Failed
    );
    if is_decision && !run.is_stuck() && depends_on_scale(examiner, case)? {
        let floor = starting_value_at_root(examiner)?;
        let remark = floor.map(|floor| format!(" It acts as if the best value began at {floor}."));
        return Ok((Some(STARTING_VALUE), remark.unwrap_or_default()));
    }
    let like: Vec<(&Run, &Departure)> = others
        .iter()
        .filter_map(|&other| Some((other, other.departure()?)))
        .filter(|(_, other)| {
            std::mem::discriminant(&other.act) == std::mem::discriminant(&departure.act)
                && other.role == departure.role
        })
        .chain([(run, departure)])
        .collect();
    let mistake = match departure.act {
        _ if case.earlier_bonus.is_some() => Some(KEPT_BETWEEN_MOVES),
        Act::Failed => run.record.failure.as_ref().and_then(Mistake::behind),
        Act::MovedAs { agent: 0 } if departure.level % case.agents == 2 => Some(FIRST_GHOST_ONLY),
        Act::MovedAs { .. } => Some(TURN_ORDER),
        Act::TookMovesOf { agent } if agent == case.agents => Some(TURN_ORDER),
        Act::TookMovesOf { .. } => Some(OTHER_AGENTS_MOVES),
        Act::PlayedIllegalMove => Some(OTHER_STATES_MOVES),
        Act::EvaluatedInnerNode => Some(INNER_NODE_EVALUATED),
        Act::LeftUnevaluated
            if others
                .iter()
                .all(|run| run.record.events.iter().all(|event| event.kind != Kind::Score)) =>
        {
            Some(LEAF_MISSED)
        }
        Act::LeftUnevaluated => Some(unevaluated(run, departure)),
        Act::ReadScore => Some(SCORE_READ),
        Act::Reordered { .. } => Some(REORDERED),
        Act::Skipped { .. } | Act::StoppedShort
            if others.iter().all(|run| run.record.events.iter().all(|event| event.node == 0)) =>
        {
            Some(NO_SEARCH)
        }
        Act::WentDeeper { .. } | Act::StoppedShort => Some(depth(examiner)?.unwrap_or(WRONG_DEPTH)),
        Act::Skipped { child, searched } => Some(skipped(run, departure, child, searched, others)),
        Act::Unpruned { is_searched: false, .. } => Some(EAGER_SUCCESSORS),
        Act::Unpruned { .. } => Some(unpruned(departure.cut(), others)),
        Act::Valued { .. } => misvalued(departure.role, &like),
        Act::Chose if hides_values(run) => rule_behind_choices(others),
        Act::Chose => Some(wrong_choice(run, departure, &like)),
    };
    Ok((mistake, String::new()))
}

/// A right search does the same when a number is added to every value.
fn depends_on_scale(examiner: &mut Examiner, case: &Case) -> Result<bool> {
    let tree = case.to_tree(examiner.algorithm);
    let values: Vec<f64> = tree.nodes.iter().skip(1).filter_map(|node| node.value).collect();
    // Even amounts, so that a win stays a win.
    let amounts = [2.0 - combine(Role::Min, &values), -4.0 - combine(Role::Max, &values)];
    for amount in amounts.map(|amount| 2.0 * (amount / 2.0).ceil()) {
        if holds_each_time(|| Ok(!examiner.run(&case.shifted(amount))?.judgement.is_wrong))? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The highest value that does not beat the root's starting value, if that is within reach.
fn starting_value_at_root(examiner: &mut Examiner) -> Result<Option<f64>> {
    let mut finds = |best: f64| -> Result<bool> {
        let leaves = [best - 2.0, best, best - 4.0].map(leaf);
        Ok(!examiner.run(&Case::new(leaves.into(), 2, 1))?.judgement.is_wrong)
    };
    let (mut missed, mut found) = (-FARTHEST, 10.0);
    if finds(missed)? || !finds(found)? {
        return Ok(None);
    }
    while found - missed > 1.0 {
        let middle = ((missed + found) / 2.0).floor();
        if finds(middle)? { found = middle } else { missed = middle }
    }
    Ok(Some(missed + 0.0))
}

/// Compares how many moves the search looks ahead, in several settings, with the usual miscounts.
fn depth(examiner: &mut Examiner) -> Result<Option<Mistake>> {
    let mut reached = Vec::new();
    for (agents, depth) in [(2, 2), (3, 2), (3, 3), (2, 3)] {
        let Run { tree, record, .. } = examiner.run(&Case::line(agents, depth))?;
        let is_made = |&(node, _): &(usize, u32)| record.first(Kind::Generate, node).is_some();
        let deepest =
            levels(&tree).into_iter().enumerate().rfind(is_made).map_or(0, |(_, level)| level);
        reached.push((agents, depth, deepest));
    }
    let first = reached[0].2;
    let is = |plies: &dyn Fn(u32, u32) -> u32| {
        reached.iter().all(|&(agents, depth, deepest)| deepest == plies(agents, depth))
    };
    let within_a_round =
        |&(agents, depth, deepest): &(u32, u32, u32)| deepest.abs_diff(agents * depth) < agents;
    let rules = [
        (is(&|agents, depth| agents * depth), DEPTH_VARIES),
        (is(&|agents, depth| agents * (depth + 1)), ROUND_TOO_DEEP),
        (is(&|agents, depth| agents * (depth - 1)), ROUND_TOO_SHALLOW),
        (is(&|_, _| 1), STOPS_AT_ONCE),
        (is(&|_, depth| 2 * depth), FIRST_GHOST_ONLY),
        (is(&|_, depth| first + depth - 2), DEPTH_PER_AGENT),
        (
            reached[0].2 == reached[3].2 || is(&|agents, depth| agents * (depth + 3) + 1),
            DEPTH_IGNORED,
        ),
        (reached.iter().all(within_a_round), ROUND_BOUNDARY),
    ];
    Ok(rules.into_iter().find(|(fits, _)| *fits).map(|(_, mistake)| mistake))
}

fn unevaluated(run: &Run, departure: &Departure) -> Mistake {
    let is_inner = |node: usize| node < departure.node && run.tree.nodes[node].outcome.is_none();
    let mut evaluated = run.record.events.iter().filter(|event| event.kind == Kind::Score);
    match run.tree.nodes[departure.node].outcome {
        _ if evaluated.any(|event| {
            is_inner(event.node) && levels(&run.tree)[event.node] < departure.level
        }) =>
        {
            WRONG_STATE_EVALUATED
        }
        Some(Outcome::Win) => WIN_MISSED,
        Some(_) => LOSS_MISSED,
        None => LEAF_MISSED,
    }
}

fn skipped(
    run: &Run,
    departure: &Departure,
    child: usize,
    searched: usize,
    runs: &[&Run],
) -> Mistake {
    let tree = &run.tree;
    // Whether the search ever makes the child that `place` picks among a node's several, on this side's turn.
    let ever_makes = |place: fn(usize) -> usize| {
        runs.iter().any(|Run { tree, record, .. }| {
            levels(tree).into_iter().enumerate().any(|(node, level)| {
                let branches = tree.branches_of(node);
                let is_alike = level.is_multiple_of(tree.agents) == (departure.role == Role::Max)
                    && (level == 0) == (departure.level == 0);
                is_alike
                    && branches.len() > 1
                    && record
                        .first(Kind::Generate, branches[place(branches.len())].to as usize)
                        .is_some()
            })
        })
    };
    let is_stop =
        tree.branches.iter().any(|branch| branch.to as usize == child && branch.action == STOP);
    if is_stop {
        STOP_SKIPPED
    } else if tree.algorithm.prunes()
        && searched > 0
        && departure.value() == departure.bounds.against(departure.role).value
    {
        PRUNES_ON_EQUALITY
    } else if searched > 0 && !ever_makes(|_| 1) {
        match departure.role {
            _ if tree.algorithm.prunes() => ALWAYS_CUTS,
            Role::Max => RETURN_IN_PACMANS_LOOP,
            _ => RETURN_IN_LOOP,
        }
    } else if searched == 0 || !ever_makes(|moves| moves - 1) {
        MOVE_SKIPPED
    } else if tree.algorithm.prunes() {
        WRONG_CUT
    } else {
        NEEDLESS_PRUNING
    }
}

/// Tells a missing bound by the kinds of cut that the search does make.
fn unpruned(missed: Cut, runs: &[&Run]) -> Mistake {
    let made = || runs.iter().flat_map(|run| &run.judgement.cuts);
    let by_same_bound = || made().filter(|cut| cut.role == missed.role);
    if made().next().is_none() {
        NO_PRUNING
    } else if by_same_bound().next().is_none() {
        if missed.role == Role::Max { BETA_NOT_UPDATED } else { ALPHA_NOT_UPDATED }
    } else if by_same_bound().all(|cut| cut.is_from_root != missed.is_from_root) {
        if missed.is_from_root { ROOT_ALPHA_NOT_UPDATED } else { INNER_ALPHA_NOT_UPDATED }
    } else if !missed.is_from_parent {
        BOUNDS_NOT_PASSED
    } else {
        BOUND_OVERWRITTEN
    }
}

/// Finds the rule by which the search made its wrong values from the children's right ones.
fn misvalued(role: Role, like: &[(&Run, &Departure)]) -> Option<Mistake> {
    let cases: Vec<(f64, &Departure)> =
        like.iter()
            .filter_map(|(_, here)| {
                if let Act::Valued { given } = here.act { Some((given, *here)) } else { None }
            })
            .collect();
    // A second mistake may spoil a few of them.
    let mostly = |holds: &dyn Fn(f64, &Departure) -> bool| {
        5 * cases.iter().filter(|(given, here)| holds(*given, here)).count() >= 4 * cases.len()
    };
    let equals = |rule: &dyn Fn(&[f64]) -> f64| {
        mostly(&|given, here| (given - rule(&here.values)).abs() <= TIE)
    };
    let sum = |values: &[f64]| values.iter().sum::<f64>();
    let is_chance = role == Role::Chance;
    let (first_given, first) = *cases.first()?;
    let surplus = |given: f64, here: &Departure| (given - here.value()) * here.values.len() as f64;
    let rules = [
        (equals(&sum), if is_chance { SUM_FOR_AVERAGE } else { SUM_FOR_CHOICE }),
        (equals(&|values| combine(Role::Max, values)), GHOST_MAXIMISES),
        (
            equals(&|values| combine(Role::Min, values)),
            if is_chance { MIN_FOR_AVERAGE } else { PACMAN_MINIMISES },
        ),
        (equals(&|values| combine(Role::Chance, values)), AVERAGE_FOR_CHOICE),
        (equals(&|values| values[0]) || equals(&|values| values[values.len() - 1]), ONE_CHILD_KEPT),
        (
            is_chance && equals(&|values| values[values.len() - 1] / values.len() as f64),
            ONE_CHILD_KEPT,
        ),
        (
            mostly(&|given, here| {
                [here.bounds.alpha.value, here.bounds.beta.value].contains(&given)
            }),
            BOUND_RETURNED,
        ),
        (
            is_chance
                && mostly(&|given, here| {
                    given.fract() == 0.0 && (given - here.value()).abs() < here.values.len() as f64
                }),
            ROUNDED_AVERAGE,
        ),
        (mostly(&|given, _| given.abs() > 2.0 * FARTHEST), VALUE_NOT_UPDATED),
        (mostly(&|given, _| given == first_given), STARTING_VALUE),
        (
            is_chance
                && mostly(&|given, here| {
                    (surplus(given, here) - surplus(first_given, first)).abs() <= TIE
                }),
            STARTING_VALUE,
        ),
        (
            is_chance
                && mostly(&|given, here| {
                    (1..=12).any(|divisor| {
                        (given * f64::from(divisor) - sum(&here.values)).abs() <= TIE
                    })
                }),
            WRONG_DIVISOR,
        ),
        (is_chance, NOT_THE_AVERAGE),
        (true, NOT_THE_BEST),
    ];
    rules.into_iter().find(|(fits, _)| *fits).map(|(_, mistake)| mistake)
}

/// Whether a wrong move may come from wrong values that no function of the student's was seen to return.
fn hides_values(Run { tree, record, .. }: &Run) -> bool {
    let is_hidden = |branch: &Branch| {
        let node = branch.to as usize;
        tree.branches_of(node).len() > 1
            && record.all(Kind::Return, node).all(|(_, event)| event.values.is_empty())
    };
    let is_move =
        tree.branches_of(0).iter().any(|branch| record.returned.as_str() == Some(&branch.action));
    is_move && tree.branches_of(0).iter().any(is_hidden)
}

/// Finds a rule for the ghosts' nodes under which each move that the search chose would be the best.
fn rule_behind_choices(runs: &[&Run]) -> Option<Mistake> {
    type Rule = fn(&[f64]) -> f64;
    fn value(tree: &Tree, node: usize, level: u32, rule: Rule) -> f64 {
        if tree.nodes[node].outcome.is_some() || level == tree.agents * tree.depth {
            return tree.nodes[node].value.unwrap_or_default();
        }
        let child = |branch: &Branch| value(tree, branch.to as usize, level + 1, rule);
        let values: Vec<f64> = tree.branches_of(node).iter().map(child).collect();
        if level.is_multiple_of(tree.agents) { combine(Role::Max, &values) } else { rule(&values) }
    }
    let explains = |rule: Rule, Run { tree, record, .. }: &Run| {
        let chosen = tree
            .branches_of(0)
            .iter()
            .find(|branch| record.returned.as_str() == Some(&branch.action));
        chosen.is_some_and(|branch| {
            value(tree, branch.to as usize, 1, rule) >= value(tree, 0, 0, rule) - TIE
        })
    };
    let rules: [(Rule, Mistake); 5] = [
        (|values| combine(Role::Min, values), MIN_FOR_AVERAGE),
        (|values| combine(Role::Max, values), GHOST_MAXIMISES),
        (|values| combine(Role::Chance, values), AVERAGE_FOR_CHOICE),
        (|values| combine(Role::Chance, values).floor(), ROUNDED_AVERAGE),
        (|values| values.iter().sum(), SUM_FOR_AVERAGE),
    ];
    let fitting = rules.into_iter().find(|(rule, _)| runs.iter().all(|run| explains(*rule, run)));
    fitting.map(|(_, mistake)| mistake)
}

fn wrong_choice(run: &Run, departure: &Departure, like: &[(&Run, &Departure)]) -> Mistake {
    let chosen_value = |run: &Run, here: &Departure| {
        let mut moves = run.tree.branches_of(0).iter().zip(&here.values);
        moves
            .find(|(branch, _)| run.record.returned.as_str() == Some(&branch.action))
            .map(|(_, &value)| value)
    };
    let is_worst = |(run, here): &(&Run, &Departure)| {
        chosen_value(run, here) == Some(combine(Role::Min, &here.values))
    };
    match (run.record.returned.kind.as_str(), chosen_value(run, departure)) {
        ("int" | "float", _) => VALUE_FOR_ACTION,
        ("tuple" | "list", _) => PAIR_FOR_ACTION,
        ("NoneType", _) => NO_ACTION,
        (_, None) => NOT_A_ROOT_MOVE,
        (_, Some(value)) if value >= departure.value() - TIE => TIE_BROKEN,
        _ if like
            .iter()
            .filter(|(run, _)| !hides_values(run) && run.tree.depth == 1)
            .all(is_worst) =>
        {
            PACMAN_MINIMISES
        }
        _ => BEST_NOT_KEPT,
    }
}
