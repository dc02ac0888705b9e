use bevy::input::keyboard::Key;
use bevy::prelude::KeyCode;

use super::tictactoe::{click_square, marks};
use super::{Tester, game, sample};
use crate::launch::Opening;

#[test]
fn keys_do_not_reach_the_scene_behind_a_dialog() {
    let mut window = Tester::new(sample("first-cut"));
    for opener in ["ctrl+o", "ctrl+s", "F1"] {
        window.keys(opener);
        window.keys("n 5 p");
        assert_eq!(window.title(), "Game tree: first-cut", "{opener}");
        window.click(if opener == "F1" { "Close" } else { "🚫 Cancel" });
    }
    window.keys("n");
    assert!(window.title().starts_with("Game tree: exercise-"));
}

#[test]
fn a_digit_after_tab_is_meant_for_a_field() {
    let mut window = Tester::new(super::game("courtyard", "Keyboard", ""));
    for (scene, label) in
        [("1", "Seed"), ("2", "Time (ms)"), ("3", "Depth"), ("6", "Ghosts"), ("7", "Seed")]
    {
        window.keys(scene);
        let title = window.title().split(':').next().unwrap().to_owned();
        window.click_beside(label);
        window.keys("2 Tab Tab 5");
        assert!(window.title().starts_with(&title), "{title} became {}", window.title());
        window.keys("Escape");
    }
    window.keys("5");
    assert!(window.title().starts_with("Degrees"));
}

#[test]
fn the_enter_that_ends_a_number_marks_no_square() {
    let mut window = Tester::new(Opening::Usual);
    window.keys("2");
    window.click_beside("Depth");
    window.point_at(window.on_board([1.0, 1.0]));
    window.keys("4 Enter");
    assert_eq!(marks(&mut window), ".../.../...");
}

#[test]
fn the_digit_row_changes_scene_on_azerty() {
    use KeyCode::{Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7};
    let mut window = Tester::new(Opening::Usual);
    let row = [
        (Digit2, "é", "Tic-tac-toe"),
        (Digit3, "\"", "Game tree"),
        (Digit4, "'", "Paths"),
        (Digit5, "(", "Degrees"),
        (Digit6, "-", "Editor"),
        (Digit7, "è", "Arena"),
        (Digit1, "&", "Pacman"),
    ];
    for (place, sign, scene) in row {
        window.tap(place, Key::Character(sign.into()));
        window.settle();
        assert!(window.title().starts_with(scene), "{sign} gives {}", window.title());
    }
    window.tap(KeyCode::Numpad4, Key::ArrowLeft);
    window.settle();
    assert!(window.title().starts_with("Pacman"), "the keypad's arrow steers");
}

#[test]
fn help_pauses_whatever_plays() {
    let mut window = Tester::new(game("labyrinth", "Search", ""));
    let position = |window: &Tester| {
        let is_counter = |text: &&str| text.starts_with("move ") || text.starts_with("step ");
        window
            .texts()
            .into_iter()
            .rfind(|text| is_counter(text) && text.contains(" of "))
            .unwrap()
            .to_owned()
    };
    for start in ["Space", "3 r", "4 r", "2"] {
        window.keys(start);
        if start == "2" {
            click_square(&mut window, 0, 0);
        }
        window.keys("F1");
        window.expect("Change scene");
        let before = position(&window);
        window.seconds(2.0);
        window.keys("Escape");
        assert_eq!(position(&window), before, "{}", window.title());
        window.keys("Space");
        window.seconds(1.0);
        assert_ne!(position(&window), before, "{}", window.title());
    }
}

#[test]
fn the_view_zooms_pans_and_fits() {
    let mut window = Tester::new(game("courtyard", "Keyboard", ""));
    let corners = |window: &Tester| [[0.0, 0.0], [10.0, 0.0]].map(|point| window.on_board(point));
    let fitted = corners(&window);
    window.keys("+ +");
    let [left, right] = corners(&window);
    assert!((left.distance(right) / fitted[0].distance(fitted[1]) - 1.96).abs() < 0.01);
    let middle = bevy_egui::egui::pos2(500.0, 400.0);
    window.drag(&[middle, middle + [20.0, 0.0].into(), middle + [60.0, 0.0].into()]);
    assert!((corners(&window)[0].x - left.x - 60.0).abs() < 1.0);
    window.keys("f");
    assert_eq!(corners(&window), fitted);
}

#[test]
fn a_banner_goes_with_a_click_with_escape_or_if_it_is_good_news_with_time() {
    let mut window = Tester::new(Opening::Usual);
    for number in 0..4 {
        window.drop_file(&window.path(&format!("missing-{number}.lay")));
    }
    window.seconds(5.0);
    assert_eq!(window.places_of("Error").len(), 3);
    window.click("✖");
    window.expect_no("missing-3");
    window.keys("Escape");
    window.expect_no("Error");
    window.open_text("mine.toml", "danger = -1\n");
    window.expect("Done");
    window.seconds(4.0);
    window.expect_no("Done");
}

#[test]
fn a_mac_is_told_of_cmd_and_never_of_ctrl() {
    let mut window = Tester::new(super::game("courtyard", "Keyboard", ""));
    window.context().set_os(bevy_egui::egui::os::OperatingSystem::Mac);
    for button in ["Open…", "Replay…", "Copy link", "Open"] {
        window.point_at(window.place_of(button));
        window.seconds(1.0);
        window.expect("(Cmd+");
    }
    window.keys("F1");
    window.expect("Cmd+Z, Cmd+Y");
    window.expect_no("Ctrl");
}
