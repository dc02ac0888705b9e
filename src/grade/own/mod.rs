//! Grading without the course's autograder. These points are ours, and not the course's.

mod cases;

use std::sync::Arc;
use std::time::Duration;

pub use cases::Question;
use cases::{Match, Test};

use super::diagnosis::{Diagnoses, Exercise};
use super::finding::Standard;
use super::report::{CaseReport, Report};
use super::trees::Searcher;
use crate::lecture::{Answer, Tree};
use crate::pacman::{AgentKind, AgentSpec, Ending, Played, Reference, Setup};
use crate::platform::programs::Program;
use crate::search::{Algorithm, Game, Limits};
use crate::student::Cause;
use crate::support::error::error;
use crate::support::text;
use crate::{Error, Named, Result};

/// Whose agents are being graded.
#[derive(Default)]
pub struct Student {
    /// Without it, the built-in agents.
    pub file: Option<(Program, Diagnoses)>,
    /// The time for a move of a built-in agent or ghost.
    pub move_time: Option<Duration>,
}

impl Student {
    fn playing(&self, kind: AgentKind, arguments: &str) -> Result<AgentSpec> {
        let class = if kind == AgentKind::Champion { "ContestAgent" } else { kind.name() };
        match &self.file {
            Some((file, _)) => Ok(AgentSpec::for_program(file.with_class(class, arguments))),
            None => AgentSpec::from_stored(kind.name(), arguments),
        }
    }
}

impl Question {
    /// Runs every case, up to one that hangs. It fails only when cancelled.
    pub fn grade(&self, student: &Student, limits: &Limits) -> Result<Report> {
        let mut cases = Vec::new();
        let mut earned = None;
        let algorithm = self.algorithm();
        let mut searcher = student
            .file
            .as_ref()
            .zip(algorithm)
            .map(|((file, _), algorithm)| Searcher::new(file, algorithm));
        for case in &self.cases {
            let outcome = match &case.test {
                Test::Tree(tree, expected) => check_tree(searcher.as_mut(), tree, expected, limits),
                Test::Game(setup) => check_game(student, setup, limits),
                Test::Match(rules) => check_match(student, rules, earned.get_or_insert(0), limits),
            };
            limits.check(0)?;
            let is_last = outcome.as_ref().is_err_and(Error::is_fatal);
            let passed = outcome.is_ok();
            let detail = outcome.unwrap_or_else(|failure| failure.to_string());
            cases.push(CaseReport { name: case.name.clone(), passed, detail });
            if is_last {
                break;
            }
        }
        let all_passed = cases.iter().all(|case| case.passed);
        let points = earned.unwrap_or(if all_passed { self.max_points } else { 0 });
        let mut report = Report {
            name: self.name.clone(),
            points: points.into(),
            max_points: self.max_points.into(),
            cases,
            ..Report::default()
        };
        if let Some(((_, diagnoses), algorithm)) = student.file.as_ref().zip(algorithm) {
            let exercise = Exercise::GameSearch(algorithm);
            report.add_diagnosis(if all_passed {
                diagnoses.fault(exercise, limits)
            } else {
                diagnoses.cause_of_failure(exercise, &[Standard::CoursesChoices], limits)
            });
            // The trees of the diagnosis count among our tests.
            report.points = if report.finding.is_some() { 0.0 } else { report.points };
        }
        Ok(report)
    }
}

/// Project 1 has no cases of ours but those of the diagnosis, so each of its questions is worth one point.
pub fn grade_exercise(
    name: &str,
    exercise: Exercise,
    diagnoses: &Diagnoses,
    limits: &Limits,
) -> Result<Report> {
    let report = Report::of_check(name, diagnoses.fault(exercise, limits)?);
    Ok(Report { file: diagnoses.file(exercise).map(ToOwned::to_owned), ..report })
}

