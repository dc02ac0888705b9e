//! Choosing the class of a Python file that plays, with its depth and its evaluation function.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::Named;
use crate::app::jobs::{Derived, Jobs, fresh_id};
use crate::app::messages::{Notify, Opened};
use crate::app::ui::widgets;
use crate::jobs::ListContents;
use crate::launch::Opening;
use crate::pacman::{AgentSpec, Program};
use crate::student::{Class, Contents};
use crate::support::error::error;

const DEPTH: &str = "depth";
const EVALUATION: &str = "evalFn";

/// What the Python file that plays, or is about to, defines.
#[derive(Default)]
pub struct PythonFile {
    /// A file that was picked, and waits for a class.
    picked: Option<Program>,
    /// Changes with each pick, so that an edited file is read again.
    id: u64,
    contents: Derived<(u64, PathBuf), Contents>,
}

impl PythonFile {
    /// Takes the file, if that is what was opened.
    pub fn pick(&mut self, opened: &Opened) {
        if let Opening::Python(file) = &opened.opening {
            self.picked = Some(file.clone());
            self.id = fresh_id();
        }
    }

    /// Reads the file that was picked, or else the one that `agent` plays by. Once a picked file has
    /// been read, it returns the agent that takes this one's place.
    pub fn read(
        &mut self,
        agent: &AgentSpec,
        jobs: &mut Jobs,
        commands: &mut Commands,
    ) -> Option<AgentSpec> {
        let program = self.picked.as_ref().or(agent.program.as_ref())?;
        let path = program.file().map(Path::to_owned)?;
        let has_arrived =
            self.contents.want(jobs, (self.id, path.clone()), || ListContents(program.clone()));
        let file = self.picked.take_if(|_| has_arrived)?;
        self.contents.error().into_iter().for_each(|error| commands.report_unless_cancelled(error));
        let contents = self.contents.latest()?;
        let current = agent.program.as_ref().and_then(Program::class).unwrap_or(agent.kind.name());
        let class = contents.class(current).or(contents.classes.first());
        let class = class.ok_or_else(|| error!("defines no class with a getAction").in_file(path));
        Some(AgentSpec::for_program(with_class(&file, commands.report(class)?)))
    }
}

/// The program with another class, and those of its arguments that the class takes.
fn with_class(program: &Program, class: &Class) -> Program {
    let mut changed = program.with_class(&class.name, "");
    changed
        .arguments
        .extend(program.arguments.iter().filter(|(name, _)| class.takes(name)).cloned());
    changed
}

fn argument<'a>(program: &'a Program, name: &str) -> Option<&'a str> {
    program.arguments.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
}

fn set_argument(program: &mut Program, name: &str, value: String) {
    program.arguments.retain(|(key, _)| key != name);
    program.arguments.push((name.to_owned(), value));
    program.shared_process = None;
}

impl PythonFile {
    /// Edits a copy of the agent.
    pub fn show(&self, ui: &mut Ui, agent: &mut AgentSpec) {
        let Some(old) = agent.program.as_ref() else { return };
        let Some((path, name)) = old.file().zip(old.class()) else { return };
        let Some(contents) = self.contents.get(&(self.id, path.to_owned())) else { return };
        let mut program = old.clone();
        widgets::row(ui, "Class", |ui| {
            widgets::list(ui, "class", name, "The class of your file that plays", |ui| {
                for class in &contents.classes {
                    if ui.selectable_label(class.name == name, &class.name).clicked() {
                        program = with_class(old, class);
                    }
                }
            });
        });
        let takes = |parameter| contents.class(name).is_some_and(|class| class.takes(parameter));
        if takes(DEPTH) {
            let current = argument(old, DEPTH).and_then(|depth| depth.parse().ok()).unwrap_or(2);
            let mut depth: u32 = current;
            widgets::slider(ui, "Depth", "Passed to your class as depth", &mut depth, 1..=6);
            if depth != current {
                set_argument(&mut program, DEPTH, depth.to_string());
            }
        }
        if takes(EVALUATION) && !contents.evaluations.is_empty() {
            let current = argument(old, EVALUATION);
            widgets::row(ui, "Evaluation", |ui| {
                let shown = current.unwrap_or("the class's own");
                widgets::list(ui, "evaluation", shown, "Passed to your class as evalFn", |ui| {
                    for function in &contents.evaluations {
                        if ui.selectable_label(current == Some(function), function).clicked() {
                            set_argument(&mut program, EVALUATION, function.clone());
                        }
                    }
                });
            });
        }
        if program != *old {
            *agent = AgentSpec::for_program(program);
        }
    }
}
