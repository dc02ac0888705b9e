//! Mistakes planted in right answers, and the names that they get. These need Python.

use rayon::prelude::*;
use serde_json::Value;

use crate::support::{course_folder, json_in, list, plant, run_in, text};

/// A question, the changes to a file, and the start of the mistake's name. That is empty for a right answer.
type Planted<'a> = (&'a str, &'a [&'a str], &'a str);

/// The reports on a changed file, without the course's autograder.
fn grade(file: &str, changes: &[&str], flags: &str) -> (tempfile::TempDir, Vec<Value>) {
    let folder = course_folder();
    std::fs::remove_file(folder.path().join("autograder.py")).unwrap();
    std::fs::remove_dir_all(folder.path().join("test_cases")).unwrap();
    if file == "multiAgents.py" {
        std::fs::remove_file(folder.path().join("pacman.py")).unwrap();
    }
    plant(&folder.path().join(file), changes);
    let graded = json_in(folder.path(), &format!("grade --agents {file} {flags}"));
    (folder, list(&graded["questions"]).to_vec())
}

fn expect_names(file: &str, planted: &[Planted]) {
    let misnamed = |&(question, changes, expected): &Planted| {
        let flags = if question.is_empty() { String::new() } else { format!("-q {question}") };
        let (folder, reports) = grade(file, changes, &flags);
        let report = &reports[0];
        let is_right = match report["mistake"].as_str() {
            Some(name) => {
                !expected.is_empty() && name.starts_with(expected) && report["line"].is_u64()
            }
            None => expected.is_empty() && report["points"] == report["max_points"],
        };
        if let Some(saved) = report["counterexample"].as_str() {
            assert!(plyground::Document::open(&folder.path().join(saved)).is_ok(), "{changes:?}");
        }
        (!is_right).then(|| format!("{changes:?}: {} {}", report["mistake"], report["detail"]))
    };
    let misnamed: Vec<String> = planted.par_iter().filter_map(misnamed).collect();
    assert!(misnamed.is_empty(), "{}", misnamed.join("\n"));
}

