//! What a user named as an agent, and how to start it.

use std::fmt;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Connection, Purpose, bridge};
use crate::Result;
use crate::platform::IN_BROWSER;
use crate::search::Cancel;
use crate::support::error::{error, printable};

/// The version that the `start` message carries.
const PROTOCOL_VERSION: u32 = 1;

/// The oldest Python that runs the bridge.
const OLDEST_PYTHON: (u32, u32) = (3, 6);

/// Where the lines that an agent prints go. The default is standard error.
#[derive(Clone)]
pub(crate) struct Output(pub Arc<dyn Fn(&str) + Send + Sync>);

impl Default for Output {
    fn default() -> Self {
        Self(Arc::new(|line| drop(writeln!(std::io::stderr(), "{}", printable(line)))))
    }
}

impl fmt::Debug for Output {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Output")
    }
}

impl PartialEq for Output {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// One process that plays all the games of a run, so that its agent can learn from them.
#[derive(Clone, Default)]
pub(crate) struct SharedProcess {
    /// How many of the games are for training.
    pub training_games: u64,
    between_games: Arc<Mutex<Option<Connection>>>,
}

impl SharedProcess {
    pub fn new(training_games: u64) -> Self {
        Self { training_games, ..Self::default() }
    }

    /// Leaves the process for the next game, or takes what the last one left.
    pub fn exchange(&self, connection: Option<Connection>) -> Option<Connection> {
        let mut waiting = self.between_games.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::replace(&mut waiting, connection)
    }
}

impl fmt::Debug for SharedProcess {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("SharedProcess")
    }
}

impl PartialEq for SharedProcess {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.between_games, &other.between_games)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Source {
    Command(Vec<String>),
    Python { file: PathBuf, class: String },
}

/// A user's program that plays Pacman or a ghost, in a child process.
///
/// ```
/// use plyground::pacman::{AgentSpec, Program};
///
/// let program = Program::parse("cmd:./my-agent --fast")?.expect("it names a program");
/// let agent = AgentSpec::for_program(program.with_arguments("depth=3"));
/// assert_eq!(agent.to_string(), "cmd:./my-agent --fast depth=3");
/// # Ok::<(), plyground::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Program {
    source: Source,
    /// The pairs of `-a`, passed on as text.
    pub arguments: Vec<(String, String)>,
    /// The interpreter for a Python file.
    pub python: PathBuf,
    /// How long one answer may take.
    pub timeout: Duration,
    /// Where its printing goes.
    #[serde(skip)]
    pub(crate) output: Output,
    /// Without it, each game has a process of its own.
    #[serde(skip)]
    pub(crate) shared_process: Option<SharedProcess>,
}

impl Program {
    /// The usual name of the interpreter on this platform.
    pub(crate) const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

    /// How long an answer may take unless the user says otherwise.
    pub(crate) const TIMEOUT: Duration = Duration::from_secs(30);

    fn new(source: Source) -> Self {
        Self {
            source,
            arguments: Vec::new(),
            python: Self::PYTHON.into(),
            timeout: Self::TIMEOUT,
            output: Output::default(),
            shared_process: None,
        }
    }

    /// Reads `cmd:PROGRAM ARGS` or `FILE.py:Class`. Any other name gives `None`.
    pub fn parse(name: &str) -> Result<Option<Self>> {
        if let Some(line) = name.strip_prefix("cmd:") {
            // Windows paths hold backslashes, which must not be taken for escapes.
            let words = shlex::split(&if cfg!(windows) {
                line.replace('\\', "\\\\")
            } else {
                line.to_owned()
            })
            .filter(|words| !words.is_empty());
            let words = words.ok_or_else(|| {
                error!("cmd: needs a program and its arguments, with every quote closed")
            })?;
            return Ok(Some(Self::new(Source::Command(words))));
        }
        match name.rsplit_once(':').filter(|(file, _)| file.ends_with(".py")) {
            Some((file, class)) => Self::python(Path::new(file), class).map(Some),
            None if name.ends_with(".py") => {
                Err(error!("name the class too, as in {name}:MinimaxAgent"))
            }
            None => Ok(None),
        }
    }

