//! The mistakes that are known in a game search, and how to mend each.

use crate::grade::finding::{Mistake, mistakes};

mistakes! {
    DEPTH_PER_AGENT: "depth counted per agent instead of per round",
        "One unit of depth is a move by Pacman and by every ghost: count it only after the last ghost.";
    ROUND_TOO_DEEP: "depth off by one: a round too deep",
        "Compare where your count starts with where it stops. Depth 1 is one move by each agent.";
    ROUND_TOO_SHALLOW: "depth off by one: a round too shallow",
        "Compare where your count starts with where it stops. Depth 1 is one move by each agent.";
    ROUND_BOUNDARY: "depth off by one move: a round ends at the wrong agent",
        "A round ends after the last ghost has moved. Count the depth there, and test it before Pacman moves again.";
    DEPTH_IGNORED: "the depth setting is ignored",
        "Stop after self.depth rounds, and pass your count on in each call.";
    DEPTH_VARIES: "the depth changes from one move to the next",
        "Do not change the depth or the agent's index inside the loop. Work out the next one once, in a variable of its own.";
    NO_SEARCH: "no move is searched",
        "getAction must generate a successor for each of Pacman's moves, and value it.";
    VALUE_NOT_UPDATED: "the starting value is never replaced",
        "Check the direction of the comparison that keeps the best value, and that its result is stored.";
    STOPS_AT_ONCE: "the search stops after Pacman's first move",
        "The test that ends the search is always true. Check the depth's first value, and that isWin() and isLose() have their brackets.";
    ALWAYS_CUTS: "a loop that always ends after its first move",
        "Either a return is inside the loop, or the test for a cut is always true. Pacman cuts on v > beta and a ghost on v < alpha, from alpha = -inf and beta = inf.";
    NOT_THE_AVERAGE: "a ghost's value is not the average of its children",
        "Add up the values of all the ghost's moves, and divide by their number.";
    NOT_THE_BEST: "a node's value is not that of its best child",
        "Return the highest of the children's values for Pacman, and the lowest for a ghost, unchanged.";
    WRONG_DEPTH: "the search stops at the wrong depth",
        "Search self.depth rounds, each of one move by Pacman and one by every ghost.";
    FIRST_GHOST_ONLY: "only the first ghost searched",
        "After ghost i comes ghost i + 1; it is Pacman's turn only after agent getNumAgents() - 1.";
    TURN_ORDER: "the agents move in the wrong order",
        "Pacman is agent 0. After agent i comes agent i + 1, and after the last ghost Pacman again.";
    OTHER_AGENTS_MOVES: "one agent is given another's moves",
        "Pass the index of the agent that is to move to getLegalActions; without one it gives Pacman's moves.";
    OTHER_STATES_MOVES: "moves taken from another state",
        "Ask for the moves of the very state that you play them on, not of its parent or of the root.";
    WIN_MISSED: "a won game is not evaluated",
        "Test isWin() and isLose() at every node, whoever is to move, and return self.evaluationFunction(state) there.";
    LOSS_MISSED: "a lost game is not evaluated",
        "Test isWin() and isLose() at every node, whoever is to move, and return self.evaluationFunction(state) there.";
    LEAF_MISSED: "a leaf is not evaluated",
        "At the depth limit and at the end of a game, return self.evaluationFunction(state).";
    WRONG_STATE_EVALUATED: "the wrong state is evaluated",
        "Evaluate the state that the search has reached, not its parent or the root.";
    INNER_NODE_EVALUATED: "a state is evaluated before the search ends there",
        "The course's trees have values only at their leaves, so evaluate nothing else.";
    SCORE_READ: "getScore in the place of the evaluation function",
        "Value a leaf with self.evaluationFunction(state), or -a evalFn=better will change nothing.";
    REORDERED: "moves reordered",
        "The course expects the moves in the order that getLegalActions gives them.";
    STOP_SKIPPED: "a move skipped: Stop",
        "Stop is a move like any other. Search it at every turn of Pacman's, the first included.";
    MOVE_SKIPPED: "a move skipped",
        "Loop over every move that getLegalActions gives.";
    RETURN_IN_LOOP: "a return inside the loop over a ghost's actions",
        "Look at the indentation: return after the loop has seen every action.";
    RETURN_IN_PACMANS_LOOP: "a return inside the loop over Pacman's actions",
        "Look at the indentation: return after the loop has seen every action.";
    NEEDLESS_PRUNING: "pruning in a search that has none",
        "Only alpha-beta prunes. This search must look at every move.";
    PRUNES_ON_EQUALITY: "pruning on equality",
        "The assignment prunes on v > beta and v < alpha, not on >= and <=.";
    WRONG_CUT: "a cut that no bound justifies",
        "Pacman cuts on v > beta and a ghost on v < alpha. Each call needs its own alpha and beta, so do not share them through self.";
    EAGER_SUCCESSORS: "successors made before the cut",
        "Call generateSuccessor inside the loop, so that a pruned move is never generated.";
    NO_PRUNING: "bounds not passed on, or never tested",
        "Your search never prunes. Update alpha and beta after each child, hand both to the next call, and test them in the loop.";
    ALPHA_NOT_UPDATED: "alpha is never updated, or never tested",
        "At Pacman's nodes set alpha = max(alpha, v) after each child. At a ghost's, return once v < alpha.";
    BETA_NOT_UPDATED: "beta is never updated, or never tested",
        "At a ghost's nodes set beta = min(beta, v) after each child. At Pacman's, return once v > beta.";
    ROOT_ALPHA_NOT_UPDATED: "alpha is not updated at the root",
        "The root is a node of Pacman's too: raise alpha after each move, and hand it to the next call.";
    INNER_ALPHA_NOT_UPDATED: "alpha is updated only at the root",
        "Set alpha = max(alpha, v) at each of Pacman's nodes.";
    BOUNDS_NOT_PASSED: "bounds not passed on",
        "Hand both alpha and beta to every call, also from one ghost to the next.";
    BOUND_OVERWRITTEN: "a bound that does not keep the best value so far",
        "Use alpha = max(alpha, v) and beta = min(beta, v), before the next child is searched.";
    BOUND_RETURNED: "a bound returned in the place of the value",
        "Return v itself, also after a cut.";
    STARTING_VALUE: "a wrong starting value",
        "Scores can be negative or large. Start a maximum and alpha at -inf, a minimum and beta at inf, and a sum at 0.";
    SUM_FOR_AVERAGE: "a sum where the average belongs",
        "Divide the sum by the number of the ghost's moves.";
    SUM_FOR_CHOICE: "a sum where a choice belongs",
        "A player's node is worth one of its children: the best for that player.";
    ROUNDED_AVERAGE: "a rounded mean",
        "Divide with /, and keep the fraction: no //, int() or round().";
    WRONG_DIVISOR: "an average over the wrong number",
        "Divide the sum once, after the loop, by the number of this ghost's legal moves.";
    MIN_FOR_AVERAGE: "a min where the average belongs",
        "A ghost's node is worth the average of its children, not the least of them.";
    AVERAGE_FOR_CHOICE: "an average where a choice belongs",
        "Only expectimax averages, and only at the ghosts' nodes.";
    GHOST_MAXIMISES: "a ghost maximises",
        "Only agent 0 takes the maximum. Every other agent is a ghost.";
    PACMAN_MINIMISES: "Pacman minimises",
        "Pacman takes the move with the highest value, at the root and below it.";
    ONE_CHILD_KEPT: "one child's value is kept, whatever the others are worth",
        "Combine each child's value with the value so far, and store the result.";
    VALUE_FOR_ACTION: "a value returned for an action",
        "getAction must return the best move itself, not what it is worth.";
    PAIR_FOR_ACTION: "a pair or a list returned for an action",
        "getAction must return the move alone.";
    NO_ACTION: "no action returned",
        "getAction must end by returning the best move.";
    NOT_A_ROOT_MOVE: "the result is not one of Pacman's first moves",
        "Return the move that you played at the root, not a state or a move from further down.";
    BEST_NOT_KEPT: "the best move is not kept with the best value",
        "When a move beats the best value so far, store both that value and that move, and at no other time.";
    TIE_BROKEN: "a tie goes to another move than the first",
        "The course's tests expect the first of the best moves: compare with >, and do not pick at random.";
    KEPT_BETWEEN_MOVES: "something is kept from one move to the next",
        "One agent plays the whole game. Keep alpha, beta, the depth and the best move in local variables, not on self.";
}
