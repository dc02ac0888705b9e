//! Running each question in a process of its own, and reporting them in the course's order.

use std::cmp::Reverse;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{OnceLock, mpsc};
use std::thread;

use super::{Grading, Question};
use crate::Result;
use crate::grade::report::Report;

/// The questions of one grading, and the report of each whose run has ended.
struct Schedule<'a> {
    questions: Vec<&'a Question>,
    reports: Vec<OnceLock<Result<Report>>>,
    /// The course holds back a question whose prerequisite has failed, but not under `-q`.
    has_prerequisites: bool,
    /// The places of the questions in the order that they start, and how many have.
    order: Vec<usize>,
    started: AtomicUsize,
}

impl<'a> Schedule<'a> {
    fn new(grading: &Grading<'a>, only: Option<&str>) -> Result<Self> {
        let questions = grading.course.selection(only)?;
        let mut order: Vec<usize> = (0..questions.len()).collect();
        if grading.settings.processes > 1 {
            // What is likely to take longest starts first: whole games, the later ones with the
            // deeper search, and then the question with the most tests.
            let largest = order.iter().copied().max_by_key(|&place| questions[place].tests);
            order.sort_by_key(|&place| {
                let plays = questions[place].match_setting.is_some().then_some(place);
                Reverse((plays, Some(place) == largest))
            });
        }
        Ok(Self {
            reports: questions.iter().map(|_| OnceLock::new()).collect(),
            questions,
            has_prerequisites: only.is_none(),
            order,
            started: AtomicUsize::new(0),
        })
    }

    fn start_next(&self) -> Option<usize> {
        self.order.get(self.started.fetch_add(1, Relaxed)).copied()
    }

    fn start_no_more(&self) {
        self.started.store(self.order.len(), Relaxed);
    }

    fn is_under_way(&self) -> bool {
        self.reports.iter().any(|report| report.get().is_none())
    }

    fn has_failed(&self, place: usize) -> bool {
        let report = self.reports[place].get();
        report.is_some_and(|report| !report.as_ref().is_ok_and(Report::is_full))
            || self.failed_prerequisite(place).is_some()
    }

    /// A prerequisite that is known to have failed. One that comes later counts as failed, as in the course.
    fn failed_prerequisite(&self, place: usize) -> Option<&String> {
        let earlier = &self.questions[..place];
        self.questions[place].depends.iter().filter(|_| self.has_prerequisites).find(|name| {
            let prerequisite = earlier.iter().position(|question| question.name == **name);
            prerequisite.is_none_or(|place| self.has_failed(place))
        })
    }
}

impl Grading<'_> {
    pub(super) fn grade_each_question(
        &self,
        only: Option<&str>,
        mut report: impl FnMut(Report),
    ) -> Result<()> {
        let schedule = &Schedule::new(self, only)?;
        thread::scope(|scope| {
            let (ended, endings) = mpsc::channel();
            for ended in vec![ended; self.settings.processes] {
                scope.spawn(move || self.work(schedule, ended));
            }
            let mut first_cut_short = None;
            for (place, question) in schedule.questions.iter().enumerate() {
                while schedule.reports[place].get().is_none() && endings.recv().is_ok() {}
                let Some(graded) = schedule.reports[place].get().cloned() else { break };
                let graded = graded.inspect_err(|_| schedule.start_no_more())?;
                report(match schedule.failed_prerequisite(place) {
                    Some(prerequisite) => question.held_back_by(prerequisite),
                    None => without_repeating(graded, &mut first_cut_short),
                });
            }
            Ok(())
        })
    }

    fn work(&self, schedule: &Schedule, ended: mpsc::Sender<()>) {
        while let Some(place) = schedule.start_next() {
            let question = schedule.questions[place];
            let is_wanted = || schedule.failed_prerequisite(place).is_none();
            let run = self.run_autograder(&["--question", &question.name], None, is_wanted, |_| {});
            schedule.reports[place].get_or_init(|| self.report(question, &run?));
            // Nobody listens after an error.
            let _ = ended.send(());
        }
        drop(ended);
        // A core that has no question left looks for warnings meanwhile. What it finds is kept.
        let exercises = schedule.questions.iter().filter_map(|question| question.exercise);
        for exercise in exercises.take_while(|_| schedule.is_under_way()) {
            let _ = self.diagnoses.fault(exercise, self.limits);
        }
    }
}

/// A file that does not load fails every question with the same traceback.
fn without_repeating(report: Report, first: &mut Option<Report>) -> Report {
    if report.cut_short.is_none() || report.finding.is_some() {
        return report;
    }
    match first {
        Some(first) if first.notes == report.notes => {
            Report { notes: vec![format!("The same as for {}.", first.name)], ..report }
        }
        _ => first.insert(report).clone(),
    }
}
