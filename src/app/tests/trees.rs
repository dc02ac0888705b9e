use std::fmt::Write;
use std::sync::Arc;

use bevy_egui::egui::{Pos2, vec2};

use super::{Tester, game, sample};
use crate::Document;
use crate::launch::Opening;
use crate::lecture::Tree;

/// The topmost place of a text on the board, and not in the side panel.
fn on_tree(window: &Tester, text: &str) -> Pos2 {
    let places = window.places_of(text).into_iter().filter(|place| place.x < 900.0);
    places.min_by(|a, b| a.y.total_cmp(&b.y)).unwrap()
}

pub fn set_leaf(window: &mut Tester, old: &str, new: &str) {
    let places = window.places_of(old).into_iter().filter(|place| place.x < 900.0);
    window.click_at(places.max_by(|a, b| a.y.total_cmp(&b.y)).unwrap());
    window.type_text(new);
    window.keys("Enter");
}

#[test]
fn a_search_is_stepped_through() {
    let mut window = Tester::new(sample("first-cut"));
    window.expect_row(&["Minimax", "left", "5", "13", "Alpha-beta", "left", "5", "11"]);
    window.keys("Home");
    window.expect("The root opens a max node");
    window.expect("▸  v = -∞");
    window.keys(". . .");
    window.expect("left gives 7: the smallest so far is 7, with α = -∞ and β = 7.");
    window.keys("Space");
    window.until(|window| window.shows("2 < α = 5: the maximiser already has as good a move"));
    window.expect("▸    if v < α: return v");
    window.until(|window| window.shows("step 24 of 24"));

    window.choose("Agent", "Expectimax");
    window.expect("the max node returns 7.");
    window.keys("Home . . .");
    window.expect("left gives 7 with probability 1/3");
}

#[test]
fn a_node_is_described_and_closed() {
    let mut window = Tester::new(sample("first-cut"));
    window.point_at(on_tree(&window, "≤2"));
    window.settle();
    window.expect("Min node, worth ≤ 2, with 1 below\nEntered with α = 5, β = +∞");
    window.click_at(on_tree(&window, "4"));
    window.expect("+3");
    window.expect_no("10");
}

#[test]
fn a_branch_that_was_not_recorded_is_searched_again_when_it_is_opened() {
    let mut window = Tester::new(game("meadow", "Minimax", "depth=5"));
    window.keys("t");
    let steps = |window: &Tester| {
        window.texts().iter().find(|text| text.starts_with("step ")).unwrap().to_string()
    };
    let before = steps(&window);
    for _ in 0..20 {
        let is_folded =
            |text: &&str| text.starts_with('+') && text[1..].starts_with(char::is_numeric);
        let mut folded: Vec<Pos2> = window
            .texts()
            .into_iter()
            .filter(is_folded)
            .flat_map(|text| window.places_of(text))
            .collect();
        folded.sort_by(|a, b| a.y.total_cmp(&b.y));
        let below = *folded.last().unwrap();
        // The count hangs a little below its node.
        for up in [10.0, 16.0, 24.0, 34.0] {
            window.point_at(below - vec2(0.0, up));
            window.settle();
            if window.shows("node, worth") {
                window.click_at(below - vec2(0.0, up));
                break;
            }
        }
        if steps(&window) != before {
            return;
        }
    }
    panic!("no branch was added");
}

#[test]
fn an_edited_tree_survives_a_new_one() {
    let mut window = Tester::new(sample("first-cut"));
    set_leaf(&mut window, "4", "8");
    window.expect("the max node returns 6.");
    window.keys("n");
    assert!(window.title().starts_with("Game tree: exercise-"));
    window.expect("The tree that you changed was not saved. Undo brings it back.");
    window.keys("ctrl+z");
    window.expect_no("Undo brings it back");
    window.expect("the max node returns 6.");
    window.keys("ctrl+z");
    window.expect("the max node returns 5.");
    window.expect_no("unsaved");

    window.keys("Escape ctrl+y ctrl+s");
    let Ok(Document::Tree(saved)) = Document::open(&window.save_as("mine.test")) else {
        panic!("not a tree")
    };
    assert_eq!(saved.search(&Default::default()).unwrap().0.value, 6.0);
    window.keys("n");
    window.expect_no("was not saved");
}

#[test]
fn one_drag_of_a_leaf_is_one_step_to_undo() {
    let mut window = Tester::new(sample("first-cut"));
    let leaf = on_tree(&window, "7");
    window.drag(&[leaf, leaf - vec2(20.0, 0.0), leaf - vec2(30.0, 0.0), leaf - vec2(40.0, 0.0)]);
    window.expect_row(&["left", "3"]);
    window.keys("ctrl+z");
    window.expect("the max node returns 5.");
    window.expect_no("unsaved");
}

#[test]
fn a_students_answer_is_laid_over_the_tree() {
    let Opening::Document(Document::Tree(tree), path) = sample("first-cut") else { panic!() };
    let mut submitted = tree.search(&Default::default()).unwrap().1;
    submitted.generated.insert("I".to_owned());
    submitted.generated.remove("M");
    let tree = Tree { submitted: Some(submitted), ..Tree::clone(&tree) };
    let window = Tester::new(Opening::Document(Document::Tree(tree.into()), path));
    for remark in ["yours generated this", "yours missed this", "your move"] {
        assert_eq!(window.places_of(remark).len(), 1, "{remark}");
    }
}

#[test]
fn a_node_with_very_many_children_costs_a_bounded_picture() {
    let (mut successors, mut values) = (String::new(), String::new());
    for child in 0..50_000 {
        writeln!(successors, "root m{child} c{child}").unwrap();
        writeln!(values, "c{child} {}", child * 7 % 50_000).unwrap();
    }
    let text = format!(
        "start_state: \"root\"\nsuccessors: \"\"\"\n{successors}\"\"\"\nevaluation: \"\"\"\n{values}\"\"\"\n"
    );
    let tree = Arc::new(Tree::parse(&text).unwrap());
    let mut window = Tester::new(Opening::Document(Document::Tree(tree), "wide".into()));
    window.expect_row(&["m42857", "49999", "chosen", "m35714", "49998"]);
    window.expect("and 49,991 more");
    assert!(window.shapes() < 5000);
    window.keys("Home . . .");
    assert!(window.shapes() < 5000);
}

#[test]
fn the_top_of_a_search_is_exported() {
    let mut window = Tester::new(sample("first-cut"));
    window.click("DOT…");
    let dot = std::fs::read_to_string(window.save_as("a.dot")).unwrap();
    assert_eq!(dot.matches("->").count(), 12);
}
