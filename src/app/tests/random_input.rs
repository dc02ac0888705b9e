//! Seeded random keys, clicks and drags. `PLYGROUND_MONKEY` sets the number of seeds.

use bevy_egui::egui::pos2;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::{Tester, game, sample};
use crate::app::history::History;
use crate::app::scenes::pacman::actors::Ghost;
use crate::app::scenes::tictactoe::marks::PlacedMark;
use crate::app::ui::dialogs::Dialogs;
use crate::pacman::State;
use crate::seed::Rng;
use crate::tictactoe::Board;

const KEYS: &str = "1 1 2 2 3 4 5 6 7 Space Space , . Home End r t i h v n p e c f l a g y y j x b s w m + - \
                    Enter Left Up Right Down Tab Escape ctrl+z ctrl+y F1";

const BUILDING_KEYS: &str = "e e p a a o t s g c n 7 Delete Enter Enter Tab Escape Home End . PageDown ctrl+z ctrl+z ctrl+y";

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("PLYGROUND_MONKEY").map_or(2, |seeds| seeds.parse().unwrap())
}

/// One key, click or drag, after which nothing may have failed.
fn act(window: &mut Tester, keys: &str, rng: &mut Rng) {
    let [here, there] =
        [(); 2].map(|()| pos2(rng.random_range(0.0..1280.0), rng.random_range(0.0..900.0)));
    match rng.random_range(0..10) {
        0..5 => window.keys(keys.split_whitespace().choose(rng).unwrap()),
        5..8 => {
            let text = window.texts().choose(rng).unwrap().to_string();
            window.click(&text);
        }
        8 => window.click_at(here),
        _ => window.drag(&[here, here.lerp(there, 0.5), there]),
    }
    // No input may reach a file dialog, which could save outside the test's folder.
    while window.resource::<Dialogs>().is_open() {
        window.keys("Escape");
    }

    window.expect_no("a fault in Plyground");
}

#[test]
fn building_and_practice_outlast_whatever_the_user_does() {
    for seed in seeds() {
        let mut rng = crate::seed::rng(&[seed]);
        let (name, scene) = [("deep-cut", "3"), ("toll-road", "4")][seed as usize % 2];
        let mut window = Tester::hurried(sample(name));
        for _ in 0..300 {
            act(&mut window, BUILDING_KEYS, &mut rng);
            if !["Game tree", "Paths"].iter().any(|title| window.title().starts_with(title)) {
                window.keys(&format!("Escape {scene}"));
            }
        }
    }
}

#[test]
fn the_entities_follow_the_games_whatever_the_user_does() {
    for seed in seeds() {
        let mut rng = crate::seed::rng(&[seed]);
        let mut window = Tester::hurried(game("pocket", "Expectimax", ""));
        for _ in 0..200 {
            act(&mut window, KEYS, &mut rng);
            if window.title().starts_with("Pacman") {
                let ghosts = window.resource::<History<State>>().position().ghosts().len();
                assert_eq!(window.count::<Ghost>(), ghosts, "seed {seed}");
            } else if window.title().starts_with("Tic-tac-toe") {
                let marks = window.resource::<History<Board>>().position().moves_made();
                assert_eq!(window.count::<PlacedMark>(), marks, "seed {seed}");
            }
        }
    }
}
