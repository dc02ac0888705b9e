//! A student's file that is kept running between questions, and what it can do instead of answering.

use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Result;
use crate::platform::programs::{Connection, Program, Purpose};
use crate::search::Limits;
use crate::support::error::{error, excerpt};

/// The processor time after which a call on a tiny input counts as an endless loop.
const SECONDS_FOR_TINY_INPUT: f64 = 2.0;

/// Why a call gave no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    Raised,
    /// It still holds the course's placeholder.
    Unwritten,
    /// It went past a limit on expansions or on recursion.
    Endless,
    /// It used up its time, and the process has ended.
    Stuck,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub cause: Cause,
    /// The traceback, if there is one.
    pub text: String,
    /// The innermost line of the student's file.
    pub line: Option<u32>,
}

impl Failure {
    pub fn never_ends(&self) -> bool {
        matches!(self.cause, Cause::Endless | Cause::Stuck)
    }

    /// The exception itself, without the traceback.
    pub fn exception(&self) -> &str {
        self.text.lines().last().unwrap_or_default()
    }
}

/// What a function returned.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Returned {
    /// The name of its Python type.
    #[serde(rename = "type")]
    pub kind: String,
    /// A string itself, and anything else as Python prints it.
    pub text: String,
}

impl Returned {
    pub fn is_none(&self) -> bool {
        self.kind == "NoneType"
    }

    pub fn as_str(&self) -> Option<&str> {
        (self.kind == "str").then_some(&self.text)
    }
}

impl fmt::Display for Returned {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&excerpt(if self.text.is_empty() { "an empty string" } else { &self.text }))
    }
}

/// It is started at the first question, and again after it has been lost.
pub struct Session {
    program: Program,
    purpose: Purpose,
    start: Value,
    connection: Option<Connection>,
}

impl Session {
    pub fn new(program: Program, purpose: Purpose) -> Self {
        Self { program, purpose, start: json!({}), connection: None }
    }

    /// Drops what the file prints.
    pub fn quiet(mut self) -> Self {
        self.start["is_quiet"] = true.into();
        self
    }

    /// For thousands of calls that should each take no time.
    pub fn for_tiny_inputs(mut self) -> Self {
        self.start["seconds_per_call"] = SECONDS_FOR_TINY_INPUT.into();
        self.quiet()
    }

    /// Has the next question go to a new process.
    pub fn restart(&mut self) {
        self.connection = None;
    }

    pub fn ask<T: DeserializeOwned>(&mut self, question: &Value, limits: &Limits) -> Result<T> {
        limits.check(0)?;
        let start = || self.program.start(self.purpose, self.start.clone(), &limits.cancel);
        let mut connection = self.connection.take().map_or_else(start, Ok)?;
        let result = connection.ask(question, &limits.cancel)?["result"].take();
        self.connection = (result["failure"]["cause"] != "stuck").then_some(connection);
        serde_json::from_value(result).map_err(|cause| error!("an unreadable answer: {cause}"))
    }
}
