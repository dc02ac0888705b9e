//! The arena claims no more than its games show.

use plyground::arena::{Estimate, Plan, Preset, Results};
use plyground::pacman::{AgentSpec, Ending, Played};
use plyground::search::Limits;
use plyground::{Error, Named, seed};
use rand::RngExt;
use serde_json::Value;

use crate::support::{folder_with, json, json_in, list, number, text};

/// A table of one level and one kind of ghost, whose agents got these scores.
fn table(scores: &[Vec<i32>]) -> Results {
    let agents = (1..=scores.len())
        .map(|depth| AgentSpec::parse("Minimax", &format!("depth={depth}")).unwrap());
    let plan = Plan {
        agents: agents.collect(),
        games: 1,
        max_moves: Some(1),
        ..Preset::Trap.plan().unwrap()
    };
    let mut results = plan.run(&Limits::default(), || {}).unwrap();
    for (row, scores) in results.rows.iter_mut().zip(scores) {
        row.games = (0..)
            .zip(scores)
            .map(|(game, &score)| Played { game, score, ..Played::default() })
            .collect();
    }
    results
}

/// One figure of each row.
fn column(arena: &Value, field: &str) -> Vec<f64> {
    list(&arena["results"]).iter().map(|row| number(&row[field])).collect()
}

fn assert_clear_lead(sentence: &Value, leader: &str) {
    let sentence = text(sentence);
    assert!(sentence.contains(leader) && sentence.ends_with("more than noise."), "{sentence}");
}

#[test]
fn every_preset_has_a_test_of_its_lesson() {
    let names: Vec<_> = Preset::NAMES.iter().map(|(name, _)| *name).collect();
    assert_eq!(names, ["trap", "beliefs", "depth"]);
}

#[test]
fn in_the_trap_alpha_beta_gives_up_and_expectimax_escapes_half_the_time() {
    let trap = json("arena --preset trap");
    assert_clear_lead(&trap["comparisons"][0], "ExpectimaxAgent depth=3 leads AlphaBetaAgent");
    assert_eq!(column(&trap, "counted"), [1.0, 100.0]);
    assert_eq!(column(&trap, "average_score")[0], -501.0);
    assert!((column(&trap, "win_rate_low")[1]..column(&trap, "win_rate_high")[1]).contains(&0.5));
}

#[test]
fn the_agent_whose_belief_is_true_leads() {
    let beliefs = json("arena --preset beliefs");
    assert_eq!(column(&beliefs, "counted"), [400.0; 4]);
    assert_clear_lead(&beliefs["comparisons"][0], "RandomGhost, ExpectimaxAgent");
    assert_clear_lead(&beliefs["comparisons"][1], "MinimaxGhost depth=3, AlphaBetaAgent");
    // False hope costs more than needless caution.
    let scores = column(&beliefs, "average_score");
    assert!(scores[2] - scores[3] > scores[1] - scores[0], "{scores:?}");
}

#[test]
fn depth_buys_wins_at_a_cost_that_multiplies() {
    let depth = json("arena --preset depth");
    assert_clear_lead(
        &depth["comparisons"][0],
        "depth=4,evalFn=better leads ExpectimaxAgent depth=1",
    );
    assert!(column(&depth, "win_rate_low")[3] > column(&depth, "win_rate_high")[0]);
    let nodes = column(&depth, "nodes_per_move");
    assert!(nodes.windows(2).all(|pair| pair[1] > 4.0 * pair[0]), "{nodes:?}");
}

#[test]
fn flags_change_a_preset_and_the_table_holds_the_games_that_pacman_plays() {
    let setting = "-l pocket -g Random -n 6 --seed 5 -a danger=-900";
    let arena = json(&format!("arena --preset depth {setting}"));
    assert_eq!(arena["results"][1]["agent"], "ExpectimaxAgent depth=2,evalFn=better,danger=-900");
    let alone = json(&format!("pacman -p Expectimax {setting}"));
    for field in ["games", "wins", "average_score"] {
        assert_eq!(arena["results"][1][field], alone[field]);
    }
}

#[test]
fn win_rates_have_wilson_intervals() {
    // 1 win in 3: (1 + z²/2 ± z √(2/3 + z²/4)) / (3 + z²), with z = 1.96.
    let mut results = table(&[vec![1, 2, 3]]);
    for (game, ending) in
        results.rows[0].games.iter_mut().zip([Ending::Win, Ending::Loss, Ending::Loss])
    {
        game.ending = ending;
    }
    let rate = results.rows[0].win_rate();
    assert!((rate.low - 0.0615).abs() < 1e-4 && (rate.high - 0.7923).abs() < 1e-4, "{rate:?}");
    assert_eq!(results.rows[0].cells()[3..5], ["33.3% (6-79)", "2.0 ± 2.5"]);
}

