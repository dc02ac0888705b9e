//! Going through the states of a problem in a student's `searchAgents.py`, beside our own.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Failure, Session};
use crate::Result;
use crate::lecture::Graph;
use crate::maze::{Format, Heuristic, Maze, StepCost, Task};
use crate::platform::clock;
use crate::platform::programs::{Program, Purpose};
use crate::puzzle::{Located, Puzzle, Query, Unfolded};
use crate::search::{
    Convention, HeuristicReport, Limits, PathOptions, PathSearch, Strategy, check_heuristic,
};
use crate::support::error::error;
use crate::support::text::{count, list};

/// How many states one question asks about.
const BATCH: usize = 100;
/// A slow heuristic is checked only on the states that it gets through in this time.
const CHECKING_TIME: Duration = Duration::from_secs(10);

/// The assignment's class and heuristic for a problem.
pub(super) fn names_for(task: Task) -> Result<(&'static str, Option<&'static str>)> {
    match task {
        Task::Corners => Ok(("CornersProblem", Some("cornersHeuristic"))),
        Task::Food => Ok(("FoodSearchProblem", Some("foodHeuristic"))),
        Task::ClosestDot => Ok(("AnyFoodSearchProblem", None)),
        Task::Position => Err(error!(
            "your own heuristics are for the corners and the food problem; choose one of those"
        )),
    }
}

/// The fields by which the bridge makes one of the student's problems.
pub(super) fn pose(puzzle: &Puzzle, query: &Query) -> Result<Value> {
    let (class, heuristic) = names_for(query.task)?;
    match puzzle {
        Puzzle::Maze(maze)
            if maze.format != Format::MovingAi
                && query.step_cost == StepCost::Unit
                && !maze.grid.is_rough() =>
        {
            let layout = Maze { format: Format::Layout, ..maze.clone() }.to_text(query.task, &[]);
            let heuristic = heuristic.filter(|_| query.heuristic != Some(Heuristic::Null));
            let rows: Vec<&str> = layout.lines().collect();
            Ok(json!({"problem": class, "heuristic": heuristic, "layout": rows}))
        }
        _ => Err(error!("your {class} needs a layout or a text maze, where each step costs 1")),
    }
}

/// What the student's problem and heuristic say of one state.
#[derive(Deserialize)]
struct Visit {
    estimate: f64,
    is_goal: bool,
    moves: Vec<(String, f64)>,
}

/// Where the student's functions are defined.
#[derive(Clone, Copy, Default, Deserialize)]
pub struct Lines {
    pub heuristic: Option<u32>,
    pub goal: Option<u32>,
    pub successors: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Reply {
    visits: Vec<Visit>,
    lines: Lines,
    failure: Option<Failure>,
}

/// How the student's problem differs from ours at a state.
pub enum Mismatch {
    GoalTooEarly,
    GoalMissed,
    Moves { theirs: BTreeSet<String>, ours: BTreeSet<String> },
    Cost(f64),
    Failed(Failure),
}

impl Mismatch {
    fn between(visit: &Visit, graph: &Graph, state: u32) -> Option<Self> {
        let theirs = visit.moves.iter().map(|(action, _)| action.clone()).collect();
        let ours = graph.edges_from(state).iter().map(|edge| edge.action.clone()).collect();
        match (visit.is_goal, graph.goals[state as usize]) {
            (true, false) => Some(Self::GoalTooEarly),
            (false, true) => Some(Self::GoalMissed),
            _ if theirs != ours => Some(Self::Moves { theirs, ours }),
            _ => {
                visit.moves.iter().find(|(_, cost)| *cost != 1.0).map(|&(_, cost)| Self::Cost(cost))
            }
        }
    }

    pub fn sentence(&self, state: &str) -> String {
        match self {
            Self::GoalTooEarly => format!("At {state}, your isGoalState says that it is a goal."),
            Self::GoalMissed => format!("At {state}, your isGoalState says that it is no goal."),
            Self::Moves { theirs, ours } if theirs.is_empty() => {
                format!(
                    "At {state}, your problem has no move, and the reference has {}.",
                    list(ours)
                )
            }
            Self::Moves { theirs, ours } => format!(
                "At {state}, your problem has the moves {}, and the reference has {}.",
                list(theirs),
                list(ours)
            ),
            Self::Cost(cost) => format!("At {state}, a step of yours costs {cost}, and not 1."),
            Self::Failed(failure) => format!("At {state}, your code fails:\n{}", failure.text),
        }
    }
}

/// What was learnt of the states that were visited.
pub struct Walked {
    pub states: Unfolded,
    /// Per state, the student's estimate, or NaN if it was not visited.
    pub estimates: Vec<f64>,
    /// The state at which the walk ended, if their problem is not ours.
    pub mismatch: Option<(u32, Mismatch)>,
    pub lines: Lines,
}

/// A student's heuristic, tested against the true costs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HeuristicCheck {
    pub name: String,
    pub report: HeuristicReport<Located>,
    /// On how many of the report's states.
    pub checked: usize,
}

pub struct ProblemFile {
    pub session: Session,
}

impl ProblemFile {
    pub fn new(program: Program) -> Self {
        Self { session: Session::new(program, Purpose::VisitProblems) }
    }

