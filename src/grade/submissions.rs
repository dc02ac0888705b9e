//! Grading a folder of submissions against one clean course folder, into one table.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::{Value, json};

use super::course::{Course, Grading, Question, Settings, Workspace};
use super::diagnosis::StudentFile;
use super::report::{Report, points_to_json};
use crate::Result;
use crate::output::{self, csv};
use crate::platform::files;
use crate::search::Limits;
use crate::support::error::error;
use crate::support::text::list;

/// How many folders deep a student's files may lie in a submission.
const MAX_NESTING: usize = 4;

/// One student's folder or file, and how it did.
pub struct Submission {
    pub name: String,
    pub reports: Vec<Report>,
    /// What went wrong outside any one question.
    pub notes: Vec<String>,
}

/// Each folder and file in `folder`, but for the course's own and an earlier table.
pub fn list_submissions(folder: &Path, course: &Course) -> Result<Vec<PathBuf>> {
    std::fs::read_dir(folder).map_err(|cause| files::unreadable(folder, &cause))?;
    if course.student_files.is_empty() || course.questions.is_empty() {
        let problem = error!(
            "does not say which files students hand in (projectParams.py) or which questions there are (test_cases/CONFIG)"
        );
        return Err(problem.in_file(&course.folder));
    }
    if output::is_same_file(folder, &course.folder) {
        return Err(error!(
            "is the course folder itself; name the folder that holds the submissions"
        )
        .in_file(folder));
    }
    let mut paths = visible(folder);
    paths
        .retain(|path| !output::is_same_file(path, &course.folder) && files::ending(path) != "csv");
    if paths.is_empty() {
        return Err(error!("holds no submissions").in_file(folder));
    }
    Ok(paths)
}

fn visible(folder: &Path) -> Vec<PathBuf> {
    let is_hidden =
        |path: &PathBuf| name_of(path).starts_with('.') || name_of(path).starts_with("__");
    files::list(folder).into_iter().filter(|path| !is_hidden(path)).collect()
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Grades them on the current thread pool. An interruption leaves those that were finished.
pub fn grade_submissions(
    paths: &[PathBuf],
    course: &Course,
    only: Option<&str>,
    settings: &Settings,
    limits: &Limits,
    done: impl Fn() + Sync,
) -> Result<Vec<Submission>> {
    let settings =
        Settings { processes: (settings.processes / paths.len()).max(1), ..settings.clone() };
    let grade = |path: &PathBuf| {
        let mut submission =
            Submission { name: name_of(path), reports: Vec::new(), notes: Vec::new() };
        match submission.grade(path, course, only, &settings, limits) {
            _ if limits.check(0).is_err() => return None,
            Err(failure) if failure.is_fatal() => return Some(Err(failure)),
            Err(failure) => submission.notes.push(failure.to_string()),
            Ok(()) => {}
        }
        done();
        Some(Ok(submission))
    };
    let mut graded: Vec<Submission> =
        paths.iter().par_bridge().filter_map(grade).collect::<Result<_>>()?;
    graded.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(graded)
}

impl Submission {
    fn grade(
        &mut self,
        path: &Path,
        course: &Course,
        only: Option<&str>,
        settings: &Settings,
        limits: &Limits,
    ) -> Result<()> {
        let own = self.find_files(path, course)?;
        let workspace = Workspace::new(course, &own)?;
        let grading = Grading::new(course, &workspace, settings, limits);
        grading.grade(only, |report| self.reports.push(report))?;
        self.reports.iter_mut().for_each(|report| grading.add_warning(report));
        Ok(())
    }

    /// Only the files that students hand in are taken, so a changed test or engine has no effect.
    fn find_files(&mut self, path: &Path, course: &Course) -> Result<Vec<StudentFile>> {
        let mut own = Vec::new();
        if path.is_dir() {
            for role in &course.student_files {
                own.extend(find(path, role)?.map(|path| StudentFile { role: role.clone(), path }));
            }
        } else if files::ending(path) == "py" {
            own.push(course.identify(path)?);
        } else {
            return Err(error!(
                "not graded: it is neither a folder nor a Python file; unpack an archive first"
            ));
        }
        let missing: Vec<&String> = course
            .student_files
            .iter()
            .filter(|role| own.iter().all(|file| file.role != **role))
            .collect();
        if own.is_empty() {
            return Err(error!("not graded: it holds no {}", list(missing)));
        } else if !missing.is_empty() {
            self.notes
                .push(format!("it holds no {}, so the course folder's was used", list(missing)));
        }
        Ok(own)
    }

    pub fn points(&self) -> f64 {
        self.reports.iter().fold(0.0, |total, report| total + report.points)
    }

    /// The named mistakes, in the questions that have full points or in those that have not.
    fn mistakes(&self, is_full: bool) -> String {
        let reports = self.reports.iter().filter(|report| report.is_full() == is_full);
        let named = reports.filter_map(|report| {
            let mistake =
                report.finding.as_ref()?.mistake.map_or("unnamed", |mistake| mistake.name);
            Some(format!("{}: {mistake}", report.name))
        });
        named.collect::<Vec<_>>().join("; ")
    }

    /// Its own notes, and why a question ended before its tests did.
    pub fn remarks(&self) -> String {
        let cut_short: Vec<&Report> =
            self.reports.iter().filter(|report| report.cut_short.is_some()).collect();
        let remarks =
            cut_short.chunk_by(|one, other| one.cut_short == other.cut_short).map(|alike| {
                let names = list(alike.iter().map(|report| &report.name));
                format!("{names}: {}", alike[0].cut_short.as_deref().unwrap_or_default())
            });
        self.notes.iter().cloned().chain(remarks).collect::<Vec<_>>().join("; ")
    }
}

/// The file of this name that lies least deep in a folder.
fn find(folder: &Path, name: &str) -> Result<Option<PathBuf>> {
    let mut level = visible(folder);
    for _ in 0..MAX_NESTING {
        let found: Vec<&PathBuf> = level
            .iter()
            .filter(|path| name_of(path).eq_ignore_ascii_case(name) && path.is_file())
            .collect();
        match found[..] {
            [] => level = level.iter().flat_map(|path| visible(path)).collect(),
            [only] => return Ok(Some(only.clone())),
            _ => {
                let within =
                    found.iter().map(|path| path.strip_prefix(folder).unwrap_or(path).display());
                return Err(error!(
                    "not graded: it holds {}, and only one can count",
                    list(within)
                ));
            }
        }
    }
    Ok(None)
}

/// One row for each submission, and one column for each of `questions`.
pub fn to_csv(submissions: &[Submission], questions: &[&Question]) -> String {
    let names = questions.iter().map(|question| question.name.as_str());
    let (first, last) = output::GRADE_COLUMNS;
    let header: Vec<&str> = [first].into_iter().chain(names).chain(last).collect();
    let most: f64 = questions.iter().map(|question| question.max_points).sum();
    let row = |submission: &Submission| {
        let points = |question: &&Question| {
            let report = submission.reports.iter().find(|report| report.name == question.name);
            report.map_or(Value::Null, |report| points_to_json(report.points))
        };
        let total = (!submission.reports.is_empty()).then(|| points_to_json(submission.points()));
        let last = [
            json!(total),
            points_to_json(most),
            json!(submission.mistakes(false)),
            json!(submission.mistakes(true)),
            json!(submission.remarks()),
        ];
        [json!(submission.name)]
            .into_iter()
            .chain(questions.iter().map(points))
            .chain(last)
            .collect()
    };
    csv::table(&header, submissions.iter().map(row))
}
