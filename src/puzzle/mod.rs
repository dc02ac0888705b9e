//! Any path problem that a file can pose, searched and checked through one interface.

mod lane;
pub(crate) mod narration;
mod tours;
mod trace;
mod unfolded;
mod visitor;

pub(crate) use lane::{Lane, Snapshot, Status};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
pub use trace::{Trace, TraceNode};
use unfolded::Unfold;
pub(crate) use unfolded::Unfolded;
use visitor::{Check, ProblemVisitor, Solve, Tracing};
use web_time::Instant;

use crate::lecture::Graph;
use crate::maze::{AnyTarget, Format, Heuristic, Maze, Scenario, StepCost, Task, Tour, Trip, Walk};
use crate::search::{Convention, HeuristicReport, Limits, PathOptions, PathSearch, Strategy, Ties};
use crate::support::error::error;
use crate::support::text;
use crate::{Named, Result};

/// Past this column, 2^x no longer fits a number.
const WIDEST_FOR_COST_FUNCTIONS: i32 = 1000;
/// The lowest cost is only wanted for comparison, so its search gets this many nodes.
const OPTIMUM_NODES: u64 = 8_000_000;

/// Something to find a path in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Puzzle {
    Maze(Maze),
    Graph(Graph),
}

/// How to search a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Query {
    /// The algorithm and its switches.
    pub options: PathOptions,
    /// What the path must do in a maze.
    pub task: Task,
    /// `None` takes the best consistent one.
    pub heuristic: Option<Heuristic>,
    /// What a step costs in a maze.
    pub step_cost: StepCost,
    /// Multiplies the heuristic. Above 1 it can overestimate.
    pub weight: f64,
}

impl Query {
    /// The same with another algorithm.
    pub(crate) fn with(self, strategy: Strategy) -> Self {
        Self { options: PathOptions { strategy, ..self.options }, ..self }
    }
}

/// What a search found. A "place" is a cell's index in a maze, and a state's number in a graph.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Answer {
    /// The path's cost, or `None` if there is no path.
    pub cost: Option<f64>,
    /// From dynamic programming, a cost that no path can beat. It is below `cost` only where the
    /// board is too wide to prove the shortest.
    pub lower_bound: Option<f64>,
    /// The path's moves by name.
    pub actions: Vec<String>,
    /// The places on the path, start and goal included.
    pub places: Vec<u32>,
    /// How many nodes were expanded.
    pub expanded: u64,
    /// How long the search took, its heuristic's tables included.
    pub seconds: f64,
    /// Every step, if that was asked for.
    pub trace: Trace,
}

impl Answer {
    /// The cost, if it meets its lower bound.
    fn proven_cost(&self) -> Option<f64> {
        self.cost.filter(|_| self.cost == self.lower_bound)
    }
}

/// A state as a user sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Located {
    pub place: u32,
    pub name: String,
}

impl Puzzle {
    /// A* with the best consistent heuristic, by the conventions of the file's format.
    pub fn usual_query(&self) -> Query {
        let convention =
            if let Self::Maze(maze) = self { maze.convention() } else { Convention::Berkeley };
        let options = PathOptions { convention, ..PathOptions::new(Strategy::AStar) };
        Query {
            options,
            task: Task::Position,
            heuristic: None,
            step_cost: StepCost::Unit,
            weight: 1.0,
        }
    }

