//! How one question went.

use std::path::PathBuf;

use super::finding::Finding;

#[derive(Clone, Debug)]
pub struct CaseReport {
    pub name: String,
    pub passed: bool,
    /// What was measured, or what went wrong.
    pub detail: String,
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub name: String,
    pub points: f64,
    pub max_points: f64,
    pub cases: Vec<CaseReport>,
    /// Anything else that the student should know, such as why no case was run.
    pub notes: Vec<String>,
    /// In a few words, why the autograder gave no points for it itself.
    pub cut_short: Option<String>,
    /// What is wrong with the code. With full points, that is a warning.
    pub finding: Option<Finding>,
    /// The student's file that it is in.
    pub file: Option<PathBuf>,
    /// For tic-tac-toe, the board that shows it.
    pub board: Option<String>,
    /// All that the course's autograder printed for it.
    pub output: String,
}

impl Report {
    /// A check that is worth one point, unless something was found.
    pub(super) fn of_check(name: &str, finding: Option<Finding>) -> Self {
        let points = f64::from(u8::from(finding.is_none()));
        Self { name: name.to_owned(), points, max_points: 1.0, finding, ..Self::default() }
    }

    pub fn is_full(&self) -> bool {
        self.points >= self.max_points
    }

    /// Adds a diagnosis, or says why there is none.
    pub(super) fn add_diagnosis(&mut self, diagnosis: crate::Result<Option<Finding>>) {
        match diagnosis {
            Ok(finding) => self.finding = finding,
            Err(cause) if !self.is_full() => {
                self.notes.push(format!("There is no diagnosis, because {cause}"))
            }
            Err(_) => {}
        }
    }
}

/// Whole points are written without a fraction.
pub fn points_to_json(points: f64) -> serde_json::Value {
    if points.fract() == 0.0 { (points as i64).into() } else { points.into() }
}
