//! The strongest player: tuned expectimax over a planned route and a network fitted by self-play.

mod adam;
mod capsule_value;
mod distance_table;
mod escape;
mod evaluator;
mod expectation;
mod features;
mod food_features;
mod ghost_belief;
mod guide;
mod hunt;
mod network;
mod residual;
mod route;
mod self_play;
mod tactics;
mod training;

use std::sync::Arc;

use distance_table::{MAX_PLACES, PartialDistanceTable};
use evaluator::{ChampionEvaluator, PlanningEffort};
pub(super) use expectation::Expectation;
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
use crate::support::text::count;

const DEFAULT_NODES: u64 = 34_000;
const FALLBACK_NODES: u64 = 60_000;
/// A deeper search costs time and does not play better.
const MAX_ROUNDS: u32 = 14;
const EFFORT: PlanningEffort = PlanningEffort { route: 80, hunts: 2000 };
/// The share of a time budget that planning may take before the search.
const PLANNING_SHARE: f64 = 0.5;

pub(super) struct Champion {
    spec: AgentSpec,
    model: GhostModel,
    stage: Stage,
    /// Expectimax with `better`, for as long as there is no distance table.
    fallback: Lookahead,
    has_announced: bool,
}

enum Stage {
    New,
    /// Under a time budget, the distance table is built over several moves.
    BuildingTable(Box<PartialDistanceTable>),
    Ready(Box<ChampionGuide>),
    /// The board is too large for a distance table.
    TooLarge,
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

/// Every pass ends after a move of Pacman's, since the network is trained on such positions.
fn deepening(state: &State) -> Tuned {
    let round = state.agents();
    Tuned { stride: round, ..Tuned::new(MAX_ROUNDS * round + 1) }
}

/// Evaluation time grows with the route's length.
fn usual_nodes(guide: &ChampionGuide) -> u64 {
    DEFAULT_NODES * 800 / (800 + guide.evaluator.features.route.len() as u64)
}

impl Champion {
    pub fn new(spec: &AgentSpec, model: GhostModel) -> Self {
        let fallback = Lookahead::new(&AgentSpec {
            kind: AgentKind::Expectimax,
            evaluation: EvalFn::Better,
            ghost_model: model,
            depth: Some(6),
            tuned: true,
            ..spec.clone()
        });
        Self { spec: spec.clone(), model, stage: Stage::New, fallback, has_announced: false }
    }

    /// Updates the route and the capsules' values for `state`.
    fn prepare(&mut self, state: &mut State, turn: &mut Turn, limits: &Limits) {
        let planning = limits.with_share_of_time(PLANNING_SHARE);
        self.set_up(state, &planning);
        if let Stage::Ready(guide) = &mut self.stage {
            guide.prepare(state, EFFORT, &mut turn.rng, &planning);
        }
    }

    /// On a board that is too large, every reason says who is playing, and so does the first move aloud.
    fn with_stand_in_named(&mut self, mut verdict: Verdict) -> Verdict {
        if matches!(self.stage, Stage::TooLarge) {
            let notice = format!(
                "The champion plays at most {} open cells, so expectimax with `better` plays this board.",
                count(MAX_PLACES as u64)
            );
            if !verdict.reason.is_empty() {
                verdict.reason = format!("{notice} {}", verdict.reason);
            }
            verdict.announcement =
                (!std::mem::replace(&mut self.has_announced, true)).then_some(notice);
        }
        verdict
    }

    /// Continues building the distance table for as long as `limits` allow.
    fn set_up(&mut self, state: &State, limits: &Limits) {
        let partial = match std::mem::replace(&mut self.stage, Stage::TooLarge) {
            Stage::New => PartialDistanceTable::new(state),
            Stage::BuildingTable(partial) => Some(*partial),
            ready => return self.stage = ready,
        };
        self.stage = match partial.map(|partial| partial.finish(state, limits)) {
            None => Stage::TooLarge,
            Some(Err(partial)) => Stage::BuildingTable(Box::new(partial)),
            Some(Ok(table)) => {
                let network = Arc::new(fitted_network(self.model));
                let evaluator =
                    ChampionEvaluator::new(table, state, self.model, network, self.spec.tactics);
                Stage::Ready(Box::new(ChampionGuide::new(evaluator)))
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
        let Stage::Ready(guide) = &mut self.stage else {
            let verdict = self.fallback.decide_within(state, turn, &or_nodes(FALLBACK_NODES))?;
            return Ok(self.with_stand_in_named(verdict));
        };
        let guide = guide.as_mut();
        let search = Tuned { explain: turn.explain, ..deepening(state) };
        let mut search = search.decide(state, guide, &or_nodes(usual_nodes(guide)))?;
        search.choices.sort_by_key(|choice| choice.action as u8);
        if !turn.explain {
            return Ok(Verdict::searched(search));
        }
        Ok(Verdict::explained(started, &limits, |limits| {
            explain(state, search, &mut guide.evaluator, self.model, limits)
        }))
    }
}

fn explain(
    state: &mut State,
    search: Decision<Direction>,
    evaluator: &mut ChampionEvaluator,
    model: GhostModel,
    limits: &Limits,
) -> Verdict {
    let terms = at_end_of(&search.line, state, |end| {
        let estimate = evaluator.estimate(end);
        evaluator.terms(end, &estimate).to_vec()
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
