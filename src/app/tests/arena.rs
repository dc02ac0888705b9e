use bevy_egui::egui::vec2;

use super::Tester;
use crate::launch::Opening;

#[test]
fn a_plan_is_built_run_and_saved() {
    let mut window = Tester::new(Opening::Usual);
    window.keys("7");
    window.click_at(window.places_of("✖")[1]);
    window.click("Champion");
    window.type_text("Keyboard");
    window.keys("Enter");
    window.expect("KeyboardAgent cannot enter the arena");
    window.click("Keyboard");
    window.type_text("Greedy");
    window.click("Add");
    window.click_at(window.places_of("Add…")[0]);
    window.click("DirectionalGhost");
    window.click("Add…");
    window.click("duel");
    window.open_text("mine.lay", "%%%%%\n%P .%\n%%%%%\n");
    window.click_at(window.places_of("✖")[5]);
    window.set_number("Games", "3");
    window.expect("24 games");

    window.keys("Space");
    window.click("CSV…");
    let csv = std::fs::read_to_string(window.save_as("a.csv")).unwrap();
    assert!(
        csv.contains("GreedyAgent") && csv.contains("DirectionalGhost") && csv.contains("mine")
    );
    assert!(!csv.contains("Expectimax") && !csv.contains("duel"));
    window.click("JSON…");
    let json = std::fs::read(window.save_as("a.json")).unwrap();
    assert!(serde_json::from_slice::<serde_json::Value>(&json).is_ok());
}

#[test]
fn a_game_that_is_clicked_plays_out_as_it_did() {
    let mut window = Tester::new(Opening::Usual);
    window.keys("7");
    window.click("trap");
    window.expect("wins 0.0%   score -501.0");
    let best = window.place_of("522") + vec2(-30.0, -20.0);
    window.click_at(best);
    window.keys("Space");
    window.until_title("won");
    assert!(window.title().starts_with("Pacman: pincer"));
}
