//! Users' own programs. These need Python, which a plain `cargo test` does not.

use std::path::Path;

use crate::support::{ROOT, json, json_in, run_in};

/// A folder with one of our fixtures, as a student's file that has the given bug.
fn student(fixture: &str, bug: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let source =
        std::fs::read_to_string(Path::new(ROOT).join("tests/python").join(fixture)).unwrap();
    std::fs::write(
        folder.path().join(fixture),
        source.replace("BUG = \"\"", &format!("BUG = \"{bug}\"")),
    )
    .unwrap();
    folder
}

#[test]
#[ignore = "needs Python"]
fn each_known_mistake_is_named_with_a_small_tree() {
    for (bug, question, mistake) in [
        ("depth", "q2", "depth counted per agent"),
        ("ghost", "q2", "only the first ghost"),
        ("equal", "q3", "pruning on equality"),
        ("bounds", "q3", "bounds not passed on"),
        ("min", "q4", "a min where the average"),
        ("return", "q4", "a return inside the loop"),
    ] {
        let folder = student("searches.py", bug);
        let graded = json_in(folder.path(), &format!("grade --agents searches.py -q {question}"))["questions"][0].take();
        assert!(
            graded["points"] == 0
                && graded["mistake"].as_str().is_some_and(|name| name.starts_with(mistake)),
            "{bug}: {}",
            graded["mistake"]
        );
        let tree = plyground::lecture::Tree::parse(
            &std::fs::read_to_string(
                folder.path().join(graded["counterexample"].as_str().unwrap()),
            )
            .unwrap(),
        )
        .unwrap();
        assert!(tree.nodes.len() <= 13 && tree.submitted.is_some(), "{bug}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_misbehaving_program_forfeits_with_the_reason() {
    assert_eq!(json("pacman -l horizon -p 'cmd:python3 examples/agent.py'")["wins"], 1);
    for (program, message) in [
        ("import time; time.sleep(60)", "did not answer"),
        ("exit(3)", "exited with code 3"),
        ("while 1: print(1e99 .__format__(chr(102)) * 9999)", "printed more than"),
        (
            "import json; [print(json.dumps(dict(action=chr(78)+chr(111)+chr(114)+chr(116)+chr(104)))) for _ in open(0)]",
            "North is illegal",
        ),
    ] {
        let run = json(&format!(
            "pacman -l horizon -n 2 --timeout 1.5 -p \"cmd:python3 -u -c '{program}'\""
        ));
        assert!(run["games"][1]["forfeit"].as_str().unwrap().contains(message), "{run}");
    }
    let (code, _, errors) = run_in(
        Path::new(ROOT),
        "analyze -l pocket -p examples/agent.py:Agent --python no-such-python",
    );
    assert!(code == 1 && errors.contains("install Python 3"));
}

#[test]
#[ignore = "needs Python"]
fn tictactoe_faults_are_shown_on_the_simplest_board() {
    assert_eq!(run_in(student("tictactoe.py", "").path(), "grade --agents tictactoe.py").0, 0);
    let graded = json_in(student("tictactoe.py", "mutates").path(), "grade --agents tictactoe.py");
    assert!(
        graded["questions"][2]["board"] == ".../.../..."
            && graded["questions"][2]["detail"].as_str().unwrap().contains("changed the board")
    );
}
