//! The strongest player: tuned expectimax over a planned route and a network fitted by self-play.

mod adam;
mod appraiser;
mod atlas;
mod cloud;
mod escape;
mod guide;
mod hunt;
mod larder;
mod network;
mod reason;
mod route;
mod self_play;
mod senses;
mod shortfall;
mod tactics;
mod training;
mod worth;

use std::sync::Arc;

pub(super) use tactics::RETIRED_TACTICS;
pub use tactics::{TACTICS, Tactics};
pub use training::ChampionTrainer;

use super::lookahead::Lookahead;
use super::{Agent, AgentKind, AgentSpec, EvalFn, Turn, Verdict, why};
use crate::Result;
use crate::pacman::{GhostModel, State};
use crate::search::Tuned;
use appraiser::{Appraiser, Effort};
use guide::ChampionGuide;
use network::Network;

const USUAL_NODES: u64 = 34_000;
const PLAIN_NODES: u64 = 60_000;
/// Beyond this the tree is too thin to learn from, and only time is spent.
const MOST_ROUNDS: u32 = 14;
const EFFORT: Effort = Effort { route: 80, hunts: 2000 };

pub(super) struct Champion {
    spec: AgentSpec,
    model: GhostModel,
    mind: Option<Mind>,
}

enum Mind {
    Planning(Box<ChampionGuide>),
    /// On a board too large for an atlas it plays expectimax with `better`.
    Plain(Box<Lookahead>),
}

impl Champion {
    pub fn new(spec: &AgentSpec, model: GhostModel) -> Self {
        Self { spec: spec.clone(), model, mind: None }
    }
}

/// The network that `examples/fit_champion.rs` fitted against one kind of ghost.
fn fitted_network(model: GhostModel) -> Network {
    Network::from_bytes(match model {
        GhostModel::Random => include_bytes!("../../../../assets/champion/RandomGhost.f32"),
        GhostModel::Directional => {
            include_bytes!("../../../../assets/champion/DirectionalGhost.f32")
        }
    })
    .expect("the tests load both networks")
}

impl Mind {
    fn new(state: &State, spec: &AgentSpec, model: GhostModel) -> Self {
        match Appraiser::new(state, model, Arc::new(fitted_network(model)), spec.tactics) {
            Some(appraiser) => Self::Planning(Box::new(ChampionGuide::new(appraiser))),
            None => Self::Plain(Box::new(Lookahead::new(&AgentSpec {
                kind: AgentKind::Expectimax,
                evaluation: EvalFn::Better,
                ghost_model: model,
                depth: Some(6),
                nodes: spec.nodes.or(spec.time.is_none().then_some(PLAIN_NODES)),
                ..spec.clone()
            }))),
        }
    }
}

impl Agent for Champion {
    fn decide(&mut self, state: &mut State, turn: &mut Turn) -> Result<Verdict> {
        let guide = match self.mind.get_or_insert_with(|| Mind::new(state, &self.spec, self.model))
        {
            Mind::Plain(agent) => return agent.decide(state, turn),
            Mind::Planning(guide) => guide.as_mut(),
        };
        guide.prepare(state, EFFORT, &mut turn.rng);
        // Every pass ends on a move of Pacman's, which is where the network judges.
        let round = state.agents();
        let search =
            Tuned { stride: round, explain: turn.explain, ..Tuned::new(MOST_ROUNDS * round + 1) };
        // A long route makes each node dear.
        let nodes = USUAL_NODES * 800 / (800 + guide.appraiser.senses.route.len() as u64);
        let mut search = search.decide(state, guide, &self.spec.limits(turn.limits, nodes))?;
        search.choices.sort_by_key(|choice| choice.action as u8);
        if !turn.explain {
            return Ok(Verdict::searched(search));
        }
        let terms = why::at_end_of(&search.line, state, |end| {
            let appraisal = guide.appraiser.appraise(end);
            guide.appraiser.terms(end, &appraisal).to_vec()
        });
        let reason = reason::sentence(&mut guide.appraiser, state, &search);
        Ok(Verdict { reason, terms, ..Verdict::searched(search) })
    }
}
