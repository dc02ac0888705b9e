use rand::RngExt;
use rand::seq::IndexedRandom;

use super::pacman::{Rounds, pacman_at, played};
use super::{Tester, by_hand, game};
use crate::grid::Direction::{East, North, West};
use crate::pacman::State;

/// A corridor with a side passage at x = 5.
const MAZE: &str = "%%%%%%%%%%%\n%%%%%.%%%%%\n%%%%% %%%%%\n%. P.....o%\n%%%%%%%%%%%";

/// Presses a key once Pacman has come this far east, and gives where he was and how he moves in the
/// next two frames.
fn turn_at(x: f32, key: &str) -> (Tester, f32, [f32; 2]) {
    let mut window = by_hand(MAZE);
    window.tap_key("Right");
    window.until(|window| pacman_at(window)[0] >= x - 0.15);
    window.tap_key(key);
    // The frame in which the key arrives is drawn before it is read.
    window.frames(1);
    let before = pacman_at(&mut window);
    window.frames(2);
    let after = pacman_at(&mut window);
    (window, before[0], [after[0] - before[0], after[1] - before[1]])
}

#[test]
fn pacman_turns_round_within_two_frames_anywhere_between_cells() {
    for x in [4.2, 4.35, 4.5, 4.65, 4.8, 4.95] {
        let (mut window, turned_at, [across, _]) = turn_at(x, "Left");
        assert!((-0.4..0.0).contains(&across), "{across} at {x}");
        window.until(|window| pacman_at(window) == [1.0, 1.0]);
        let was_taken_back = played(&window)[1] == West;
        let is_halfway = (turned_at - 4.5).abs() < 0.01;
        assert!(is_halfway || was_taken_back == (turned_at < 4.5), "at {turned_at}");
    }
}

#[test]
fn a_turn_is_taken_from_the_nearest_cell_a_little_early_or_late() {
    for x in [4.7, 4.85, 5.1, 5.25] {
        let (mut window, _, [_, up]) = turn_at(x, "Up");
        assert!(up > 0.0, "at {x}");
        window.until(|window| pacman_at(window) == [5.0, 3.0]);
        assert_eq!(played(&window)[..4], [East, East, North, North]);
        assert_eq!(window.resource::<Rounds>().score(4), 30 - 4);
    }
}

#[test]
fn a_capsule_is_not_taken_back() {
    let mut window = by_hand("%%%%%%%\n%.Po  %\n%%%%%%%");
    window.tap_key("Right");
    window.until(|window| window.resource::<Rounds>().length() == 1);
    window.keys("Left");
    window.until_title("won");
    assert_eq!(played(&window), [East, West, West]);
}

#[test]
fn any_steering_gives_a_legal_game_in_which_nobody_jumps() {
    let arrows = ["Left", "Right", "Up", "Down"];
    let mut rng = crate::seed::rng(&[1]);
    let mut window = Tester::new(game("courtyard", "Keyboard", ""));
    for _ in 0..120 {
        window.tap_key(arrows.choose(&mut rng).unwrap());
        for _ in 0..rng.random_range(1..6) {
            let before = pacman_at(&mut window);
            window.frames(1);
            let after = pacman_at(&mut window);
            assert!((after[0] - before[0]).hypot(after[1] - before[1]) < 0.5);
        }
    }
    let history = window.resource::<Rounds>();
    let mut state: State = history.position_at(0);
    state.play_all(played(&window)).unwrap();
    assert_eq!(state.to_text(), history.position().to_text());
}
