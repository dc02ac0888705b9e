//! Naming the mistake behind a path search's first wrong step.

use super::Run;
use super::departure::{Act, Departure};
use super::frontier::{Closing, Frontier, Priority, Rules, TieRule};
use crate::grade::finding::{Mistake, mistakes};
use crate::student::Failure;

mistakes! {
    GOAL_TESTED_EARLY: "goal tested too early",
        "Test a state for the goal when it leaves the frontier, not when it is pushed. A better path may still be waiting.";
    START_NOT_TESTED: "a start that is a goal does not give an empty path",
        "Test the start for the goal like any other state, and return [] for it.";
    GOAL_EXPANDED: "goal tested too late",
        "Test a state for the goal as soon as it leaves the frontier, before getSuccessors, and return at once.";
    CLOSED_WHEN_PUSHED: "state closed when pushed",
        "Mark a state as visited when it is expanded. Until then, a newer path to it must be pushed as well.";
    CHEAPER_PATH_IGNORED: "cheaper path ignored",
        "A state that is closed when it is pushed, or not pushed again while it waits, keeps its first path. Close it when it is expanded.";
    PATH_REPLACED: "a state's path is not the one that it was expanded by",
        "Keep the path in the node itself, or change a state's parent only along with its place in the frontier.";
    NOT_REOPENED: "an expanded state is not reopened",
        "With an inconsistent heuristic, a cheaper path can turn up later. If your year's tests have one, expand a state again when its cost has fallen.";
    NO_CLOSED_SET: "expanded states are not remembered",
        "Keep a set of the states that you have expanded, and skip a state that is in it.";
    START_NOT_CLOSED: "the start is never closed",
        "Mark the start as visited, like every other state.";
    EXPANDED_TWICE: "a state is expanded twice",
        "A state can wait on the frontier twice. When you pop one, skip it if it has been expanded.";
    ASKED_TWICE: "getSuccessors called twice for one state",
        "Each call counts as an expansion, even in a print. Call it once, and keep the result.";
    STACK_FOR_QUEUE: "the newest node leaves first",
        "That is depth-first search. BFS needs util.Queue, and uniform cost and A* need util.PriorityQueue.";
    QUEUE_FOR_OTHER: "the oldest node leaves first",
        "That is breadth-first search. DFS needs util.Stack, and uniform cost and A* need the path's cost in the priority.";
    ORDERED_BY_COST: "the frontier is ordered by cost",
        "DFS and BFS ignore the costs. They take the newest or the oldest node.";
    HEURISTIC_LEFT_OUT: "heuristic left out of the priority",
        "Push a node with the priority g + heuristic(successor, problem).";
    COST_LEFT_OUT: "cost left out of the priority",
        "That is greedy search. Push a node with the priority g + heuristic(successor, problem).";
    STEP_COST_ONLY: "only the last step's cost is counted",
        "A node's cost g is its parent's cost plus the step's cost.";
    STEPS_COUNTED: "moves counted in the place of their costs",
        "A node's cost g is its parent's cost plus the step's cost.";
    LAST_STEP_LEFT_OUT: "the last step's cost is left out",
        "Add the step's cost before you push the successor.";
    HEURISTIC_SUMMED: "heuristic summed into the cost",
        "Keep g in the node without any estimate, and add h only for the priority.";
    PARENTS_HEURISTIC: "heuristic of the parent",
        "Call the heuristic on the successor, not on the state that you are expanding.";
    DEAREST_FIRST: "the dearest node leaves first",
        "util.PriorityQueue pops the lowest priority, so push the cost itself.";
    TIES: "ties broken in another order than the course's",
        "Push the successors in the order that getSuccessors gives them, on util.Stack, util.Queue or util.PriorityQueue.";
    GIVES_UP: "the search ends too soon",
        "Go on until a goal leaves the frontier. Look at the indentation of each return.";
    NO_PATH_RETURNED: "the path is not returned",
        "Return the list of actions that leads from the start to the goal.";
    NOT_A_LIST: "the result is not a list",
        "Return the actions as a list, and nothing else.";
    PATH_REVERSED: "the path is backwards",
        "Following parents from the goal gives the moves last first, so reverse them.";
    STATES_FOR_ACTIONS: "states returned for actions",
        "The path is a list of actions: the second item of each successor.";
    MOVE_MISSING: "a move is missing from the path",
        "Start with an empty path, and add each successor's action when you push it.";
    EXTRA_MOVES: "the path holds moves that are not on it",
        "Start with an empty list, and give each node a list of its own: path + [action], not path.append(action).";
    STATE_FORM_ASSUMED: "the search assumes what a state looks like",
        "Treat a state as a whole: compare it and keep it in a set, but do not take it apart.";
}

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
    match departure.act {
        _ if run.case.has_pairs => Some(STATE_FORM_ASSUMED),
        _ if run.case.may_need_reopening => Some(NOT_REOPENED),
        Act::Failed => run.record.failure.as_ref().and_then(Mistake::behind),
        Act::ExpandedAgain(state) => Some(repetition(run, state, departure.step, runs)),
        _ if run.graph.goals[0] => Some(START_NOT_TESTED),
        Act::ExpandedGoal(_) => Some(GOAL_EXPANDED),
        Act::Returned | Act::EndedEarly if !has_path => wrong_result(run, departure, runs),
        Act::EndedEarly => Some(wrong_rules(run, runs, rules).unwrap_or(GOAL_TESTED_EARLY)),
        _ if rules.ties != TieRule::Any => Some(TIES),
        Act::Returned => Some(wrong_rules(run, runs, rules).unwrap_or(PATH_REPLACED)),
        Act::OutOfOrder { .. } => wrong_rules(run, runs, rules),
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
