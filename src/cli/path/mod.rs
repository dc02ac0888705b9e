//! `plyground path`

mod solve;
mod student;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use clap::Args;
use serde_json::{Value, json};

use super::common::{self, Outcome, say, say_json, warn};
use super::flags::{Force, Format, Programs, Sharing, Threads};
use super::pictures::SearchPictures;
use super::{interrupt, status};
use crate::lecture::Graph;
use crate::link::{LinkedRace, MOST_LANES, Subject};
use crate::maze::{Scenario, Task};
use crate::platform::files;
use crate::puzzle::{Located, Puzzle, Query};
use crate::search::{HeuristicReport, Limits, Strategy, Violation};
use crate::support::error::error;
use crate::support::text::{count, duration, plural};
use crate::{Document, Named, Result};

#[derive(Args)]
#[command(mut_arg("link", |link| link.conflicts_with_all(["check_heuristic", "scenario", "picture", "trace", "agents"])))]
pub struct Arguments {
    /// A layout, text maze, graph or MovingAI map, or the name of a level or sample
    #[arg(required_unless_present = "seed")]
    file: Option<PathBuf>,
    /// Make up a graph as an exercise
    #[arg(long, value_name = "N", conflicts_with = "file")]
    seed: Option<u64>,
    /// Open it, or link to it, as an exercise: which state is expanded next?
    #[arg(long, conflicts_with_all = ["quiet", "json", "picture", "trace", "check_heuristic", "scenario", "agents", "early_goal"])]
    practice: bool,
    /// dfs, bfs, ucs, greedy, astar, ids, bidirectional or dp; up to four race, as in bfs,astar [default: the file's, else astar, or dp for too many dots]
    #[arg(long, value_name = "A", value_delimiter = ',')]
    algorithm: Vec<String>,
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
    #[arg(long, conflicts_with_all = ["picture", "trace"])]
    check_heuristic: bool,
    /// Run every search of a MovingAI scenario file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["check_heuristic", "picture", "trace"])]
    scenario: Option<PathBuf>,
    /// Run your search.py beside the reference or, with --check-heuristic, test your searchAgents.py
    #[arg(long, value_name = "FILE.py", conflicts_with_all = ["scenario", "picture", "trace", "early_goal", "no_reopen", "convention", "ties"])]
    agents: Option<PathBuf>,
    /// The memory budget in MiB
    #[arg(long, value_name = "MIB", default_value_t = Limits::default().mebibytes)]
    memory: usize,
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
    #[command(flatten)]
    pictures: SearchPictures,
}

fn chosen<T: Named>(name: &Option<String>) -> Result<Option<T>> {
    name.as_deref().map(T::from_name).transpose()
}

impl Arguments {
    /// Its file, or the name that an exercise goes by.
    fn file(&self) -> PathBuf {
        self.file
            .clone()
            .unwrap_or_else(|| format!("exercise-{}", self.seed.unwrap_or_default()).into())
    }

    fn strategies(&self) -> Result<Vec<Strategy>> {
        let takes_one =
            self.format.json || self.scenario.is_some() || self.agents.is_some() || self.practice;
        if self.algorithm.len() > 1 && takes_one {
            return Err(error!("--json, --scenario, --agents and --practice take one algorithm"));
        } else if self.algorithm.len() > MOST_LANES {
            return Err(error!("a race has at most {MOST_LANES} algorithms"));
        }
        self.algorithm.iter().map(|name| Strategy::from_name(name.trim())).collect()
    }

    /// The query has the first of the algorithms.
    fn open(&self) -> Result<(LinkedRace, Vec<String>)> {
        let (document, mut notes) = match self.seed {
            Some(seed) => (Document::of_puzzle(Puzzle::Graph(Graph::exercise(seed))), Vec::new()),
            None => common::open_document(&self.file())?,
        };
        if let Document::Level(level) = &document {
            notes.extend(level.notes());
        }
        let (puzzle, mut query) = document
            .into_puzzle()
            .ok_or_else(|| error!("holds no maze or graph to search").in_file(self.file()))?;
        let file_poses_tour = query.task.is_tour();
        query.options.convention = chosen(&self.convention)?.unwrap_or(query.options.convention);
        query.options.ties = chosen(&self.ties)?.unwrap_or(query.options.ties);
        query.options.early_goal = self.early_goal;
        query.options.reopen = !self.no_reopen;
        query.task = chosen(&self.problem)?.unwrap_or(query.task);
        query.step_cost = chosen(&self.cost)?.unwrap_or(query.step_cost);
        query.heuristic = chosen(&self.heuristic)?.or(query.heuristic);
        query.weight = self.weight;
        let mut strategies = self.strategies()?;
        if strategies.is_empty() {
            let is_open_choice = query.options.strategy == Strategy::AStar
                && !file_poses_tour
                && self.agents.is_none()
                && !self.check_heuristic;
            strategies.push(if is_open_choice {
                puzzle
                    .usual_strategy(&query, &Limits { mebibytes: self.memory, ..Limits::default() })
            } else {
                query.options.strategy
            });
        }
        query.options.strategy = strategies[0];
        if self.early_goal && strategies.iter().any(|strategy| strategy.compares_costs()) {
            return Err(error!(
                "--early-goal is for dfs, bfs and greedy; with it, ucs and astar could miss the best path"
            ));
        }
        if self.early_goal && !strategies.iter().all(|strategy| strategy.is_best_first()) {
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
        let name = files::stem(&self.file());
        Ok((
            LinkedRace { name, puzzle: puzzle.into(), query, strategies, practice: self.practice },
            notes,
        ))
    }
}

pub fn run(arguments: Arguments) -> Outcome {
    let (race, notes) = arguments.open()?;
    common::note_all(&notes);
    let query = race.query;
    if let Some(base) = &arguments.sharing.link {
        race.strategies
            .iter()
            .try_for_each(|&strategy| race.puzzle.validate(&query.with(strategy)))?;
        return common::say_link(Subject::Paths(race), base);
    }
    let limits = Limits { mebibytes: arguments.memory, ..status::limits() };
    status::show_nodes();
    let wants_window = arguments.format.wants_window() && !arguments.pictures.are_wanted();
    if let Some(file) = &arguments.agents {
        student::run(&arguments, file, Arc::unwrap_or_clone(race.puzzle), query, &limits)
    } else if let Some(path) = &arguments.scenario {
        scenario(&arguments, &race.puzzle, &query, path, &limits)
    } else if arguments.check_heuristic {
        check(&arguments, &race.puzzle, &query, &limits)
    } else if race.practice || (wants_window && race.strategies.len() > 1) {
        common::show_subject(Subject::Paths(race))
    } else if wants_window {
        common::show_document(
            Document::Puzzle(Arc::unwrap_or_clone(race.puzzle), query),
            arguments.file(),
            notes,
        )
    } else {
        solve::run(&arguments, race, &limits)
    }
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
