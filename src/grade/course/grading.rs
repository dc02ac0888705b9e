//! Grading one student by the course's autograder, and adding our diagnosis to what it says.

use std::time::Duration;

use super::run::{Ending, Run};
use super::{Course, Question, Workspace};
use crate::Result;
use crate::grade::diagnosis::{Diagnoses, Exercise};
use crate::grade::finding::Standard;
use crate::grade::report::Report;
use crate::lecture::Fields;
use crate::platform::programs::Runner;
use crate::search::Limits;
use crate::student::MULTI_AGENTS;
use crate::support::error::error;
use crate::support::text::{command_line, list};

#[derive(Clone)]
pub struct Settings {
    pub runner: Runner,
    /// Passed on to the autograder.
    pub flags: Vec<String>,
    /// Whether those make it write about all questions at once, so that they cannot be split up.
    pub needs_one_run: bool,
    /// For one question. The default is the course's own.
    pub time_limit: Option<Duration>,
    /// How many processes run at once. The course's tests have time limits, so no more than there are cores.
    pub processes: usize,
}

pub struct Grading<'a> {
    pub(super) course: &'a Course,
    pub(super) workspace: &'a Workspace,
    pub(super) settings: &'a Settings,
    pub(super) diagnoses: Diagnoses,
    pub(super) limits: &'a Limits,
}

impl<'a> Grading<'a> {
    pub fn new(
        course: &'a Course,
        workspace: &'a Workspace,
        settings: &'a Settings,
        limits: &'a Limits,
    ) -> Self {
        let diagnoses =
            Diagnoses::new(&settings.runner, workspace.files.clone(), workspace.copy_folder());
        Self { course, workspace, settings, diagnoses, limits }
    }

    /// Gives `report` each question in order, as soon as its points are there. Only a failure waits
    /// for its diagnosis; [`Self::add_warning`] has the others'.
    pub fn grade(&self, only: Option<&str>, mut report: impl FnMut(Report)) -> Result<()> {
        let can_be_split = !self.course.questions.is_empty()
            && !self.settings.needs_one_run
            && self.course.has_flag("--question");
        if can_be_split && !self.workspace.keeps_global_state() {
            return self.grade_each_question(only, report);
        }
        let selected = self.course.selection(only)?.last().map(|question| question.name.as_str());
        let flags = only.map_or(Vec::new(), |typed| vec!["--question", selected.unwrap_or(typed)]);
        let run = self.run_autograder(&flags, None, || true, |_| {})?;
        self.workspace.keep_outputs()?;
        if run.transcript.scores.is_empty() && can_be_split {
            // One question has hung or crashed, and the others may still earn their points.
            return self.grade_each_question(only, report);
        } else if run.transcript.scores.is_empty() {
            return Err(error!("{}", run.why_no_points()));
        }
        for (name, ..) in &run.transcript.scores {
            let unknown = Question { name: name.clone(), ..Question::default() };
            report(self.report(self.course.question(name).unwrap_or(&unknown), &run)?);
        }
        Ok(())
    }

    /// Runs one test, and shows all that it prints. It is worth one point here.
    pub fn grade_test(&self, test: &str, show: impl FnMut(&str)) -> Result<Report> {
        let test = test.strip_suffix(".test").unwrap_or(test);
        let path = self.workspace.folder().join(format!("{test}.test"));
        if !path.is_file() {
            return Err(error!("there is no test {test}; name one as in -t test_cases/q2/NAME"));
        }
        let exercise = Fields::read(&path).ok().as_ref().and_then(Exercise::tested_by);
        let run = self.run_autograder(&["--test", test], exercise, || true, show)?;
        let cases = run.transcript.section("").cases;
        let passed = !cases.is_empty() && cases.iter().all(|case| case.passed);
        let mut report =
            Report { points: f64::from(u8::from(passed)), cases, ..Report::of_check(test, None) };
        if let Ending::Stopped(reason) = run.ending {
            report.notes.push(reason);
        }
        if let Some(exercise) = exercise.filter(|_| !passed) {
            self.diagnose_failure(exercise, &mut report);
        }
        Ok(report)
    }

