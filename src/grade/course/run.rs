//! One run of `autograder.py`, which is stopped early only if it can be shown to hang.

use std::time::Duration;

use super::transcript::Transcript;
use super::{AUTOGRADER, Grading, Question};
use crate::Result;
use crate::grade::diagnosis::Exercise;
use crate::grade::finding::without_folder;
use crate::platform::clock;
use crate::platform::programs::{Batch, Printed, python_command};
use crate::support::error::error;

/// The course gives a question half an hour. Once no test has ended for this long, and the code is
/// known to loop for ever on a tiny input, there is no point in waiting for that.
const PATIENCE_WITH_SEARCH: Duration = Duration::from_secs(10);
/// A right heuristic can take a long time over one test.
const PATIENCE_WITH_HEURISTIC: Duration = Duration::from_secs(120);
/// Per question, a little more than the course's own limit, which does not work on Windows.
const LONGEST_QUESTION: Duration = Duration::from_secs(1830);

/// How a run ended.
pub enum Ending {
    Finished,
    /// We ended it, for this reason.
    Stopped(String),
    /// Its points would not count any more.
    Unwanted,
}

pub struct Run {
    pub transcript: Transcript,
    pub ending: Ending,
}

impl Run {
    pub fn why_no_points(&self) -> String {
        if let Ending::Stopped(reason) = &self.ending {
            return reason.clone();
        }
        let errors = self.transcript.last_error();
        format!("The autograder ended without giving points.\n{errors}").trim_end().to_owned()
    }

    /// A file that does not load has said all that there is to say.
    pub fn is_worth_diagnosing(&self) -> bool {
        match self.ending {
            Ending::Finished => self.transcript.question().is_some(),
            Ending::Stopped(_) => true,
            Ending::Unwanted => false,
        }
    }
}

impl Grading<'_> {
    /// Runs the autograder with `flags` before the user's own. `single` is what a single test is about.
    pub(super) fn run_autograder(
        &self,
        flags: &[&str],
        single: Option<Exercise>,
        is_wanted: impl Fn() -> bool,
        mut show: impl FnMut(&str),
    ) -> Result<Run> {
        let python = &self.settings.runner.python;
        // A path is the user's, while the run has another current folder.
        let is_path = python.components().count() > 1;
        let located = std::path::absolute(python).ok().filter(|_| is_path);
        let mut command = python_command(located.as_ref().unwrap_or(python));
        command.current_dir(self.workspace.folder()).arg(AUTOGRADER).args(flags);
        command.args(self.course.has_flag("--no-graphics").then_some("--no-graphics"));
        let batch = Batch::start(command.args(&self.settings.flags)).map_err(|cause| {
            error!(
                "{} could not be started: {cause}; install Python, or name it with --python",
                python.display()
            )
            .fatal()
        })?;

        let mut transcript = Transcript::default();
        let (mut question_began, mut last_progress) = (clock::now(), clock::now());
        let autograder = self.workspace.folder().join(AUTOGRADER);
        let shorten = |line: String| {
            if line.contains("File \"") { without_folder(&line, &autograder) } else { line }
        };
        for printed in batch {
            self.limits.check(0)?;
            let question = transcript.question().map(str::to_owned);
            match printed {
                Printed::Output(line) => {
                    let line = shorten(line);
                    show(&line);
                    if transcript.add_output(&line) {
                        last_progress = clock::now();
                    }
                }
                Printed::Error(line) => {
                    let line = shorten(line);
                    show(&line);
                    transcript.add_error(line);
                }
                Printed::Nothing => {}
            }
            if transcript.question() != question.as_deref() {
                question_began = clock::now();
            }
            let reason = self.reason_to_stop(
                &transcript,
                single,
                clock::since(question_began),
                clock::since(last_progress),
            );
            if let Some(ending) =
                reason.map(Ending::Stopped).or((!is_wanted()).then_some(Ending::Unwanted))
            {
                return Ok(Run { transcript, ending });
            }
        }
        let tracebacks = [transcript.last_error(), transcript.messages()];
        match tracebacks
            .iter()
            .find_map(|text| self.course.needs_other_python(python, text.trim_end()))
        {
            Some(error) => Err(error),
            None => Ok(Run { transcript, ending: Ending::Finished }),
        }
    }

    fn reason_to_stop(
        &self,
        transcript: &Transcript,
        single: Option<Exercise>,
        running: Duration,
        silent: Duration,
    ) -> Option<String> {
        let limit = self.settings.time_limit.unwrap_or(LONGEST_QUESTION);
        if running > limit {
            return Some(format!(
                "The autograder was stopped after {} s (--time-limit sets that).",
                limit.as_secs_f64()
            ));
        }
        if silent < PATIENCE_WITH_SEARCH || self.settings.needs_one_run {
            return None;
        }
        let question = transcript.question().and_then(|name| self.course.question(name));
        let player = question.and_then(Question::search_that_plays);
        let exercise = match question {
            Some(question) => question.exercise.or(player)?,
            // It is still loading the student's files, which the first exercise loads too.
            None => {
                single.or(self.course.questions.iter().find_map(|question| question.exercise))?
            }
        };
        let patience =
            if exercise.is_search() { PATIENCE_WITH_SEARCH } else { PATIENCE_WITH_HEURISTIC };
        // Whole games and loading can be slow, so there it must hang on every input.
        let may_be_slow = player.is_some() || (question.is_none() && single.is_none());
        let never_ends = || {
            let finding = self.diagnoses.fault(exercise, self.limits).ok().flatten();
            finding
                .is_some_and(|finding| finding.never_ends && (finding.always_fails || !may_be_slow))
        };
        (silent >= patience && never_ends()).then(|| {
            format!("The autograder was stopped: no test had ended for {} s, and your code never ends on a tiny input.", patience.as_secs())
        })
    }
}
