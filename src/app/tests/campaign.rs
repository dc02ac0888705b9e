use super::pacman::Rounds;
use super::{Tester, by_hand};
use crate::app::progress::{Challenge, Progress};
use crate::grid::Direction;
use crate::launch::Opening;
use crate::pacman::{CAMPAIGN, Judge};
use crate::search::{Game, Limits};

/// Plays by the keys, one move at a time, as the hints would advise.
fn play_well(window: &mut Tester, stage: usize) {
    let setup = CAMPAIGN[stage].setup();
    let mut judge = Judge::new(&setup.start(), &setup.ghosts);
    while window.resource::<Rounds>().position().outcome().is_none() {
        let history = window.resource::<Rounds>();
        let (number, mut state) = (history.cursor(), history.position().clone());
        let key = match judge.hint(number, &mut state, &Limits::default()).unwrap().verdict.action {
            Direction::West => "Left",
            Direction::East => "Right",
            Direction::North => "Up",
            Direction::South => "Down",
            Direction::Stop => "q",
        };
        window.tap_key(key);
        window.until(|window| window.resource::<Rounds>().cursor() > number);
        window.keys("Space");
    }
}

#[test]
fn the_first_screen_is_one_key_from_playing_watching_or_a_lesson() {
    let mut window = Tester::new(Opening::Usual);
    for invitation in ["Play", "Watch an AI", "Take a lesson", "0 of 36 stars", "12. Citadel"] {
        window.expect(invitation);
    }
    window.keys("Left");
    window.until_title("Pacman: porch, move 1");
    window.keys("g w");
    window.until_title("Pacman: courtyard, move 2");
    window.keys("g t");
    window.click("1. Depth first or breadth first?");
    window.until_title("Paths: maze");
    window.keys("1");
    window.click("3. Garden");
    window.expect(CAMPAIGN[2].purpose);
}

#[test]
fn a_win_earns_stars_that_are_kept_and_leads_to_the_next_level() {
    let mut window = Tester::new(Opening::Usual);
    window.keys("Enter");
    window.set_number("Seed", "1");
    play_well(&mut window, 0);
    let score = window.resource::<Rounds>().position().score();
    window.until(|window| window.shows("Victory"));
    window.keys("Enter");
    window.until_title("Pacman: cloister, move 0");

    let window = window.restart();
    let stars = CAMPAIGN[0].stars(score);
    window.expect(&format!("{stars} of 36 stars"));
    window.expect("Level 2. Cloister");
    let best = window.resource::<Progress>().best(&Challenge::of(&CAMPAIGN[0].setup())).unwrap();
    assert_eq!((best.score, best.stars), (score, stars));
}

#[test]
fn any_layout_keeps_a_best_score_unless_the_game_had_help() {
    let mut window = by_hand("%%%%%%%\n% P  .%\n%%%%%%%");
    let finish = |window: &mut Tester| {
        window.keys("Right");
        window.until(|window| window.shows("Victory"));
    };
    window.keys("h");
    finish(&mut window);
    window.expect("sets no best score");
    window.expect_no("best 507");

    window.keys("h Enter Left");
    window.until_title("move 3");
    finish(&mut window);
    let slow = window.resource::<Rounds>().position().score();
    window.expect(&format!("best {slow}"));
    window.keys("Home . Right");
    window.until(|window| window.shows("sets no best score"));
    window.expect(&format!("best {slow}"));

    window.click("Again");
    finish(&mut window);
    window.expect(&format!("A new best! It was {slow}."));
    window.keys("Escape");
    window.expect_no("Victory");
    let mut window = window.restart();
    window.open_text("renamed.lay", "%%%%%%%\r\n% P  .%\r\n%%%%%%%\r\n");
    window.expect("renamed  ·  best 507");
}

#[test]
fn a_level_that_is_picked_from_a_stage_is_played_with_the_usual_players() {
    let mut window = Tester::new(Opening::Usual);
    window.click("12. Citadel");
    window.expect("Minimax ghosts");
    window.keys("l");
    window.click("pocket");
    window.expect("Random ghosts");
}
