//! How users' programs are run, whichever they are.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Output, Program};
use crate::Result;
use crate::platform::IN_BROWSER;

/// The interpreter for Python files, how long one answer may take, and where printing goes.
#[derive(Clone, Debug)]
pub(crate) struct Runner {
    pub python: PathBuf,
    /// What the user has set. That binds the built-in agents too, while the default binds only programs.
    pub timeout: Option<Duration>,
    pub output: Output,
}

impl Default for Runner {
    fn default() -> Self {
        Self { python: Program::PYTHON.into(), timeout: None, output: Output::default() }
    }
}

impl Runner {
    /// The program that a name stands for, if it stands for one.
    pub fn program(&self, name: &str, arguments: &str) -> Result<Option<Program>> {
        if IN_BROWSER && (name.starts_with("cmd:") || name.contains(".py")) {
            return Err(super::desktop_only());
        }
        Ok(Program::parse(name)?.map(|program| self.configure(program).with_arguments(arguments)))
    }

    /// A Python file whose class is yet to be chosen.
    pub fn python_file(&self, file: &Path) -> Result<Program> {
        Program::python(file, "").map(|program| self.configure(program))
    }

    fn configure(&self, mut program: Program) -> Program {
        program.python.clone_from(&self.python);
        program.timeout = self.timeout.unwrap_or(Program::TIMEOUT);
        program.output = self.output.clone();
        program
    }
}
