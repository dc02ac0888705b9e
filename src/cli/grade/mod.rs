//! `plyground grade`

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};

use super::common::{self, Failure, Outcome, say, say_json, say_meanwhile, warn};
use super::flags::Programs;
use super::{interrupt, status};
use crate::grade::{Question, Report, Student, TicTacToeFile};
use crate::launch::{Launch, Opening};
use crate::output::Series;
use crate::platform::files;
use crate::platform::programs::Program;
use crate::support::names;
use crate::{Document, Result};

/// How many failing cases of a question are spelled out.
const SHOWN_FAILURES: usize = 3;
const POSITIONS: u64 = 5478;

#[derive(Args)]
pub struct Arguments {
    /// Grade only this question, such as q2
    #[arg(short, long, value_name = "QUESTION")]
    question: Option<String>,
    /// The course's test_cases folder [default: the one here or beside --agents, else our own cases]
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    /// Your multiAgents.py, or your tictactoe.py for CS50 [default: the built-in agents]
    #[arg(long, value_name = "FILE.py")]
    agents: Option<PathBuf>,
    /// Do not open a counterexample in the window
    #[arg(long)]
    no_graphics: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    programs: Programs,
}

impl Arguments {
    fn questions(&self) -> Result<Vec<Question>> {
        let nearby = self
            .agents
            .iter()
            .map(|file| file.with_file_name("test_cases"))
            .chain(["test_cases".into()]);
        let Some(folder) =
            self.tests.clone().or_else(|| nearby.into_iter().find(|folder| folder.is_dir()))
        else {
            warn("note: there is no test_cases folder here, so these are Plyground's own cases");
            let all = Question::built_in()?;
            let wanted = self.wanted(all.iter().map(|question| question.name.clone()).collect())?;
            return Ok(all
                .into_iter()
                .filter(|question| wanted.contains(&question.name))
                .collect());
        };
        let names = match &self.question {
            Some(name) if folder.join(name).is_dir() => vec![name.clone()],
            _ => self.wanted(Question::names_in(&folder)?)?,
        };
        names.iter().map(|name| Question::read(&folder, name)).collect()
    }

    fn wanted(&self, all: Vec<String>) -> Result<Vec<String>> {
        let Some(typed) = &self.question else { return Ok(all) };
        let found = all.iter().find(|name| name.eq_ignore_ascii_case(typed)).cloned();
        Ok(vec![
            found
                .ok_or_else(|| names::unknown("question", typed, all.iter().map(String::as_str)))?,
        ])
    }
}

pub fn run(arguments: Arguments) -> Outcome {
    let mut student = Student::default();
    if let Some(file) = &arguments.agents {
        let program = arguments.programs.runner().python_file(file)?;
        let source = String::from_utf8_lossy(&files::read_bytes(file)?).into_owned();
        if files::stem(file).to_lowercase().contains("tictactoe")
            || source.contains("def initial_state(")
        {
            return tictactoe(&arguments, program);
        }
        student = Student::new(program);
    }
    student.move_time = arguments.programs.timeout;
    let questions = arguments.questions()?;
    let mut graded = Vec::new();
    let mut first_tree = None;
    let limits = interrupt::limits();
    status::show_steps(questions.len() as u64, "questions");
    for question in &questions {
        let report = common::on_threads(None, || Ok(question.grade(&mut student, &limits)?));
        if interrupt::has_come() {
            break;
        }
        let report = report?;
        status::step();
        let saved = report.counterexample.as_ref().and_then(|found| {
            let prefix = format!("counterexample-{}", files::stem(Path::new(&report.name)));
            let path = Series::new(&prefix)
                .save(".test", found.tree.to_text().as_bytes())
                .inspect_err(|error| warn(error))
                .ok()?;
            first_tree.get_or_insert((found.tree.clone(), path.clone()));
            Some(path)
        });
        if !arguments.json {
            print(&report, saved.as_deref())?;
        }
        let cases = report
            .cases
            .iter()
            .map(|case| json!({"name": case.name, "passed": case.passed, "detail": case.detail}));
        graded.push(json!({
            "name": report.name,
            "points": report.points,
            "max_points": report.max_points,
            "mistake": report.counterexample.as_ref().and_then(|found| found.mistake).map(|mistake| mistake.name()),
            "counterexample": saved,
            "cases": cases.collect::<Value>(),
        }));
    }
    common::warn_if_interrupted(graded.len(), questions.len() as u64, "questions");
    let outcome = conclude(&arguments, graded);
    let shows = common::HAS_WINDOW && !arguments.json && !arguments.no_graphics;
    if let Some((tree, path)) = first_tree.filter(|_| shows && !interrupt::has_come()) {
        // The grade stands whether or not there is a display to show the tree on.
        let _ = common::open_window(Launch::new(Opening::Document(Document::Tree(tree), path)));
    }
    outcome
}

fn print(report: &Report, saved: Option<&Path>) -> Outcome {
    let passed = report.cases.iter().filter(|case| case.passed).count();
    say_meanwhile(format!(
        "Question {}: {}/{} ({passed} of {} cases pass)",
        report.name,
        report.points,
        report.max_points,
        report.cases.len()
    ))?;
    let failures = report.cases.iter().filter(|case| !case.passed).take(SHOWN_FAILURES);
    for case in
        failures.chain(report.cases.iter().filter(|case| case.passed && !case.detail.is_empty()))
    {
        say_meanwhile(format!(
            "  {} {}: {}",
            if case.passed { "PASS" } else { "FAIL" },
            case.name,
            case.detail.replace('\n', "\n    ")
        ))?;
    }
    report
        .counterexample
        .iter()
        .try_for_each(|found| say_meanwhile(format!("  {found}").replace('\n', "\n  ")))?;
    saved.iter().try_for_each(|path| {
        say_meanwhile(format!("  See it with: plyground tree {}", path.display()))
    })
}

fn tictactoe(arguments: &Arguments, program: Program) -> Outcome {
    let functions = TicTacToeFile::FUNCTIONS.len() as u64;
    status::show_steps(POSITIONS * functions, "checks");
    let reports = TicTacToeFile::new(program).grade(&interrupt::limits(), status::step)?;
    common::warn_if_interrupted(reports.len(), functions, "functions");
    let mut graded = Vec::new();
    for report in reports {
        let failure = report.failure.map(|(board, fault)| (board.to_string(), fault.to_string()));
        if !arguments.json {
            say(match &failure {
                None => format!("{}: right on every position", report.name),
                Some((board, fault)) => format!(
                    "{}: wrong on this board\n    {}\n  {}",
                    report.name,
                    board.replace('/', "\n    "),
                    fault.replace('\n', "\n  ")
                ),
            })?;
        }
        let (board, detail) = failure.unzip();
        graded.push(json!({"name": report.name, "points": u32::from(board.is_none()), "max_points": 1, "mistake": null, "board": board, "detail": detail}));
    }
    conclude(arguments, graded)
}

fn conclude(arguments: &Arguments, graded: Vec<Value>) -> Outcome {
    let total =
        |field: &str| graded.iter().filter_map(|question| question[field].as_u64()).sum::<u64>();
    let points = total("points");
    let most = total("max_points");
    if arguments.json {
        say_json(json!({"questions": graded}))
    } else if interrupt::has_come() {
        say(format!("So far: {points}/{most}"))
    } else {
        say(format!("Total: {points}/{most}"))
    }?;
    if points < most { Err(Failure::Reported) } else { Ok(()) }
}
