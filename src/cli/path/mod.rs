//! `plyground path`

mod student;

use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;
use serde_json::{Value, json};

use super::common::{self, Outcome, say, say_json, warn};
use super::flags::{Force, Format, Programs, Sharing, Threads};
use super::{interrupt, status};
use crate::drawing::Frame;
use crate::link::{LinkedRace, Subject};
use crate::maze::{Scenario, Task};
use crate::output::Kind;
use crate::platform::files;
use crate::puzzle::{Located, Puzzle, Query};
use crate::search::{HeuristicReport, Limits, Violation};
use crate::support::error::error;
use crate::support::text::{count, duration, plural};
use crate::{Document, Named, Result};

#[derive(Args)]
#[command(mut_arg("link", |link| link.conflicts_with_all(["check_heuristic", "scenario", "png", "agents"])))]
pub struct Arguments {
    /// A layout, text maze, graph or MovingAI map, or the name of a level or sample
    file: PathBuf,
    /// dfs, bfs, ucs, greedy, astar, ids or bidirectional [default: the file's, else astar]
    #[arg(long, value_name = "A")]
    algorithm: Option<String>,
    /// null, manhattan, euclidean, octile, tour or table [default: the best consistent one]
    #[arg(long, value_name = "H")]
    heuristic: Option<String>,
    /// Multiply the heuristic by this
    #[arg(long, value_name = "W", default_value_t = 1.0)]
    weight: f64,
    /// position, corners, food or closest [default: the file's, else position]
    #[arg(long, value_name = "P")]
    problem: Option<String>,
    /// unit, east (0.5^x) or west (2^x) [default: unit]
    #[arg(long, value_name = "C")]
    cost: Option<String>,
    /// berkeley or cs50: the successor order and the way of counting [default: by the file's format]
    #[arg(long, value_name = "C")]
    convention: Option<String>,
    /// oldest or deepest: which of two equal priorities leaves first [default: oldest]
    #[arg(long, value_name = "T")]
    ties: Option<String>,
    /// Test for the goal when a node is generated (dfs, bfs and greedy)
    #[arg(long)]
    early_goal: bool,
    /// Never expand a state twice, even when A* finds a cheaper way to it
    #[arg(long)]
    no_reopen: bool,
    /// Test the heuristic on every reachable state
    #[arg(long)]
    check_heuristic: bool,
    /// Run every search of a MovingAI scenario file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["check_heuristic", "png"])]
    scenario: Option<PathBuf>,
    /// Run your search.py beside the reference or, with --check-heuristic, test your searchAgents.py
    #[arg(long, value_name = "FILE.py", conflicts_with_all = ["scenario", "png", "early_goal", "no_reopen", "convention", "ties"])]
    agents: Option<PathBuf>,
    /// The memory budget in MiB
    #[arg(long, value_name = "MIB", default_value_t = Limits::default().mebibytes)]
    memory: usize,
    /// Save the solved maze as a PNG
    #[arg(long, value_name = "FILE", conflicts_with = "check_heuristic")]
    png: Option<PathBuf>,
    #[command(flatten)]
    sharing: Sharing,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    programs: Programs,
}

fn chosen<T: Named>(name: &Option<String>) -> Result<Option<T>> {
    name.as_deref().map(T::from_name).transpose()
}

impl Arguments {
    fn open(&self) -> Result<(Puzzle, Query, Vec<String>)> {
        let (document, mut notes) = common::open_document(&self.file)?;
        if let Document::Level(level) = &document {
            notes.extend(level.notes());
        }
        let (puzzle, mut query) = document
            .into_puzzle()
            .ok_or_else(|| error!("holds no maze or graph to search").in_file(&self.file))?;
        query.options.strategy = chosen(&self.algorithm)?.unwrap_or(query.options.strategy);
        query.options.convention = chosen(&self.convention)?.unwrap_or(query.options.convention);
        query.options.ties = chosen(&self.ties)?.unwrap_or(query.options.ties);
        query.options.early_goal = self.early_goal;
        query.options.reopen = !self.no_reopen;
        query.task = chosen(&self.problem)?.unwrap_or(query.task);
        query.step_cost = chosen(&self.cost)?.unwrap_or(query.step_cost);
        query.heuristic = chosen(&self.heuristic)?.or(query.heuristic);
        query.weight = self.weight;
        if self.early_goal && query.options.strategy.compares_costs() {
            return Err(error!(
                "--early-goal is for dfs, bfs and greedy; with it, ucs and astar could miss the best path"
            ));
        }
        if self.early_goal && !query.options.strategy.is_best_first() {
            return Err(error!("--early-goal is for dfs, bfs and greedy"));
        }
        if let Puzzle::Maze(maze) = &puzzle
            && query.task == Task::Position
            && maze.dots.len() > 1
        {
            notes.push(format!(
                "the goal is {}, as in the course; --problem food visits all {} dots",
                maze.goal,
                count(maze.dots.len() as u64)
            ));
        }
        Ok((puzzle, query, notes))
    }
}

