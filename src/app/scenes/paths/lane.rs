//! A recorded search, ready to be shown at any step.

use crate::Result;
use crate::puzzle::{Answer, Puzzle, Query, TraceNode};
use crate::search::{Limits, PathOptions, Strategy, Ties};
use crate::support::text::{count, number, plural};

/// The optimal cost is only wanted as a yardstick, so its search gets this many nodes.
const YARDSTICK_NODES: u64 = 8_000_000;
/// A recording takes several times the memory of its search.
const RECORDED_MEBIBYTES: usize = 512;
const NEVER: u32 = u32::MAX;

pub struct Race {
    pub lanes: Vec<Lane>,
    pub best_cost: Option<f64>,
}

pub struct Lane {
    pub options: PathOptions,
    pub answer: Answer,
    /// Per place, the steps after which it first joined the frontier and was first taken off.
    history: Vec<[u32; 2]>,
    /// Tells this search's pictures from all others'.
    pub key: u64,
}

/// How far a search has come with a place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Unseen,
    Frontier,
    Explored,
}

impl Race {
    pub fn run(
        puzzle: &Puzzle,
        query: &Query,
        strategies: &[Strategy],
        limits: &Limits,
    ) -> Result<Self> {
        let limits = &Limits { mebibytes: RECORDED_MEBIBYTES / strategies.len(), ..limits.clone() };
        let lane = |&strategy: &Strategy| {
            Lane::run(
                puzzle,
                &Query { options: PathOptions { strategy, ..query.options }, ..*query },
                limits,
            )
        };
        let lanes = strategies.iter().map(lane).collect::<Result<_>>()?;
        // A graph's own estimates may be broken on purpose.
        let strategy = if matches!(puzzle, Puzzle::Graph(_)) {
            Strategy::UniformCost
        } else {
            Strategy::AStar
        };
        let sound = Query {
            options: PathOptions { ties: Ties::Deepest, ..PathOptions::new(strategy) },
            heuristic: None,
            weight: 1.0,
            ..*query
        };
        Ok(Self {
            lanes,
            best_cost: puzzle
                .solve(&sound, &limits.with_nodes(YARDSTICK_NODES))
                .ok()
                .and_then(|best| best.cost),
        })
    }

    pub fn steps(&self) -> usize {
        self.lanes.iter().map(|lane| lane.answer.trace.taken.len()).max().unwrap_or(0)
    }
}

impl Lane {
    fn run(puzzle: &Puzzle, query: &Query, limits: &Limits) -> Result<Self> {
        let answer = puzzle.trace(query, limits)?;
        let nodes = &answer.trace.nodes;
        let mut history =
            vec![[NEVER; 2]; nodes.iter().map(|node| node.place as usize + 1).max().unwrap_or(0)];
        nodes.iter().rev().for_each(|node| history[node.place as usize][0] = node.joined);
        for (step, &node) in answer.trace.taken.iter().enumerate().rev() {
            history[nodes[node as usize].place as usize][1] = step as u32 + 1;
        }
        Ok(Self { options: query.options, answer, history, key: crate::app::jobs::fresh_version() })
    }

    #[inline]
    pub fn status(&self, place: usize, step: usize) -> Status {
        match self.history.get(place) {
            Some(&[_, taken]) if taken as usize <= step => Status::Explored,
            Some(&[joined, _]) if joined as usize <= step => Status::Frontier,
            _ => Status::Unseen,
        }
    }

    pub fn is_finished(&self, step: usize) -> bool {
        step >= self.answer.trace.taken.len()
    }

    /// The node that the latest step took off the frontier.
    fn current(&self, step: usize) -> Option<u32> {
        self.answer.trace.taken[..step.min(self.answer.trace.taken.len())].last().copied()
    }

    /// The places from the current node back to the start.
    pub fn path(&self, step: usize) -> Vec<u32> {
        let shown =
            self.current(step).filter(|_| !self.is_finished(step) || self.answer.cost.is_some());
        shown.map_or(Vec::new(), |node| self.answer.trace.path_from(node).collect())
    }

