//! A course's project folder, whose `autograder.py` gives the points.

mod global_state;
mod grading;
mod parallel;
mod python;
mod run;
mod transcript;
mod workspace;

use std::path::{Path, PathBuf};

pub use grading::{Grading, Settings};
pub use transcript::gist;
pub use workspace::Workspace;

use super::diagnosis::{Exercise, StudentFile};
use crate::lecture::{Edge, Fields, Graph};
use crate::platform::files;
use crate::search::Algorithm;
use crate::support::error::error;
use crate::support::names;
use crate::{Named, Result};

const AUTOGRADER: &str = "autograder.py";

pub struct Course {
    pub folder: PathBuf,
    /// Where the autograder looks for the student's files, which is usually `folder`.
    pub code_folder: PathBuf,
    /// The names of the files that students hand in.
    pub student_files: Vec<String>,
    /// In order. It is empty if the folder keeps its tests in a way that we do not know.
    pub questions: Vec<Question>,
    /// The text of `autograder.py`.
    source: String,
}

#[derive(Clone, Debug, Default)]
pub struct Question {
    pub name: String,
    pub max_points: f64,
    /// The questions that need full points before the course grades this one.
    depends: Vec<String>,
    exercise: Option<Exercise>,
    tests: usize,
    /// Whether one of its graphs has an inconsistent heuristic.
    needs_reopening: bool,
    /// For a question that plays games: the layout, the class and its arguments.
    match_setting: Option<[String; 3]>,
}

impl Course {
    pub fn is_in(folder: &Path) -> bool {
        folder.join(AUTOGRADER).is_file()
    }

    /// Reads the folder, and runs nothing. `tests` is where its tests are, if not in `test_cases`.
    pub fn read(folder: &Path, tests: Option<&Path>) -> Result<Self> {
        if !Self::is_in(folder) {
            return Err(error!("holds no {AUTOGRADER}").in_file(folder));
        }
        let text = |name: &str| {
            files::read_bytes(&folder.join(name))
                .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
        };
        let tests = tests.map_or(folder.join("test_cases"), Path::to_owned);
        Ok(Self {
            folder: folder.to_owned(),
            code_folder: folder.to_owned(),
            student_files: student_files(&text("projectParams.py").unwrap_or_default()),
            questions: read_questions(&tests).unwrap_or_default(),
            source: text(AUTOGRADER)?,
        })
    }

    fn has_flag(&self, flag: &str) -> bool {
        self.source.contains(flag)
    }

    fn question(&self, name: &str) -> Option<&Question> {
        self.questions.iter().find(|question| question.name == name)
    }

    /// Which of the files that students hand in a file is, by its name or else by what it defines.
    pub fn identify(&self, path: &Path) -> Result<StudentFile> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let role = match (
            self.student_files.iter().find(|role| **role == name),
            &self.student_files[..],
        ) {
            (Some(role), _) | (None, [role]) => Some(role),
            _ => {
                let role = super::role_of(path)?;
                self.student_files.iter().find(|known| *known == role)
            }
        };
        let role = role.ok_or_else(|| {
            error!("is not one of the files that this project grades").in_file(path)
        })?;
        Ok(StudentFile { role: role.clone(), path: path.to_owned() })
    }

    /// A student's named files, with those beside them that the project grades or that they import.
    /// Without any named, those in the current folder.
    pub fn gather(&self, named: &[PathBuf]) -> Result<Vec<StudentFile>> {
        let mut own: Vec<StudentFile> =
            named.iter().map(|path| self.identify(path)).collect::<Result<_>>()?;
        let beside =
            |name: &str| named.first().map_or(name.into(), |first| first.with_file_name(name));
        let mut wanted = self.student_files.clone();
        let mut read = 0;
        loop {
            for role in wanted.drain(..) {
                let path: PathBuf = beside(&role);
                if path.is_file() && own.iter().all(|file| file.role != role) {
                    own.push(StudentFile { role, path });
                }
            }
            let Some(file) = own.get(read) else { return Ok(own) };
            wanted = imported_files(&String::from_utf8_lossy(&files::read_bytes(&file.path)?));
            wanted.retain(|name| !self.folder.join(name).exists());
            read += 1;
        }
    }

    /// Every question or, as under the course's `-q`, one with all that it depends on.
    pub fn selection(&self, only: Option<&str>) -> Result<Vec<&Question>> {
        let Some(typed) = only.filter(|_| !self.questions.is_empty()) else {
            return Ok(self.questions.iter().collect());
        };
        let names = || self.questions.iter().map(|question| question.name.as_str());
        let name = names().find(|name| name.eq_ignore_ascii_case(typed));
        let mut needed = vec![name.ok_or_else(|| names::unknown("question", typed, names()))?];
        for question in self.questions.iter().rev() {
            if needed.contains(&question.name.as_str()) {
                needed.extend(question.depends.iter().map(String::as_str));
            }
        }
        Ok(self
            .questions
            .iter()
            .filter(|question| needed.contains(&question.name.as_str()))
            .collect())
    }
}

