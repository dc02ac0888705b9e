use bevy::prelude::default;

use super::pacman::{Rounds, played};
use super::tictactoe::{click_square, marks};
use super::{Tester, by_hand, game};
use crate::Document;
use crate::grid::Direction::{North, South, Stop, West};
use crate::launch::Opening;
use crate::pacman::{AgentKind, AgentSpec, Layout, Level, Replay, Setup};

const ALLEY: &str = "\
%%%%%%%%%%%%%%%
%........P  G%%
%%%%%%%%% %%%%%
%%%%%%%%% %%%%%
%%%%%%%%%%%%%%%";

/// An agent's game, in which it hides in the alley and is caught there.
fn lost_game() -> Tester {
    let level = Level::new("alley", Layout::parse(ALLEY).unwrap());
    let mut setup = Setup::new(level, AgentSpec::new(AgentKind::Greedy));
    setup.ghosts.kind = crate::pacman::GhostKind::Minimax;
    let moves = vec![South, West, South, West, Stop, West, Stop, South, Stop, South];
    let replay = Replay { setup, game: 0, moves };
    Tester::new(Opening::Document(Document::Replay(replay.into()), default()))
}

#[test]
fn a_review_leads_to_the_fatal_move_lets_a_person_retry_and_comes_back() {
    let mut window = lost_game();
    let lost = played(&window);
    window.keys("End");
    window.until(|window| window.shows("Caught"));
    window.click("Review");
    window.until(|window| window.shows("Accuracy"));
    window.expect("0 inaccuracies, 0 mistakes, 1 blunder");
    window.expect_no("Caught");
    window.keys("x");
    window.expect(
        "Move 2. The fatal move: south is a dead end, and the red ghost is 3 steps behind.",
    );
    window.expect("North 0, safer");

    window.keys("c");
    window.expect("Your turn");
    window.keys("Up Left");
    window.until_title("won");
    assert_eq!(played(&window)[..3], [South, West, North]);
    window.until(|window| window.shows("sets no best score"));
    window.keys("b");
    assert_eq!((played(&window), window.resource::<Rounds>().cursor()), (lost, 1));
    window.keys("Home j");
    window.expect("Move 2. The fatal move");
    window.keys("y i");
    window.expect("Greedy");
}

#[test]
fn marks_come_as_the_parts_are_judged_and_esc_stops_that() {
    let mut window = Tester::new(game("pocket", "Reflex", ""));
    window.keys("Space");
    window.until_title("won");
    window.waits_for_jobs = false;
    window.tap_key("y");
    window.until(|window| window.shows("Reviewing"));
    window.tap_key("Escape");
    window.frames(2);
    window.wait_for_jobs();
    window.settle();
    window.expect_no("Game review");
    window.keys("y");
    window.until(|window| window.shows("Accuracy"));
    window.keys("r");
    window.expect_no("Game review");
}

#[test]
fn a_hint_is_in_plain_words_with_values_against_the_best() {
    let mut window = by_hand(&ALLEY.replace("P  G", "P G "));
    window.keys("h");
    window.expect("Go west: east leads towards the red ghost, 2 steps away.");
    window.expect_row(&["West 0, best"]);
    window.expect_no("best value");

    let mut window = by_hand("%%%%%%%%\n%.  P  %\n%%%%%%%%");
    window.keys("h");
    window.expect("Go west: the nearest dot is 3 steps that way.");
    window.expect_row(&["West 0, best", "Wait -1", "East -2"]);
}

#[test]
fn tictactoe_is_reviewed_exactly_and_can_be_tried_again() {
    let mut window = Tester::new(Opening::Usual);
    window.keys("2");
    window.click_at(window.places_of("You")[1]);
    for (row, column) in [(0, 0), (0, 1), (1, 1), (2, 2), (1, 0), (1, 2), (2, 0)] {
        click_square(&mut window, row, column);
    }
    window.until_title("X wins");
    window.keys("y");
    window.until(|window| window.shows("Accuracy X 100, O"));
    window.keys("x");
    window.expect("Move 2. The fatal move: (0, 1) lets X win in 3 moves. (1, 1) keeps the draw.");
    window.keys("c");
    click_square(&mut window, 1, 1);
    assert_eq!(marks(&mut window), "X../.O./...");
    window.click("Back to the review");
    window.keys("End");
    assert_eq!(marks(&mut window), "XO./XXO/X.O");
}

#[test]
fn a_try_in_the_ais_place_ends_with_the_game() {
    let mut window = Tester::new(Opening::Usual);
    window.keys("2");
    click_square(&mut window, 0, 0);
    window.until_title("move 2");
    window.keys("y , c");
    window.seconds(2.0);
    assert_eq!(marks(&mut window), "X../.../...");
    window.keys("n");
    click_square(&mut window, 0, 0);
    window.until_title("move 2");
}

#[test]
fn a_try_sets_no_best_score_and_the_game_comes_back_with_its_reasons() {
    let mut window = Tester::new(game("horizon", "Minimax", "evalFn=better"));
    window.keys("Space");
    window.until_title("won");
    window.keys("y Home c Right");
    window.until_title("move 10");
    window.keys("Down");
    window.until(|window| window.shows("sets no best score"));
    window.keys("b");
    assert!(window.resource::<Rounds>().note(3).is_some());
}
