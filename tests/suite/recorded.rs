//! The rules and the textbook searches, against games recorded on the course's engine.

use std::collections::BTreeSet;
use std::path::Path;

use plyground::Named;
use plyground::grid::Direction;
use plyground::pacman::{AgentSpec, BUILT_IN, GhostSpec, Layout, State, Turn};
use plyground::search::Limits;
use serde_json::{Value, json};

use crate::support::{ROOT, json, json_lines, list, number, text};

fn games() -> Vec<Value> {
    json_lines(&Path::new(ROOT).join("tests/recorded/pacman-games.jsonl"))
}

/// Replays a recorded game whose layout is a path from `folder`, and compares every state and
/// search. tests/README.md describes the format.
pub fn check_game(folder: &Path, game: &Value) {
    let layout = Layout::read(&folder.join(text(&game["layout"]))).unwrap();
    let start = State::new(layout.into(), number(&game["ghosts"]) as usize);
    let moves = text(&game["moves"]).split_whitespace();
    let moves: Vec<_> = moves.map(|name| Direction::from_name(name).unwrap()).collect();
    for check in list(&game["checks"]) {
        let place = format!("{} after {} moves", game["layout"], check["after"]);
        let mut state = start.clone();
        state.play_all(moves[..number(&check["after"]) as usize].iter().copied()).unwrap();
        assert_eq!(state.to_json(), check["state"], "{place}");
        for expected in check["searches"].as_array().into_iter().flatten() {
            let agent = AgentSpec::parse(text(&expected["agent"]), text(&expected["args"]));
            let mut agent = agent.unwrap().build(&GhostSpec::parse("Random", "").unwrap());
            let verdict = agent.decide(&mut state, &mut Turn::explained(0, &Limits::default()));
            let found = verdict.unwrap().search.unwrap();
            assert_eq!(
                json!([found.action, found.generated]),
                json!([expected["action"], expected["generated"]]),
                "{place}: {expected}"
            );
            assert!((found.value - number(&expected["value"])).abs() < 1e-6, "{place}: {expected}");
        }
    }
}

#[test]
fn games_on_our_levels_agree_with_the_courses_engine() {
    for game in games() {
        check_game(Path::new(ROOT), &game);
    }
}

#[test]
fn analyze_gives_the_recorded_figures_with_and_without_tuning() {
    for game in games() {
        let check =
            list(&game["checks"]).iter().rfind(|check| check["searches"].is_array()).unwrap();
        let moves = text(&game["moves"]).split(' ').take(number(&check["after"]) as usize);
        let moves = moves.collect::<Vec<_>>().join(" ");
        let position = format!("-l {} -k {} --moves '{moves}'", game["layout"], game["ghosts"]);
        for expected in list(&check["searches"]) {
            let line =
                format!("analyze {position} -p {} -a {}", expected["agent"], expected["args"]);
            let (plain, tuned) = (json(&line), json(&format!("{line} -a tuned=true")));
            assert_eq!(plain["state"], check["state"], "{line}");
            assert_eq!(plain["search"]["generated"], expected["generated"], "{line}");
            for found in [&plain["search"], &tuned["search"]] {
                assert_eq!(found["action"], expected["action"], "{line}");
                assert!(
                    (number(&found["value"]) - number(&expected["value"])).abs() < 1e-6,
                    "{line}"
                );
            }
        }
    }
}

#[test]
fn every_built_in_level_has_a_recorded_game() {
    let recorded: BTreeSet<_> =
        games().iter().map(|game| text(&game["layout"]).to_owned()).collect();
    assert_eq!(
        recorded,
        BUILT_IN.iter().map(|level| format!("levels/{}.lay", level.name)).collect()
    );
}
