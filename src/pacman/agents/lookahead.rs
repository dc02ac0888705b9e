//! Players that search the game tree afresh at every move.

use super::reason::{self, Evidence, TieBreak};
use super::{Agent, AgentKind, AgentSpec, Turn, Verdict};
use crate::Result;
use crate::grid::Direction;
use crate::pacman::bounds::BoundedGuide;
use crate::pacman::{ExactGuide, State};
use crate::platform::clock;
use crate::search::{Algorithm, Decision, Limits, Mcts, Stopped, Textbook, Tuned};

const MCTS_NODES: u64 = 20_000;
const MCTS_PLAYOUT_ROUNDS: u32 = 3;
const MCTS_EXPLORATION: f64 = 0.4;

pub(crate) struct Lookahead {
    spec: AgentSpec,
    /// Kept between moves for the distances that its evaluator has worked out.
    guide: ExactGuide,
}

impl Lookahead {
    pub fn new(spec: &AgentSpec) -> Self {
        let model = (spec.kind == AgentKind::Expectimax).then_some(spec.ghost_model);
        Self { spec: spec.clone(), guide: ExactGuide { evaluator: spec.evaluator(), model } }
    }

    fn search(
        &mut self,
        state: &mut State,
        turn: &mut Turn,
        limits: &Limits,
    ) -> Result<Decision<Direction>, Stopped> {
        let spec = &self.spec;
        let round = state.agents();
        let is_tuned = self.is_tuned();
        let evaluation = &mut self.guide.evaluator;
        if spec.kind == AgentKind::Mcts {
            let model = Some(spec.ghost_model);
            let playout_plies = MCTS_PLAYOUT_ROUNDS * round;
            let mut search =
                Mcts { evaluation, model, playout_plies, exploration: MCTS_EXPLORATION };
            return search.decide(state, &mut turn.rng, limits);
        }
        // The reflex agent is a search of a single ply.
        let plies = if spec.algorithm().is_some() { spec.rounds() * round } else { 1 };
        if plies > 1 && is_tuned {
            let search = Tuned {
                stride: round,
                threads: turn.threads,
                explain: turn.explain,
                // A budget of time leaves none to value the other moves afterwards.
                every_choice: turn.explain && spec.time.is_some(),
                ..Tuned::new(plies)
            };
            let bounded = BoundedGuide::with(&mut self.guide, state, |guide| {
                search.decide(state, guide, limits)
            });
            return bounded.unwrap_or_else(|| search.decide(state, &mut self.guide, limits));
        }
        let algorithm = spec.algorithm().unwrap_or(Algorithm::Minimax);
        let mut search = Textbook { algorithm, plies, evaluation, model: spec.ghost_model };
        if turn.explain {
            search.explain(state, turn.limits)
        } else {
            search.decide(state, turn.limits)
        }
    }

    /// Decides within `limits`, which stand in for the agent's own budgets.
    pub fn decide_within(
        &mut self,
        state: &mut State,
        turn: &mut Turn,
        limits: &Limits,
    ) -> Result<Verdict> {
        let started = turn.explain.then(clock::now);
        self.guide.evaluator.prepare_within(state, &limits.with_share_of_time(0.5));
        let search = self.search(state, turn, limits)?;
        let Some(started) = started else { return Ok(Verdict::searched(search)) };
        Ok(Verdict::explained(started, limits, |limits| self.explain(state, search, limits)))
    }

    fn explain(
        &mut self,
        state: &mut State,
        search: Decision<Direction>,
        limits: &Limits,
    ) -> Verdict {
        let terms = reason::at_end_of(&search.line, state, |end| self.guide.evaluator.terms(end));
        if self.spec.kind == AgentKind::Mcts {
            let claims = vec![reason::most_tried(&search)];
            return Verdict { terms, ..Verdict::searched(search) }.because(claims);
        }
        let exact = reason::without_bounds(state, &search, &mut self.guide, limits);
        let is_score = self.guide.evaluator.is_score();
        let nearest_dot = is_score.then(|| self.guide.evaluator.nearest_food(state)).flatten();
        let model = self.guide.model;
        let tie_break = TieBreak::First;
        let claims = Evidence { state, search: &exact, model, tie_break, is_score, nearest_dot }
            .claims(limits);
        // Textbook alpha-beta's bounds are shown for teaching. A tuned search's depend on its move
        // order.
        let search = if self.is_tuned() { exact } else { search };
        Verdict { terms, ..Verdict::searched(search) }.because(claims)
    }

    fn is_tuned(&self) -> bool {
        self.spec.tuned || self.spec.has_budget()
    }
}

impl Agent for Lookahead {
    fn decide(&mut self, state: &mut State, turn: &mut Turn) -> Result<Verdict> {
        let default_nodes = if self.spec.kind == AgentKind::Mcts { MCTS_NODES } else { u64::MAX };
        let limits = self.spec.limits(turn, default_nodes);
        self.decide_within(state, turn, &limits)
    }
}
