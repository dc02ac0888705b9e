//! Game search with the textbook's values and far fewer nodes: the schedule of its passes.

use std::thread;

use super::pass::{ExactValues, Pass};
use super::table::Table;
use crate::platform::clock;
use crate::search::{Decision, Game, Guide, Limits, Stopped};

/// A pass is first tried with this many nodes, on a small table and one thread.
const FIRST_BUDGET: u64 = 1 << 15;
/// From this budget on, helper threads save more than they cost to start.
const PARALLEL_BUDGET: u64 = 1 << 19;
/// From this budget on the table has its full size, so there is no more reason to restart a pass.
const FULL_BUDGET: u64 = 1 << 23;
/// Smaller passes say little about how fast the next will grow.
const STEADY_NODES: u64 = 100;
/// A game that can last longer than this is not tried to its end in one pass.
const SOLVABLE_PLIES: u32 = 36;

/// Iterative deepening with a transposition table, move ordering and a game's own [`Guide`].
///
/// When a limit of nodes or time ends it, the deepest finished pass is the answer.
#[derive(Clone, Copy, Debug)]
pub struct Tuned {
    /// The most single moves to look ahead.
    pub plies: u32,
    /// How many plies each pass adds: a whole round, where that matters.
    pub stride: u32,
    /// How many threads a long search may use. A search with a node limit uses one, so it repeats.
    pub threads: usize,
    /// Finds the exact value of every legal move, and not only of the best.
    pub every_choice: bool,
    /// Also works out the expected line.
    pub explain: bool,
}

impl Tuned {
    /// A search of `plies` single moves on one thread.
    pub fn new(plies: u32) -> Self {
        Self { plies, stride: 1, threads: 1, every_choice: false, explain: false }
    }

    /// The next depth that is a whole number of strides short of the full one.
    fn pass_after(&self, plies: u32) -> u32 {
        plies + 1 + self.plies.saturating_sub(plies + 1) % self.stride
    }

    /// Searches a copy of `game`. It fails only if cancelled, or stopped before any pass finished.
    pub fn decide<G, K>(
        &self,
        game: &G,
        guide: &mut K,
        limits: &Limits,
    ) -> Result<Decision<G::Action>, Stopped>
    where
        G: Game<Action: Send + Sync> + Clone + Send,
        K: Guide<G> + Clone + Send,
    {
        let started = self.explain.then(clock::now);
        let to_end = guide.plies_to_end(game);
        let deepest = self.plies.min(to_end.unwrap_or(u32::MAX));
        let solvable = to_end == Some(deepest) && deepest <= SOLVABLE_PLIES;
        let budgeted = limits.nodes < u64::MAX || limits.deadline.is_some();
        // Shallow passes give an answer in time, and a move order for pruning. Expectimax does not
        // prune.
        let deepens = budgeted || !guide.opponents_are_random();
        let mut plies = deepest.min(if budgeted {
            1
        } else if deepens {
            self.stride
        } else {
            u32::MAX
        });

        // A known budget gets its table at once, so that growing it wastes none of that budget.
        let mut budget =
            if limits.nodes < FULL_BUDGET { limits.nodes.max(FIRST_BUDGET) } else { FIRST_BUDGET };
        let table = Table::for_nodes(budget);
        let mut run = Run {
            settings: self,
            game: game.clone(),
            guide,
            limits,
            table,
            generated: 0,
            best: None,
        };
        let mut last_cost = 0;
        let stopped = loop {
            let before = run.generated;
            let allowance = if budget >= FULL_BUDGET && !solvable { u64::MAX } else { budget };
            let mut finished = run.attempt(plies, allowance);
            if finished == Ok(false) && solvable && plies < deepest {
                // Proving the result is often cheaper than estimating it: a guide can only bound
                // a search that reaches the end.
                finished = run.attempt(deepest, allowance.saturating_mul(3));
            }
            match (finished, &run.best) {
                (Err(stopped), _) => break Some(stopped),
                (Ok(true), Some(best)) if best.plies == deepest || run.is_settled(best) => {
                    break None;
                }
                (Ok(true), _) => {
                    let cost = run.generated - before;
                    if run.cannot_afford_next(std::mem::replace(&mut last_cost, cost), cost) {
                        break None;
                    }
                    plies = self.pass_after(plies).min(deepest);
                }
                (Ok(false), _) => {
                    budget = budget.saturating_mul(4);
                    run.table.make_room(budget);
                }
            }
        };
        match (run.best.take(), stopped) {
            (_, Some(Stopped::Cancelled)) => Err(Stopped::Cancelled),
            (None, stopped) => Err(stopped.unwrap_or(Stopped::OutOfNodes)),
            (Some(best), _) => {
                let line = started.map_or(Vec::new(), |started| {
                    run.line(&best, &limits.for_explaining(clock::since(started)))
                });
                Ok(Decision { generated: run.generated, line, ..best })
            }
        }
    }
}