#[test]
#[ignore = "needs Python"]
fn mistakes_in_a_game_search_are_named() {
    const MOVES: &str = "return state.getLegalActions(agent)";
    let moves = |new: &str| format!("{MOVES} => return {new}");
    expect_names(
        "multiAgents.py",
        &[
            (
                "q2",
                &["depth == self.depth => depth > self.depth"],
                "depth off by one: a round too deep",
            ),
            (
                "q3",
                &["depth == self.depth => depth >= self.depth - 1"],
                "depth off by one: a round too shallow",
            ),
            (
                "q2",
                &["return agent + 1, depth => return agent + 1, depth + 1"],
                "depth counted per agent",
            ),
            (
                "q2",
                &[
                    "return 0, depth + 1 => return 0, depth",
                    "agent + 1, depth => agent + 1, depth + (agent == 0)",
                ],
                "depth off by one move",
            ),
            ("q2", &["depth == self.depth => depth == 2"], "the depth setting is ignored"),
            ("q2", &[" or depth == self.depth => "], "the depth setting is ignored"),
            ("q4", &["agent + 1 == state.getNumAgents() => agent == 1"], "only the first ghost"),
            (
                "q2",
                &["agent + 1 == state.getNumAgents() => agent == state.getNumAgents()"],
                "the agents move in the wrong order",
            ),
            (
                "q2",
                &["state.generateSuccessor(agent, move) => state.generateSuccessor(0, move)"],
                "the agents move in the wrong order",
            ),
            ("q2", &[&moves("state.getLegalActions()")], "one agent is given another's moves"),
            (
                "q2",
                &["child = state.generateSuccessor(agent => child = root.generateSuccessor(agent"],
                "moves taken from another state",
            ),
            ("q2", &["state.isWin() or  => "], "a won game is not evaluated"),
            ("q3", &["state.isLose() or  => "], "a lost game is not evaluated"),
            (
                "q2",
                &["self.evaluationFunction(state) => self.evaluationFunction(root)"],
                "the wrong state is evaluated",
            ),
            (
                "q4",
                &["self.evaluationFunction(state) => state.getScore()"],
                "getScore in the place",
            ),
            ("q3", &[&moves("state.getLegalActions(agent)[::-1]")], "moves reordered"),
            (
                "q2",
                &["self.moves(root, 0): => [m for m in self.moves(root, 0) if m != 'Stop']:"],
                "a move skipped: Stop",
            ),
            ("q2", &["self.moves(root, 0): => self.moves(root, 0)[1:]:"], "a move skipped"),
            (
                "q2",
                &[&moves("state.getLegalActions(agent)[: 1 if agent else 9]")],
                "a return inside the loop over a ghost",
            ),
            ("q3", &["low < alpha => low <= alpha"], "pruning on equality"),
            ("q3", &["high > beta => high >= beta"], "pruning on equality"),
            ("q3", &["low < alpha => low > alpha > -INF"], "a cut that no bound justifies"),
            (
                "q3",
                &[
                    "in (state.generateSuccessor(agent, move) for move in self.moves(state, agent)) => in [state.generateSuccessor(agent, move) for move in self.moves(state, agent)]",
                ],
                "successors made before the cut",
            ),
            (
                "q3",
                &[
                    "depth, alpha, beta)\n            if => depth, -INF, INF)\n            if",
                    "rounds, alpha, beta => rounds, -INF, INF",
                ],
                "bounds not passed on",
            ),
            ("q3", &["rounds, alpha, beta => rounds, -INF, beta"], "bounds not passed on"),
            ("q3", &["alpha = max(alpha, high) => pass"], "alpha is never updated"),
            ("q3", &["beta = min(beta, low) => pass"], "beta is never updated"),
            (
                "q3",
                &["alpha = max(alpha, high) => alpha = max(alpha, high) if depth else alpha"],
                "alpha is not updated at the root",
            ),
            (
                "q3",
                &["alpha = max(alpha, high) => alpha = alpha if depth else high"],
                "alpha is updated only at the root",
            ),
            ("q3", &["alpha = max(alpha, high) => alpha = worth"], "a bound that does not keep"),
            (
                "q3",
                &["                return low =>                 return alpha"],
                "a bound returned",
            ),
            ("q2", &["best, choice = -INF => best, choice = 0"], "a wrong starting value"),
            ("q3", &["low = INF => low = 999"], "a wrong starting value"),
            ("q3", &["root, 0, -INF, INF => root, 0, 0, INF"], "a wrong starting value"),
            ("q4", &["sum(values) / => sum(values, 1) /"], "a wrong starting value"),
            ("q4", &["sum(values) / len(values) => sum(values)"], "a sum where the average"),
            ("q4", &["sum(values) / len => sum(values) // len"], "a rounded mean"),
            (
                "q4",
                &["sum(values) / len(values) => round(sum(values) / len(values))"],
                "a rounded mean",
            ),
            ("q4", &["/ len(values) => / (len(values) + 1)"], "an average over the wrong number"),
            ("q4", &["sum(values) / len(values) => min(values)"], "a min where the average"),
            ("q4", &["max(values) if agent == 0 else  => "], "an average where a choice"),
            ("q2", &["return min(values) => return max(values)"], "a ghost maximises"),
            ("q2", &["max(values) if agent == 0 else  => "], "Pacman minimises"),
            ("q3", &["low = min(low, worth) => low = worth"], "one child's value is kept"),
            (
                "q3",
                &["low = min(low, worth) => low = max(low, worth)"],
                "the starting value is never replaced",
            ),
            (
                "q2",
                &[
                    "            child = state =>             depth += len(values)\n            child = state",
                ],
                "the depth changes",
            ),
            ("q2", &["self.moves(root, 0): => []:"], "no move is searched"),
            ("q2", &["return choice => return best"], "a value returned for an action"),
            ("q3", &["INF, INF)[1] => INF, INF)"], "a pair or a list"),
            ("q3", &["alpha, beta)[0] => alpha, beta)"], "a value used as a pair"),
            ("q3", &["child, 1, depth => child, depth"], "a call with the wrong number"),
            (
                "q4",
                &["self.evaluationFunction(state) => state.getScore()", "/ len(values) => "],
                "a sum",
            ),
            ("q2", &["state.isWin() or => state.isWin or"], "the search stops after"),
            ("q3", &["low < alpha => low < beta"], "a loop that always ends"),
            (
                "q4",
                &["sum(values) / len(values) => sorted(values)[len(values) // 2] + 0.1"],
                "a ghost's value is not",
            ),
            ("q2", &["return choice => pass"], "no action returned"),
            ("q2", &["best, choice = worth, move => choice = move"], "the best move is not kept"),
            (
                "q2",
                &[
                    "best, choice = -INF, None => best, choice = getattr(self, 'best', -INF), None",
                    "return choice => self.best = best; return choice",
                ],
                "something is kept",
            ),
            (
                "q2",
                &[&moves("state.getLegalPacmanActions()")],
                "a method that the tests do not have",
            ),
            ("q2", &["return choice => raise NotImplementedError"], "not written yet"),
            ("q2", &["return choice => while True: pass"], "a loop or a recursion"),
        ],
    );
}

