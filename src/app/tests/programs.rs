//! Users' programs in the window, played by shell scripts.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::tictactoe::{click_square, marks};
use super::{Tester, game, setup};
use crate::app::messages::Open;
use crate::launch::{Opening, Run};
use crate::pacman::{AgentSpec, GhostSpec, Program, Setup};
use crate::platform::programs::Runner;

const CONTENTS: &str = concat!(
    r#"{"result": {"evaluations": ["plain", "clever"], "classes": ["#,
    r#"{"name": "Mine", "parameters": [], "learns": false}, "#,
    r#"{"name": "AlphaBetaAgent", "parameters": ["evalFn", "depth"], "learns": false}]}}"#,
);

/// Stands in for Python, and runs `on_move` for each question. It notes each start in `starts`.
fn program(window: &Tester, on_move: &str) -> (Program, PathBuf) {
    let (script, file, starts) =
        (window.path("python.sh"), window.path("mine.py"), window.path("starts"));
    let text = format!(
        "#!/bin/sh\ncd '{}'\nread -r start\nfor class; do :; done\nprintf '%s\\n' \"$class $start\" >>starts\necho '{{\"ready\": true}}'\n\
         while read -r question; do case $question in\n\
         *contents*) echo '{CONTENTS}';;\n\
         *'\"end\"'*) echo '{{\"result\": {{}}}}';;\n\
         *) {on_move};;\nesac; done\n",
        window.folder.path().display()
    );
    // Written by another process, since a file that any of our threads has open cannot be run.
    let write = std::process::Command::new("sh")
        .args(["-c", "printf %s \"$0\" >\"$1\"", &text])
        .arg(&script)
        .status();
    assert!(write.unwrap().success());
    std::fs::set_permissions(&script, PermissionsExt::from_mode(0o755)).unwrap();
    std::fs::write(&file, "").unwrap();
    (Runner { python: script, ..Runner::default() }.python_file(&file).unwrap(), starts)
}

fn open(window: &mut Tester, opening: Opening) {
    window.app.world_mut().write_message(Open::new(opening));
    window.settle();
}

/// The class and the `start` message of each process that was to play.
fn started(starts: &Path) -> Vec<String> {
    let starts = std::fs::read_to_string(starts).unwrap_or_default();
    starts.lines().filter(|start| !start.contains(r#"["contents","#)).map(str::to_owned).collect()
}

#[test]
fn a_students_agent_plays_beside_the_reference() {
    let mut window = Tester::new(game("pincer", "AlphaBeta", "depth=3"));
    let (file, starts) = program(&window, r#"echo thinking hard >&2; echo '{"action": "Stop"}'"#);
    open(&mut window, Opening::Python(file));
    window.expect("Your agent plays Stop.");
    window.until(|window| window.shows("thinking hard"));
    window.keys("i");
    window.set_number("Depth", "3");
    window.keys("Space");
    window.until_title("lost");
    window.expect("▲");

    window.keys("r");
    window.choose("Evaluation", "clever");
    let has_both = |start: &String| start.contains(r#""args":{"depth":"3","evalFn":"clever"}"#);
    window.until(|_| started(&starts).last().is_some_and(has_both));
    window.choose("Class", "Mine");
    window.until(|_| {
        started(&starts)
            .last()
            .is_some_and(|start| start.starts_with("Mine ") && start.contains(r#""args":{}"#))
    });
    window.expect_no("Depth");
    window.choose("Player", "Greedy");
    window.expect_no("Class");
}

#[test]
fn an_illegal_move_stops_the_game_and_space_asks_again() {
    let mut window = Tester::new(game("horizon", "Reflex", ""));
    let on_move =
        r#"if [ -e mended ]; then echo '{"action": "East"}'; else echo '{"action": "North"}'; fi"#;
    let (file, _) = program(&window, on_move);
    open(&mut window, Opening::Python(file));
    window.expect("North is illegal");
    std::fs::write(window.path("mended"), "").unwrap();
    window.keys("Space");
    window.until_title("move 2");
}

#[test]
fn a_program_lives_through_a_change_of_scene_and_a_cancelled_ghost() {
    let mut window = Tester::new(Opening::Usual);
    let on_move =
        r#"while [ ! -e go ]; do sleep 0.01; done; echo '{"action": "Stop"}'; echo >>answers"#;
    let (file, starts) = program(&window, on_move);
    let setup = Setup {
        pacman: AgentSpec::for_program(file.with_class("ReflexAgent", "")),
        ghosts: GhostSpec::parse("MinimaxGhost", "depth=60").unwrap(),
        ..setup("boulevard", "Reflex", "")
    };
    window.waits_for_jobs = false;
    open(&mut window, Opening::Pacman(Box::new(Run::paused(setup, 0))));
    window.until(|_| started(&starts).len() == 1);
    window.keys("5 1");
    std::fs::write(window.path("go"), "").unwrap();
    window.until(|window| window.shows("Searching for") && window.path("answers").exists());
    for _ in 0..2 {
        window.seconds(2.0);
        window.keys("Escape");
        window.wait_for_jobs();
        window.keys("Space");
    }
    assert_eq!(
        (started(&starts).len(), std::fs::read(window.path("answers")).unwrap().len()),
        (1, 1)
    );
}

#[test]
fn a_tictactoe_file_that_fails_is_run_again_when_the_user_goes_on() {
    let mut window = Tester::new(Opening::Usual);
    let on_move = r#"[ -e mended ] || exit 1; echo '{"result": [{"value": "(2, 2)", "has_changed_board": false}]}'"#;
    let (file, starts) = program(&window, on_move);
    window.keys("2");
    open(&mut window, Opening::Python(file));
    click_square(&mut window, 0, 0);
    window.until(|window| window.shows("Error"));
    window.expect("Stopped. Press Space to try again");

    std::fs::write(window.path("mended"), "").unwrap();
    window.keys("Escape ctrl+z");
    click_square(&mut window, 0, 0);
    window.until_title("move 2");
    assert_eq!((marks(&mut window).as_str(), started(&starts).len()), ("X../.../..O", 2));
}

#[test]
fn a_students_search_plays_beside_the_reference_up_to_the_first_difference() {
    let mut window = Tester::new(Opening::Usual);
    // It expands the start twice, and gives up.
    let answer = r#"echo '{"result": {"expansions": [[0, 7, []], [0, 8, []]], "returned": {"type": "list", "text": "[]"}}}'"#;
    let (file, starts) = program(&window, answer);
    window.keys("4");
    open(&mut window, Opening::Python(file));
    window.until(|window| window.shows("The first difference is at step 2: yours expands"));
    window.seconds(2.0);
    for shown in ["at line 8", "first difference", "Your A*", "Reference A*"] {
        window.expect(shown);
    }
    window.keys("End");
    window.expect("your aStarSearch returns [], which is no path to a goal");
    window.keys("d");
    window.expect("at step 2");
    window.keys("n");
    window.until(|_| started(&starts).len() == 2);
    window.click("Remove");
    window.expect_no("Reference A*");
}

#[test]
fn a_python_file_enters_the_arena_through_the_same_controls() {
    let mut window = Tester::new(Opening::Usual);
    let (file, starts) = program(&window, r#"echo '{"action": "West"}'"#);
    window.keys("7");
    window.click("Expectimax, depth 3");
    open(&mut window, Opening::Python(file));
    window.choose("Class", "AlphaBetaAgent");
    window.set_number("Games", "2");
    window.keys("Space");
    window.expect("mine.py:AlphaBetaAgent");
    assert_eq!(started(&starts).len(), 2);
}