struct Run<'a, G: Game, K> {
    settings: &'a Tuned,
    game: G,
    guide: &'a mut K,
    limits: &'a Limits,
    table: Table,
    generated: u64,
    best: Option<Decision<G::Action>>,
}

impl<G, K> Run<'_, G, K>
where
    G: Game<Action: Send + Sync> + Clone + Send,
    K: Guide<G> + Clone + Send,
{
    fn is_settled(&self, best: &Decision<G::Action>) -> bool {
        match self.settings.every_choice {
            true => best.choices.iter().all(|choice| self.guide.is_decisive(choice.value)),
            false => self.guide.is_decisive(best.value),
        }
    }

    /// Whether the next pass would be thrown away unfinished. Without pruning, passes grow steadily
    /// enough to tell from the last two.
    fn cannot_afford_next(&self, earlier: u64, latest: u64) -> bool {
        let next = 0.8 * latest as f64 * latest as f64 / earlier as f64;
        self.guide.opponents_are_random()
            && earlier >= STEADY_NODES
            && self.generated as f64 + next > self.limits.nodes as f64
    }

    /// Tries one pass within `allowance` nodes, and says whether it finished.
    fn attempt(&mut self, plies: u32, allowance: u64) -> Result<bool, Stopped> {
        // The first pass is so short that it always runs, and so there is always a move to make.
        let is_unlimited = self.best.is_none() && plies == 1;
        let limits = match is_unlimited {
            true => Limits::default(),
            false => self
                .limits
                .with_nodes(allowance.min(self.limits.nodes.saturating_sub(self.generated))),
        };
        let parallel = allowance >= PARALLEL_BUDGET && self.limits.nodes == u64::MAX;
        let helpers = if parallel { self.settings.threads.saturating_sub(1) } else { 0 };
        let table = &self.table;
        let exact =
            if self.settings.every_choice { ExactValues::EveryMove } else { ExactValues::BestMove };
        let previous_best = self.best.as_ref().and_then(|best| best.action);
        let until_done = &Limits { monitor: self.limits.monitor.clone(), ..Limits::default() };
        self.limits.monitor.set_plies(plies);
        // Lazy SMP: helpers search the same tree in another order, and share their work through the
        // table.
        let (answer, generated) = thread::scope(|scope| {
            let helpers: Vec<_> = (1..=helpers)
                .map(|helper| {
                    let mut game = self.game.clone();
                    let mut guide = self.guide.clone();
                    scope.spawn(move || {
                        let mut pass =
                            Pass::new(&mut game, &mut guide, table, until_done).for_helper(helper);
                        let _ = pass.root(plies, previous_best, exact);
                        pass.generated()
                    })
                })
                .collect();
            let mut pass = Pass::new(&mut self.game, self.guide, table, &limits);
            let answer = pass.root(plies, previous_best, exact);
            until_done.cancel.cancel();
            let helped: u64 = helpers.into_iter().filter_map(|helper| helper.join().ok()).sum();
            (answer, pass.generated() + helped)
        });
        self.generated += generated;
        match answer {
            Ok(decision) => {
                self.best = Some(decision);
                Ok(true)
            }
            Err(_) => self.limits.check(self.generated).map(|()| false),
        }
    }

    /// Follows the best moves down. The table makes that cheap, and a fixed allowance keeps it so.
    fn line(&mut self, best: &Decision<G::Action>, limits: &Limits) -> Vec<G::Action> {
        let limits = limits.with_nodes(1 << 16);
        let mut pass = Pass::new(&mut self.game, self.guide, &self.table, &limits);
        best.action.map_or(Vec::new(), |first| pass.play_line(first, best.plies))
    }
}
