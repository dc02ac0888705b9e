//! A teacher builds a tree, a graph and a terrain, and saves them and their pictures.

use bevy_egui::egui::{Pos2, pos2, vec2};
use rand::RngExt;

use super::{Tester, sample};
use crate::Document;
use crate::app::scenes::paths::edit::Exercise;
use crate::app::undo::UndoStack;
use crate::launch::Opening;
use crate::lecture::Tree;
use crate::puzzle::Puzzle;

/// A text on the board, and not in a panel.
pub fn on_board(window: &Tester, text: &str) -> Pos2 {
    let mut places = window.places_of(text).into_iter();
    places
        .rfind(|place| place.x < 950.0 && place.y < 770.0)
        .unwrap_or_else(|| panic!("{text}: {:?}", window.texts()))
}

fn type_keys(window: &mut Tester, text: &str) {
    for entry in text.split(' ') {
        entry.chars().for_each(|letter| window.tap_key(&letter.to_string()));
        window.settle();
        window.keys("Tab");
    }
    window.keys("Escape");
}

/// A leaf's name stands below it.
fn click_leaf(window: &mut Tester, name: &str) {
    let name = on_board(window, name);
    let fields = window.texts().into_iter().filter(|text| text.parse::<f64>().is_ok());
    let places: Vec<Pos2> = fields.flat_map(|text| window.places_of(text)).collect();
    let above =
        places.into_iter().filter(|place| (place.x - name.x).abs() < 4.0 && place.y < name.y);
    window.click_at(above.max_by(|a, b| a.y.total_cmp(&b.y)).unwrap());
}

fn fill(window: &mut Tester, label: &str, text: &str) {
    let label = window
        .places_of(label)
        .into_iter()
        .find(|place| place.x < 950.0 && place.y > 700.0)
        .unwrap();
    window.click_at(label + vec2(if text.len() > 3 { 60.0 } else { 50.0 }, 0.0));
    window.type_text(text);
    window.keys("Enter");
}

fn picture(window: &mut Tester, stage: &str, name: &str) -> String {
    window.keys("ctrl+e");
    window.click(stage);
    window.click("Light");
    window.click("Save SVG…");
    std::fs::read_to_string(window.save_as(name)).unwrap()
}

#[test]
fn an_uneven_tree_with_a_chance_node_is_built_stepped_through_and_saved() {
    let mut window = Tester::new(sample("first-cut"));
    window.click("Blank");
    click_leaf(&mut window, "C");
    window.click("Add child");
    window.keys("a");
    window.click("● Chance");
    fill(&mut window, "Name", "The dice");
    click_leaf(&mut window, "B");
    type_keys(&mut window, "4 10 -5");
    click_leaf(&mut window, "D");
    fill(&mut window, "Probability", "0,7");
    window.expect("0.3");
    fill(&mut window, "Probability", "7");
    window.expect("Error");
    window.keys("Escape e End");
    window.expect("the max node returns 5.5.");
    window.keys("Home . . . . .");
    window.expect("gives 10 with probability 0.7");

    let (blank, key) =
        (picture(&mut window, "Worksheet", "a.svg"), picture(&mut window, "Answer key", "b.svg"));
    assert!(blank.contains(">The dice<") && blank.contains(">0.3<") && !blank.contains(">5.5<"));
    assert!(key.contains(">5.5<") && key.contains("fill=\"#ffffff\""));
    window.keys("ctrl+s");
    let Ok(Document::Tree(saved)) = Document::open(&window.save_as("a.test")) else { panic!() };
    assert_eq!(saved.search(&Default::default()).unwrap().0.value, 5.5);
}

#[test]
fn a_tree_is_typed_in_one_line() {
    let mut window = Tester::new(sample("first-cut"));
    window.click("[[3,12,8],[2,4,6]]");
    window.type_text("[[3,12,8],[2,4,6],[14,5,2]");
    window.keys("Enter");
    window.expect("a ] is missing");
    window.click_beside("Type");
    window.type_text("[[3,12,8],[2,4,6],[14,5,2]]");
    window.keys("Enter");
    window.expect("the max node returns 3.");
    window.expect("unsaved");
}

