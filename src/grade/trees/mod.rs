//! Diagnosing a student's minimax, alpha-beta or expectimax.
//!
//! The search is run on many small trees, and each run is compared with the reference, step by step.
//! The smallest tree on which it is wrong gives the first difference, and all the runs together tell
//! which mistake lies behind it.

mod departure;
mod mistakes;
mod naming;
mod record;
mod sample;
mod walk;
mod wording;

use departure::{Act, Departure};
pub(super) use record::Searcher;
use record::{Kind, Record};
use sample::{Case, leaf};
use walk::{Judgement, judge};

use super::finding::{Example, Finding, KEPT_BETWEEN_CALLS, Standard};
use super::trials::{holds_each_time, run_all, shrink};
use crate::Result;
use crate::lecture::{Tree, UnnamedTree};
use crate::platform::programs::Program;
use crate::search::{Algorithm, Limits};
use crate::student::{Cause, Failure};

/// Shrinking can end in a local minimum, so it starts from several trees.
const SHRUNK_TREES: usize = 6;
/// On how many trees an agent is tried for a second move.
const SECOND_MOVES: usize = 40;
const EARLIER_BONUS: f64 = 100.0;

/// A search on one tree.
#[derive(Clone)]
struct Run {
    tree: Tree,
    record: Record,
    judgement: Judgement,
}

impl Run {
    fn is_stuck(&self) -> bool {
        self.record.failure.as_ref().is_some_and(|failure| failure.cause == Cause::Stuck)
    }

    fn departure(&self) -> Option<&Departure> {
        self.judgement.departure.as_ref()
    }

    fn largest_value(&self) -> f64 {
        self.tree.nodes.iter().filter_map(|node| node.value).map(f64::abs).fold(0.0, f64::max)
    }

    /// `None` if the search is right.
    fn severity(&self) -> Option<Severity> {
        Some(match self.departure().filter(|_| self.judgement.is_wrong)?.act {
            Act::ReadScore => Severity::WithAnotherEvaluation,
            _ if self.largest_value() > sample::FARTHEST / 2.0 => Severity::WithLargeValues,
            _ => Severity::Always,
        })
    }
}

/// When a fault shows. Of two faults, the one that the course's tests can see is reported first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Severity {
    WithAnotherEvaluation,
    WithLargeValues,
    Always,
}

struct Examiner<'a> {
    searcher: Searcher,
    algorithm: Algorithm,
    standard: Standard,
    limits: &'a Limits,
}

impl Examiner<'_> {
    fn run(&mut self, case: &Case) -> Result<Run> {
        let tree = case.to_tree(self.algorithm);
        let record = self.searcher.search(&tree, case.earlier_bonus, self.limits)?;
        let judgement = judge(&tree, &record, self.standard);
        Ok(Run { tree, record, judgement })
    }

    fn run_all(&mut self, cases: impl IntoIterator<Item = Case>) -> Result<Vec<(Case, Run)>> {
        run_all(cases, |case| self.run(&case).map(|run| (case, run)), |(_, run)| run.is_stuck())
    }

    /// Whether the search is right on a tree when that is the first that its process sees.
    fn is_right_at_first(&mut self, case: &Case) -> Result<bool> {
        holds_each_time(|| {
            self.searcher.0.restart();
            Ok(!self.run(case)?.judgement.is_wrong)
        })
    }

    /// The course allows a search that leaves Stop out at every turn of Pacman's.
    fn never_considers_stop(&mut self) -> Result<bool> {
        let node = |children| UnnamedTree { value: 0.0, children };
        let second_turn = node([1.0, 2.0, 3.0].map(leaf).into());
        let case = Case::new(vec![node(vec![second_turn]), leaf(1.0), leaf(5.0)], 2, 2);
        let Run { tree, record, .. } = self.run(&Case { has_stop: true, ..case })?;
        let is_made = |to: u32| record.first(Kind::Generate, to as usize).is_some();
        Ok(tree.branches.iter().all(|branch| is_made(branch.to) != (branch.action == sample::STOP)))
    }

    fn sample(&mut self) -> Result<Vec<(Case, Run)>> {
        let mut runs = self.run_all([Case::new(vec![leaf(1.0), leaf(2.0)], 2, 1)])?;
        if runs[0].1.is_stuck() {
            return Ok(runs);
        }
        let mut cases = Case::sample();
        if self.standard == Standard::AnyRightSearch && self.never_considers_stop()? {
            cases.iter_mut().for_each(|case| case.has_stop = false);
        }
        runs.extend(self.run_all(cases.clone())?);
        if runs.iter().all(|(_, run)| !run.judgement.is_wrong) {
            let some = cases.iter().step_by(cases.len() / SECOND_MOVES);
            let bonuses = [EARLIER_BONUS, -EARLIER_BONUS].into_iter().cycle();
            let again =
                |(case, bonus): (&Case, f64)| Case { earlier_bonus: Some(bonus), ..case.clone() };
            runs.extend(self.run_all(some.zip(bonuses).map(again))?);
        }
        Ok(runs)
    }

    fn smallest_failure(&mut self, runs: &[(Case, Run)]) -> Result<Option<(Case, Run)>> {
        let Some(severity) = runs.iter().filter_map(|(_, run)| run.severity()).max() else {
            return Ok(None);
        };
        let is_as_severe = |run: &Run| run.severity() >= Some(severity);
        let mut shrunk = Vec::new();
        for failing in runs.iter().filter(|(_, run)| is_as_severe(run)).take(SHRUNK_TREES).cloned()
        {
            let wrong_run = |case: &Case| Ok(Some(self.run(case)?).filter(is_as_severe));
            shrunk.push(if failing.1.is_stuck() {
                failing
            } else {
                shrink(failing, Case::simpler, wrong_run)?
            });
        }
        Ok(shrunk
            .into_iter()
            .min_by_key(|(_, run)| (run.tree.nodes.len(), run.largest_value() as u64)))
    }
}

pub(super) fn diagnose(
    file: &Program,
    algorithm: Algorithm,
    standard: Standard,
    limits: &Limits,
) -> Result<Option<Finding>> {
    let searcher = Searcher::new(file, algorithm);
    let mut examiner = Examiner { searcher, algorithm, standard, limits };
    let runs = examiner.sample()?;
    let Some((case, run)) = examiner.smallest_failure(&runs)? else { return Ok(None) };
    let Some(departure) = run.departure() else { return Ok(None) };
    let others: Vec<&Run> = runs.iter().map(|(_, run)| run).collect();
    let (mistake, remark) = naming::name(&mut examiner, &case, &run, departure, &others)?;
    let submitted = run.record.failure.is_none().then(|| run.record.answer(&run.tree));
    let mut failures = others.iter().filter_map(|run| run.record.failure.as_ref());
    Ok(Some(Finding {
        mistake,
        input: wording::draw(&case, &run.tree),
        difference: wording::difference(&run, departure) + &remark,
        line: departure.line,
        example: submitted.filter(|_| mistake != Some(KEPT_BETWEEN_CALLS)).map(|answer| {
            Example::Tree(Tree { submitted: Some(answer), ..run.tree.clone() }.to_text())
        }),
        always_fails: others.iter().all(|run| run.record.failure.is_some()),
        never_ends: failures.any(Failure::never_ends),
        ..Finding::default()
    }))
}
