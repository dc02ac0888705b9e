//! The courses' own files and recorded answers, from the folder that PLYGROUND_DATA names.

use std::fs::read_to_string;
use std::path::PathBuf;

use plyground::lecture::Fields;
use plyground::pacman::Layout;
use serde_json::{Value, json};

use crate::recorded::check_game;
use crate::support::{files_under, json_in, json_lines, number, run_in};

fn data() -> PathBuf {
    std::env::var_os("PLYGROUND_DATA").expect("PLYGROUND_DATA names the data folder").into()
}

fn course(line: &str) -> Value {
    json_in(&data().join("course"), line)
}

#[test]
#[ignore = "needs PLYGROUND_DATA"]
fn recorded_games_agree_in_every_state_and_search() {
    let games = json_lines(&data().join("vectors/pacman-games.jsonl"));
    assert!(games.len() >= 120);
    for game in games {
        check_game(&data(), &game);
    }
}

#[test]
#[ignore = "needs PLYGROUND_DATA"]
fn published_figures_hold() {
    assert!(
        files_under(&data().join("course/layouts"), ".lay")
            .iter()
            .inspect(|path| drop(Layout::read(path).unwrap()))
            .count()
            >= 37
    );
    let search = |line: &str| course(&format!("analyze {line}"))["search"].take();
    assert_eq!(
        [1, 2, 3, 4].map(|depth| number(
            &search(&format!("-l minimaxClassic -p Minimax -a depth={depth}"))["value"]
        )),
        [9.0, 8.0, 7.0, -492.0]
    );
    let tuned = search("-l minimaxClassic -p AlphaBeta -a tuned=true")["reason"].to_string();
    assert!(tuned.contains("West and East tie at 8") && tuned.contains("Stop is worst"), "{tuned}");
    let small = search("-l smallClassic -p Minimax -a depth=4");
    assert_eq!((number(&small["value"]), number(&small["generated"])), (36.0, 8454.0));
    assert!(
        (number(&search("-l smallClassic -p Expectimax -a depth=12,tuned=true")["value"])
            - 154.6406)
            .abs()
            < 1e-4
    );
    for (setting, wins, least_average) in [
        // With the first best move taken, the course's own engine wins 59% here.
        ("-l minimaxClassic -p AlphaBeta -a depth=4", 270.0..=360.0, 0.0),
        ("-l trappedClassic -p AlphaBeta -a depth=3", 0.0..=0.0, -501.0),
        ("-l trappedClassic -p Expectimax -a depth=3", 210.0..=290.0, -80.0),
        ("-l openClassic -k 1 -p Reflex", 495.0..=500.0, 1100.0),
        ("-l smallClassic -k 1 -p Expectimax -a evalFn=better", 495.0..=500.0, 1250.0),
    ] {
        let run = course(&format!("pacman {setting} -n 500 --seed 7"));
        assert!(
            wins.contains(&number(&run["wins"])) && number(&run["average_score"]) >= least_average,
            "{setting}: {} wins",
            run["wins"]
        );
    }
    for (setting, cost, expanded) in [
        ("mediumMaze --algorithm dfs", 130.0, 146.0),
        ("mediumMaze --algorithm bfs", 68.0, 269.0),
        ("mediumMaze", 68.0, 221.0),
        ("mediumCorners --problem corners", 106.0, 189.0),
        ("mediumCorners --problem corners --ties deepest", 106.0, 106.0),
        ("trickySearch --problem food", 60.0, 134.0),
    ] {
        let path = course(&format!("path {setting}"));
        assert_eq!(
            (number(&path["cost"]), number(&path["expanded"])),
            (cost, expanded),
            "{setting}"
        );
        assert_eq!(course(&format!("path {setting} --check-heuristic"))["consistent"], true);
    }
    for (layout, cost) in
        [("mediumSearch", 152.0), ("bigSearch", 276.0), ("originalClassic", 279.0)]
    {
        let path = course(&format!("path {layout} --problem food"));
        assert_eq!((number(&path["cost"]), number(&path["lower_bound"])), (cost, cost));
    }
    let deep = course("analyze -l smallClassic -p Expectimax -a depth=16,tuned=true --brief");
    assert!((number(&deep["search"]["value"]) - 270.5194).abs() < 1e-4);
    let (code, _, message) = run_in(
        &data().join("course"),
        "path bigSearch --problem food --algorithm bfs --memory 32 -q",
    );
    assert!(code == 1 && message.contains("memory budget of 32 MiB"));
}

