//! The course's search agents: they plan a path, blind to ghosts, and then follow it.

use std::collections::VecDeque;

use super::{Agent, AgentKind, AgentSpec, Turn, Verdict};
use crate::Result;
use crate::grid::Direction;
use crate::maze::{Format, Maze};
use crate::pacman::State;
use crate::platform::clock;
use crate::puzzle::{Puzzle, Query};
use crate::search::{Limits, PathOptions, PathSearch, Problem, Strategy};
use crate::support::text::plural;

/// How many of the planned steps a verdict shows.
const SHOWN_STEPS: usize = 200;

pub(super) struct Planner {
    spec: AgentSpec,
    steps: VecDeque<Direction>,
    /// The expansions behind the current plan, once there is one.
    expanded: Option<u64>,
}

impl Planner {
    pub fn new(spec: &AgentSpec) -> Self {
        Self { spec: spec.clone(), steps: VecDeque::new(), expanded: None }
    }

    /// Plans the whole task, and returns what the course's agent prints about that.
    fn plan_task(&mut self, state: &State, limits: &Limits) -> Result<String> {
        let started = clock::now();
        let maze = Maze::with_dots(
            state.layout().grid().clone(),
            state.pacman().at.cell(),
            state.food().collect(),
            Format::Layout,
        );
        let query = Query {
            options: PathOptions::new(self.spec.strategy),
            task: self.spec.task,
            heuristic: Some(self.spec.heuristic),
            step_cost: self.spec.step_cost,
            weight: 1.0,
        };
        let answer = Puzzle::Maze(maze).solve(&query, limits)?;
        self.steps =
            answer.actions.iter().filter_map(|name| crate::Named::from_name(name).ok()).collect();
        self.expanded = Some(answer.expanded);
        let result = answer.cost.map_or("No path found".to_owned(), |cost| {
            format!("Path found with total cost of {}", cost.trunc())
        });
        Ok(format!(
            "{result} in {:.1} seconds\nSearch nodes expanded: {}",
            clock::since(started).as_secs_f64(),
            answer.expanded
        ))
    }

    /// Returns how many nodes that expanded.
    fn plan_closest_dot(&mut self, state: &State, limits: &Limits) -> Result<u64> {
        let problem = AnyDot(state);
        let mut search =
            PathSearch::new(&problem, |_: &usize| 0.0, PathOptions::new(Strategy::BreadthFirst));
        self.steps = search.run(limits)?.map_or(Vec::new(), |path| path.actions).into();
        // With no dot in reach there is nothing left to plan for.
        self.expanded = self.steps.is_empty().then_some(search.expanded());
        Ok(search.expanded())
    }
}

impl Agent for Planner {
    fn recall(&mut self, state: &mut State, turn: &mut Turn) -> Result<()> {
        self.decide(state, turn).map(drop)
    }

    fn decide(&mut self, state: &mut State, turn: &mut Turn) -> Result<Verdict> {
        let mut announcement = None;
        let mut expanded = 0;
        let by_dot = self.spec.kind == AgentKind::ClosestDotSearch;
        if self.expanded.is_none() && self.steps.is_empty() {
            if by_dot {
                expanded = self.plan_closest_dot(state, turn.limits)?;
            } else {
                announcement = Some(self.plan_task(state, turn.limits)?);
                expanded = self.expanded.unwrap_or(0);
            }
        }
        let mut verdict = Verdict {
            action: self.steps.front().copied().unwrap_or_default(),
            announcement,
            expanded,
            ..Verdict::default()
        };
        if turn.explain {
            let left = plural(self.steps.len(), "move");
            let expanded = self.expanded.unwrap_or(0);
            verdict.reason = match (self.steps.is_empty(), by_dot) {
                (true, _) => "Pacman has no path to follow, so he stops.".to_owned(),
                (false, true) => {
                    format!("The closest dot is {left} away, and this is the way there.")
                }
                (false, false) => format!(
                    "{} planned the path in {}, ignoring ghosts, with {left} to go.",
                    self.spec.strategy.label(),
                    plural(expanded as usize, "expansion")
                ),
            };
            verdict.plan = self.steps.iter().copied().take(SHOWN_STEPS).collect();
        }
        self.steps.pop_front();
        Ok(verdict)
    }
}

/// From Pacman to whichever dot is reached first.
struct AnyDot<'a>(&'a State);

impl Problem for AnyDot<'_> {
    type State = usize;
    type Action = Direction;

    fn start(&self) -> usize {
        self.0.pacman_index()
    }

    fn is_goal(&self, &cell: &usize) -> bool {
        self.0.has_food(cell)
    }

    fn successors(&self, &cell: &usize, mut visit: impl FnMut(Direction, usize, f64)) {
        let grid = self.0.grid();
        for step in [Direction::North, Direction::South, Direction::East, Direction::West] {
            if grid.moves(cell).contains(step) {
                visit(step, grid.neighbour(cell, step), 1.0);
            }
        }
    }
}
