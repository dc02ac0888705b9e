use std::sync::Arc;

use bevy::window::WindowCloseRequested;

use super::Tester;
use crate::app::undo::UndoStack;
use crate::launch::Opening;
use crate::pacman::{Sketch, Style, generate};

const LEVEL: &str = "%%%%%%%\n%     %\n%P   .%\n%     %\n%%%%%%%\n";

pub fn level(window: &Tester) -> String {
    window.resource::<UndoStack<Arc<Sketch>>>().content().to_lay()
}

fn editing(text: &str) -> (Tester, std::path::PathBuf) {
    let mut window = Tester::new(Opening::Usual);
    window.keys("6");
    let path = window.open_text("mine.lay", text);
    (window, path)
}

#[test]
fn each_stroke_is_one_step_to_undo() {
    let (mut window, _) = editing(LEVEL);
    window.drag_on_board(&[[3.0, 1.0], [3.0, 2.0], [3.0, 3.0]]);
    assert_eq!(level(&window), "%%%%%%%\n%  %  %\n%P % .%\n%  %  %\n%%%%%%%\n");
    window.expect("cannot reach");
    window.keys("c m");
    window.drag_on_board(&[[1.0, 3.0]]);
    assert_eq!(level(&window), "%%%%%%%\n%o % o%\n%P % .%\n%  %  %\n%%%%%%%\n");
    window.keys("ctrl+z ctrl+z");
    assert_eq!((level(&window).as_str(), window.title()), (LEVEL, "Editor: mine"));
    window.keys("ctrl+y");
    assert_eq!(window.title(), "Editor: mine (unsaved)");
}

#[test]
fn a_shape_follows_the_pointer_and_there_is_one_pacman() {
    let (mut window, _) = editing(LEVEL);
    window.keys("d");
    window.click("Frame");
    window.drag_on_board(&[[2.0, 1.0], [5.0, 2.0], [4.0, 3.0]]);
    window.keys("p");
    window.drag_on_board(&[[1.0, 1.0], [3.0, 2.0]]);
    assert_eq!(level(&window), "%%%%%%%\n% ... %\n% .P..%\n% ... %\n%%%%%%%\n");
    window.keys("g");
    window.click("Line");
    window.drag_on_board(&[[1.0, 1.0], [1.0, 3.0], [1.0, 2.0]]);
    window.keys("a");
    assert_eq!(level(&window), "%%%%%%%\n%.....%\n%G.P..%\n%G....%\n%%%%%%%\n");
}

#[test]
fn a_level_is_generated_resized_and_tried_out() {
    let mut window = Tester::new(Opening::Usual);
    window.keys("6 n n");
    assert_eq!(level(&window), generate(Style::Arcade, 19, 11, 2, 2).unwrap().to_lay());
    window.keys("e");
    assert_eq!(window.title(), "Pacman: untitled, move 0, score 0");
    window.keys("e");
    window.click("Find a path");
    assert_eq!(window.title(), "Paths: untitled");
    window.keys("6");
    // The click on the button is also what ends the typing.
    window.click_beside("Size");
    window.type_text("25");
    window.click("Resize");
    window.expect("25 × 11, unsaved");
    window.click("Clear");
    assert!(!level(&window).contains('.'));
}

#[test]
fn saving_leaves_a_file_that_has_changed_outside_alone() {
    let (mut window, path) = editing(LEVEL);
    let on_disk = || std::fs::read_to_string(&path).unwrap();
    window.keys("a ctrl+s");
    assert_eq!((on_disk(), window.title()), (level(&window), "Editor: mine"));

    let theirs = "%%%%\n%P.%\n%%%%\n";
    std::fs::write(&path, theirs).unwrap();
    window.keys("Escape ctrl+z ctrl+s");
    window.settle();
    window.expect("mine.lay has changed on disk");
    window.click("Cancel");
    assert_eq!((on_disk().as_str(), window.title()), (theirs, "Editor: mine (unsaved)"));

    window.keys("ctrl+s");
    window.settle();
    window.click("Replace it");
    assert_eq!((on_disk().as_str(), window.title()), (LEVEL, "Editor: mine"));

    std::fs::write(&path, theirs).unwrap();
    window.keys("Escape a ctrl+s");
    window.settle();
    window.click("Save as…");
    let copy = window.save_as("copy.lay");
    assert_eq!((on_disk().as_str(), window.title()), (theirs, "Editor: copy"));
    assert_eq!(std::fs::read_to_string(copy).unwrap(), level(&window));
}

#[test]
fn a_file_that_saving_would_shorten_is_not_written_unasked() {
    let (mut window, _) = editing(&LEVEL.replace("P ", "Px"));
    window.keys("ctrl+s");
    window.expect("untitled.lay");
}

#[test]
fn quitting_asks_about_an_unsaved_level() {
    let (mut window, _) = editing(LEVEL);
    window.keys("a 1 ctrl+q");
    window.click("Back to the editor");
    assert_eq!((window.title(), window.has_quit()), ("Editor: mine (unsaved)", false));

    let close = WindowCloseRequested { window: bevy::prelude::Entity::PLACEHOLDER };
    window.app.world_mut().write_message(close);
    window.settle();
    window.click("Quit without saving");
    assert!(window.has_quit());
    let mut window = window.restart();
    window.keys("6");
    assert_eq!(window.title(), "Editor: untitled");
}
