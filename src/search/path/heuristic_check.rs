//! Testing a heuristic on every reachable state.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::search::meter::Meter;
use crate::search::{Limits, PathOptions, PathSearch, Problem, Progress, Stopped, Strategy};
use crate::support::text::apart;

/// How many violations of each kind are listed.
const LISTED: usize = 20;

/// A place where a heuristic breaks a rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Violation<S> {
    /// The estimate is more than the cheapest path to a goal really costs.
    Overestimate { state: S, estimate: f64, true_cost: f64 },
    /// Along one move, the estimate drops by more than the move costs.
    Inconsistent { from: S, to: S, from_estimate: f64, to_estimate: f64, step_cost: f64 },
}

impl<S> Violation<S> {
    /// The same violation with its states converted.
    pub fn map<T>(&self, convert: impl Fn(&S) -> T) -> Violation<T> {
        match *self {
            Self::Overestimate { ref state, estimate, true_cost } => {
                Violation::Overestimate { state: convert(state), estimate, true_cost }
            }
            Self::Inconsistent { ref from, ref to, from_estimate, to_estimate, step_cost } => {
                Violation::Inconsistent {
                    from: convert(from),
                    to: convert(to),
                    from_estimate,
                    to_estimate,
                    step_cost,
                }
            }
        }
    }

    /// The violation in one sentence, with its numbers.
    pub fn sentence(&self, name: impl Fn(&S) -> String) -> String {
        match self {
            Self::Overestimate { state, estimate, true_cost } => {
                let show = apart(&[*estimate, *true_cost]);
                format!(
                    "{} is overestimated: h = {}, but the best path from there costs {}.",
                    name(state),
                    show(*estimate),
                    show(*true_cost)
                )
            }
            Self::Inconsistent { from, to, from_estimate, to_estimate, step_cost } => {
                let show = apart(&[*from_estimate, to_estimate + step_cost]);
                format!(
                    "From {} to {}, h drops from {} to {}, more than the step's cost of {}.",
                    name(from),
                    name(to),
                    show(*from_estimate),
                    show(*to_estimate),
                    show(*step_cost)
                )
            }
        }
    }
}

/// What [`check_heuristic`] found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeuristicReport<S> {
    /// How many states can be reached.
    pub states: usize,
    /// No estimate is above the true cost.
    pub admissible: bool,
    /// Admissible, and no estimate drops by more than a move costs.
    pub consistent: bool,
    /// Up to 20 violations of each kind.
    pub violations: Vec<Violation<S>>,
}

impl<S> HeuristicReport<S> {
    /// The finding in a few words.
    pub fn verdict(&self) -> &'static str {
        match (self.admissible, self.consistent) {
            (_, true) => "admissible and consistent",
            (true, false) => "admissible but not consistent",
            (false, false) => "neither admissible nor consistent",
        }
    }
}

/// The state graph with its moves reversed, and one extra state that leads to every goal.
struct ReversedGraph {
    /// To, from and cost, sorted by the first.
    edges: Vec<(u32, u32, f64)>,
    virtual_goal: u32,
}

impl Problem for ReversedGraph {
    type State = u32;
    type Action = ();

    fn start(&self) -> u32 {
        self.virtual_goal
    }

    fn is_goal(&self, _: &u32) -> bool {
        false
    }

    fn successors(&self, &state: &u32, mut visit: impl FnMut((), u32, f64)) {
        let edges = &self.edges[self.edges.partition_point(|edge| edge.0 < state)..];
        edges
            .iter()
            .take_while(|edge| edge.0 == state)
            .for_each(|&(_, from, cost)| visit((), from, cost));
    }

    fn state_count(&self) -> Option<usize> {
        Some(self.virtual_goal as usize + 1)
    }

    fn state_number(&self, &state: &u32) -> usize {
        state as usize
    }
}

/// Compares a heuristic with the true cost from every reachable state, and along every move.
pub fn check_heuristic<P: Problem>(
    problem: &P,
    heuristic: impl FnMut(&P::State) -> f64,
    limits: &Limits,
) -> Result<HeuristicReport<P::State>, Stopped> {
    let (states, mut edges) = explore(problem, limits)?;
    let estimates: Vec<f64> = states.iter().map(heuristic).collect();
    let exceeds = |high: f64, low: f64| high > low + 1e-9 * low.abs();

    let inconsistent: Vec<_> = edges
        .iter()
        .map(|&(to, from, cost)| (to as usize, from as usize, cost))
        .filter(|&(to, from, cost)| exceeds(estimates[from], cost + estimates[to]))
        .map(|(to, from, step_cost)| Violation::Inconsistent {
            from: states[from].clone(),
            to: states[to].clone(),
            from_estimate: estimates[from],
            to_estimate: estimates[to],
            step_cost,
        })
        .take(LISTED)
        .collect();

    let virtual_goal = states.len() as u32;
    let goals = (0..virtual_goal).filter(|&state| problem.is_goal(&states[state as usize]));
    edges.extend(goals.map(|goal| (virtual_goal, goal, 0.0)));
    edges.sort_unstable_by_key(|edge| (edge.0, edge.1));
    let reversed = ReversedGraph { edges, virtual_goal };
    let mut search =
        PathSearch::new(&reversed, |_: &u32| 0.0, PathOptions::new(Strategy::UniformCost));
    let mut settled = Vec::new();
    search.run_watched(limits, |progress, _| {
        if let Progress::Expanded(node @ 1..) = progress {
            settled.push(node);
        }
    })?;
    let mut violations: Vec<_> = settled
        .into_iter()
        .map(|node| (search.nodes()[node].state as usize, search.nodes()[node].cost))
        .filter(|&(state, true_cost)| exceeds(estimates[state], true_cost))
        .map(|(state, true_cost)| Violation::Overestimate {
            state: states[state].clone(),
            estimate: estimates[state],
            true_cost,
        })
        .take(LISTED)
        .collect();

    let admissible = violations.is_empty();
    violations.extend(inconsistent);
    Ok(HeuristicReport {
        states: states.len(),
        admissible,
        consistent: violations.is_empty(),
        violations,
    })
}

/// Every reachable state, and every move between them as to, from and cost.
#[allow(clippy::type_complexity)]
fn explore<P: Problem>(
    problem: &P,
    limits: &Limits,
) -> Result<(Vec<P::State>, Vec<(u32, u32, f64)>), Stopped> {
    let mut states = vec![problem.start()];
    let mut numbers: FxHashMap<P::State, u32> = [(problem.start(), 0)].into_iter().collect();
    let mut edges = Vec::new();
    let per_state = 6 * size_of::<(P::State, u32)>() + problem.state_heap_bytes();
    let mut meter = Meter::new(limits);
    let mut from = 0;
    while let Some(state) = states.get(from).cloned() {
        meter.nodes = states.len() as u64;
        if meter.is_due() {
            meter.check()?;
            limits.check_memory(states.len() * per_state + size_of_val(edges.as_slice()))?;
        }
        problem.successors(&state, |_, next, cost| {
            let to = *numbers.entry(next).or_insert_with_key(|next| {
                states.push(next.clone());
                states.len() as u32 - 1
            });
            edges.push((to, from as u32, cost));
        });
        from += 1;
    }
    Ok((states, edges))
}
