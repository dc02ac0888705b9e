//! `plyground path --agents`

use std::path::Path;

use serde_json::json;

use super::{Arguments, print_check};
use crate::cli::common::{self, Outcome, say, say_json};
use crate::cli::status;
use crate::launch::{Launch, Opening, StudentSearch};
use crate::puzzle::{Answer, Puzzle, Query};
use crate::search::Limits;
use crate::student::{HeuristicCheck, PathComparison};
use crate::support::text::{number, plural};

pub fn run(
    arguments: &Arguments,
    file: &Path,
    puzzle: Puzzle,
    query: Query,
    limits: &Limits,
) -> Outcome {
    let runner = arguments.programs.runner();
    let file = runner.python_file(file)?;
    let checks_heuristic = arguments.check_heuristic;
    if arguments.format.wants_window() {
        let search =
            StudentSearch { puzzle, query, path: arguments.file(), file, checks_heuristic };
        return common::open_window(Launch {
            runner,
            ..Launch::new(Opening::StudentSearch(Box::new(search)))
        });
    }
    status::show_text("Running your code");
    if checks_heuristic {
        let check = HeuristicCheck::of(&file, &puzzle, &query, limits)?;
        return print_check(arguments, &check.report, check.checked, &check.sentence());
    }
    let PathComparison { theirs, reference, difference, ending } =
        PathComparison::of(&file, &puzzle, &query, limits)?;
    if arguments.format.json {
        let describe = |answer: &Answer| json!({"found": answer.cost.is_some(), "cost": answer.cost, "actions": answer.actions, "expanded": answer.expanded});
        let mut document = describe(&theirs);
        document["reference"] = describe(&reference);
        document["first_difference"] = json!(difference.map(|difference| {
            let name = |place: Option<u32>| place.map(|place| puzzle.place_name(place));
            json!({"step": difference.step, "yours": name(difference.theirs), "reference": name(difference.reference)})
        }));
        return say_json(document);
    }
    if let Puzzle::Maze(maze) = &puzzle {
        say(maze.to_text(query.task, &theirs.places).trim_end_matches('\n'))?;
    }
    say(ending)?;
    let result = reference
        .cost
        .map_or("no path".to_owned(), |cost| format!("a path that costs {}", number(cost)));
    say(format!(
        "After {}, the reference finds {result}.",
        plural(reference.expanded as usize, "expansion")
    ))?;
    say(difference
        .map_or(PathComparison::NO_DIFFERENCE.to_owned(), |difference| difference.sentence))
}
