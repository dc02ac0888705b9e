//! DFS, BFS, uniform cost, greedy best-first and A*: one loop with different frontiers.

use super::frontier::{Frontier, NodeNumber};
use super::reached::Reached;
use crate::search::meter::Meter;
use crate::search::{Found, Limits, PathNode, PathOptions, Problem, Solution, Stopped};

/// What one [`step`](PathSearch::step) did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// This node left the frontier, and its successors joined it.
    Expanded(usize),
    /// This node is a goal.
    Found(usize),
    /// The frontier is empty, so no path exists.
    Exhausted,
}

/// A path search in progress.
///
/// ```
/// use plyground::maze::{Maze, Walk};
/// use plyground::search::{Limits, PathOptions, PathSearch, Strategy};
///
/// let walk = Walk::new(&Maze::parse("A #\n  B")?);
/// let mut search = PathSearch::new(&walk, |_: &u32| 0.0, PathOptions::new(Strategy::BreadthFirst));
/// assert_eq!(search.run(&Limits::default())?.map(|path| path.cost), Some(3.0));
/// # Ok::<(), plyground::Error>(())
/// ```
pub struct PathSearch<'a, P: Problem, H> {
    problem: &'a P,
    heuristic: H,
    options: PathOptions,
    nodes: Vec<PathNode<P::State, P::Action>>,
    frontier: Frontier,
    reached: Reached<P>,
    /// The first goal that was generated, under the early goal test.
    early_goal: Option<usize>,
    expanded: u64,
}

impl<'a, P: Problem, H: FnMut(&P::State) -> f64> PathSearch<'a, P, H> {
    /// A search with only the start on its frontier.
    pub fn new(problem: &'a P, heuristic: H, options: PathOptions) -> Self {
        let mut search = Self {
            problem,
            heuristic,
            options,
            nodes: Vec::new(),
            frontier: Frontier::new(options.strategy),
            reached: Reached::new(problem, options),
            early_goal: None,
            expanded: 0,
        };
        let start = PathNode { state: problem.start(), action: None, cost: 0.0, parent: 0 };
        if search.reached.improves(problem, &start) {
            search.push(start);
        }
        search
    }

    /// Takes the next node off the frontier, and expands it unless it is a goal.
    #[inline]
    pub fn step(&mut self) -> Progress {
        if let Some(goal) = self.early_goal {
            return Progress::Found(goal);
        }
        let Some(number) = self.pop() else { return Progress::Exhausted };
        let node = self.nodes[number].clone();
        let problem = self.problem;
        if problem.is_goal(&node.state) {
            self.expanded += u64::from(self.options.counts_goal());
            return Progress::Found(number);
        }
        self.expanded += 1;
        problem.successors(&node.state, |action, state, step_cost| {
            let cost = node.cost + step_cost;
            let child = PathNode { state, action: Some(action), cost, parent: number as u32 };
            if self.reached.improves(problem, &child) {
                self.push(child);
            }
        });
        Progress::Expanded(number)
    }

    /// The frontier has no decrease-key, so it keeps the nodes that were replaced. This skips them.
    #[inline]
    fn pop(&mut self) -> Option<usize> {
        loop {
            let number = self.frontier.pop()? as usize;
            if self.reached.try_close(self.problem, &self.nodes[number]) {
                return Some(number);
            }
        }
    }

    #[inline]
    fn push(&mut self, node: PathNode<P::State, P::Action>) {
        let number = self.nodes.len();
        let strategy = self.options.strategy;
        let estimate = if strategy.is_informed() { (self.heuristic)(&node.state) } else { 0.0 };
        let priority = strategy.priority(node.cost, estimate);
        self.frontier.push(number as NodeNumber, priority, self.options.ties.key(node.cost));
        if self.options.tests_goal_early()
            && self.early_goal.is_none()
            && self.problem.is_goal(&node.state)
        {
            self.early_goal = Some(number);
        }
        self.nodes.push(node);
    }

    /// Steps to the end. `None` means that no path exists.
    pub fn run(&mut self, limits: &Limits) -> Result<Found<P>, Stopped> {
        self.run_watched(limits, |_, _| {})
    }

    /// Steps to the end, and tells `watch` what each step did and how many nodes exist after it.
    pub fn run_watched(
        &mut self,
        limits: &Limits,
        mut watch: impl FnMut(Progress, usize),
    ) -> Result<Found<P>, Stopped> {
        let mut meter = Meter::adaptive(limits);
        loop {
            let progress = self.step();
            meter.nodes = self.nodes.len() as u64;
            watch(progress, self.nodes.len());
            match progress {
                Progress::Found(goal) => return Ok(Some(Solution::ending_at(goal, &self.nodes))),
                Progress::Exhausted => return Ok(None),
                Progress::Expanded(_) if meter.is_due() => {
                    meter.check()?;
                    limits.check_memory(self.bytes())?;
                }
                Progress::Expanded(_) => {}
            }
        }
    }

    /// The memory in use.
    fn bytes(&self) -> usize {
        let per_node =
            size_of::<PathNode<P::State, P::Action>>() + self.problem.state_heap_bytes() + 16;
        self.nodes.len() * per_node + self.reached.bytes()
    }

    /// How many nodes were expanded, by the options' convention.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// Ends the search and keeps its [`nodes`](Self::nodes).
    pub fn into_nodes(self) -> Vec<PathNode<P::State, P::Action>> {
        self.nodes
    }

    /// Every node that has joined the frontier, in that order.
    pub fn nodes(&self) -> &[PathNode<P::State, P::Action>] {
        &self.nodes
    }
}
