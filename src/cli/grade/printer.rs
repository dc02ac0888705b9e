//! Printing each question's report as it comes, and saving its counterexample.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::Arguments;
use crate::cli::common::{self, Failure, Outcome, say_json, say_meanwhile, warn};
use crate::cli::{interrupt, status};
use crate::grade::course::gist;
use crate::grade::{CaseReport, Example, Report, points_to_json};
use crate::launch::{Launch, Opening, StudentSearch};
use crate::output::Series;
use crate::platform::files;
use crate::support::text::{command_line, number, short_list};
use crate::{Document, Result};

/// How many lines of a failed test's message are shown.
const SHOWN_LINES: usize = 8;

/// Whose points they are.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Course,
    Plyground,
    /// Our checks of a file for CS50, one for each function.
    Cs50,
}

/// A report, and where its counterexample was saved.
struct Entry {
    report: Report,
    saved: Option<PathBuf>,
}

pub struct Printer<'a> {
    arguments: &'a Arguments,
    source: Source,
    entries: Vec<Entry>,
    expected: usize,
    /// The first failure to print.
    outcome: Outcome,
}

impl<'a> Printer<'a> {
    pub fn new(arguments: &'a Arguments, source: Source) -> Self {
        Self { arguments, source, entries: Vec::new(), expected: 0, outcome: Ok(()) }
    }

    pub fn expect(&mut self, reports: usize) {
        self.expected = reports;
        match reports {
            0 => status::show_text("Running the autograder"),
            _ => status::show_steps(reports as u64, "questions"),
        }
    }

    pub fn echo(&mut self, text: &str) {
        if !self.arguments.json && self.outcome.is_ok() {
            self.outcome = say_meanwhile(text);
        }
    }

    fn echo_indented(&mut self, text: &str) {
        self.echo(&format!("  {}", text.replace('\n', "\n  ")));
    }

    pub fn add(&mut self, report: Report) {
        status::step();
        self.echo(&self.heading(&report));
        if self.arguments.verbose || self.arguments.autograder.print_tests {
            Some(&report.output)
                .filter(|output| !output.is_empty())
                .inspect(|output| self.echo_indented(output));
        } else if !report.is_full() {
            failed_cases(&report.cases).inspect(|text| self.echo_indented(text));
        }
        self.add_explained(report);
    }

    /// Prints a failure's notes and diagnosis.
    fn add_explained(&mut self, report: Report) {
        report.notes.iter().for_each(|note| self.echo_indented(note));
        let saved = if report.is_full() { None } else { self.print_finding(&report) };
        self.entries.push(Entry { report, saved });
    }

    fn heading(&self, report: &Report) -> String {
        let Report { name, cases, .. } = report;
        if self.source == Source::Cs50 {
            return format!("{name}: {}", if report.is_full() { "right" } else { "wrong" });
        }
        let passed = cases.iter().filter(|case| case.passed).count();
        let tally = (cases.len() > 1 && passed < cases.len())
            .then(|| format!(" ({passed} of {} tests pass)", cases.len()));
        format!(
            "Question {name}: {}/{}{}",
            number(report.points),
            number(report.max_points),
            tally.unwrap_or_default()
        )
    }

    fn print_finding(&mut self, report: &Report) -> Option<PathBuf> {
        let finding = report.finding.as_ref()?;
        if self.source != Source::Cs50 {
            self.echo("");
        }
        self.echo_indented(&finding.to_string());
        let example = finding.example.as_ref();
        let saved = example
            .and_then(|example| save(example, &report.name).inspect_err(|error| warn(error)).ok());
        if let Some((example, path)) = example.zip(saved.as_ref()) {
            self.echo_indented(&format!(
                "See it with: {}",
                self.command_for(example, path, report)
            ));
        }
        if self.source != Source::Cs50 {
            self.echo("");
        }
        saved
    }

    fn command_for(&self, example: &Example, path: &Path, report: &Report) -> String {
        let file = report.file.as_deref().unwrap_or(Path::new(""));
        let (path, file) =
            (path.to_string_lossy(), file.strip_prefix(".").unwrap_or(file).to_string_lossy());
        let mut words = match example {
            Example::Tree(_) => return command_line(["plyground", "tree", &path]),
            Example::DataSet(_, [from, to]) => {
                return command_line(["plyground", "degrees", &path, from, to]);
            }
            Example::Graph(_) => vec!["plyground", "path", &path, "--agents", &file],
            Example::Board(_) => {
                vec!["plyground", "path", &path, "--agents", &file, "--check-heuristic"]
            }
        };
        let python = self.arguments.programs.python.to_string_lossy();
        words.extend(
            ["--python", &python].into_iter().filter(|_| python != crate::pacman::Program::PYTHON),
        );
        command_line(words)
    }

    /// Ends a run of a single test, whose own output has been shown.
    pub fn conclude_test(mut self, report: Report) -> Outcome {
        self.add_explained(report);
        self.finish()
    }

