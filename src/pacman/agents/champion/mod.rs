//! The strongest player: tuned expectimax over an evaluation that plans the rest of the game.

mod appraiser;
mod atlas;
mod hunt;
mod route;
mod tactics;

use std::sync::Arc;

pub use tactics::{TACTICS, Tactics};

use super::lookahead::Lookahead;
use super::{Agent, AgentKind, AgentSpec, EvalFn, Turn, Verdict, why};
use crate::Result;
use crate::pacman::{GhostModel, State};
use crate::search::Tuned;
use appraiser::Appraiser;
use atlas::Atlas;
use route::Route;

const USUAL_NODES: u64 = 230_000;
/// Beyond this the tree is too thin to learn from, and only time is spent.
const MOST_ROUNDS: u32 = 14;

pub(super) struct Champion {
    spec: AgentSpec,
    model: GhostModel,
    mind: Option<Mind>,
}

enum Mind {
    Planning(Box<Appraiser>),
    /// On a board too large for an atlas it plays expectimax with `better`.
    Plain(Box<Lookahead>),
}

impl Champion {
    pub fn new(spec: &AgentSpec, model: GhostModel) -> Self {
        Self { spec: spec.clone(), model, mind: None }
    }
}

impl Mind {
    fn new(state: &State, spec: &AgentSpec, model: GhostModel) -> Self {
        match Atlas::new(state).map(Arc::new) {
            Some(atlas) => Self::Planning(Box::new(Appraiser::new(
                Route::new(atlas.clone(), state),
                atlas,
                spec.tactics,
                model,
            ))),
            None => Self::Plain(Box::new(Lookahead::new(&AgentSpec {
                kind: AgentKind::Expectimax,
                evaluation: EvalFn::Better,
                ghost_model: model,
                depth: Some(6),
                nodes: spec.nodes.or(spec.time.is_none().then_some(USUAL_NODES / 4)),
                ..spec.clone()
            }))),
        }
    }
}

impl Agent for Champion {
    fn decide(&mut self, state: &mut State, turn: &mut Turn) -> Result<Verdict> {
        let appraiser =
            match self.mind.get_or_insert_with(|| Mind::new(state, &self.spec, self.model)) {
                Mind::Plain(agent) => return agent.decide(state, turn),
                Mind::Planning(appraiser) => appraiser.as_mut(),
            };
        appraiser.prepare(state, &mut turn.rng);
        let round = state.agents();
        let search =
            Tuned { stride: round, explain: turn.explain, ..Tuned::new(MOST_ROUNDS * round) };
        let search = search.decide(
            state,
            appraiser,
            &self.spec.limits(turn.limits, appraiser.scale_budget(USUAL_NODES)),
        )?;
        if !turn.explain {
            return Ok(Verdict::searched(search));
        }
        let terms = why::at_end_of(&search.line, state, |end| appraiser.terms(end).to_vec());
        let reason = why::sentence(state, &search, AgentKind::Champion, None);
        Ok(Verdict { reason, terms, ..Verdict::searched(search) })
    }
}
