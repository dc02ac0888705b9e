//! Each lesson must show what its strip says to look for.

use super::Tester;
use super::tictactoe::marks;
use crate::app::lessons::LESSONS;
use crate::launch::Opening;

fn lesson(number: usize) -> Tester {
    let mut window = Tester::new(Opening::Usual);
    window.click("Lessons");
    window.click(LESSONS[number].title);
    window.settle();
    window.expect(LESSONS[number].look_for);
    window
}

/// The cost and the expanded nodes above a lane, once the race has ended.
fn standing(window: &Tester, search: &str) -> (u32, u32) {
    let text = window
        .texts()
        .into_iter()
        .find_map(|text| text.strip_prefix(&format!("{search}: cost ")))
        .unwrap();
    let mut numbers = text.split([',', ' ']).filter_map(|word| word.parse().ok());
    (numbers.next().unwrap(), numbers.next_back().unwrap())
}

#[test]
fn every_lesson_has_a_test_here() {
    assert_eq!(include_str!("lessons.rs").matches(concat!("= lesson", "(")).count(), LESSONS.len());
}

#[test]
fn alpha_beta_dies_at_once_and_expectimax_gambles() {
    let mut window = lesson(0);
    window.expect_row(&["Alpha-beta", "West", "-501"]);
    window.expect_row(&["Expectimax", "Stop", "-252.5"]);
    window.keys("Space");
    window.until_title("move 1, score -501, lost");
    window.keys("2");
    window.expect_no(LESSONS[0].look_for);
}

#[test]
fn all_moves_tie_until_the_evaluation_is_better() {
    let mut window = lesson(1);
    assert_eq!(window.places_of("tie").len(), 2);
    window.keys("i");
    window.choose("Evaluation", "Better");
    window.keys("i");
    assert_eq!(window.places_of("tie").len(), 0);
    window.keys("Space");
    window.until_title("won");
}

#[test]
fn minimax_expects_to_lose_and_wins_on_some_seeds() {
    let mut window = lesson(2);
    window.expect("100% loss");
    window.keys("i");
    let wins = (0..6).any(|seed| {
        window.set_number("Seed", &seed.to_string());
        window.keys("Space");
        window.until(|window| window.title().ends_with("won") || window.title().ends_with("lost"));
        window.title().ends_with("won")
    });
    assert!(wins);
}

#[test]
fn stepping_comes_to_a_cut() {
    let mut window = lesson(3);
    window.keys(".");
    window.expect("with α = -∞ and β = +∞");
    while !window.shows("so the rest is cut") {
        window.keys(".");
        window.expect_no("step 0 of");
    }
    window.expect("✂");
}

#[test]
fn the_fastest_win_is_starred_and_its_marks_can_be_cleared() {
    let mut window = lesson(4);
    window.keys("v");
    assert_eq!(window.places_of("★ win in 1").len(), 1);
    window.expect("win in 2");
    window.keys("r");
    assert_eq!(marks(&mut window), "XO./.XO/...");
    window.keys("n");
    assert_eq!(marks(&mut window), ".../.../...");
    window.expect_no(LESSONS[4].look_for);
}

#[test]
fn a_star_expands_less_than_bfs_for_the_same_cost() {
    let mut window = lesson(5);
    window.keys("End");
    let (bfs, a_star) = (standing(&window, "BFS"), standing(&window, "A*"));
    assert!(bfs.0 == a_star.0 && a_star.1 < bfs.1);
}

#[test]
fn greedy_finds_the_longer_path() {
    let mut window = lesson(6);
    window.keys("End");
    assert!(standing(&window, "Greedy").0 > standing(&window, "A*").0);
    window.expect("not optimal");
}

#[test]
fn dfs_goes_the_long_way_round() {
    let mut window = lesson(7);
    window.keys("End");
    assert!(standing(&window, "BFS").0 == 4 && standing(&window, "DFS").0 > 8);
}

#[test]
fn without_reopening_a_star_misses_the_best_path() {
    let mut window = lesson(8);
    window.keys("End");
    window.expect("A*: cost 10,");
    window.click("Reopen");
    window.expect("A*: cost 12, not optimal (10)");
    window.click("✖");
    window.expect_no(LESSONS[8].look_for);
}

#[test]
fn each_belief_does_better_against_its_own_ghost() {
    let mut window = lesson(9);
    window.click("Is the lead real?");
    let leader = |ghost: &str| {
        let sentence = window
            .texts()
            .into_iter()
            .find(|text| text.contains(ghost) && text.contains(" leads "));
        sentence.unwrap().split(", ").nth(1).unwrap().to_owned()
    };
    assert!(leader("against RandomGhost").starts_with("ExpectimaxAgent"));
    assert!(leader("against MinimaxGhost").starts_with("AlphaBetaAgent"));
}
