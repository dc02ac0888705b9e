use bevy_egui::egui::vec2;

use super::{Tester, sample};
use crate::launch::Opening;

pub const MAZE: &str = "#######\n#A   B#\n#     #\n#     #\n#######\n";

#[test]
fn searches_race_and_the_inspector_follows_the_first() {
    let mut window = Tester::new(sample("open-hall"));
    window.click("BFS");
    window.click("DFS");
    window.click("BFS");
    window.keys("End");
    window.expect("A*: cost 28, 182 expanded");
    window.expect("DFS: cost 76, not optimal (28)");
    window.expect_no("BFS: cost");
    window.keys("i Home .");
    window.expect("A*, STEP BY STEP");
    window.expect("▸    if s is new or cheaper: push s");
    window.expect("which has the lowest f = 0 +");
}

#[test]
fn drawn_walls_and_moved_ends_can_be_undone() {
    let mut window = Tester::new(Opening::Usual);
    window.open_text("maze.txt", MAZE);
    window.keys("End");
    window.expect("at a cost of 4.");
    window.drag_on_board(&[[3.0, 3.0], [3.0, 2.6], [3.0, 2.0]]);
    window.expect("at a cost of 8.");
    window.drag_on_board(&[[5.0, 3.0], [5.0, 2.0], [5.0, 1.0]]);
    window.expect("at a cost of 6.");
    window.drag_on_board(&[[1.0, 3.0], [1.0, 1.0]]);
    window.expect("at a cost of 4.");
    window.drag_on_board(&[[3.0, 1.0]]);
    window.expect("no path exists");
    for cost in [4, 6, 8, 4] {
        window.keys("ctrl+z");
        window.expect(&format!("at a cost of {cost}."));
    }
    window.keys("ctrl+y");
    window.expect("at a cost of 8.");

    window.choose("Sample", "toll-road");
    window.expect("The maze that you changed was not saved. Undo brings it back.");
    window.keys("ctrl+z");
    assert_eq!(window.title(), "Paths: maze");
    window.click("Picture…");
    window.click("Save PNG…");
    assert!(std::fs::read(window.save_as("a.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn the_pseudocode_follows_the_switches() {
    let mut window = Tester::new(sample("inconsistent"));
    let closes = "if s was expanded: skip it";
    window.keys("i");
    window.expect_no(closes);
    window.keys("i");
    window.click("Reopen");
    window.keys("i");
    window.expect(closes);

    window.keys("i");
    window.click("DFS");
    window.click("A*");
    window.keys("i");
    window.expect("if s was not expanded: push s");
    window.keys("i");
    window.choose("Convention", "cs50");
    window.click("Early goal test");
    window.keys("i End");
    window.expect_row(&["▸    if s is a goal: return path", "if s is new: push s"]);
}

#[test]
fn a_graphs_estimates_are_checked_and_changed_and_its_states_moved() {
    let mut window = Tester::new(sample("inconsistent"));
    window.click("Check it on every state");
    window.expect("⚠ It is admissible");
    window.click("8.0");
    window.type_text("2");
    window.keys("Enter");
    window.expect("✔ It is admissible and consistent.");
    window.keys("ctrl+z");
    window.expect("⚠ It is admissible");

    let (lane, hill) = (window.place_of("Lane"), window.place_of("Hill"));
    window.drag(&[lane, lane + vec2(30.0, 0.0), lane + vec2(60.0, 0.0)]);
    assert!(window.place_of("Lane").x > window.place_of("Hill").x + 50.0);
    window.keys("ctrl+z");
    assert_eq!((window.place_of("Lane"), window.place_of("Hill")), (lane, hill));
}

#[test]
fn a_weight_above_one_is_caught_on_a_maze() {
    let mut window = Tester::new(Opening::Usual);
    window.open_text("maze.txt", MAZE);
    window.set_number("Weight", "3");
    window.click("Check it on every state");
    window.expect("⚠ It is neither admissible nor consistent.");
}

#[test]
fn the_file_that_is_watched_is_the_one_that_undo_brings_back() {
    let mut window = Tester::new(Opening::Usual);
    let first = window.open_text("first.txt", MAZE);
    let second = window.open_text("second.txt", MAZE);
    window.keys("ctrl+z");
    std::fs::write(second, "A  B").unwrap();
    std::fs::write(first, "A B").unwrap();
    window.until(|window| window.shows("at a cost of 2."));
    assert_eq!(window.title(), "Paths: first");
    window.expect_no("second.txt");
}

#[test]
fn too_many_dots_for_a_star_get_the_proven_walk_until_an_algorithm_is_picked() {
    let level = crate::pacman::Level::find("courtyard").unwrap();
    let puzzle = crate::puzzle::Puzzle::Maze(level.layout.to_maze());
    let document = crate::Document::of_puzzle(puzzle);
    let mut window = Tester::new(Opening::Document(document, "courtyard".into()));
    window.expect_no("Dynamic programming");
    window.click("position");
    window.click("food");
    window.keys("End");
    window.expect("Dynamic programming: cost 150, proven optimal");
    window.expect("It is proven that no walk costs less.");
    window.expect("visited, first to last");
    window.keys("Home . . .");
    window.expect("After 2 of its 150 moves, the walk is at");

    window.click("Greedy");
    window.keys("End");
    window.expect("not optimal (150)");
    window.click("food");
    window.click("position");
    window.expect_no("Dynamic programming");
}
