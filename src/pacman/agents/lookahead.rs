//! Players that search the game tree afresh at every move.

use super::{Agent, AgentKind, AgentSpec, Turn, Verdict, why};
use crate::Result;
use crate::grid::Direction;
use crate::pacman::{ExactGuide, State};
use crate::search::{Algorithm, Decision, Limits, Mcts, Stopped, Textbook, Tuned};

const MCTS_NODES: u64 = 20_000;
const MCTS_PLAYOUT_ROUNDS: u32 = 3;
const MCTS_EXPLORATION: f64 = 0.4;

pub(super) struct Lookahead {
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
        let (spec, round) = (&self.spec, state.agents());
        let evaluation = &mut self.guide.evaluator;
        if spec.kind == AgentKind::Mcts {
            let (model, playout_plies) = (Some(spec.ghost_model), MCTS_PLAYOUT_ROUNDS * round);
            let mut search =
                Mcts { evaluation, model, playout_plies, exploration: MCTS_EXPLORATION };
            return search.decide(state, &mut turn.rng, limits);
        }
        // The reflex agent is a search of a single ply.
        let plies = if spec.algorithm().is_some() { spec.rounds() * round } else { 1 };
        if plies > 1 && (spec.tuned || spec.has_budget()) {
            let search = Tuned {
                stride: round,
                threads: turn.threads,
                explain: turn.explain,
                ..Tuned::new(plies)
            };
            return search.decide(state, &mut self.guide, limits);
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
        self.guide.evaluator.prepare(state);
        let search = self.search(state, turn, limits)?;
        if !turn.explain {
            return Ok(Verdict::searched(search));
        }
        let evaluator = &mut self.guide.evaluator;
        let terms = why::at_end_of(&search.line, state, |end| evaluator.terms(end));
        let blind = evaluator.is_score().then(|| evaluator.nearest_food(state)).flatten();
        let reason = why::sentence(state, &search, self.spec.kind, blind);
        Ok(Verdict { reason, terms, ..Verdict::searched(search) })
    }
}

impl Agent for Lookahead {
    fn decide(&mut self, state: &mut State, turn: &mut Turn) -> Result<Verdict> {
        let usual_nodes = if self.spec.kind == AgentKind::Mcts { MCTS_NODES } else { u64::MAX };
        let limits = self.spec.limits(turn, usual_nodes);
        self.decide_within(state, turn, &limits)
    }
}
