//! A link must bring back in another window what was on the screen.

use super::lessons::lesson;
use super::tester::Copied;
use super::{Tester, game, sample};
use crate::app::messages::{Open, OpenLink};
use crate::launch::Opening;
use crate::link::{Link, Subject};

fn copy_link(window: &mut Tester) -> String {
    window.keys("ctrl+k");
    window.expect("The link is copied");
    window.keys("Escape");
    window.resource::<Copied>().0.clone()
}

fn open_link(window: &mut Tester, address: &str) {
    window.app.world_mut().write_message(OpenLink(address.to_owned()));
    window.seconds(0.5);
}

/// The title and the texts on the screen, less the times that searches took.
fn screen(window: &Tester) -> Vec<String> {
    let is_timed = |text: &&str| ["µs", " ms", " ns"].iter().any(|unit| text.contains(unit));
    let texts = window.texts().into_iter().filter(|text| !is_timed(text));
    texts.chain([window.title()]).map(str::to_owned).collect()
}

/// Opens a link to `window` in a fresh one, checks that it looks the same, and returns it.
#[track_caller]
fn follow_link(window: &mut Tester) -> Tester {
    window.seconds(1.5);
    let address = copy_link(window);
    let mut other = Tester::new(Opening::Usual);
    open_link(&mut other, &address);
    assert_eq!(screen(&other), screen(window));
    other
}

#[test]
fn a_game_opens_at_its_move_and_goes_on_the_same_way() {
    let mut window = Tester::new(game("pocket", "Expectimax", "depth=3,evalFn=better"));
    window.keys(". . . . . . , ,");
    let address = copy_link(&mut window);
    let mut other = Tester::new(Opening::Link(Link::parse(&address).unwrap()));
    other.expect("move 4 of 6");
    other.expect("Inspector");
    for window in [&mut window, &mut other] {
        window.keys("Space");
        window.until(|window| window.title().contains("won") || window.title().contains("lost"));
    }
    assert_eq!(other.title(), window.title());
}

#[test]
fn a_search_tree_opens_at_its_step() {
    let mut window = Tester::new(game("pincer", "AlphaBeta", "depth=2"));
    window.keys("t Home . . .");
    follow_link(&mut window).expect("step 3 of");
}

#[test]
fn tic_tac_toe_keeps_its_moves_and_its_players() {
    let mut window = Tester::new(Opening::Usual);
    window.keys("2 Up Enter");
    window.until_title("move 2");
    window.seconds(1.0);
    let address = copy_link(&mut window);
    let mut other = Tester::new(Opening::Link(Link::parse(&address).unwrap()));
    assert_eq!(super::tictactoe::marks(&mut other), super::tictactoe::marks(&mut window));
    other.keys("Up Down Enter");
    other.until_title("move 4");
}

#[test]
fn a_tree_keeps_its_lesson_its_step_and_its_practice() {
    let mut window = lesson("alpha-beta");
    window.keys("Home . . .");
    follow_link(&mut window).expect("Step through the search");
    window.keys("p");
    follow_link(&mut window).expect("Check");
}

#[test]
fn a_race_keeps_its_lanes_its_switches_and_its_step() {
    let mut window = lesson("greedy");
    window.choose("Ties", "deepest");
    window.keys("Home . . . . .");
    follow_link(&mut window).expect("step 5 of");
    let mut window = Tester::new(sample("inconsistent"));
    window.keys("End");
    follow_link(&mut window).expect("cost 10");
}

#[test]
fn the_other_scenes_have_links_too() {
    let mut window = Tester::new(Opening::Degrees(None, Vec::new()));
    follow_link(&mut window).expect("of separation");

    window.keys("6 n");
    let mut other = Tester::new(Opening::Usual);
    open_link(&mut other, &copy_link(&mut window));
    assert_eq!(copy_link(&mut other), copy_link(&mut window));
    other.expect("This level can be won");

    window.keys("7 Space");
    follow_link(&mut window).expect("Each mark is a game");
}

#[test]
fn the_site_is_asked_for_once() {
    let mut window = Tester::new(Opening::Usual);
    assert!(copy_link(&mut window).starts_with("plyground:#v1."));
    window.keys("ctrl+k");
    window.click("https://");
    window.type_text("https://example.org/ai/");
    assert!(window.resource::<Copied>().0.starts_with("https://example.org/ai/#v1."));
    assert!(copy_link(&mut window.restart()).starts_with("https://example.org/ai/#v1."));
}

#[test]
fn a_pasted_link_that_was_cut_short_says_so_and_changes_nothing() {
    let mut window = Tester::new(sample("gamble"));
    window.click("Open");
    window.click("Paste a link…");
    window.type_text("https://example.org/#v1.eNp");
    window.keys("Enter");
    window.expect("cut short");
    assert_eq!(window.title(), "Game tree: gamble");
}

#[test]
fn a_link_does_not_replace_unsaved_work_or_reach_a_file() {
    let mut window = Tester::new(Opening::Usual);
    window.keys("6 n");
    let file = window.path("mine.lay");
    std::fs::write(&file, "mine").unwrap();
    let Subject::Level { sketch, .. } = Link::parse(&copy_link(&mut window)).unwrap().subject
    else {
        panic!("the editor's link holds no level")
    };
    let link = Link::new(Subject::Level { name: file.display().to_string(), sketch });
    open_link(&mut window, &link.to_address("").unwrap());
    window.expect("Undo brings it back");
    window.keys("ctrl+s");
    window.expect("File name");
    assert_eq!(std::fs::read_to_string(file).unwrap(), "mine");
}

#[test]
fn no_link_makes_the_window_fail() {
    let mut window = Tester::hurried(Opening::Usual);
    for link in crate::link::tests::extreme_links() {
        window.app.world_mut().write_message(Open::new(Opening::Link(link.clone())));
        window.frames(8);
        assert!(!window.shows("fault in Plyground"), "{link:?}: {:?}", window.texts());
    }
}
