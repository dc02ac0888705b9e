//! The folder in which the autograder runs: the course's own, or a copy with a student's files in it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;

use super::{Course, global_state};
use crate::Result;
use crate::grade::diagnosis::StudentFile;
use crate::platform::{files, saving};
use crate::support::error::error;

pub struct Workspace {
    course_folder: PathBuf,
    copy: Option<TempDir>,
    /// Every file that students hand in, where the user has it.
    pub files: Vec<StudentFile>,
}

impl Workspace {
    /// `own` are the student's files, which stand in for the course folder's or join them. The originals are left as they are.
    pub fn new(course: &Course, own: &[StudentFile]) -> Result<Self> {
        let in_course = |role: &String| {
            let path = course.code_folder.join(role);
            StudentFile {
                role: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
                path,
            }
        };
        let own_or_courses = |role: &String| {
            own.iter().find(|file| file.role == *role).cloned().unwrap_or(in_course(role))
        };
        let is_elsewhere = |file: &&StudentFile| {
            !crate::output::is_same_file(&file.path, &course.folder.join(&file.role))
        };
        let elsewhere: Vec<&StudentFile> = own.iter().filter(is_elsewhere).collect();
        let copy = (!elsewhere.is_empty()).then(|| copy_course(course, &elsewhere)).transpose()?;
        Ok(Self {
            course_folder: course.folder.clone(),
            copy,
            files: course.student_files.iter().map(own_or_courses).collect(),
        })
    }

    pub fn folder(&self) -> &Path {
        self.copy_folder().unwrap_or(&self.course_folder)
    }

    pub(super) fn copy_folder(&self) -> Option<&Path> {
        self.copy.as_ref().map(TempDir::path)
    }

    pub(super) fn keeps_global_state(&self) -> bool {
        let mut sources = self.files.iter().filter_map(|file| files::read_bytes(&file.path).ok());
        sources.any(|bytes| global_state::is_kept_by(&String::from_utf8_lossy(&bytes)))
    }

    /// Brings the files that the autograder has written, such as Gradescope's, out of a copy.
    pub fn keep_outputs(&self) -> Result<()> {
        let Some(copy) = &self.copy else { return Ok(()) };
        for name in ["gradescope_response.json", "edx_response.html", "edx_grade"] {
            if let Ok(bytes) = fs::read(copy.path().join(name)) {
                saving::save(&self.course_folder.join(name), &bytes)?;
            }
        }
        Ok(())
    }
}

fn copy_course(course: &Course, own: &[&StudentFile]) -> Result<TempDir> {
    let failed = |cause: io::Error| {
        error!("could not be copied to a temporary folder: {cause}").in_file(&course.folder)
    };
    let copy = tempfile::Builder::new().prefix("plyground-").tempdir().map_err(failed)?;
    copy_files(&course.folder, copy.path()).map_err(failed)?;
    for file in own {
        let path = copy.path().join(&file.role);
        // The course's file may be read-only, or not there at all.
        let _ = fs::remove_file(&path);
        fs::write(path, files::read_bytes(&file.path)?).map_err(failed)?;
    }
    Ok(copy)
}

fn copy_files(from: &Path, to: &Path) -> io::Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (path, name) = (entry.path(), entry.file_name());
        // Compiled files could stand in for the student's, and a virtual environment is large.
        let is_left_out = name.to_string_lossy().starts_with('.')
            || name == "__pycache__"
            || files::ending(&path) == "pyc"
            || path.join("pyvenv.cfg").exists();
        if is_left_out {
            continue;
        } else if path.is_dir() {
            fs::create_dir(to.join(&name))?;
            copy_files(&path, &to.join(name))?;
        } else if path.is_file() {
            fs::copy(&path, to.join(name))?;
        }
    }
    Ok(())
}