    /// A class of a Python file written for one of the courses.
    pub fn python(file: &Path, class: &str) -> Result<Self> {
        std::fs::File::open(file)
            .map_err(|cause| crate::platform::files::unreadable(file, &cause))?;
        Ok(Self::new(Source::Python { file: file.to_owned(), class: class.to_owned() }))
    }

    /// The same Python file, with another class and arguments.
    pub(crate) fn with_class(&self, class: &str, arguments: &str) -> Self {
        let mut program = Self { shared_process: None, ..self.clone() }.with_arguments(arguments);
        if let Source::Python { class: current, .. } = &mut program.source {
            class.clone_into(current);
        }
        program
    }

    /// Another Python file, which is run in the same way.
    pub(crate) fn with_file(&self, file: &Path) -> Result<Self> {
        Ok(Self { source: Self::python(file, "")?.source, ..self.clone() })
    }

    /// The same program, with arguments such as `depth=3,evalFn=better`.
    pub fn with_arguments(self, arguments: &str) -> Self {
        Self {
            arguments: crate::support::names::pairs(arguments)
                .map(|(key, value)| (key.to_owned(), value.to_owned()))
                .collect(),
            ..self
        }
    }

    /// The Python class that plays, if one does.
    pub fn class(&self) -> Option<&str> {
        if let Source::Python { class, .. } = &self.source { Some(class) } else { None }
    }

    /// The Python file, if it is one.
    pub(crate) fn file(&self) -> Option<&Path> {
        if let Source::Python { file, .. } = &self.source { Some(file) } else { None }
    }

    /// Starts the program, and sends it a `start` message with the fields of `game`.
    pub(crate) fn start(
        &self,
        purpose: Purpose,
        mut game: Value,
        cancel: &Cancel,
    ) -> Result<Connection> {
        if IN_BROWSER {
            return Err(super::desktop_only());
        }
        game["type"] = "start".into();
        game["protocol"] = PROTOCOL_VERSION.into();
        game["args"] =
            self.arguments.iter().map(|(key, value)| (key.clone(), json!(value))).collect();
        let running = self.shared_process.as_ref().and_then(|shared| shared.exchange(None));
        if running.is_none() && self.file().is_some() {
            game["modules"] = purpose.modules();
        }
        let mut connection = running.map_or_else(|| self.spawn(), Ok)?;
        match connection.ask(&game, cancel) {
            Ok(_) => Ok(connection),
            Err(failure) if self.file().is_none() => Err(failure),
            Err(failure) => Err(self.check_python().err().unwrap_or(failure)),
        }
    }

    /// Refuses an interpreter that is too old for the bridge.
    pub(crate) fn check_python(&self) -> Result<()> {
        match bridge::python_version(&self.python).filter(|&version| version < OLDEST_PYTHON) {
            Some((major, minor)) => Err(error!(
                "{} is Python {major}.{minor}, and Plyground needs 3.6 or later to run your file itself",
                self.python.display()
            )),
            None => Ok(()),
        }
    }

    fn spawn(&self) -> Result<Connection> {
        let (mut command, advice) = match &self.source {
            Source::Command(words) => {
                let mut command = Command::new(&words[0]);
                command.args(&words[1..]);
                (command, "")
            }
            Source::Python { file, class } => (
                bridge::command(&self.python, file, class),
                "; install Python 3, or name it with --python",
            ),
        };
        Connection::open(&mut command, self.timeout, self.output.clone()).map_err(|cause| {
            error!("{} could not be started: {cause}{advice}", command.get_program().display())
        })
    }
}

impl fmt::Display for Program {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.source {
            Source::Command(words) => write!(out, "cmd:{}", words.join(" "))?,
            Source::Python { file, class } => {
                write!(out, "{}:{class}", file.file_name().unwrap_or_default().display())?
            }
        }
        self.arguments.iter().enumerate().try_for_each(|(place, (key, value))| {
            write!(out, "{}{key}={value}", if place == 0 { ' ' } else { ',' })
        })
    }
}
