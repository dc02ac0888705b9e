//! How users' programs are run, whichever they are.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Program;
use crate::Result;

/// The interpreter for Python files, and how long one answer may take.
#[derive(Clone, Debug)]
pub(crate) struct Runner {
    pub python: PathBuf,
    pub timeout: Duration,
}

impl Default for Runner {
    fn default() -> Self {
        Self { python: Program::PYTHON.into(), timeout: Program::TIMEOUT }
    }
}

impl Runner {
    /// The program that a name stands for, if it stands for one.
    pub fn program(&self, name: &str, arguments: &str) -> Result<Option<Program>> {
        Ok(Program::parse(name)?.map(|program| self.adopt(program).with_arguments(arguments)))
    }

    /// A Python file whose class is yet to be chosen.
    pub fn python_file(&self, file: &Path) -> Result<Program> {
        Program::python(file, "").map(|program| self.adopt(program))
    }

    fn adopt(&self, mut program: Program) -> Program {
        (program.python, program.timeout) = (self.python.clone(), self.timeout);
        program
    }
}
