//! Path problems small enough to work out on paper, and the agents that walk them.

use serde_json::json;

use crate::support::{folder_with, json, json_in, list, number, text};

/// Pacman reaches the dot in 5 moves round the west side, or in 7 round the east side.
const RING: &str = "\
%%%%%%%
%  P  %
% %%% %
% .   %
%%%%%%%
";

#[test]
fn step_costs_draw_the_path_to_one_side() {
    let folder = folder_with(&[("ring.lay", RING)]);
    // The columns that each way enters.
    let (west, east) = ([2, 1, 1, 1, 2].as_slice(), [4, 5, 5, 5, 4, 3, 2].as_slice());
    for (cost, agent, columns, base) in [
        ("unit", "Search -a fn=ucs", west, 1.0),
        ("east", "StayEastSearch", east, 0.5),
        ("west", "StayWestSearch", west, 2.0_f64),
    ] {
        let path = json_in(folder.path(), &format!("path ring.lay --algorithm ucs --cost {cost}"));
        assert_eq!(
            number(&path["cost"]),
            columns.iter().map(|&x| base.powi(x)).sum::<f64>(),
            "{cost}"
        );
        let plan = json_in(folder.path(), &format!("analyze -l ring -p {agent}"));
        assert_eq!(
            (list(&path["actions"]).len(), &plan["search"]["line"]),
            (columns.len(), &path["actions"])
        );
    }
}

#[test]
fn a_better_heuristic_expands_fewer_nodes_for_the_same_cost() {
    let room = "%%%%%%%%%\n%      P%\n%       %\n%       %\n%.      %\n%%%%%%%%%";
    let folder = folder_with(&[("room.lay", room)]);
    let [null, euclidean, manhattan] = ["null", "euclidean", "manhattan"].map(|heuristic| {
        let path = json_in(
            folder.path(),
            &format!("path room.lay --ties deepest --heuristic {heuristic}"),
        );
        assert_eq!(number(&path["cost"]), 9.0);
        number(&path["expanded"])
    });
    // Without a heuristic, every cell but the goal. With an exact one, the path alone.
    assert_eq!((null, manhattan), (27.0, 9.0));
    assert!(manhattan < euclidean && euclidean < null, "{euclidean}");
}

#[test]
fn an_early_goal_test_saves_the_last_layer() {
    let folder = folder_with(&[("hall.lay", "%.  P   %")]);
    let figures = |flag: &str| {
        let path = json_in(folder.path(), &format!("path hall.lay --algorithm bfs {flag}"));
        [number(&path["cost"]), number(&path["expanded"])]
    };
    // East comes before West, so the far east cell leaves the frontier just before the goal.
    assert_eq!((figures(""), figures("--early-goal")), ([3.0, 6.0], [3.0, 5.0]));
}

#[test]
fn the_planners_walk_the_paths_that_they_find() {
    let moves = |level: &str, agent: &str, problem: &str| {
        let game = json(&format!("pacman -l {level} -p {agent}"))["games"][0].take();
        let cost = number(&json(&format!("path {level} --problem {problem}"))["cost"]);
        assert!(game["outcome"] == "win" && number(&game["moves"]) == cost, "{agent}: {game}");
        cost
    };
    moves("compass", "AStarCorners", "corners --algorithm bfs");
    let shortest = moves("crumbs", "AStarFoodSearch", "food --algorithm bfs");
    let greedy = json("pacman -l crumbs -p ClosestDotSearch")["games"][0].take();
    assert!(greedy["outcome"] == "win" && number(&greedy["moves"]) > shortest, "{greedy}");
}

#[test]
fn a_planner_says_how_far_it_has_to_go() {
    let folder = folder_with(&[("near.lay", "%. P   .%"), ("walled.lay", "%.%P %")]);
    for (setting, action, reason) in [
        ("near -p ClosestDotSearch", "West", "The closest dot is 2 moves away"),
        ("near -p AStarFoodSearch", "West", "with 8 moves to go."),
        ("walled -p Search", "Stop", "no path to follow"),
    ] {
        let search = json_in(folder.path(), &format!("analyze -l {setting}"))["search"].take();
        assert!(search["action"] == action && text(&search["reason"]).contains(reason), "{search}");
    }
}

#[test]
fn both_searches_find_the_shortest_chain_of_films() {
    for (people, degrees) in [
        ("1 1", json!(0)),
        ("1 3", json!(1)),
        ("1 8", json!(3)),
        ("1 13", json!(6)),
        ("1 14", json!(null)),
    ] {
        for flag in ["", "--bfs"] {
            assert_eq!(
                json(&format!("degrees sample {people} {flag}"))["degrees"],
                degrees,
                "{people} {flag}"
            );
        }
    }
    assert_eq!(json("degrees sample 1 6 --bfs")["path"], json!([["101", "2"], ["102", "6"]]));
}
