//! Graphs and terrain that are built: each survives its file, and every search agrees with a plain one.

use std::path::Path;

use plyground::Document;
use plyground::grid::Cell;
use plyground::lecture::{Graph, GraphEdit};
use plyground::maze::{Brush, Format, Maze, MazeEdit};
use plyground::puzzle::{Puzzle, Query};
use plyground::search::{Limits, PathOptions, Strategy};
use proptest::prelude::*;

use crate::support::{ROOT, cases, folder_with, run_in};

fn read(text: &str) -> Puzzle {
    Document::from_bytes(Path::new("a.test"), text.as_bytes()).unwrap().into_puzzle().unwrap().0
}

/// Bellman and Ford's way: relax every edge until nothing changes.
fn cheapest(edges: &[(u32, u32, f64)], start: u32, goals: &[u32]) -> Option<f64> {
    let mut costs = std::collections::HashMap::from([(start, 0.0)]);
    loop {
        let before = costs.clone();
        for &(from, to, cost) in edges {
            if let Some(through) = costs.get(&from).map(|so_far| so_far + cost) {
                let known = costs.entry(to).or_insert(through);
                *known = through.min(*known);
            }
        }
        if costs == before {
            return goals.iter().filter_map(|goal| costs.get(goal).copied()).reduce(f64::min);
        }
    }
}