#[test]
#[ignore = "needs Python"]
fn no_right_game_search_is_given_a_mistake() {
    let without_stop = "return state.getLegalActions(agent) => return [m for m in state.getLegalActions(agent) if m != 'Stop']";
    let styles: [&[&str]; 9] = [
        &[],
        &[
            "        best, choice = -INF =>         if len(self.moves(root, 0)) == 1: return self.moves(root, 0)[0]\n        best, choice = -INF",
        ],
        &[
            "generateSuccessor(agent, move) => generateSuccessor(agent and agent - state.getNumAgents(), move)",
        ],
        &["self.evaluationFunction(state) => globals()[self.evaluationFunction.__name__](state)"],
        &[without_stop],
        &["INF = float(\"inf\") => INF = 99999"],
        &["state.isWin() or state.isLose() => not state.getLegalActions(0)"],
        &["sum(values) / len(values) => sum(value * (1.0 / len(values)) for value in values)"],
        &[
            "return self.evaluationFunction(state) => return state.getScore() if state.isWin() else self.evaluationFunction(state)",
        ],
    ];
    let all = styles
        .into_iter()
        .flat_map(|changes| ["q2", "q3", "q4"].map(|question| (question, changes, "")));
    expect_names("multiAgents.py", &all.collect::<Vec<_>>());
}

const CLOSES_WHEN_PUSHED: [&str; 3] = [
    "closed = set() => closed = {problem.getStartState()}",
    "if state in closed: => if False:",
    "heapq.heappush(frontier, node) => child in closed or heapq.heappush(frontier, node); closed.add(child)",
];

