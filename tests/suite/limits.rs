//! Timeouts, time budgets, and games that cannot be won.

use std::time::Duration;

use plyground::pacman::{AgentSpec, GhostSpec, Layout, Level, State, Turn};
use plyground::search::{Limits, Monitor};
use serde_json::Value;

use crate::support::{cases_folder, folder_with, json, json_in, number, run_in};

#[test]
fn the_timeout_binds_every_agent_and_ghost() {
    let games = |line: &str| json_in(&cases_folder(), &format!("{line} --timeout 0.2"));
    for (players, who) in [
        ("-l ring.lay -k 12 -p Reflex -g Minimax --ghostArgs depth=6 -c", "ghost 1"),
        ("-l boulevard -p Minimax -a depth=30", "Pacman"),
        ("-l boulevard -p AlphaBeta -a depth=60,tuned=true,evalFn=better", "Pacman"),
        ("-l boulevard -p Expectimax -a time=100000", "Pacman"),
        ("-l boulevard -p Mcts -a nodes=99999999999", "Pacman"),
        ("-l capsule-hall.lay -p Champion", "Pacman"),
        ("-l capsule-hall.lay -p Champion -a time=100000", "Pacman"),
        ("-l boulevard -p AStarFoodSearch", "Pacman"),
    ] {
        let forfeit = games(&format!("pacman {players}"))["games"][0]["forfeit"].take();
        assert_eq!(
            forfeit,
            format!("{who} did not move within 0.2 s (--timeout sets that)"),
            "{players}"
        );
    }
    assert_eq!(games("arena -l boulevard -p 'Minimax depth=30' -n 2")["results"][0]["forfeits"], 2);
    assert_eq!(json("grade -q q1 --timeout 0.000000001")["questions"][0]["points"], 0);
    let analysis = games("analyze -l boulevard -p Minimax -a depth=30");
    assert!(analysis["interrupted"] == true && number(&analysis["search"]["plies"]) < 150.0);
}

#[test]
fn a_timeout_that_is_not_reached_changes_nothing() {
    let played = |flags: &str| {
        let mut row = json(&format!(
            "arena -l pocket -p 'Expectimax depth=3,tuned=true' -g Minimax -n 3 {flags}"
        ));
        ["games", "nodes_per_move"].map(|field| row["results"][0][field].take())
    };
    assert_eq!(played(""), played("--timeout 1000"));
}

#[test]
fn a_time_budget_always_leaves_a_move() {
    for players in [
        "-l ring.lay -k 12 -p Reflex -g Minimax --ghostArgs time=1",
        "-l capsule-hall.lay -p Champion -a time=1",
        "-l boulevard -p Mcts -a time=1",
        "-l boulevard -p Minimax -a time=1",
    ] {
        let game = json_in(&cases_folder(), &format!("pacman {players} --max-moves 20"))["games"]
            [0]
        .take();
        assert!(game["forfeit"].is_null() && number(&game["moves"]) > 0.0, "{players}");
    }
    for arguments in ["time=5", "depth=2,time=5", "depth=3", ""] {
        assert_eq!(GhostSpec::parse("Minimax", arguments).unwrap().arguments(), arguments);
    }
}

#[test]
fn the_champion_puts_off_the_set_up_that_it_has_no_time_for() {
    let mut state = State::new(Level::find("pocket").unwrap().layout, 2);
    let mut champion = AgentSpec::parse("Champion", "nodes=500")
        .unwrap()
        .build(&GhostSpec::parse("Random", "").unwrap());
    let mut has_route = |limits: &Limits| {
        let verdict = champion.decide(&mut state, &mut Turn::explained(0, limits)).unwrap();
        verdict.terms.iter().any(|term| term.name == "moves_to_finish")
    };
    let no_time = Limits::default().with_time(Duration::ZERO);
    assert_eq!([&no_time, &Limits::default(), &no_time].map(&mut has_route), [false, true, true]);
}

#[test]
fn a_game_that_cannot_be_won_says_so_and_ends() {
    let (_, output, notes) =
        run_in(&cases_folder(), "pacman -l nofood.lay -k 1 -p Champion -a nodes=500 -q -f");
    assert!(
        output.starts_with("The game cannot be won, so it is left unfinished. Score: -100\n"),
        "{output}"
    );
    assert!(notes.contains("there is no food"));

    let corridor = format!("%P{}%.%", ".".repeat(150));
    let hall = format!("{0}\n%{1}P%\n{0}", "%".repeat(153), " ".repeat(150));
    let folder = folder_with(&[("corridor.lay", &corridor), ("hall.lay", &hall)]);
    let game = |line: &str| json_in(folder.path(), &format!("pacman -l {line}"))["games"][0].take();
    for agent in ["Reflex", "Champion -a nodes=100"] {
        // Every dot that is in reach is eaten first.
        let game = game(&format!("corridor -p {agent}"));
        assert_eq!(
            [&game["score"], &game["cut_short"]],
            [&Value::from(1350), &"cannot_be_won".into()]
        );
    }
    assert_eq!(game("corridor -p GoWest")["moves"], 4 * 151);
    assert_eq!(game("hall -p Random --max-moves 300")["moves"], 300);
    assert!(number(&game("hall -p Search")["moves"]) >= 150.0);
}

#[test]
fn a_monitor_counts_the_nodes_of_a_search() {
    for agent in ["Minimax depth=4", "AlphaBeta depth=5,tuned=true", "Mcts nodes=900"] {
        let (name, arguments) = agent.split_once(' ').unwrap();
        let mut state = State::new(Level::find("pocket").unwrap().layout, 2);
        let limits = Limits { monitor: Monitor::counting(), ..Limits::default() };
        let mut agent = AgentSpec::parse(name, arguments)
            .unwrap()
            .build(&GhostSpec::parse("Random", "").unwrap());
        let search =
            agent.decide(&mut state, &mut Turn::explained(0, &limits)).unwrap().search.unwrap();
        assert_eq!(limits.monitor.nodes(), search.generated, "{name}");
    }
}

#[test]
fn a_far_capsule_is_found_over_several_hurried_moves() {
    let hall = format!("%{}%\n", " ".repeat(200)).repeat(200);
    let layout = Layout::parse(&format!("%P.{0}G%\n{hall}%{0} .o%", " ".repeat(197))).unwrap();
    let mut state = State::new(layout.into(), 1);
    let mut agent = AgentSpec::parse("Expectimax", "depth=1,evalFn=better,tuned=true")
        .unwrap()
        .build(&GhostSpec::parse("Random", "").unwrap());
    let mut distance = |limits: &Limits| {
        let verdict = agent.decide(&mut state, &mut Turn::explained(0, limits)).unwrap();
        let term = verdict.terms.iter().find(|term| term.name == "nearest_capsule").unwrap();
        term.amount.exp().round() - 1.0
    };
    let hurried: Vec<f64> =
        (0..20).map(|_| distance(&Limits::default().with_time(Duration::ZERO))).collect();
    assert!(hurried[0] < 200.0 && hurried[19] == 399.0, "{hurried:?}");
}