    /// Prints the total, and then a warning for whatever `look_closer` finds in a question that has passed.
    pub fn conclude(mut self, look_closer: impl Fn(&mut Report)) -> Outcome {
        let noun = if self.source == Source::Cs50 { "functions" } else { "questions" };
        common::warn_if_interrupted(self.entries.len(), self.expected as u64, noun);
        let (points, most) = self.totals();
        let label = if interrupt::has_come() { "So far" } else { "Total" };
        self.echo(&format!("{label}: {}/{}", number(points), number(most)));
        if self.source == Source::Plyground {
            warn("note: these are Plyground's own tests, and not the course's points");
        }
        status::show_text("Looking for mistakes that the tests miss");
        for mut entry in std::mem::take(&mut self.entries) {
            look_closer(&mut entry.report);
            if entry.report.is_full() && entry.report.finding.is_some() {
                self.echo(&format!(
                    "\nWarning: {} passes its tests, and is still wrong.",
                    entry.report.name
                ));
                entry.saved = self.print_finding(&entry.report);
            }
            self.entries.push(entry);
        }
        self.finish()
    }

    fn totals(&self) -> (f64, f64) {
        let add = |(points, most), Entry { report, .. }: &Entry| {
            (points + report.points, most + report.max_points)
        };
        self.entries.iter().fold((0.0, 0.0), add)
    }

    fn finish(self) -> Outcome {
        if self.arguments.json {
            let (points, most) = self.totals();
            say_json(json!({
                "questions": self.entries.iter().map(|entry| to_json(&entry.report, entry.saved.as_deref())).collect::<Value>(),
                "points": points_to_json(points),
                "max_points": points_to_json(most),
                "graded_by": if self.source == Source::Course { "course" } else { "plyground" },
            }))?;
        }
        let failures = || self.entries.iter().filter(|entry| !entry.report.is_full());
        if common::HAS_WINDOW
            && !self.arguments.json
            && !self.arguments.no_graphics
            && !interrupt::has_come()
        {
            // The grade stands whether or not there is a display to show the counterexample on.
            let opening = failures().find_map(|entry| self.opening(entry));
            let _ = opening.map(|opening| {
                common::open_window(Launch {
                    runner: self.arguments.programs.runner(),
                    ..Launch::new(opening)
                })
            });
        }
        let has_failed = failures().next().is_some();
        self.outcome?;
        if has_failed { Err(Failure::Reported) } else { Ok(()) }
    }

    fn opening(&self, Entry { report, saved }: &Entry) -> Option<Opening> {
        let path = saved.clone()?;
        let checks_heuristic = match report.finding.as_ref()?.example.as_ref()? {
            Example::Tree(_) => return Some(Opening::Document(Document::open(&path).ok()?, path)),
            Example::DataSet(..) => return None,
            example => matches!(example, Example::Board(_)),
        };
        let (puzzle, query) = Document::open(&path).ok()?.into_puzzle()?;
        let file = self.arguments.programs.runner().python_file(report.file.as_ref()?).ok()?;
        let search = StudentSearch { puzzle, query, path, file, checks_heuristic };
        Some(Opening::StudentSearch(Box::new(search)))
    }
}

/// The first failed test with the start of its message, and the names of the others.
fn failed_cases(cases: &[CaseReport]) -> Option<String> {
    let mut failed = cases.iter().filter(|case| !case.passed);
    let first = failed.next()?;
    let mut lines = gist(&first.detail);
    if lines.len() > SHOWN_LINES {
        lines.splice(SHOWN_LINES - 1.., ["… (--verbose shows the rest)".to_owned()]);
    }
    let detail: String = lines.iter().map(|line| format!("\n  {line}")).collect();
    let others: Vec<&str> = failed.map(|case| case.name.as_str()).collect();
    let also = (!others.is_empty()).then(|| format!("\nFAIL {}", short_list(&others)));
    Some(format!("FAIL {}{detail}{}", first.name, also.unwrap_or_default()))
}

/// Saves it in the current folder, unless an earlier run has saved the same.
fn save(example: &Example, question: &str) -> Result<PathBuf> {
    let series = Series::new(&format!("counterexample-{}", files::stem(Path::new(question))));
    match example {
        Example::Tree(text) | Example::Graph(text) | Example::Board(text) => {
            series.save_once(".test", text.as_bytes())
        }
        Example::DataSet(files, _) => series.save_folder_once(files),
    }
}

pub fn to_json(report: &Report, saved: Option<&Path>) -> Value {
    let finding = report.finding.as_ref();
    let case = |case: &CaseReport| json!({"name": case.name, "passed": case.passed, "detail": case.detail});
    json!({
        "name": report.name,
        "points": points_to_json(report.points),
        "max_points": points_to_json(report.max_points),
        "mistake": finding.and_then(|finding| finding.mistake).map(|mistake| mistake.name),
        "warning": finding.is_some() && report.is_full(),
        "detail": finding.map(|finding| &finding.difference),
        "line": finding.and_then(|finding| finding.line),
        "board": report.board,
        "counterexample": saved,
        "notes": report.notes,
        "cases": report.cases.iter().map(case).collect::<Value>(),
    })
}