pub fn run(arguments: Arguments) -> Outcome {
    let (puzzle, query, notes) = arguments.open()?;
    common::note_all(&notes);
    if let Some(base) = &arguments.sharing.link {
        puzzle.validate(&query)?;
        let race = LinkedRace {
            name: files::stem(&arguments.file),
            puzzle: puzzle.into(),
            query,
            strategies: vec![query.options.strategy],
        };
        return common::say_link(Subject::Paths(race), base);
    }
    let limits = Limits { mebibytes: arguments.memory, ..status::limits() };
    status::show_nodes();
    if let Some(file) = &arguments.agents {
        student::run(&arguments, file, puzzle, query, &limits)
    } else if let Some(path) = &arguments.scenario {
        scenario(&arguments, &puzzle, &query, path, &limits)
    } else if arguments.check_heuristic {
        check(&arguments, &puzzle, &query, &limits)
    } else if arguments.format.wants_window() && arguments.png.is_none() {
        common::show_document(Document::Puzzle(puzzle, query), arguments.file, notes)
    } else {
        solve(&arguments, &puzzle, &query, &limits)
    }
}

fn solve(arguments: &Arguments, puzzle: &Puzzle, query: &Query, limits: &Limits) -> Outcome {
    let is_graph = matches!(puzzle, Puzzle::Graph(_));
    let png = arguments.force.checked(&arguments.png, Kind::Png)?;
    if is_graph && png.is_some() {
        return Err(error!("--png draws mazes, and this is a graph").into());
    }
    let answer = if is_graph || png.is_some() {
        puzzle.trace(query, limits)
    } else {
        puzzle.solve(query, limits)
    }?;
    let taken = answer.trace.taken.iter().take(answer.expanded as usize).filter(|_| is_graph);
    let expanded_states: Vec<String> =
        taken.map(|&node| puzzle.place_name(answer.trace.nodes[node as usize].place)).collect();
    if let (Puzzle::Maze(maze), Some(png)) = (puzzle, png) {
        status::show_text("Drawing");
        png.save(&Frame::of_path(maze, query.task, &answer).to_png()?)?;
    }
    if arguments.format.json {
        let mut document = json!({
            "found": answer.cost.is_some(),
            "cost": answer.cost,
            "actions": answer.actions,
            "expanded": answer.expanded,
            "seconds": answer.seconds,
        });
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
    say(format!("Search nodes expanded: {}", answer.expanded))
}

fn check(arguments: &Arguments, puzzle: &Puzzle, query: &Query, limits: &Limits) -> Outcome {
    let report = puzzle.check(query, limits)?;
    let summary = format!(
        "The {} heuristic is {} ({} states checked).",
        puzzle.heuristic(query).name(),
        report.verdict(),
        count(report.states as u64)
    );
    print_check(arguments, &report, report.states, &summary)
}

fn print_check(
    arguments: &Arguments,
    report: &HeuristicReport<Located>,
    checked: usize,
    summary: &str,
) -> Outcome {
    let sentence = |violation: &Violation<Located>| violation.sentence(|state| state.name.clone());
    if arguments.format.json {
        let violations = report.violations.iter().map(|violation| match violation {
            Violation::Overestimate { state, estimate, true_cost } => {
                json!({"kind": "overestimate", "state": state.name, "h": estimate, "true_cost": true_cost, "message": sentence(violation)})
            }
            Violation::Inconsistent { from, to, from_estimate, to_estimate, step_cost } => json!({
                "kind": "inconsistent", "from": from.name, "to": to.name,
                "h_from": from_estimate, "h_to": to_estimate, "cost": step_cost, "message": sentence(violation),
            }),
        });
        let violations: Value = violations.collect();
        return say_json(
            json!({"admissible": report.admissible, "consistent": report.consistent, "violations": violations, "states": report.states, "checked": checked}),
        );
    }
    say(summary)?;
    report.violations.iter().try_for_each(|violation| say(format!("  {}", sentence(violation))))
}

fn scenario(
    arguments: &Arguments,
    puzzle: &Puzzle,
    query: &Query,
    path: &Path,
    limits: &Limits,
) -> Outcome {
    let Puzzle::Maze(maze) = puzzle else {
        return Err(error!("a scenario needs a map, and this is a graph").into());
    };
    let scenario = Scenario::read(path, &maze.grid)?;
    status::show_steps(scenario.trips.len() as u64, "paths");
    let limits = Limits { mebibytes: limits.mebibytes, ..interrupt::limits() };
    let started = Instant::now();
    let costs = common::on_threads(arguments.threads.threads, || {
        Ok(puzzle.solve_scenario(&scenario, query, &limits, status::step)?)
    })?;
    let seconds = started.elapsed().as_secs_f64();
    common::warn_if_interrupted(costs.len(), scenario.trips.len() as u64, "paths");
    let agreement =
        || scenario.trips.iter().zip(&costs).map(|(trip, &cost)| trip.agrees_with(cost));
    let differing = agreement().filter(|&agrees| agrees == Some(false)).count();
    let unrecorded = agreement().filter(Option::is_none).count();
    if arguments.format.json {
        return say_json(
            json!({"costs": costs, "seconds": seconds, "differing": differing, "unrecorded": unrecorded}),
        );
    }
    costs
        .iter()
        .try_for_each(|cost| say(cost.map_or("no path".to_owned(), |cost| format!("{cost:.6}"))))?;
    let comparison = match (differing, unrecorded) {
        (0, 0) => "every cost is the recorded one".to_owned(),
        (_, 0) => format!("{differing} differ from the recorded cost"),
        (0, _) => format!("no cost is recorded for {unrecorded}"),
        _ => format!(
            "{differing} differ from the recorded cost, and none is recorded for {unrecorded}"
        ),
    };
    warn(format!("{} in {}; {comparison}", plural(costs.len(), "path"), duration(seconds)));
    Ok(())
}