    /// How many nodes wait, and the first `most` of them in the order that they would leave.
    pub fn frontier(&self, step: usize, most: usize) -> (usize, Vec<&TraceNode>) {
        let mut waiting: Vec<&TraceNode> = self.answer.trace.frontier(step).collect();
        let PathOptions { strategy, ties, .. } = self.options;
        let rank = |node: &TraceNode| {
            (
                strategy.priority(node.cost, node.estimate),
                if ties == Ties::Deepest { -node.cost } else { 0.0 },
            )
        };
        match strategy {
            Strategy::DepthFirst => waiting.reverse(),
            Strategy::BreadthFirst => {}
            _ => waiting.sort_by(|a, b| {
                rank(a).0.total_cmp(&rank(b).0).then(rank(a).1.total_cmp(&rank(b).1))
            }),
        }
        (waiting.len(), waiting.into_iter().take(most).collect())
    }

    /// The lane's standing, and whether its path is longer than the best.
    pub fn result(&self, step: usize, best_cost: Option<f64>) -> (String, bool) {
        let (name, expanded) = (self.options.strategy.label(), count(self.answer.expanded));
        match (self.is_finished(step), self.answer.cost) {
            (false, _) => (format!("{name}: {} expanded", count(step as u64)), false),
            (true, None) => (format!("{name}: no path, {expanded} expanded"), false),
            (true, Some(cost)) => {
                let better = best_cost.filter(|&best| cost > best * (1.0 + 1e-9));
                let verdict = better
                    .map_or(String::new(), |best| format!(", not optimal ({})", number(best)));
                (
                    format!("{name}: cost {}{verdict}, {expanded} expanded", number(cost)),
                    better.is_some(),
                )
            }
        }
    }

    pub fn sentence(&self, step: usize, puzzle: &Puzzle) -> String {
        let (trace, name) = (&self.answer.trace, self.options.strategy.label());
        let Some(node) = self.current(step).map(|node| &trace.nodes[node as usize]) else {
            return "The frontier holds only the start.".to_owned();
        };
        let place = puzzle.place_name(node.place);
        match (self.is_finished(step), self.answer.cost) {
            (true, Some(cost)) => format!(
                "{name} reaches the goal at {place} in {}, at a cost of {}.",
                plural(self.answer.actions.len(), "move"),
                number(cost)
            ),
            (true, None) => format!("{name} has emptied its frontier, so no path exists."),
            (false, _) => {
                let (g, h) = (number(node.cost), number(node.estimate));
                let merit = match self.options.strategy {
                    Strategy::DepthFirst => "the newest node".to_owned(),
                    Strategy::BreadthFirst => "the oldest node".to_owned(),
                    Strategy::UniformCost => format!("which has the lowest g = {g}"),
                    Strategy::Greedy => format!("which has the lowest h = {h}"),
                    Strategy::AStar => format!(
                        "which has the lowest f = {g} + {h} = {}",
                        number(node.cost + node.estimate)
                    ),
                };
                let added = trace.made_by(step).len() - trace.made_by(step - 1).len();
                format!(
                    "{name} takes {place}, {merit}, and adds {} to the frontier.",
                    plural(added, "successor")
                )
            }
        }
    }

    /// The algorithm's pseudocode, and the index of the line that the step ended on.
    pub fn pseudocode(&self, step: usize) -> (Vec<String>, usize) {
        let (structure, pick) = [
            ("stack", "newest"),
            ("queue", "oldest"),
            ("heap", "lowest g"),
            ("heap", "lowest h"),
            ("heap", "lowest g + h"),
        ][self.options.strategy as usize];
        let fresh = if self.options.strategy.compares_costs() { "new or cheaper" } else { "new" };
        let early = self.options.tests_goal_early();
        let mut code = vec![
            format!("frontier = {structure}([start])"),
            "while frontier is not empty:".to_owned(),
            format!("  node = pop the {pick}"),
            "  for each successor s:".to_owned(),
            format!("    if s is {fresh}: push s"),
            "return no path".to_owned(),
        ];
        let (test, push) = if early { (4, 5) } else { (3, 5) };
        code.insert(
            test,
            if early {
                "    if s is a goal: return path"
            } else {
                "  if node is a goal: return path"
            }
            .to_owned(),
        );
        let trace = &self.answer.trace;
        let line = match (step, self.is_finished(step), self.answer.cost) {
            (0, ..) => 0,
            (_, true, Some(_)) => test,
            (_, true, None) => 6,
            _ if trace.made_by(step).len() > trace.made_by(step - 1).len() => push,
            _ => 2,
        };
        (code, line)
    }
}