    pub fn for_tiny_inputs(self) -> Self {
        Self { session: self.session.for_tiny_inputs() }
    }

    /// Asks about each state of the query's problem. Any heuristic but the null one stands for theirs.
    pub fn walk(&mut self, puzzle: &Puzzle, query: &Query, limits: &Limits) -> Result<Walked> {
        let mut question = pose(puzzle, query)?;
        let options = PathOptions { convention: Convention::Berkeley, ..query.options };
        let plain = Query { options, heuristic: Some(Heuristic::Null), ..*query };
        let states = puzzle.unfold(&plain, limits)?;
        let order = visiting_order(&states.graph, limits)?;
        let estimates = vec![f64::NAN; states.places.len()];
        let mut walked = Walked { states, estimates, mismatch: None, lines: Lines::default() };
        let started = clock::now();
        for batch in order.chunks(BATCH) {
            question["type"] = "visit".into();
            question["steps"] = batch.iter().map(|(_, step)| json!(step)).collect();
            let reply: Reply = self.session.ask(&std::mem::take(&mut question), limits)?;
            walked.add(batch.iter().map(|(state, _)| *state), reply);
            if walked.mismatch.is_some() || clock::since(started) > CHECKING_TIME {
                break;
            }
        }
        Ok(walked)
    }
}

impl Walked {
    fn add(&mut self, mut batch: impl Iterator<Item = u32>, reply: Reply) {
        self.lines = reply.lines;
        for (visit, state) in reply.visits.iter().zip(&mut batch) {
            if let Some(mismatch) = Mismatch::between(visit, &self.states.graph, state) {
                self.mismatch = Some((state, mismatch));
                return;
            }
            self.estimates[state as usize] = visit.estimate;
        }
        self.mismatch = batch.next().zip(reply.failure.map(Mismatch::Failed));
    }

    /// No comparison with NaN holds, so a state that was not visited breaks no rule.
    pub fn report(&self, limits: &Limits) -> Result<HeuristicReport<Located>> {
        let Unfolded { graph, places } = &self.states;
        let HeuristicReport { states, admissible, consistent, violations } =
            check_heuristic(graph, |&state| self.estimates[state as usize], limits)?;
        let locate = |&state: &u32| Located {
            place: places[state as usize],
            name: graph.names[state as usize].clone(),
        };
        let violations = violations.iter().map(|violation| violation.map(locate)).collect();
        Ok(HeuristicReport { states, admissible, consistent, violations })
    }
}

impl HeuristicCheck {
    /// Tests the student's heuristic for the query's problem.
    pub fn of(file: &Program, puzzle: &Puzzle, query: &Query, limits: &Limits) -> Result<Self> {
        let name = names_for(query.task)?.1.ok_or_else(|| {
            error!("the closest-dot problem has no heuristic of yours; choose corners or food")
        })?;
        let mut file = ProblemFile::new(super::project_file(file, super::SEARCH_AGENTS)?);
        let walked = file.walk(puzzle, &Query { heuristic: None, ..*query }, limits)?;
        if let Some((state, mismatch)) = &walked.mismatch {
            let state = &walked.states.graph.names[*state as usize];
            return Err(error!("{name} cannot be checked. {}", mismatch.sentence(state)));
        }
        let checked = walked.estimates.iter().filter(|estimate| !estimate.is_nan()).count();
        Ok(Self { name: name.to_owned(), report: walked.report(limits)?, checked })
    }

    pub fn sentence(&self) -> String {
        let Self { name, report, checked } = self;
        let (all, verdict) = (count(report.states as u64), report.verdict());
        if *checked == report.states {
            return format!("Your {name} is {verdict} ({all} states checked).");
        }
        format!(
            "Your {name} is {verdict} on the {} of {all} states that it got through in {} s.",
            count(*checked as u64),
            CHECKING_TIME.as_secs()
        )
    }
}

/// An earlier visit, and the move from there. The start has none.
type Step = Option<(usize, String)>;

/// Every state, beginning with those on a shortest path and spreading from there. A walk that is cut
/// short has then seen states both far from the goal and near it.
fn visiting_order(graph: &Graph, limits: &Limits) -> Result<Vec<(u32, Step)>> {
    let options = PathOptions::new(Strategy::BreadthFirst);
    let path = PathSearch::new(graph, |_: &u32| 0.0, options).run(limits)?;
    let mut order = vec![(0, None)];
    for (parent, edge) in path.map_or(Vec::new(), |path| path.actions).into_iter().enumerate() {
        let edge = &graph.edges()[edge as usize];
        order.push((edge.to, Some((parent, edge.action.clone()))));
    }
    let mut is_listed = vec![false; graph.names.len()];
    order.iter().for_each(|&(state, _)| is_listed[state as usize] = true);
    let mut parent = 0;
    while let Some(&(state, _)) = order.get(parent) {
        for edge in graph.edges_from(state) {
            if !std::mem::replace(&mut is_listed[edge.to as usize], true) {
                order.push((edge.to, Some((parent, edge.action.clone()))));
            }
        }
        parent += 1;
    }
    Ok(order)
}
