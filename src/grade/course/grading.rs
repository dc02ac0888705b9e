//! Grading one student by the course's autograder, with one process for each question.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{OnceLock, mpsc};
use std::thread;
use std::time::Duration;

use super::run::{Ending, Run};
use super::{Course, Question, Workspace};
use crate::Result;
use crate::grade::diagnosis::{Diagnoses, Exercise};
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

/// The questions of one grading, and the report of each whose run has ended.
struct Progress<'a> {
    questions: Vec<&'a Question>,
    reports: Vec<OnceLock<Result<Report>>>,
    /// The course holds back a question whose prerequisite has failed, but not under `-q`.
    has_prerequisites: bool,
}

impl Progress<'_> {
    /// A prerequisite that is known to have failed.
    fn failed_prerequisite(&self, place: usize) -> Option<&str> {
        let has_failed = |name: &&String| {
            let earlier =
                self.questions[..place].iter().position(|question| question.name == **name);
            earlier.is_none_or(|earlier| {
                let report = self.reports[earlier].get();
                report.is_some_and(|report| !report.as_ref().is_ok_and(Report::is_full))
                    || self.failed_prerequisite(earlier).is_some()
            })
        };
        let depends = self.questions[place].depends.iter().filter(|_| self.has_prerequisites);
        depends.into_iter().find(has_failed).map(String::as_str)
    }

    /// The question with the most tests is likely to take longest, so it starts first.
    fn starting_order(&self, processes: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.questions.len()).collect();
        let largest = order.iter().copied().max_by_key(|&place| self.questions[place].tests);
        order.sort_by_key(|&place| processes == 1 || Some(place) != largest);
        order
    }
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
        if self.course.questions.is_empty()
            || self.settings.needs_one_run
            || !self.course.has_flag("--question")
        {
            return self.grade_in_one_run(only, report);
        }
        let questions = self.course.selection(only)?;
        let reports = questions.iter().map(|_| OnceLock::new()).collect();
        let progress = &Progress { questions, reports, has_prerequisites: only.is_none() };
        let order = &progress.starting_order(self.settings.processes);
        let next = &AtomicUsize::new(0);
        thread::scope(|scope| {
            let (ended, endings) = mpsc::channel();
            for ended in vec![ended; self.settings.processes] {
                scope.spawn(move || {
                    while let Some(&place) = order.get(next.fetch_add(1, Relaxed)) {
                        progress.reports[place]
                            .get_or_init(|| self.grade_question(progress, place));
                        // Nobody listens after an error.
                        let _ = ended.send(());
                    }
                    drop(ended);
                    // A core that has no question left looks for warnings meanwhile.
                    let exercises =
                        progress.questions.iter().filter_map(|question| question.exercise);
                    for exercise in exercises.take_while(|_| {
                        progress.reports.iter().any(|report| report.get().is_none())
                    }) {
                        let _ = self.diagnoses.fault(exercise, self.limits);
                    }
                });
            }
            let mut first_crash: Option<Report> = None;
            for (place, question) in progress.questions.iter().enumerate() {
                while progress.reports[place].get().is_none() && endings.recv().is_ok() {}
                let Some(graded) = progress.reports[place].get().cloned() else { break };
                let mut graded = graded.inspect_err(|_| next.store(order.len(), Relaxed))?;
                if let Some(prerequisite) = progress.failed_prerequisite(place) {
                    graded = question.without_points(format!(
                        "The course grades it only once {prerequisite} has full points."
                    ));
                } else if graded.cases.is_empty() && !graded.is_full() && graded.finding.is_none() {
                    match &first_crash {
                        Some(first) if first.notes == graded.notes => {
                            graded.notes = vec![format!("The same as for {}.", first.name)]
                        }
                        _ => first_crash = Some(graded.clone()),
                    }
                }
                report(graded);
            }
            Ok(())
        })
    }

    fn grade_question(&self, progress: &Progress, place: usize) -> Result<Report> {
        let question = progress.questions[place];
        let is_wanted = || progress.failed_prerequisite(place).is_none();
        let run = self.run_autograder(&["--question", &question.name], None, is_wanted, |_| {})?;
        self.report(question, &run)
    }

    fn grade_in_one_run(&self, only: Option<&str>, mut report: impl FnMut(Report)) -> Result<()> {
        let flags = only.map_or(Vec::new(), |name| vec!["--question", name]);
        let run = self.run_autograder(&flags, None, || true, |_| {})?;
        self.workspace.keep_outputs()?;
        if run.transcript.scores.is_empty() {
            let printed = run.transcript.section("").output();
            return Err(error!("{}", without_points(&run, &printed)));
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

    fn report(&self, question: &Question, run: &Run) -> Result<Report> {
        let section = run.transcript.section(&question.name);
        let score = run.transcript.scores.iter().rfind(|(name, ..)| *name == question.name);
        let mut report = match score {
            Some(&(_, points, max_points)) => {
                Report { name: question.name.clone(), points, max_points, ..Report::default() }
            }
            None => {
                let reason = without_points(run, &run.transcript.last_error());
                Report {
                    cut_short: reason.lines().next_back().map(str::to_owned),
                    ..question.without_points(reason)
                }
            }
        };
        report.output = section.output();
        report.cases = section.cases;
        let has_begun = run.transcript.question().is_some();
        let is_stopped = matches!(run.ending, Ending::Stopped(_));
        let was_run = is_stopped || (has_begun && (score.is_none() || !report.cases.is_empty()));
        if !report.is_full() && was_run && !matches!(run.ending, Ending::Unwanted) {
            if let Some(exercise) = question.exercise {
                self.diagnose_failure(exercise, &mut report);
            }
            let crash = run.transcript.last_error();
            if report.finding.is_none()
                && score.is_some()
                && crash.starts_with("Traceback")
                && report.output.contains(crash.lines().last().unwrap_or_default())
            {
                report.notes.push(crash);
            }
            let has_played = report.cases.iter().any(|case| !case.name.starts_with("Exception"));
            report.notes.extend(self.how_to_watch(question).filter(|_| has_played));
        } else if !report.is_full() && score.is_some() && !question.depends.is_empty() {
            report.notes.push(format!(
                "The course grades it only once {} has full points.",
                list(&question.depends)
            ));
        }
        self.limits.check(0)?;
        Ok(report)
    }

    fn diagnose_failure(&self, exercise: Exercise, report: &mut Report) {
        report.add_diagnosis(self.diagnoses.cause_of_failure(exercise, self.limits));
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

fn without_points(run: &Run, printed: &str) -> String {
    match &run.ending {
        Ending::Stopped(reason) => reason.clone(),
        _ => {
            format!("The autograder ended without giving points.\n{printed}").trim_end().to_owned()
        }
    }
}

impl Question {
    fn without_points(&self, reason: String) -> Report {
        Report {
            name: self.name.clone(),
            max_points: self.max_points,
            notes: vec![reason],
            ..Report::default()
        }
    }
}
