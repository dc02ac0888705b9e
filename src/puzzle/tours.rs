//! Tours that are too long for A*: when dynamic programming takes over, and what to try when memory runs out.

use super::visitor::{Solve, Tracing, along};
use super::{Answer, Puzzle, Query, Trace};
use crate::maze::{Format, Maze, StepCost, Walk, shortest_tour};
use crate::search::{Limits, Strategy};
use crate::support::error::error;
use crate::{Named, Result};

/// A* is tried for about a fifth of a second. Its heuristic looks at every pair of targets in each node.
const TRIAL_PAIRS: u64 = 200_000_000;
const MOST_TRIAL_NODES: u64 = 500_000;
/// That also bounds the heuristic's maps, one per target.
const TRIAL_MEBIBYTES: usize = 128;

impl Puzzle {
    /// The algorithms that suit a query's problem.
    pub(crate) fn strategies(&self, query: &Query) -> impl Iterator<Item = Strategy> {
        Strategy::NAMES
            .iter()
            .map(|&(_, strategy)| strategy)
            .filter(|&strategy| self.check_strategy(&query.with(strategy)).is_ok())
    }

    pub(super) fn check_strategy(&self, query: &Query) -> Result<()> {
        match query.options.strategy {
            Strategy::Bidirectional if query.task.is_tour() => Err(error!(
                "a two-ended search starts from the goal too, so it needs the position or the closest problem"
            )),
            Strategy::DynamicProgramming => self.swept_maze(query).map(drop),
            _ => Ok(()),
        }
    }

    /// The algorithm for someone who has named none: A*, unless the problem is a tour that it does
    /// not soon finish.
    pub fn usual_strategy(&self, query: &Query, limits: &Limits) -> Strategy {
        let names_heuristic = query.heuristic.is_some() || query.weight != 1.0;
        let Some(maze) = self.swept_maze(query).ok().filter(|_| !names_heuristic) else {
            return Strategy::AStar;
        };
        // The corners are never too many.
        let is_soon_done =
            maze.targets(query.task).len() <= 4 || self.try_a_star(maze, query, limits).is_some();
        if is_soon_done { Strategy::AStar } else { Strategy::DynamicProgramming }
    }

    /// A*'s answer, if it comes soon.
    pub(super) fn try_a_star(&self, maze: &Maze, query: &Query, limits: &Limits) -> Option<Answer> {
        let targets = maze.targets(query.task).len().max(1) as u64;
        let nodes = (TRIAL_PAIRS / targets.pow(2)).min(MOST_TRIAL_NODES);
        let mebibytes = TRIAL_MEBIBYTES.min(limits.mebibytes);
        let trial = Limits { mebibytes, ..limits.with_nodes(nodes) };
        // Each target takes a node at least.
        (nodes >= targets).then(|| self.solve(&query.with(Strategy::AStar), &trial).ok())?
    }

    /// The maze, if dynamic programming can take the query.
    pub(super) fn swept_maze(&self, query: &Query) -> Result<&Maze> {
        match self {
            Self::Maze(maze) if query.task.is_tour() => {
                let is_plain = query.step_cost == StepCost::Unit && maze.format != Format::MovingAi;
                is_plain.then_some(maze).ok_or_else(|| {
                    error!(
                        "dynamic programming needs the unit cost function, and no diagonal moves"
                    )
                })
            }
            _ => Err(error!("dynamic programming is for a maze's food or corners problem")),
        }
    }

    /// The trace is the walk itself, a cell at each step.
    pub(super) fn sweep(&self, query: &Query, solve: Solve, limits: &Limits) -> Result<Answer> {
        let maze = self.swept_maze(query)?;
        let walk = Walk::with_rules(maze, query.options.convention, query.step_cost);
        let targets = maze.targets(query.task);
        let Some(tour) = shortest_tour(&maze.grid, maze.start, &targets, limits)? else {
            return Ok(solve.answer(&walk, None, 0));
        };
        let mut answer = solve.answer(&walk, Some(along(&walk, tour.cells)), tour.expanded);
        debug_assert_eq!(answer.cost, Some(tour.cost as f64));
        answer.lower_bound = Some(tour.lower_bound as f64);
        if solve.tracing == Tracing::On {
            let cost = |cell: u32| maze.grid.cost(cell as usize).into();
            answer.trace = Trace::of_walk(&answer.places, cost);
        }
        Ok(answer)
    }

    /// What to try instead of a search that ran out of memory.
    pub(super) fn advice(&self, query: &Query) -> &'static str {
        let is_best_informed = query.options.strategy == Strategy::AStar
            && query.weight >= 1.0
            && self.heuristic(query) == self.heuristic(&Query { heuristic: None, ..*query });
        if self.swept_maze(query).is_ok() {
            "dynamic programming (--algorithm dp) needs far less for a tour"
        } else if !is_best_informed {
            "A* with its usual heuristic keeps fewer nodes"
        } else {
            "a weight above 1 keeps fewer nodes, but may miss the cheapest path"
        }
    }
}