#[test]
#[ignore = "needs PLYGROUND_DATA"]
fn course_tests_give_their_solutions() {
    assert!(run_in(&data(), "grade --tests course/multiagent").1.ends_with("Total: 25/25\n"));
    for test in files_under(&data().join("course/search"), ".test") {
        let (solution, found) = (
            Fields::read(&test.with_extension("solution")).unwrap(),
            course(&format!("path '{}'", test.display())),
        );
        assert_eq!(found["actions"], solution.words("solution").collect::<Value>(), "{test:?}");
        match solution.number::<u64>("expanded_nodes").unwrap() {
            Some(expanded) => assert_eq!(found["expanded"], expanded, "{test:?}"),
            None => assert_eq!(
                found["expanded_states"],
                solution.words("expanded_states").collect::<Value>(),
                "{test:?}"
            ),
        }
    }
}

#[test]
#[ignore = "needs PLYGROUND_DATA"]
fn users_files_read_as_recorded() {
    let wild = data().join("wild");
    let expected: Value =
        serde_json::from_str(&read_to_string(wild.join("expected.json")).unwrap()).unwrap();
    for (name, expected) in expected.as_object().unwrap() {
        if name.starts_with("mazes") {
            for (algorithm, expected) in expected.as_object().unwrap() {
                let found = json_in(&wild, &format!("path {name} --algorithm {algorithm}"));
                assert_eq!(
                    (number(&found["cost"]), &found["expanded"]),
                    (number(&expected["cost"]), &expected["expanded"]),
                    "{name}"
                );
            }
        } else if let Some(reason) = expected["refused"].as_str() {
            assert!(
                Layout::read(&wild.join(name))
                    .unwrap_err()
                    .to_string()
                    .contains(reason.trim_start_matches("a ")),
                "{name}"
            );
        } else {
            let layout = Layout::read(&wild.join(name)).unwrap();
            let (pacman, ghosts) =
                (layout.pacman(), layout.ghosts().map(|cell| [cell.x, cell.y]).collect::<Vec<_>>());
            assert_eq!(
                &json!({"pacman": [pacman.x, pacman.y], "ghosts": ghosts, "food": layout.food().count(), "capsules": layout.capsules().count()}),
                expected
            );
        }
    }
    for (people, degrees) in [
        ("102 'tom cruise'", json!(1)),
        ("'Tom Hanks' 'Mandy Patinkin'", json!(2)),
        ("'Robin Wright' 'Dustin Hoffman'", json!(4)),
        ("'Dustin Hoffman' 'Emma Watson'", json!(null)),
    ] {
        assert_eq!(
            json_in(&wild, &format!("degrees degrees/cs50-small {people}"))["degrees"],
            degrees
        );
    }
    for people in files_under(&wild.join("degrees"), "people.csv") {
        assert!(
            plyground::degrees::Cast::read(people.parent().unwrap(), || {}).unwrap().counts()[2]
                > 0
        );
    }
}

#[test]
#[ignore = "needs PLYGROUND_DATA"]
fn moving_ai_scenarios_give_their_costs() {
    let folder = data().join("wild/movingai");
    for scenario in files_under(&folder, ".scen") {
        let text = read_to_string(&scenario).unwrap();
        let map =
            text.lines().nth(1).unwrap().split('\t').nth(1).unwrap().rsplit('/').next().unwrap();
        let found = json_in(&folder, &format!("path {map} --scenario '{}'", scenario.display()));
        assert_eq!(
            (found["costs"].as_array().unwrap().len(), &found["differing"]),
            (text.lines().count() - 1, &json!(0))
        );
    }
}
