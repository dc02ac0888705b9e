//! `plyground grade`

mod autograder_flags;
mod printer;
mod submissions;

use std::path::{Path, PathBuf};
use std::time::Duration;

use autograder_flags::AutograderFlags;
use clap::Args;
use printer::{Printer, Source};

use super::common::{self, Failure, Outcome, warn};
use super::flags::{self, Force, Programs, Threads};
use super::{interrupt, status};
use crate::Result;
use crate::grade::course::{Course, Grading, Settings, Workspace};
use crate::grade::own::{self, Question, Student};
use crate::grade::{DEGREES, Diagnoses, Exercise, ROLES, StudentFile, TIC_TAC_TOE, cs50, role_of};
use crate::output::is_same_file;
use crate::student::{MULTI_AGENTS, SEARCH, SEARCH_AGENTS};
use crate::support::error::error;
use crate::support::names;

const TIC_TAC_TOE_POSITIONS: u64 = 5478;

#[derive(Args)]
pub struct Arguments {
    /// Grade only this question, such as q2
    #[arg(short, long, value_name = "QUESTION")]
    question: Option<String>,
    /// A file of yours for CS188 or CS50 [default: those in the current folder]
    #[arg(long, value_name = "FILE.py")]
    agents: Vec<PathBuf>,
    /// The folder with autograder.py [default: the one with your file, or the current one]
    #[arg(long, value_name = "DIR")]
    course: Option<PathBuf>,
    /// The course's test_cases folder, if it is elsewhere
    #[arg(long, value_name = "DIR", visible_alias = "test-directory")]
    tests: Option<PathBuf>,
    /// Grade Plyground's own agents, and not yours
    #[arg(long, conflicts_with_all = ["agents", "course", "submissions"])]
    built_in: bool,
    /// Grade each folder or file in DIR against the course folder. They run with your own rights
    #[arg(long, value_name = "DIR", conflicts_with_all = ["agents", "verbose"])]
    submissions: Option<PathBuf>,
    /// Where the submissions' points go [default: a new file, grades-N.csv]
    #[arg(long, value_name = "FILE", requires = "submissions")]
    csv: Option<PathBuf>,
    /// Stop a question after this long, with no points [default: the course's 1800]
    #[arg(long, value_name = "SECONDS", value_parser = flags::seconds)]
    time_limit: Option<Duration>,
    /// Show all that the autograder and your code print
    #[arg(short, long)]
    verbose: bool,
    /// Do not open a counterexample in the window
    #[arg(long)]
    no_graphics: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    programs: Programs,
    #[command(flatten)]
    autograder: AutograderFlags,
}

pub fn run(arguments: Arguments) -> Outcome {
    arguments.autograder.check()?;
    if let Some(folder) = &arguments.submissions {
        return submissions::run(&arguments, folder);
    }
    let files = arguments.student_files()?;
    let file = |role| files.iter().find(|file| file.role == role);
    let is_cs50 = !arguments.agents.is_empty() && file(TIC_TAC_TOE).or(file(DEGREES)).is_some();
    if let Some(folder) = arguments.course_folder().filter(|_| !is_cs50 && !arguments.built_in) {
        return by_course(&arguments, &folder);
    }
    if let Some(flag) = arguments.autograder.first_that_needs_it() {
        return Err(Failure::Usage(format!(
            "{flag} is for the course's autograder.py, which is not run here"
        )));
    }
    if file(MULTI_AGENTS).is_some() || files.is_empty() {
        project_2(&arguments, file(MULTI_AGENTS))
    } else if file(SEARCH).or(file(SEARCH_AGENTS)).is_some() {
        project_1(&arguments, files)
    } else {
        cs50(&arguments, &files)
    }
}