#[test]
#[ignore = "needs Python"]
fn mistakes_in_a_path_search_are_named() {
    let early = "heapq.heappush(frontier, node) => heapq.heappush(frontier, node)\n            if problem.isGoalState(child): return node[3]";
    let summed = [
        "priority(child, total, number), number, child, path + [action], total) => priority(child, total, number), number, child, path + [action], priority(child, total, number))",
    ];
    let skips_only_when_pushing = [
        "if state in closed: => if False:",
        "heapq.heappush(frontier, node) => child in closed or heapq.heappush(frontier, node)",
    ];
    expect_names(
        "search.py",
        &[
            ("q2", &[early], "goal tested too early"),
            ("q3", &[early], "goal tested too early"),
            ("q4", &[early], "goal tested too early"),
            (
                "q1",
                &[
                    "            return path =>             problem.getSuccessors(state); return path",
                ],
                "goal tested too late",
            ),
            ("q1", &CLOSES_WHEN_PUSHED, "state closed when pushed"),
            ("q3", &CLOSES_WHEN_PUSHED, "cheaper path ignored"),
            ("q4", &CLOSES_WHEN_PUSHED, "cheaper path ignored"),
            ("q4", &summed, "heuristic summed into the cost"),
            ("q1", &["closed.add(state) => pass"], "expanded states are not remembered"),
            ("q2", &skips_only_when_pushing, "a state is expanded twice"),
            (
                "q2",
                &[&CLOSES_WHEN_PUSHED[1..], &["closed.add(state) => pass"]].concat(),
                "the start is never closed",
            ),
            (
                "q2",
                &[
                    "closed = set() => closed = set(); print(problem.getSuccessors(problem.getStartState()))",
                ],
                "getSuccessors called twice",
            ),
            ("q1", &["number: -number => number: number"], "the oldest node leaves first"),
            ("q2", &["number: number => number: -number"], "the newest node leaves first"),
            ("q2", &["number: number => number: g"], "the frontier is ordered by cost"),
            ("q3", &["cost + step => step"], "only the last step's cost"),
            ("q3", &["number: g) => number: -g)"], "the dearest node"),
            (
                "q3",
                &["priority(child, total => priority(child, cost"],
                "the last step's cost is left out",
            ),
            ("q4", &["g + heuristic(child, problem) => g"], "heuristic left out"),
            ("q4", &["g + heuristic => heuristic"], "cost left out"),
            ("q4", &["cost + step => cost + 1"], "moves counted"),
            ("q4", &["priority(child, total => priority(state, total"], "heuristic of the parent"),
            ("q1", &["return path => return path[::-1]"], "the path is backwards"),
            ("q1", &["return path => return tuple(path)"], "the result is not a list"),
            ("q1", &["return path => return path or None"], "a start that is a goal"),
            ("q1", &["closed.add(state) => closed.add(state); x, y = state"], "the search assumes"),
            ("q1", &["closed.add(state) => closed.add(stat)"], "a name that is not defined"),
            ("q1", &["closed.add(state) => closed.add(path)"], "a list used in a set"),
            ("q1", &["closed.add(state) => closed = closed.add(state)"], "None used as a value"),
            (
                "q4",
                &["heuristic(child, problem) => heuristic(child)"],
                "a call with the wrong number",
            ),
            (
                "q4",
                &["g + heuristic => g + 2 * heuristic"],
                "nodes leave the frontier in the wrong order",
            ),
            (
                "q2",
                &[
                    "    closed = set()\n => ",
                    "import itertools => import itertools\nclosed = set()",
                ],
                "something is kept from one search",
            ),
            ("q1", &["return path => return None"], "the path is not returned"),
            ("q2", &["return path => return path[1:]"], "a move is missing"),
            ("q2", &["path + [action] => path + [child]"], "states returned for actions"),
            ("q2", &["path + [action] => path.append(action) or path"], "the path holds moves"),
            ("q2", &["while frontier: => for _ in range(2):"], "the search ends too soon"),
            ("q2", &["closed.add(state) => closed.update(state)"], "the search assumes"),
        ],
    );
}

#[test]
#[ignore = "needs Python"]
fn no_right_path_search_is_given_a_mistake() {
    let styles: [&[&str]; 3] = [
        &[],
        &["problem.getSuccessors(state): => problem.expand(state)[::-1]:"],
        &["number), number, child => number), child, child"],
    ];
    let all = styles
        .iter()
        .flat_map(|&changes| ["q1", "q2", "q3", "q4"].map(|question| (question, changes, "")));
    let mut all: Vec<Planted> = all.collect();
    all.push(("q2", &CLOSES_WHEN_PUSHED, ""));
    expect_names("search.py", &all);
}

#[test]
#[ignore = "needs Python"]
fn problems_and_heuristics_are_checked_on_small_boards() {
    expect_names(
        "searchAgents.py",
        &[
            ("q5", &[], ""),
            ("q6", &[], ""),
            ("q7", &[], ""),
            ("q8", &[], ""),
            ("q5", &["len(state[1]) == 0 => len(state[1]) <= 1"], "a goal before every target"),
            ("q5", &["left - {cell} => left - {(x, y)}"], "the goal is not recognised"),
            ("q5", &[", \"West\"] => ]"], "wrong successors"),
            ("q6", &["max(distances => sum(distances"], "an inadmissible heuristic"),
            ("q6", &["+ [0]) => + [1])"], "the heuristic is not 0 at a goal"),
            (
                "q7",
                &[
                    "return len(state[1])\n => return max(distances(state) + [0]) * (state[0][0] % 2)\n",
                ],
                "an inconsistent heuristic",
            ),
            ("q7", &["return len(state[1])\n => return -len(state[1])\n"], "a negative heuristic"),
            ("q7", &["return len(state[1])\n => return 0\n"], "the heuristic is 0 everywhere"),
            (
                "q8",
                &["search.breadthFirstSearch => search.depthFirstSearch"],
                "the path is not the shortest",
            ),
        ],
    );
}

