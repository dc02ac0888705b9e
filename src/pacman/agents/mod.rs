//! Who plays Pacman and the ghosts.

mod argument;
mod baseline;
mod ghosts;
mod kind;
pub(super) mod lookahead;
mod notation;
mod planner;
mod program;
pub(super) mod reason;
mod spec;
mod stored;

pub(crate) use argument::Argument;
pub use ghosts::{GhostKind, GhostSpec};
pub use kind::{AgentKind, EvalFn};
pub use reason::{Claim, Ghosts, TieBreak};
use serde::{Deserialize, Serialize};
pub use spec::AgentSpec;
use web_time::Instant;

use super::State;
use super::champion::Champion;
use crate::Result;
use crate::grid::Direction;
use crate::platform::clock;
use crate::search::{Decision, Limits, Term};
use crate::seed::Rng;

/// What an agent is given for one move, besides the state.
pub struct Turn<'a> {
    /// The agent's own random numbers for this move.
    pub rng: Rng,
    /// When to give up.
    pub limits: &'a Limits,
    /// How many threads a long search may use.
    pub threads: usize,
    /// Whether anyone will read the reason. Working it out takes time.
    pub explain: bool,
    /// The way a person at the keyboard wants to go.
    pub wish: Option<Direction>,
}

impl<'a> Turn<'a> {
    /// A single move that is searched on all cores and explained.
    pub fn explained(seed: u64, limits: &'a Limits) -> Self {
        Self {
            rng: crate::seed::rng(&[seed]),
            limits,
            threads: crate::cores(),
            explain: true,
            wish: None,
        }
    }
}

/// A move, and the reasons for it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Verdict {
    /// The move.
    pub action: Direction,
    /// The search behind it, if there was one.
    pub search: Option<Decision<Direction>>,
    /// Why, in a few short sentences. Empty unless asked for.
    pub reason: String,
    /// The facts that the reason puts into words, if it comes from a search.
    pub claims: Vec<Claim>,
    /// The evaluation at the end of the expected line, split into its parts.
    pub terms: Vec<Term>,
    /// Pacman's own next steps, from an agent that follows a plan.
    pub plan: Vec<Direction>,
    /// How many nodes a path search expanded for this move.
    pub expanded: u64,
    /// What the course's agent would print at this move.
    pub announcement: Option<String>,
    /// How long the decision took, without the extra searches behind its claims.
    pub seconds: f64,
    /// Whether the move was settled before any interruption. Then only its reason can have been cut short.
    pub settled_in_time: bool,
}

impl Verdict {
    /// A move made without a search.
    pub fn plain(action: Direction, reason: &str, turn: &Turn) -> Self {
        Self {
            action,
            reason: if turn.explain { reason.to_owned() } else { String::new() },
            ..Self::default()
        }
    }

    /// Whether an interruption of `limits` may have changed an agent's move, or left it without one.
    pub(crate) fn was_hurried(answer: &Result<Self>, limits: &Limits) -> bool {
        !answer.as_ref().is_ok_and(|verdict| verdict.settled_in_time)
            && limits.cancel.is_interrupted()
    }

    /// The verdict on a search that ran from `started` until now under `limits`. `explain` gets
    /// limits of its own, and its time does not count against the move.
    pub(crate) fn explained(
        started: Instant,
        limits: &Limits,
        explain: impl FnOnce(&Limits) -> Self,
    ) -> Self {
        let searched = clock::since(started);
        let settled_in_time = !limits.cancel.is_interrupted();
        let verdict = explain(&limits.for_explaining(searched));
        Self { seconds: searched.as_secs_f64(), settled_in_time, ..verdict }
    }

    /// The same verdict, with these claims as its reason.
    pub(crate) fn because(self, claims: Vec<Claim>) -> Self {
        Self { reason: reason::reason(self.action, &claims), claims, ..self }
    }

    pub(crate) fn searched(search: Decision<Direction>) -> Self {
        Self { action: search.action.unwrap_or_default(), search: Some(search), ..Self::default() }
    }
}

/// A player of Pacman or of a ghost. One value plays one game.
pub trait Agent: Send {
    /// Picks a move for the agent whose turn it is, and leaves `state` as it was.
    fn decide(&mut self, state: &mut State, turn: &mut Turn) -> Result<Verdict>;

    /// Goes through a position in which its move has been made already, when a game is picked up
    /// part of the way through. An agent that remembers earlier moves catches up here.
    fn recall(&mut self, _state: &mut State, _turn: &mut Turn) -> Result<()> {
        Ok(())
    }

    /// Sees the position in which the game has ended.
    fn finish(&mut self, _state: &State, _limits: &Limits) -> Result<()> {
        Ok(())
    }

    /// Like [`Self::decide`], with the time it took filled in unless the agent has done that.
    fn decide_timed(&mut self, state: &mut State, turn: &mut Turn) -> Result<Verdict> {
        let started = clock::now();
        let verdict = self.decide(state, turn)?;
        if verdict.seconds > 0.0 {
            return Ok(verdict);
        }
        Ok(Verdict { seconds: clock::since(started).as_secs_f64(), ..verdict })
    }
}

impl AgentSpec {
    /// The verdict of the deepest search, short of its own depth, that ends within `turn`'s limits.
    /// A search of fixed depth has nothing to show when it is interrupted, so this stands in for it.
    pub(crate) fn shallower_verdict(&self, state: &mut State, turn: &mut Turn) -> Option<Verdict> {
        self.algorithm().filter(|_| self.program.is_none())?;
        let search = |depth| {
            let spec = Self { depth: Some(depth), ..self.clone() };
            let verdict = lookahead::Lookahead::new(&spec).decide_timed(state, turn).ok()?;
            (!turn.limits.cancel.is_interrupted()).then_some(verdict)
        };
        (1..self.rounds()).map_while(search).last()
    }

    /// A fresh player for one game. `ghosts` is all that it may know of its opponents.
    pub fn build(&self, ghosts: &GhostSpec) -> Box<dyn Agent> {
        if let Some(program) = &self.program {
            return Box::new(program::ProgramAgent::new(program.clone()));
        }
        match self.kind {
            AgentKind::Keyboard => Box::new(baseline::Keyboard),
            AgentKind::Greedy => Box::new(baseline::Greedy),
            AgentKind::LeftTurn => Box::new(baseline::LeftTurn),
            AgentKind::Random => Box::new(baseline::Random),
            AgentKind::GoWest => Box::new(baseline::GoWest),
            AgentKind::Champion => Box::new(Champion::new(self, ghosts.model())),
            kind if kind.plans() => Box::new(planner::Planner::new(self)),
            _ => Box::new(lookahead::Lookahead::new(self)),
        }
    }
}
