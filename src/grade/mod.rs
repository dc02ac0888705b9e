//! A stand-in for the course's autograder, which also says what is wrong.

mod cases;
mod counterexample;
mod cs50;
mod mistakes;
mod student;

use std::sync::Arc;

pub use cases::Question;
use cases::{Match, Test};
use counterexample::Counterexample;
pub use cs50::TicTacToeFile;
pub use student::Student;

use crate::Result;
use crate::lecture::{Answer, Tree};
use crate::pacman::{Ending, Played, Reference, Setup};
use crate::search::{Algorithm, Game, Limits};
use crate::support::error::error;
use crate::support::text;

/// How one case went.
#[derive(Clone, Debug)]
pub struct CaseReport {
    pub name: String,
    pub passed: bool,
    /// What was measured, or what went wrong.
    pub detail: String,
}

/// How one question went.
#[derive(Clone, Debug)]
pub struct Report {
    pub name: String,
    pub points: u32,
    pub max_points: u32,
    pub cases: Vec<CaseReport>,
    /// For a wrong search, a smallest tree that shows it.
    pub counterexample: Option<Counterexample>,
}

impl Question {
    /// Runs every case. It fails only when cancelled.
    pub fn grade(&self, student: &mut Student, limits: &Limits) -> Result<Report> {
        let mut report = Report {
            name: self.name.clone(),
            points: 0,
            max_points: self.max_points,
            cases: Vec::new(),
            counterexample: None,
        };
        let mut earned = None;
        let mut searched = None;
        for case in &self.cases {
            let outcome = match &case.test {
                Test::Tree(tree, expected) => {
                    searched = Some(tree.algorithm);
                    check_tree(student, tree, expected, limits)
                }
                Test::Game(setup) => check_game(student, setup, limits),
                Test::Match(rules) => check_match(student, rules, earned.get_or_insert(0), limits),
            };
            limits.check(0)?;
            let passed = outcome.is_ok();
            let detail = outcome.unwrap_or_else(|failure| failure.to_string());
            report.cases.push(CaseReport { name: case.name.clone(), passed, detail });
        }
        let all_passed = report.cases.iter().all(|case| case.passed);
        report.points = earned.unwrap_or(if all_passed { self.max_points } else { 0 });
        if let Some(algorithm) = searched.filter(|_| !all_passed) {
            report.counterexample = Counterexample::find(student, algorithm, limits).ok().flatten();
        }
        Ok(report)
    }
}

fn check_tree(
    student: &mut Student,
    tree: &Arc<Tree>,
    expected: &Answer,
    limits: &Limits,
) -> Result<String> {
    let answer = student.search(tree, limits)??;
    if answer == *expected {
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
    Ok(format!(
        "all {moves} moves were optimal (the course's recorded game depends on Python's random numbers, so the same \
         setting was played against Plyground's reference)"
    ))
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
