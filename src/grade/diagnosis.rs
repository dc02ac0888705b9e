//! The parts of the two projects that can be diagnosed, and a student's files that hold them.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::finding::{Finding, Standard};
use super::{boards, graphs, trees};
use crate::lecture::Fields;
use crate::maze::Task;
use crate::platform::programs::{Output, Program, Runner};
use crate::search::{Algorithm, Limits, Strategy};
use crate::student::{MULTI_AGENTS, SEARCH, SEARCH_AGENTS};
use crate::{Named, Result};

/// One thing that a student is asked to write.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exercise {
    GameSearch(Algorithm),
    PathSearch(Strategy),
    CornersProblem,
    Heuristic(Task),
    ClosestDot,
}

impl Exercise {
    /// Project 1's eight, then Project 2's three.
    pub const ALL: [Self; 11] = [
        Self::PathSearch(Strategy::DepthFirst),
        Self::PathSearch(Strategy::BreadthFirst),
        Self::PathSearch(Strategy::UniformCost),
        Self::PathSearch(Strategy::AStar),
        Self::CornersProblem,
        Self::Heuristic(Task::Corners),
        Self::Heuristic(Task::Food),
        Self::ClosestDot,
        Self::GameSearch(Algorithm::Minimax),
        Self::GameSearch(Algorithm::AlphaBeta),
        Self::GameSearch(Algorithm::Expectimax),
    ];

    /// What one of the course's tests is about, if we know it.
    pub fn tested_by(test: &Fields) -> Option<Self> {
        let exercise = match test.get("class")? {
            "GraphGameTreeTest" | "PacmanGameTreeTest" => {
                Self::GameSearch(Algorithm::from_name(test.get("alg")?).ok()?)
            }
            "GraphSearchTest" | "PacmanSearchTest" => {
                Self::PathSearch(Strategy::from_name(test.get("algorithm")?).ok()?)
            }
            "CornerProblemTest" => Self::CornersProblem,
            "CornerHeuristicSanity" | "CornerHeuristicPacman" => Self::Heuristic(Task::Corners),
            "HeuristicTest" | "HeuristicGrade" if test.get("heuristic")? == "foodHeuristic" => {
                Self::Heuristic(Task::Food)
            }
            "ClosestDotTest" => Self::ClosestDot,
            _ => return None,
        };
        Self::ALL.contains(&exercise).then_some(exercise)
    }

    /// The file that the course has it in.
    pub fn file_name(self) -> &'static str {
        match self {
            Self::GameSearch(_) => MULTI_AGENTS,
            Self::PathSearch(_) => SEARCH,
            _ => SEARCH_AGENTS,
        }
    }

    pub fn is_search(self) -> bool {
        self.file_name() != SEARCH_AGENTS
    }

    fn diagnose(
        self,
        file: &Program,
        standard: Standard,
        limits: &Limits,
    ) -> Result<Option<Finding>> {
        match self {
            Self::GameSearch(algorithm) => trees::diagnose(file, algorithm, standard, limits),
            Self::PathSearch(strategy) => graphs::diagnose(file, strategy, standard, limits),
            _ if standard == Standard::CoursesChoices => Ok(None),
            Self::CornersProblem => boards::diagnose_corners_problem(file, limits),
            Self::Heuristic(task) => boards::diagnose_heuristic(file, task, limits),
            Self::ClosestDot => boards::diagnose_closest_dot(file, limits),
        }
    }
}

/// A file of the student's.
#[derive(Clone, Debug)]
pub struct StudentFile {
    /// The course's name for it.
    pub role: String,
    pub path: PathBuf,
}

/// Diagnoses each exercise of one student at most once, for any number of threads.
pub struct Diagnoses {
    runner: Runner,
    files: Vec<StudentFile>,
    /// Where the files run under the course's names, if not where they are.
    copies: Option<PathBuf>,
    found: [OnceLock<Result<Option<Finding>>>; Exercise::ALL.len()],
}

impl Diagnoses {
    pub fn new(runner: &Runner, files: Vec<StudentFile>, copies: Option<&Path>) -> Self {
        let copies = copies.map(Path::to_owned);
        // A failure comes as an answer, so what the process prints is only noise.
        let runner = Runner { output: Output(Arc::new(|_| {})), ..runner.clone() };
        Self { runner, files, copies, found: Default::default() }
    }

    /// The student's file for an exercise.
    pub fn file(&self, exercise: Exercise) -> Option<&Path> {
        let file = self.files.iter().find(|file| file.role == exercise.file_name());
        file.map(|file| file.path.as_path())
    }

    /// What is wrong by any standard. It fails if the file cannot be run.
    pub fn fault(&self, exercise: Exercise, limits: &Limits) -> Result<Option<Finding>> {
        let Some(place) = Exercise::ALL.iter().position(|&known| known == exercise) else {
            return Ok(None);
        };
        self.found[place]
            .get_or_init(|| self.diagnose(exercise, Standard::AnyRightSearch, limits))
            .clone()
    }

    /// The same for an exercise whose tests have failed, by the first of the `stricter` standards that
    /// finds anything if that does not.
    pub(super) fn cause_of_failure(
        &self,
        exercise: Exercise,
        stricter: &[Standard],
        limits: &Limits,
    ) -> Result<Option<Finding>> {
        let mut found = self.fault(exercise, limits)?;
        for &standard in stricter {
            if found.is_none() {
                found = self.diagnose(exercise, standard, limits)?;
            }
        }
        Ok(found)
    }

    /// The same for an exercise whose tests have passed. Wasted work is then not worth a warning.
    pub fn warning(&self, exercise: Exercise, limits: &Limits) -> Option<Finding> {
        match self.fault(exercise, limits).ok()?? {
            finding if finding.always_fails => None,
            finding if finding.is_repetition => {
                self.diagnose(exercise, Standard::RightAnswers, limits).ok()?
            }
            finding => Some(finding),
        }
    }

    fn diagnose(
        &self,
        exercise: Exercise,
        standard: Standard,
        limits: &Limits,
    ) -> Result<Option<Finding>> {
        let Some(original) = self.file(exercise) else { return Ok(None) };
        let running = self
            .copies
            .as_ref()
            .map_or(original.to_owned(), |copies| copies.join(exercise.file_name()));
        let finding = exercise.diagnose(&self.runner.python_file(&running)?, standard, limits)?;
        Ok(finding.map(|finding| finding.in_file(&running, original)))
    }
}
