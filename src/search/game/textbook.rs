//! Minimax, alpha-beta and expectimax, node for node as the courses define them.

use serde::{Deserialize, Serialize};

use crate::Named;
use crate::search::meter::Meter;
use crate::search::trace::outlook::OutlookObserver;
use crate::search::{
    Arrival, Bound, Choice, Decision, Evaluation, Game, Limits, Observer, OpponentModel, Role,
    Stopped, Uniform, Window,
};

/// What a search assumes of the opponents, and whether it prunes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Algorithm {
    /// Opponents minimise.
    Minimax,
    /// The same value and move as minimax. A node stops when its value > beta, or < alpha.
    AlphaBeta,
    /// Alpha-beta that also stops on equality, as in Russell and Norvig.
    AlphaBetaPruningTies,
    /// Opponents move by chance.
    Expectimax,
}

impl Named for Algorithm {
    const KIND: &'static str = "agent";
    const SUFFIX: &'static str = "Agent";
    const NAMES: &'static [(&'static str, Self)] = &[
        ("MinimaxAgent", Self::Minimax),
        ("AlphaBetaAgent", Self::AlphaBeta),
        ("ExpectimaxAgent", Self::Expectimax),
    ];
}

impl Algorithm {
    /// The name in a sentence.
    pub fn label(self) -> &'static str {
        match self {
            Self::Minimax => "Minimax",
            Self::AlphaBeta | Self::AlphaBetaPruningTies => "Alpha-beta",
            Self::Expectimax => "Expectimax",
        }
    }

    /// Whether alpha and beta matter.
    pub fn prunes(self) -> bool {
        matches!(self, Self::AlphaBeta | Self::AlphaBetaPruningTies)
    }

    /// The role of a node where `agent` is to move.
    #[inline]
    pub fn role(self, agent: usize) -> Role {
        match (agent, self) {
            (0, _) => Role::Max,
            (_, Self::Expectimax) => Role::Chance,
            _ => Role::Min,
        }
    }

    #[inline]
    fn role_in(self, game: &impl Game) -> Role {
        game.role().unwrap_or_else(|| self.role(game.turn()))
    }

    /// The pruning test: whether `high` is past `low`.
    #[inline]
    pub(crate) fn cuts(self, high: f64, low: f64) -> bool {
        match self {
            Self::AlphaBeta => high > low,
            Self::AlphaBetaPruningTies => high >= low,
            Self::Minimax | Self::Expectimax => false,
        }
    }

    /// What is known of a value found within `window` by a search that skipped something.
    pub(crate) fn bound(self, value: f64, window: Window) -> Bound {
        if self.cuts(window.alpha, value) || self.cuts(value, window.beta) {
            Bound::of(value, window)
        } else {
            Bound::Exact
        }
    }
}

/// A depth-limited textbook search.
///
/// ```
/// use plyground::pacman::{Layout, State};
/// use plyground::search::{Algorithm, Limits, Textbook};
///
/// let mut game = State::new(Layout::parse("%.P G%")?.into(), 1);
/// let score = |state: &State| f64::from(state.score());
/// let decision = Textbook::new(Algorithm::AlphaBeta, 4, score).decide(&mut game, &Limits::default())?;
/// assert_eq!(decision.value, 509.0);
/// # Ok::<(), plyground::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Textbook<E, M = Uniform> {
    /// Which of the three to run.
    pub algorithm: Algorithm,
    /// How many single moves to look ahead.
    pub plies: u32,
    /// Values the leaves.
    pub evaluation: E,
    /// Expectimax's belief about the opponents.
    pub model: M,
}

impl<E> Textbook<E> {
    /// A search that takes chance moves for equally likely.
    pub fn new(algorithm: Algorithm, plies: u32, evaluation: E) -> Self {
        Self { algorithm, plies, evaluation, model: Uniform }
    }
}

impl<E, M> Textbook<E, M> {
    /// Searches `game`, and leaves it as it was.
    pub fn decide<G: Game>(
        &mut self,
        game: &mut G,
        limits: &Limits,
    ) -> Result<Decision<G::Action>, Stopped>
    where
        E: Evaluation<G>,
        M: OpponentModel<G>,
    {
        self.observe(game, Window::FULL, limits, &mut ())
    }

    /// The same search, which also fills in the expected line and each choice's outlook.
    pub fn explain<G: Game>(
        &mut self,
        game: &mut G,
        limits: &Limits,
    ) -> Result<Decision<G::Action>, Stopped>
    where
        E: Evaluation<G>,
        M: OpponentModel<G>,
    {
        let mut observer = OutlookObserver::default();
        let mut decision = self.observe(game, Window::FULL, limits, &mut observer)?;
        observer.annotate(&mut decision);
        Ok(decision)
    }

