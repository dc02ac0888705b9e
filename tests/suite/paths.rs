//! Path search and degrees.

use plyground::degrees::{Cast, Lookup};
use plyground::grid::Cell;
use plyground::maze::{Format, Maze, Task, Walk};
use plyground::pacman::{Sketch, Tile};
use plyground::puzzle::{Puzzle, Query};
use plyground::search::{Limits, PathOptions, Strategy, Ties, bidirectional};
use proptest::prelude::*;

use crate::support::{cases, json, number};

proptest! {
    #![proptest_config(cases(96))]

    #[test]
    fn every_id_finds_its_latest_row(ids in prop::collection::vec("0?[0-9]{1,3}|[0-9]{8,10}|nm[0-9]", 1..60), absent in "[0-9]{1,4}") {
        let rows: String = ids.iter().enumerate().map(|(row, id)| format!("{id},row {row},\n")).collect();
        let cast = Cast::from_bytes([format!("id,name,birth\n{rows}").as_bytes(), b"id,title,year\n", b"person_id,movie_id\n"]).unwrap();
        for id in ids.iter().chain([&absent]) {
            let found = if let Some(Lookup::One(person)) = cast.look_up(id) { Some(cast.person(person)[1].to_owned()) } else { None };
            prop_assert_eq!(found, ids.iter().rposition(|other| other == id).map(|row| format!("row {row}")));
        }
    }

    #[test]
    fn optimal_searches_agree(walls in prop::collection::vec(prop::bool::weighted(0.2), 144), variant in 0..4usize, deepest: bool) {
        let ends = [Cell::new(1, 1), Cell::new(10, 10), Cell::new(3, 9), Cell::new(8, 2)];
        let tile = |cell: Cell| if walls[(cell.y * 12 + cell.x) as usize] && !ends.contains(&cell) { Tile::Wall } else { Tile::Floor };
        let (task, format) = [(Task::Position, Format::Layout), (Task::Food, Format::Layout), (Task::ClosestDot, Format::Layout), (Task::Position, Format::MovingAi)][variant];
        let maze = Maze { grid: Sketch::new(12, 12, tile).unwrap().grid().into(), start: ends[0], goal: ends[1], dots: ends[1..].to_vec(), format };
        let (puzzle, limits) = (Puzzle::Maze(maze.clone()), Limits::default());
        let ties = if deepest { Ties::Deepest } else { Ties::Oldest };
        let query = |strategy| Query { options: PathOptions { ties, ..PathOptions::new(strategy) }, task, ..puzzle.usual_query() };
        let cost = |strategy| puzzle.solve(&query(strategy), &limits).unwrap().cost;
        prop_assert_eq!(cost(Strategy::AStar), cost(Strategy::UniformCost));
        prop_assert!(cost(Strategy::DepthFirst) >= cost(Strategy::AStar) && cost(Strategy::Greedy) >= cost(Strategy::AStar));
        prop_assert!(puzzle.check(&query(Strategy::AStar), &limits).unwrap().consistent);
        if variant < 3 {
            prop_assert_eq!(cost(Strategy::AStar), cost(Strategy::BreadthFirst));
        }
        if variant == 2 {
            prop_assert_eq!(cost(Strategy::AStar), cost(Strategy::Bidirectional));
            prop_assert_eq!(cost(Strategy::AStar), cost(Strategy::IterativeDeepening));
        }
        if variant == 0 {
            let (path, _) = bidirectional(&Walk::new(&maze), maze.grid.index(maze.goal) as u32, &limits).unwrap();
            prop_assert_eq!(path.map(|path| path.cost), cost(Strategy::AStar));
        }
    }
}

#[test]
fn deepening_repeats_its_passes_and_two_ends_meet_in_the_middle() {
    let expanded = |algorithm: &str| {
        let answer = json(&format!("path toll-road --algorithm {algorithm}"));
        assert_eq!(answer["actions"], serde_json::json!(["toll", "exit"]));
        crate::support::list(&answer["expanded_states"])
            .iter()
            .map(crate::support::text)
            .collect::<String>()
    };
    assert_eq!(expanded("ids"), "SSBATSBDCAT");
    assert_eq!(expanded("bidirectional"), "SG");
}

#[test]
fn the_samples_show_what_they_claim() {
    let cost = |setting: &str| number(&json(&format!("path {setting}"))["cost"]);
    assert!(cost("greedy-trap --algorithm greedy") > cost("greedy-trap"));
    assert!(cost("dfs-detour --algorithm dfs") > cost("dfs-detour"));
    assert_eq!((cost("inconsistent"), cost("inconsistent --no-reopen")), (10.0, 12.0));
    let report = json("path inconsistent --check-heuristic");
    assert!(report["admissible"] == true && report["consistent"] == false);
    assert_eq!(json("path labyrinth --check-heuristic --weight 2")["admissible"], false);
}

#[test]
fn spreadsheet_csvs_read_like_clean_ones() {
    let (movies, stars) = (b"id,title,year\n7,Up,\n", b"movie_id\tperson_id\n7\t01\n7\t1\n7\t99\n");
    for people in [
        "id,name,birth\n01,Ant,\n1,\"Zoë \"\"Z\"\"\",1990\n",
        "\u{feff}Our cast\r\n\r\nBirth;Name;ID;note\r\n;Ant;01;x\r\n;;;\r\n1990;\"Zoë \"\"Z\"\"\";1;\r\n",
        "id,name,birth\n01,Ant,\n1.0,Zoe\u{308}\u{a0}\"Z\",1990.0\n",
        "id,name,birth\r01, Ant \r1,Zoë \"Z\",1990",
    ] {
        let cast = Cast::from_bytes([people.as_bytes(), movies, stars]).unwrap();
        let (Lookup::One(from), Lookup::One(to)) =
            (cast.find("ant").unwrap(), cast.find("ZOË \"z\"").unwrap())
        else {
            panic!("shared names")
        };
        assert_eq!((cast.counts(), cast.skipped_credits()), ([2, 1, 2], 1));
        assert_eq!(
            cast.connect(from, to, true, &Limits::default()).unwrap().links.unwrap().len(),
            1
        );
    }
    for (people, message) in [
        (&b"id,name\n"[..], "lacks the column birth"),
        (b"id,name,birth\n1,Zo\xeb,\n", "line 2"),
        (b"id,name,birth\n1,\"Ant,\n2,Bee,\n", "not closed"),
    ] {
        assert!(
            Cast::from_bytes([people, movies, stars]).unwrap_err().to_string().contains(message),
            "{message}"
        );
    }
}