/// Every search finds a real path if there is one, and those that promise the best find that.
fn check_searches(puzzle: &Puzzle, edges: &[(u32, u32, f64)], start: u32, goals: &[u32]) {
    let best = cheapest(edges, start, goals);
    let steps: Vec<_> = edges.iter().map(|&(from, to, _)| (from, to, 1.0)).collect();
    let fewest = cheapest(&steps, start, goals);
    let strategies = <Strategy as plyground::Named>::NAMES.iter().map(|named| named.1);
    // That one is only for tours.
    for strategy in strategies.filter(|&strategy| strategy != Strategy::DynamicProgramming) {
        let query = Query { options: PathOptions::new(strategy), ..puzzle.usual_query() };
        let answer = puzzle.trace(&query, &Limits::default()).unwrap();
        let cost_of = |pair: &[u32]| edges.iter().find(|edge| [edge.0, edge.1] == pair).unwrap().2;
        assert_eq!(answer.cost, best.map(|_| answer.places.windows(2).map(cost_of).sum()));
        assert!(answer.places.first().is_none_or(|&first| first == start));
        assert!(answer.places.last().is_none_or(|last| goals.contains(last)));
        let is_admissible = || puzzle.check(&query, &Limits::default()).unwrap().admissible;
        match strategy {
            Strategy::DepthFirst | Strategy::Greedy => {}
            Strategy::AStar if !is_admissible() => {}
            Strategy::UniformCost | Strategy::AStar => assert_eq!(answer.cost, best),
            _ => {
                assert_eq!(answer.cost.map(|_| answer.actions.len() as f64), fewest, "{strategy:?}")
            }
        }
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn a_built_graph_survives_its_file_and_is_searched_rightly(
        steps in prop::collection::vec((0..20, any::<[u32; 2]>(), 0..12u8, "[Aaé1#:, \"']{0,5}"), 0..70),
    ) {
        let mut graph = Graph::blank();
        for (kind, states, amount, name) in steps {
            let [one, other] = states.map(|state| state % graph.names.len() as u32);
            let edit = match kind {
                0..3 => GraphEdit::AddState([f32::from(amount) / 3.0, -(one as f32)]),
                3 => GraphEdit::Remove(one),
                4 => GraphEdit::Move(one, [-0.1, amount.into()]),
                5 => GraphEdit::Rename(one, name),
                6 => GraphEdit::SetEstimate(one, f64::from(amount) / 4.0),
                7 => GraphEdit::MakeStart(one),
                8 => GraphEdit::ToggleGoal(one),
                9 => GraphEdit::Disconnect(one, other),
                10..14 => GraphEdit::OneWay(one, other),
                14..16 => GraphEdit::TwoWay(one, other),
                _ => GraphEdit::SetCost(one, other, f64::from(amount) / 2.0),
            };
            graph = graph.edited(edit).unwrap_or(graph);
        }
        let puzzle = read(&graph.to_text(Strategy::UniformCost));
        prop_assert_eq!(&puzzle, &Puzzle::Graph(graph.clone()));
        let edges: Vec<_> = graph.edges().iter().map(|edge| (edge.from, edge.to, edge.cost)).collect();
        let goals: Vec<u32> = (0..).zip(&graph.goals).filter(|state| *state.1).map(|state| state.0).collect();
        check_searches(&puzzle, &edges, 0, &goals);
    }

    #[test]
    fn painted_terrain_survives_its_file_and_is_searched_rightly(
        steps in prop::collection::vec((0..14u8, [-1..7, -1..6, -1..7, -1..6]), 0..14),
        is_layout: bool,
    ) {
        let format = if is_layout { Format::Layout } else { Format::Text };
        let mut maze = Maze { format, ..Maze::parse("A     \n      \n      \n      \n     B").unwrap() };
        for (kind, [x, y, to_x, to_y]) in steps {
            let (cell, to) = (Cell::new(x, y), Cell::new(to_x, to_y));
            let edit = match kind {
                0 => MazeEdit::MoveStart(cell),
                1..10 => MazeEdit::Paint(cell, to, Brush::Floor(kind)),
                10 => MazeEdit::MoveGoal(cell),
                _ => MazeEdit::Paint(cell, to, Brush::Wall),
            };
            maze = maze.edited(edit).unwrap_or(maze);
        }
        let puzzle = read(&maze.to_terrain_text());
        prop_assert_eq!(&puzzle, &Puzzle::Maze(maze.clone()));
        let grid = &maze.grid;
        let exits = |from| grid.neighbours(from).map(move |to| (from as u32, to as u32, grid.cost(to).into()));
        let edges: Vec<_> = (0..grid.area()).flat_map(exits).collect();
        check_searches(&puzzle, &edges, grid.index(maze.start) as u32, &[grid.index(maze.goal) as u32]);
    }
}

#[test]
fn the_frozen_samples_open_whole() {
    for (name, expected) in [("terrain-1", 14.0), ("graph-positions", 6.5), ("tree-kinds", 5.0)] {
        let path = Path::new(ROOT).join(format!("tests/frozen/{name}.test"));
        let (document, notes) = Document::open_with_notes(&path).unwrap();
        let (text, found) = match document {
            Document::Tree(tree) => {
                (tree.to_text(), tree.search(&Limits::default()).unwrap().0.value)
            }
            Document::Puzzle(puzzle, query) => {
                let text = match &puzzle {
                    Puzzle::Maze(maze) => maze.to_terrain_text(),
                    Puzzle::Graph(graph) => graph.to_text(query.options.strategy),
                };
                (text, puzzle.solve(&query, &Limits::default()).unwrap().cost.unwrap())
            }
            _ => panic!("{name}"),
        };
        assert_eq!(
            (text, found, notes),
            (std::fs::read_to_string(path).unwrap(), expected, vec![])
        );
    }
}

#[test]
fn slips_in_typed_terrain_are_named() {
    for (rows, more, cause) in [
        ("A.B\n..", "", "line 3: this row has 2 cells"),
        ("A B", "", "' ' is no terrain"),
        ("A0B", "", "'0' is no terrain"),
        ("A..", "", "has no goal"),
        ("AAB", "", "more than one start"),
        ("#.B", "start: \"0,0\"", "the start is in a wall"),
        ("A..", "goal: \"3,0\"", "within the maze"),
        ("A.B", "version: \"2\"", "version 2"),
        ("", "", "missing or empty"),
    ] {
        let folder = folder_with(&[("a.txt", &format!("terrain: \"\"\"\n{rows}\n\"\"\"\n{more}"))]);
        let (code, _, errors) = run_in(folder.path(), "path a.txt -q");
        assert!(code == 1 && errors.contains(cause), "{errors}");
    }
}