    /// The same search from a given alpha and beta, with every node told to `observer`.
    pub fn observe<G: Game>(
        &mut self,
        game: &mut G,
        window: Window,
        limits: &Limits,
        observer: &mut impl Observer<G>,
    ) -> Result<Decision<G::Action>, Stopped>
    where
        E: Evaluation<G>,
        M: OpponentModel<G>,
    {
        let plies = self.plies;
        let role = self.algorithm.role_in(game);
        limits.monitor.set_plies(plies);
        let meter = Meter::new(limits);
        let mut run = Run { search: self, game, observer, meter, cuts: 0, choices: Vec::new() };
        let value = run.value::<true>(None, 1.0, plies, window);
        match run.meter.stopped {
            Some(stopped) => Err(stopped),
            None => {
                Ok(Decision { value, ..Decision::among(role, run.choices, run.meter.nodes, plies) })
            }
        }
    }
}

/// One search in progress. `ROOT` is a constant so that only the root pays for listing its choices.
struct Run<'a, G: Game, E, M, O> {
    search: &'a mut Textbook<E, M>,
    game: &'a mut G,
    observer: &'a mut O,
    meter: Meter<'a>,
    cuts: u64,
    choices: Vec<Choice<G::Action>>,
}

impl<G: Game, E: Evaluation<G>, M: OpponentModel<G>, O: Observer<G>> Run<'_, G, E, M, O> {
    #[inline(always)]
    fn value<const ROOT: bool>(
        &mut self,
        action: Option<G::Action>,
        probability: f64,
        plies: u32,
        window: Window,
    ) -> f64 {
        let is_leaf = plies == 0 || self.game.outcome().is_some();
        let role = if is_leaf { Role::Leaf } else { self.search.algorithm.role_in(self.game) };
        self.observer.enter(self.game, Arrival { action, probability, role, window });
        let value = match role {
            Role::Leaf => self.search.evaluation.evaluate(self.game),
            _ if self.meter.must_stop() => 0.0,
            Role::Max => self.max_value::<ROOT>(plies, window),
            Role::Min => self.min_value::<ROOT>(plies, window),
            Role::Chance => self.expected_value::<ROOT>(plies),
        };
        self.observer.leave(value);
        value
    }

    fn max_value<const ROOT: bool>(&mut self, plies: u32, mut window: Window) -> f64 {
        let mut value = f64::NEG_INFINITY;
        let mut actions = self.game.actions();
        while let Some(action) = actions.next() {
            value = larger(value, self.successor::<ROOT>(action, 1.0, plies, window));
            if self.search.algorithm.cuts(value, window.beta) {
                self.cut(actions);
                break;
            }
            window.alpha = larger(window.alpha, value);
        }
        value
    }

    fn min_value<const ROOT: bool>(&mut self, plies: u32, mut window: Window) -> f64 {
        let mut value = f64::INFINITY;
        let mut actions = self.game.actions();
        while let Some(action) = actions.next() {
            value = smaller(value, self.successor::<ROOT>(action, 1.0, plies, window));
            if self.search.algorithm.cuts(window.alpha, value) {
                self.cut(actions);
                break;
            }
            window.beta = smaller(window.beta, value);
        }
        value
    }

    fn expected_value<const ROOT: bool>(&mut self, plies: u32) -> f64 {
        let actions = self.game.actions();
        let choices = actions.len();
        let cuts_before = self.cuts;
        let mut value = 0.0;
        for action in actions {
            let probability = self.search.model.probability(self.game, action, choices);
            value += probability * self.successor::<ROOT>(action, probability, plies, Window::FULL);
        }
        // Each child had the full window, so the average is exact whatever was cut below.
        self.cuts = cuts_before;
        value
    }

    #[inline(always)]
    fn successor<const ROOT: bool>(
        &mut self,
        action: G::Action,
        probability: f64,
        plies: u32,
        window: Window,
    ) -> f64 {
        let cuts_before = self.cuts;
        self.meter.nodes += 1;
        let undo = self.game.apply(action);
        let value = self.value::<false>(Some(action), probability, plies - 1, window);
        self.game.undo(undo);
        if ROOT {
            let pruned = self.cuts > cuts_before;
            let bound =
                if pruned { self.search.algorithm.bound(value, window) } else { Bound::Exact };
            self.choices.push(Choice { action, value, bound, outlook: None });
        }
        value
    }

    #[inline]
    fn cut(&mut self, skipped: G::Actions) {
        if skipped.len() > 0 {
            self.cuts += 1;
            self.observer.cut(skipped);
        }
    }
}

// One instruction each, where `f64::max` and `f64::min` spend several on NaN.
#[inline]
fn larger(a: f64, b: f64) -> f64 {
    if b > a { b } else { a }
}

#[inline]
fn smaller(a: f64, b: f64) -> f64 {
    if b < a { b } else { a }
}
