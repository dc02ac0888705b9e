//! DFS, BFS, uniform cost, greedy best-first and A*: one loop with different frontiers.

use rustc_hash::FxHashMap;

use super::frontier::{Calendar, Frontier, NodeNumber};
use crate::search::meter::Meter;
use crate::search::{Limits, PathOptions, Problem, Stopped, Strategy, Ties};

/// A way to reach a state.
#[derive(Clone, Debug)]
pub struct PathNode<S, A> {
    /// Where it ends.
    pub state: S,
    /// Its last move, or `None` at the start.
    pub action: Option<A>,
    /// Its cost, g.
    pub cost: f64,
    /// The number of the node that it extends. The start is its own parent.
    pub parent: u32,
}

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

/// A path from the start to a goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution<S, A> {
    /// The states on it, start and goal included.
    pub states: Vec<S>,
    /// The moves between them.
    pub actions: Vec<A>,
    /// The sum of their costs.
    pub cost: f64,
}

/// A path through a problem, or `None` if there is none.
pub type Found<P> = Option<Solution<<P as Problem>::State, <P as Problem>::Action>>;

/// Per state, the cost that a new path must beat to join the frontier.
///
/// It is stored XORed with infinity, so that fresh zeroed memory means "never reached".
enum Reached<S> {
    Numbered(Vec<u64>),
    Hashed(FxHashMap<S, u64>),
}

const UNREACHED: u64 = f64::INFINITY.to_bits();
/// No path beats this, so the state is never added again.
const SEALED: f64 = -1.0;
/// The same, for a state that has also left the frontier.
const CLOSED: f64 = -2.0;

impl<S: Clone + Eq + std::hash::Hash> Reached<S> {
    #[inline(always)]
    fn slot(&mut self, problem: &impl Problem<State = S>, state: &S) -> &mut u64 {
        match self {
            Self::Numbered(costs) => &mut costs[problem.state_number(state)],
            Self::Hashed(costs) => hashed_slot(costs, state),
        }
    }
}

#[inline(never)]
fn hashed_slot<'a, S: Clone + Eq + std::hash::Hash>(
    costs: &'a mut FxHashMap<S, u64>,
    state: &S,
) -> &'a mut u64 {
    costs.entry(state.clone()).or_default()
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
    reached: Reached<P::State>,
    /// A goal that was generated, under the early goal test.
    spotted: Option<usize>,
    expanded: u64,
}

impl<'a, P: Problem, H: FnMut(&P::State) -> f64> PathSearch<'a, P, H> {
    /// A search with only the start on its frontier.
    pub fn new(problem: &'a P, heuristic: H, options: PathOptions) -> Self {
        let frontier = match options.strategy {
            Strategy::DepthFirst => Frontier::Stack(Vec::new()),
            Strategy::BreadthFirst => Frontier::Queue([].into()),
            _ => Frontier::Ranked(Box::new(Calendar::new())),
        };
        let reached = match problem.state_count() {
            Some(count) => Reached::Numbered(vec![0; count]),
            None => Reached::Hashed(FxHashMap::default()),
        };
        let nodes = Vec::new();
        let mut search = Self {
            problem,
            heuristic,
            options,
            nodes,
            frontier,
            reached,
            spotted: None,
            expanded: 0,
        };
        search.offer(PathNode { state: problem.start(), action: None, cost: 0.0, parent: 0 });
        search
    }

    /// Takes the next node off the frontier, and expands it unless it is a goal.
    #[inline]
    pub fn step(&mut self) -> Progress {
        if let Some(goal) = self.spotted {
            return Progress::Found(goal);
        }
        let Some(number) = self.next_node() else { return Progress::Exhausted };
        let PathNode { state, cost, .. } = self.nodes[number].clone();
        if self.problem.is_goal(&state) {
            self.expanded += u64::from(self.options.counts_goal());
            return Progress::Found(number);
        }
        self.expanded += 1;
        let problem = self.problem;
        problem.successors(&state, |action, state, step_cost| {
            self.offer(PathNode {
                state,
                action: Some(action),
                cost: cost + step_cost,
                parent: number as u32,
            });
        });
        Progress::Expanded(number)
    }

    /// Skips nodes whose state was expanded, or reached more cheaply, while they waited.
    #[inline]
    fn next_node(&mut self) -> Option<usize> {
        loop {
            let number = self.frontier.pop()? as usize;
            let node = &self.nodes[number];
            let slot = self.reached.slot(self.problem, &node.state);
            let best = f64::from_bits(*slot ^ UNREACHED);
            if best == SEALED || node.cost <= best {
                if !self.options.reopens() {
                    *slot = CLOSED.to_bits() ^ UNREACHED;
                }
                return Some(number);
            }
        }
    }

    #[inline(always)]
    fn offer(&mut self, node: PathNode<P::State, P::Action>) {
        let slot = self.reached.slot(self.problem, &node.state);
        if node.cost < f64::from_bits(*slot ^ UNREACHED) {
            *slot = self.options.cost_to_beat(node.cost, SEALED).to_bits() ^ UNREACHED;
            self.add(node);
        }
    }

    #[inline]
    fn add(&mut self, node: PathNode<P::State, P::Action>) {
        let number = self.nodes.len();
        let estimate =
            if self.options.strategy.is_informed() { (self.heuristic)(&node.state) } else { 0.0 };
        let tie = if self.options.ties == Ties::Deepest { -node.cost as f32 } else { 0.0 };
        self.frontier.push(
            number as NodeNumber,
            self.options.strategy.priority(node.cost, estimate),
            tie,
        );
        if self.options.tests_goal_early()
            && self.spotted.is_none()
            && self.problem.is_goal(&node.state)
        {
            self.spotted = Some(number);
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
                Progress::Found(goal) => return Ok(Some(self.solution(goal))),
                Progress::Exhausted => return Ok(None),
                Progress::Expanded(_) if meter.is_due() => {
                    meter.look()?;
                    limits.check_memory(self.bytes())?;
                }
                Progress::Expanded(_) => {}
            }
        }
    }

    /// The memory in use, with room for the hash table's next doubling.
    fn bytes(&self) -> usize {
        let per_node =
            size_of::<PathNode<P::State, P::Action>>() + self.problem.state_heap_bytes() + 16;
        let reached = match &self.reached {
            Reached::Numbered(costs) => size_of_val(costs.as_slice()),
            Reached::Hashed(costs) => 3 * costs.capacity() * size_of::<(P::State, u64)>(),
        };
        self.nodes.len() * per_node + reached
    }

    fn solution(&self, goal: usize) -> Solution<P::State, P::Action> {
        let parent = |&node: &usize| (node > 0).then(|| self.nodes[node].parent as usize);
        let mut path: Vec<_> =
            std::iter::successors(Some(goal), parent).map(|node| &self.nodes[node]).collect();
        path.reverse();
        Solution {
            states: path.iter().map(|node| node.state.clone()).collect(),
            actions: path.iter().filter_map(|node| node.action).collect(),
            cost: self.nodes[goal].cost,
        }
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