impl Arguments {
    /// The files that were named or, without any, those in the current folder.
    fn student_files(&self) -> Result<Vec<StudentFile>> {
        if self.agents.is_empty() && !self.built_in {
            let here = ROLES
                .iter()
                .map(|(role, _)| StudentFile { role: role.to_string(), path: role.into() });
            return Ok(here.filter(|file| file.path.is_file()).collect());
        }
        let named = |path: &PathBuf| {
            Ok(StudentFile { role: role_of(path)?.to_owned(), path: path.clone() })
        };
        self.agents.iter().map(named).collect()
    }

    /// The folder of the student's first file, and then the current one.
    fn nearby_folders(&self) -> impl Iterator<Item = PathBuf> {
        let beside = self
            .agents
            .first()
            .and_then(|file| file.parent())
            .filter(|folder| *folder != Path::new(""));
        beside.into_iter().chain([Path::new(".")]).map(Path::to_owned)
    }

    fn course_folder(&self) -> Option<PathBuf> {
        self.course.clone().or_else(|| self.nearby_folders().find(|folder| Course::is_in(folder)))
    }

    fn read_course(&self, folder: &Path) -> Result<Course> {
        let mut course = Course::read(folder, self.tests.as_deref())?;
        self.autograder.redirect(&mut course);
        Ok(course)
    }

    fn settings(&self) -> Result<Settings> {
        let mut flags = self.autograder.to_pass_on();
        if let Some(tests) = &self.tests {
            let tests = std::fs::canonicalize(tests)
                .map_err(|cause| crate::platform::files::unreadable(tests, &cause))?;
            flags.push(format!("--test-directory={}", tests.display()));
        }
        Ok(Settings {
            runner: self.programs.runner(),
            flags,
            needs_one_run: self.autograder.needs_one_run(),
            time_limit: self.time_limit,
            processes: self.threads.threads.map_or(crate::cores(), usize::from),
        })
    }

    /// Those of `all` that `-q` leaves.
    fn wanted(&self, all: Vec<String>) -> Result<Vec<String>> {
        let Some(typed) = &self.question else { return Ok(all) };
        let found = all.iter().find(|name| name.eq_ignore_ascii_case(typed)).cloned();
        Ok(vec![
            found
                .ok_or_else(|| names::unknown("question", typed, all.iter().map(String::as_str)))?,
        ])
    }

    /// Those of a `test_cases` folder, or our own.
    fn own_questions(&self) -> Result<Vec<Question>> {
        let nearby = || {
            self.nearby_folders()
                .map(|folder| folder.join("test_cases"))
                .find(|folder| folder.is_dir())
        };
        let Some(folder) = self.tests.clone().or_else(nearby) else {
            let mut all = Question::built_in()?;
            let wanted = self.wanted(all.iter().map(|question| question.name.clone()).collect())?;
            all.retain(|question| wanted.contains(&question.name));
            return Ok(all);
        };
        let folder = folder.strip_prefix(".").unwrap_or(&folder);
        let names = match &self.question {
            Some(name) if folder.join(name).is_dir() => vec![name.clone()],
            _ => self.wanted(Question::names_in(folder)?)?,
        };
        names.iter().map(|name| Question::read(folder, name)).collect()
    }
}

fn by_course(arguments: &Arguments, folder: &Path) -> Outcome {
    let course = arguments.read_course(folder)?;
    if course.student_files.is_empty()
        && arguments.agents.iter().any(|file| !is_same_file(&file.with_file_name("."), folder))
    {
        return Err(error!("does not say which files students hand in, so put yours in it")
            .in_file(folder)
            .into());
    }
    let is_found_by_autograder =
        course.student_files.is_empty() || arguments.autograder.names_files();
    let own = if is_found_by_autograder { Vec::new() } else { course.gather(&arguments.agents)? };
    let workspace = Workspace::new(&course, &own)?;
    let (settings, limits) = (arguments.settings()?, interrupt::limits());
    let grading = Grading::new(&course, &workspace, &settings, &limits);
    let mut printer = Printer::new(arguments, Source::Course);
    if let Some(test) = &arguments.autograder.test {
        status::show_text("Running the test");
        let report = grading.grade_test(test, |line| printer.echo(line))?;
        return printer.conclude_test(report);
    }
    let only = arguments.question.as_deref();
    printer.expect(course.selection(only)?.len());
    let graded = grading.grade(only, |report| printer.add(report));
    graded.or_else(|failure| if interrupt::has_come() { Ok(()) } else { Err(failure) })?;
    printer.conclude(|report| grading.add_warning(report))
}