#[test]
fn undo_takes_any_building_of_a_tree_back_step_by_step() {
    let mut window = Tester::new(sample("deep-cut"));
    let tree =
        |window: &Tester| window.resource::<UndoStack<std::sync::Arc<Tree>>>().content().clone();
    let version = |window: &Tester| window.resource::<UndoStack<std::sync::Arc<Tree>>>().version();
    let (mut rng, mut earlier) = (crate::seed::rng(&[1]), Vec::new());
    window.keys("e");
    for _ in 0..60 {
        let before = (version(&window), tree(&window));
        let names = tree(&window).nodes.iter().map(|node| node.name.clone()).collect::<Vec<_>>();
        let name = on_board(&window, &names[rng.random_range(0..names.len())]);
        window.click_at(name + [vec2(22.0, 0.0), vec2(0.0, -20.0)][rng.random_range(0..2)]);
        window.click(
            ["Add child", "Add child", "Remove", "▲ Max", "▼ Min", "● Chance"]
                [rng.random_range(0..6)],
        );
        earlier.extend((before.0 != version(&window)).then_some(before.1));
    }
    assert!(earlier.len() > 20);
    for expected in earlier.into_iter().rev() {
        window.click("Undo");
        assert_eq!(tree(&window), expected);
    }
}

#[test]
fn undo_takes_any_building_of_a_graph_or_a_terrain_back_step_by_step() {
    let puzzle =
        |window: &Tester| window.resource::<UndoStack<Exercise>>().content().puzzle.clone();
    for (blank, tools) in
        [("Graph", ["● States", "→ One-way", "↔ Two-way"]), ("Grid", ["Walls", "Plain", "Costly"])]
    {
        let mut window = Tester::new(sample("toll-road"));
        let (mut rng, mut earlier) = (crate::seed::rng(&[2]), Vec::new());
        window.click(blank);
        for _ in 0..60 {
            let before = puzzle(&window);
            // So few places that drags often join two states.
            let [from, to] = [(); 2].map(|()| {
                pos2(
                    320.0 + 200.0 * rng.random_range(0..3) as f32,
                    280.0 + 240.0 * rng.random_range(0..2) as f32,
                )
            });
            window.click(tools[rng.random_range(0..3)]);
            match rng.random_range(0..8) {
                0 => window.keys("Delete"),
                1 => window.keys("g"),
                2..5 => window.click_at(from),
                _ => window.drag(&[from, from.lerp(to, 0.5), to]),
            }
            window.keys("Escape");
            earlier.extend((before != puzzle(&window)).then_some(before));
        }
        assert!(earlier.len() > 10, "{blank}");
        let last = puzzle(&window);
        for expected in earlier.iter().rev() {
            window.keys("ctrl+z");
            assert_eq!(&puzzle(&window), expected);
        }
        earlier.iter().for_each(|_| window.keys("ctrl+y"));
        assert_eq!(puzzle(&window), last);
    }
}

