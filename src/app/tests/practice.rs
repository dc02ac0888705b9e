use bevy_egui::egui::vec2;

use super::building::on_board;
use super::{Tester, sample};

#[test]
fn a_tree_is_checked_explained_and_solved() {
    let mut window = Tester::new(sample("first-cut"));
    window.keys("p c");
    window.expect("8 answers marked ✖. B has no value yet.");
    window.expect_no("≤2");
    // Tab goes through α, β and the value of each node, depth first.
    let root = window.places_of("-∞").into_iter().min_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
    window.click_at(root);
    for answer in ["", "", "5", "", "", "5,0", "5", "", "≤2", "5", "inf", "10"] {
        window.type_text(answer);
        window.keys("Tab");
    }
    window.click("Check");
    window
        .expect("3 answers marked ✖. C has 2 < α = 5 before it comes to I, so that branch is cut.");
    window.expect("10 is the largest of");
    let mut marks = window.places_of("✖");
    marks.sort_by(|a, b| (a.y, a.x).partial_cmp(&(b.y, b.x)).unwrap());
    marks[1..].iter().for_each(|&mark| window.click_at(mark + vec2(-16.0, 17.0)));
    window.keys("c");
    window.expect("1 answer marked ✖.");
    window.keys("s");
    window.expect("2 < α = 5");
    window.keys("s");
    window.click_at(window.places_of("10").into_iter().min_by(|a, b| a.y.total_cmp(&b.y)).unwrap());
    window.type_text("4");
    window.click("Check");
    window.expect("All correct.");
    window.keys("n c");
    window.expect("marked ✖");
    window.keys("ctrl+z c");
    window.expect("All correct.");
}

#[test]
fn a_wrong_state_is_explained_and_the_right_one_is_taken() {
    let mut window = Tester::new(sample("toll-road"));
    window.keys("p");
    for (state, reply) in [
        ("G", "No. G is not on the frontier"),
        ("S", "Yes: S, which has the lowest g = 0."),
        ("S", "No. S was expanded at step 1"),
        ("T", "No. T has g = 6, and another node on the frontier has less."),
        ("B", "Yes: B"),
    ] {
        window.click_at(on_board(&window, state));
        window.expect(reply);
    }
    window.keys("s");
    window.expect("It is A, which has the lowest g = 2.");
    window.keys("s s s s s");
    window.expect("You made 3 mistakes, and were shown 6 steps.");
    window.click("BFS");
    window.expect("Which state does BFS expand next?");
    window.keys("n");
    window.set_number("Seed", "7");
    assert_eq!(window.title(), "Paths: exercise-7");
    window.expect("Which state does BFS expand next?");
}
