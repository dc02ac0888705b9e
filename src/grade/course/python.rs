//! Telling a course folder that needs another Python from a fault in the student's code.

use std::path::Path;

use super::Course;
use crate::Error;
use crate::platform::programs::python_version;
use crate::support::error::error;

/// What old course code fails with, and the last minor version of Python 3 that runs such a folder.
const REMOVED: [(&str, u32); 4] = [
    ("No module named 'imp'", 11),
    ("No module named 'cgi'", 7),
    ("module 'cgi' has no attribute 'escape'", 7),
    ("module 'time' has no attribute 'clock'", 7),
];

impl Course {
    /// The error to give, if `traceback` shows that the course's own code cannot run on `python`.
    pub(super) fn needs_other_python(&self, python: &Path, traceback: &str) -> Option<Error> {
        let file = traceback
            .lines()
            .rev()
            .find_map(|line| line.trim().strip_prefix("File \"")?.split('"').next())?;
        let file = Path::new(file).file_name()?.to_str()?;
        let is_the_courses =
            self.folder.join(file).is_file() && !self.student_files.iter().any(|name| name == file);
        let exception = traceback.lines().next_back()?;
        if !is_the_courses {
            return None;
        }
        // Any other exception in the course's code may come from what the student gave it.
        let cannot_load = ["SyntaxError", "TabError", "ImportError"]
            .iter()
            .any(|kind| exception.starts_with(kind));
        let removed = REMOVED.iter().find(|(sign, _)| exception.contains(sign));
        if !cannot_load && removed.is_none() {
            return None;
        }
        let version = python_version(python)?;
        let is_for_python_2 =
            self.source.lines().any(|line| line.trim_start().starts_with("print '"));
        let (needed, example) = match (is_for_python_2, version.0) {
            (true, 3..) => ("Python 2".to_owned(), "python2".to_owned()),
            (false, 2) => ("Python 3".to_owned(), "python3".to_owned()),
            _ => {
                let (_, last) = removed?;
                (format!("Python 3.{last} or an older 3"), format!("python3.{last}"))
            }
        };
        Some(
            error!(
                "this course folder needs {needed}, and {} is Python {}.{}. Name another with --python, \
                 as in --python {example}\n{file} fails with {exception}",
                python.display(),
                version.0,
                version.1
            )
            .fatal(),
        )
    }
}
