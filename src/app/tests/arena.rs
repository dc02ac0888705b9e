use bevy_egui::egui::vec2;

use super::Tester;
use crate::launch::Opening;

#[test]
fn a_plan_is_built_run_and_saved() {
    let mut window = Tester::new(Opening::Usual);
    window.keys("7");
    window.click_at(window.places_of("✖")[1]);
    window.click("Add an agent");
    window.click_beside("Player");
    window.expect_no("Steer Pacman yourself");
    window.click("Greedy");
    window.click("Add ghosts");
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
    window.click("Trap");
    window.expect_row(&["Alpha-beta, depth 3", "-501.0 (same every game)", "wins 0.0%"]);
    let best = window.place_of("522") + vec2(-30.0, -20.0);
    window.click_at(best);
    window.keys("Space");
    window.until_title("won");
    assert!(window.title().starts_with("Pacman: pincer"));
}

#[test]
fn the_table_and_the_chart_come_first_and_sentences_on_request() {
    let mut window = Tester::new(Opening::Usual);
    window.keys("7");
    window.set_number("Games", "4");
    window.click("Expectimax, depth 3");
    window.choose("Player", "Alpha-beta");
    window.set_number("Depth", "1");
    window.keys("Space");
    window.expect_row(&["Random ghosts", "Alpha-beta, depth 3"]);
    window.expect_row(&["1", "2", "3"]);
    window.expect("● Alpha-beta against random ghosts");
    window.expect_no("On pincer");
    window.click("Is the lead real?");
    window.expect("On pincer against RandomGhost");
}

#[test]
fn two_agents_play_one_seed_side_by_side_from_where_they_part() {
    let mut window = Tester::new(Opening::Usual);
    window.keys("7 s");
    window.expect("They part at move 1");
    window.expect("A plays West. Against ghosts that play perfectly, every move loses");
    window.expect("B plays Stop.");
    window.expect("A: Caught at move 1, with -501 points.");
    window.keys("End");
    let plan = crate::arena::Preset::Trap.plan().unwrap();
    let results = plan.run(&crate::search::Limits::default(), || {}).unwrap();
    let played = &results.rows[1].games[0];
    window.expect(&format!("at move {}, with {} points.", played.moves, played.score));
    window.keys("d");
    window.until_title("side by side, move 0");
    window.choose("Agent B", "Alpha-beta, depth 3");
    window.expect("They play the same game");
    window.keys("s");
    window.expect("EXPERIMENTS");
}