fn project_2(arguments: &Arguments, file: Option<&StudentFile>) -> Outcome {
    let runner = arguments.programs.runner();
    let mut student = Student { file: None, move_time: runner.timeout };
    let mut questions = arguments.own_questions()?;
    if let Some(file) = file {
        let program = runner.python_file(&file.path)?;
        program.check_python()?;
        student.file = Some((program, Diagnoses::new(&runner, vec![file.clone()], None)));
        if !file.path.with_file_name("pacman.py").is_file() {
            warn(
                "note: whole games are left out, since the course's pacman.py is not beside your file",
            );
            questions = questions.into_iter().filter_map(Question::without_games).collect();
        }
        if questions.is_empty() {
            return Err(error!("that question has nothing but whole games").into());
        }
    } else if !arguments.built_in {
        warn("note: there is no file of yours here, so Plyground's own agents are graded");
    }
    let limits = interrupt::limits();
    let mut printer = Printer::new(arguments, Source::Plyground);
    printer.expect(questions.len());
    for question in &questions {
        let report =
            common::on_threads(
                arguments.threads.threads,
                || Ok(question.grade(&student, &limits)?),
            );
        if interrupt::has_come() {
            break;
        }
        printer.add(report?);
    }
    printer.conclude(|_| {})
}

fn project_1(arguments: &Arguments, files: Vec<StudentFile>) -> Outcome {
    let diagnoses = Diagnoses::new(&arguments.programs.runner(), files, None);
    let has_all_it_needs = |exercise: &Exercise| {
        diagnoses
            .file(*exercise)
            .is_some_and(|file| exercise.is_search() || file.with_file_name("pacman.py").is_file())
    };
    let numbered = (1..).map(|number| format!("q{number}")).zip(Exercise::ALL);
    let mut questions: Vec<(String, Exercise)> =
        numbered.filter(|(_, exercise)| has_all_it_needs(exercise)).collect();
    if questions.is_empty() {
        return Err(error!("{SEARCH_AGENTS} needs the course's pacman.py beside it").into());
    }
    let wanted = arguments.wanted(questions.iter().map(|(name, _)| name.clone()).collect())?;
    questions.retain(|(name, _)| wanted.contains(name));
    let limits = interrupt::limits();
    let mut printer = Printer::new(arguments, Source::Plyground);
    printer.expect(questions.len());
    for (name, exercise) in questions {
        let report = own::grade_exercise(&name, exercise, &diagnoses, &limits);
        if interrupt::has_come() {
            break;
        }
        printer.add(report?);
    }
    printer.conclude(|_| {})
}

fn cs50(arguments: &Arguments, files: &[StudentFile]) -> Outcome {
    let limits = interrupt::limits();
    let mut reports = Vec::new();
    let mut functions = 0;
    for file in files {
        let program = arguments.programs.runner().python_file(&file.path)?;
        if file.role == TIC_TAC_TOE {
            functions += cs50::tictactoe::FUNCTIONS.len();
            status::show_steps(
                TIC_TAC_TOE_POSITIONS * cs50::tictactoe::FUNCTIONS.len() as u64,
                "checks",
            );
            reports.extend(cs50::tictactoe::grade(&program, &limits, status::step)?);
        } else {
            functions += 1;
            status::show_steps(cs50::degrees::DATA_SETS, "data sets");
            let report = cs50::degrees::grade(&program, &limits, status::step);
            reports.extend((!interrupt::has_come()).then_some(report).transpose()?);
        }
    }
    let mut printer = Printer::new(arguments, Source::Cs50);
    printer.expect(functions);
    reports.into_iter().for_each(|report| printer.add(report));
    printer.conclude(|_| {})
}