fn check_tree(
    searcher: Option<&mut Searcher>,
    tree: &Arc<Tree>,
    expected: &Answer,
    limits: &Limits,
) -> Result<String> {
    let answer = match searcher {
        None => tree.search(limits)?.1,
        Some(searcher) => {
            let record = searcher.search(tree, None, limits).map_err(Error::fatal)?;
            match record.failure {
                Some(failure) if failure.cause == Cause::Stuck => {
                    return Err(Error::new(failure.text).fatal());
                }
                Some(failure) => return Err(Error::new(failure.text)),
                None => record.answer(tree),
            }
        }
    };
    // With only one move, a right search need not look any further.
    let is_only_move = tree.branches_of(0).len() == 1 && answer.generated.len() == 1;
    if answer == *expected || (is_only_move && answer.action == expected.action) {
        Ok(String::new())
    } else {
        Err(error!("{}", difference(&answer, expected)))
    }
}

/// How a wrong answer differs from the right one.
fn difference(given: &Answer, expected: &Answer) -> String {
    let action = |answer: &Answer| answer.action.clone().unwrap_or("nothing".to_owned());
    let extra = text::list(given.generated.difference(&expected.generated));
    let missing = text::list(expected.generated.difference(&given.generated));
    let faults = [
        (given.action != expected.action)
            .then(|| format!("it chose {} instead of {}", action(given), action(expected))),
        (!extra.is_empty())
            .then(|| format!("it generated {extra}, which the search should never reach")),
        (!missing.is_empty()).then(|| format!("it never generated {missing}")),
    ];
    faults.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

/// Plays one game, in which every move must be one that the reference search values highest.
fn check_game(student: &Student, reference: &Setup, limits: &Limits) -> Result<String> {
    let setup = Setup {
        pacman: student.playing(reference.pacman.kind, &reference.pacman.arguments())?,
        move_time: student.move_time,
        ..reference.clone()
    };
    let mut state = setup.start();
    let mut players = setup.players(0);
    let mut moves = 0;
    while state.outcome().is_none() && moves < setup.move_limit() {
        let reference_search = Reference::of(&reference.pacman, &mut state, limits)?;
        let action = players.round(&mut state, moves, limits)?.verdict.action;
        moves += 1;
        if reference_search.shortfall(action) > 0.0 {
            return Err(error!("at move {moves}: {}", reference_search.sentence(action)));
        }
    }
    Ok(format!("all {moves} moves were optimal"))
}

fn check_match(
    student: &Student,
    rules: &Match,
    earned: &mut u32,
    limits: &Limits,
) -> Result<String> {
    use rayon::prelude::*;
    let setup = Setup {
        pacman: student.playing(rules.setup.pacman.kind, &rules.arguments)?,
        move_time: student.move_time,
        ..rules.setup.clone()
    };
    let games: Vec<_> = (0..rules.games)
        .into_par_iter()
        .map(|game| setup.play(setup.players(game), limits, |_, _| {}))
        .collect::<Result<_>>()?;
    let average = Played::average_score(&games);
    let wins = Played::wins(&games);
    let in_time = games
        .iter()
        .filter(|game| game.forfeit.is_none() && game.ending != Ending::Unfinished)
        .count();
    let measured = rules.criteria.iter().zip([average, in_time as f64, wins as f64]);
    let reached: usize = measured
        .clone()
        .map(|(criterion, value)| {
            criterion.thresholds.iter().filter(|&&threshold| value >= threshold).count()
        })
        .sum();
    let points = if measured
        .clone()
        .all(|(criterion, value)| criterion.minimum.is_none_or(|minimum| value >= minimum))
    {
        reached
    } else {
        0
    };
    *earned += points as u32;
    let mut detail = format!(
        "{wins} wins of {}, average score {}, on {} (with Plyground's random numbers, not Python's)",
        games.len(),
        text::number(average),
        setup.level.name
    );
    if let Some(failure) = games.iter().find_map(|game| game.forfeit.as_ref()) {
        detail += &format!("\n{failure}");
    }
    if points == rules.criteria.iter().map(|criterion| criterion.thresholds.len()).sum::<usize>() {
        Ok(detail)
    } else {
        Err(error!("{detail}"))
    }
}

/// The three searches of the assignment, by question.
const SEARCHES: [(&str, Algorithm); 3] =
    [("q2", Algorithm::Minimax), ("q3", Algorithm::AlphaBeta), ("q4", Algorithm::Expectimax)];
