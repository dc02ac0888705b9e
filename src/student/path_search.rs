//! Running a function of a student's `search.py`, with each state that it expands.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Failure, Returned, Session};
use crate::Result;
use crate::lecture::Graph;
use crate::platform::programs::{Program, Purpose};
use crate::search::{Limits, Strategy};
use crate::support::error::error;

/// A search of a small graph that expands this many states goes round in circles.
const MOST_TINY_EXPANSIONS: usize = 300;
/// The record of a longer search would not fit in one answer.
const MOST_EXPANSIONS: usize = 50_000;

/// What the student's code is given as a state.
#[derive(Clone, Copy, PartialEq)]
pub enum StateForm<'a> {
    /// Its name, as in the course's graphs.
    Name,
    /// Per state a pair of numbers, as in the course's mazes.
    Pair(&'a [[i32; 2]]),
}

/// One call of `getSuccessors`.
#[derive(Clone, Copy, Debug)]
pub struct Expansion {
    pub state: u32,
    pub line: Option<u32>,
}

/// What one search did.
#[derive(Clone, Debug, Default)]
pub struct PathRun {
    pub expansions: Vec<Expansion>,
    pub returned: Returned,
    /// The items of what it returned, if that is a list.
    pub actions: Option<Vec<String>>,
    /// The line at which it returned.
    pub last_line: Option<u32>,
    pub failure: Option<Failure>,
}

/// The bridge numbers states in the order that it meets them.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Reply {
    expansions: Vec<RecordedExpansion>,
    returned: Returned,
    actions: Option<Vec<String>>,
    last_line: Option<u32>,
    failure: Option<Failure>,
}

/// A state, a line, and each move with the state that it leads to.
#[derive(Deserialize)]
struct RecordedExpansion(usize, Option<u32>, Vec<(String, usize)>);

pub struct PathFile {
    pub session: Session,
    has_tiny_inputs: bool,
}

impl PathFile {
    pub fn new(program: Program) -> Self {
        Self { session: Session::new(program, Purpose::SearchPaths), has_tiny_inputs: false }
    }

    pub fn for_tiny_inputs(self) -> Self {
        Self { session: self.session.for_tiny_inputs(), has_tiny_inputs: true }
    }

    /// What the assignment calls an algorithm's function.
    pub fn function(strategy: Strategy) -> Result<&'static str> {
        match strategy {
            Strategy::DepthFirst => Ok("depthFirstSearch"),
            Strategy::BreadthFirst => Ok("breadthFirstSearch"),
            Strategy::UniformCost => Ok("uniformCostSearch"),
            Strategy::AStar => Ok("aStarSearch"),
            _ => {
                let name = crate::Named::name(strategy);
                Err(error!("search.py has no {name} search; choose dfs, bfs, ucs or astar"))
            }
        }
    }

    pub fn search_graph(
        &mut self,
        graph: &Graph,
        form: StateForm,
        strategy: Strategy,
        limits: &Limits,
    ) -> Result<PathRun> {
        let states = match form {
            StateForm::Name => json!(graph.names),
            StateForm::Pair(pairs) => json!(pairs),
        };
        let goals: Vec<usize> =
            (0..graph.goals.len()).filter(|&state| graph.goals[state]).collect();
        let edges = graph.edges().iter();
        let edges: Value =
            edges.map(|edge| json!([edge.from, edge.to, edge.action, edge.cost])).collect();
        let problem = json!({"graph": {
            "states": states, "goals": goals, "edges": edges, "estimates": graph.estimates,
        }});
        self.search(problem, graph, strategy, limits)
    }

    /// Searches a problem as the bridge knows it. `graph` is the same problem by our rules.
    pub(super) fn search(
        &mut self,
        mut question: Value,
        graph: &Graph,
        strategy: Strategy,
        limits: &Limits,
    ) -> Result<PathRun> {
        let most = if self.has_tiny_inputs { MOST_TINY_EXPANSIONS } else { MOST_EXPANSIONS };
        question["type"] = "path".into();
        question["function"] = Self::function(strategy)?.into();
        question["is_informed"] = strategy.is_informed().into();
        question["most_expansions"] = most.into();
        question["finds_return"] = self.has_tiny_inputs.into();
        let Reply { expansions, returned, actions, last_line, failure } =
            self.session.ask(&question, limits)?;
        let expansions = identify(&expansions, graph);
        Ok(PathRun { expansions, returned, actions, last_line, failure })
    }
}

/// Finds each expanded state in `graph`, by the moves that led to it.
fn identify(recorded: &[RecordedExpansion], graph: &Graph) -> Vec<Expansion> {
    let mut known: rustc_hash::FxHashMap<usize, u32> = [(0, 0)].into_iter().collect();
    let mut expansions = Vec::new();
    for RecordedExpansion(number, line, moves) in recorded {
        let Some(&state) = known.get(number) else { continue };
        expansions.push(Expansion { state, line: *line });
        for (action, child) in moves {
            if let Some(edge) = graph.edges_from(state).iter().find(|edge| edge.action == *action) {
                known.entry(*child).or_insert(edge.to);
            }
        }
    }
    expansions
}
