//! Each lesson must show what its answer says, and must not say it at the start.

use super::Tester;
use super::tictactoe::marks;
use crate::app::lessons::Bookmark;
use crate::launch::Opening;
use crate::lessons::Course;

fn question(id: &str) -> String {
    Bookmark::with_id(id).unwrap().lesson().question.clone()
}

pub fn lesson(id: &str) -> Tester {
    let place = Bookmark::with_id(id).unwrap();
    let mut window = Tester::new(Opening::Usual);
    window.click("Lessons");
    window.click(&format!("{}. {}", place.number + 1, place.lesson().title));
    window.settle();
    window.expect(&question(id));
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
fn every_lesson_has_an_id_of_its_own_and_a_test_here() {
    for (number, lesson) in Course::built_in().lessons.iter().enumerate() {
        let id = lesson.id.as_ref().unwrap();
        assert_eq!(Bookmark::with_id(id).unwrap().number, number);
        assert!(include_str!("lessons.rs").contains(&format!("lesson({id:?})")), "{id}");
    }
}

#[test]
fn a_clicker_goes_through_the_whole_course_and_each_lesson_starts_unanswered() {
    let mut window = lesson("dfs");
    for lesson in &Course::built_in().lessons {
        let answer = lesson.answer.as_ref().unwrap();
        window.seconds(0.5);
        window.expect(&lesson.question);
        for result in [answer, ": cost ", "nodes generated", "Is the lead real?"] {
            window.expect_no(result);
        }
        assert!(
            !window
                .texts()
                .iter()
                .any(|text| text.starts_with("step ") && !text.starts_with("step 0 of"))
        );
        for _ in 0..70 {
            if !window.shows(answer) {
                window.keys("PageDown");
            }
        }
        window.expect(answer);
        window.keys("PageDown");
    }
    window.keys("PageUp PageUp");
    window.expect(&question("beliefs"));
    window.click("Back");
    window.click("Back");
    window.click("Next");
    window.expect(&question("certain-death"));
}

#[test]
fn a_teachers_file_is_a_course_of_its_own() {
    let mut window = Tester::new(Opening::Usual);
    window.open_text("week.toml", include_str!("../../../tests/frozen/lessons-1.toml"));
    window.expect("1/6  A race");
    window.click("Answer");
    window.expect("BFS.");
    window.keys("]");
    window.expect("What is cut?");
    window.expect("v ≥ β or v ≤ α");
    window.open_text("bad.toml", "[[lesson]]\ntitle = \"a\"\n");
    window.expect("missing field `question`");
    window.expect("What is cut?");
}

#[test]
fn the_fewest_steps_are_not_the_cheapest() {
    let mut window = lesson("costs");
    window.keys("End");
    assert_eq!((standing(&window, "BFS").0, standing(&window, "Uniform cost").0), (13, 8));
}

#[test]
fn a_star_is_run_by_hand() {
    let mut window = lesson("next-state");
    for state in ["S", "B", "A", "D", "C", "G"] {
        window.click_at(window.places_of(state).into_iter().find(|place| place.x < 900.0).unwrap());
    }
    window.expect("at a cost of 8. You made no mistake.");
}

#[test]
fn the_trees_have_the_values_and_cuts_that_their_answers_give() {
    let mut window = lesson("minimax");
    assert!(window.places_of("chosen").is_empty());
    window.keys("End");
    window.expect_row(&["C", "6", "chosen"]);
    let mut window = lesson("chance");
    window.keys("End");
    window.expect_row(&["C", "5.5", "chosen"]);
    let mut window = lesson("cuts");
    window.keys("s");
    window.expect("5 < α = 6");
    window.expect("3 < α = 6");
}

#[test]
fn alpha_beta_dies_at_once_and_expectimax_gambles() {
    let mut window = lesson("trap");
    window.expect_row(&["Alpha-beta", "West", "-501"]);
    window.expect_row(&["Expectimax", "Stop", "-252.5"]);
    window.keys("Space");
    window.until_title("move 1, score -501, lost");
    window.keys("2");
    window.expect_no(&question("trap"));
}

#[test]
fn all_moves_tie_until_the_evaluation_is_better() {
    let mut window = lesson("horizon");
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
    let mut window = lesson("certain-death");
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
    let mut window = lesson("alpha-beta");
    window.expect("with α = -∞ and β = +∞");
    while !window.shows("so the rest is cut") {
        window.keys(".");
        window.expect_no("step 0 of");
    }
    window.expect("9 > β = 6");
}

#[test]
fn the_fastest_win_is_starred_and_its_marks_can_be_cleared() {
    let mut window = lesson("fastest-win");
    window.keys("v");
    assert_eq!(window.places_of("★ win in 1").len(), 1);
    window.expect("win in 2");
    window.keys("r");
    assert_eq!(marks(&mut window), "XO./.XO/...");
    window.keys("n");
    assert_eq!(marks(&mut window), ".../.../...");
    window.expect_no(&question("fastest-win"));
}

#[test]
fn a_star_expands_less_than_bfs_for_the_same_cost() {
    let mut window = lesson("bfs-astar");
    window.keys("End");
    let (bfs, a_star) = (standing(&window, "BFS"), standing(&window, "A*"));
    assert!(bfs.0 == a_star.0 && a_star.1 < bfs.1);
}

#[test]
fn greedy_finds_the_longer_path() {
    let mut window = lesson("greedy");
    window.keys("End");
    assert!(standing(&window, "Greedy").0 > standing(&window, "A*").0);
    window.expect("not optimal");
}

#[test]
fn dfs_goes_the_long_way_round() {
    let mut window = lesson("dfs");
    window.keys("End");
    assert!(standing(&window, "BFS").0 == 4 && standing(&window, "DFS").0 > 8);
}

#[test]
fn without_reopening_a_star_misses_the_best_path() {
    let mut window = lesson("consistency");
    window.keys("End");
    window.expect("A*: cost 10,");
    window.click("Reopen");
    window.expect("A*: cost 12, not optimal (10)");
    window.click("✖");
    window.expect_no(&question("consistency"));
}

#[test]
fn each_belief_does_better_against_its_own_ghost() {
    let mut window = lesson("beliefs");
    window.keys("Space");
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
