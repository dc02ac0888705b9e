//! The mistakes that are known in a path search, and how to mend each.

use crate::grade::finding::{Mistake, mistakes};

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
    WRONG_ORDER: "nodes leave the frontier in the wrong order",
        "DFS takes the newest, BFS the oldest, uniform cost the lowest g, and A* the lowest g + h. Work out each successor's g from its parent's alone.";
    TIES: "ties broken in another order than the course's",
        "Push the successors in the order that getSuccessors gives them, on util.Stack, util.Queue or util.PriorityQueue.";
    GIVES_UP: "the search ends too soon",
        "Push every successor, and go on until a goal leaves the frontier. Look at the indentation of the push and of each return.";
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
