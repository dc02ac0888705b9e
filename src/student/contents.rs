//! The agents and the evaluation functions that a Python file defines.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Session;
use crate::Result;
use crate::platform::programs::{Program, Purpose};
use crate::search::Limits;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contents {
    /// Those that have a `getAction`, in the file's order.
    pub classes: Vec<Class>,
    pub evaluations: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Class {
    pub name: String,
    /// What its constructor takes.
    pub parameters: Vec<String>,
    /// Whether it has a `final`, by which the course's agents learn from a game.
    pub learns: bool,
}

impl Contents {
    /// Loads the file to find out.
    pub fn of(file: &Program, limits: &Limits) -> Result<Self> {
        let mut session = Session::new(file.with_class("", ""), Purpose::ListContents).quiet();
        session.ask(&json!({"type": "contents"}), limits)
    }

    pub fn class(&self, name: &str) -> Option<&Class> {
        self.classes.iter().find(|class| class.name == name)
    }
}

impl Class {
    pub fn takes(&self, parameter: &str) -> bool {
        self.parameters.iter().any(|name| name == parameter)
    }
}
