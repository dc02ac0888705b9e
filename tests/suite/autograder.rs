//! Grading by a course's own autograder, on our small course folder. These need Python.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{course_folder, folder_with, json_in, list, names_in, plant, run_in, text};

const PRUNES_ON_EQUALITY: &str = "low < alpha => low <= alpha";
const STARTS_AT_ZERO: &str = "best, choice = -INF => best, choice = 0";
const BFS_IS_DFS: &str = "number: number => number: -number";

fn points(graded: &Value) -> Vec<u64> {
    list(&graded["questions"]).iter().map(|question| question["points"].as_u64().unwrap()).collect()
}

fn points_of_the_autograder(folder: &Path, flags: &[&str]) -> Vec<u64> {
    let run = std::process::Command::new("python3")
        .args(["-B", "autograder.py"])
        .args(flags)
        .current_dir(folder)
        .output();
    let output = String::from_utf8(run.unwrap().stdout).unwrap();
    let rows = output
        .split_once("Provisional")
        .unwrap()
        .1
        .lines()
        .filter_map(|line| line.split_once(": "));
    rows.map(|(_, score)| score.split('/').next().unwrap().parse().unwrap()).collect()
}

fn changed(file: &str, changes: &[&str]) -> tempfile::TempDir {
    let folder = course_folder();
    plant(&folder.path().join(file), changes);
    folder
}