#[test]
#[ignore = "needs Python"]
fn a_counterexample_is_as_small_as_can_be_and_shows_the_same_difference_again() {
    let (folder, reports) = grade("search.py", &CLOSES_WHEN_PUSHED, "-q q3");
    let line = format!("path {} --agents search.py", text(&reports[0]["counterexample"]));
    let shown = json_in(folder.path(), &line);
    assert_eq!(
        (&shown["cost"], &shown["reference"]["cost"]),
        (&3.0.into(), &2.0.into()),
        "{shown}"
    );

    let (_, output, _) =
        run_in(folder.path(), "path labyrinth --algorithm dfs --agents searchAgents.py -q");
    assert!(output.contains("your depthFirstSearch returns a path that costs"), "{output}");
    let (folder, _) = grade("search.py", &["number: number => number: -number"], "-q q1");
    let shown = json_in(folder.path(), "path toll-road --algorithm bfs --agents search.py");
    assert_eq!(shown["first_difference"]["step"], 2, "{shown}");
    for flags in
        ["labyrinth", "toll-road --algorithm ucs", "compass --problem corners --algorithm ucs"]
    {
        let shown = json_in(folder.path(), &format!("path {flags} --agents search.py"));
        assert!(
            shown["first_difference"].is_null() && shown["cost"] == shown["reference"]["cost"],
            "{shown}"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn the_checker_takes_a_students_heuristic() {
    let (folder, reports) = grade("searchAgents.py", &["max(distances => sum(distances"], "-q q6");
    let check = |puzzle: &str| {
        json_in(folder.path(), &format!("path {puzzle} --agents search.py --check-heuristic"))
    };
    let broken = check(text(&reports[0]["counterexample"]));
    assert_eq!(broken["violations"][0]["message"], reports[0]["detail"]);
    let sound = check("compass --problem food");
    assert!(sound["consistent"] == true && sound["checked"] == sound["states"], "{sound}");
}

#[test]
#[ignore = "needs Python"]
fn a_tictactoe_file_is_held_to_cs50s_checks_and_one_cause_is_reported_once() {
    let planted: [(&[&str], &[&str], &str); 6] = [
        (&[], &[], ""),
        (&["[[EMPTY] * 3 => [[''] * 3"], &["initial_state"], "returns [['', '', '']"),
        (
            &[
                "return {(i, j) for i in range(3) for j in range(3) if board[i][j] is EMPTY} => return [(i, j) for i in range(3) for j in range(3) if board[i][j] is EMPTY]",
            ],
            &["actions"],
            "ask for a set of tuples",
        ),
        (
            &["action not in actions(board) => board[action[0]][action[1]]"],
            &["result"],
            "accepts (-1, 2), which is off the board",
        ),
        (
            &[
                "[list(row) for row in board] => list(board) if isinstance(board, list) else [list(row) for row in board]",
            ],
            &["result"],
            "changes the board",
        ),
        (
            &["*zip(*board),  => "],
            &["winner", "terminal", "utility", "minimax"],
            "returns None instead of 'X'",
        ),
    ];
    planted.par_iter().for_each(|(changes, wrong, detail)| {
        let (_, reports) = grade("tictactoe.py", changes, "");
        let failed: Vec<&Value> = reports.iter().filter(|report| report["points"] == 0).collect();
        assert_eq!(failed.iter().map(|report| text(&report["name"])).collect::<Vec<_>>(), *wrong);
        let details: String =
            failed.iter().filter_map(|report| report["detail"].as_str()).collect();
        assert!(details.contains(detail) && details.matches("Your ").count() <= 1, "{details}");
    });
}

#[test]
#[ignore = "needs Python"]
fn mistakes_in_degrees_are_named() {
    expect_names(
        "degrees.py",
        &[
            ("", &[], ""),
            ("", &["pop(0) => pop()"], "the path is not the shortest"),
            ("", &["[(movie, star)] => [(star, movie)]"], "each pair is the wrong way round"),
            ("", &["return path => return path[::-1]"], "the path is backwards"),
            ("", &["return path => return path or None"], "a person's path to themself"),
            ("", &["return None => return []"], "people who are not connected"),
            (
                "",
                &["return None => raise Exception('no solution')"],
                "people who are not connected",
            ),
            ("", &["[(movie, star)] => [[movie, star]]"], "the result is not a list of pairs"),
            ("", &["[(movie, star)] => [(movie, person)]"], "the pairs do not lead"),
        ],
    );
}
