use super::editor::level;
use super::paths::MAZE;
use super::trees::set_leaf;
use super::{Tester, sample};
use crate::launch::Opening;

fn kept_files(window: &Tester) -> Vec<std::path::PathBuf> {
    let mut files = crate::platform::files::list(&window.path("config/unsaved"));
    files.retain(|path| path.extension().is_some_and(|ending| ending == "json"));
    files
}

#[test]
fn a_signal_quits_without_asking_and_every_editors_work_comes_back() {
    let mut window = Tester::new(sample("first-cut"));
    set_leaf(&mut window, "4", "8");
    window.open_text("maze.txt", MAZE);
    window.drag_on_board(&[[3.0, 3.0], [3.0, 1.0]]);
    window.keys("6 n");
    let drawn = level(&window);
    window.signal.interrupt();
    window.frames(1);
    assert!(window.has_quit());

    let mut window = window.restart();
    window.expect("Your unsaved level is back, under Editor.");
    window.keys("6");
    window.expect("This is your unsaved level from last time.");
    assert_eq!((level(&window), window.title()), (drawn, "Editor: untitled (unsaved)"));
    window.keys("3");
    window.expect("the max node returns 6.");
    window.expect_no("level from last time");
    window.keys("4 End");
    window.expect("no path exists");
}

#[test]
fn work_reaches_the_disk_while_the_window_runs_and_goes_once_it_is_saved() {
    let mut window = Tester::new(Opening::Usual);
    window.keys("6 n");
    window.seconds(1.0);
    let [file] = &kept_files(&window)[..] else { panic!("one file is expected") };
    assert!(
        std::fs::read_to_string(file).unwrap().contains(level(&window).lines().nth(1).unwrap())
    );
    window.keys("ctrl+s");
    window.save_as("mine.lay");
    assert_eq!(kept_files(&window).len(), 0);
}

#[test]
fn a_second_window_leaves_the_first_ones_work_alone() {
    let mut first = Tester::new(Opening::Usual);
    first.keys("6 n");
    first.seconds(1.0);
    let mut second = Tester::in_folder(Opening::Usual, first.folder.clone());
    second.keys("6");
    assert_eq!(second.title(), "Editor: untitled");
    second.keys("n n");
    second.seconds(1.0);
    let mut drawn = [level(&first), level(&second)];
    drop(first);

    let third = second.restart();
    let fourth = Tester::in_folder(Opening::Usual, third.folder.clone());
    let mut recovered = [level(&third), level(&fourth)];
    drawn.sort();
    recovered.sort();
    assert_eq!(recovered, drawn);
}

#[test]
fn work_waits_for_another_start_if_the_command_line_opens_something_in_its_place() {
    let mut window = Tester::new(sample("first-cut"));
    set_leaf(&mut window, "4", "8");
    let folder = window.folder.clone();
    drop(window);
    let window = Tester::in_folder(sample("gamble"), folder);
    assert_eq!(window.title(), "Game tree: gamble");
    let mut window = window.restart();
    window.keys("3");
    window.expect("the max node returns 6.");
}

#[test]
fn damaged_work_is_set_aside() {
    let window = Tester::new(Opening::Usual);
    std::fs::create_dir_all(window.path("config/unsaved")).unwrap();
    std::fs::write(window.path("config/unsaved/level-1.json"), "{\"format\":").unwrap();
    let window = window.restart();
    window.expect("Unsaved work could not be read, and was set aside");
    assert!(window.path("config/unsaved/level-1.damaged").exists());
    window.restart().expect_no("set aside");
}

#[test]
fn two_windows_keep_each_others_recent_files() {
    let mut first = Tester::new(Opening::Usual);
    let mut second = Tester::in_folder(Opening::Usual, first.folder.clone());
    first.open_text("one.txt", MAZE);
    second.open_text("two.txt", MAZE);
    first.open_text("three.txt", MAZE);
    second.keys("1 l");
    second.click("pincer");

    let mut third = second.restart();
    third.click("Open");
    third.expect_row(&["three.txt", "two.txt", "one.txt"]);
    third.click("two.txt");
    third.until_title("Paths: two");
}

#[test]
fn work_that_something_else_has_taken_the_place_of_is_still_kept() {
    let mut window = Tester::new(sample("first-cut"));
    set_leaf(&mut window, "4", "8");
    window.keys("n 6 n");
    let drawn = level(&window);
    window.keys("1");
    window.click("Edit");
    assert_ne!(level(&window), drawn);
    window.keys("ctrl+q");
    window.expect("Your level is not saved");

    let mut window = window.restart();
    assert_eq!(level(&window), drawn);
    window.keys("3");
    window.expect("the max node returns 6.");
    window.keys("ctrl+z");
    let mut window = window.restart();
    window.keys("3");
    window.expect("the max node returns 5.");
}
