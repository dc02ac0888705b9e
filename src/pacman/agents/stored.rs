//! Reading an agent from a stored file, such as a replay or the settings.

use super::{AgentSpec, Argument};
use crate::Result;
use crate::support::error::error;
use crate::support::names::pairs;

/// Arguments of the champion in release 0.1.0. Replays and settings of format 1 may hold them.
const RETIRED_TACTICS: [&str; 10] = [
    "chase",
    "chase_fleeing",
    "chase_next",
    "doubt",
    "slack",
    "escape",
    "narrow",
    "cornered",
    "cornered_chased",
    "surprise",
];

impl AgentSpec {
    /// Like [`Self::parse`], but it drops retired arguments, and never opens another file.
    pub(crate) fn from_stored(name: &str, arguments: &str) -> Result<Self> {
        if pairs(arguments).any(|(key, _)| key.eq_ignore_ascii_case(Argument::Weights.name())) {
            return Err(error!("stored settings cannot name a weights file"));
        }
        Self::from_pairs(name, pairs(arguments).filter(|(key, _)| !RETIRED_TACTICS.contains(key)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retired_arguments_are_dropped_only_from_stored_files() {
        for retired in RETIRED_TACTICS {
            let arguments = format!("{retired}=2,dread=900");
            assert_eq!(
                AgentSpec::from_stored("Champion", &arguments).unwrap().arguments(),
                "dread=900"
            );
            assert!(AgentSpec::parse("Champion", &arguments).is_err());
        }
    }

    #[test]
    fn a_stored_agent_cannot_name_a_weights_file() {
        let refusal = AgentSpec::from_stored("Reflex", "WEIGHTS=a.toml").unwrap_err();
        assert!(refusal.to_string().contains("cannot name a weights file"));
    }
}
