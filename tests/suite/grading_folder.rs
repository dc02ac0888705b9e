//! Grading by a folder in the form of the course's `test_cases`.

use std::fs;

use serde_json::{Value, json};

use crate::support::{folder_with, json_in, list, run_in};

const TREE: &str = include_str!("../../assets/samples/first-cut.test");
/// Once `left` is worth 5, H's 2 cuts off I and J.
const SOLUTION: &str = "action: \"left\"\ngenerated: \"A B C D E F G H K L M\"";
const GAME: &str = "class: \"PacmanGameTreeTest\"\nalg: \"MinimaxAgent\"\ndepth: \"2\"\nlayout: \"\"\"\n%...P%\n\"\"\"";
/// Each of these games is won in two moves, with 508 points.
const MATCH: &str = "class: \"EvalAgentTest\"\nagentName: \"GoWestAgent\"\nlayoutName: \"hall\"\nnumGames: \"4\"\n\
                     ghosts: \"[RandomGhost(1)]\"\n";

/// A course's folder whose only question, q1, is worth 4 points and holds this test.
fn course(test: &str, solution: &str) -> tempfile::TempDir {
    folder_with(&[
        ("layouts/hall.lay", "%. P%G %"),
        ("test_cases/CONFIG", "order: \"q1\""),
        ("test_cases/q1/CONFIG", "max_points: \"4\""),
        ("test_cases/q1/case.test", test),
        ("test_cases/q1/case.solution", solution),
    ])
}

fn grade(test: &str, solution: &str) -> Value {
    json_in(course(test, solution).path(), "grade")["questions"][0].take()
}

#[test]
fn a_tree_is_graded_by_its_solution_file() {
    let (code, output, _) = run_in(course(TREE, SOLUTION).path(), "grade -q Q1");
    assert_eq!((code, output.as_str()), (0, "Question q1: 4/4\nTotal: 4/4\n"));
    for (from, to, detail) in [
        ("left", "right", "it chose left instead of right"),
        ("H K", "H I J K", "it never generated I and J"),
        (" M", "", "it generated M, which the search should never reach"),
    ] {
        let report = grade(TREE, &SOLUTION.replace(from, to));
        assert_eq!(json!([report["points"], report["cases"][0]["detail"]]), json!([0, detail]));
    }
}

#[test]
fn a_whole_game_is_played_on_the_tests_own_layout() {
    let report = grade(GAME, "");
    let detail = report["cases"][0]["detail"].to_string();
    assert!(report["points"] == 4 && detail.contains("all 3 moves were optimal"), "{report}");
}

#[test]
fn a_match_earns_a_point_for_each_threshold_once_its_minimums_are_met() {
    for (marks, points) in [
        ("scoreThresholds: \"100 508\"\nwinsThresholds: \"1 4\"", 4),
        ("scoreThresholds: \"100 509\"\nwinsThresholds: \"4 5\"", 2),
        ("nonTimeoutThresholds: \"4 5\"\nwinsMinimum: \"4\"", 1),
        ("scoreThresholds: \"100 508\"\nwinsMinimum: \"5\"", 0),
    ] {
        let report = grade(&format!("{MATCH}{marks}"), "");
        assert_eq!(report["points"], points, "{marks}");
        assert_eq!(report["cases"][0]["passed"], points == 4, "{marks}");
        assert!(report.to_string().contains("4 wins of 4, average score 508, on hall"), "{report}");
    }
}

#[test]
fn the_built_in_agents_earn_every_point_of_the_built_in_matches() {
    let folder = tempfile::tempdir().unwrap();
    for (question, points) in [("q1", 4), ("q5", 6)] {
        let report = json_in(folder.path(), &format!("grade -q {question}"));
        let [report] = list(&report["questions"]) else { panic!("{report}") };
        assert!(report["points"] == points && report["max_points"] == points, "{report}");
    }
}

#[test]
fn a_test_that_cannot_be_graded_is_named() {
    for (test, message) in [
        ("class: \"GraphSearchTest\"".to_owned(), "can grade a GraphSearchTest"),
        (MATCH.replace("(1)", "(1), DirectionalGhost(2)"), "must be of one kind"),
        (MATCH.replace("\"4\"", "\"0\""), "numGames must be from 1"),
        (format!("{MATCH}winsThresholds: \"many\""), "winsThresholds must be numbers"),
    ] {
        let (code, _, errors) = run_in(course(&test, "").path(), "grade");
        assert!(code == 1 && errors.contains("case.test") && errors.contains(message), "{errors}");
    }
    let folder = course(TREE, SOLUTION);
    assert!(run_in(folder.path(), "grade -q q7").2.contains("unknown question"));
    fs::remove_file(folder.path().join("test_cases/q1/case.test")).unwrap();
    assert!(run_in(folder.path(), "grade").2.contains("holds no .test file"));
}
