//! The shortest walk over every dot, by dynamic programming.

use plyground::grid::{Cell, Grid};
use plyground::maze::{Format, Maze, Task};
use plyground::puzzle::{Answer, Puzzle, Query};
use plyground::search::{Limits, Strategy};
use proptest::prelude::*;

use crate::support::{cases, folder_with, json, json_in, list, number, run_in};

fn solve(maze: &Maze, strategy: Strategy) -> Answer {
    let puzzle = Puzzle::Maze(maze.clone());
    let mut query = Query { task: Task::Food, ..puzzle.usual_query() };
    query.options.strategy = strategy;
    puzzle.solve(&query, &Limits::default()).unwrap()
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn it_costs_what_uniform_cost_search_finds(
        walls in prop::collection::vec(prop::bool::weighted(0.25), 35),
        costs in prop::collection::vec(1..=9u8, 35),
        is_rough: bool,
        places in prop::collection::vec((0..7, 0..5), 1..10),
    ) {
        let cells: Vec<Cell> = places.into_iter().map(|(x, y)| Cell::new(x, y)).collect();
        let index = |cell: Cell| (cell.y * 7 + cell.x) as usize;
        let grid = Grid::new(7, 5, |cell| !walls[index(cell)] || cells.contains(&cell));
        let grid = grid.with_costs(|cell| if is_rough { costs[index(cell)] } else { 1 });
        let maze = Maze::with_dots(grid.into(), cells[0], cells[1..].to_vec(), Format::Layout);
        let swept = solve(&maze, Strategy::DynamicProgramming);
        prop_assert_eq!(swept.cost, solve(&maze, Strategy::UniformCost).cost);
        prop_assert_eq!(swept.lower_bound, swept.cost);
        if swept.cost.is_some() {
            prop_assert_eq!(swept.places[0] as usize, index(maze.start));
            prop_assert_eq!(swept.actions.len() + 1, swept.places.len());
            prop_assert!(cells.iter().all(|&dot| swept.places.contains(&(index(dot) as u32))));
        }
    }
}

#[test]
fn it_takes_over_only_where_a_star_would_not_finish() {
    let few = json("path crumbs --problem food");
    assert!(few["lower_bound"].is_null());
    assert_eq!(few["expanded"], json("path crumbs --problem food --algorithm astar")["expanded"]);

    let many = json("path courtyard --problem food");
    assert_eq!((number(&many["cost"]), number(&many["lower_bound"])), (150.0, 150.0));
    assert_eq!(list(&many["actions"]).len(), 150);
    let (_, printed, _) = run_in(".".as_ref(), "path courtyard --problem food -q");
    assert!(printed.ends_with("It is proven that no walk costs less.\n"), "{printed}");
}

#[test]
fn a_named_search_runs_as_named_and_is_told_what_would_do() {
    for named in ["--algorithm astar", "--heuristic manhattan"] {
        let line = format!("path courtyard --problem food {named} --memory 2 -q");
        let (code, _, message) = run_in(".".as_ref(), &line);
        assert!(code == 1 && message.contains("2 MiB; dynamic programming (--algorithm dp)"));
    }
    let line = "path courtyard --problem food --check-heuristic --memory 2";
    assert!(run_in(".".as_ref(), line).2.contains("2 MiB; the check visits every state"));
    let (code, _, message) = run_in(".".as_ref(), "path labyrinth --algorithm dp -q");
    assert!(code == 1 && message.contains("food or corners problem"), "{message}");
}

#[test]
fn past_its_reach_it_gives_a_walk_and_a_bound_and_says_so() {
    let folder = folder_with(&[]);
    run_in(folder.path(), "generate arcade --size 101x101 --seed 1 -o wide.lay");
    let answer = json_in(folder.path(), "path wide.lay --problem food");
    let (cost, bound) = (number(&answer["cost"]), number(&answer["lower_bound"]));
    assert!(cost / 2.0 < bound && bound < cost, "{bound} and {cost}");
    let (_, printed, _) = run_in(folder.path(), "path wide.lay --problem food -q");
    assert!(printed.contains("the best walk found") && !printed.contains("proven"));
    assert!(printed.ends_with(&format!("No walk costs less than {bound}.\n")), "{printed}");
}
