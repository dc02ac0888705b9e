//! Whose agents are being graded.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use crate::lecture::{Answer, Tree};
use crate::pacman::{AgentKind, AgentSpec};
use crate::platform::programs::{Connection, Program};
use crate::search::{Algorithm, Limits, Outcome};
use crate::support::error::error;
use crate::{Error, Named, Result};

/// The built-in agents, or the classes of a Python file.
#[derive(Default)]
pub struct Student {
    file: Option<Program>,
    /// The time for a move of a built-in agent or ghost.
    pub move_time: Option<Duration>,
    /// The process that searches trees, or why it is gone. One that hung is not waited for twice.
    searcher: Option<(Algorithm, Result<Connection>)>,
}

impl Student {
    /// Grades the classes of this Python file. The default grades the built-in agents.
    pub fn new(file: Program) -> Self {
        Self { file: Some(file), ..Self::default() }
    }

    pub(super) fn playing(&self, kind: AgentKind, arguments: &str) -> Result<AgentSpec> {
        let class = if kind == AgentKind::Champion { "ContestAgent" } else { kind.name() };
        match &self.file {
            Some(file) => Ok(AgentSpec::for_program(file.with_class(class, arguments))),
            None => AgentSpec::from_stored(kind.name(), arguments),
        }
    }

    /// The agent's answer or, as the inner error, what it raised. The outer error means it is gone.
    pub(super) fn search(&mut self, tree: &Arc<Tree>, limits: &Limits) -> Result<Result<Answer>> {
        let Some(file) = &self.file else {
            return Ok(tree.search(limits).map(|(_, answer)| answer));
        };
        self.searcher.take_if(|(algorithm, _)| *algorithm != tree.algorithm);
        let start = || {
            (
                tree.algorithm,
                file.with_class(tree.algorithm.name(), "")
                    .start(json!({"game": "tree"}), &limits.cancel),
            )
        };
        let searcher = &mut self.searcher.get_or_insert_with(start).1;
        let reply =
            searcher.as_mut().map_err(|gone| gone.clone())?.ask(&describe(tree), &limits.cancel);
        let mut reply = reply.inspect_err(|failure| *searcher = Err(failure.clone()))?;
        Ok(match reply["result"]["raised"].as_str() {
            Some(traceback) => Err(Error::new(traceback.trim_end())),
            None => serde_json::from_value(reply["result"].take())
                .map_err(|cause| error!("an unreadable answer: {cause}")),
        })
    }
}

fn describe(tree: &Tree) -> Value {
    let nodes = tree.nodes.iter().enumerate().map(|(number, node)| {
        let moves: Value = tree
            .branches_of(number)
            .iter()
            .map(|branch| (branch.action.clone(), json!(tree.nodes[branch.to as usize].name)))
            .collect();
        let win = node.outcome == Some(Outcome::Win);
        let lose = node.outcome == Some(Outcome::Loss);
        (node.name.clone(), json!({"value": node.value, "win": win, "lose": lose, "moves": moves}))
    });
    json!({"type": "tree", "root": tree.nodes[0].name, "agents": tree.agents, "depth": tree.depth, "nodes": nodes.collect::<Value>()})
}
