//! The reference search that runs beside a user's agent.

use serde::{Deserialize, Serialize};

use super::{AgentKind, AgentSpec, EvalFn, State, Turn, Verdict};
use crate::grid::Direction;
use crate::search::{Limits, TIE};
use crate::support::text::apart;
use crate::{Named, Result};

/// What the matching built-in search makes of a position.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Reference {
    /// Its decision, with an exact value for every move.
    pub verdict: Verdict,
    /// Why a different move need not be a wrong one, if that is so.
    pub caveat: Option<String>,
}

impl Reference {
    /// Searches `state` as the built-in agent that `agent` is compared with would.
    pub fn of(agent: &AgentSpec, state: &mut State, limits: &Limits) -> Result<Self> {
        // Alpha-beta has minimax's values, but knows them only for the best move.
        let kind = if agent.kind == AgentKind::AlphaBeta { AgentKind::Minimax } else { agent.kind };
        let reference = AgentSpec { kind, program: None, ..agent.clone() };
        let verdict = reference
            .build(&super::GhostSpec::new(super::GhostKind::Random))
            .decide_timed(state, &mut Turn::explained(0, limits))?;
        let caveat = agent.program.as_ref().and_then(|program| {
            let is_textbook = agent.algorithm().is_some() && program.class() == Some(agent.kind.name());
            let own_evaluation = program.arguments.iter().any(|(key, value)| key == "evalFn" && EvalFn::from_name(value) != Ok(EvalFn::Score));
            (own_evaluation || !is_textbook).then(||
                "Your agent values positions by its own evaluation, not the reference's, so this comparison says nothing about whether it is correct.".to_owned()
            )
        });
        Ok(Self { verdict, caveat })
    }

    /// How much lower the reference values `action` than its own choice.
    pub fn shortfall(&self, action: Direction) -> f64 {
        let Some(search) = &self.verdict.search else { return 0.0 };
        let gap = search
            .choices
            .iter()
            .find(|choice| choice.action == action)
            .map_or(0.0, |choice| search.value - choice.value);
        if gap > TIE { gap } else { 0.0 }
    }

    /// The comparison in one sentence.
    pub fn sentence(&self, action: Direction) -> String {
        let preferred = self.verdict.action;
        let mut valued = self.verdict.search.iter().flat_map(|search| &search.choices);
        match self.shortfall(action) {
            _ if self.verdict.search.is_none() => format!("The reference agent plays {preferred}."),
            _ if valued.all(|choice| choice.action != action) => {
                format!("The reference plays {preferred}, and gives {action} no value.")
            }
            0.0 => format!("The reference search values no move above {action}."),
            gap => format!(
                "The reference search prefers {preferred}, and values {action} {} lower.",
                apart(&[0.0, gap])(gap)
            ),
        }
    }
}