    /// What it is called in a sentence.
    pub(crate) fn noun(&self) -> &'static str {
        match self {
            Self::Maze(_) => "maze",
            Self::Graph(_) => "graph",
        }
    }

    /// The same puzzle, ready to be drawn.
    pub(crate) fn arranged(self) -> Self {
        match self {
            Self::Graph(graph) => Self::Graph(graph.arranged()),
            maze => maze,
        }
    }

    /// The heuristics that apply to this puzzle.
    pub fn heuristics(&self) -> &'static [Heuristic] {
        use Heuristic::{Euclidean, Manhattan, Null, Octile, Table, Tour};
        match self {
            Self::Graph(_) => &[Null, Table],
            Self::Maze(maze) if maze.format == Format::MovingAi => {
                &[Null, Manhattan, Euclidean, Octile]
            }
            Self::Maze(_) => &[Null, Manhattan, Euclidean, Octile, Tour],
        }
    }

    /// The heuristic that a query uses.
    pub fn heuristic(&self, query: &Query) -> Heuristic {
        query.heuristic.unwrap_or(match self {
            Self::Graph(_) => Heuristic::Table,
            // Steps cost less than 1 here, so every count of steps would overestimate.
            Self::Maze(_) if query.step_cost == StepCost::East => Heuristic::Null,
            Self::Maze(maze) if maze.format == Format::MovingAi => Heuristic::Octile,
            Self::Maze(_) if query.task == Task::Position => Heuristic::Manhattan,
            Self::Maze(_) => Heuristic::Tour,
        })
    }

    /// A place as a user knows it.
    pub fn place_name(&self, place: u32) -> String {
        match self {
            Self::Maze(maze) => maze.grid.cell(place as usize).to_string(),
            Self::Graph(graph) => graph.names[place as usize].clone(),
        }
    }

    /// Searches for a path.
    pub fn solve(&self, query: &Query, limits: &Limits) -> Result<Answer> {
        self.search(query, Tracing::Off, limits)
    }

    /// What the cheapest path costs, if there is one and it is soon found. A walk among `lanes` tells.
    pub(crate) fn lowest_cost(
        &self,
        query: &Query,
        lanes: &[Lane],
        limits: &Limits,
    ) -> Option<f64> {
        if let Some(walk) = lanes.iter().find(|lane| lane.is_walk()) {
            return walk.answer.proven_cost();
        }
        // A graph's own estimates may be broken on purpose.
        let strategy = match self {
            Self::Graph(_) => Strategy::UniformCost,
            Self::Maze(_) => Strategy::AStar,
        };
        let options = PathOptions { ties: Ties::Deepest, ..PathOptions::new(strategy) };
        let optimal = Query { options, heuristic: None, weight: 1.0, ..*query };
        let limits = &limits.with_nodes(OPTIMUM_NODES);
        let Ok(maze) = self.swept_maze(query) else {
            return self.solve(&optimal, limits).ok()?.cost;
        };
        match self.try_a_star(maze, &optimal, limits) {
            Some(answer) => answer.cost,
            None => {
                self.solve(&optimal.with(Strategy::DynamicProgramming), limits).ok()?.proven_cost()
            }
        }
    }

    /// Searches for a path, and records every step.
    pub fn trace(&self, query: &Query, limits: &Limits) -> Result<Answer> {
        self.search(query, Tracing::On, limits)
    }

    fn search(&self, query: &Query, tracing: Tracing, limits: &Limits) -> Result<Answer> {
        self.validate(query)?;
        let heuristic = if query.options.strategy.is_informed() {
            query.heuristic
        } else {
            Some(Heuristic::Null)
        };
        let solve = Solve { options: query.options, started: Instant::now(), tracing };
        match query.options.strategy {
            Strategy::Bidirectional => self.search_from_both_ends(query, solve, limits),
            Strategy::DynamicProgramming => self.sweep(query, solve, limits),
            _ => self.dispatch(&Query { heuristic, ..*query }, limits, solve),
        }
        .map_err(|error| limits.advise(error, self.advice(query)))
    }

    fn search_from_both_ends(
        &self,
        query: &Query,
        solve: Solve,
        limits: &Limits,
    ) -> Result<Answer> {
        match self {
            Self::Graph(graph) => {
                let goals =
                    (0..).zip(&graph.goals).filter_map(|(state, goal)| goal.then_some(state));
                solve.two_ended([graph, &graph.reversed()], &goals.collect::<Vec<_>>(), limits)
            }
            Self::Maze(maze) => {
                let walk = Walk::with_rules(maze, query.options.convention, query.step_cost);
                let open =
                    maze.targets(query.task).into_iter().filter(|&cell| maze.grid.is_open(cell));
                let goals: Vec<u32> = open.map(|cell| maze.grid.index(cell) as u32).collect();
                solve.two_ended([&walk, &walk], &goals, limits)
            }
        }
    }

    /// Tests the query's heuristic on every reachable state.
    pub fn check(&self, query: &Query, limits: &Limits) -> Result<HeuristicReport<Located>> {
        self.validate(query)?;
        let advice = "the check visits every state, so try it on a smaller problem";
        self.dispatch(query, limits, Check(self)).map_err(|error| limits.advise(error, advice))
    }

    /// Every state and move of the query's problem, with its heuristic's estimates.
    pub(crate) fn unfold(&self, query: &Query, limits: &Limits) -> Result<Unfolded> {
        self.validate(query)?;
        self.dispatch(query, limits, Unfold(self, query.options.convention))
    }

    /// The cost of each trip of a scenario, searched on the current thread pool. An interruption
    /// leaves the costs of the first trips.
    pub fn solve_scenario(
        &self,
        scenario: &Scenario,
        query: &Query,
        limits: &Limits,
        done: impl Fn() + Sync,
    ) -> Result<Vec<Option<f64>>> {
        self.validate(query)?;
        let heuristic = self.heuristic(query);
        let maze = match self {
            Self::Maze(maze) if query.task == Task::Position && heuristic != Heuristic::Tour => {
                maze
            }
            _ => {
                return Err(error!(
                    "a scenario needs a map, the position problem and a straight-line heuristic"
                ));
            }
        };
        if !query.options.strategy.is_best_first() {
            return Err(error!("a scenario is run with dfs, bfs, ucs, greedy or astar"));
        }
        let board = Walk::with_rules(maze, query.options.convention, query.step_cost);
        let solve = |trip: &Trip| {
            let walk = board.between(trip.start, trip.goal);
            let estimate =
                |&cell: &u32| query.weight * heuristic.between(walk.cell(cell), trip.goal);
            let path = PathSearch::new(&walk, estimate, query.options).run(limits)?;
            done();
            Ok(path.map(|path| path.cost))
        };
        // The trips are taken in order, so that an interruption leaves no wide gap among them.
        let trips = scenario.trips.iter().enumerate().take_while(|_| limits.check(0).is_ok());
        let mut costs: Vec<(usize, Result<Option<f64>>)> =
            trips.par_bridge().map(|(number, trip)| (number, solve(trip))).collect();
        costs.sort_unstable_by_key(|(number, _)| *number);
        let costs = costs.into_iter().map(|(_, cost)| cost);
        if limits.cancel.is_interrupted() {
            return Ok(costs.map_while(Result::ok).collect());
        }
        limits.check(0)?;
        costs.collect()
    }

    pub(crate) fn validate(&self, query: &Query) -> Result<()> {
        let heuristic = self.heuristic(query);
        if !self.heuristics().contains(&heuristic) {
            let choices = text::list(self.heuristics().iter().map(|heuristic| heuristic.name()));
            return Err(error!(
                "the {} heuristic does not apply here; the choices are {choices}",
                heuristic.name()
            ));
        }
        if !(0.0..=1e6).contains(&query.weight) {
            return Err(error!("the weight must be from 0 to 1000000"));
        }
        self.check_strategy(query)?;
        match self {
            Self::Graph(_) if query.task != Task::Position || query.step_cost != StepCost::Unit => {
                Err(error!(
                    "a graph has its own goals and costs, so it takes no problem or cost function"
                ))
            }
            Self::Maze(maze)
                if query.step_cost != StepCost::Unit
                    && maze.grid.width() > WIDEST_FOR_COST_FUNCTIONS =>
            {
                Err(error!(
                    "the east and west costs need a board at most {WIDEST_FOR_COST_FUNCTIONS} cells wide"
                ))
            }
            _ => Ok(()),
        }
    }

    fn dispatch<E: ProblemVisitor>(
        &self,
        query: &Query,
        limits: &Limits,
        visitor: E,
    ) -> Result<E::Output> {
        let heuristic = self.heuristic(query);
        let weight = query.weight;
        let maze = match self {
            Self::Maze(maze) => maze,
            Self::Graph(graph) => {
                let weight = if heuristic == Heuristic::Table { weight } else { 0.0 };
                return visitor.visit(
                    graph,
                    |&state| weight * graph.estimates[state as usize],
                    limits,
                );
            }
        };
        let walk = Walk::with_rules(maze, query.options.convention, query.step_cost);
        if query.task == Task::Position && heuristic != Heuristic::Tour {
            return visitor.visit(
                &walk,
                |&cell| weight * heuristic.between(walk.cell(cell), maze.goal),
                limits,
            );
        }
        if query.task == Task::ClosestDot {
            let closest = AnyTarget::new(walk, maze.targets(query.task));
            let estimate = closest.heuristic(heuristic);
            return visitor.visit(&closest, |cell| weight * estimate(cell), limits);
        }
        let tour = Tour::new(walk, maze.targets(query.task));
        let mut estimate = tour.heuristic(heuristic, limits)?;
        visitor.visit(&tour, |state| weight * estimate(state), limits)
    }
}