#[test]
fn games_that_cannot_differ_count_as_one() {
    let arena = json("arena -l labyrinth -p 'Search fn=bfs' -p 'Search fn=dfs' -g Minimax");
    let sentence = arena["comparisons"][0].as_str().unwrap();
    assert!(
        sentence.starts_with("On labyrinth without ghosts")
            && sentence.ends_with("in one game, which every seed repeats."),
        "{sentence}"
    );
    let row = &arena["results"][0];
    let expanded = number(&row["nodes_per_move"]) * number(&row["games"][0]["moves"]);
    assert_eq!(
        expanded.round(),
        json("path labyrinth --algorithm bfs")["expanded"].as_f64().unwrap()
    );
    assert!(row["played"] == 100 && row["counted"] == 1 && row["average_score_low"].is_null());
}

#[test]
fn a_few_games_that_agree_are_not_enough() {
    for (games, verdict) in [
        (1, "by 10 points: too few games to tell."),
        (5, "by 10 points: too few games to tell."),
        (6, "by 10 ± 0 points: more than noise."),
    ] {
        let sentence =
            table(&[(10..10 + games).collect(), (0..games).collect()]).comparisons().remove(0);
        assert!(sentence.ends_with(verdict), "{sentence}");
    }
    assert!(table(&[vec![1, 5], vec![5, 1]]).comparisons()[0].ends_with("tie: within the noise."));
}

#[test]
fn equal_agents_get_a_false_lead_in_one_table_of_twenty_at_most() {
    let (mut rng, mut results) = (seed::rng(&[1]), table(&vec![vec![0; 30]; 6]));
    let mut has_false_lead = |_: &u32| {
        for game in results.rows.iter_mut().flat_map(|row| &mut row.games) {
            game.score = rng.random_range(0..1000);
        }
        results.comparisons().iter().any(|sentence| sentence.contains("more than noise"))
    };
    let false_leads = (0..1000).filter(&mut has_false_lead).count();
    assert!((5..=50).contains(&false_leads), "{false_leads}");
}

#[test]
fn intervals_match_the_tables_of_students_t() {
    for (samples, t) in [(2, 12.7062), (10, 2.2622), (30, 2.0452), (1_000_000, 1.9600)] {
        let estimate = Estimate::mean((0..samples).map(|sample| f64::from(sample % 2)));
        let standard_error = 0.5 / f64::from(samples - 1).sqrt();
        assert!((estimate.margin() / standard_error - t).abs() < 1e-3, "{samples}");
    }
}

#[test]
fn a_forfeit_never_helps() {
    let arena = json(
        "arena -l pincer -p cmd:no-such-program -p 'AlphaBeta depth=3' -p 'Expectimax depth=3' -n 30",
    );
    let scores = |row: usize| {
        arena["results"][row]["games"].as_array().unwrap().iter().map(|game| number(&game["score"]))
    };
    assert!(scores(0).all(|forfeit| scores(1).chain(scores(2)).all(|played| forfeit < played)));
    assert_eq!(
        arena["comparisons"][1],
        "On pincer against RandomGhost, cmd:no-such-program played no game to its end, so it is not compared."
    );

    // A ghost that gives up takes nothing from Pacman, and gives him nothing.
    let mut results = table(&[vec![100, 300, -5], vec![0, 200, 900]]);
    let game = &mut results.rows[0].games[2];
    (game.forfeit, game.ending) = (Some(Error::new("it crashed")), Ending::Unfinished);
    assert_eq!(results.rows[0].score().value, 200.0);
    assert!(
        results.comparisons()[0]
            .contains("MinimaxAgent depth=1 leads MinimaxAgent depth=2 by 100 points")
    );
    assert!(results.forfeits().next().unwrap().starts_with("RandomGhost forfeited 1 game"));
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let folder = folder_with(&[("=1+1.lay", "%P.%")]);
    json_in(folder.path(), "arena -p Reflex -l ./=1+1.lay -n 2 --csv out.csv");
    assert!(
        std::fs::read_to_string(folder.path().join("out.csv")).unwrap().contains("\n\"'=1+1\",")
    );
}
