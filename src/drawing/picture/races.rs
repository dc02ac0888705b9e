//! The page of one search of a maze or a graph, or of several.

use emath::vec2;

use super::page::{self, Margins, Page};
use super::{Race, Stage};
use crate::Result;
use crate::drawing::graph::{GraphDrawing, MOST_DRAWN};
use crate::drawing::maze::{self, MazeDrawing};
use crate::drawing::race::{self, Marks, Moment, Numbers};
use crate::drawing::viewport::Viewport;
use crate::drawing::{centre, figures};
use crate::grid::Direction;
use crate::maze::{Heuristic, Maze, Task};
use crate::practice::path::{rule, task};
use crate::puzzle::{Lane, Puzzle, narration};
use crate::support::error::error;
use crate::support::text::{count, list};

/// A caption lists at most this many states.
const MOST_LISTED: usize = 60;

pub fn page(title: &str, race: &Race, stage: Stage) -> Result<Page> {
    let Race { puzzle, query, lanes, best_cost } = race;
    let lane = race::lane_bounds(puzzle);
    // A worksheet has a board for each search too, to be filled in.
    let offsets = race::offsets(lane, lanes.len(), vec2(16.0, 10.0));
    let bounds = race::bounds(lane, &offsets);
    let scale = match &**puzzle {
        Puzzle::Graph(graph) if graph.names.len().max(graph.edges().len()) > MOST_DRAWN => {
            return Err(error!(
                "a picture holds at most {} states, and as many edges",
                count(MOST_DRAWN as u64)
            ));
        }
        Puzzle::Graph(_) => (4000.0 / bounds.size().max_elem()).min(72.0),
        Puzzle::Maze(_) => page::cell_size(bounds),
    };
    let title = format!("{}: {title}", list(lanes.iter().map(|lane| &lane.name)));
    let legend = race::legend(
        puzzle,
        if stage == Stage::Worksheet { Marks::None } else { Marks::of(lanes) },
    );
    let mut page =
        Page::new(Margins { title: &title, legend, caption: caption(race, stage) }, bounds, scale);
    for (search, offset) in lanes.iter().zip(offsets) {
        let viewport = page.viewport.shifted(offset);
        let moment = match stage {
            Stage::Worksheet => None,
            Stage::Step(step) => Some(Moment { lane: search, step, numbers: Numbers::Costs }),
            Stage::Key => {
                Some(Moment { lane: search, step: search.steps(), numbers: Numbers::Order })
            }
        };
        match &**puzzle {
            Puzzle::Maze(maze) => draw_maze(&mut page, viewport, maze, query.task, moment),
            Puzzle::Graph(graph) => {
                let has_estimates =
                    search.has_estimates && puzzle.heuristic(query) == Heuristic::Table;
                let weight = has_estimates.then_some(query.weight);
                GraphDrawing { graph, viewport, search: moment, weight, violations: &[] }
                    .draw(&mut page.diagram);
            }
        }
        let standing = match moment {
            Some(moment) => narration::standing(search, moment.step, *best_cost),
            None if lanes.len() > 1 => (search.name.clone(), false),
            None => continue,
        };
        race::write_heading(&mut page.diagram, viewport, lane, standing);
    }
    Ok(page)
}

fn draw_maze(page: &mut Page, viewport: Viewport, maze: &Maze, task: Task, search: Option<Moment>) {
    let grid = &maze.grid;
    let snapshot = search.map(|search| search.lane.at(search.step));
    page.draw_grid(viewport, grid, |cell| maze::shade(maze, snapshot.as_ref(), cell));
    let (targets, is_detailed) = (maze.targets(task), page::is_detailed(viewport));
    let is_bare = |cell: &_| *cell != maze.start && targets.binary_search(cell).is_err();
    let cells = grid.cells().take_while(|_| is_detailed).filter(is_bare);
    MazeDrawing { grid, viewport, search }.draw(&mut page.diagram, cells);
    // On a large board they are enlarged, or nobody would find them.
    let size = viewport.scale.max(page.size.x / 100.0);
    let target_size = if targets.len() <= 4 { size } else { viewport.scale };
    for &target in targets.iter().take(MOST_DRAWN) {
        page.diagram.shapes(figures::goal(), viewport.place(centre(target)), target_size);
    }
    page.diagram.shapes(
        figures::pacman(Direction::East, 0.2),
        viewport.place(centre(maze.start)),
        0.85 * size,
    );
}

fn caption(Race { puzzle, query, lanes, .. }: &Race, stage: Stage) -> Vec<String> {
    let each = |sentence: &dyn Fn(&Lane) -> String| lanes.iter().map(sentence).collect::<Vec<_>>();
    match stage {
        Stage::Worksheet => [vec![task(puzzle, query, lanes)], each(&rule)].concat(),
        Stage::Step(step) => each(&|lane| narration::sentence(lane, step, puzzle)),
        Stage::Key => each(&|lane| {
            let ending = narration::sentence(lane, lane.steps(), puzzle);
            if matches!(**puzzle, Puzzle::Maze(_)) || !(1..=MOST_LISTED).contains(&lane.steps()) {
                return ending;
            }
            let taken = (1..=lane.steps()).map(|step| puzzle.place_name(lane.taken(step).place));
            let path: Vec<String> =
                lane.answer.places.iter().map(|&place| puzzle.place_name(place)).collect();
            let path = if path.is_empty() {
                String::new()
            } else {
                format!("\nIts path is {}.", path.join(" → "))
            };
            format!("{ending} It takes {} off the frontier.{path}", list(taken))
        }),
    }
}