/// The files that a Python file's `import` and `from` lines would name.
fn imported_files(source: &str) -> Vec<String> {
    let lines = source.lines().map(str::trim_start);
    let modules =
        lines.filter_map(|line| line.strip_prefix("import ").or(line.strip_prefix("from ")));
    let names =
        modules.flat_map(|list| list.split(',')).filter_map(|item| item.split_whitespace().next());
    names.filter(|name| !name.contains(['/', '\\'])).map(|name| format!("{name}.py")).collect()
}

/// Matches the line `STUDENT_CODE_DEFAULT = 'a.py,b.py'`.
fn student_files(parameters: &str) -> Vec<String> {
    let line = parameters.lines().find_map(|line| line.strip_prefix("STUDENT_CODE_DEFAULT"));
    let names = line.and_then(|line| line.split(['\'', '"']).nth(1)).unwrap_or_default().split(',');
    names.map(|name| name.trim().to_owned()).filter(|name| !name.is_empty()).collect()
}

fn read_questions(tests: &Path) -> Result<Vec<Question>> {
    let config = Fields::read(&tests.join("CONFIG"))?;
    let mut names: Vec<String> = config.words("order").map(str::to_owned).collect();
    if config.get("order").is_none() {
        names.extend(
            files::list(tests)
                .iter()
                .filter_map(|path| path.file_name()?.to_str().map(str::to_owned)),
        );
    }
    names.retain(|name| tests.join(name).is_dir() && !name.starts_with('.'));
    names.into_iter().map(|name| Question::read(&tests.join(&name), name)).collect()
}

impl Question {
    /// For a question that plays games, the search that its agent runs.
    fn search_that_plays(&self) -> Option<Exercise> {
        let [_, class, _] = self.match_setting.as_ref()?;
        Algorithm::from_name(class).ok().map(Exercise::GameSearch)
    }

    fn read(folder: &Path, name: String) -> Result<Self> {
        let config = Fields::read(&folder.join("CONFIG"))?;
        let paths = files::list(folder).into_iter().filter(|path| files::ending(path) == "test");
        let tests: Vec<Fields> = paths.filter_map(|path| Fields::read(&path).ok()).collect();
        let match_setting = |test: &Fields| {
            let setting = [
                test.get("layoutName")?,
                test.get("agentName")?,
                test.get("agentArgs").unwrap_or_default(),
            ];
            Some(setting.map(str::to_owned))
        };
        Ok(Self {
            name,
            max_points: config.number("max_points")?.unwrap_or_default(),
            depends: config.words("depends").map(str::to_owned).collect(),
            exercise: tests.iter().find_map(Exercise::tested_by),
            tests: tests.len(),
            needs_reopening: tests
                .iter()
                .filter_map(|test| Graph::from_fields(test).ok())
                .any(is_inconsistent),
            match_setting: tests.iter().find_map(match_setting),
        })
    }
}

fn is_inconsistent(graph: Graph) -> bool {
    let estimate = |state: u32| graph.estimates[state as usize];
    graph.edges().iter().any(|&Edge { from, to, cost, .. }| estimate(from) > cost + estimate(to))
}
