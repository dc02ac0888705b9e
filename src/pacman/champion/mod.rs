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
mod route;
mod self_play;
mod senses;
mod shortfall;
mod tactics;
mod training;
mod worth;

use std::sync::Arc;

use appraiser::{Appraiser, Effort};
use atlas::PartialAtlas;
use guide::ChampionGuide;
use network::Network;
pub use tactics::{TACTICS, Tactics};
pub use training::ChampionTrainer;

use crate::Result;
use crate::grid::Direction;
use crate::pacman::agents::lookahead::Lookahead;
use crate::pacman::agents::reason::{Evidence, TieBreak, at_end_of, saves_capsule};
use crate::pacman::agents::{Agent, AgentKind, AgentSpec, EvalFn, Turn, Verdict};
use crate::pacman::{GhostModel, State};
use crate::platform::clock;
use crate::search::{Decision, Limits, Tuned};

const USUAL_NODES: u64 = 34_000;
const PLAIN_NODES: u64 = 60_000;
/// Beyond this the tree is too thin to learn from, and only time is spent.
const MOST_ROUNDS: u32 = 14;
const EFFORT: Effort = Effort { route: 80, hunts: 2000 };
/// The share of a time budget that planning may take before the search.
const PLANNING_SHARE: f64 = 0.5;

pub(super) struct Champion {
    spec: AgentSpec,
    model: GhostModel,
    mind: Mind,
    /// Expectimax with `better`, for as long as there is no atlas.
    plain: Lookahead,
}

enum Mind {
    Fresh,
    /// A time budget has spread the making of the atlas over several moves.
    Measuring(Box<PartialAtlas>),
    Planning(Box<ChampionGuide>),
    /// The board is too large for an atlas.
    Plain,
}

/// The network that `examples/fit_champion.rs` fitted against one kind of ghost.
fn fitted_network(model: GhostModel) -> Network {
    Network::from_bytes(match model {
        GhostModel::Random => include_bytes!("../../../assets/champion/RandomGhost.f32"),
        GhostModel::Directional => {
            include_bytes!("../../../assets/champion/DirectionalGhost.f32")
        }
    })
    .expect("the tests load both networks")
}

impl Champion {
    pub fn new(spec: &AgentSpec, model: GhostModel) -> Self {
        let plain = Lookahead::new(&AgentSpec {
            kind: AgentKind::Expectimax,
            evaluation: EvalFn::Better,
            ghost_model: model,
            depth: Some(6),
            tuned: true,
            ..spec.clone()
        });
        Self { spec: spec.clone(), model, mind: Mind::Fresh, plain }
    }

    /// Brings all that it keeps from move to move up to date with `state`.
    fn prepare(&mut self, state: &mut State, turn: &mut Turn, limits: &Limits) {
        let planning = limits.with_share_of_time(PLANNING_SHARE);
        self.set_up(state, &planning);
        if let Mind::Planning(guide) = &mut self.mind {
            guide.prepare(state, EFFORT, &mut turn.rng, &planning);
        }
    }

    /// Goes on with the set-up for as long as `limits` allow.
    fn set_up(&mut self, state: &State, limits: &Limits) {
        let partial = match std::mem::replace(&mut self.mind, Mind::Plain) {
            Mind::Fresh => PartialAtlas::new(state),
            Mind::Measuring(partial) => Some(*partial),
            ready => return self.mind = ready,
        };
        self.mind = match partial.map(|partial| partial.finish(state, limits)) {
            None => Mind::Plain,
            Some(Err(partial)) => Mind::Measuring(Box::new(partial)),
            Some(Ok(atlas)) => {
                let network = Arc::new(fitted_network(self.model));
                let appraiser =
                    Appraiser::new(atlas, state, self.model, network, self.spec.tactics);
                Mind::Planning(Box::new(ChampionGuide::new(appraiser)))
            }
        };
    }
}

impl Agent for Champion {
    fn recall(&mut self, state: &mut State, turn: &mut Turn) -> Result<()> {
        self.prepare(state, turn, &self.spec.limits(turn, u64::MAX));
        Ok(())
    }

    fn decide(&mut self, state: &mut State, turn: &mut Turn) -> Result<Verdict> {
        let started = clock::now();
        let limits = self.spec.limits(turn, u64::MAX);
        let has_budget = self.spec.has_budget();
        let or_nodes = |usual| if has_budget { limits.clone() } else { limits.with_nodes(usual) };
        self.prepare(state, turn, &limits);
        let Mind::Planning(guide) = &mut self.mind else {
            return self.plain.decide_within(state, turn, &or_nodes(PLAIN_NODES));
        };
        let guide = guide.as_mut();
        // Every pass ends on a move of Pacman's, which is where the network judges.
        let round = state.agents();
        let search =
            Tuned { stride: round, explain: turn.explain, ..Tuned::new(MOST_ROUNDS * round + 1) };
        // Evaluation time grows with the route's length.
        let nodes = USUAL_NODES * 800 / (800 + guide.appraiser.senses.route.len() as u64);
        let mut search = search.decide(state, guide, &or_nodes(nodes))?;
        search.choices.sort_by_key(|choice| choice.action as u8);
        if !turn.explain {
            return Ok(Verdict::searched(search));
        }
        Ok(Verdict::explained(started, &limits, |limits| {
            explain(state, search, &mut guide.appraiser, self.model, limits)
        }))
    }
}

fn explain(
    state: &mut State,
    search: Decision<Direction>,
    appraiser: &mut Appraiser,
    model: GhostModel,
    limits: &Limits,
) -> Verdict {
    let terms = at_end_of(&search.line, state, |end| {
        let appraisal = appraiser.appraise(end);
        appraiser.terms(end, &appraisal).to_vec()
    });
    let mut claims = Evidence {
        state,
        search: &search,
        model: Some(model),
        tie_break: TieBreak::ShortestRoute,
        is_score: false,
        nearest_dot: None,
    }
    .claims(limits);
    let verdict = Verdict { terms, ..Verdict::searched(search) };
    if !state.ghosts().is_empty() {
        claims.extend(saves_capsule(state, verdict.action));
    }
    verdict.because(claims)
}
