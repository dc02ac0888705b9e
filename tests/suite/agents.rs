//! Users' own programs. These need Python, which a plain `cargo test` does not.

use std::path::Path;

use crate::support::{ROOT, course_folder, json, json_in, plant, run_in};

const HALL: &str = "%%%%%%%%%\n%Po..%G %\n%%%%%%%%%\n";

fn course_with_hall() -> tempfile::TempDir {
    let folder = course_folder();
    std::fs::write(folder.path().join("hall.lay"), HALL).unwrap();
    folder
}

#[test]
#[ignore = "needs Python"]
fn one_agent_lives_through_a_run_in_the_courses_own_world() {
    let folder = course_with_hall();
    for (flags, training, shown) in [("-n 3 -x 2", 2, 1), ("-n 3", 0, 3)] {
        let line = format!("pacman -l hall -p learner.py:Learner -q {flags}");
        let (code, output, printed) = run_in(folder.path(), &line);
        let game = |number| {
            format!(
                "layout has 2 dots\nghost at (6, 1)\nghost at (6.5, 1.0)\nghost at (7.0, 1.0)\n\
                 game {number} ended with 517.0 True\n"
            )
        };
        assert_eq!(printed, format!("training for {training}\n{}{}{}", game(1), game(2), game(3)));
        assert!(code == 0 && output.matches("victorious").count() == shown, "{output}");
    }
}

#[test]
#[ignore = "needs Python"]
fn the_courses_engine_follows_whole_games_and_a_seed_repeats_them() {
    let folder = course_folder();
    for players in ["-p learner.py:Wanderer", "-p Reflex -g learner.py:Wanderer"] {
        let line = format!("pacman -l pharmacy {players} -n 6 --seed 3 --max-moves 120");
        let games = || json_in(folder.path(), &line)["games"].take();
        let first = games();
        assert!(first[5]["moves"].is_u64() && !first.to_string().contains("forfeit"), "{first}");
        assert_eq!(games(), first);
    }
    let line = "analyze -l pincer --moves 'East East South' -p multiAgents.py:MinimaxAgent";
    assert_eq!(json_in(folder.path(), line)["reference"]["shortfall"], 0.0);
}

#[test]
#[ignore = "needs Python"]
fn changed_rules_stop_the_run() {
    for (change, difference) in [
        ("SCARED_TIME = 40 => SCARED_TIME = 9", "ghost 1's scared timer is 8 there and 39 here"),
        ("TIME_PENALTY = 1 => TIME_PENALTY = 2", "the score is -2.0 there and -1 here"),
    ] {
        let folder = course_with_hall();
        plant(&folder.path().join("pacman.py"), &[change]);
        for command in ["pacman", "arena"] {
            let line = format!("{command} -l hall -p learner.py:Learner -n 2 -q");
            let (code, output, errors) = run_in(folder.path(), &line);
            assert!(
                code == 1 && output.is_empty() && errors.contains(difference),
                "{output}{errors}"
            );
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn a_stray_module_is_imported_only_by_the_student() {
    let folder = course_with_hall();
    for name in ["json", "queue", "inspect", "threading", "traceback", "typing"] {
        std::fs::write(folder.path().join(format!("{name}.py")), "print('stray', __name__)")
            .unwrap();
    }
    let line = "pacman -l hall -p learner.py:Learner -q";
    assert!(!run_in(folder.path(), line).2.contains("stray"));
    plant(&folder.path().join("learner.py"), &["import random => import queue, random"]);
    let (code, _, printed) = run_in(folder.path(), line);
    assert!(code == 0 && printed.starts_with("stray queue\ntraining"), "{printed}");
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
