//! The classic experiments.

use super::Plan;
use crate::pacman::{AgentSpec, GhostKind, GhostSpec, Level};
use crate::{Named, Result};

/// A ready-made plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    /// Alpha-beta against expectimax in the trap.
    Trap,
    /// Both, against random and against adversarial ghosts.
    Beliefs,
    /// Score and cost by depth.
    Depth,
}

impl Named for Preset {
    const KIND: &'static str = "preset";
    const NAMES: &'static [(&'static str, Self)] =
        &[("trap", Self::Trap), ("beliefs", Self::Beliefs), ("depth", Self::Depth)];
}

impl Preset {
    /// What the experiment asks.
    pub fn question(self) -> &'static str {
        match self {
            Self::Trap => "Does hope pay? Alpha-beta against expectimax in the trap",
            Self::Beliefs => {
                "What does a wrong belief cost? Both against random and adversarial ghosts"
            }
            Self::Depth => "What does depth buy? Score and cost at depths 1 to 4",
        }
    }

    /// The games to play.
    pub fn plan(self) -> Result<Plan> {
        let rivals = |arguments: &str| {
            ["AlphaBeta", "Expectimax"].map(|name| AgentSpec::parse(name, arguments)).to_vec()
        };
        let (level, agents, ghosts, games) = match self {
            Self::Trap => {
                ("pincer", rivals("depth=3"), vec![GhostSpec::new(GhostKind::Random)], 100)
            }
            Self::Beliefs => (
                "ambush",
                rivals("depth=3,evalFn=better"),
                // The second looks as far ahead as alpha-beta assumes that it does.
                vec![GhostSpec::new(GhostKind::Random), GhostSpec::parse("Minimax", "depth=3")?],
                400,
            ),
            Self::Depth => {
                let agents = (1..=4).map(|depth| {
                    AgentSpec::parse("Expectimax", &format!("depth={depth},evalFn=better"))
                });
                ("courtyard", agents.collect(), vec![GhostSpec::new(GhostKind::Directional)], 100)
            }
        };
        Ok(Plan {
            agents: agents.into_iter().collect::<Result<_>>()?,
            ghosts,
            levels: vec![Level::find(level)?],
            ghost_count: 4,
            games,
            seed: 0,
            max_moves: None,
        })
    }
}