    /// What a run says of one question.
    pub(super) fn report(&self, question: &Question, run: &Run) -> Result<Report> {
        let section = run.transcript.section(&question.name);
        let score = run.transcript.scores.iter().rfind(|(name, ..)| *name == question.name);
        let mut report = match score {
            // Only a run of all the questions holds one back.
            Some((_, 0.0, _)) if section.cases.is_empty() && !question.depends.is_empty() => {
                return Ok(question.held_back_by(&list(&question.depends)));
            }
            Some(&(_, points, max_points)) => {
                Report { points, max_points, ..question.without_points() }
            }
            None => {
                let reason = run.why_no_points();
                let cut_short = reason.lines().next_back().map(str::to_owned);
                Report { cut_short, notes: vec![reason], ..question.without_points() }
            }
        };
        report.output = section.output();
        report.cases = section.cases;
        if report.is_full() || !run.is_worth_diagnosing() {
            return Ok(report);
        }
        if let Some(exercise) = question.exercise {
            self.diagnose_failure(exercise, &mut report);
        }
        // The course's games catch an agent's exception, and print it on standard error.
        let traceback = run.transcript.last_error();
        let is_this_questions = traceback.starts_with("Traceback")
            && traceback.lines().all(|line| report.output.contains(line.trim()));
        if is_this_questions && score.is_some() && report.finding.is_none() {
            report.notes.push(traceback);
        }
        let has_played = report.cases.iter().any(|case| !case.is_exception());
        report.notes.extend(self.how_to_watch(question).filter(|_| has_played));
        self.limits.check(0)?;
        Ok(report)
    }

    fn diagnose_failure(&self, exercise: Exercise, report: &mut Report) {
        // A choice that is free elsewhere can explain a wrong answer, but not an exception.
        let has_wrong_answer = report.cases.iter().any(|case| !case.passed && !case.is_exception());
        let mut tested =
            self.course.questions.iter().filter(|question| question.exercise == Some(exercise));
        let stricter = [
            tested.any(|question| question.needs_reopening).then_some(Standard::Reopening),
            Some(Standard::CoursesChoices),
        ];
        let stricter: Vec<Standard> =
            stricter.into_iter().flatten().filter(|_| has_wrong_answer).collect();
        report.add_diagnosis(self.diagnoses.cause_of_failure(exercise, &stricter, self.limits));
        report.file = self.diagnoses.file(exercise).map(ToOwned::to_owned);
    }

    /// Looks for a fault in a question that has full points.
    pub fn add_warning(&self, report: &mut Report) {
        let exercise = self.course.question(&report.name).and_then(|question| question.exercise);
        if let Some(exercise) = exercise.filter(|_| report.is_full()) {
            report.finding = self.diagnoses.warning(exercise, self.limits);
            report.file = self.diagnoses.file(exercise).map(ToOwned::to_owned);
        }
    }

    fn how_to_watch(&self, question: &Question) -> Option<String> {
        let [layout, class, arguments] = question.match_setting.as_ref()?;
        let file = self.workspace.files.iter().find(|file| file.role == MULTI_AGENTS)?;
        let agent =
            format!("{}:{class}", file.path.strip_prefix(".").unwrap_or(&file.path).display());
        let mut words = vec!["plyground", "pacman", "-l", layout, "-p", &agent];
        words.extend(["-a", arguments].into_iter().filter(|_| !arguments.is_empty()));
        Some(format!("Watch it play with: {}", command_line(words)))
    }
}

impl Question {
    fn without_points(&self) -> Report {
        Report { name: self.name.clone(), max_points: self.max_points, ..Report::default() }
    }

    pub(super) fn held_back_by(&self, prerequisite: &str) -> Report {
        let note = format!("The course grades it only once {prerequisite} has full points.");
        Report { notes: vec![note], ..self.without_points() }
    }
}