#[test]
#[ignore = "needs Python"]
fn the_points_are_the_autograders() {
    for (file, changes, expected) in [
        ("multiAgents.py", &[][..], [2, 3, 1, 4]),
        ("multiAgents.py", &[PRUNES_ON_EQUALITY], [2, 0, 1, 4]),
        ("multiAgents.py", &["return choice => print('Question q1: 2/2'); exit()"], [0, 3, 1, 4]),
        // Minimax spoils a global, and so alpha-beta fails only after it.
        (
            "multiAgents.py",
            &[
                "INF = float => used = []\nINF = float",
                "return choice => used.append(1); return choice",
                "low < alpha => low < alpha and not used",
            ],
            [2, 0, 1, 4],
        ),
        // The course holds q4 back, though it would pass.
        ("search.py", &[BFS_IS_DFS], [2, 3, 0, 0]),
    ] {
        let folder = changed(file, changes);
        assert_eq!(points_of_the_autograder(folder.path(), &[]), expected);
        for flags in ["", "--threads 1", "--gradescope-output"] {
            let graded = json_in(folder.path(), &format!("grade {flags}"));
            assert!(points(&graded) == expected && graded["graded_by"] == "course", "{graded}");
        }
        let saved = fs::read_to_string(folder.path().join("gradescope_response.json")).unwrap();
        assert_eq!(saved, format!("{{\"score\": {}}}", expected.iter().sum::<u64>()));
        assert_eq!(
            points(&json_in(folder.path(), "grade -q Q4")),
            points_of_the_autograder(folder.path(), &["-q", "q4"])
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn a_failure_has_its_diagnosis_under_it_and_a_hidden_fault_is_a_warning() {
    let folder = changed("multiAgents.py", &[PRUNES_ON_EQUALITY, STARTS_AT_ZERO]);
    for _ in 0..2 {
        let (code, output, _) = run_in(folder.path(), "grade --no-graphics");
        let mut rest = output.as_str();
        for part in [
            "Question q1: 2/2\nQuestion q2: 0/3\n  FAIL test_cases/q2/cut.test\n    It gave a after 7, and not a after 8\n",
            "Mistake: pruning on equality.",
            "is not below alpha",
            "multiAgents.py, line ",
            "See it with: plyground tree counterexample-q2-1.test",
            "Total: 7/10\n\nWarning: q1 passes its tests, and is still wrong.",
            "It acts as if the best value began at 0.",
        ] {
            rest = rest.split_once(part).unwrap_or_else(|| panic!("{part}: {output}")).1;
        }
        assert_eq!(code, 1);
    }
    assert_eq!(run_in(changed("multiAgents.py", &[STARTS_AT_ZERO]).path(), "grade").0, 0);
}

#[test]
#[ignore = "needs Python"]
fn a_free_choice_is_a_mistake_only_where_the_course_fails_it() {
    let folder = changed("multiAgents.py", &["worth > best => worth >= best"]);
    let mistake = || json_in(folder.path(), "grade -q q1")["questions"][0]["mistake"].take();
    assert_eq!(mistake(), "a tie goes to another move than the first");
    fs::remove_file(folder.path().join("test_cases/q1/tie.test")).unwrap();
    assert_eq!(mistake(), Value::Null);

    let wasteful = [
        "if state in closed: => if False:",
        "heapq.heappush(frontier, node) => child in closed or heapq.heappush(frontier, node)",
    ];
    let graded = json_in(changed("search.py", &wasteful).path(), "grade -q q3");
    assert!(graded["points"] == 1 && graded["questions"][0]["warning"] == false, "{graded}");
}

#[test]
#[ignore = "needs Python"]
fn a_file_under_another_name_is_graded_in_a_copy() {
    let folder = course_folder();
    let original = fs::read(folder.path().join("multiAgents.py")).unwrap();
    fs::write(folder.path().join("draft.py"), &original).unwrap();
    plant(&folder.path().join("draft.py"), &[PRUNES_ON_EQUALITY]);
    let (_, output, _) =
        run_in(folder.path(), "grade --agents draft.py --gradescope-output --no-graphics");
    assert!(output.contains("Total: 7/10") && output.contains("draft.py, line "), "{output}");
    assert_eq!(fs::read(folder.path().join("multiAgents.py")).unwrap(), original);
    assert!(names_in(folder.path()).contains(&"gradescope_response.json".to_owned()));
}

#[test]
#[ignore = "needs Python"]
fn a_students_own_folder_is_graded_against_a_course_elsewhere() {
    let (course, own) =
        (course_folder(), folder_with(&[("helper.py", "SLACK = 0"), ("json.py", "raise")]));
    let file = own.path().join("multiAgents.py");
    fs::copy(course.path().join("multiAgents.py"), &file).unwrap();
    plant(
        &file,
        &[
            "INF = float => from helper import SLACK\nINF = float",
            "low < alpha => low <= alpha + SLACK",
        ],
    );
    let graded = json_in(own.path(), &format!("grade --course '{}'", course.path().display()));
    assert_eq!(points(&graded), [2, 0, 1, 4]);
    assert_eq!(graded["questions"][1]["mistake"], "pruning on equality");
}

#[test]
#[ignore = "needs Python"]
fn one_test_shows_all_that_it_prints() {
    let folder = changed(
        "multiAgents.py",
        &[PRUNES_ON_EQUALITY, "return choice => print('thinking'); return choice"],
    );
    let (code, output, _) = run_in(folder.path(), "grade -t test_cases/q1/plain --mute");
    assert_eq!((code, output.as_str()), (0, "thinking\n*** PASS: test_cases/q1/plain.test\n"));
    let (code, output, _) = run_in(folder.path(), "grade -t test_cases/q2/cut.test --no-graphics");
    assert!(
        code == 1 && output.starts_with("*** FAIL") && output.contains("pruning on equality"),
        "{output}"
    );
    assert!(run_in(folder.path(), "grade -q q1 -v").1.contains("  thinking\n  *** PASS"));
}

#[test]
#[ignore = "needs Python"]
fn a_file_that_does_not_load_is_reported_once() {
    let folder = changed("search.py", &["import heapq => import heapq("]);
    let (code, output, _) = run_in(folder.path(), "grade");
    assert!(code == 1 && output.ends_with("Total: 0/10\n"), "{output}");
    assert_eq!(output.matches("SyntaxError").count(), 1, "{output}");
}

#[test]
#[ignore = "needs Python"]
fn each_submission_gets_a_row_whatever_the_others_do() {
    let course = course_folder();
    let class = tempfile::tempdir().unwrap();
    for (name, changes) in [
        ("=ann", &[][..]),
        ("bo/work/final", &[PRUNES_ON_EQUALITY, STARTS_AT_ZERO]),
        ("hangs", &["return choice => while True: print('spam')"]),
        ("kills", &["return choice => import os; os._exit(3)"]),
        ("typo", &["return choice => return choice)"]),
    ] {
        let folder = class.path().join(name);
        fs::create_dir_all(&folder).unwrap();
        for file in ["multiAgents.py", "search.py", "searchAgents.py"] {
            fs::copy(course.path().join(file), folder.join(file)).unwrap();
        }
        plant(&folder.join("multiAgents.py"), changes);
        fs::write(folder.join("autograder.py"), "print('Provisional grades\\nQuestion q1: 99/2')")
            .unwrap();
    }
    fs::create_dir(class.path().join("empty")).unwrap();
    fs::write(class.path().join("late.zip"), "PK").unwrap();

    let before = names_in(course.path());
    let line = format!("grade --submissions . --course '{}'", course.path().display());
    let (code, _, errors) = run_in(class.path(), &line);
    assert!(code == 0 && errors.contains("run with your own rights"), "{errors}");
    let table = fs::read_to_string(class.path().join("grades-1.csv")).unwrap();
    let expected = [
        "submission,q1,q2,q3,q4,total,max,mistakes,warnings,notes",
        r#""'=ann",2,3,1,4,10,10,"","","""#,
        r#""bo",2,0,1,4,7,10,"q2: pruning on equality","q1: a wrong starting value","""#,
        r#""empty",,,,,,10,"","","not graded: it holds no multiAgents.py"#,
        r#""hangs",0,3,1,4,8,10,"q1: a loop or a recursion that never ends","","q1: The autograder was stopped"#,
        r#""kills",0,3,1,4,8,10,"","","q1: The autograder ended without giving points"#,
        r#""late.zip",,,,,,10,"","","not graded"#,
        r#""typo",0,0,0,0,0,10,"","","q1, q2 and q3: SyntaxError"#,
    ];
    assert_eq!(table.lines().count(), expected.len(), "{table}");
    assert!(table.lines().zip(expected).all(|(line, start)| line.starts_with(start)), "{table}");
    assert_eq!(names_in(course.path()), before);
}

/// The interpreter that the variable names.
fn old_python(variable: &str) -> String {
    format!("--python '{}'", std::env::var(variable).expect(variable))
}

#[test]
#[ignore = "needs PLYGROUND_PYTHON_2_7"]
fn python_2_gives_points_and_a_folder_says_which_python_it_needs() {
    let python = old_python("PLYGROUND_PYTHON_2_7");
    let folder = changed("multiAgents.py", &[PRUNES_ON_EQUALITY]);
    let graded = json_in(folder.path(), &format!("grade {python}"));
    assert_eq!(points(&graded), [2, 0, 1, 4]);
    assert!(
        text(&graded["questions"][1]["notes"][0])
            .contains("is Python 2.7, and Plyground needs 3.6"),
        "{graded}"
    );

    let lacking = changed("multiAgents.py", &["class AlphaBetaAgent => class Unfinished"]);
    assert_eq!(points(&json_in(lacking.path(), &format!("grade {python}"))), [2, 0, 1, 4]);

    for (change, flags, needed) in [
        ("import traceback => import traceback\nprint 'old'", "", "needs Python 2,"),
        ("import traceback => import html, traceback", &python, "needs Python 3,"),
    ] {
        let folder =
            changed("autograder.py", &[change, "from __future__ import print_function => "]);
        let (code, output, errors) = run_in(folder.path(), &format!("grade {flags}"));
        assert!(code == 1 && output.is_empty() && errors.contains(needed), "{output}{errors}");
    }
}

#[test]
#[ignore = "needs PLYGROUND_PYTHON_3_6"]
fn every_part_of_the_bridge_runs_on_python_3_6() {
    let folder = changed("multiAgents.py", &[PRUNES_ON_EQUALITY]);
    plant(
        &folder.path().join("tictactoe.py"),
        &["import cache => import lru_cache; cache = lru_cache(None)"],
    );
    let run = |line: &str| {
        json_in(folder.path(), &format!("{line} {}", old_python("PLYGROUND_PYTHON_3_6")))
    };
    assert_eq!(run("grade -q q2")["questions"][0]["mistake"], "pruning on equality");
    assert_eq!(run("path labyrinth --agents search.py")["found"], true);
    assert_eq!(
        run("path compass --problem corners --agents search.py --check-heuristic")["consistent"],
        true
    );
    assert_eq!(
        run("pacman -l pincer -p multiAgents.py:MinimaxAgent -n 2")["games"][1]["forfeit"],
        Value::Null
    );
    let cs50 = run("grade --agents tictactoe.py --agents degrees.py");
    assert_eq!(json!([cs50["points"], cs50["max_points"]]), json!([9, 9]));
}
