//! Naming the mistake behind a path search's first wrong step.

use super::Run;
use super::departure::{Act, Departure};
use super::frontier::{Closing, Frontier, Priority, Rules, TieRule};
use super::mistakes::*;
use crate::grade::finding::Mistake;
use crate::student::Failure;

/// The priorities that a search may have by mistake. Of two that fit, the earlier says more.
const PRIORITIES: [(Priority, Mistake); 12] = [
    (Priority::Dearest, DEAREST_FIRST),
    (Priority::Deepest, STACK_FOR_QUEUE),
    (Priority::Shallowest, QUEUE_FOR_OTHER),
    (Priority::Cost, HEURISTIC_LEFT_OUT),
    (Priority::Estimate, COST_LEFT_OUT),
    (Priority::LastStep, STEP_COST_ONLY),
    (Priority::LastStepAndEstimate, STEP_COST_ONLY),
    (Priority::DepthAndEstimate, STEPS_COUNTED),
    (Priority::ParentsCost, LAST_STEP_LEFT_OUT),
    (Priority::ParentsCostAndEstimate, LAST_STEP_LEFT_OUT),
    (Priority::CostAndAllEstimates, HEURISTIC_SUMMED),
    (Priority::CostAndParentsEstimate, PARENTS_HEURISTIC),
];

pub fn name(run: &Run, departure: &Departure, runs: &[Run], rules: Rules) -> Option<Mistake> {
    let has_path =
        run.record.actions.as_ref().and_then(|actions| run.graph.cost_of(actions)).is_some();
    let is_in_order =
        || runs.iter().all(|run| expands_by(run, Rules { ties: TieRule::Any, ..rules }));
    let is_explained_by_closing = || {
        let closing = Rules { closing: Closing::WhenPushed, ..rules };
        run.departure(closing).is_some() && runs.iter().all(|run| expands_by(run, closing))
    };
    match departure.act {
        _ if run.case.has_pairs => Some(STATE_FORM_ASSUMED),
        _ if run.case.may_need_reopening => Some(NOT_REOPENED),
        Act::Failed => run.record.failure.as_ref().and_then(Mistake::behind),
        Act::ExpandedAgain(state) => Some(repetition(run, state, departure.step, runs)),
        _ if run.graph.goals[0] => Some(START_NOT_TESTED),
        Act::ExpandedGoal(_) => Some(GOAL_EXPANDED),
        Act::Returned | Act::EndedEarly if !has_path => wrong_result(run, departure, runs),
        Act::EndedEarly if is_in_order() => {
            Some(wrong_rules(run, runs, rules).unwrap_or(GOAL_TESTED_EARLY))
        }
        _ if rules.ties != TieRule::Any => Some(TIES),
        Act::Returned if is_in_order() => {
            Some(wrong_rules(run, runs, rules).unwrap_or(PATH_REPLACED))
        }
        // It may test the goal early as well as close states early, and this graph shows only the first.
        Act::EndedEarly if is_explained_by_closing() => Some(GOAL_TESTED_EARLY),
        _ => Some(wrong_rules(run, runs, rules).unwrap_or(WRONG_ORDER)),
    }
}

fn repetition(run: &Run, state: u32, step: usize, runs: &[Run]) -> Mistake {
    let mut failures = runs.iter().filter_map(|run| run.record.failure.as_ref());
    let repeats = |run: &Run, state: u32| {
        run.record.expansions.iter().filter(|one| one.state == state).count() > 1
    };
    let repeats_only_start =
        |run: &Run| !(1..run.graph.names.len() as u32).any(|state| repeats(run, state));
    let earlier = run.record.expansions[step - 1];
    if earlier.state == state && (state == 0 || earlier.line != run.record.expansions[step].line) {
        ASKED_TWICE
    } else if failures.any(Failure::never_ends) {
        NO_CLOSED_SET
    } else if runs.iter().all(repeats_only_start) {
        START_NOT_CLOSED
    } else {
        EXPANDED_TWICE
    }
}

/// Whether the first expansion of each state comes when `rules` allow it.
fn expands_by(run: &Run, rules: Rules) -> bool {
    let mut frontier = Frontier::new(&run.graph, rules);
    let states = run.record.expansions.iter().map(|expansion| expansion.state);
    states
        .take_while(|&state| !run.graph.goals[state as usize])
        .all(|state| frontier.has_expanded(state) || frontier.expand(state))
}

/// Finds the frontier that explains the most runs, if it is not the right one and explains this run.
fn wrong_rules(run: &Run, runs: &[Run], right: Rules) -> Option<Mistake> {
    let priorities = [right.priority].into_iter().chain(PRIORITIES.map(|(priority, _)| priority));
    let candidates = priorities.flat_map(|priority| {
        [Closing::WhenExpanded, Closing::WhenPushed].map(|closing| Rules {
            priority,
            closing,
            ties: TieRule::Any,
        })
    });
    let unexplained = |rules: Rules| runs.iter().filter(|run| !expands_by(run, rules)).count();
    let (misses, best) =
        candidates.map(|rules| (unexplained(rules), rules)).min_by_key(|(misses, _)| *misses)?;
    let explains_run = run.departure(best).is_none_or(|departure| {
        !matches!(departure.act, Act::OutOfOrder { .. }) && !expands_by(run, right)
    });
    if 20 * misses > runs.len() || !explains_run {
        return None;
    }
    let is_uninformed = matches!(right.priority, Priority::Deepest | Priority::Shallowest);
    match (best.priority, best.closing) {
        (priority, Closing::WhenPushed) if priority == right.priority => {
            Some(if is_uninformed { CLOSED_WHEN_PUSHED } else { CHEAPER_PATH_IGNORED })
        }
        (priority, _) if priority == right.priority => None,
        (Priority::Cost | Priority::LastStep, _) if is_uninformed => Some(ORDERED_BY_COST),
        (priority, _) => {
            PRIORITIES.iter().find(|(known, _)| *known == priority).map(|(_, mistake)| *mistake)
        }
    }
}

/// For a result that is no path to a goal.
fn wrong_result(
    Run { graph, record, .. }: &Run,
    departure: &Departure,
    runs: &[Run],
) -> Option<Mistake> {
    let paths = || {
        runs.iter().filter_map(|run| {
            Some((run, run.record.actions.as_ref().filter(|path| !path.is_empty())?))
        })
    };
    let is_empty = record.actions.as_ref().is_none_or(Vec::is_empty);
    let solves_others = paths().any(|(run, path)| run.graph.cost_of(path).is_some());
    let has_ended_early = matches!(departure.act, Act::EndedEarly) || (is_empty && solves_others);
    let Some(given) = &record.actions else {
        return Some(match (record.returned.is_none(), has_ended_early) {
            (true, true) => GIVES_UP,
            (true, false) => NO_PATH_RETURNED,
            (false, _) => NOT_A_LIST,
        });
    };
    let backwards: Vec<String> = given.iter().rev().cloned().collect();
    let right = &departure.expected.actions;
    let rules = [
        (graph.cost_of(&backwards).is_some(), PATH_REVERSED),
        (
            !given.is_empty() && given.iter().all(|item| graph.names.contains(item)),
            STATES_FOR_ACTIONS,
        ),
        (has_ended_early, GIVES_UP),
        (paths().next().is_none(), NO_PATH_RETURNED),
        (given.len() < right.len(), MOVE_MISSING),
        (given.len() >= right.len(), EXTRA_MOVES),
    ];
    rules.into_iter().find(|(fits, _)| *fits).map(|(_, mistake)| mistake)
}
