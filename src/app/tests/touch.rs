//! Phones and tablets.

use bevy_egui::egui::{Pos2, pos2, vec2};

use super::{Tester, game, sample};
use crate::launch::Opening;
use crate::lessons::Course;

fn phone(opening: Opening) -> Tester {
    let mut window = Tester::new(opening);
    window.hold(390.0, 844.0);
    window
}

fn spread_fingers(window: &mut Tester, centre: Pos2) {
    let apart = |gap: f32| [centre - vec2(gap, 0.0), centre + vec2(gap, 0.0)];
    window.touch(&[&apart(20.0), &apart(21.0), &apart(40.0), &apart(60.0)]);
}

fn cell_size(window: &Tester) -> f32 {
    window.on_board([1.0, 0.0]).x - window.on_board([0.0, 0.0]).x
}

#[test]
fn one_finger_steers_round_a_corner_without_lifting() {
    let mut window = phone(game("horizon", "Keyboard", ""));
    window.expect("Swipe on the board to steer.");
    window.touch(&[&[pos2(100.0, 300.0)], &[pos2(110.0, 302.0)]]);
    assert!(window.title().contains("move 0"), "a small slip is no swipe");
    let mut steps = vec![[pos2(100.0, 300.0)]];
    steps.extend([[pos2(140.0, 305.0)]; 30]);
    steps.push([pos2(145.0, 350.0)]);
    window.touch(&steps.iter().map(|step| &step[..]).collect::<Vec<_>>());
    window.until_title("won");
}

#[test]
fn a_pinch_zooms_and_neither_steers_nor_marks_nor_paints() {
    for (key, title) in [("1", "move 0"), ("2", "move 0"), ("4", "Paths"), ("6", "untitled")] {
        let mut window = phone(game("courtyard", "Keyboard", ""));
        window.keys(key);
        let before = cell_size(&window);
        spread_fingers(&mut window, pos2(195.0, 350.0));
        assert!(cell_size(&window) > 1.9 * before, "{key}: {before} to {}", cell_size(&window));
        assert!(window.title().contains(title) && !window.title().contains("unsaved"));
        assert!(!window.restart().shows("unsaved"), "{key}");
    }
}

#[test]
fn a_tap_marks_a_square_paints_a_cell_and_picks_a_game() {
    let mut window = phone(Opening::Usual);
    window.tap_text("Tic-tac-toe");
    window.touch(&[&[window.on_board([0.0, 0.0])]]);
    window.until_title("move 2");

    window.tap_text("Editor");
    window.touch(&[&[window.on_board([3.0, 3.0])]]);
    window.until_title("unsaved");

    window.tap_text("Arena");
    window.tap_text("▶ Run");
    window.touch(&[&[window.places_of("against random ghosts on pincer")[0] + vec2(0.0, 70.0)]]);
    window.until_title("Pacman: pincer");
}

#[test]
fn a_slow_tap_counts() {
    let mut window = phone(Opening::Usual);
    let place = [window.place_of("Tic-tac-toe")];
    window.touch(&[&place[..]; 120]);
    window.until_title("X to move, move 0");
    let square = [window.on_board([0.0, 0.0])];
    window.touch(&[&square[..]; 120]);
    window.until_title("move 2");
}

#[test]
fn a_tap_picks_a_leaf_to_drag() {
    let mut window = phone(sample("first-cut"));
    let leaf = window.place_of("10");
    window.touch(&[&[leaf]]);
    window.touch(&[&[leaf], &[leaf + vec2(20.0, 0.0)], &[leaf + vec2(40.0, 0.0)]]);
    window.expect("unsaved");
}

#[test]
fn the_panel_is_a_drawer_that_keeps_its_swipes() {
    let mut window = phone(game("courtyard", "Keyboard", ""));
    window.expect_no("Browse…");
    window.tap_text("☰ Panel");
    window.seconds(0.3);
    window.expect("Browse…");
    window.touch(&[&[pos2(300.0, 560.0)], &[pos2(200.0, 560.0)]]);
    assert!(window.title().contains("move 0"));
    window.touch(&[&[pos2(15.0, 400.0)]]);
    window.seconds(0.3);
    window.expect_no("Browse…");
    window.keys("6 n");
    window.until_title("unsaved");
}

#[test]
fn nothing_crosses_the_edge_of_a_small_screen() {
    let mut window = Tester::new(Opening::Usual);
    for (width, height) in
        [(360.0, 640.0), (390.0, 844.0), (844.0, 390.0), (820.0, 1180.0), (1180.0, 820.0)]
    {
        window.hold(width, height);
        let check = |window: &mut Tester, what: &str| {
            window.seconds(0.3);
            assert_eq!(window.clipped_texts(), [""; 0], "{what} at {width} x {height}");
        };
        for keys in [
            "1", "g", "i", "i", "l", "Escape 2", "i", "3", "i", "4", "i", "i", "5", "i", "6", "i",
            "7 Space", "i", "Escape s", "i", "Escape s", "F1",
        ] {
            window.keys(keys);
            check(&mut window, keys);
        }
        for keys in ["Escape 1 g w", "Space Home", "y", "j", "c", "2 Up Enter", "Home", "y", "c"] {
            window.keys(keys);
            window.seconds(0.5);
            check(&mut window, keys);
        }
        for keys in ["3 e", "p", "c", "s", "ctrl+e", "Escape p 4 n", "s s", "e", "e 5 Home . ."] {
            window.keys(keys);
            check(&mut window, keys);
        }
        window.keys("Escape");
        window.tap_text("Lessons");
        check(&mut window, "the menu");
        window.tap_text("1. Depth first or breadth first?");
        for lesson in &Course::built_in().lessons {
            window.expect(&lesson.question);
            check(&mut window, &lesson.title);
            window.keys("]");
        }
    }
}
