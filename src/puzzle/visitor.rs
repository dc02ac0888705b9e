//! Solving and checking, as visitors that run on whichever type of problem a puzzle poses.

use web_time::Instant;

use super::trace::Steps;
use super::{Answer, Located, Puzzle, Trace};
use crate::Result;
use crate::lecture::Graph;
use crate::maze::{AnyTarget, Heading, Tour, TourState, Walk};
use crate::search::{
    Convention, Found, HeuristicReport, Limits, PathEvent, PathOptions, PathSearch, Problem,
    Solution, Strategy, check_heuristic, from_both_ends, iterative_deepening,
};
use crate::support::text;

/// A problem whose states and moves can be shown.
pub(super) trait Displayable: Problem {
    fn place(state: &Self::State) -> u32;
    fn action_name(&self, action: Self::Action, convention: Convention) -> String;
    /// What distinguishes a state from others in the same place.
    fn detail(&self, _state: &Self::State) -> String {
        String::new()
    }
}

impl Displayable for Walk {
    fn place(&cell: &u32) -> u32 {
        cell
    }

    fn action_name(&self, heading: Heading, convention: Convention) -> String {
        heading.name(convention).to_owned()
    }
}

impl Displayable for AnyTarget {
    fn place(&cell: &u32) -> u32 {
        cell
    }

    fn action_name(&self, heading: Heading, convention: Convention) -> String {
        heading.name(convention).to_owned()
    }
}

impl Displayable for Tour {
    fn place(state: &TourState) -> u32 {
        state.cell
    }

    fn action_name(&self, heading: Heading, convention: Convention) -> String {
        heading.name(convention).to_owned()
    }

    fn detail(&self, state: &TourState) -> String {
        match self.targets_left(state).collect::<Vec<_>>().as_slice() {
            [] => " with nothing left".to_owned(),
            targets => format!(" with {} left", text::short_list(targets)),
        }
    }
}

impl Displayable for Graph {
    fn place(&state: &u32) -> u32 {
        state
    }

    fn action_name(&self, edge: u32, _: Convention) -> String {
        self.edges()[edge as usize].action.clone()
    }
}

/// An operation that is generic over the problem's type, which a closure cannot be.
pub(super) trait ProblemVisitor {
    type Output;
    fn visit<P: Displayable>(
        self,
        problem: &P,
        heuristic: impl FnMut(&P::State) -> f64,
        limits: &Limits,
    ) -> Result<Self::Output>;
}

/// Whether a search keeps every step, for [`Answer::trace`].
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tracing {
    On,
    Off,
}

pub(super) struct Solve {
    pub options: PathOptions,
    pub started: Instant,
    pub tracing: Tracing,
}

impl ProblemVisitor for Solve {
    type Output = Answer;

    fn visit<P: Displayable>(
        self,
        problem: &P,
        mut heuristic: impl FnMut(&P::State) -> f64,
        limits: &Limits,
    ) -> Result<Answer> {
        if self.options.strategy == Strategy::IterativeDeepening {
            let mut trace = Trace::default();
            let (path, expanded) =
                iterative_deepening(problem, limits, self.recorder::<P>(&mut trace))?;
            return Ok(Answer { trace, ..self.answer(problem, path, expanded) });
        }
        let mut steps = Steps::new();
        let mut search = PathSearch::new(problem, &mut heuristic, self.options);
        let path = search.run_watched(limits, |progress, nodes| {
            if self.tracing == Tracing::On {
                steps.note(progress, nodes);
            }
        })?;
        let mut answer = self.answer(problem, path, search.expanded());
        if self.tracing == Tracing::On {
            answer.trace = Trace::new(problem, search.into_nodes(), steps, P::place, heuristic);
        }
        Ok(answer)
    }
}

impl Solve {
    /// Searches from both ends. The second problem has the first's moves reversed.
    pub fn two_ended<P: Displayable<State = u32>>(
        self,
        problems: [&P; 2],
        goals: &[u32],
        limits: &Limits,
    ) -> Result<Answer> {
        let mut trace = Trace::default();
        let mut record = self.recorder::<P>(&mut trace);
        let (path, expanded) =
            from_both_ends(problems, goals, limits, move |event| _ = record(event))?;
        let path = path.map(|path| along(problems[0], path.states));
        Ok(Answer { trace, ..self.answer(problems[0], path, expanded) })
    }

    fn recorder<P: Displayable>(
        &self,
        trace: &mut Trace,
    ) -> impl FnMut(PathEvent<P::State>) -> usize {
        let tracing = self.tracing;
        move |event| if tracing == Tracing::On { trace.note(event, P::place) } else { 0 }
    }

    pub fn answer<P: Displayable>(&self, problem: &P, path: Found<P>, expanded: u64) -> Answer {
        let seconds = self.started.elapsed().as_secs_f64();
        let mut answer = Answer { expanded, seconds, ..Answer::default() };
        if let Some(path) = path {
            let name = |&action| problem.action_name(action, self.options.convention);
            answer.cost = Some(path.cost);
            answer.actions = path.actions.iter().map(name).collect();
            answer.places = path.states.iter().map(P::place).collect();
        }
        answer
    }
}

/// The path through these states, by the first move from each to the next, as BFS takes them.
pub(super) fn along<P: Problem>(
    problem: &P,
    states: Vec<P::State>,
) -> Solution<P::State, P::Action> {
    let first_move = |pair: &[P::State]| {
        let mut first: Option<(P::Action, f64)> = None;
        problem.successors(&pair[0], |action, next, cost| {
            if next == pair[1] && first.is_none() {
                first = Some((action, cost));
            }
        });
        first
    };
    let (actions, costs): (Vec<_>, Vec<f64>) = states.windows(2).filter_map(first_move).unzip();
    Solution { states, actions, cost: costs.iter().fold(0.0, |sum, cost| sum + cost) }
}

pub(super) struct Check<'a>(pub &'a Puzzle);

impl ProblemVisitor for Check<'_> {
    type Output = HeuristicReport<Located>;

    fn visit<P: Displayable>(
        self,
        problem: &P,
        heuristic: impl FnMut(&P::State) -> f64,
        limits: &Limits,
    ) -> Result<Self::Output> {
        let HeuristicReport { states, admissible, consistent, violations } =
            check_heuristic(problem, heuristic, limits)?;
        let locate = |state: &P::State| Located {
            place: P::place(state),
            name: self.0.place_name(P::place(state)) + &problem.detail(state),
        };
        Ok(HeuristicReport {
            states,
            admissible,
            consistent,
            violations: violations.iter().map(|violation| violation.map(locate)).collect(),
        })
    }
}
