use super::{Tester, game, sample, setup};
use crate::Document;
use crate::app::messages::StartSave;
use crate::arena::{Plan, Preset};
use crate::game_search::GameSearch;
use crate::jobs::{Export, Save};
use crate::launch::Opening;
use crate::lecture::Tree;
use crate::search::Algorithm;
use crate::tictactoe::{Board, Solver};

/// Presses Esc once the window says that it is `busy`, and waits until no job is left.
#[track_caller]
fn cancel(window: &mut Tester, busy: &str) {
    window.seconds(0.5);
    window.until(|window| window.shows(busy));
    window.seconds(0.5);
    window.keys("Escape");
    window.waits_for_jobs = true;
    window.settle();
    window.waits_for_jobs = false;
    window.expect_no(busy);
    window.expect_no("Error");
}

#[test]
fn a_job_that_panics_reports_an_error_and_the_window_goes_on() {
    let Opening::Document(Document::Tree(tree), path) = sample("first-cut") else { panic!() };
    let mut broken = Tree::clone(&tree);
    broken.branches[0].to = u32::MAX;
    let mut window = Tester::new(Opening::Document(Document::Tree(broken.into()), path));
    window.expect("Error");
    window.expect("This work failed through a fault in Plyground itself.");
    window.keys("Escape");
    window.choose("Sample", "first-cut");
    window.expect("the max node returns 5.");
}

#[test]
fn escape_cancels_an_agent_and_space_tries_again() {
    let mut window = Tester::hurried(game("boulevard", "Minimax", "depth=14"));
    cancel(&mut window, "Searching for");
    window.expect("Stopped. Press Space to try again");
    window.keys("Space");
    window.until(|window| window.shows("Searching for"));
    window.click("Cancel");
    window.wait_for_jobs();

    window.keys("t");
    cancel(&mut window, "Recording the search");
    window.click("Try again");
    window.expect("Recording the search");
}

#[test]
fn leaving_a_scene_stops_its_searches() {
    let mut window = Tester::hurried(game("boulevard", "Minimax", "depth=14"));
    window.keys("t 5");
    window.wait_for_jobs();
    window.keys("1");
    window.expect("Recording the search");
}

#[test]
fn escape_cancels_the_tictactoe_ai() {
    let solver = Solver { time: std::time::Duration::from_secs(3600), ..Solver::default() };
    let mut window =
        Tester::hurried(Opening::TicTacToe(Board::new(15, 15, 5).unwrap(), solver, None));
    window.keys("Up Enter");
    cancel(&mut window, "Thinking");
    window.expect("Stopped. Press Space to try again");
    assert_eq!(window.title(), "Tic-tac-toe: O to move, move 1");
    window.keys("Space");
    window.until(|window| window.shows("Thinking"));
}

#[test]
fn escape_cancels_a_path_search() {
    let mut window = Tester::hurried(Opening::Usual);
    let level = crate::pacman::Level::find("boulevard").unwrap();
    let open = crate::app::messages::Open::document(
        Document::Level(level),
        "race",
        crate::app::Scene::Paths,
    );
    window.app.world_mut().write_message(open);
    window.settle();
    window.choose("Problem", "food");
    cancel(&mut window, "Searching");
    window.expect("Stopped. Press Space to try again");
    window.keys("Space");
    window.until(|window| window.shows("Searching"));
}

#[test]
fn escape_cancels_the_arena() {
    let plan = Plan { games: 100_000, ..Preset::Depth.plan().unwrap() };
    let mut window = Tester::hurried(Opening::Arena(plan));
    cancel(&mut window, "Playing");
    assert_eq!(window.title(), "Arena");
}

#[test]
fn escape_cancels_a_save_and_leaves_no_file() {
    let mut window = Tester::hurried(Opening::Usual);
    let setup = setup("boulevard", "Minimax", "");
    let (state, agent) = (setup.start().into(), setup.pacman.into());
    let search = GameSearch::Pacman { state, agent, algorithm: Algorithm::Minimax, rounds: 14 };
    let save = Save { path: window.path("deep.dot"), export: Export::Dot(search), replaces: None };
    window.app.world_mut().write_message(StartSave::File { save, version: None });
    cancel(&mut window, "deep.dot..");
    window.expect("deep.dot was cancelled.");
    assert!(!window.path("deep.dot").exists());
}

#[cfg(unix)]
#[test]
fn a_save_that_escape_is_too_late_for_says_that_it_was_saved() {
    let mut window = Tester::hurried(Opening::Usual);
    let path = window.path("slow");
    assert!(std::process::Command::new("mkfifo").arg(&path).status().unwrap().success());
    let text = "x".repeat(1 << 20);
    let save = Save { path: path.clone(), export: Export::Text(text.clone()), replaces: None };
    window.app.world_mut().write_message(StartSave::File { save, version: None });
    window.seconds(0.5);
    // Opening the pipe waits for the save to begin, and the save then waits for this reader.
    let pipe = std::fs::File::open(path).unwrap();
    window.keys("Escape");
    assert_eq!(std::io::read_to_string(pipe).unwrap(), text);
    window.until(|window| window.shows("Saved "));
    window.expect_no("cancelled");
}
