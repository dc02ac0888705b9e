//! Recording path searches, so that any of their steps can be shown, and checking a heuristic.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Work, Worker};
use crate::Result;
use crate::maze::Task;
use crate::platform::IN_BROWSER;
use crate::platform::jobs::Context;
use crate::platform::programs::Program;
use crate::puzzle::{Lane, Located, Puzzle, Query};
use crate::search::{HeuristicReport, Limits, PathOptions, Strategy};
use crate::student::{Difference, HeuristicCheck, PathComparison};

/// A recording takes several times the memory of its search.
const RECORDED_MEBIBYTES: usize = 512;

#[derive(Serialize, Deserialize)]
pub struct CheckHeuristic {
    pub puzzle: Arc<Puzzle>,
    pub query: Query,
    /// A student's file, whose heuristic is checked if it has one for the query's problem.
    pub file: Option<Program>,
}

#[derive(Serialize, Deserialize)]
pub struct CheckedHeuristic {
    pub report: HeuristicReport<Located>,
    pub sentence: String,
}

impl Work for CheckHeuristic {
    type Output = CheckedHeuristic;

    fn run(self, _: &Worker, context: &Context) -> Result<CheckedHeuristic> {
        let Self { puzzle, query, file } = self;
        if let Some(file) = file.filter(|_| !IN_BROWSER && query.task.is_tour()) {
            let mut check = HeuristicCheck::of(&file, &puzzle, &query, &context.limits)?;
            // Many states share a cell, so a mark means something only beside its sentence.
            check.report.violations.dedup_by_key(|violation| std::mem::discriminant(violation));
            return Ok(CheckedHeuristic { sentence: check.sentence(), report: check.report });
        }
        let report = puzzle.check(&query, &context.limits)?;
        Ok(CheckedHeuristic { sentence: format!("It is {}.", report.verdict()), report })
    }
}

/// Runs one query with each of several algorithms.
#[derive(Serialize, Deserialize)]
pub struct RunRace {
    pub puzzle: Arc<Puzzle>,
    pub query: Query,
    /// With none, it runs the puzzle's usual one.
    pub strategies: Vec<Strategy>,
    /// A student's file. Its search and ours then race, with the first of the algorithms.
    pub file: Option<Program>,
}

#[derive(Serialize, Deserialize)]
pub struct Race {
    pub lanes: Arc<[Lane]>,
    pub best_cost: Option<f64>,
    /// If a student's search is in the first lane.
    pub student: Option<StudentResult>,
}

#[derive(Serialize, Deserialize)]
pub struct StudentResult {
    pub difference: Option<Difference>,
    /// How it ended, as a sentence.
    pub ending: String,
}

impl Work for RunRace {
    type Output = Race;

    fn run(self, _: &Worker, context: &Context) -> Result<Race> {
        let Self { puzzle, query, mut strategies, file } = self;
        if strategies.is_empty() {
            strategies.push(puzzle.usual_strategy(&query, &context.limits));
        }
        let mebibytes = RECORDED_MEBIBYTES / strategies.len();
        let limits = &Limits { mebibytes, ..context.limits.clone() };
        let (lanes, student): (Arc<[Lane]>, _) = match file.filter(|_| !IN_BROWSER) {
            Some(file) => {
                let query = query.with(strategies[0]);
                // The reference has the course's switches, whatever the query says.
                let options = PathOptions::new(strategies[0]);
                let PathComparison { theirs, reference, difference, ending } =
                    PathComparison::of(&file, &puzzle, &query, limits)?;
                let lanes = [(theirs, "Your "), (reference, "Reference ")];
                let mut lanes = lanes.map(|(answer, whose)| Lane::new(whose, options, answer));
                lanes[0].has_estimates &= query.task == Task::Position;
                (lanes.into(), Some(StudentResult { difference, ending }))
            }
            None => {
                let lane = |strategy| Lane::of(&puzzle, &query.with(strategy), limits);
                (strategies.into_iter().map(lane).collect::<Result<_>>()?, None)
            }
        };
        let best_cost = puzzle.lowest_cost(&query, &lanes, limits);
        Ok(Race { lanes, best_cost, student })
    }
}

impl Race {
    pub fn steps(&self) -> usize {
        self.lanes.iter().map(|lane| lane.answer.trace.taken.len()).max().unwrap_or(0)
    }
}
