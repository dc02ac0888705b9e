//! The arena claims no more than its games show.

use plyground::arena::{Estimate, Plan, Preset, Results};
use plyground::pacman::{AgentSpec, Ending, Played};
use plyground::search::Limits;
use plyground::{Error, seed};
use rand::RngExt;

use crate::support::{folder_with, json, json_in, number};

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

#[test]
fn the_presets_show_what_they_claim() {
    let trap = json("arena --preset trap");
    assert!(trap["comparisons"][0].as_str().unwrap().ends_with("more than noise."));
    assert_eq!([&trap["results"][0]["counted"], &trap["results"][1]["counted"]], [1, 100]);

    let beliefs = json("arena --preset beliefs");
    assert!(beliefs["results"].as_array().unwrap().iter().all(|row| row["counted"] == 400));
    for (place, leader) in
        ["RandomGhost, ExpectimaxAgent", "MinimaxGhost depth=3, AlphaBetaAgent"].iter().enumerate()
    {
        let sentence = beliefs["comparisons"][place].as_str().unwrap();
        assert!(sentence.contains(leader) && sentence.ends_with("more than noise."), "{sentence}");
    }

    let depth = json("arena --preset depth -a danger=-900");
    assert_eq!(depth["results"][3]["agent"], "ExpectimaxAgent depth=4,evalFn=better,danger=-900");
    assert!(number(&depth["results"][3]["wins"]) > number(&depth["results"][0]["wins"]) + 20.0);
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
