//! Diagnosing a student's DFS, BFS, uniform-cost search or A*, in the same way as a game search.

mod departure;
mod frontier;
mod mistakes;
mod naming;
mod sample;

use std::collections::HashSet;

use departure::{Act, Departure};
use frontier::{Closing, Rules, TieRule};
use sample::Case;

use super::finding::{Example, Finding, KEPT_BETWEEN_CALLS, Mistake, Standard};
use super::trials::{holds_each_time, run_all, shrink};
use crate::Result;
use crate::lecture::Graph;
use crate::platform::programs::Program;
use crate::search::{Limits, Strategy};
use crate::student::{Cause, Failure, PathFile, PathRun, StateForm};
use crate::support::text::{either, list, number};

/// Shrinking can end in a local minimum, so it starts from several graphs.
const SHRUNK_GRAPHS: usize = 6;
/// On how many graphs a search is tried with pairs as states.
const WITH_PAIRS: usize = 30;

/// A search on one graph.
#[derive(Clone)]
struct Run {
    case: Case,
    graph: Graph,
    record: PathRun,
}

impl Run {
    fn departure(&self, rules: Rules) -> Option<Departure> {
        let closing = if self.case.may_need_reopening { Closing::Reopening } else { rules.closing };
        departure::find(&self.graph, &self.record, Rules { closing, ..rules })
    }

    fn is_stuck(&self) -> bool {
        self.record.failure.as_ref().is_some_and(|failure| failure.cause == Cause::Stuck)
    }
}

struct Examiner<'a> {
    file: PathFile,
    strategy: Strategy,
    standard: Standard,
    limits: &'a Limits,
}

impl Examiner<'_> {
    fn run(&mut self, case: &Case) -> Result<Run> {
        let graph = case.to_graph();
        let pairs: Vec<[i32; 2]> =
            (0..graph.names.len() as i32).map(|state| [state % 3, state / 3]).collect();
        let form = if case.has_pairs { StateForm::Pair(&pairs) } else { StateForm::Name };
        let mut record = self.file.search_graph(&graph, form, self.strategy, self.limits)?;
        if self.standard == Standard::RightAnswers {
            let mut expanded = HashSet::new();
            record.expansions.retain(|expansion| expanded.insert(expansion.state));
        }
        Ok(Run { case: case.clone(), graph, record })
    }

    fn run_all(&mut self, cases: impl IntoIterator<Item = Case>) -> Result<Vec<Run>> {
        run_all(cases, |case| self.run(&case), Run::is_stuck)
    }

    /// The runs, and the rules that they are held to.
    fn sample(&mut self) -> Result<(Vec<Run>, Rules)> {
        let [any, in_order, reversed] = [TieRule::Any, TieRule::InOrder, TieRule::Reversed]
            .map(|ties| Rules::of(self.strategy, ties));
        if self.standard == Standard::Reopening {
            return Ok((self.run_all([Case::needing_reopening()])?, any));
        }
        let cases = Case::sample();
        let mut runs = self.run_all(cases.clone())?;
        let faults =
            |runs: &[Run], rules| runs.iter().filter_map(|run| run.departure(rules)).count();
        if self.standard == Standard::CoursesChoices {
            let is_in_order = faults(&runs, in_order) <= faults(&runs, reversed);
            return Ok((runs, if is_in_order { in_order } else { reversed }));
        }
        if faults(&runs, any) == 0 {
            let some = cases.iter().step_by(cases.len() / WITH_PAIRS);
            runs.extend(self.run_all(some.map(Case::with_pairs))?);
        }
        Ok((runs, any))
    }

    fn smallest_failure(&mut self, runs: &[Run], rules: Rules) -> Result<Option<Run>> {
        let is_wrong = |run: &Run| run.departure(rules).is_some();
        let mut shrunk = Vec::new();
        for run in runs.iter().filter(|run| is_wrong(run)).take(SHRUNK_GRAPHS) {
            if run.is_stuck() || run.case.may_need_reopening {
                shrunk.push(run.clone());
                continue;
            }
            let wrong_run = |case: &Case| Ok(Some(self.run(case)?).filter(is_wrong));
            shrunk.push(shrink((run.case.clone(), run.clone()), Case::simpler, wrong_run)?.1);
        }
        // That the start is a goal is the least usual case, so any other tells more.
        Ok(shrunk.into_iter().min_by_key(|run| (run.graph.goals[0], run.graph.edges().len())))
    }

    /// A mistake that shows by the search being right on the same graph in other circumstances.
    fn circumstance(&mut self, run: &Run, rules: Rules) -> Result<Option<Mistake>> {
        if run.is_stuck() {
            return Ok(None);
        }
        let is_right_at_first = holds_each_time(|| {
            self.file.session.restart();
            Ok(self.run(&run.case)?.departure(rules).is_none())
        })?;
        if is_right_at_first {
            return Ok(Some(KEPT_BETWEEN_CALLS));
        }
        let needs_pairs = run.record.failure.is_some()
            && self.run(&run.case.with_pairs())?.record.failure.is_none();
        Ok(needs_pairs.then_some(mistakes::STATE_FORM_ASSUMED))
    }
}

pub(super) fn diagnose(
    file: &Program,
    strategy: Strategy,
    standard: Standard,
    limits: &Limits,
) -> Result<Option<Finding>> {
    let file = PathFile::new(file.clone()).for_tiny_inputs();
    let mut examiner = Examiner { file, strategy, standard, limits };
    let (runs, rules) = examiner.sample()?;
    let Some(run) = examiner.smallest_failure(&runs, rules)? else { return Ok(None) };
    let Some(departure) = run.departure(rules) else { return Ok(None) };
    let circumstance = examiner.circumstance(&run, rules)?;
    let mut failures = runs.iter().filter_map(|run| run.record.failure.as_ref());
    let can_be_shown =
        circumstance.is_none() && !run.case.has_pairs && !run.record.expansions.is_empty();
    Ok(Some(Finding {
        mistake: circumstance.or_else(|| naming::name(&run, &departure, &runs, rules)),
        input: draw(&run, strategy),
        difference: departure.sentence(&run.graph, &run.record, rules.priority),
        line: departure.line,
        example: can_be_shown.then(|| Example::Graph(file_for(&run.graph, strategy))),
        always_fails: runs.iter().all(|run| run.record.failure.is_some() || run.graph.goals[0]),
        is_repetition: matches!(departure.act, Act::ExpandedAgain(_)),
        never_ends: failures.any(Failure::never_ends),
        ..Finding::default()
    }))
}

/// The course hands a file's heuristic to any search, even to one that takes none.
fn file_for(graph: &Graph, strategy: Strategy) -> String {
    let mut graph = graph.clone();
    if !strategy.is_informed() {
        graph.estimates.fill(0.0);
    }
    graph.to_text(strategy)
}

fn draw(Run { graph, case, .. }: &Run, strategy: Strategy) -> String {
    let states = || graph.names.iter().enumerate();
    let goals: Vec<&String> =
        states().filter(|(state, _)| graph.goals[*state]).map(|(_, name)| name).collect();
    let form = if case.has_pairs { ", with each state as a pair of numbers" } else { "" };
    let mut lines = vec![format!("On this graph, from S to {}{form}:", either(goals))];
    lines.extend(
        graph
            .edges()
            .iter()
            .map(|edge| format!("    {}  costs {}", edge.action, number(edge.cost))),
    );
    if strategy.is_informed() {
        let estimates =
            states().map(|(state, name)| format!("h({name}) = {}", number(graph.estimates[state])));
        lines.push(format!("    {}", list(estimates)));
    }
    lines.join("\n")
}
