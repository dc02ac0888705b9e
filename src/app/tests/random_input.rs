//! Seeded random keys, clicks and drags. `PLYGROUND_MONKEY` sets the number of seeds.

use bevy_egui::egui::pos2;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::{Tester, game};
use crate::app::history::History;
use crate::app::scenes::pacman::actors::Ghost;
use crate::app::scenes::tictactoe::marks::PlacedMark;
use crate::app::ui::dialogs::Dialogs;
use crate::pacman::State;
use crate::tictactoe::Board;

const KEYS: &str = "1 1 2 2 3 4 5 6 7 Space Space , . Home End r t i h v n p e c f l a g y y j x b s w m + - \
                    Enter Left Up Right Down Tab Escape ctrl+z ctrl+y F1";

#[test]
fn the_entities_follow_the_games_whatever_the_user_does() {
    let seeds = std::env::var("PLYGROUND_MONKEY").map_or(2, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let mut rng = crate::seed::rng(&[seed]);
        let mut window = Tester::hurried(game("pocket", "Expectimax", ""));
        for _ in 0..200 {
            let [here, there] =
                [(); 2].map(|()| pos2(rng.random_range(0.0..1280.0), rng.random_range(0.0..900.0)));
            match rng.random_range(0..10) {
                0..5 => window.keys(KEYS.split_whitespace().choose(&mut rng).unwrap()),
                5..8 => {
                    let text = window.texts().choose(&mut rng).unwrap().to_string();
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
