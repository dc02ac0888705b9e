//! Monte Carlo tree search with the UCT rule.

use std::ops::Range;

use crate::search::{
    Choice, Decision, Evaluation, Game, Limits, OpponentModel, Role, Stopped, Uniform, sample,
};
use crate::seed::Rng;

/// UCT: grows a tree towards the moves whose random play-outs have gone best.
#[derive(Clone, Debug)]
pub struct Mcts<E, M> {
    /// Values the position where a play-out ends.
    pub evaluation: E,
    /// How opponents move, or `None` if they minimise.
    pub model: Option<M>,
    /// How many random moves a play-out makes.
    pub playout_plies: u32,
    /// UCT's constant, for values scaled to the range 0 to 1.
    pub exploration: f64,
}

struct Node<A> {
    action: Option<A>,
    visits: f64,
    total: f64,
    children: Range<usize>,
}

impl<A> Node<A> {
    fn new(action: Option<A>) -> Self {
        Self { action, visits: 0.0, total: 0.0, children: 0..0 }
    }
}

impl<E, M> Mcts<E, M> {
    /// Searches until a limit of nodes, time or memory is reached, and picks the most tried move.
    /// Each choice's value is the average of its play-outs.
    pub fn decide<G: Game>(
        &mut self,
        game: &mut G,
        rng: &mut Rng,
        limits: &Limits,
    ) -> Result<Decision<G::Action>, Stopped>
    where
        E: Evaluation<G>,
        M: OpponentModel<G>,
    {
        let mut tree = vec![Node::new(None)];
        let mut path = Vec::new();
        let mut undos = Vec::new();
        let mut lowest = f64::INFINITY;
        let mut highest = f64::NEG_INFINITY;
        let mut generated = 0;
        let mut plies = 0;
        while game.outcome().is_none() {
            path.clear();
            path.push(0);
            let mut node = 0;
            while game.outcome().is_none() && (node == 0 || tree[node].visits > 0.0) {
                if tree[node].children.is_empty() {
                    let first = tree.len();
                    tree.extend(game.actions().map(|action| Node::new(Some(action))));
                    tree[node].children = first..tree.len();
                }
                node = self.select(&tree, node, game, highest - lowest, rng);
                undos.extend(tree[node].action.map(|action| game.apply(action)));
                path.push(node);
            }
            plies = plies.max(undos.len() as u32);
            for _ in 0..self.playout_plies {
                let Some(action) =
                    self.chance_move(game, rng).or_else(|| sample(game, &Uniform, rng))
                else {
                    break;
                };
                undos.push(game.apply(action));
            }
            let value = self.evaluation.evaluate(game);
            lowest = lowest.min(value);
            highest = highest.max(value);
            generated += undos.len() as u64;
            limits.monitor.add_nodes(undos.len() as u64);
            undos.drain(..).rev().for_each(|undo| game.undo(undo));
            for &node in &path {
                tree[node].visits += 1.0;
                tree[node].total += value;
            }
            match limits.check(generated).and(limits.check_memory(2 * size_of_val(tree.as_slice())))
            {
                Err(Stopped::Cancelled) => return Err(Stopped::Cancelled),
                Err(_) => break,
                Ok(()) => {}
            }
        }
        let most_tried = |node: &Node<G::Action>| {
            let tried = tree[node.children.clone()].iter().filter(|child| child.visits > 0.0);
            tried.reduce(|most, child| if child.visits > most.visits { child } else { most })
        };
        let line: Vec<_> = std::iter::successors(most_tried(&tree[0]), |node| most_tried(node))
            .filter_map(|node| node.action)
            .collect();
        let tried = tree[tree[0].children.clone()].iter().filter(|child| child.visits > 0.0);
        let choices = tried
            .filter_map(|child| Some(Choice::exact(child.action?, child.total / child.visits)));
        let value = most_tried(&tree[0])
            .map_or_else(|| self.evaluation.evaluate(game), |most| most.total / most.visits);
        let decision = Decision::among(Role::Max, choices.collect(), generated, plies);
        Ok(Decision { action: line.first().copied(), value, line, ..decision })
    }

    fn chance_move<G: Game>(&self, game: &G, rng: &mut Rng) -> Option<G::Action>
    where
        M: OpponentModel<G>,
    {
        sample(game, self.model.as_ref().filter(|_| game.turn() != 0)?, rng)
    }

    fn select<G: Game>(
        &self,
        tree: &[Node<G::Action>],
        parent: usize,
        game: &G,
        value_range: f64,
        rng: &mut Rng,
    ) -> usize
    where
        M: OpponentModel<G>,
    {
        let drawn = self.chance_move(game, rng);
        let sign = if game.turn() == 0 { 1.0 } else { -1.0 };
        let upper_bound = |child: &Node<G::Action>| {
            if drawn.is_some() {
                f64::from(child.action == drawn)
            } else if child.visits == 0.0 {
                f64::INFINITY
            } else {
                let uncertainty = (libm::log(tree[parent].visits) / child.visits).sqrt();
                sign * child.total / child.visits
                    + self.exploration * value_range.max(1e-6) * uncertainty
            }
        };
        let children =
            tree[parent].children.clone().map(|child| (child, upper_bound(&tree[child])));
        children
            .reduce(|most, next| if next.1 > most.1 { next } else { most })
            .map_or(parent, |most| most.0)
    }
}
