//! Reading what the course's autograder prints, line by line. A student's prints are mixed into it.

use std::collections::VecDeque;

use crate::grade::report::CaseReport;
use crate::support::error::excerpt;

/// The most lines that are kept of a question's output, and of a test's message.
const KEPT_LINES: usize = 5000;
const KEPT_ERROR_LINES: usize = 60;

/// What was printed while one question ran.
#[derive(Clone, Default)]
pub struct Section {
    pub question: String,
    pub cases: Vec<CaseReport>,
    lines: Vec<String>,
    dropped_lines: usize,
}

#[derive(Default)]
pub struct Transcript {
    /// The last is the one under way. A single test has one without a name.
    sections: Vec<Section>,
    /// Each question of the final table, with its points and the most that it is worth.
    pub scores: Vec<(String, f64, f64)>,
    is_in_table: bool,
    /// The end of its standard error.
    errors: VecDeque<String>,
}

impl Transcript {
    /// Returns whether the line is the autograder's own, and so shows that it is getting on.
    pub fn add_output(&mut self, line: &str) -> bool {
        if line == "Provisional grades" {
            self.is_in_table = true;
            self.scores.clear();
        }
        let heading = line.strip_prefix("Question ");
        if let Some(name) = heading.filter(|name| !name.contains(' ')) {
            self.is_in_table = false;
            self.sections.push(Section { question: name.to_owned(), ..Section::default() });
            return true;
        }
        if self.is_in_table {
            self.scores.extend(heading.and_then(score));
            return true;
        }
        self.current().add(line);
        let message =
            line.strip_prefix("***").map(|message| message.strip_prefix(' ').unwrap_or(message));
        message.inspect(|message| self.current().add_message(message)).is_some()
    }

    pub fn add_error(&mut self, line: String) {
        self.current().add(&line);
        self.errors.push_back(line);
        self.errors.drain(..self.errors.len().saturating_sub(KEPT_ERROR_LINES));
    }

    fn current(&mut self) -> &mut Section {
        if self.sections.is_empty() {
            self.sections.push(Section::default());
        }
        let last = self.sections.len() - 1;
        &mut self.sections[last]
    }

    /// The question under way, once one has begun.
    pub fn question(&self) -> Option<&str> {
        self.sections
            .last()
            .map(|section| section.question.as_str())
            .filter(|name| !name.is_empty())
    }

    pub fn section(&self, question: &str) -> Section {
        self.sections
            .iter()
            .rfind(|section| section.question == question)
            .cloned()
            .unwrap_or_default()
    }

    /// The last traceback on its standard error or, without one, whatever is there.
    pub fn last_error(&self) -> String {
        let start =
            self.errors.iter().rposition(|line| line.starts_with("Traceback (")).unwrap_or(0);
        let lines =
            self.errors.iter().skip(start).filter(|line| !line.contains("<frozen importlib"));
        lines.cloned().collect::<Vec<_>>().join("\n")
    }

    /// Every message of every question.
    pub fn messages(&self) -> String {
        let cases = self.sections.iter().flat_map(|section| &section.cases);
        cases.map(|case| format!("{}\n{}\n", case.name, case.detail)).collect()
    }
}

/// The lines of a test's message that say what went wrong, without its diagram or its grading scheme.
/// Of a traceback, that is the last call.
pub fn gist(message: &str) -> Vec<String> {
    let lines: Vec<&str> = message
        .lines()
        .map(str::trim)
        .filter(|line| line.contains(char::is_alphanumeric))
        .collect();
    let last_call = lines.iter().rposition(|line| line.starts_with("File \"")).unwrap_or(0);
    let mut is_in_diagram = false;
    let is_shown = |line: &&&str| {
        is_in_diagram =
            ["Tree:", "graph:"].contains(line) || (is_in_diagram && !line.starts_with("student "));
        !is_in_diagram
            && !["Grading scheme", "< ", ">= ", "correct rev_"]
                .iter()
                .any(|start| line.starts_with(start))
    };
    let single_spaced = |line: &&str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    lines[last_call..]
        .iter()
        .filter(is_shown)
        .map(single_spaced)
        .map(|line| excerpt(&line))
        .collect()
}

impl CaseReport {
    /// An exception ends a question, and the autograder reports it in the place of a test.
    pub(super) fn is_exception(&self) -> bool {
        self.name.starts_with("Exception raised")
    }
}

/// Reads `q1: 3/4`.
fn score(row: &str) -> Option<(String, f64, f64)> {
    let (name, score) = row.split_once(": ")?;
    let (points, most) = score.split_once('/')?;
    Some((name.to_owned(), points.trim().parse().ok()?, most.split(' ').next()?.parse().ok()?))
}

impl Section {
    fn add(&mut self, line: &str) {
        if self.lines.len() < KEPT_LINES {
            self.lines.push(line.to_owned());
        } else {
            self.dropped_lines += 1;
        }
    }

    fn add_message(&mut self, message: &str) {
        let verdict = [("PASS: ", true), ("FAIL: ", false)]
            .into_iter()
            .find_map(|(start, passed)| Some((message.strip_prefix(start)?, passed)));
        // These say nothing of the test before them.
        let is_aside = ["Tests failed.", "Running ", "Finished running ", "Won "]
            .iter()
            .any(|start| message.starts_with(start));
        let has_room = self.cases.len() < KEPT_LINES;
        match (verdict, self.cases.last_mut()) {
            (Some((name, passed)), _) if has_room => {
                self.cases.push(CaseReport {
                    name: name.to_owned(),
                    passed,
                    detail: String::new(),
                });
            }
            (None, Some(case))
                if !is_aside && !message.is_empty() && case.detail.len() < 100 * KEPT_LINES =>
            {
                case.detail += if case.detail.is_empty() { "" } else { "\n" };
                case.detail += message;
            }
            _ => {}
        }
    }

    pub fn output(&self) -> String {
        let dropped =
            (self.dropped_lines > 0).then(|| format!("({} more lines)", self.dropped_lines));
        let lines = self.lines.iter().cloned().chain(dropped);
        let is_frame = |line: &String| {
            line.starts_with("=====")
                || line.starts_with("### Question")
                || line.starts_with("Finished at ")
        };
        lines.filter(|line| !is_frame(line)).collect::<Vec<_>>().join("\n").trim().to_owned()
    }
}
