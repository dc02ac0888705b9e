//! Searching a maze or a graph without the window: the answers, their pictures and their tables.

use std::sync::Arc;

use serde_json::json;

use super::Arguments;
use crate::Result;
use crate::cli::common::{Outcome, say, say_json};
use crate::cli::trace;
use crate::drawing::picture::{Race, Subject};
use crate::link::LinkedRace;
use crate::puzzle::{Answer, Lane, Puzzle, Query, narration};
use crate::search::{Limits, Strategy};
use crate::support::text::duration;

pub fn run(arguments: &Arguments, race: LinkedRace, limits: &Limits) -> Outcome {
    let LinkedRace { name, mut puzzle, query, strategies, .. } = race;
    let (pictures, force) = (&arguments.pictures, &arguments.force);
    pictures.check(force, None)?;
    let is_graph = matches!(*puzzle, Puzzle::Graph(_));
    let search = |&strategy: &Strategy| {
        let query = query.with(strategy);
        let answer = if is_graph || pictures.are_wanted() {
            puzzle.trace(&query, limits)
        } else {
            puzzle.solve(&query, limits)
        };
        Ok(Lane::new("", query.options, answer?))
    };
    let lanes: Arc<[Lane]> = strategies.iter().map(search).collect::<Result<_>>()?;
    let traced =
        lanes.iter().map(|lane| pictures.trace.then(|| trace::of_path(lane, &puzzle)).transpose());
    let tables: Vec<Option<String>> = traced.collect::<Result<_>>()?;
    if pictures.files.are_wanted() {
        puzzle = Arc::unwrap_or_clone(puzzle).arranged().into();
        // For a lone search of a maze, the comparison is not worth a second search.
        let best_cost = (is_graph || lanes.len() > 1)
            .then(|| puzzle.lowest_cost(&query, &lanes, limits))
            .flatten();
        let race = Race { puzzle: puzzle.clone(), query, lanes: lanes.clone(), best_cost };
        pictures.save(force, &name, Subject::Race(race))?;
    }
    for (number, (lane, table)) in lanes.iter().zip(tables).enumerate() {
        if lanes.len() > 1 {
            say(format!("{}{}:", if number == 0 { "" } else { "\n" }, lane.name))?;
        }
        table.map_or(Ok(()), |table| say(table + "\n"))?;
        print(arguments, &puzzle, &query, &lane.answer)?;
    }
    Ok(())
}

fn print(arguments: &Arguments, puzzle: &Puzzle, query: &Query, answer: &Answer) -> Outcome {
    let is_graph = matches!(puzzle, Puzzle::Graph(_));
    let taken = answer.trace.taken.iter().take(answer.expanded as usize).filter(|_| is_graph);
    let expanded_states: Vec<String> =
        taken.map(|&node| puzzle.place_name(answer.trace.nodes[node as usize].place)).collect();
    if arguments.format.json {
        let mut document = json!({
            "found": answer.cost.is_some(),
            "cost": answer.cost,
            "actions": answer.actions,
            "expanded": answer.expanded,
            "seconds": answer.seconds,
        });
        if let Some(lower_bound) = answer.lower_bound {
            document["lower_bound"] = lower_bound.into();
        }
        if is_graph {
            document["expanded_states"] = expanded_states.into();
        }
        return say_json(document);
    }
    match puzzle {
        Puzzle::Maze(maze) => say(maze.to_text(query.task, &answer.places).trim_end_matches('\n'))?,
        Puzzle::Graph(_) => say(format!(
            "Expanded states: {}\nActions: {}",
            expanded_states.join(" "),
            answer.actions.join(" ")
        ))?,
    }
    say(answer.cost.map_or("No path exists.".to_owned(), |cost| {
        format!("Path found with total cost of {cost} in {}", duration(answer.seconds))
    }))?;
    match narration::proof(answer) {
        Some(proof) => {
            say(format!("States expanded by dynamic programming: {}\n{proof}", answer.expanded))
        }
        None => say(format!("Search nodes expanded: {}", answer.expanded)),
    }
}