#[test]
fn a_weighted_graph_is_built_searched_saved_and_undone() {
    let mut window = Tester::new(sample("toll-road"));
    window.click("Graph");
    let (start, goal) = (on_board(&window, "S"), on_board(&window, "G"));
    let (upper, lower) =
        (start.lerp(goal, 0.5) - vec2(0.0, 150.0), start.lerp(goal, 0.5) + vec2(0.0, 150.0));
    window.click_at(upper);
    fill(&mut window, "Name", "Old mill");
    window.click_at(lower);
    fill(&mut window, "h", "2");
    let mut connect = |tool: &str, from: Pos2, to: Pos2, cost: &str| {
        window.click(tool);
        window.drag(&[from, from.lerp(to, 0.5), to]);
        window.keys(&format!("{cost} Enter"));
    };
    connect("→ One-way", start, upper, "2");
    connect("→ One-way", upper, goal, "9");
    connect("↔ Two-way", start, lower, "4");
    connect("↔ Two-way", goal, lower, "3");
    window.keys("e End");
    window.expect("A*: cost 7,");

    let key = picture(&mut window, "Answer key", "a.svg");
    assert!(key.contains("S → A → G") && !picture(&mut window, "Worksheet", "b.svg").contains("→"));
    window.keys("ctrl+s");
    let Ok(Document::Puzzle(Puzzle::Graph(saved), _)) = Document::open(&window.save_as("a.test"))
    else {
        panic!()
    };
    assert_eq!((saved.edges().len(), saved.positions.len()), (6, 4));
    assert!(saved.find("Old mill").is_some() && saved.estimates.contains(&2.0));

    window.keys("e");
    window.click_at(on_board(&window, "A"));
    window.keys("Delete e End");
    window.expect("A*: cost 11,");
    // Each of these takes states away from under the search that is shown.
    window.keys(&["ctrl+z"; 13].join(" "));
    window.keys("End");
    window.expect("no path exists");
    window.expect_no("Old");
}

#[test]
fn costly_ground_is_painted_and_saved() {
    let mut window = Tester::new(sample("toll-road"));
    window.click("Grid");
    window.drag_on_board(&[[8.0, 9.0], [8.0, 5.0], [8.0, 1.0]]);
    window.expect("at a cost of 16.");
    window.expect("costs its number to enter");
    assert_eq!(window.places_of("5").iter().filter(|place| place.y < 700.0).count(), 9);
    window.click("Plain");
    window.drag_on_board(&[[8.0, 6.0]]);
    window.expect("at a cost of 14.");
    window.keys("ctrl+s");
    let path = window.save_as("rough.test");
    window.keys("ctrl+z ctrl+z");
    window.expect("at a cost of 12.");
    window.expect_no("costs its number");
    window.drop_file(&path);
    window.keys("End");
    window.expect("at a cost of 14.");
}

#[test]
fn the_theme_and_larger_text_are_remembered() {
    let mut window = Tester::new(Opening::Usual);
    window.keys("F2 F4");
    let mut window = window.restart();
    assert_eq!(
        window.resource::<bevy::prelude::ClearColor>().0,
        bevy::prelude::Color::srgb_u8(255, 255, 255)
    );
    assert_eq!(window.context().zoom_factor(), 1.3);
    window.point_at(pos2(0.0, 0.0));
    window.keys("F4");
    assert!((window.context().zoom_factor() - 1.0).abs() < 1e-6);
}

#[test]
fn tab_goes_on_from_a_new_name_and_ctrl_s_saves_what_is_being_typed() {
    let mut window = Tester::new(sample("first-cut"));
    window.click("Blank");
    click_leaf(&mut window, "C");
    let label = window.place_of("Name");
    window.click_at(label + vec2(60.0, 0.0));
    window.type_text("End");
    window.keys("Tab l e a n ctrl+s");
    window.settle();
    assert!(std::fs::read_to_string(window.save_as("a.test")).unwrap().contains("A lean End"));
}

#[test]
fn the_way_back_has_a_cost_of_its_own() {
    let mut window = Tester::new(sample("toll-road"));
    window.click("Graph");
    let (start, goal) = (on_board(&window, "S"), on_board(&window, "G"));
    window.keys("o");
    for (from, to, keys) in [(start, goal, "Enter"), (goal, start, "5 Enter")] {
        window.drag(&[from, from.lerp(to, 0.5), to]);
        window.keys(keys);
    }
    assert!(on_board(&window, "1").distance(on_board(&window, "5")) > 20.0);
    window.keys("e End");
    window.expect("A*: cost 1,");
}
